import { wait, type Job } from './jobs.ts';

export type BucketName = 'world' | 'regions' | 'checkpoints' | 'journals' | 'players';

interface Place {
  readonly bucket: BucketName;
  readonly key: string;
}

export type StoreRequest =
  | (Place & { readonly op: 'get' | 'delete' })
  | (Place & { readonly op: 'put'; readonly value: Uint8Array })
  /** Writes only at that revision, or with 0 only if the key is absent. */
  | (Place & { readonly op: 'swap'; readonly value: Uint8Array; readonly revision: number })
  /** These are here because they too are done off the zone's thread. */
  | { readonly op: 'gzip' | 'gunzip'; readonly value: Uint8Array };

/** A revision of 0 means that the key is absent, or that a swap did not write. */
export interface StoreReply {
  readonly value?: Uint8Array;
  readonly revision?: number;
}

/** `done` may be called at any later time. After an error, a write may or may not have happened. */
export type StorePort = (request: StoreRequest, done: (reply: StoreReply | Error) => void) => void;

/** Worth trying again. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

/** What is stored cannot be read, and must be left as it is. */
export class DamagedError extends Error {
  override readonly name = 'DamagedError';
}

const NO_BYTES = new Uint8Array(0);

/** Throws `StoreError`. */
export function* ask(store: StorePort, request: StoreRequest): Job<Required<StoreReply>> {
  return (yield* askAll(store, [request]))[0];
}

/** Makes one or more calls at once, and throws `StoreError` if any fails. */
export function askAll(store: StorePort, requests: readonly StoreRequest[]): Job<Required<StoreReply>[]> {
  return wait((done) => {
    const replies: Required<StoreReply>[] = [];
    let left = requests.length;
    let failure: StoreError | undefined;
    requests.forEach((request, index) =>
      store(request, (reply) => {
        if (reply instanceof Error) failure ??= new StoreError(reply.message, { cause: reply });
        else replies[index] = { value: reply.value ?? NO_BYTES, revision: reply.revision ?? 0 };
        if (--left === 0) done(failure ?? replies);
      }),
    );
  });
}
