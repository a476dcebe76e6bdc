import { ANCHOR } from '@fraynet/replication';
import { Detail, type KindLayout } from '@fraynet/schema';

const MAX_SAMPLES = 32;
/** A move is a teleport, and is not drawn as a slide, if it is this long, this fast, and this much faster than the last. */
const JUMP_M = 5;
const JUMP_M_PER_SECOND = 100;
const JUMP_SPEED_RATIO = 4;
/** A sample that only shows a stop comes this long after the last, which is well before the next tick's. */
const STOP_TICKS = 1 / 64;

// A row:  | moment to draw | arriving tick | tick of the position | of each component | newest value of each lane | track |
export const DRAWN_TICK = 0;
/** The frame's arriving tick when the moment to draw was worked out. */
export const ARRIVING_TICK = 1;
/** A position may come without the anchor's other fields, so it has a tick of its own. */
export const POSITION_TICK = 2;
export const COMPONENT_TICKS = 3;
/** How many numbers fill a cache line. */
const LINE = 8;

// A track:  | count of samples | speed of its last move, in metres a tick | samples |
const COUNT = 0;
const LAST_SPEED = 1;
const SAMPLES = 2;

// A sample:  | tick | is a jump | lanes |
const TICK = 0;
/** 1 if the entity teleported here from the sample before. */
const IS_JUMP = 1;
const LANES = 2;

/**
 * The numbers of a view's entities of one kind, with a row for each, so that a record touches no scattered objects.
 *
 * A row ends with a track: the entity's recent states, oldest first, from the one before the moment that is drawn.
 * Samples move to the front, so the few in use share cache lines. A `row` or a `track` is an offset into `numbers`.
 */
export class Tracks {
  /** Replaced when it grows. */
  numbers = new Float64Array(0);
  readonly kind: KindLayout;
  readonly interpolatedMask: number;
  /** Where these parts start in a row. */
  readonly newestAt: number;
  readonly trackAt: number;
  /** Keeps the reads of `warm` from being optimized away. */
  warmed = 0;
  readonly #jumpMPerTick: number;
  /** The length of a sample, which has the lanes up to the end of the last interpolated component. */
  readonly #stride: number;
  readonly #rowLength: number;
  readonly #free: number[] = [];
  #used = 0;

  constructor(kind: KindLayout, tickHz: number) {
    const sent = kind.components.slice(0, kind.countAt[Detail.near]);
    this.kind = kind;
    this.interpolatedMask = sent.reduce((mask, { index, interpolate }) => mask | (interpolate ? 1 << index : 0), 0);
    const { at, struct } = kind.components[31 - Math.clz32(this.interpolatedMask | ANCHOR)];
    this.newestAt = COMPONENT_TICKS + sent.length;
    this.trackAt = this.newestAt + kind.sentLanes;
    this.#jumpMPerTick = JUMP_M_PER_SECOND / tickHz;
    this.#stride = LANES + at + struct.laneCount;
    this.#rowLength = this.trackAt + SAMPLES + MAX_SAMPLES * this.#stride;
  }

