// The store on NATS JetStream, which the services of a cluster share.
import { setTimeout as sleep } from 'node:timers/promises';
import { kvNameOf, type Bus } from '@fraynet/bus';
import { connectBus, NatsRefusal, type ConnectOptions } from '@fraynet/bus/adapters';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { nanos, type JetStreamManager, type NatsConnection, type StreamConfig } from 'nats';
import { checkBucketName, StoreSilentError, type BackingBucket, type BackingStore } from '../store.ts';
import { CALL_TIMEOUT_MS, isSilence, JetStreamBucket, jetStreamCode, NO_STREAM, unless } from './jetstream-bucket.ts';

/** Opening outlasts the election of a leader (5 to 8 s), and a race with others that create the same bucket. */
const OPEN_TIMEOUT_MS = 15_000;
const OPEN_RETRY_MS = 100;

const CLUSTER_REPLICAS = 3;

/** JetStream's error code for replicas on a server that stands alone. */
const NOT_CLUSTERED = 10074;

export interface NatsOptions extends ConnectOptions {
  /** Copies of each bucket. Default: 3 in a cluster, else 1. */
  readonly replicas?: number;
}

export interface NatsAdapters {
  readonly bus: Bus;
  readonly store: BackingStore;
  /** For tools that read the store's streams whole. */
  readonly connection: NatsConnection;
  /** The name of the KV bucket that holds one of the store's. */
  kvNameOf(bucket: string): string;
  close(): Promise<void>;
}

/** Opens the bus and the store on one connection. */
export async function connectNats(options: NatsOptions): Promise<NatsAdapters> {
  const { log, replicas, namespace } = options;
  const { bus, connection } = await connectBus(options, requireJetStream);
  const store = new JetStreamStore(connection, log, replicas, namespace);
  return { bus, store, connection, kvNameOf: (bucket) => kvNameOf(namespace, bucket), close: () => bus.close() };
}

async function requireJetStream(connection: NatsConnection): Promise<void> {
  await connection.jetstreamManager().catch((cause: unknown) => {
    // A server that has JetStream also says "not enabled" while it elects a leader, so its greeting decides.
    if (connection.info?.jetstream) throw new Error(`JetStream is not ready: ${errorMessage(cause)}`, { cause });
    throw new NatsRefusal(
      `NATS at ${connection.getServer()} has JetStream turned off; start nats-server with --jetstream`,
    );
  });
}

/** The store on JetStream KV. Each bucket is a KV bucket, named by `kvNameOf`. The bus owns the connection. */
export class JetStreamStore implements BackingStore {
  readonly #connection: NatsConnection;
  readonly #log: Log;
  readonly #namespace: string | undefined;
  readonly #replicasGiven: boolean;
  #replicas: number;
  #hasWarnedOfSync = false;

  constructor(connection: NatsConnection, log: Log, replicas?: number, namespace?: string) {
    this.#namespace = namespace;
    this.#connection = connection;
    this.#log = log;
    this.#replicasGiven = replicas !== undefined;
    // Not by counting nodes: a bucket that is made while one is down must not get a single copy for good.
    this.#replicas = replicas ?? (connection.info?.cluster === undefined ? 1 : CLUSTER_REPLICAS);
  }

