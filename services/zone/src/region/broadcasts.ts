import type { Letter } from '@fraynet/bus';
import { mailSliceCodec } from '@fraynet/store';
import type { Session } from './session.ts';

const KEPT_SECONDS = 30;
/** Less than is kept, so that the region that a player left had not forgotten what the next one repeats. */
const REPEATED_SECONDS = 20;
const MAX_KEPT_BYTES = 4 * 1024 * 1024;
const LETTER_OVERHEAD_BYTES = 128;
/** More than a tick can emit. */
const SERIALS_PER_TICK = 1 << 16;

/**
 * The recent reliable events for everyone. Each reaches the regions at different moments, so a player who is handed
 * off meanwhile may have had it already, or may be too late for it. Serials tell which.
 */
export class Broadcasts {
  readonly #tickHz: number;
  readonly #letters: Letter[] = [];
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

  add(letter: Letter): void {
    const letters = this.#letters;
    const { event, tick, source, visibleTo, origin, serial } = letter;
    // A view would keep the whole bus message alive.
    letters.push({ event, tick, source, visibleTo, origin, serial, lanes: new Uint8Array(letter.lanes) });
    this.#newest.set(letter.origin, letter.serial);
    this.#bytes += LETTER_OVERHEAD_BYTES + letter.lanes.length;
    while (this.#bytes > MAX_KEPT_BYTES || (letters.at(0)?.tick ?? tick) < tick - KEPT_SECONDS * this.#tickHz)
      this.#bytes -= LETTER_OVERHEAD_BYTES + letters.splice(0, 1)[0].lanes.length;
  }

  /** Until a client has joined a new era, a former owner that was only cut off may be passing these on to it. */
  isNewTo({ heard, heardTick, awaitsRestart }: Session, { origin, serial, tick }: Letter): boolean {
    return !awaitsRestart && tick > heardTick && serial > (heard.get(origin) ?? 0);
  }

  missedBy(session: Session): Letter[] {
    return this.#letters.filter((letter) => this.isNewTo(session, letter));
  }

  /** Call before a session is handed off. */
  noteHeard(session: Session, tick: number): void {
    const { heard } = session;
    session.heardTick = Math.max(session.heardTick, tick - REPEATED_SECONDS * this.#tickHz);
    for (const [origin, serial] of this.#newest) heard.set(origin, Math.max(serial, heard.get(origin) ?? 0));
    for (const [origin, serial] of heard) if (serial < session.heardTick * SERIALS_PER_TICK) heard.delete(origin);
  }

  save(): Uint8Array {
    return mailSliceCodec.encode({ events: this.#letters.map((letter) => ({ entity: 0, hops: 0, letter })) });
  }

  load(bytes: Uint8Array): void {
    for (const { letter } of mailSliceCodec.decode(bytes.slice()).events) if (letter) this.add(letter);
  }
}
