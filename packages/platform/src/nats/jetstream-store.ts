import { setTimeout as sleep } from 'node:timers/promises';
import { nanos, NatsError, type KV, type NatsConnection } from 'nats';
import { errorMessage } from '../error-message.ts';
import { checkBucketName, checkValueSize } from '../store/store-limits.ts';
import type { Bucket, Store, StoreEntry } from '../store/store.ts';
import { kvKey } from './kv-key.ts';

/** JetStream's code for a compare-and-swap that found another revision. */
const WRONG_LAST_SEQUENCE = 10071;

/** Opening outlasts the election of a leader (5 to 8 s), and a race with others that create the same bucket. */
const OPEN_TIMEOUT_MS = 15_000;
const OPEN_RETRY_MS = 100;

/** The store on JetStream KV. Bucket `x` is the KV bucket `fraynet-x`. The bus owns the connection. */
export class JetStreamStore implements Store {
  readonly #connection: NatsConnection;

  constructor(connection: NatsConnection) {
    this.#connection = connection;
  }

  async bucket(name: string, { ttlMs = 0 }: { readonly ttlMs?: number } = {}): Promise<Bucket> {
    checkBucketName(name);
    const deadlineMs = performance.now() + OPEN_TIMEOUT_MS;
    for (;;) {
      try {
        return new JetStreamBucket(await this.#open(`fraynet-${name}`, ttlMs));
      } catch (error) {
        if (this.#connection.isClosed() || performance.now() >= deadlineMs) {
          throw new Error(`could not open the JetStream bucket fraynet-${name}: ${errorMessage(error)}`, {
            cause: error,
          });
        }
        await sleep(OPEN_RETRY_MS);
      }
    }
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  async #open(name: string, ttlMs: number): Promise<KV> {
    // The TTL is the bucket's, as servers before 2.11 ignore a key's. A direct get may be answered by a stale replica.
    const kv = await this.#connection.jetstream().views.kv(name, { history: 1, ttl: ttlMs, allow_direct: false });
    const { ttl: presentTtlMs, streamInfo } = await kv.status();
    // A bucket that exists keeps its settings, which must not make keys go sooner than this caller was promised.
    if (presentTtlMs !== 0 && (ttlMs === 0 || presentTtlMs < ttlMs)) {
      const manager = await this.#connection.jetstreamManager();
      await manager.streams.update(streamInfo.config.name, { max_age: nanos(ttlMs) });
    }
    return kv;
  }
}

class JetStreamBucket implements Bucket {
  readonly #kv: KV;

  constructor(kv: KV) {
    this.#kv = kv;
  }

  async get(key: string): Promise<StoreEntry | undefined> {
    const entry = await this.#kv.get(kvKey(key));
    return entry?.operation === 'PUT' ? { value: entry.value, revision: entry.revision } : undefined;
  }

  async create(key: string, value: Uint8Array): Promise<number | undefined> {
    checkValueSize(value);
    return unlessConflict(this.#kv.create(kvKey(key), value));
  }

  async update(key: string, value: Uint8Array, revision: number): Promise<number | undefined> {
    checkValueSize(value);
    return revision > 0 ? unlessConflict(this.#kv.update(kvKey(key), value, revision)) : undefined;
  }
}

async function unlessConflict(write: Promise<number>): Promise<number | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof NatsError && error.api_error?.err_code === WRONG_LAST_SEQUENCE) return undefined;
    throw error;
  }
}
