import { MalformedRowsError, RowsWriter, viewOf } from './packed-bytes.ts';

/*
 * The ghosts of a Border, little-endian. The id is f64, and all else is i32. Lanes are a game's quantized values; how
 * many follow a row is for its reader to work out from the game's layout. Replays hold these rows, so they cannot change.
 *
 *   | id | kind | components | visibleTo | lanes of each component in the mask |
 */
const KIND = 8;
const COMPONENTS = 12;
const VISIBLE_TO = 16;
const ENTITY_BYTES = 20;

export interface GhostRow {
  id: number;
  kind: number;
  /** A mask of the components whose lanes follow. */
  components: number;
  visibleTo: number;
}

export class GhostRowsWriter extends RowsWriter {
  entity(id: number, kind: number, components: number, visibleTo: number): void {
    const at = this.out.append(ENTITY_BYTES);
    const { view } = this.out;
    view.setFloat64(at, id, true);
    view.setInt32(at + KIND, kind, true);
    view.setInt32(at + COMPONENTS, components, true);
    view.setInt32(at + VISIBLE_TO, visibleTo, true);
  }

  lanes(lanes: Int32Array, from: number, count: number): void {
    const at = this.out.append(4 * count);
    const { view } = this.out;
    for (let i = 0; i < count; i++) view.setInt32(at + 4 * i, lanes[from + i], true);
  }
}

export class GhostRowsReader {
  readonly #view: DataView;
  readonly #length: number;
  #at = 0;

  constructor(rows: Uint8Array) {
    this.#view = viewOf(rows);
    this.#length = rows.length;
  }

  get isDone(): boolean {
    return this.#at === this.#length;
  }

  entity(row: GhostRow): void {
    const view = this.#view;
    const at = this.#advance(ENTITY_BYTES);
    row.id = view.getFloat64(at, true);
    if (!Number.isFinite(row.id)) throw new MalformedRowsError(`the id at byte ${at} is ${row.id}`);
    row.kind = view.getInt32(at + KIND, true);
    row.components = view.getInt32(at + COMPONENTS, true);
    row.visibleTo = view.getInt32(at + VISIBLE_TO, true);
  }

  /** Reads `count` lanes into place, and returns whether any of them changed. */
  lanes(lanes: Int32Array, to: number, count: number): boolean {
    const at = this.#advance(4 * count);
    let difference = 0;
    for (let i = 0; i < count; i++) {
      const lane = this.#view.getInt32(at + 4 * i, true);
      difference |= lane ^ lanes[to + i];
      lanes[to + i] = lane;
    }
    return difference !== 0;
  }

  skipLanes(count: number): void {
    this.#advance(4 * count);
  }

  #advance(bytes: number): number {
    const at = this.#at;
    if (at + bytes > this.#length) throw new MalformedRowsError(`the ghost's row at byte ${at} is cut short`);
    this.#at += bytes;
    return at;
  }
}