  /** The new row has no component yet, and its track is still to be started. */
  addRow(): number {
    const row = this.#free.pop() ?? this.#rowLength * this.#used++;
    if (row >= this.numbers.length) {
      const grown = new Float64Array(Math.max(this.#rowLength, 2 * row));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    this.numbers.fill(0, row, row + this.trackAt).fill(-1, row + POSITION_TICK, row + this.newestAt);
    return row;
  }

  /** Frees a row, and returns its numbers, which last until the next `addRow`. */
  removeRow(row: number): Float64Array {
    this.#free.push(row);
    return this.numbers.subarray(row, row + this.#rowLength);
  }

  /** Fetches what a record or a drawing needs into the cache. Misses that are asked for together overlap. */
  warm(row: number): void {
    const { numbers } = this;
    const track = row + this.trackAt;
    const head = numbers[row] + numbers[row + this.newestAt] + numbers[row + this.newestAt + LINE];
    const samples = numbers[track] + numbers[track + LINE] + numbers[track + 2 * LINE] + numbers[track + 3 * LINE];
    this.warmed = Number(head > samples);
  }

  /** Begins a track with the state that lies at `lanesAt` in the table. */
  start(track: number, tick: number, lanesAt: number): void {
    const { numbers } = this;
    numbers[track + COUNT] = 1;
    numbers[track + LAST_SPEED] = 0;
    this.#put(track + SAMPLES, tick, false, lanesAt);
  }

  oldestTick(track: number): number {
    return this.numbers[track + SAMPLES + TICK];
  }

  newestTick(track: number): number {
    return this.numbers[this.#endOf(track) - this.#stride + TICK];
  }

  /** Whether it had moved in its newest sample. The server says when an entity stops, so more samples are due. */
  isMoving(track: number): boolean {
    return this.numbers[track + LAST_SPEED] > 0;
  }

  /** Adds the state of `tick`, or amends the newest if that is no older. Updates are due every `intervalTicks`. */
  add(track: number, tick: number, lanesAt: number, intervalTicks: number): void {
    const { numbers } = this;
    if (numbers[track + COUNT] === MAX_SAMPLES) this.#drop(track, 1);
    const last = this.#endOf(track) - this.#stride;
    if (tick <= numbers[last + TICK]) {
      this.#put(last, numbers[last + TICK], numbers[last + IS_JUMP] === 1, lanesAt);
      return;
    }
    // Nothing is sent of an entity at rest, so it was still where it had been until an interval ago.
    if (!this.isMoving(track) && tick - numbers[last + TICK] > 2 * intervalTicks)
      numbers[last + TICK] = tick - intervalTicks;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const metres = this.#metresBetween(axis, last + LANES, lanesAt);
      squared += metres * metres;
    }
    const speed = Math.sqrt(squared) / (tick - numbers[last + TICK]);
    const isJump =
      squared > JUMP_M * JUMP_M && speed > Math.max(this.#jumpMPerTick, JUMP_SPEED_RATIO * numbers[track + LAST_SPEED]);
    numbers[track + LAST_SPEED] = speed;
    numbers[track + COUNT]++;
    this.#put(last + this.#stride, tick, isJump, lanesAt);
  }

  /** Forgets the newest sample, unless it is one of the two that are being drawn between, or marks a teleport. */
  dropNewest(track: number): void {
    const { numbers } = this;
    if (numbers[track + COUNT] > 2 && numbers[this.#endOf(track) - this.#stride + IS_JUMP] === 0)
      numbers[track + COUNT]--;
  }

  /** Repeats the newest sample, whose state lies at `lanesAt`, so that the entity is not drawn going on past it. */
  stop(track: number, lanesAt: number): void {
    this.add(track, this.newestTick(track) + STOP_TICKS, lanesAt, Infinity);
  }

  /**
   * Call when the newest sample of a moving entity is the first at a coarser detail. Its rounding would pass for a
   * change of speed, so it is put where the samples before it lead, if that rounds to the same place.
   */
  refineNewest(track: number, detail: Detail): void {
    const { numbers } = this;
    const newest = this.#endOf(track) - this.#stride;
    const last = newest - this.#stride;
    const before = last - this.#stride;
    if (before < track + SAMPLES) return;
    const ahead = (numbers[newest + TICK] - numbers[last + TICK]) / (numbers[last + TICK] - numbers[before + TICK]);
    const guesses = this.kind.axes.map((_, axis) => {
      const at = LANES + axis;
      return Math.round(numbers[last + at] + (numbers[last + at] - numbers[before + at]) * ahead);
    });
    const isSteady = this.kind.axes.every(
      (field, axis) => field.coarsen(guesses[axis], detail) === field.coarsen(numbers[newest + LANES + axis], detail),
    );
    if (isSteady) numbers.set(guesses, newest + LANES);
  }

  /** Gives every sample the same lanes from `start` up to `end`. */
  overwrite(track: number, lanes: Int32Array, start: number, end: number): void {
    const { numbers } = this;
    for (let at = track + SAMPLES; at < this.#endOf(track); at += this.#stride)
      for (let i = start; i < end; i++) numbers[at + LANES + i] = lanes[i];
  }

  /** Forgets the samples that drawing `tick` and later will not need. The first two are then those to draw between. */
  forgetBefore(track: number, tick: number): void {
    const { numbers } = this;
    const spare = numbers[track + COUNT] - 2;
    let count = 0;
    while (count < spare && numbers[track + SAMPLES + (count + 1) * this.#stride + TICK] <= tick) count++;
    if (count > 0) this.#drop(track, count);
  }

  /** Copies out the first two samples, and says how far between them `tick` is. Past 1 is a guess at what is next. */
  ends(track: number, tick: number, beyondTicks: number, from: Int32Array, to: Int32Array): number {
    const { numbers } = this;
    const first = track + SAMPLES;
    const second = numbers[track + COUNT] === 1 ? first : first + this.#stride;
    for (let i = LANES; i < this.#stride; i++) {
      from[i - LANES] = numbers[first + i];
      to[i - LANES] = numbers[second + i];
    }
    const fromTick = numbers[first + TICK];
    const toTick = numbers[second + TICK];
    if (second === first || numbers[second + IS_JUMP] === 1) return tick < toTick ? 0 : 1;
    return Math.max(0, Math.min(tick, toTick + beyondTicks) - fromTick) / (toTick - fromTick);
  }

  /** How fast it is drawn moving along an axis at `tick`, in metres a tick. */
  speed(track: number, axis: number, tick: number, beyondTicks: number): number {
    const { numbers } = this;
    const first = track + SAMPLES;
    const second = first + this.#stride;
    if (numbers[track + COUNT] === 1 || numbers[second + IS_JUMP] === 1) return 0;
    if (tick < numbers[first + TICK] || tick > numbers[second + TICK] + beyondTicks) return 0;
    return this.#metresBetween(axis, first + LANES, second + LANES) / (numbers[second + TICK] - numbers[first + TICK]);
  }

  #endOf(track: number): number {
    return track + SAMPLES + (this.numbers[track + COUNT] | 0) * this.#stride;
  }

  #metresBetween(axis: number, fromLanesAt: number, toLanesAt: number): number {
    const { numbers } = this;
    const field = this.kind.axes[axis];
    return field.toValue(numbers[toLanesAt + axis]) - field.toValue(numbers[fromLanesAt + axis]);
  }

  #put(at: number, tick: number, isJump: boolean, lanesAt: number): void {
    const { numbers } = this;
    numbers[at + TICK] = tick;
    numbers[at + IS_JUMP] = isJump ? 1 : 0;
    for (let i = LANES; i < this.#stride; i++) numbers[at + i] = numbers[lanesAt + i - LANES];
  }

  #drop(track: number, count: number): void {
    const { numbers } = this;
    const gap = count * this.#stride;
    numbers[track + COUNT] -= count;
    for (let at = track + SAMPLES, end = this.#endOf(track); at < end; at++) numbers[at] = numbers[at + gap];
  }
}
