/*
 * A region's journal is a ring of keys, and commit N goes to key N mod 128 by compare-and-swap. That is also the fence:
 * a new owner appends a commit of its own, at the very key that the last owner would write next. A key is used again
 * only once a checkpoint includes the commit that it held.
 */
import { crc32 } from 'node:zlib';
import { MalformedRowsError } from '@fraynet/bus';
import { MAX_REGIONS, MAX_TICK } from '@fraynet/cluster';
import {
  changesCodec,
  checkpointCodec,
  commitCodec,
  commitEncoder,
  StoreError,
  type Checkpoint,
  type Commit,
  type StoreEntry,
  type StorePort,
} from '@fraynet/store';
import { CHECKPOINT_VERSION } from '../region/region-state.ts';
import { foldChanges, type StoredRegion } from '../region/stored/stored-rows.ts';
import { inSlices, type Job } from './jobs.ts';
import type { RegionRecord } from './region-record.ts';
import { ask, DamagedError, getAll } from './zone-store.ts';

const SLOTS = 128;
/** Under the store's limit on a value. Changes that come to more are committed as a checkpoint. */
export const MAX_COMMIT_BYTES = 900_000;
/** A takeover reads the whole journal, so a checkpoint is due at half of the ring, or at this much. */
const CHECKPOINT_AFTER_BYTES = 8 * 1024 * 1024;
/** A commit that is larger is emptied once a checkpoint includes it, which bounds the room that a ring takes. */
const LARGE_BYTES = 64 * 1024;
const MAX_READ_AHEAD = 32;
const NO_BYTES = new Uint8Array(0);

/** The journal, for as long as one zone owns its region. Each job may throw `StoreError`. */
export class RegionJournal {
  /** The number of the last commit, whether that went into the journal or into a checkpoint. */
  sequence: number;
  readonly #store: StorePort;
  readonly #record: RegionRecord;
  /** The revision of each of the ring's keys, where it is known. */
  readonly #revisions = new Map<number, number>();
  /** The sizes of the commits that no checkpoint is known to include, by sequence. */
  readonly #sizes = new Map<number, number>();
  readonly #encode = commitEncoder();
  #bytes = 0;
  #hasLostCommits = false;

  constructor(store: StorePort, record: RegionRecord) {
    this.#store = store;
    this.#record = record;
    this.sequence = record.sequence;
  }

  /** Whether the next commit has to be a checkpoint. */
  get isFull(): boolean {
    return !this.#record.hasCheckpoint || this.#hasLostCommits || this.sequence - this.#record.sequence >= SLOTS;
  }

  get wantsCheckpoint(): boolean {
    return this.sequence - this.#record.sequence >= SLOTS / 2 || this.#bytes >= CHECKPOINT_AFTER_BYTES;
  }

