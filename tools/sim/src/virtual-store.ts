import { gunzipSync, gzipSync } from 'node:zlib';
import type { Random } from '@fraynet/world';
import type { StoreReply, StoreRequest } from '@fraynet/zone';
import type { Scheduler } from './scheduler.ts';
import type { VirtualProcess } from './virtual-bus.ts';

const TIMEOUT_MS = 2000;
/** As JetStream's. */
const MAX_VALUE_BYTES = 1_000_000;

type Keyed<Request> = Request extends { readonly key: string }
  ? Omit<Request, 'bucket'> & { readonly bucket: string }
  : never;

export interface StoredValue {
  readonly value: Uint8Array;
  readonly revision: number;
}

/** Keys with compare-and-swap. A call takes effect some time after it is made, and is answered some time after that. */
export class VirtualStore {
  /** By bucket and key, with a slash between. */
  readonly entries = new Map<string, StoredValue>();
  /** The share of calls that time out. Half of those take effect all the same, unless every call fails. */
  failures = 0;
  /** The longest that each way takes. */
  delayMs = 2;
  /** Calls that are made before this take effect only then, whether or not their callers have given up. */
  stalledUntilMs = 0;
  /** Called after each write that takes effect. */
  onWrite: ((key: string, writer: VirtualProcess) => void) | undefined;
  readonly #scheduler: Scheduler;
  readonly #random: Random;
  #revision = 0;

  constructor(scheduler: Scheduler, random: Random) {
    this.#scheduler = scheduler;
    this.#random = random;
  }

  ask(
    process: VirtualProcess,
    request: StoreRequest | Keyed<StoreRequest>,
    done: (reply: StoreReply | Error) => void,
  ): void {
    const answer = (delayMs: number, reply: StoreReply | Error): void =>
      this.#scheduler.after(delayMs, () => process.deliver(() => done(reply)));
    if (!('key' in request)) {
      answer(1, zip(request.op, request.value));
      return;
    }
    const failures = process.isCutOff ? 1 : this.failures;
    const fails = failures > 0 && this.#random.next() < failures;
    const stallMs = Math.max(0, this.stalledUntilMs - this.#scheduler.nowMs);
    const timesOut = fails || stallMs >= TIMEOUT_MS;
    if (timesOut) answer(TIMEOUT_MS, new Error('the store timed out'));
    if (fails && (failures === 1 || this.#random.next() < 0.5)) return;
    this.#scheduler.after(stallMs + this.#random.next() * this.delayMs, () => {
      const reply = this.#apply(process, request);
      if (!timesOut) answer(this.#random.next() * this.delayMs, reply);
    });
  }

  #apply(process: VirtualProcess, request: Keyed<StoreRequest>): StoreReply {
    const key = `${request.bucket}/${request.key}`;
    const entry = this.entries.get(key);
    if (!('value' in request)) {
      if (request.op === 'delete') this.entries.delete(key);
      return entry ?? {};
    }
    if (request.value.length > MAX_VALUE_BYTES) throw new RangeError(`${key} is too large for the store`);
    if (request.op === 'swap' && request.revision !== (entry?.revision ?? 0)) return {};
    this.entries.set(key, { value: new Uint8Array(request.value), revision: ++this.#revision });
    this.onWrite?.(key, process);
    return { revision: this.#revision };
  }
}

function zip(op: 'gzip' | 'gunzip', value: Uint8Array): StoreReply | Error {
  try {
    return { value: op === 'gzip' ? gzipSync(value, { level: 1 }) : gunzipSync(value) };
  } catch (error) {
    return new Error(String(error));
  }
}
