import { MalformedRowsError, RowsWriter, viewOf } from './packed-bytes.ts';

/*
 * The rows of a RegionState, little-endian. Ids, ticks and metres are f64, and all else is i32. Lanes are a game's
 * quantized values; how many follow a row is for its reader to work out from the game's layout.
 *
 *   entities   | id | kind | components | visibleTo | lanes of each component in the mask |
 *   players    | entity | inputTick | slackMs | missedInputs | groups | count | promoted ids |
 *   events     | event | tick | entity | x | y | z | visibleTo | lanes of the payload | visibleTo of each entity it names |
 */
const KIND = 8;
const COMPONENTS = 12;
const VISIBLE_TO = 16;
const ENTITY_BYTES = 20;

const INPUT_TICK = 8;
const SLACK_MS = 16;
const MISSED_INPUTS = 20;
const GROUPS = 24;
const PROMOTED_COUNT = 28;
const PLAYER_BYTES = 32;

export interface EntityRow {
  id: number;
  kind: number;
  /** A mask of the components whose lanes follow. */
  components: number;
  visibleTo: number;
}

export interface PlayerRow {
  entity: number;
  /** The newest input of a message that arrived since the last state, or 0 if none did. */
  inputTick: number;
  /** How much later that message could have arrived with all its news still in time. Negative if some was late. */
  slackMs: number;
  /** How many ticks have run without this player's input. */
  missedInputs: number;
  groups: number;
  readonly promoted: number[];
}

export interface EventRow {
  event: number;
  tick: number;
  /** The entity that the audience is measured from, or 0, with its place and visibility when it was emitted. */
  entity: number;
  x: number;
  y: number;
  z: number;
  visibleTo: number;
}

export class StateRowsWriter extends RowsWriter {
  entity(id: number, kind: number, components: number, visibleTo: number): void {
    const at = this.out.append(ENTITY_BYTES);
    const { view } = this.out;
    view.setFloat64(at, id, true);
    view.setInt32(at + KIND, kind, true);
    view.setInt32(at + COMPONENTS, components, true);
    view.setInt32(at + VISIBLE_TO, visibleTo, true);
  }

  player(row: Readonly<PlayerRow>): void {
    const { promoted } = row;
    const at = this.out.append(PLAYER_BYTES + 8 * promoted.length);
    const { view } = this.out;
    view.setFloat64(at, row.entity, true);
    view.setFloat64(at + INPUT_TICK, row.inputTick, true);
    view.setInt32(at + SLACK_MS, row.slackMs, true);
    view.setInt32(at + MISSED_INPUTS, row.missedInputs, true);
    view.setInt32(at + GROUPS, row.groups, true);
    view.setInt32(at + PROMOTED_COUNT, promoted.length, true);
    for (let i = 0; i < promoted.length; i++) view.setFloat64(at + PLAYER_BYTES + 8 * i, promoted[i], true);
  }

  event(row: Readonly<EventRow>): void {
    this.#int(row.event);
    this.#float(row.tick);
    this.#float(row.entity);
    this.#float(row.x);
    this.#float(row.y);
    this.#float(row.z);
    this.#int(row.visibleTo);
  }

  lanes(lanes: Int32Array, from: number, count: number): void {
    const at = this.out.append(4 * count);
    const { view } = this.out;
    for (let i = 0; i < count; i++) view.setInt32(at + 4 * i, lanes[from + i], true);
  }

  #int(value: number): void {
    const at = this.out.append(4);
    this.out.view.setInt32(at, value, true);
  }

  #float(value: number): void {
    const at = this.out.append(8);
    this.out.view.setFloat64(at, value, true);
  }
}

export class StateRowsReader {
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

  entity(row: EntityRow): void {
    const view = this.#view;
    const at = this.#advance(ENTITY_BYTES);
    row.id = this.#floatAt(at);
    row.kind = view.getInt32(at + KIND, true);
    row.components = view.getInt32(at + COMPONENTS, true);
    row.visibleTo = view.getInt32(at + VISIBLE_TO, true);
  }

  player(row: PlayerRow): void {
    const view = this.#view;
    const at = this.#advance(PLAYER_BYTES);
    row.entity = this.#floatAt(at);
    row.inputTick = this.#floatAt(at + INPUT_TICK);
    row.slackMs = view.getInt32(at + SLACK_MS, true);
    row.missedInputs = view.getInt32(at + MISSED_INPUTS, true);
    row.groups = view.getInt32(at + GROUPS, true);
    // Read unsigned, a negative count runs past the end like any other that is too large.
    const count = view.getUint32(at + PROMOTED_COUNT, true);
    for (let i = 0; i < count; i++) row.promoted[i] = this.#float();
    if (row.promoted.length > count) row.promoted.length = count;
  }

  event(): EventRow {
    return {
      event: this.#int(),
      tick: this.#float(),
      entity: this.#float(),
      x: this.#float(),
      y: this.#float(),
      z: this.#float(),
      visibleTo: this.#int(),
    };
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

  #int(): number {
    return this.#view.getInt32(this.#advance(4), true);
  }

  #float(): number {
    return this.#floatAt(this.#advance(8));
  }

  #floatAt(at: number): number {
    const value = this.#view.getFloat64(at, true);
    if (!Number.isFinite(value)) throw new MalformedRowsError(`the number before byte ${at + 8} is ${value}`);
    return value;
  }

  #advance(bytes: number): number {
    const at = this.#at;
    if (at + bytes > this.#length) throw new MalformedRowsError(`the state row at byte ${at} is cut short`);
    this.#at += bytes;
    return at;
  }
}
