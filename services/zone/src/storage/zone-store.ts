import { askTogether, StoreError, type StoreEntry, type StorePort, type StoreRequest } from '@fraynet/store';
import type { Counters, Log, LogFields } from '@fraynet/telemetry';
import { MisfitError } from '../patches/misfits.ts';
import { wait, type Job } from './jobs.ts';

/** What is stored cannot be read, and must be left as it is. */
export class DamagedError extends Error {
  override readonly name = 'DamagedError';
}

/** Throws `StoreError`. */
export function* ask(store: StorePort, request: StoreRequest): Job<StoreEntry> {
  return (yield* askAll(store, [request]))[0];
}

/** Makes one or more calls at once, and throws `StoreError` if any fails. */
export function askAll(store: StorePort, requests: readonly StoreRequest[]): Job<StoreEntry[]> {
  return wait((done) => askTogether(store, requests, done));
}

const QUIET_MS = 5000;

/** Reports what goes wrong with the store, without a line for each of a thousand players. */
export class StoreFaults {
  readonly #log: Log;
  readonly #counters: Counters;
  readonly #hint: LogFields;
  readonly #quietUntilMs = new Map<string, number>();

  /** `hint` is added to each report of something that does not fit. */
  constructor(log: Log, counters: Counters, hint: LogFields = {}) {
    this.#hint = hint;
    this.#log = log;
    this.#counters = counters;
  }

  /** Returns whether it is worth trying again. Rethrows any error that is not the store's. */
  report(error: unknown, doing: string, context: LogFields, nowMs: number): boolean {
    if (error instanceof MisfitError) {
      this.#counters.add('stored_misfits');
      const fields = { ...error.logFields, ...context, ...this.#hint };
      this.#log.error(fields, `cannot ${doing}: what is stored does not fit this build, and is kept`);
      return false;
    }
    if (error instanceof DamagedError) {
      this.#counters.add('damaged_records');
      this.#log.error({ ...context, reason: error.message }, `cannot ${doing}: what is stored is damaged, and is kept`);
      return false;
    }
    if (!(error instanceof StoreError)) throw error;
    this.#counters.add('store_errors');
    if (nowMs < (this.#quietUntilMs.get(doing) ?? -Infinity)) return true;
    this.#quietUntilMs.set(doing, nowMs + QUIET_MS);
    this.#log.warn({ ...context, reason: error.message }, `cannot ${doing} just now; trying again`);
    return true;
  }
}
