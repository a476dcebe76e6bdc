import { MAX_REGIONS, MAX_TICK } from '@fraynet/cluster';
import { changesCodec, checkpointCodec, type Checkpoint } from '@fraynet/store';
import { CHECKPOINT_VERSION } from '../region/region-state.ts';
import { foldChanges, type StoredRegion } from '../region/stored/changes.ts';
import { inSlices, type Job } from './jobs.ts';
import type { RegionJournal } from './region-journal.ts';
import type { RegionRecord } from './region-record.ts';
import { DamagedError } from './zone-store.ts';

interface Reading {
  /** The record has not been claimed, and its owner is not shut out. */
  readonly isPeek?: boolean;
  /** Told as each step begins, with what the last one found. */
  readonly onStep?: (step: string, found: Record<string, number>) => void;
}

/**
 * Reads a region's checkpoint and journal. Returns undefined if another zone has claimed it since. Throws `StoreError`,
 * `DamagedError`, `MalformedError` or `MalformedRowsError`.
 */
export function* readRegion(
  record: RegionRecord,
  journal: RegionJournal,
  { isPeek = false, onStep }: Reading = {},
): Job<StoredRegion | undefined> {
  const claim = { region: record.region, epoch: record.epoch + Number(isPeek) };
  const bytes = yield* record.load();
  const checkpoint = checkpointCodec.decode(bytes);
  checkCheckpoint(checkpoint, claim);
  onStep?.('read journal', { checkpoint_bytes: bytes.length });
  // The last owner has stopped, or has written no commit, and needs no shutting out.
  const hasJournal = !record.wasReleased && checkpoint.version === CHECKPOINT_VERSION;
  const commits = hasJournal ? yield* journal.takeOver(checkpoint.epoch, isPeek) : [];
  if (!commits) return undefined;
  onStep?.('restore', { commits: commits.length });
  const stored = yield* inSlices(
    foldChanges(
      checkpoint,
      commits.map((changes) => changesCodec.decode(changes)),
    ),
  );
  checkCheckpoint(stored.checkpoint, claim);
  return stored;
}

/** Throws `DamagedError` if a checkpoint can be read, but the region that has claimed it could not go on from there. */
export function checkCheckpoint(
  checkpoint: Checkpoint,
  claim: { readonly region: number; readonly epoch: number },
): void {
  const { version, region, epoch, contents, nextSerial, nextTicket } = checkpoint;
  const refuse = (fault: string): never => {
    throw new DamagedError(`the checkpoint ${fault}`);
  };
  if (version < 1 || version > CHECKPOINT_VERSION)
    refuse(`has version ${version}, and this Fraynet reads up to ${CHECKPOINT_VERSION}`);
  if (region !== claim.region) refuse(`is that of region ${region}`);
  if (epoch >= claim.epoch) refuse(`is of epoch ${epoch}, which its manifest has not reached`);
  if (contents && contents.tick >= MAX_TICK) refuse(`is of tick ${contents.tick}, past the end of any timeline`);
  for (const serial of [nextSerial, nextTicket])
    if (serial === 0 || !Number.isSafeInteger(serial * MAX_REGIONS)) refuse(`has ${serial} as its next serial number`);
}
