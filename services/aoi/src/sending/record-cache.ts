import {
  ANCHOR,
  BODY_WORD_BITS,
  codecsOf,
  Head,
  HEAD_BITS,
  Pose,
  RecordBodies,
  type KindCodec,
} from '@fraynet/replication';
import { Detail, type GameLayout } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import type { Scene } from '../scene/scene.ts';
import { entryOf, SLOT_SHIFT, WAS_MOVING } from '../viewers/members.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { Censor } from './censor.ts';
import { Memo, MISSING } from './memo.ts';

/*
 * In a crowd most viewers need the same record of an entity: what has changed since the tier's last regular visit. The
 * cache has a row for each slot, with that record ready for the wire. Ticks are kept as their low 32 bits.
 *
 *   | status | complete since | x | z | y | its body's first word | a short body's bits, or else its place | what a loss owes |
 *
 * The record has all that has changed after the tick in `COMPLETE_SINCE`. The low bits of the status are those that a
 * member's entry must have for the record to be all that it needs, so that one comparison checks both.
 */
export const STATUS = 0;
export const COMPLETE_SINCE = 1;
export const X = 2;
export const Z = 3;
export const Y = 4;
export const HEADER = 5;
export const BODY = 6;
export const LOSS_ENTRY = 7;
export const ROW_SHIFT = 3;

/** The status of a row that must be prepared before any use, and of one whose entity needs no record. */
const STALE = 0;
export const QUIET = 2;
/**
 * Any other status has these above the entry's bits. A frame stands for a position field, and is the index of the first
 * kind that has it, plus one. Kinds of one frame can share a window.
 */
export const IS_GROUNDED = 1 << SLOT_SHIFT;
const FRAME_SHIFT = SLOT_SHIFT + 1;
export const KIND_SHIFT = FRAME_SHIFT + 9;

/** In the memo, this bit of a mask marks a bound record, and the next makes sure that no mask is 0. */
const IS_BOUND_RECORD = 1 << 29;
const NOT_ZERO = 1 << 30;

/** See `newsSince`. No component has this bit. */
export const MOVED = 1 << 30;

/** The records of the near or the mid tier. Each is encoded at most once in a send. */
export class RecordCache {
  /** It is replaced when it grows. */
  rows = new Int32Array(0);
  readonly bodies = new RecordBodies();
  readonly detail: typeof Detail.near | typeof Detail.mid;
  readonly #codecs: readonly KindCodec[];
  readonly #frames: readonly number[];
  readonly #scene: Scene;
  readonly #censor: Censor;
  /** The other bodies that viewers can share, by slot and mask. */
  readonly #memo = new Memo();
  /** The slots whose rows hold for this send alone. */
  readonly #live = new SlotList();
  /** By slot: its tail, and when that last changed. */
  #tails = new Int32Array(0);
  #tailTicks = new Float64Array(0);
  /** The tick of the last regular visit. */
  #sinceTick = 0;
  readonly #pose = new Pose();

  constructor(layout: GameLayout, detail: RecordCache['detail'], scene: Scene, censor: Censor) {
    this.detail = detail;
    this.#codecs = codecsOf(layout, detail);
    const { list } = layout.kinds;
    this.#frames = list.map(({ axes }) => 1 + list.findIndex((kind) => kind.axes === axes));
    this.#scene = scene;
    this.#censor = censor;
  }

