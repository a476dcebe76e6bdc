import { askTogether, type StoreEntry, type StorePort, type StoreRequest } from '@fraynet/store';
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
