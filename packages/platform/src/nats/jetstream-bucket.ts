import { setTimeout as sleep } from 'node:timers/promises';
import {
  headers,
  NatsError,
  ErrorCode,
  type JetStreamClient,
  type JetStreamManager,
  type JetStreamPublishOptions,
  type StoredMsg,
} from 'nats';
import { checkValueSize } from '../store/store-limits.ts';
import type { Bucket, StoreEntry } from '../store/store.ts';
import { kvKey } from './kv-key.ts';

/** A call that has no answer by then rejects. */
export const CALL_TIMEOUT_MS = 2000;

/** JetStream's error codes. */
const NO_MESSAGE = 10037;
const NO_STREAM = 10059;
const WRONG_LAST_SEQUENCE = 10071;
/** From 2.11, a replicated stream cannot compare revisions while another write to the key is in flight. */
const KEY_IS_BUSY = 10164;

/** About as long as that write takes to reach the replicas' disks. */
const BUSY_RETRY_MS = 5;

/** Marks a message as the deletion of its key. */
const OPERATION_HEADER = 'KV-Operation';

/** No text maps to this key. */
const BARRIER_KEY = 'read/barrier';
const EMPTY = new Uint8Array();

export interface BucketStream {
  readonly name: string;
  readonly replicated: boolean;
  /** Creates the bucket if it is not there. */
  ensure(): Promise<unknown>;
}

/** Sends one request of a call, and again if it was turned away with nothing done, unless the call's time is up. */
type Step = <T>(request: () => Promise<T>) => Promise<T>;

/** A KV bucket, used through its stream: the client's KV view reports a missing bucket as a missing key. */
export class JetStreamBucket implements Bucket {
  readonly #manager: JetStreamManager;
  readonly #client: JetStreamClient;
  readonly #stream: BucketStream;
  #ensuring: Promise<unknown> | undefined;

  constructor(manager: JetStreamManager, stream: BucketStream) {
    this.#manager = manager;
    this.#client = manager.jetstream();
    this.#stream = stream;
  }

  get(key: string): Promise<StoreEntry | undefined> {
    return this.#call(async (step) => {
      // A leader that is cut off, or newly elected, would answer from old data. Neither can confirm a write.
      if (this.#stream.replicated) await step(() => this.#publish(BARRIER_KEY, EMPTY));
      const last = await step(() => this.#last(kvKey(key)));
      return last === undefined || isDeletion(last) ? undefined : { value: last.data, revision: last.seq };
    });
  }

  async create(key: string, value: Uint8Array): Promise<number | undefined> {
    checkValueSize(value);
    return this.#call(async (step) => {
      const revision = await step(() => this.#swap(kvKey(key), value, 0));
      if (revision !== undefined) return revision;
      const last = await step(() => this.#last(kvKey(key)));
      if (last !== undefined && !isDeletion(last)) return undefined;
      return step(() => this.#swap(kvKey(key), value, last?.seq ?? 0));
    });
  }

  async update(key: string, value: Uint8Array, revision: number): Promise<number | undefined> {
    checkValueSize(value);
    return revision > 0 ? this.#call((step) => step(() => this.#swap(kvKey(key), value, revision))) : undefined;
  }

  async put(key: string, value: Uint8Array): Promise<number> {
    checkValueSize(value);
    return this.#call((step) => step(() => this.#publish(kvKey(key), value)));
  }

  async delete(key: string): Promise<void> {
    const deletion = headers();
    deletion.set(OPERATION_HEADER, 'DEL');
    await this.#call((step) => step(() => this.#publish(kvKey(key), EMPTY, { headers: deletion })));
  }

  #call<T>(run: (step: Step) => Promise<T>): Promise<T> {
    let late: Error | undefined;
    const step: Step = async (request) => {
      let hasEnsured = false;
      while (late === undefined) {
        try {
          return await request();
        } catch (error) {
          if (jetStreamCode(error) === KEY_IS_BUSY) {
            await sleep(BUSY_RETRY_MS);
          } else if (reachedNoStream(error) && !hasEnsured) {
            hasEnsured = true;
            await (this.#ensuring ??= this.#stream.ensure().finally(() => (this.#ensuring = undefined)));
          } else {
            throw error;
          }
        }
      }
      throw late;
    };
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        late = new Error(`the JetStream bucket ${this.#stream.name} did not answer within ${CALL_TIMEOUT_MS} ms`);
        reject(late);
      }, CALL_TIMEOUT_MS);
      void run(step)
        .then(resolve, reject)
        .finally(() => {
          clearTimeout(timer);
        });
    });
  }

  async #publish(key: string, value: Uint8Array, options?: Partial<JetStreamPublishOptions>): Promise<number> {
    return (await this.#client.publish(`$KV.${this.#stream.name}.${key}`, value, options)).seq;
  }

  /** Revision 0 stands for a key that has no message. */
  #swap(key: string, value: Uint8Array, revision: number): Promise<number | undefined> {
    const expected = headers();
    expected.set('Nats-Expected-Last-Subject-Sequence', String(revision));
    return unless(WRONG_LAST_SEQUENCE, this.#publish(key, value, { headers: expected }));
  }

  /** Asks the leader. A direct get may be answered by any replica. */
  #last(key: string): Promise<StoredMsg | undefined> {
    const { name } = this.#stream;
    return unless(NO_MESSAGE, this.#manager.streams.getMessage(`KV_${name}`, { last_by_subj: `$KV.${name}.${key}` }));
  }
}

export function jetStreamCode(error: unknown): number | undefined {
  return error instanceof NatsError ? error.api_error?.err_code : undefined;
}

/** Such a request did nothing, so it can be sent again. */
function reachedNoStream(error: unknown): boolean {
  if (!(error instanceof NatsError)) return false;
  const code = jetStreamCode(error);
  return code === NO_STREAM || (code === undefined && error.code === (ErrorCode.NoResponders as string));
}

function isDeletion(message: StoredMsg): boolean {
  return message.header.has(OPERATION_HEADER);
}

async function unless<T>(code: number, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (jetStreamCode(error) === code) return undefined;
    throw error;
  }
}