  /**
   * Call before each send, with the tick at which most members that are due now had their last visit, and
   * about how many visits there will be.
   */
  begin(sinceTick: number, visits: number): void {
    const scene = this.#scene;
    const rows = (this.rows = grown(this.rows, scene.store.slotLimit << ROW_SHIFT));
    this.#tails = grown(this.#tails, scene.store.slotLimit);
    this.#tailTicks = grown(this.#tailTicks, scene.store.slotLimit);
    this.#sinceTick = sinceTick;
    for (const { items, length } of [this.#live, scene.changed])
      for (let i = 0; i < length; i++) rows[(items[i] << ROW_SHIFT) + STATUS] = STALE;
    this.#live.length = 0;
    this.bodies.clear();
    this.#memo.clear();
    const { items, length } = scene.changed;
    for (let i = 0; i < length; i++) {
      if (scene.store.reaches[items[i]] < this.detail) continue;
      this.#noteTail(items[i]);
      // One pass in the order of memory costs less than a miss for each, unless few of the rows will be needed.
      if (visits >= length) this.prepare(items[i]);
    }
  }

  codecOfKind(kind: number): KindCodec {
    return this.#codecs[kind];
  }

  codecOf(slot: number): KindCodec {
    return this.#codecs[this.#scene.store.kinds[slot]];
  }

  /** The status of a record that suits a context, apart from the bits of the entry. */
  statusOf({ kind }: KindCodec, isGrounded: boolean): number {
    return (kind.index << KIND_SHIFT) | (this.#frames[kind.index] << FRAME_SHIFT) | (isGrounded ? IS_GROUNDED : 0);
  }

  /** Returns false if the row was ready already. */
  prepare(slot: number): boolean {
    const { rows } = this;
    const row = slot << ROW_SHIFT;
    if (rows[row + STATUS] !== STALE) return false;
    const { store, tick } = this.#scene;
    const codec = this.codecOf(slot);
    const movedTick = store.changedTick(slot, 0);

    // What viewers do not read alike is left out, so that each one who lacks it gets a record of its own.
    const hasMoved = movedTick > this.#sinceTick;
    const { censoredMask } = codec.kind;
    let mask = 0;
    let completeSince = hasMoved ? 0 : movedTick;
    for (let i = 0; i < codec.count; i++) {
      const changedTick = i === 0 ? this.#tailTicks[slot] : store.changedTick(slot, i);
      if (changedTick > this.#sinceTick && (censoredMask & (1 << i)) === 0) mask |= 1 << i;
      else if (changedTick > completeSince) completeSince = changedTick;
    }
    rows[row + COMPLETE_SINCE] = Math.max(completeSince, tick - 2 ** 30);
    if (!hasMoved && mask === 0) {
      rows[row + STATUS] = QUIET;
      return true;
    }

    const lanes = store.lanesAt(slot);
    const base = store.bases[slot];
    const pose = this.#pose;
    codec.locate(lanes, base, pose);
    rows[row + STATUS] = this.statusOf(codec, pose.isGrounded) | (hasMoved ? WAS_MOVING : 0);
    rows[row + X] = pose.x;
    rows[row + Z] = pose.z;
    rows[row + Y] = pose.y;
    if (mask === 0 || (mask === ANCHOR && codec.hasShortTail)) {
      rows[row + HEADER] = mask === 0 ? Head.position : (codec.tailBits << HEAD_BITS) | Head.anchor;
      rows[row + BODY] = mask === 0 ? 0 : this.#tails[slot];
    } else {
      const body = this.bodies.add(codec, 0, mask, lanes, base);
      const header = (rows[row + HEADER] = this.bodies.words[body]);
      rows[row + BODY] = header >> HEAD_BITS > BODY_WORD_BITS ? body : this.bodies.words[body + 1];
    }
    // A lost position needs no repair, since another is to follow.
    rows[row + LOSS_ENTRY] = mask === 0 ? 0 : entryOf(slot, mask);
    this.#live.push(slot);
    return true;
  }

  /** The pose of a slot that is prepared. It lasts until the next call. */
  poseOf(slot: number): Pose {
    const { rows } = this;
    const { store } = this.#scene;
    const pose = this.#pose;
    const row = slot << ROW_SHIFT;
    if (rows[row + STATUS] === QUIET) {
      this.codecOf(slot).locate(store.lanesAt(slot), store.bases[slot], pose);
    } else {
      pose.x = rows[row + X];
      pose.y = rows[row + Y];
      pose.z = rows[row + Z];
      pose.isGrounded = (rows[row + STATUS] & IS_GROUNDED) !== 0;
    }
    return pose;
  }

  /**
   * What a viewer who was up to date at `knownTick` lacks of a slot that is prepared. A lack of the position alone is
   * `MOVED`, and the anchor's bit stands for its tail.
   */
  newsSince(viewer: Viewer, slot: number, knownTick: number): number {
    const { guardedMask, censoredMask } = this.codecOf(slot).kind;
    const lacked = this.#changesSince(viewer, slot, knownTick);
    if (guardedMask === 0 || knownTick <= this.#sinceTick) return lacked;
    // It must be what the cache would have given, or its form would tell that a withheld component has changed.
    return lacked | (this.#changesSince(viewer, slot, this.#sinceTick) & ~censoredMask);
  }

  /** The body of any record, as a place in `bodies`. */
  bodyOf(viewer: Viewer, slot: number, mask: number, isBound: boolean): number {
    const bits = mask | NOT_ZERO | (isBound ? 0 : IS_BOUND_RECORD);
    const known = this.#memo.get(slot, bits);
    if (known !== MISSING) return known;
    const { lanes, base } = this.#censor.rowOf(viewer, slot, mask);
    const body = this.bodies.add(this.codecOf(slot), isBound ? 0 : this.#scene.store.ids[slot], mask, lanes, base);
    if (this.#censor.isAlikeForAll(slot, mask)) this.#memo.set(slot, bits, body);
    return body;
  }

  #changesSince(viewer: Viewer, slot: number, tick: number): number {
    const news = this.#censor.newsSince(viewer, slot, this.detail, tick);
    return (news & ~ANCHOR) | (news & ANCHOR ? MOVED : 0) | (this.#tailTicks[slot] > tick ? ANCHOR : 0);
  }

  #noteTail(slot: number): void {
    const { store } = this.#scene;
    const codec = this.codecOf(slot);
    const tail = codec.hasShortTail ? codec.tailOf(store.lanesAt(slot), store.bases[slot]) : ~this.#tails[slot];
    if (tail !== this.#tails[slot]) this.#tailTicks[slot] = store.changedTick(slot, 0);
    this.#tails[slot] = tail;
  }
}
