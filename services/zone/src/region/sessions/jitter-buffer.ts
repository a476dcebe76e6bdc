import type { InputCodec, InputMessage } from '@fraynet/replication';
import type { GameLayout, Row } from '@fraynet/schema';
import { withZeroRow } from '@fraynet/world';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

/** How far ahead of the zone a client's inputs are kept, at least. */
const AHEAD_MS = 1000;

// A session's row of `#stats`:  | missed | taken tick | since input | newest tick received | late tick |
const MISSED = 0;
const TAKEN_TICK = 1;
/** Zero until the first input is taken, and then one more than the ticks missed in a row. */
const SINCE_INPUT = 2;
const NEWEST_TICK = 3;
/** The tick that late presses wait for, or 0 if there are none. */
const LATE_TICK = 4;
const STATS_LENGTH = 5;

// A session's entry in a place of the ring:  | tick | lanes of its input |
const TICK = 0;
const LANES = 1;

/** How many ticks of inputs a session can have waiting. It is a power of two. */
export function ringLengthOf({ tickMs }: GameLayout): number {
  return 1 << Math.ceil(Math.log2(AHEAD_MS / tickMs));
}

/**
 * Each session's inputs, in a ring indexed by tick. The zone takes exactly one a tick, so sending more gains nothing.
 * Each message repeats the inputs that are not yet acked, which fills the gap that a lost one leaves.
 */
export class JitterBuffers {
  /** The inputs of the last tick taken. A session's starts at `baseOf(row)`. It is replaced when it grows. */
  lanes = new Int32Array(0);
  /** Whether the last input taken differed from the one before it. */
  hasChanged = false;
  /** Laid out as `lanes`: the presses that came too late for their own ticks. */
  #late = new Int32Array(0);
  readonly #codec: InputCodec;
  readonly #laneCount: number;
  /** Each place has an entry for every session, so that a tick reads one array in order. */
  readonly #ring: Float64Array[];
  #stats = new Float64Array(0);

  constructor(layout: GameLayout, codec: InputCodec) {
    this.#codec = codec;
    this.#laneCount = layout.input.laneCount;
    this.#ring = Array.from({ length: ringLengthOf(layout) }, () => new Float64Array(0));
  }

