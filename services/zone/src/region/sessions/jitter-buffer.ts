import type { InputCodec, InputMessage } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

/** How far ahead of the zone a client's inputs are kept, at least. */
const AHEAD_MS = 1000;

// A seat's row:  | missed | taken tick | since input | newest tick received | late tick |
const MISSED = 0;
const TAKEN_TICK = 1;
/** Zero until the first input is taken, and then one more than the ticks missed in a row. */
const SINCE_INPUT = 2;
const NEWEST_TICK = 3;
/** The tick that late presses wait for, or 0 if there are none. */
const LATE_TICK = 4;
const ROW_LENGTH = 5;

// A seat's entry in a place of the ring:  | tick | lanes of its input |
const TICK = 0;
const LANES = 1;

/**
 * Each seat's inputs, in a ring indexed by tick. The zone takes exactly one a tick, so sending more gains nothing.
 * Each message repeats the inputs that are not yet acked, which fills the gap that a lost one leaves.
 */
export class JitterBuffers {
  /** The inputs of the last tick taken. A seat's starts at `baseOf(seat)`. It is replaced when it grows. */
  lanes = new Int32Array(0);
  /** Whether the last input taken differed from the one before it. */
  hasChanged = false;
  /** By seat, as `lanes`: the presses that came too late for their own ticks. */
  #late = new Int32Array(0);
  readonly #codec: InputCodec;
  readonly #laneCount: number;
  /** Each place has an entry for every seat, so that a tick reads one array in order. */
  readonly #ring: Float64Array[];
  #rows = new Float64Array(0);

  constructor(layout: GameLayout, codec: InputCodec) {
    const length = 1 << Math.ceil(Math.log2(AHEAD_MS / layout.tickMs));
    this.#codec = codec;
    this.#laneCount = layout.input.laneCount;
    this.#ring = Array.from({ length }, () => new Float64Array(0));
  }

