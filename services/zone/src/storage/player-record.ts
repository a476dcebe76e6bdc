import { isRecord } from '@fraynet/schema';
import { DISCONNECT_REASONS, type DisconnectReason } from '@fraynet/transport';
import { MAX_TICK } from '../cluster/tick-clock.ts';
import { parseJson } from '../region/contents.ts';
import { EMPTY_LEDGER, isLedger, type Ledger } from '../region/ledger.ts';
import type { PlayerFile } from '../region/session.ts';
import type { Job } from './jobs.ts';
import { ask, DamagedError, StoreError, type StorePort } from './zone-store.ts';

const FORMAT = 1;
/** A swap that fails this often in a row is tried again later. */
const MAX_CONFLICTS = 4;
/** A record's counts are raised, and go into its region's checkpoint, which one inexact number would spoil for all. */
const MAX_COUNT = 2 ** 52;

/** A saved player, as JSON. It is also the lock on the account, and what revokes a session's spare tokens. */
export interface PlayerRecord {
  readonly format: typeof FORMAT;
  readonly account: string;
  /** Each login raises this. Only the session that has the same may write. */
  readonly stay: number;
  /** Each restore after a crash raises this, which shuts out the holder from before. */
  readonly era: number;
  /** Each save raises this. Of a record and a checkpoint, the higher is the newer. */
  readonly serial: number;
  /** The last tick that its components have had. */
  readonly tick: number;
  readonly session: string;
  /** Why the last stay ended, or null while it lasts. */
  readonly ended: DisconnectReason | null;
  readonly bannedUntilUnixMs: number;
  /** By name, or null if the player has never been in the world. */
  readonly components: unknown;
  readonly ledger: Ledger;
  /** The ids of its timers and tasks that had yet to run. One in an older checkpoint that is not here has run. */
  readonly pending: readonly number[];
}

export interface StoredRecord {
  readonly record: PlayerRecord;
  /** Zero if the account has none, and `record` is a blank one. */
  readonly revision: number;
}

export function blankRecord(account: string): PlayerRecord {
  const counts = { stay: 0, era: 0, serial: 0, tick: 0 };
  const rest = { session: '', ended: 'left', bannedUntilUnixMs: 0, components: null, ledger: EMPTY_LEDGER } as const;
  return { format: FORMAT, account, ...counts, ...rest, pending: [] };
}

function isCount(value: unknown, limit: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < limit;
}

/** Throws `DamagedError`. */
export function parseRecord(text: string): PlayerRecord {
  const record = parseJson(text);
  if (!isRecord(record)) throw new DamagedError('the saved player is not a JSON object');
  if (record.format !== FORMAT)
    throw new DamagedError(`the saved player has format ${String(record.format)}, and this Fraynet reads ${FORMAT}`);
  const fits = {
    account: typeof record.account === 'string',
    stay: isCount(record.stay, MAX_COUNT),
    era: isCount(record.era, MAX_COUNT),
    serial: isCount(record.serial, MAX_COUNT),
    tick: isCount(record.tick, MAX_TICK),
    session: typeof record.session === 'string',
    ended: record.ended === null || DISCONNECT_REASONS.some((reason) => reason === record.ended),
    bannedUntilUnixMs: typeof record.bannedUntilUnixMs === 'number',
    components: record.components === null || isRecord(record.components),
    ledger: isLedger(record.ledger),
    pending: Array.isArray(record.pending),
  };
  const wrong = Object.entries(fits).find(([, isRight]) => !isRight);
  if (wrong) throw new DamagedError(`the saved player has no valid ${wrong[0]}`);
  return record as unknown as PlayerRecord;
}

// Each of these throws `StoreError` or `DamagedError`.

export function* readRecord(store: StorePort, account: string): Job<StoredRecord> {
  const { value, revision } = yield* ask(store, { op: 'get', bucket: 'players', key: account });
  if (revision === 0) return { record: blankRecord(account), revision };
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(value);
  } catch {
    throw new DamagedError('the saved player is not UTF-8');
  }
  // An operator may have copied it from another account.
  return { record: { ...parseRecord(text), account }, revision };
}

/** Returns the new revision, or 0 if the record was no longer at `revision`. */
export function* swapRecord(store: StorePort, record: PlayerRecord, revision: number): Job<number> {
  const value = new TextEncoder().encode(JSON.stringify(record));
  return (yield* ask(store, { op: 'swap', bucket: 'players', key: record.account, value, revision })).revision;
}

/** Changes a record whoever holds it, unless `change` gives undefined. */
export function* changeRecord(
  store: StorePort,
  account: string,
  change: (stored: StoredRecord) => PlayerRecord | undefined,
): Job<number> {
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
    const stored = yield* readRecord(store, account);
    const record = change(stored);
    const revision = record ? yield* swapRecord(store, record, stored.revision) : 0;
    if (!record || revision !== 0) return revision;
  }
  throw new StoreError('the saved player keeps changing');
}

/**
 * Writes as the holder of `file`. `make` is shown what is stored if the file's revision was unknown or wrong. Returns
 * undefined, or why the session no longer holds the record.
 */
export function* writeAsHolder(
  store: StorePort,
  account: string,
  file: PlayerFile,
  make: (stored?: PlayerRecord) => PlayerRecord,
): Job<DisconnectReason | undefined> {
  const { revision } = file;
  // Whoever takes the file over while a write is under way must not trust its revision.
  file.revision = 0;
  if (revision !== 0) file.revision = yield* swapRecord(store, make(), revision);
  if (file.revision !== 0) return undefined;
  let loss: DisconnectReason | undefined;
  let isBanned = false as boolean;
  file.revision = yield* changeRecord(store, account, (stored) => {
    if (stored.revision === 0) return make();
    const { stay, era, ended } = stored.record;
    loss = stay !== file.stay ? 'replaced' : (ended ?? (era > file.era ? 'session-lost' : undefined));
    if (loss) return undefined;
    const record = make(stored.record);
    // A login clears the ban, so this one is an operator's, from since then.
    const { bannedUntilUnixMs } = stored.record;
    if (bannedUntilUnixMs <= record.bannedUntilUnixMs) return record;
    isBanned = record.ended === null;
    return { ...record, bannedUntilUnixMs };
  });
  if (!isBanned) return loss;
  // So that its last save reads the ban again, and keeps it.
  file.revision = 0;
  return 'banned';
}
