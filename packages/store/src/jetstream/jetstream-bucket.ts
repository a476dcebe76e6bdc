// A KV bucket of JetStream, used through its stream, since the client's KV view reports a missing bucket as a missing key.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '@fraynet/telemetry';
import {
  ErrorCode,
  headers,
  NatsError,
  type JetStreamClient,
  type JetStreamManager,
  type JetStreamPublishOptions,
  type StoredMsg,
} from 'nats';
import {
  BucketGoneError,
  checkValueSize,
  StoreFullError,
  StoreSilentError,
  type BackingBucket,
  type StoreEntry,
} from '../store.ts';

/** A call that has no answer by then rejects. */
export const CALL_TIMEOUT_MS = 2000;

/** JetStream's error codes. */
export const NO_MESSAGE = 10037;
export const NO_STREAM = 10059;
const WRONG_LAST_SEQUENCE = 10071;
/** From 2.11, a replicated stream cannot compare revisions while another write to the key is in flight. */
const KEY_IS_BUSY = 10164;
/** The account, or the server, has used all the storage that it may. */
const OVER_QUOTA = [10002, 10023, 10028, 10047];
/** The stream did not store a message, and the error's text says why. */
const STORE_FAILED = 10077;
const NO_ROOM = /no space left|quota exceeded|maximum (bytes|messages) exceeded/i;

const SILENCES: readonly string[] = [ErrorCode.Timeout, ErrorCode.NoResponders, ErrorCode.Disconnect];

/** About as long as that write takes to reach the replicas' disks. */
const BUSY_RETRY_MS = 5;

/** Marks a message as the deletion of its key. */
const OPERATION_HEADER = 'KV-Operation';

/** A read first writes to this key, to confirm its leader. No text maps to it. */
const BARRIER_KEY = 'read/barrier';
const EMPTY = new Uint8Array();

/** A key is part of a subject, and the server drops a connection whose protocol line passes 4 KiB. */
const MAX_KEY_LENGTH = 512;
const HASHED = 'sha256/';

interface BucketStream {
  readonly name: string;
  readonly replicated: boolean;
}

/** Sends one request of a call. It repeats a request that was turned away with nothing done, until the call's time is up. */
type Step = <T>(request: () => Promise<T>) => Promise<T>;

export class JetStreamBucket implements BackingBucket {
  readonly #manager: JetStreamManager;
  readonly #client: JetStreamClient;
  readonly #stream: BucketStream;
  readonly #title: string;

  constructor(manager: JetStreamManager, stream: BucketStream) {
    this.#manager = manager;
    this.#client = manager.jetstream();
    this.#stream = stream;
    this.#title = `the JetStream bucket ${stream.name}`;
  }

  get(key: string): Promise<StoreEntry | undefined> {
    return this.#call(async (step) => {
      // A leader that is cut off, or newly elected, would answer from old data. Neither can confirm a write.
      if (this.#stream.replicated) await step(() => this.#publish(BARRIER_KEY, EMPTY));
      return entryOf(await step(() => this.#last(kvKey(key))));
    });
  }

  peek(key: string): Promise<StoreEntry | undefined> {
    return this.#call(async (step) => entryOf(await step(() => this.#last(kvKey(key)))));
  }

  isEmpty(): Promise<boolean> {
    const { name } = this.#stream;
    const barrier = `$KV.${name}.${BARRIER_KEY}`;
    return this.#call(async (step) => {
      const { state } = await step(() => this.#manager.streams.info(`KV_${name}`, { subjects_filter: barrier }));
      return state.messages === (state.subjects?.[barrier] ?? 0);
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
      let hasAsked = false;
      while (late === undefined) {
        try {
          return await request();
        } catch (error) {
          if (jetStreamCode(error) === KEY_IS_BUSY) {
            await sleep(BUSY_RETRY_MS);
          } else if (isSilence(error, [ErrorCode.NoResponders]) && jetStreamCode(error) === undefined && !hasAsked) {
            // A stream that is gone and one that has no leader are both silent, and only the server can say which.
            hasAsked = true;
            await this.#manager.streams.info(`KV_${this.#stream.name}`).catch((reason: unknown) => {
              throw this.#explain(reason);
            });
          } else {
            throw this.#explain(error);
          }
        }
      }
      throw late;
    };
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        late = new StoreSilentError(`${this.#title} did not answer within ${CALL_TIMEOUT_MS} ms`);
        reject(late);
      }, CALL_TIMEOUT_MS);
      void run(step)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /** Gives the failures that callers tell apart their own classes. */
  #explain(cause: unknown): unknown {
    const { err_code: code = 0, description = '' } = (cause instanceof NatsError ? cause.api_error : undefined) ?? {};
    if (code === NO_STREAM) return new BucketGoneError(`${this.#title} is gone`, { cause });
    const isFull = OVER_QUOTA.includes(code) || (code === STORE_FAILED && NO_ROOM.test(description));
    if (isFull) return new StoreFullError(`${this.#title} has no room: ${description}`, { cause });
    if (!isSilence(cause)) return cause;
    return new StoreSilentError(`${this.#title} did not answer: ${errorMessage(cause)}`, { cause });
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

/** Whether NATS was away, or had no leader to answer. */
export function isSilence(error: unknown, codes = SILENCES): boolean {
  return error instanceof NatsError && codes.includes(error.code);
}

function entryOf(last: StoredMsg | undefined): StoreEntry | undefined {
  return last === undefined || isDeletion(last) ? undefined : { value: last.data, revision: last.seq };
}

function isDeletion(message: StoredMsg): boolean {
  return message.header.has(OPERATION_HEADER);
}

/** Resolves to undefined if the request fails with that code of JetStream's. */
export async function unless<T>(code: number, request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (jetStreamCode(error) === code) return undefined;
    throw error;
  }
}

/**
 * Maps any text to a key of its own that JetStream accepts, and that holds no wildcard. Plain keys stay readable in
 * `nats kv`. Stored data depends on this mapping, so it cannot change.
 */
function kvKey(text: string): string {
  if (text === '') return '=';
  const escaped = text.replace(/[^\w-]/g, (unit) => `=${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return escaped.length <= MAX_KEY_LENGTH ? escaped : HASHED + createHash('sha256').update(escaped).digest('hex');
}

/** Undoes `kvKey`. Undefined for a key that is hashed, or to which no text maps. */
export function textOfKvKey(key: string): string | undefined {
  if (key === '=') return '';
  if (!/^(?:[\w-]|=[0-9a-f]{4})+$/.test(key)) return undefined;
  return key.replace(/=(.{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** An account has at most 64 bytes, so its key is never long enough to be hashed. */
export function isHashedKey(key: string): boolean {
  return key.startsWith(HASHED);
}
