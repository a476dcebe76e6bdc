// How the zone's jobs ask the store, and how they report what goes wrong with it.
import { MalformedRowsError } from '@fraynet/bus';
import { MalformedError } from '@fraynet/schema';
import { askTogether, StoreError, type StoreEntry, type StorePort, type StoreRequest } from '@fraynet/store';
import type { Counters, Log, LogFields } from '@fraynet/telemetry';
import { MisfitError } from '../patches/misfits.ts';
import { wait, type Job, type Jobs } from './jobs.ts';

const KEYS_AT_ONCE = 32;
/** An outage is logged this often for each sort of work. */
const QUIET_MS = 5000;

/** What a part of the zone needs in order to work on the store. */
export interface StoreAccess {
  /** The time of the present call into the zone. */
  readonly nowMs: number;
  readonly store: StorePort;
  readonly jobs: Jobs;
  readonly storeFaults: StoreFaults;
  readonly counters: Counters;
}

/** What is stored cannot be read, and must be left as it is. */
export class DamagedError extends Error {
  override readonly name = 'DamagedError';
}

/** Whether an error says that stored bytes, or another process's, cannot be decoded. */
export function isMalformed(error: unknown): error is MalformedError | MalformedRowsError {
  return error instanceof MalformedError || error instanceof MalformedRowsError;
}

/** A revision of 0 means that the key is absent, or that a swap did not write. Throws `StoreError`. */
export function* ask(store: StorePort, request: StoreRequest): Job<StoreEntry> {
  return (yield* wait<StoreEntry[]>((done) => askTogether(store, [request], done)))[0];
}

/** Reads many keys, some at a time. Throws `StoreError` if any read fails. */
export function* getAll(store: StorePort, bucket: string, keys: readonly string[]): Job<StoreEntry[]> {
  const entries: StoreEntry[] = [];
  while (entries.length < keys.length) {
    const next = keys.slice(entries.length, entries.length + KEYS_AT_ONCE);
    const requests = next.map((key): StoreRequest => ({ op: 'get', bucket, key }));
    entries.push(...(yield* wait<StoreEntry[]>((done) => askTogether(store, requests, done))));
  }
  return entries;
}

/** Reports what goes wrong with the store, without a line for each of a thousand players. */
export class StoreFaults {
  /** It is added to each report of something that does not fit this build. */
  readonly hint: LogFields;
  readonly #zone: { readonly log: Log; readonly counters: Counters; readonly nowMs: number };
  readonly #quietUntilMs = new Map<string, number>();

  constructor(zone: { readonly log: Log; readonly counters: Counters; readonly nowMs: number }, hint: LogFields = {}) {
    this.#zone = zone;
    this.hint = hint;
  }

  /** Returns whether it is worth trying again. Rethrows any error that is not the store's. */
  report(error: unknown, doing: string, context: LogFields): boolean {
    const { log, counters, nowMs } = this.#zone;
    if (error instanceof MisfitError) {
      counters.add('stored_misfits');
      const fields = { ...error.logFields, ...context, ...this.hint };
      log.error(fields, `cannot ${doing}: what is stored does not fit this build, and is kept`);
      return false;
    }
    if (error instanceof DamagedError) {
      counters.add('damaged_records');
      log.error({ ...context, reason: error.message }, `cannot ${doing}: what is stored is damaged, and is kept`);
      return false;
    }
    if (!(error instanceof StoreError)) throw error;
    counters.add('store_errors');
    if (nowMs < (this.#quietUntilMs.get(doing) ?? -Infinity)) return true;
    this.#quietUntilMs.set(doing, nowMs + QUIET_MS);
    log.warn({ ...context, reason: error.message }, `cannot ${doing} just now; trying again`);
    return true;
  }
}
