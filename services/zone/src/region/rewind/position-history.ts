import { MalformedError, type GameLayout, type Vec3 } from '@fraynet/schema';
import { grown, type EntityStore } from '@fraynet/world';
import type { Entities } from '../entities/entities.ts';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

/** A move from one send to the next is a teleport if it is this long and this fast, as clients draw it. */
const JUMP_M = 5;
const JUMP_M_PER_SECOND = 100;

/** A region stands still while it moves to another zone, and this limit keeps that short. */
const MAX_SAVED_POSITIONS = 100_000;

/** Every entity's position at one tick, by slot. */
class Frame {
  tick = 0;
  /** Each slot's `Entities.lives`. With ids, one that left and came back would keep its past only in the same slot. */
  lives = new Float64Array(0);
  readonly axes = [new Float32Array(0), new Float32Array(0), new Float32Array(0)];
  /** The longest move from here to the next frame, once it has been asked for. */
  longestMoveM: number | undefined;
  /** The store's edition when the frame was taken, or 0 if the frame has been written to since. */
  edition = 0;

  take({ store, lives }: Entities, tick: number): this {
    this.tick = tick;
    this.longestMoveM = undefined;
    this.lives = grown(this.lives, store.slotLimit);
    for (let axis = 0; axis < 3; axis++) this.axes[axis] = grown(this.axes[axis], store.slotLimit);
    const [x, y, z] = this.axes;
    this.edition = store.forEachMovedRun(this.edition, (from, to) => {
      for (let slot = from; slot < to; slot++) {
        this.lives[slot] = lives[slot];
        x[slot] = store.x[slot];
        y[slot] = store.y[slot];
        z[slot] = store.z[slot];
      }
    });
    return this;
  }
}

/** Where a region's entities and ghosts were at each recent send, which is what clients draw between. */
export class PositionHistory {
  readonly #entities: Entities;
  readonly #store: EntityStore;
  readonly #jumpM: number;
  /** Oldest first. */
  #frames: Frame[] = [];

  constructor(layout: GameLayout, entities: Entities) {
    this.#entities = entities;
    this.#store = entities.store;
    this.#jumpM = Math.max(JUMP_M, JUMP_M_PER_SECOND / layout.sendHz);
  }