  /**
   * Reads the commits after the checkpoint, which is of `epoch`, and shuts the last owner out. Returns their changes, or
   * undefined if a later owner has been here first. With `isPeek` it only reads. Throws `DamagedError` too.
   */
  *takeOver(epoch: number, isPeek = false): Job<Uint8Array[] | undefined> {
    const changes: Uint8Array[] = [];
    for (let count = 1, lastEpoch = epoch; ; count = Math.min(2 * count, MAX_READ_AHEAD)) {
      const sequences = Array.from({ length: count }, (_, i) => this.sequence + 1 + i);
      const keys = sequences.map((sequence) => this.#placeOf(sequence).key);
      for (const reply of yield* getAll(this.#store, 'journals', keys)) {
        // A full ring has no room for a fence, and needs none: the last owner's next write must be a checkpoint too.
        if (this.isFull) return changes;
        const sequence = this.sequence + 1;
        const commit = readableCommit(reply);
        if (!commit && reply.revision !== 0)
          throw new DamagedError(`commit ${sequence} of the journal fails its checksum`);
        const isOfHistory = commit?.history === this.#record.history;
        if (isOfHistory && commit.epoch > this.#record.epoch) return undefined;
        if (!isOfHistory || commit.sequence !== sequence || commit.epoch < lastEpoch) {
          if (isPeek) return changes;
          if (yield* this.#swap(sequence, NO_BYTES, reply.revision)) return (this.#noteCommit(0), changes);
          // The last owner has just made another commit.
          break;
        }
        if (commit.isEmptied && !(yield* this.#record.isStillOwned())) return undefined;
        if (commit.isEmptied) throw new DamagedError(`the checkpoint that included commit ${sequence} is missing`);
        if (commit.changes.length > 0) changes.push(commit.changes);
        lastEpoch = commit.epoch;
        this.#revisions.set(sequence % SLOTS, reply.revision);
        this.#noteCommit(commit.changes.length);
      }
    }
  }

  /** Returns false if another zone has taken the region. After an error, call it again with the same changes. */
  *append(changes: Uint8Array): Job<boolean> {
    const sequence = this.sequence + 1;
    const known = this.#revisions.get(sequence % SLOTS);
    if (known === undefined || !(yield* this.#swap(sequence, changes, known))) {
      const reply = yield* ask(this.#store, { op: 'get', ...this.#placeOf(sequence) });
      const found = readableCommit(reply);
      const isOfHistory = found?.history === this.#record.history;
      const hasLanded = isOfHistory && found.epoch === this.#record.epoch && found.sequence === sequence;
      const isLost = known !== undefined && reply.revision === 0;
      const isStrange = isOfHistory ? found.epoch > this.#record.epoch : reply.revision !== 0 || isLost;
      if (isStrange && !(yield* this.#record.isStillOwned())) return false;
      this.#hasLostCommits ||= isLost;
      if (hasLanded) this.#revisions.set(sequence % SLOTS, reply.revision);
      else if (!(yield* this.#swap(sequence, changes, reply.revision)))
        throw new StoreError('the journal keeps changing');
    }
    this.#noteCommit(changes.length);
    return true;
  }

  /** Call after each checkpoint has been written. Returns the work that frees the room of large commits. */
  noteCheckpoint(): Job {
    const included = [...this.#sizes].filter(([sequence]) => sequence <= this.#record.sequence);
    for (const [sequence, bytes] of included) if (this.#sizes.delete(sequence)) this.#bytes -= bytes;
    this.sequence = Math.max(this.sequence, this.#record.sequence);
    this.#hasLostCommits = false;
    const large = included.filter(([, bytes]) => bytes > LARGE_BYTES);
    return this.#empty(large.map(([sequence]) => [sequence, this.#revisions.get(sequence % SLOTS) ?? 0]));
  }

  /** Each swap names the revision of the commit itself, so none can reach a later one. */
  *#empty(commits: readonly (readonly [sequence: number, revision: number])[]): Job {
    for (const [sequence, revision] of commits) yield* this.#swap(sequence, NO_BYTES, revision, true);
  }

  *#swap(sequence: number, changes: Uint8Array, expected: number, isEmptied = false): Job<boolean> {
    const { history, epoch } = this.#record;
    const commit = { history, sequence, epoch, changes, isEmptied, crc: 0 };
    commit.crc = checksumOf(commit);
    const value = this.#encode(commit);
    const { revision } = yield* ask(this.#store, { op: 'swap', ...this.#placeOf(sequence), value, revision: expected });
    if (revision !== 0) this.#revisions.set(sequence % SLOTS, revision);
    return revision !== 0;
  }

  #noteCommit(bytes: number): void {
    this.#sizes.set(++this.sequence, bytes);
    this.#bytes += bytes;
  }

  #placeOf(sequence: number): { readonly bucket: 'journals'; readonly key: string } {
    return { bucket: 'journals', key: `${this.#record.region}-${sequence % SLOTS}` };
  }
}

function checksumOf({ history, sequence, epoch, isEmptied, changes }: Omit<Commit, 'crc'>): number {
  return crc32(changes, crc32(`${history} ${sequence} ${epoch} ${isEmptied}`));
}

/** Undefined if the key is absent, or its value is damaged. */
function readableCommit({ value, revision }: StoreEntry): Commit | undefined {
  try {
    if (revision === 0) return undefined;
    const commit = commitCodec.decode(value);
    return checksumOf(commit) === commit.crc ? commit : undefined;
  } catch (error) {
    if (error instanceof MalformedRowsError) return undefined;
    throw error;
  }
}

interface ReadOptions {
  /** Only reads: the region has not been claimed, and its owner goes on. */
  readonly isPeek?: boolean;
  /** Called as each step begins, with what the last one found. */
  readonly onStep?: (step: string, found: Record<string, number>) => void;
}

/**
 * Reads a region's checkpoint and journal. Returns undefined if another zone has claimed it since. Throws `StoreError`,
 * `DamagedError`, `MalformedError` or `MalformedRowsError`.
 */
export function* readRegion(
  record: RegionRecord,
  journal: RegionJournal,
  { isPeek = false, onStep }: ReadOptions = {},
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
  const changes = commits.map((commit) => changesCodec.decode(commit));
  const stored = yield* inSlices(foldChanges(checkpoint, changes));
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
