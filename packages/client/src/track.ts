import type { Axes, Detail } from '@fraynet/schema';

const MAX_SAMPLES = 32;
/** A move is a teleport, and is not drawn as a slide, if it is this long, this fast, and this much faster than the last. */
const JUMP_M = 5;
const JUMP_M_PER_SECOND = 100;
const JUMP_SPEED_RATIO = 4;

// A sample is a run of numbers.
const TICK = 0;
/** 1 if the entity teleported here from the sample before. */
const IS_JUMP = 1;
const LANES = 2;

/** An entity's recent states, oldest first, from the one before the moment that is drawn. */
export class Track {
  readonly #axes: Axes;
  readonly #jumpMPerTick: number;
  readonly #stride: number;
  readonly #samples: number[] = [];
  #end: number;
  #lastMPerTick = 0;

  /** A sample keeps the first `laneCount` lanes. */
  constructor(axes: Axes, tickHz: number, laneCount: number, tick: number, lanes: readonly number[]) {
    this.#axes = axes;
    this.#jumpMPerTick = JUMP_M_PER_SECOND / tickHz;
    this.#end = this.#stride = LANES + laneCount;
    this.#put(0, tick, false, lanes);
  }

  get oldestTick(): number {
    return this.#samples[TICK];
  }

  get newestTick(): number {
    return this.#samples[this.#end - this.#stride + TICK];
  }

  get hasOneSample(): boolean {
    return this.#end === this.#stride;
  }

  /** Whether it had moved in its newest sample. The server says when an entity stops, so more samples are due. */
  get isMoving(): boolean {
    return this.#lastMPerTick > 0;
  }

  /** Adds the state of `tick`, or amends the newest if that is no older. Updates are due every `intervalTicks`. */
  add(tick: number, lanes: readonly number[], intervalTicks: number): void {
    const samples = this.#samples;
    if (this.#end === MAX_SAMPLES * this.#stride) this.#drop(this.#stride);
    const last = this.#end - this.#stride;
    if (tick <= samples[last + TICK]) {
      this.#put(last, samples[last + TICK], samples[last + IS_JUMP] === 1, lanes);
      return;
    }
    // Nothing is sent of an entity at rest, so it was still where it had been until an interval ago.
    if (!this.isMoving && tick - samples[last + TICK] > 2 * intervalTicks) samples[last + TICK] = tick - intervalTicks;
    let squared = 0;
    for (let axis = 0; axis < 3; axis++)
      squared += this.#metresBetween(axis, samples[last + LANES + axis], lanes[axis]) ** 2;
    const speed = Math.sqrt(squared) / (tick - samples[last + TICK]);
    const isJump =
      squared > JUMP_M * JUMP_M && speed > Math.max(this.#jumpMPerTick, JUMP_SPEED_RATIO * this.#lastMPerTick);
    this.#lastMPerTick = speed;
    this.#put(this.#end, tick, isJump, lanes);
    this.#end += this.#stride;
  }

  /**
   * Call when the newest sample of a moving entity is the first at a coarser detail. Its rounding would pass for a
   * change of speed, so it is put where the samples before it lead, if that rounds to the same place.
   */
  refineNewest(detail: Detail): void {
    const samples = this.#samples;
    const newest = this.#end - this.#stride;
    const last = newest - this.#stride;
    const before = last - this.#stride;
    if (before < 0) return;
    const ahead = (samples[newest + TICK] - samples[last + TICK]) / (samples[last + TICK] - samples[before + TICK]);
    const guesses = this.#axes.map((_, axis) => {
      const at = LANES + axis;
      return Math.round(samples[last + at] + (samples[last + at] - samples[before + at]) * ahead);
    });
    const isSteady = this.#axes.every(
      (field, axis) => field.coarsen(guesses[axis], detail) === field.coarsen(samples[newest + LANES + axis], detail),
    );
    if (isSteady) samples.splice(newest + LANES, guesses.length, ...guesses);
  }

  /** Gives every sample the same lanes from `start` up to `end`. */
  overwrite(lanes: Int32Array, start: number, end: number): void {
    for (let at = 0; at < this.#end; at += this.#stride)
      for (let i = start; i < end; i++) this.#samples[at + LANES + i] = lanes[i];
  }

  /** Forgets the samples that drawing `tick` and later will not need. The first two are then those to draw between. */
  forgetBefore(tick: number): void {
    const stride = this.#stride;
    let at = 0;
    while (at + 2 * stride < this.#end && this.#samples[at + stride + TICK] <= tick) at += stride;
    if (at > 0) this.#drop(at);
  }

  /** Copies out the first two samples, and says how far between them `tick` is. Past 1 is a guess at what is next. */
  ends(tick: number, beyondTicks: number, from: Int32Array, to: Int32Array): number {
    const samples = this.#samples;
    const second = this.hasOneSample ? 0 : this.#stride;
    for (let i = LANES; i < this.#stride; i++) {
      from[i - LANES] = samples[i];
      to[i - LANES] = samples[second + i];
    }
    const toTick = samples[second + TICK];
    if (second === 0 || samples[second + IS_JUMP] === 1) return tick < toTick ? 0 : 1;
    return Math.max(0, Math.min(tick, toTick + beyondTicks) - samples[TICK]) / (toTick - samples[TICK]);
  }

  /** How fast it is drawn moving along an axis at `tick`, in metres a tick. */
  speed(axis: number, tick: number, beyondTicks: number): number {
    const samples = this.#samples;
    const second = this.#stride;
    if (this.hasOneSample || samples[second + IS_JUMP] === 1) return 0;
    if (tick < samples[TICK] || tick > samples[second + TICK] + beyondTicks) return 0;
    return (
      this.#metresBetween(axis, samples[LANES + axis], samples[second + LANES + axis]) /
      (samples[second + TICK] - samples[TICK])
    );
  }

  #metresBetween(axis: number, fromLane: number, toLane: number): number {
    return this.#axes[axis].toValue(toLane) - this.#axes[axis].toValue(fromLane);
  }

  #put(at: number, tick: number, isJump: boolean, lanes: readonly number[]): void {
    const samples = this.#samples;
    samples[at + TICK] = tick;
    samples[at + IS_JUMP] = isJump ? 1 : 0;
    for (let i = LANES; i < this.#stride; i++) samples[at + i] = lanes[i - LANES];
  }

  #drop(numbers: number): void {
    const samples = this.#samples;
    this.#end -= numbers;
    for (let i = 0; i < this.#end; i++) samples[i] = samples[numbers + i];
  }
}
