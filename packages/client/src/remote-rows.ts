import { ANCHOR } from '@fraynet/replication';
import { Detail, type KindLayout } from '@fraynet/schema';
import { Tracks } from './track.ts';

// A row:  | moment to draw | arriving tick | tick of each component | newest value of each lane | track |
export const DRAWN_TICK = 0;
/** The frame's, when the moment to draw was worked out. */
export const ARRIVING_TICK = 1;
export const COMPONENT_TICKS = 2;

/** How many numbers fill a cache line. */
const LINE = 8;

/** The numbers of a view's entities of one kind, with a row for each, so that a record reaches no scattered objects. */
export class RemoteRows {
  /** Replaced when it grows. */
  numbers = new Float64Array(0);
  readonly kind: KindLayout;
  readonly tracks: Tracks;
  readonly interpolatedMask: number;
  /** Where these parts start in a row. */
  readonly newestAt: number;
  readonly trackAt: number;
  /** Keeps the reads of `warm` from being optimized away. */
  warmed = 0;
  readonly #rowLength: number;
  readonly #free: number[] = [];
  #used = 0;

  constructor(kind: KindLayout, tickHz: number) {
    const sent = kind.components.slice(0, kind.countAt[Detail.near]);
    this.kind = kind;
    this.interpolatedMask = sent.reduce((mask, { index, interpolate }) => mask | (interpolate ? 1 << index : 0), 0);
    const { at, struct } = kind.components[31 - Math.clz32(this.interpolatedMask | ANCHOR)];
    this.tracks = new Tracks(this, kind.axes, tickHz, at + struct.laneCount);
    this.newestAt = COMPONENT_TICKS + sent.length;
    this.trackAt = this.newestAt + kind.sentLanes;
    this.#rowLength = this.trackAt + this.tracks.length;
  }

  /** Returns where the row starts. It has no component yet, and its track is still to be started. */
  add(): number {
    const row = this.#free.pop() ?? this.#newRow();
    this.numbers.fill(0, row, row + this.trackAt).fill(-1, row + COMPONENT_TICKS, row + this.newestAt);
    return row;
  }

  /** Adds a copy of a row of another table of the same kind. */
  addCopy(from: RemoteRows, fromRow: number): number {
    const row = this.add();
    this.numbers.set(from.numbers.subarray(fromRow, fromRow + this.#rowLength), row);
    return row;
  }

  remove(row: number): void {
    this.#free.push(row);
  }

  /** Fetches what a move or a drawing needs into the cache. Misses that are asked for together overlap. */
  warm(row: number): void {
    const { numbers } = this;
    const track = row + this.trackAt;
    const head = numbers[row] + numbers[row + this.newestAt] + numbers[row + this.newestAt + LINE];
    const samples = numbers[track] + numbers[track + LINE] + numbers[track + 2 * LINE] + numbers[track + 3 * LINE];
    this.warmed = Number(head > samples);
  }

  #newRow(): number {
    const row = this.#used;
    this.#used += this.#rowLength;
    if (this.#used > this.numbers.length) {
      const grown = new Float64Array(Math.max(this.#used, 2 * row));
      grown.set(this.numbers);
      this.numbers = grown;
    }
    return row;
  }
}
