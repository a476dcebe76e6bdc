import type { Random } from '@fraynet/schema';
import {
  askInMemory,
  MAX_VALUE_BYTES,
  zipInMemory,
  type BucketRequest,
  type StoreReply,
  type StoreRequest,
} from '@fraynet/store';
import type { Scheduler, VirtualProcess } from './virtual-bus.ts';

const TIMEOUT_MS = 2000;
/** About what JetStream takes to sync a write with three replicas. */
export const SYNC_MS = 4;
/** The furthest that a power cut can take the store back. */
export const MAX_REWIND_MS = 2000;

export interface StoredValue {
  readonly value: Uint8Array;
  readonly revision: number;
}

/** A change to one key. */
interface Write {
  readonly key: string;
  /** Undefined where the key is absent. */
  readonly before: StoredValue | undefined;
  readonly after: StoredValue | undefined;
  /** The store's last revision before it. */
  readonly revisionBefore: number;
  readonly writer: VirtualProcess;
  readonly syncedMs: number;
}

/**
 * Keys with compare-and-swap. A call is applied some time after it is made, a write is synced some time after that,
 * and the answer sets out only once every write so far is synced. So no caller learns of a write that a crash can lose.
 * As in JetStream, the revisions of lost writes are used again.
 */
export class VirtualStore {
  /** What is synced, by bucket and key, with a slash between. */
  readonly entries = new Map<string, StoredValue>();
  /** The share of calls that time out. Half of those take effect all the same, unless every call fails. */
  failures = 0;
  /** The longest that each way takes. */
  delayMs = 2;
  /** How long a write takes to sync. */
  syncMs = 0;
  /** Calls that are made before this take effect only then, whether or not their callers have given up. */
  stalledUntilMs = 0;
  /** Called after each write that is synced, but for deletes. */
  onWrite: ((key: string, writer: VirtualProcess) => void) | undefined;
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  /** These are oldest first. The synced ones are kept for as long as a power cut could lose them. */
  #unsynced: Write[] = [];
  readonly #synced: Write[] = [];
  #revision = 0;
  #crashes = 0;
  #downUntilMs = 0;

  constructor(scheduler: Scheduler, random: Random) {
    this.#scheduler = scheduler;
    this.#random = random;
  }

  ask(process: VirtualProcess, request: StoreRequest, done: (reply: StoreReply | Error) => void): void {
    const answer = (delayMs: number, reply: StoreReply | Error): void =>
      this.#scheduler.after(delayMs, () => process.deliver(() => done(reply)));
    if (!('key' in request)) {
      answer(1, zipInMemory(request, 1));
      return;
    }
    const scheduler = this.#scheduler;
    const askedMs = scheduler.nowMs;
    const timeOut = (): void => answer(askedMs + TIMEOUT_MS - scheduler.nowMs, new Error('the store timed out'));
    const failures = process.isCutOff || askedMs < this.#downUntilMs ? 1 : this.failures;
    const fails = failures > 0 && this.#random.next() < failures;
    const stallMs = Math.max(0, this.stalledUntilMs - askedMs);
    const timesOut = fails || stallMs >= TIMEOUT_MS;
    if (timesOut) timeOut();
    if (fails && (failures === 1 || this.#random.next() < 0.5)) return;
    const crashes = this.#crashes;
    scheduler.after(stallMs + this.#random.next() * this.delayMs, () => {
      const reply = crashes === this.#crashes ? this.#apply(process, request) : undefined;
      if (timesOut) return;
      this.#whenSynced(() => {
        if (reply && crashes === this.#crashes) answer(this.#random.next() * this.delayMs, reply);
        else timeOut();
      });
    });
  }

  /** Loses the writes that it has not synced, and returns how many. Calls under way time out, as do those while it is down. */
  crash(downMs: number): number {
    const lost = this.#unsynced;
    this.#unsynced = [];
    this.#revision = lost.at(0)?.revisionBefore ?? this.#revision;
    this.#crashes++;
    this.#downUntilMs = Math.max(this.#downUntilMs, this.#scheduler.nowMs + downMs);
    return lost.length;
  }

  /** Crashes as a store does that acks before it syncs: every write from `sinceMs` on is lost too. */
  losePower(sinceMs: number): void {
    if (sinceMs < this.#scheduler.nowMs - MAX_REWIND_MS)
      throw new RangeError(`the store can go back ${MAX_REWIND_MS} ms at most, and not to ${sinceMs} ms`);
    this.crash(0);
    const kept = this.#synced.findLastIndex(({ syncedMs }) => syncedMs < sinceMs) + 1;
    for (const { key, before, revisionBefore } of this.#synced.splice(kept).reverse()) {
      this.#set(key, before);
      this.#revision = revisionBefore;
    }
  }

  #apply(process: VirtualProcess, request: BucketRequest): StoreReply {
    const key = `${request.bucket}/${request.key}`;
    // A zone's shell splits the large values of these two buckets.
    const isSplit = request.bucket === 'players' || request.bucket === 'world';
    if ('value' in request && request.value.length > MAX_VALUE_BYTES && !isSplit)
      throw new RangeError(`${key} is too large for the store`);
    return askInMemory(request, this.#read(key), (value) => this.#write(process, key, value));
  }

  /** What the key holds, synced or not. */
  #read(key: string): StoredValue | undefined {
    const newest = this.#unsynced.findLast((write) => write.key === key);
    return newest ? newest.after : this.entries.get(key);
  }

  /** Every change goes through here, so that a crash or a power cut can undo it. Returns the value's revision. */
  #write(writer: VirtualProcess, key: string, value: Uint8Array | undefined): number {
    const revisionBefore = this.#revision;
    const after = value && { value: new Uint8Array(value), revision: ++this.#revision };
    const syncedMs = Math.max(this.#scheduler.nowMs + Math.ceil(this.syncMs), this.#unsynced.at(-1)?.syncedMs ?? 0);
    this.#unsynced.push({ key, before: this.#read(key), after, revisionBefore, writer, syncedMs });
    this.#whenSynced(() => this.#sync());
    return this.#revision;
  }

  /** Runs `call` when the newest write is due to be synced, which may be at once. */
  #whenSynced(call: () => void): void {
    const waitMs = (this.#unsynced.at(-1)?.syncedMs ?? 0) - this.#scheduler.nowMs;
    if (waitMs > 0) this.#scheduler.after(waitMs, call);
    else call();
  }

  #sync(): void {
    const { nowMs } = this.#scheduler;
    const due = this.#unsynced.findLastIndex(({ syncedMs }) => syncedMs <= nowMs) + 1;
    for (const write of this.#unsynced.splice(0, due)) {
      this.#set(write.key, write.after);
      this.#synced.push(write);
      if (write.after) this.onWrite?.(write.key, write.writer);
    }
    while ((this.#synced.at(0)?.syncedMs ?? nowMs) < nowMs - MAX_REWIND_MS) this.#synced.shift();
  }

  #set(key: string, entry: StoredValue | undefined): void {
    if (entry) this.entries.set(key, entry);
    else this.entries.delete(key);
  }
}
