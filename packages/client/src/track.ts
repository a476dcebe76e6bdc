import type { KindLayout } from '@fraynet/schema';

const MAX_SAMPLES = 32;
/** A move is a teleport, and is not drawn as a slide, if it is this long, this fast, and this much faster than the last. */
const JUMP_M = 5;
const JUMP_M_PER_SECOND = 100;
const JUMP_SPEED_RATIO = 4;

interface Sample {
  tick: number;
  readonly lanes: Int32Array;
  /** Metres a tick on the way here from the sample before; zero after a teleport. */
  vx: number;
  vy: number;
  vz: number;
  isJump: boolean;
}

/** An entity's recent states, oldest first, and the place between two of them that is being drawn. */
export class Track {
  /** Set by `seek`: draw a fraction of the way from one to the other. Past 1 is a guess at what comes next. */
  from: Sample;
  to: Sample;
  fraction = 0;
  readonly #kind: KindLayout;
  readonly #jumpMPerTick: number;
  readonly #samples: Sample[];
  #spare: Sample | undefined;
  #lastMPerTick = 0;

  /** A sample keeps the first `laneCount` lanes. */
  constructor(kind: KindLayout, tickHz: number, laneCount: number, tick: number, lanes: Int32Array) {
    this.#kind = kind;
    this.#jumpMPerTick = JUMP_M_PER_SECOND / tickHz;
    this.from = this.to = { tick, lanes: lanes.slice(0, laneCount), vx: 0, vy: 0, vz: 0, isJump: false };
    this.#samples = [this.to];
  }

  get oldestTick(): number {
    return this.#samples[0].tick;
  }

  get newest(): Sample {
    return this.#samples[this.#samples.length - 1];
  }

  get hasOneSample(): boolean {
    return this.#samples.length === 1;
  }

  /** Whether it had moved in its newest sample. The server says when an entity stops, so more samples are due. */
  get isMoving(): boolean {
    return this.#lastMPerTick > 0;
  }

  /** Adds the state of `tick`, or amends the newest if that is no older. Updates are due every `intervalTicks`. */
  add(tick: number, lanes: Int32Array, intervalTicks: number): void {
    const last = this.newest;
    if (tick <= last.tick) {
      copy(lanes, last.lanes);
      return;
    }
    // Nothing is sent of an entity at rest, so it was still where it had been until an interval ago.
    if (!this.isMoving && tick - last.tick > 2 * intervalTicks) last.tick = tick - intervalTicks;
    const sample = this.#spare ?? { ...last, lanes: last.lanes.slice() };
    this.#spare = undefined;
    sample.tick = tick;
    copy(lanes, sample.lanes);

    const { axes } = this.#kind;
    const ticks = tick - last.tick;
    const vx = (axes[0].toValue(lanes[0]) - axes[0].toValue(last.lanes[0])) / ticks;
    const vy = (axes[1].toValue(lanes[1]) - axes[1].toValue(last.lanes[1])) / ticks;
    const vz = (axes[2].toValue(lanes[2]) - axes[2].toValue(last.lanes[2])) / ticks;
    const speed = Math.sqrt(vx * vx + vy * vy + vz * vz);
    sample.isJump =
      speed * ticks > JUMP_M && speed > Math.max(this.#jumpMPerTick, JUMP_SPEED_RATIO * this.#lastMPerTick);
    sample.vx = sample.isJump ? 0 : vx;
    sample.vy = sample.isJump ? 0 : vy;
    sample.vz = sample.isJump ? 0 : vz;
    this.#lastMPerTick = speed;
    if (this.#samples.push(sample) > MAX_SAMPLES) this.#spare = this.#samples.shift();
  }

  /** Gives every sample the same lanes from `start` up to `end`. */
  overwrite(lanes: Int32Array, start: number, end: number): void {
    for (const sample of this.#samples) for (let i = start; i < end; i++) sample.lanes[i] = lanes[i];
  }

  /** Finds `tick` among the samples, going at most `beyondTicks` past the newest, and forgets those before it. */
  seek(tick: number, beyondTicks: number): void {
    const samples = this.#samples;
    while (samples.length > 2 && samples[1].tick <= tick) this.#spare = samples.shift();
    const from = (this.from = samples[0]);
    const to = (this.to = samples[Math.min(1, samples.length - 1)]);
    if (from === to || to.isJump) this.fraction = tick < to.tick ? 0 : 1;
    else this.fraction = Math.max(0, Math.min(tick, to.tick + beyondTicks) - from.tick) / (to.tick - from.tick);
  }
}

function copy(from: Int32Array, to: Int32Array): void {
  for (let i = 0; i < to.length; i++) to[i] = from[i];
}
