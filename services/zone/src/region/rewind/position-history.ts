import { MalformedError, type GameLayout, type Vec3 } from '@fraynet/schema';
import { grown, type EntityStore, type Shape, type SlotList } from '@fraynet/world';
import type { Entities } from '../entities/entities.ts';
import { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

/** A move from one send to the next is a teleport if it is this long and this fast, as clients draw it. */
const JUMP_M = 5;
const JUMP_M_PER_SECOND = 100;

/** A region stands still while it moves to another zone, and this limit keeps that short. */
const MAX_SAVED_POSITIONS = 100_000;

/** Every entity's position at one tick. */
class Frame {
  tick = 0;
  /** By slot: x, y and z. */
  positions = new Float32Array(0);
  /** The longest move from here to the next frame. */
  longestMoveM = 0;
  /** The store's edition when the frame was taken, or 0 if the frame has been written to since. */
  edition = 0;
}

/** Where a region's entities and ghosts were at each recent send, which is what clients draw between. */
export class PositionHistory {
  readonly #entities: Entities;
  readonly #store: EntityStore;
  readonly #jumpM: number;
  /** Oldest first. */
  #frames: Frame[] = [];
  /** By slot: its `Entities.lives` in the newest frame. With ids, one that left and came back would keep its past. */
  #lives = new Float64Array(0);
  /** By slot: the frames from this tick on have that life. */
  #firstTicks = new Float64Array(0);
  /** By slot: the frames from this tick on have that life, and no teleport. */
  #steadyTicks = new Float64Array(0);
  /** By slot: the frames from this tick on have it in one place. */
  #stillTicks = new Float64Array(0);
  /** The tick that was last looked up, and the index of the last frame at or before it, or -1. */
  #soughtTick = NaN;
  #soughtIndex = -1;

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
    this.#take(spare ?? new Frame(), tick);
    if (frames.length > 1) this.#measureMoves(frames.length - 2);
  }

  clear(): void {
    if (this.#frames.length === 0) return;
    this.#frames = [];
    this.#lives.fill(0);
  }

  /** Whether `readPosition` gives the same for every tick from this one on. */
  isStillSince(slot: number, tick: number): boolean {
    return !this.#isRecorded(slot) || this.#stillTicks[slot] <= tick;
  }

  /** For a tick before the entity's history, this gives its first known position, or else its present one. */
  readPosition(slot: number, tick: number, position: Vec3): void {
    if (!this.#isRecorded(slot)) {
      this.#store.readPosition(slot, position);
      return;
    }
    const frames = this.#frames;
    let index = tick === this.#soughtTick ? this.#soughtIndex : this.#seek(tick);
    const isBefore = index < 0 || frames[index].tick < this.#firstTicks[slot];
    if (isBefore) index = frames.length - this.#frameCountOf(slot);
    const from = frames[index];
    const to = isBefore || index === frames.length - 1 ? from : frames[index + 1];
    const moveM = moveOf(from, to, slot);
    const isSlide = moveM > 0 && moveM <= this.#jumpM;
    const share = isSlide ? (tick - from.tick) / (to.tick - from.tick) : 0;
    const at = 3 * slot;
    position.x = from.positions[at] * (1 - share) + to.positions[at] * share;
    position.y = from.positions[at + 1] * (1 - share) + to.positions[at + 1] * share;
    position.z = from.positions[at + 2] * (1 - share) + to.positions[at + 2] * share;
  }

  /**
   * Drops candidates that were further than `reachM` to one side of a shape's line at every moment from one tick to
   * another. It reads a single frame from the middle of that time, which bounds them better than their present places do.
   */
  narrow(candidates: SlotList, shape: Shape, reachM: number, fromTick: number, toTick: number): void {
    const frames = this.#frames;
    if (frames.length === 0) return;
    const first = Math.max(0, this.#seek(fromTick));
    const last = Math.min(frames.length - 1, this.#seek(toTick) + 1);
    const middle = (first + last) >> 1;
    const widthM = reachM + Math.max(this.#longestPathM(first, middle), this.#longestPathM(middle, last));
    const { positions } = frames[middle];
    const { headingX, headingZ } = shape;
    const { x, z } = shape.origin;
    const { items, length } = candidates;
    const firstTick = frames[first].tick;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const slot = (items[kept] = items[i]);
      if (!this.#isRecorded(slot) || this.#steadyTicks[slot] > firstTick) kept++;
      else
        kept += Number(
          Math.abs((positions[3 * slot] - x) * headingZ - (positions[3 * slot + 2] - z) * headingX) <= widthM,
        );
    }
    candidates.length = kept;
  }

  /** How far any entity can have come since `tick`, but for teleports. */
  slackSince(tick: number): number {
    const frames = this.#frames;
    // What has moved since the newest frame is taken to have gone no further than a slide can.
    let slackM = 0;
    let lastM = this.#jumpM;
    for (let i = 0; i + 1 < frames.length; i++) {
      if (frames[i + 1].tick <= tick) continue;
      lastM = frames[i].longestMoveM;
      slackM += lastM;
    }
    return slackM + 2 * lastM + 1;
  }

  /** For a released region. It holds only the entities that have moved, and if those are many, only the last frames. */
  save(): Uint8Array {
    const { ids, slotLimit } = this.#store;
    const movers: number[] = [];
    for (let slot = 0; slot < slotLimit; slot++) if (this.#hasMoved(slot)) movers.push(slot);
    const frames = this.#frames.slice(-Math.ceil(MAX_SAVED_POSITIONS / (movers.length + 1)));
    const out = new SnapshotWriter();
    const path = new Float32Array(3 * frames.length);
    out.list(frames, ({ tick }) => out.floats(tick));
    out.list(movers, (slot) => {
      // The frames from before the entity came are given its first position.
      const first = Math.max(0, frames.length - this.#frameCountOf(slot));
      for (let i = 0; i < path.length; i++)
        path[i] = frames[Math.max(first, Math.floor(i / 3))].positions[3 * slot + (i % 3)];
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
    input.list(() => this.#take(new Frame(), input.float()));
    for (const frame of frames) frame.edition = 0;
    const path = new Float32Array(3 * frames.length);
    input.list(() => {
      const slot = this.#store.slotOf(input.varuint());
      input.lanes(new Int32Array(path.buffer));
      if (!path.every(Number.isFinite)) throw new MalformedError('a position in the history is not a number');
      if (slot !== undefined)
        path.forEach((metres, i) => (frames[Math.floor(i / 3)].positions[3 * slot + (i % 3)] = metres));
    });
    for (let i = 0; i + 1 < frames.length; i++) this.#measureMoves(i);
  }

  /** The frames' ticks, oldest first, and the longest move from each to the next. With `readPath`, an exact copy. */
  moments(): { ticks: number[]; movesM: number[] } {
    const frames = this.#frames;
    return { ticks: frames.map(({ tick }) => tick), movesM: frames.slice(0, -1).map((frame) => frame.longestMoveM) };
  }

  /** Writes x, y and z for each frame that has the entity, newest first, and returns how many do. */
  readPath(slot: number, path: Float32Array): number {
    const count = this.#frameCountOf(slot);
    for (let age = 0; age < count; age++) {
      const { positions } = this.#frames[this.#frames.length - 1 - age];
      for (let axis = 0; axis < 3; axis++) path[3 * age + axis] = positions[3 * slot + axis];
    }
    return count;
  }

  /** Makes frames that have no entity until `setPath` gives them one. */
  setMoments(ticks: readonly number[], movesM: readonly number[]): void {
    this.#frames = [];
    for (const tick of ticks) this.#take(new Frame(), tick);
    this.#frames.forEach((frame, i) => Object.assign(frame, { edition: 0, longestMoveM: movesM.at(i) ?? 0 }));
    this.#lives.fill(0);
  }

  setPath(slot: number, path: Float32Array, count: number): void {
    for (let age = 0; age < count; age++) {
      const { tick, positions } = this.#frames[this.#frames.length - 1 - age];
      this.#lives[slot] = this.#entities.lives[slot];
      this.#firstTicks[slot] = tick;
      if (age === 0) this.#steadyTicks[slot] = this.#stillTicks[slot] = tick;
      for (let axis = 0; axis < 3; axis++) positions[3 * slot + axis] = path[3 * age + axis];
    }
  }

  /** Adds a frame as the newest. One that is used again needs only what has moved since it was last taken. */
  #take(frame: Frame, tick: number): void {
    const { x, y, z, slotLimit } = this.#store;
    const { lives } = this.#entities;
    const positions = (frame.positions = grown(frame.positions, 3 * slotLimit));
    const knownLives = (this.#lives = grown(this.#lives, slotLimit));
    const firstTicks = (this.#firstTicks = grown(this.#firstTicks, slotLimit));
    const steadyTicks = (this.#steadyTicks = grown(this.#steadyTicks, slotLimit));
    const stillTicks = (this.#stillTicks = grown(this.#stillTicks, slotLimit));
    frame.tick = tick;
    frame.edition = this.#store.forEachMovedRun(frame.edition, (from, to) => {
      for (let slot = from; slot < to; slot++) {
        if (knownLives[slot] !== lives[slot]) {
          knownLives[slot] = lives[slot];
          firstTicks[slot] = steadyTicks[slot] = tick;
          stillTicks[slot] = -Infinity;
        }
        positions[3 * slot] = x[slot];
        positions[3 * slot + 1] = y[slot];
        positions[3 * slot + 2] = z[slot];
      }
    });
    this.#frames.push(frame);
    this.#soughtTick = NaN;
  }

  /** Finds what has moved from a frame to the next, and the longest of those moves. */
  #measureMoves(index: number): void {
    const [from, to] = [this.#frames[index], this.#frames[index + 1]];
    from.longestMoveM = 0;
    this.#store.forEachMovedRun(from.edition, (first, end) => {
      for (let slot = first; slot < end; slot++) {
        const moveM = this.#lives[slot] !== 0 && this.#firstTicks[slot] <= from.tick ? moveOf(from, to, slot) : 0;
        if (moveM > 0) this.#stillTicks[slot] = to.tick;
        if (moveM > this.#jumpM) this.#steadyTicks[slot] = to.tick;
        else if (moveM > from.longestMoveM) from.longestMoveM = moveM;
      }
    });
  }

  /** How far any entity can have come from one frame to another, but for teleports. */
  #longestPathM(first: number, last: number): number {
    let pathM = 0;
    for (let i = first; i < last; i++) pathM += this.#frames[i].longestMoveM;
    return pathM;
  }

  #seek(tick: number): number {
    let index = this.#frames.length - 1;
    while (index >= 0 && this.#frames[index].tick > tick) index--;
    this.#soughtTick = tick;
    return (this.#soughtIndex = index);
  }

  /** Whether the newest frame has the entity that is in the slot. */
  #isRecorded(slot: number): boolean {
    return slot < this.#lives.length && this.#lives[slot] === this.#entities.lives[slot] && this.#lives[slot] !== 0;
  }

  /** How many frames have the entity. Those are always the newest. */
  #frameCountOf(slot: number): number {
    const frames = this.#frames;
    let first = this.#isRecorded(slot) ? 0 : frames.length;
    while (first < frames.length && frames[first].tick < this.#firstTicks[slot]) first++;
    return frames.length - first;
  }

  #hasMoved(slot: number): boolean {
    const { x, y, z } = this.#store;
    const frames = this.#frames;
    for (let i = frames.length - this.#frameCountOf(slot); i < frames.length; i++) {
      const { positions } = frames[i];
      const isLevel = positions[3 * slot + 1] === Math.fround(y[slot]);
      if (!isLevel || positions[3 * slot] !== Math.fround(x[slot]) || positions[3 * slot + 2] !== Math.fround(z[slot]))
        return true;
    }
    return false;
  }
}

function moveOf({ positions: from }: Frame, { positions: to }: Frame, slot: number): number {
  const x = to[3 * slot] - from[3 * slot];
  const y = to[3 * slot + 1] - from[3 * slot + 1];
  const z = to[3 * slot + 2] - from[3 * slot + 2];
  return Math.sqrt(x * x + y * y + z * z);
}
