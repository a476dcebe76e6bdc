import type { ReliableEvent } from '@fraynet/bus';
import { regionSliceCodec } from '@fraynet/store';
import type { Session } from '../sessions/sessions.ts';

const KEPT_SECONDS = 30;
/** Less than is kept, so that the region that a player left had not forgotten what the next one repeats. */
const REPEATED_SECONDS = 20;
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const EVENT_OVERHEAD_BYTES = 128;
/** More than a tick can emit. */
const SERIALS_PER_TICK = 1 << 16;

/**
 * The recent reliable events for everyone. Each reaches the regions at different moments, so a player who is handed
 * off meanwhile may have had it already, or may be too late for it. Serials tell which.
 */
export class Broadcasts {
  readonly #tickHz: number;
  readonly #reliableEvents: ReliableEvent[] = [];
  /** By origin. */
  readonly #newest = new Map<number, number>();
  #bytes = 0;

  constructor(tickHz: number) {
    this.#tickHz = tickHz;
  }

  /** It follows the tick, so that it goes on rising after a crash. */
  nextSerial(origin: number, tick: number): number {
    return Math.max(tick * SERIALS_PER_TICK, (this.#newest.get(origin) ?? 0) + 1);
  }

  add(reliableEvent: ReliableEvent): void {
    const reliableEvents = this.#reliableEvents;
    const { event, tick, source, visibleTo, origin, serial } = reliableEvent;
    // A view would keep the whole bus message alive.
    reliableEvents.push({ event, tick, source, visibleTo, origin, serial, lanes: new Uint8Array(reliableEvent.lanes) });
    this.#newest.set(reliableEvent.origin, reliableEvent.serial);
    this.#bytes += EVENT_OVERHEAD_BYTES + reliableEvent.lanes.length;
    while (this.#bytes > MAX_KEPT_BYTES || (reliableEvents.at(0)?.tick ?? tick) < tick - KEPT_SECONDS * this.#tickHz)
      this.#bytes -= EVENT_OVERHEAD_BYTES + reliableEvents.splice(0, 1)[0].lanes.length;
  }

  /** Until a client has joined a new era, a former owner that was only cut off may be passing these on to it. */
  isNewTo({ heard, heardTick, awaitsRestart }: Session, { origin, serial, tick }: ReliableEvent): boolean {
    return !awaitsRestart && tick > heardTick && serial > (heard.get(origin) ?? 0);
  }

  missedBy(session: Session): ReliableEvent[] {
    return this.#reliableEvents.filter((reliableEvent) => this.isNewTo(session, reliableEvent));
  }

  /** Call before a session is handed off. */
  noteHeard(session: Session, tick: number): void {
    const { heard } = session;
    session.heardTick = Math.max(session.heardTick, tick - REPEATED_SECONDS * this.#tickHz);
    for (const [origin, serial] of this.#newest) heard.set(origin, Math.max(serial, heard.get(origin) ?? 0));
    for (const [origin, serial] of heard) if (serial < session.heardTick * SERIALS_PER_TICK) heard.delete(origin);
  }

  save(): Uint8Array {
    return regionSliceCodec.encode({
      events: this.#reliableEvents.map((reliableEvent) => ({ entity: 0, hops: 0, reliableEvent })),
    });
  }

  load(bytes: Uint8Array): void {
    for (const { reliableEvent } of regionSliceCodec.decode(bytes.slice()).events)
      if (reliableEvent) this.add(reliableEvent);
  }
}