  /** Takes the store's coordinates as those of `tick`, and keeps what rewinding to `keptFromTick` needs. */
  record(tick: number, keptFromTick: number): void {
    const frames = this.#frames;
    let spare: Frame | undefined;
    while (frames.length > 1 && frames[1].tick <= keptFromTick) spare = frames.shift();
    frames.push((spare ?? new Frame()).take(this.#entities, tick));
  }

  clear(): void {
    if (this.#frames.length > 0) this.#frames = [];
  }

  /** For a tick before the entity's history, this is its first known position, or else its present one. */
  positionAt(slot: number, tick: number): Vec3 {
    const life = this.#entities.lives[slot];
    let later: Frame | undefined;
    let earlier: Frame | undefined;
    for (let i = this.#frames.length - 1; i >= 0 && !earlier && this.#frames[i].lives[slot] === life; i--) {
      if (this.#frames[i].tick > tick) later = this.#frames[i];
      else earlier = this.#frames[i];
    }
    const from = earlier ?? later;
    const to = later ?? earlier;
    if (!from || !to) return this.#store.positionAt(slot);
    const isSlide = from !== to && moveOf(from, to, slot) <= this.#jumpM;
    const share = isSlide ? (tick - from.tick) / (to.tick - from.tick) : 0;
    const along = (axis: number): number => from.axes[axis][slot] * (1 - share) + to.axes[axis][slot] * share;
    return { x: along(0), y: along(1), z: along(2) };
  }

  /** How far any entity can have come since `tick`, but for teleports. */
  slackSince(tick: number): number {
    const frames = this.#frames;
    // What has moved since the newest frame is taken to have gone no further than a slide can.
    let slackM = 0;
    let lastM = this.#jumpM;
    for (let i = 0; i + 1 < frames.length; i++) {
      if (frames[i + 1].tick <= tick) continue;
      lastM = frames[i].longestMoveM ??= this.#longestMove(frames[i], frames[i + 1]);
      slackM += lastM;
    }
    return slackM + 2 * lastM + 1;
  }

  /** For a released region. It holds only the entities that have moved, and if those are many, only the last frames. */
  save(): Uint8Array {
    const { ids, x, y, z, slotLimit } = this.#store;
    const { lives } = this.#entities;
    const hasMoved = ({ lives: then, axes }: Frame, slot: number): boolean =>
      then[slot] === lives[slot] &&
      (axes[0][slot] !== Math.fround(x[slot]) ||
        axes[1][slot] !== Math.fround(y[slot]) ||
        axes[2][slot] !== Math.fround(z[slot]));
    const movers: number[] = [];
    for (let slot = 0; slot < slotLimit; slot++)
      if (ids[slot] !== 0 && this.#frames.some((frame) => hasMoved(frame, slot))) movers.push(slot);
    const frames = this.#frames.slice(-Math.ceil(MAX_SAVED_POSITIONS / (movers.length + 1)));
    const out = new SnapshotWriter();
    const path = new Float32Array(3 * frames.length);
    out.list(frames, ({ tick }) => out.floats(tick));
    out.list(movers, (slot) => {
      const at = Float32Array.of(x[slot], y[slot], z[slot]);
      for (let i = frames.length - 1; i >= 0; i--) {
        const { lives: then, axes } = frames[i];
        for (let axis = 0; axis < 3; axis++)
          path[3 * i + axis] = at[axis] = then[slot] === lives[slot] ? axes[axis][slot] : at[axis];
      }
      out.varuint(ids[slot]);
      out.lanes(new Int32Array(path.buffer));
    });
    return out.toBytes();
  }

  /** The store's coordinates must be up to date. Throws `MalformedError`. */
  load(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const input = new SnapshotReader(bytes);
    const frames = this.#frames;
    input.list(() => frames.push(new Frame().take(this.#entities, input.float())));
    for (const frame of frames) frame.edition = 0;
    const path = new Float32Array(3 * frames.length);
    input.list(() => {
      const slot = this.#store.slotOf(input.varuint());
      input.lanes(new Int32Array(path.buffer));
      if (!path.every(Number.isFinite)) throw new MalformedError('a position in the history is not a number');
      if (slot !== undefined) path.forEach((metres, i) => (frames[Math.floor(i / 3)].axes[i % 3][slot] = metres));
    });
  }

  /** The frames' ticks, oldest first, and the longest move from each to the next. With `readPath`, an exact copy. */
  moments(): { ticks: number[]; movesM: number[] } {
    const frames = this.#frames;
    const movesM = frames.slice(1).map((to, i) => (frames[i].longestMoveM ??= this.#longestMove(frames[i], to)));
    return { ticks: frames.map(({ tick }) => tick), movesM };
  }

  /** Writes x, y and z for each frame that has the entity, newest first, and returns how many do. */
  readPath(slot: number, path: Float32Array): number {
    const life = this.#entities.lives[slot];
    let count = 0;
    for (let i = this.#frames.length - 1; i >= 0 && this.#frames[i].lives[slot] === life; i--, count++)
      for (let axis = 0; axis < 3; axis++) path[3 * count + axis] = this.#frames[i].axes[axis][slot];
    return count;
  }

  /** Makes frames that have no entity until `setPath` gives them one. */
  setMoments(ticks: readonly number[], movesM: readonly number[]): void {
    this.#frames = ticks.map((tick, i) => {
      const frame = new Frame().take(this.#entities, tick);
      frame.lives.fill(0);
      frame.edition = 0;
      frame.longestMoveM = movesM.at(i);
      return frame;
    });
  }

  setPath(slot: number, path: Float32Array, count: number): void {
    for (let age = 0; age < count; age++) {
      const { lives, axes } = this.#frames[this.#frames.length - 1 - age];
      lives[slot] = this.#entities.lives[slot];
      for (let axis = 0; axis < 3; axis++) axes[axis][slot] = path[3 * age + axis];
    }
  }

  #longestMove(from: Frame, to: Frame): number {
    let longestM = 0;
    this.#store.forEachMovedRun(from.edition, (first, end) => {
      for (let slot = first; slot < Math.min(end, from.lives.length); slot++) {
        const moveM = from.lives[slot] !== 0 && from.lives[slot] === to.lives[slot] ? moveOf(from, to, slot) : 0;
        if (moveM > longestM && moveM <= this.#jumpM) longestM = moveM;
      }
    });
    return longestM;
  }
}

function moveOf({ axes: from }: Frame, { axes: to }: Frame, slot: number): number {
  const x = to[0][slot] - from[0][slot];
  const y = to[1][slot] - from[1][slot];
  const z = to[2][slot] - from[2][slot];
  return Math.sqrt(x * x + y * y + z * z);
}