  /** Makes the seat's buffer empty. */
  open(seat: number): void {
    const row = seat * ROW_LENGTH;
    this.#rows = grown(this.#rows, row + ROW_LENGTH).fill(0, row, row + ROW_LENGTH);
    this.lanes = grown(this.lanes, this.baseOf(seat + 1)).fill(0, this.baseOf(seat), this.baseOf(seat + 1));
    this.#late = grown(this.#late, this.baseOf(seat + 1)).fill(0, this.baseOf(seat), this.baseOf(seat + 1));
    const start = this.#entryOf(seat);
    const end = this.#entryOf(seat + 1);
    for (let i = 0; i < this.#ring.length; i++) this.#ring[i] = grown(this.#ring[i], end).fill(0, start, end);
  }

  baseOf(seat: number): number {
    return seat * this.#laneCount;
  }

  /** Ticks that ran without their input, since the first that had one. */
  missed(seat: number): number {
    return this.#rows[seat * ROW_LENGTH + MISSED];
  }

  /** The newest tick that an input has come for, or 0. */
  newestTick(seat: number): number {
    return this.#rows[seat * ROW_LENGTH + NEWEST_TICK];
  }

  has(seat: number, tick: number): boolean {
    return this.#placeOf(tick)[this.#entryOf(seat) + TICK] === tick;
  }

  /** The first of the message's inputs that `add` can have a use for, or the tick after them. */
  firstNews(seat: number, { newestTick, count }: InputMessage, nextTick: number): number {
    const knownTick = Math.min(newestTick, this.newestTick(seat));
    let tick = newestTick - count + 1;
    while (tick <= knownTick && (tick < nextTick || this.has(seat, tick))) tick++;
    return tick;
  }

  /** Keeps the inputs for `nextTick` and after. The first to arrive for a tick stands. Returns how many were too early. */
  add(seat: number, message: InputMessage, nextTick: number): number {
    const { newestTick, count, inputs } = message;
    const knownTick = this.#rows[seat * ROW_LENGTH + NEWEST_TICK];
    const at = this.#entryOf(seat);
    const lastTick = Math.min(newestTick, nextTick + this.#ring.length - 1);
    if (knownTick > 0 && knownTick + 1 < nextTick) this.#keepLatePresses(seat, message, knownTick + 1, nextTick);
    this.#rows[seat * ROW_LENGTH + NEWEST_TICK] = Math.max(knownTick, lastTick);
    for (let tick = Math.max(nextTick, newestTick - count + 1); tick <= lastTick; tick++) {
      const place = this.#placeOf(tick);
      if (place[at + TICK] === tick) continue;
      place[at + TICK] = tick;
      for (let i = 0, from = inputs.at(tick); i < this.#laneCount; i++) place[at + LANES + i] = inputs.lanes[from + i];
    }
    return Math.min(count, newestTick - lastTick);
  }

  /** Puts the tick's input in `lanes`, or a stand-in for it. Returns false if that counts as a miss. */
  take(seat: number, tick: number): boolean {
    const { lanes } = this;
    const rows = this.#rows;
    const row = seat * ROW_LENGTH;
    const place = this.#placeOf(tick);
    const at = this.#entryOf(seat);
    const base = this.baseOf(seat);
    rows[row + TAKEN_TICK] = tick;
    const isMissed = place[at + TICK] !== tick && rows[row + SINCE_INPUT] > 0;
    let changes = 0;
    if (place[at + TICK] === tick) {
      for (let i = 0; i < this.#laneCount; i++) {
        changes |= lanes[base + i] ^ place[at + LANES + i];
        lanes[base + i] = place[at + LANES + i];
      }
      rows[row + SINCE_INPUT] = 1;
    } else if (isMissed) {
      this.#codec.fillGap(lanes, rows[row + SINCE_INPUT]++, base);
      rows[row + MISSED]++;
    } else {
      // A late press can come before any input that was in time.
      for (const lane of this.#codec.pressLanes) lanes[base + lane] = 0;
    }
    this.hasChanged = changes !== 0;
    if (rows[row + LATE_TICK] !== 0) this.#takeLatePresses(seat, tick - rows[row + LATE_TICK]);
    return !isMissed;
  }

  save(seat: number, out: SnapshotWriter): void {
    const row = seat * ROW_LENGTH;
    const at = this.#entryOf(seat);
    for (let i = 0; i < ROW_LENGTH; i++) out.varuint(this.#rows[row + i]);
    out.lanes(this.lanes, this.baseOf(seat), this.#laneCount);
    out.lanes(this.#late, this.baseOf(seat), this.#laneCount);
    const waiting = this.#ring.filter((place) => place[at + TICK] > this.#rows[row + TAKEN_TICK]);
    out.list(waiting, (place) => {
      out.varuint(place[at + TICK]);
      out.lanes(Int32Array.from(place.subarray(at + LANES, at + LANES + this.#laneCount)));
    });
  }

  load(seat: number, input: SnapshotReader): void {
    const row = seat * ROW_LENGTH;
    const at = this.#entryOf(seat);
    for (let i = 0; i < ROW_LENGTH; i++) this.#rows[row + i] = input.varuint();
    // Checkpoints and replays of version 1 have a flag here, which stands for the next tick.
    if (this.#rows[row + LATE_TICK] === 1) this.#rows[row + LATE_TICK] += this.#rows[row + TAKEN_TICK];
    input.lanes(this.lanes, this.baseOf(seat), this.#laneCount);
    input.lanes(this.#late, this.baseOf(seat), this.#laneCount);
    input.list(() => {
      const tick = input.varuint();
      this.#placeOf(tick).set([tick, ...input.lanes(new Int32Array(this.#laneCount))], at);
    });
  }

  /** A press that is only a little late is worth more to its player in the next tick than in none. */
  #keepLatePresses(
    seat: number,
    { newestTick, count, inputs }: InputMessage,
    fromTick: number,
    nextTick: number,
  ): void {
    const { pressLanes, holdTicks } = this.#codec;
    const firstTick = Math.max(fromTick, newestTick - count + 1, nextTick - holdTicks);
    for (let tick = firstTick; tick < nextTick && tick <= newestTick; tick++) {
      for (const lane of pressLanes) {
        if (inputs.lanes[inputs.at(tick) + lane] === 0) continue;
        this.#late[this.baseOf(seat) + lane] = 1;
        this.#rows[seat * ROW_LENGTH + LATE_TICK] = nextTick;
      }
    }
  }

  /** After a stall they are no longer just a little late, and go the way of the inputs for the ticks that were skipped. */
  #takeLatePresses(seat: number, skippedTicks: number): void {
    const { pressLanes, holdTicks } = this.#codec;
    const base = this.baseOf(seat);
    if (skippedTicks < holdTicks) for (const lane of pressLanes) this.lanes[base + lane] |= this.#late[base + lane];
    this.#late.fill(0, base, base + this.#laneCount);
    this.#rows[seat * ROW_LENGTH + LATE_TICK] = 0;
  }

  #placeOf(tick: number): Float64Array {
    return this.#ring[tick & (this.#ring.length - 1)];
  }

  #entryOf(seat: number): number {
    return seat * (LANES + this.#laneCount);
  }
}