  /** Empties a session's buffer. */
  open(row: number): void {
    this.#stats = withZeroRow(this.#stats, row, STATS_LENGTH);
    this.lanes = withZeroRow(this.lanes, row, this.#laneCount);
    this.#late = withZeroRow(this.#late, row, this.#laneCount);
    this.#ring.forEach((place, i) => (this.#ring[i] = withZeroRow(place, row, LANES + this.#laneCount)));
  }

  baseOf(row: number): number {
    return row * this.#laneCount;
  }

  /** Ticks that ran without their input, since the first that had one. */
  missed(row: number): number {
    return this.#stats[row * STATS_LENGTH + MISSED];
  }

  /** The newest tick that an input has come for, or 0. */
  newestTick(row: number): number {
    return this.#stats[row * STATS_LENGTH + NEWEST_TICK];
  }

  has(row: number, tick: number): boolean {
    return this.#placeOf(tick)[this.#entryOf(row) + TICK] === tick;
  }

  /** The tick of the message's first input that `add` could use, or else the tick after its last. */
  firstNews(row: number, { newestTick, count }: InputMessage, nextTick: number): number {
    const knownTick = Math.min(newestTick, this.newestTick(row));
    let tick = newestTick - count + 1;
    while (tick <= knownTick && (tick < nextTick || this.has(row, tick))) tick++;
    return tick;
  }

  /** Keeps the inputs for `nextTick` and after. The first for a tick stands. Returns how many were too early. */
  add(row: number, message: InputMessage, nextTick: number): number {
    const { newestTick, count, inputs } = message;
    const knownTick = this.#stats[row * STATS_LENGTH + NEWEST_TICK];
    const at = this.#entryOf(row);
    const lastTick = Math.min(newestTick, nextTick + this.#ring.length - 1);
    if (knownTick > 0 && knownTick + 1 < nextTick) this.#keepLatePresses(row, message, knownTick + 1, nextTick);
    this.#stats[row * STATS_LENGTH + NEWEST_TICK] = Math.max(knownTick, lastTick);
    for (let tick = Math.max(nextTick, newestTick - count + 1); tick <= lastTick; tick++) {
      const place = this.#placeOf(tick);
      if (place[at + TICK] === tick) continue;
      place[at + TICK] = tick;
      for (let i = 0, from = inputs.at(tick); i < this.#laneCount; i++) place[at + LANES + i] = inputs.lanes[from + i];
    }
    return Math.min(count, newestTick - lastTick);
  }

  /** Puts the tick's input in `lanes`, or a stand-in for it. Returns false if that counts as a miss. */
  take(row: number, tick: number): boolean {
    const { lanes } = this;
    const stats = this.#stats;
    const first = row * STATS_LENGTH;
    const place = this.#placeOf(tick);
    const at = this.#entryOf(row);
    const base = this.baseOf(row);
    stats[first + TAKEN_TICK] = tick;
    const isMissed = place[at + TICK] !== tick && stats[first + SINCE_INPUT] > 0;
    let changes = 0;
    if (place[at + TICK] === tick) {
      for (let i = 0; i < this.#laneCount; i++) {
        changes |= lanes[base + i] ^ place[at + LANES + i];
        lanes[base + i] = place[at + LANES + i];
      }
      stats[first + SINCE_INPUT] = 1;
    } else if (isMissed) {
      this.#codec.fillGap(lanes, stats[first + SINCE_INPUT]++, base);
      stats[first + MISSED]++;
    } else {
      // A late press can come before any input that was in time.
      for (const lane of this.#codec.pressLanes) lanes[base + lane] = 0;
    }
    this.hasChanged = changes !== 0;
    if (stats[first + LATE_TICK] !== 0) this.#takeLatePresses(row, tick - stats[first + LATE_TICK]);
    return !isMissed;
  }

  save(row: number, out: SnapshotWriter): void {
    const first = row * STATS_LENGTH;
    const at = this.#entryOf(row);
    out.wholes(...this.#stats.subarray(first, first + STATS_LENGTH));
    out.lanes(this.lanes, this.baseOf(row), this.#laneCount);
    out.lanes(this.#late, this.baseOf(row), this.#laneCount);
    const waiting = this.#ring.filter((place) => place[at + TICK] > this.#stats[first + TAKEN_TICK]);
    out.list(waiting, (place) => {
      out.varuint(place[at + TICK]);
      out.lanes(Int32Array.from(place.subarray(at + LANES, at + LANES + this.#laneCount)));
    });
  }

  load(row: number, input: SnapshotReader): void {
    const first = row * STATS_LENGTH;
    const at = this.#entryOf(row);
    this.#stats.set(input.wholes(STATS_LENGTH), first);
    // Checkpoints and replays of version 1 have a flag here, which stands for the next tick.
    if (this.#stats[first + LATE_TICK] === 1) this.#stats[first + LATE_TICK] += this.#stats[first + TAKEN_TICK];
    input.lanes(this.lanes, this.baseOf(row), this.#laneCount);
    input.lanes(this.#late, this.baseOf(row), this.#laneCount);
    input.list(() => {
      const tick = input.varuint();
      this.#placeOf(tick).set([tick, ...input.lanes(new Int32Array(this.#laneCount))], at);
    });
  }

  /** A press that is only a little late is worth more to its player in the next tick than in none. */
  #keepLatePresses(row: number, message: InputMessage, fromTick: number, nextTick: number): void {
    const { newestTick, count, inputs } = message;
    const { pressLanes, holdTicks } = this.#codec;
    const firstTick = Math.max(fromTick, newestTick - count + 1, nextTick - holdTicks);
    for (let tick = firstTick; tick < nextTick && tick <= newestTick; tick++) {
      for (const lane of pressLanes) {
        if (inputs.lanes[inputs.at(tick) + lane] === 0) continue;
        this.#late[this.baseOf(row) + lane] = 1;
        this.#stats[row * STATS_LENGTH + LATE_TICK] = nextTick;
      }
    }
  }

  /** After a stall the late presses are stale, and are dropped with the inputs for the ticks that were skipped. */
  #takeLatePresses(row: number, skippedTicks: number): void {
    const { pressLanes, holdTicks } = this.#codec;
    const base = this.baseOf(row);
    if (skippedTicks < holdTicks) for (const lane of pressLanes) this.lanes[base + lane] |= this.#late[base + lane];
    this.#late.fill(0, base, base + this.#laneCount);
    this.#stats[row * STATS_LENGTH + LATE_TICK] = 0;
  }

  #placeOf(tick: number): Float64Array {
    return this.#ring[tick & (this.#ring.length - 1)];
  }

  #entryOf(row: number): number {
    return row * (LANES + this.#laneCount);
  }
}

/** Ties the game's view of an input to a session's lanes. */
export class InputRow implements Row {
  table: Pick<JitterBuffers, 'lanes'>;
  base: number;

  constructor(inputs: JitterBuffers, row: number) {
    this.table = inputs;
    this.base = inputs.baseOf(row);
  }

  get lanes(): Int32Array {
    return this.table.lanes;
  }

  touch(): never {
    throw new TypeError('input is read-only');
  }

  /** Gives the view a copy, since the game may still hold it when the row goes to another session. */
  detach(laneCount: number): void {
    this.table = { lanes: this.lanes.slice(this.base, this.base + laneCount) };
    this.base = 0;
  }
}
