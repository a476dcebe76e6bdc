// The store as services see it. An answer that rests on a key being absent counts only if the bucket still has its marker,
// and so does a write that names no revision. Every bucket's marker is also read each second. While any is missing, every
// call rejects, as in an outage, so that the buckets that are left stay in step with the one that may come back.
import type { Bus } from '@fraynet/bus';
import { errorMessage, type Log } from '@fraynet/telemetry';
import {
  shareRuns,
  StoreFullError,
  StoreLostError,
  type BackingBucket,
  type BackingStore,
  type Bucket,
  type Store,
  type StoreFault,
} from '../store.ts';
import { joinPresence, type Presence } from './store-presence.ts';
import { isOfStore, lossOf, PROBE_KEY } from './world-identity.ts';

const WATCH_MS = 1000;

/** Longer than the election of a leader. A nats-server whose disk is full hangs or turns JetStream off, and says no more. */
const SILENT_MS = 10_000;

/** A process on another store is remembered for this long. It speaks up after each check, which a slow store can delay. */
const OTHER_STORE_MS = 4000;

/** Room is probed for only once no write has failed for this long, so a store where only small values fit counts as full. */
const FULL_MS = 3000;

/** More than the room that is left in a file's last block. */
const PROBE = new Uint8Array(8192);

interface GuardedStoreParts {
  readonly backing: BackingStore;
  /** The world's durable buckets, by name. */
  readonly buckets: ReadonlyMap<string, BackingBucket>;
  readonly storeId: string;
  readonly bus: Bus;
  readonly log: Log;
}

export class GuardedStore implements Store {
  readonly #parts: GuardedStoreParts;
  /** By bucket: reads its marker, and notes in `#lost` what it found. */
  readonly #checks = new Map<string, () => Promise<void>>();
  readonly #lost = new Set<string>();
  readonly #presence: Presence;
  readonly #timer: NodeJS.Timeout;
  /** Processes on the bus run on this other store, so two worlds would be mixed. */
  #other: { readonly storeId: string; readonly heardMs: number } | undefined;
  /** The last write that found no room, until one has found some. */
  #full: { readonly bucket: Bucket; readonly reason: string; readonly atMs: number } | undefined;
  /** The checks of the markers that have had no answer since the last that had one. */
  #unanswered: { readonly sinceMs: number; count: number; isLong: boolean } | undefined;
  #reported: StoreFault | undefined;
  #isClosed = false;

  constructor(parts: GuardedStoreParts) {
    const { buckets, storeId, bus } = parts;
    this.#parts = parts;
    for (const [name, bucket] of buckets) {
      const check = async (): Promise<void> => {
        if (await isOfStore(name, bucket, storeId)) this.#lost.delete(name);
        else this.#lost.add(name);
      };
      this.#checks.set(name, shareRuns(check));
    }
    this.#presence = joinPresence(bus, storeId, (id) => (this.#other = { storeId: id, heardMs: performance.now() }));
    this.#timer = setTimeout(() => void this.#watch(), WATCH_MS).unref();
  }

  get fault(): StoreFault | undefined {
    if (this.#lost.size > 0 || this.#other) return 'lost';
    if (this.#full) return 'full';
    return this.#unanswered?.isLong ? 'silent' : undefined;
  }

  async bucket(name: string, options?: { readonly ttlMs?: number }): Promise<Bucket> {
    const { buckets, backing } = this.#parts;
    const durable = buckets.get(name);
    if (durable) return this.#guard(durable, () => this.#verify(name));
    // Opening may create it, which must not happen in a store that is not the world's.
    await this.#verify('world');
    // Its keys expire, and so would a marker. Whoever uses such a bucket looks after that.
    return this.#guard(await backing.bucket(name, options), () => Promise.resolve());
  }

  /** Stops watching. The backing store is closed by its maker. */
  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#presence.stop();
    return Promise.resolve();
  }

  #guard(bucket: Bucket, verify: () => Promise<void>): Bucket {
    const call = async <T>(run: () => Promise<T>): Promise<T> => {
      this.#throwIfLost();
      try {
        return await run();
      } catch (error) {
        if (error instanceof StoreFullError) this.#full = { bucket, reason: error.message, atMs: performance.now() };
        throw error;
      }
    };
    /** The first check keeps the write out of an emptied bucket, and the second finds one that was emptied in between. */
    const blindWrite = <T>(write: () => Promise<T>): Promise<T> =>
      call(async () => {
        await verify();
        const result = await write();
        await verify();
        return result;
      });
    return {
      // The key is read again, since the true store may have come back between the first read and the marker's.
      get: (key) => call(async () => (await bucket.get(key)) ?? verify().then(() => bucket.get(key))),
      update: (key, value, revision) =>
        call(async () => (await bucket.update(key, value, revision)) ?? verify().then(() => undefined)),
      create: (key, value) => blindWrite(() => bucket.create(key, value)),
      put: (key, value) => blindWrite(() => bucket.put(key, value)),
      delete: (key) => blindWrite(() => bucket.delete(key)),
    };
  }

  async #verify(name: string): Promise<void> {
    await this.#checks.get(name)?.();
    this.#throwIfLost();
  }

  #throwIfLost(): void {
    if (this.fault === 'lost')
      throw new StoreLostError(this.#lost.size > 0 ? 'the store has lost data' : this.#explain(), this.#parts.storeId);
  }

  async #watch(): Promise<void> {
    const startMs = performance.now();
    const checks = await Promise.allSettled([...this.#checks.values()].map((check) => check()));
    if (checks.every(({ status }) => status === 'fulfilled')) {
      this.#unanswered = undefined;
    } else {
      const run = (this.#unanswered ??= { sinceMs: startMs, count: 0, isLong: false });
      // A single check also takes long if this process has stalled, so it takes several.
      run.isLong = ++run.count > 2 && performance.now() - run.sinceMs > SILENT_MS;
    }
    if (this.#other && performance.now() - this.#other.heardMs > OTHER_STORE_MS) this.#other = undefined;
    if (this.fault === 'full') await this.#probeForRoom();
    if (this.#isClosed) return;
    if (this.#lost.size > 0) this.#presence.announce();
    this.#report();
    this.#timer.refresh();
  }

  async #probeForRoom(): Promise<void> {
    const full = this.#full;
    if (!full || performance.now() - full.atMs < FULL_MS) return;
    try {
      await full.bucket.put(PROBE_KEY, PROBE);
      await full.bucket.delete(PROBE_KEY);
      if (this.#full === full) this.#full = undefined;
    } catch (error) {
      this.#parts.log.debug({ reason: errorMessage(error) }, 'the store still has no room');
    }
  }

  #report(): void {
    const { fault } = this;
    const { log } = this.#parts;
    if (fault === this.#reported) return;
    this.#reported = fault;
    if (fault === undefined) log.info({}, 'the store is sound again');
    else log.error({ fault }, this.#explain());
  }

  #explain(): string {
    const { storeId } = this.#parts;
    if (this.#lost.size > 0)
      return `${lossOf([...this.#lost], storeId).message}. If it was replaced on purpose, or by a copy of its file, restart this process`;
    if (this.#other) {
      return (
        `this process runs on the store ${storeId}, but others on this NATS still run on ${this.#other.storeId}. ` +
        "Stop those, or bring their store's files back"
      );
    }
    if (this.#full) return `the store is full, so nothing is saved (${this.#full.reason}); make room for it`;
    return `the store has not answered for ${SILENT_MS / 1000} s; check NATS, and restart it if its disk has been full`;
  }
}
