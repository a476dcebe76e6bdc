import type { ReliableEvent } from '@fraynet/bus';
import { regionSliceCodec } from '@fraynet/store';
import type { Session } from '../sessions/sessions.ts';

const KEPT_SECONDS = 30;
/** How far back a player's new region repeats broadcasts. The old region has kept them for longer than this. */
const REPEATED_SECONDS = 20;
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const EVENT_OVERHEAD_BYTES = 128;
/** More than a tick can emit. */
const SERIALS_PER_TICK = 1 << 16;

/**
 * The recent broadcasts: reliable events for everyone. Each reaches the regions at different moments, so a player who
 * is handed off meanwhile may have had it already, or may be too late for it. Serials tell which.
 */
export class Broadcasts {
  readonly #tickHz: number;
  readonly #events: ReliableEvent[] = [];
  /** The newest serial from each region. */
  readonly #newest = new Map<number, number>();
  #bytes = 0;

  constructor(tickHz: number) {
    this.#tickHz = tickHz;
  }

  /** A serial is based on the tick, so that serials go on rising after a crash. */
  nextSerial(origin: number, tick: number): number {
    return Math.max(tick * SERIALS_PER_TICK, (this.#newest.get(origin) ?? 0) + 1);
  }

  add({ event, tick, source, visibleTo, origin, serial, lanes }: ReliableEvent): void {
    const events = this.#events;
    // The lanes are copied, since a view would keep the whole bus message alive.
    events.push({ event, tick, source, visibleTo, origin, serial, lanes: new Uint8Array(lanes) });
    this.#newest.set(origin, serial);
    this.#bytes += EVENT_OVERHEAD_BYTES + lanes.length;
    while (this.#bytes > MAX_KEPT_BYTES || (events.at(0)?.tick ?? tick) < tick - KEPT_SECONDS * this.#tickHz)
      this.#bytes -= EVENT_OVERHEAD_BYTES + events.splice(0, 1)[0].lanes.length;
  }

  missedBy(session: Session): ReliableEvent[] {
    return this.#events.filter((event) => isNewTo(session, event));
  }

  /** Notes in a session, before it is handed off, which broadcasts it has had. */
  noteHeard(session: Session, tick: number): void {
    const { heard } = session;
    session.heardTick = Math.max(session.heardTick, tick - REPEATED_SECONDS * this.#tickHz);
    for (const [origin, serial] of this.#newest) heard.set(origin, Math.max(serial, heard.get(origin) ?? 0));
    for (const [origin, serial] of heard) if (serial < session.heardTick * SERIALS_PER_TICK) heard.delete(origin);
  }

  save(): Uint8Array {
    const events = this.#events.map((reliableEvent) => ({ entity: 0, hops: 0, reliableEvent }));
    return regionSliceCodec.encode({ events });
  }

  load(bytes: Uint8Array): void {
    for (const { reliableEvent } of regionSliceCodec.decode(bytes.slice()).events)
      if (reliableEvent) this.add(reliableEvent);
  }
}

/** Nothing is new to a client that has yet to join a new era, since a former owner may still be serving it. */
export function isNewTo(session: Session, { origin, serial, tick }: ReliableEvent): boolean {
  return !session.awaitsRestart && tick > session.heardTick && serial > (session.heard.get(origin) ?? 0);
}