  bucket(shortName: string, { ttlMs = 0 }: { readonly ttlMs?: number } = {}): Promise<BackingBucket> {
    return this.#retrying(shortName, async (manager, name) => {
      const stream = await this.#ensure(manager, name, ttlMs);
      this.#warnIfUnsynced(stream);
      return new JetStreamBucket(manager, { name, replicated: (await this.#replicate(manager, stream)) > 1 });
    });
  }

  find(shortName: string): Promise<BackingBucket | undefined> {
    return this.#retrying(shortName, async (manager, name) => {
      const stream = await unless(NO_STREAM, manager.streams.info(`KV_${name}`));
      return stream && new JetStreamBucket(manager, { name, replicated: stream.config.num_replicas > 1 });
    });
  }

  async clear(shortName: string, beforeRevision?: number): Promise<void> {
    const range = beforeRevision === undefined ? undefined : { seq: beforeRevision };
    await this.#retrying(shortName, (manager, name) => unless(NO_STREAM, manager.streams.purge(`KV_${name}`, range)));
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  /** Tries something on a bucket until it works, or the time for opening one is up. */
  async #retrying<T>(shortName: string, attempt: (manager: JetStreamManager, name: string) => Promise<T>): Promise<T> {
    checkBucketName(shortName);
    const name = kvNameOf(this.#namespace, shortName);
    const manager = await this.#connection.jetstreamManager({ timeout: CALL_TIMEOUT_MS, checkAPI: false });
    const deadlineMs = performance.now() + OPEN_TIMEOUT_MS;
    for (;;) {
      try {
        return await attempt(manager, name);
      } catch (error) {
        const alone = jetStreamCode(error) === NOT_CLUSTERED;
        if (alone && !this.#replicasGiven) this.#replicas = 1;
        else if (alone || this.#connection.isClosed() || performance.now() >= deadlineMs) {
          const hint =
            this.#replicas > 1 ? `; it needs ${this.#replicas} running nodes, or a lower --nats-replicas` : '';
          const message = `could not open the JetStream bucket ${name}: ${errorMessage(error)}${hint}`;
          throw new (isSilence(error) ? StoreSilentError : Error)(message, { cause: error });
        }
        await sleep(OPEN_RETRY_MS);
      }
    }
  }

  async #ensure(manager: JetStreamManager, name: string, ttlMs: number): Promise<StreamConfig> {
    // The TTL is the bucket's, as servers before 2.11 ignore a key's.
    const options = { history: 1, ttl: ttlMs, allow_direct: false, replicas: this.#replicas };
    const kv = await manager.jetstream().views.kv(name, options);
    const { ttl: presentTtlMs, streamInfo } = await kv.status();
    // A bucket that exists keeps its settings, which must not make keys go sooner than this caller was promised.
    if (presentTtlMs !== 0 && (ttlMs === 0 || presentTtlMs < ttlMs)) {
      await manager.streams.update(streamInfo.config.name, { max_age: nanos(ttlMs) });
    }
    return streamInfo.config;
  }

  #warnIfUnsynced(stream: StreamConfig): void {
    const reason = this.#hasWarnedOfSync ? undefined : whyUnsynced(this.#connection.info?.version ?? '', stream);
    if (reason === undefined) return;
    this.#hasWarnedOfSync = true;
    this.#log.warn({ reason }, 'NATS acks writes before they are on disk, so a power cut can lose what was stored');
  }

  /** Adds the replicas that a bucket lacks, if the nodes are there. Resolves to how many it has. */
  async #replicate(manager: JetStreamManager, { name, num_replicas: present }: StreamConfig): Promise<number> {
    if (present >= this.#replicas) return present;
    try {
      return (await manager.streams.update(name, { num_replicas: this.#replicas })).config.num_replicas;
    } catch (error) {
      const fields = { stream: name, present, wanted: this.#replicas, reason: errorMessage(error) };
      this.#log.warn(fields, 'a bucket has fewer replicas than wanted');
      return present;
    }
  }
}

/**
 * JetStream acks a write before it is on disk, unless its server runs with `sync_interval: always`, and a client cannot
 * read that setting. This says why a bucket's writes are certainly not synced, and what to do, if anything shows that.
 */
export function whyUnsynced(
  serverVersion: string,
  stream: Pick<StreamConfig, 'name'> & { readonly persist_mode?: string },
): string | undefined {
  if (/^v?(1\.\d+|2\.\d)\./.test(serverVersion))
    return `nats-server ${serverVersion} cannot sync each write; run 2.10 or later with \`sync_interval: always\``;
  // From 2.12, this overrides the server's setting.
  if (stream.persist_mode === 'async')
    return `the stream ${stream.name} has \`persist_mode: async\`; restore it into a stream without that`;
  return undefined;
}
