// A saved player is one JSON record in the bucket `players`. It is never ahead of what its region has stored. It is also
// the lock on its account, and what revokes the spare tokens of a session that has ended.
import { isUtf8 } from 'node:buffer';
import { MAX_TICK } from '@fraynet/cluster';
import { isRecord } from '@fraynet/schema';
import { StoreError, type StorePort } from '@fraynet/store';
import { DISCONNECT_REASONS, type DisconnectReason } from '@fraynet/transport';
import { EMPTY_LEDGER, isLedger, type Ledger } from '../region/effects/ledger.ts';
import { isAllowances, type Allowances } from '../region/sessions/sessions.ts';
import {
  isFields,
  isMigrationNumber,
  isSavedTimers,
  NEVER_SAVED,
  parseJson,
  withoutIds,
  type SavedPlayer,
} from '../region/stored/plain-entity.ts';
import type { Job } from './jobs.ts';
import { ask, DamagedError } from './zone-store.ts';

const FORMAT = 2;
/** A swap that fails this often in a row is tried again later. */
const MAX_CONFLICTS = 4;
/** A record's counts go into its region's checkpoint, where one inexact number would make the whole unreadable. */
const MAX_COUNT = 2 ** 52;

export interface PlayerRecord extends SavedPlayer {
  readonly format: typeof FORMAT;
  readonly account: string;
  /** The login epoch. Each login raises it, and only the session that has the same may write. */
  readonly stay: number;
  /** Each save raises this, so that one which arrives late changes nothing. */
  readonly serial: number;
  readonly session: string;
  /** Why the last login ended, or null while it lasts. */
  readonly ended: DisconnectReason | null;
  readonly bannedUntilUnixMs: number;
  readonly ledger: Ledger;
  readonly allowances: Allowances;
  /** Only in format 1: the last tick that its components had had, and its timers and tasks that had yet to run. */
  readonly tick?: number;
  readonly pending?: readonly number[];
}

interface StoredRecord {
  readonly record: PlayerRecord;
  /** Zero if the account has none, and `record` is a blank one. */
  readonly revision: number;
}

export function blankRecord(account: string): PlayerRecord {
  const counts = { stay: 0, serial: 0 };
  const rest = { session: '', ended: 'left', bannedUntilUnixMs: 0, ledger: EMPTY_LEDGER } as const;
  return { format: FORMAT, account, ...counts, ...rest, ...NEVER_SAVED, allowances: {} };
}

function isCount(value: unknown, limit: number): boolean {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < limit;
}

/** Throws `DamagedError`. */
export function parseRecord(text: string): PlayerRecord {
  const record = parseJson(text);
  if (!isRecord(record)) throw new DamagedError('the saved player is not a JSON object');
  if (record.format !== 1 && record.format !== FORMAT)
    throw new DamagedError(
      `the saved player has format ${String(record.format)}, and this Fraynet reads up to ${FORMAT}`,
    );
  const { allowances = {}, tick = 0, pending = [], timers = [], migration = 0, converted = 0 } = record;
  const fits = {
    account: typeof record.account === 'string',
    stay: isCount(record.stay, MAX_COUNT),
    serial: isCount(record.serial, MAX_COUNT),
    tick: isCount(tick, MAX_TICK),
    session: typeof record.session === 'string',
    ended: record.ended === null || DISCONNECT_REASONS.some((reason) => reason === record.ended),
    bannedUntilUnixMs: typeof record.bannedUntilUnixMs === 'number',
    components: record.components === null || isFields(record.components),
    timers: isSavedTimers(timers),
    migration: isMigrationNumber(migration) && isMigrationNumber(converted),
    ledger: isLedger(record.ledger),
    pending: Array.isArray(pending),
    allowances: isAllowances(allowances),
  };
  const wrong = Object.entries(fits).find(([, isRight]) => !isRight);
  if (wrong) throw new DamagedError(`the saved player has no valid ${wrong[0]}`);
  return { ...record, format: FORMAT, allowances, timers, migration } as unknown as PlayerRecord;
}

// Each of these throws `StoreError` or `DamagedError`.

export function* readRecord(store: StorePort, account: string): Job<StoredRecord> {
  const { value, revision } = yield* ask(store, { op: 'get', bucket: 'players', key: account });
  if (revision === 0) return { record: blankRecord(account), revision };
  if (!isUtf8(value)) throw new DamagedError('the saved player is not UTF-8');
  const record = parseRecord(new TextDecoder().decode(value));
  if (record.account === account) return { record, revision };
  // An operator has copied it from another account.
  return { record: { ...record, account, timers: withoutIds(record.timers) }, revision };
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
 * Saves a player who is in the world. Returns what the store held, if that kept the save out or has a ban for the player:
 * a record of another login, one that has ended, or one whose serial is as high.
 */
export function* writeSave(store: StorePort, record: PlayerRecord): Job<PlayerRecord | undefined> {
  let obstacle: PlayerRecord | undefined;
  yield* changeRecord(store, record.account, ({ record: stored, revision }) => {
    const isOutdated = revision !== 0 && (!isOpenLogin(stored, record) || stored.serial >= record.serial);
    // A login clears the ban, so this one is an operator's, from since then.
    const { bannedUntilUnixMs } = stored;
    obstacle = isOutdated || bannedUntilUnixMs > 0 ? stored : undefined;
    return isOutdated ? undefined : { ...record, bannedUntilUnixMs };
  });
  return obstacle;
}

/** Ends a login, unless that has been done. With null components, those that are stored are kept. Returns whether it wrote. */
export function* writeLastSave(store: StorePort, record: PlayerRecord): Job<boolean> {
  const revision = yield* changeRecord(store, record.account, ({ record: stored, revision: had }) => {
    if (had === 0) return record;
    if (!isOpenLogin(stored, record)) return undefined;
    const bannedUntilUnixMs = Math.max(stored.bannedUntilUnixMs, record.bannedUntilUnixMs);
    return { ...(record.components === null ? stored : record), ended: record.ended, bannedUntilUnixMs };
  });
  return revision !== 0;
}

function isOpenLogin(stored: PlayerRecord, { stay }: PlayerRecord): boolean {
  return stored.stay === stay && stored.ended === null;
}
