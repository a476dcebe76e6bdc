import { ANCHOR, BINDING, PROMOTED, type RecordForm } from '@fraynet/replication';
import { Detail } from '@fraynet/schema';
import { recordEntry } from './batch-log.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Mirror } from './mirror.ts';
import type { Pieces } from './pieces.ts';
import {
  ENTRY,
  FROM_TICK,
  LENGTH,
  MOTION,
  PIECE,
  ROW_TICKS,
  ROW_WORDS,
  UNTIL_TICK,
  usualRow,
  type UsualRecords,
} from './usual-records.ts';
import { BOUND, MOVING, OWED, SENT, type Viewer } from './viewer.ts';

/** Gives an entity its turn: sends the viewer whatever it lacks of it. Each method returns false if that does not fit. */
export class RecordWriter {
  /** How many records it has written. */
  count = 0;
  readonly #mirror: Mirror;
  readonly #pieces: Pieces;
  readonly #usual: UsualRecords;
  readonly #packer: BatchPacker;

  constructor(mirror: Mirror, pieces: Pieces, packer: BatchPacker) {
    this.#mirror = mirror;
    this.#pieces = pieces;
    this.#usual = pieces.usual;
    this.#packer = packer;
  }

  /** The aoi's hottest path: a viewer that is owed nothing but the changes since `knownTick`. */
  writeChanges(viewer: Viewer, flags: Uint8Array, tier: Detail, slot: number, knownTick: number): boolean {
    const { ticks, words } = this.#usual;
    const row = usualRow(slot, tier);
    const at = row * ROW_WORDS;
    const motion = words[at + MOTION];
    const isUsual =
      knownTick >= ticks[row * ROW_TICKS + FROM_TICK] &&
      knownTick < ticks[row * ROW_TICKS + UNTIL_TICK] &&
      ((flags[slot] & (BOUND | MOVING)) | motion) === (BOUND | motion);
    if (!isUsual) return this.write(viewer, tier, slot, knownTick, 0);
    const length = words[at + LENGTH];
    if (length === 0) return true;
    if (!this.#packer.put(viewer, words[at + PIECE], length, words[at + ENTRY])) return false;
    flags[slot] |= motion;
    this.count++;
    return true;
  }

  write(viewer: Viewer, form: RecordForm, slot: number, knownTick: number, owedMask: number): boolean {
    const { store, hiddenCount } = this.#mirror;
    const { flags } = viewer;
    const { countAt, maskAt, referenceMask } = store.kindAt(slot);
    const detail = form === PROMOTED ? Detail.near : form;
    const changed = store.changedSince(slot, countAt[detail], knownTick);
    const news = changed | (owedMask & maskAt[detail]);
    const motion = news & ANCHOR ? MOVING : 0;
    let mask = news | (flags[slot] & MOVING ? ANCHOR : 0);
    // Any of an entity's first records may be the one that spawns it on the client, so each can.
    if (mask !== 0 && (flags[slot] & BOUND) === 0) mask |= BINDING | ANCHOR | maskAt[Detail.far];
    const piece = mask === 0 ? 0 : this.#pieces.record(viewer, form, slot, mask);
    const length = mask === 0 ? 0 : this.#pieces.lengths[piece];
    const entry = recordEntry(slot, mask);

    const isForAnyViewer = hiddenCount === 0 || (mask & referenceMask) === 0;
    if (mask === changed && form !== PROMOTED && isForAnyViewer) {
      const { words } = this.#usual;
      const row = usualRow(slot, form);
      this.#noteSpan(row, slot, countAt[detail], changed);
      words[row * ROW_WORDS + PIECE] = piece;
      words[row * ROW_WORDS + LENGTH] = length;
      words[row * ROW_WORDS + ENTRY] = entry;
      words[row * ROW_WORDS + MOTION] = motion;
    }

    if (mask === 0) return true;
    if (!this.#packer.put(viewer, piece, length, entry)) return false;
    if (mask & BINDING) this.#packer.awaitLast();
    flags[slot] = (flags[slot] & ~(OWED | MOVING)) | SENT | motion;
    this.count++;
    return true;
  }

  /** Works out the known ticks from which exactly these components have changed. */
  #noteSpan(row: number, slot: number, count: number, changed: number): void {
    let fromTick = -Infinity;
    let untilTick = Infinity;
    for (let component = 0; component < count; component++) {
      const tick = this.#mirror.store.changedTick(slot, component);
      if (changed & (1 << component)) untilTick = Math.min(untilTick, tick);
      else fromTick = Math.max(fromTick, tick);
    }
    this.#usual.ticks[row * ROW_TICKS + FROM_TICK] = fromTick;
    this.#usual.ticks[row * ROW_TICKS + UNTIL_TICK] = untilTick;
  }
}
