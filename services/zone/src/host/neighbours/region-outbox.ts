import { regionMessageBytes, type RegionMessage } from '@fraynet/bus';
import { regionMessageCodec, type StoredOutgoing } from '@fraynet/store';
import { KeyChanges } from '../../region/stored/key-changes.ts';

/** More than a tick usually sends. Serials follow the tick, so that they still rise in a region that has begun again. */
const SERIALS_PER_TICK = 1 << 16;
const MESSAGE_OVERHEAD_BYTES = 256;

export interface Outgoing {
  readonly serial: number;
  readonly region: number;
  message: RegionMessage;
  /** The players that a handoff holds. */
  readonly accounts: string[];
  /** It may leave once this tick is stored. */
  tick: number;
}

/** What there is for one region, oldest first. The first `sent` of them are on its stream. */
interface Queue {
  entries: Outgoing[];
  sent: number;
  bytes: number;
}

/**
 * A region's durable messages to other regions: handoffs, effects and tasks' outcomes. Each leaves once the tick that made it is
 * stored, and is kept, in the store too, until its receiver has committed it. The receiver ignores a serial that it has had.
 */
export class RegionOutbox {
  readonly changes = new KeyChanges();
  lastSerial = 0;
  /** A cheap lower bound on `oldestTick`. It only falls, until its reader resets it. */
  floorTick = Infinity;
  readonly #bySerial = new Map<number, Outgoing>();
  readonly #queues = new Map<number, Queue>();
  /** The last handoff that holds each account. */
  readonly #byAccount = new Map<string, Outgoing>();

  get isEmpty(): boolean {
    return this.#bySerial.size === 0;
  }

  /** The regions that it has messages for. */
  get regions(): Iterable<number> {
    return this.#queues.keys();
  }

  /** The tick in which the oldest message was made. */
  get oldestTick(): number {
    let oldest = Infinity;
    for (const { message } of this.#bySerial.values()) oldest = Math.min(oldest, message.tick ?? 0);
    return oldest;
  }

  bytesFor(region: number): number {
    return this.#queues.get(region)?.bytes ?? 0;
  }

  /** Where the account is going, if it is in a handoff here. */
  regionOf(account: string): number | undefined {
    return this.#byAccount.get(account)?.region;
  }

  add(region: number, message: RegionMessage, tick: number, accounts: string[] = []): Outgoing {
    const serial = Math.max(this.lastSerial + 1, tick * SERIALS_PER_TICK);
    this.changes.noteAdded(serial);
    this.floorTick = Math.min(this.floorTick, message.tick ?? tick);
    return this.#hold({ serial, region, message: Object.assign({}, message, { serial }), accounts, tick });
  }

  /** Calls `push` for what has yet to be sent to the region, and may leave. */
  send(region: number, storedTick: number, push: (message: RegionMessage) => void): void {
    const queue = this.#queues.get(region);
    while (queue && queue.sent < queue.entries.length && queue.entries[queue.sent].tick <= storedTick)
      push(queue.entries[queue.sent++].message);
  }

  /** The region has lost its stream in a crash. It may have run the players that it was handed, and lost that too. */
  rewind(region: number): void {
    const queue = this.#queues.get(region);
    if (!queue) return;
    for (const entry of queue.entries.slice(0, queue.sent)) entry.message = asStale(entry.message);
    queue.sent = 0;
  }

  /** The region has committed the messages up to this serial. */
  confirm(region: number, serial: number): void {
    const queue = this.#queues.get(region);
    if (!queue || queue.entries[0].serial > serial) return;
    const end = queue.entries.findIndex((entry) => entry.serial > serial);
    const confirmed = queue.entries.splice(0, end < 0 ? Infinity : end);
    queue.sent = Math.max(0, queue.sent - confirmed.length);
    this.#forget(region, queue, confirmed);
  }

  /**
   * Takes out messages that have not been sent. A commit in flight may still hold them, and after a crash they would come
   * behind later serials, and so be ignored. So the rest of the queue waits for `tick`, whose commit will lack them.
   */
  takeBack(region: number, isChosen: (entry: Outgoing) => boolean, tick: number): Outgoing[] {
    const queue = this.#queues.get(region);
    if (!queue) return [];
    const unsent = queue.entries.splice(queue.sent);
    const chosen = unsent.filter(isChosen);
    for (const entry of unsent.filter((other) => !isChosen(other))) queue.entries.push(Object.assign(entry, { tick }));
    this.#forget(region, queue, chosen);
    return chosen;
  }

  /** All of it, or that with the given serials. */
  save(serials: Iterable<number> = this.#bySerial.keys()): StoredOutgoing[] {
    const chosen = [...serials].flatMap((serial) => this.#bySerial.get(serial) ?? []);
    return chosen.map(({ message, ...entry }) => ({ message: regionMessageCodec.encode(message), ...entry }));
  }

  /** Throws `MalformedRowsError`. */
  load(stored: readonly StoredOutgoing[], lastSerial: number, hasCrashed: boolean): void {
    for (const { serial, region, message: bytes, accounts } of stored.toSorted((a, b) => a.serial - b.serial)) {
      const message = regionMessageCodec.decode(new Uint8Array(bytes));
      this.#hold({ serial, region, message: hasCrashed ? asStale(message) : message, accounts, tick: 0 });
    }
    this.lastSerial = Math.max(this.lastSerial, lastSerial);
  }

  #hold(entry: Outgoing): Outgoing {
    const queue = this.#queues.get(entry.region) ?? { entries: [], sent: 0, bytes: 0 };
    this.#queues.set(entry.region, queue);
    queue.entries.push(entry);
    queue.bytes += MESSAGE_OVERHEAD_BYTES + regionMessageBytes(entry.message);
    this.#bySerial.set((this.lastSerial = entry.serial), entry);
    for (const account of entry.accounts) this.#byAccount.set(account, entry);
    return entry;
  }

  #forget(region: number, queue: Queue, entries: readonly Outgoing[]): void {
    for (const entry of entries) {
      queue.bytes -= MESSAGE_OVERHEAD_BYTES + regionMessageBytes(entry.message);
      this.#bySerial.delete(entry.serial);
      this.changes.noteRemoved(entry.serial);
      for (const account of entry.accounts) if (this.#byAccount.get(account) === entry) this.#byAccount.delete(account);
    }
    if (queue.entries.length === 0) this.#queues.delete(region);
  }
}

/** Marks a handoff as one that is sent again after a crash. */
function asStale(message: RegionMessage): RegionMessage {
  const { serial, tick, handoff } = message;
  return handoff
    ? { entity: 0, hops: 0, serial, tick, handoff: { contents: handoff.contents, isStale: true } }
    : message;
}
