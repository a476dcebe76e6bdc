// How a core asks the store. A core does no I/O, so it describes each call as a `StoreRequest` and hands that to a
// `StorePort`. A service's shell carries the request out on a real bucket, and the simulator on a virtual one.
import { gunzipSync, gzipSync } from 'node:zlib';
import { errorMessage } from '@fraynet/telemetry';
import type { Bucket, StoreEntry } from './store.ts';

export type BucketRequest = { readonly bucket: string; readonly key: string } & (
  | { readonly op: 'get' | 'delete' }
  | { readonly op: 'put'; readonly value: Uint8Array }
  /** Writes only if the key is at that revision, or with revision 0 only if the key is absent. */
  | { readonly op: 'swap'; readonly value: Uint8Array; readonly revision: number }
);

/** Compression goes through the port too, because it must also be done off the core's thread. */
interface ZipRequest {
  readonly op: 'gzip' | 'gunzip';
  readonly value: Uint8Array;
}

export type StoreRequest = BucketRequest | ZipRequest;

/** It has no revision if the key is absent, or if a swap did not write. */
export type StoreReply = Partial<StoreEntry>;

/** `done` is called once, at any later time. After an error, a write may or may not have happened. */
export type StorePort<Request = StoreRequest> = (request: Request, done: (reply: StoreReply | Error) => void) => void;

/** A request failed, and is worth trying again. */
export class StoreError extends Error {
  override readonly name = 'StoreError';
}

const NO_BYTES = new Uint8Array(0);

/** Makes one or more requests at once. `done` gets every reply, with revision 0 for none, or else the first failure. */
export function askTogether<Request>(
  store: StorePort<Request>,
  requests: readonly Request[],
  done: (replies: StoreEntry[] | StoreError) => void,
): void {
  const replies: StoreEntry[] = [];
  let left = requests.length;
  let failure: StoreError | undefined;
  requests.forEach((request, index) =>
    store(request, (reply) => {
      if (reply instanceof Error) failure ??= new StoreError(reply.message, { cause: reply });
      else replies[index] = { value: reply.value ?? NO_BYTES, revision: reply.revision ?? 0 };
      if (--left === 0) done(failure ?? replies);
    }),
  );
}

/** Makes a port of an asynchronous function. `deliver` runs each `done`, so that a shell can wake its core with it. */
export function storePort<Request>(
  carryOut: (request: Request) => Promise<StoreReply>,
  deliver = (answer: () => void): void => answer(),
): StorePort<Request> {
  return (request, done) =>
    void carryOut(request)
      .catch((error: unknown) => new Error(errorMessage(error)))
      .then((reply) => deliver(() => done(reply)));
}

/** Carries out a request on a real bucket. */
export async function askBucket(bucket: Bucket, request: BucketRequest): Promise<StoreReply> {
  const { key } = request;
  if (request.op === 'put') return { revision: await bucket.put(key, request.value) };
  if (request.op === 'swap') {
    const { value, revision } = request;
    return { revision: await (revision === 0 ? bucket.create(key, value) : bucket.update(key, value, revision)) };
  }
  if (request.op === 'get') return (await bucket.get(key)) ?? {};
  await bucket.delete(key);
  return {};
}

/** Carries out a request on a simulated key that holds `entry`. `write` sets or deletes it, and returns its revision. */
export function askInMemory(
  request: BucketRequest,
  entry: StoreEntry | undefined,
  write: (value: Uint8Array | undefined) => number,
): StoreReply {
  if (request.op === 'delete') write(undefined);
  if (!('value' in request)) return entry ?? {};
  return request.op === 'put' || request.revision === (entry?.revision ?? 0) ? { revision: write(request.value) } : {};
}

/** Compresses on the caller's own thread, for a simulated store. */
export function zipInMemory({ op, value }: ZipRequest, level: number): StoreReply | Error {
  try {
    return { value: new Uint8Array(op === 'gzip' ? gzipSync(value, { level }) : gunzipSync(value)) };
  } catch (error) {
    return new Error(errorMessage(error));
  }
}
