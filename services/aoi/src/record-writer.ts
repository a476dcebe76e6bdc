import { ANCHOR, BINDING, PROMOTED, type RecordForm } from '@fraynet/replication';
import { Detail } from '@fraynet/schema';
import { recordEntry } from './batch-log.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Mirror } from './mirror.ts';
import type { Pieces } from './pieces.ts';
import { ANCHOR_SHIFT, LENGTH_SHIFT, noteUsualRecord, usualRow } from './usual-records.ts';
import { BOUND, MOVING, OWED, SENT, type Viewer } from './viewer.ts';

/** As what is owed: all that the tier includes. */
export const EVERY_COMPONENT = -1;

/** Gives an entity its turn the long way, which holds for every case; and notes the record if others can use it. */
export class RecordWriter {
  tick = 0;
  readonly #mirror: Mirror;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;

  constructor(mirror: Mirror, pieces: Pieces, packer: BatchPacker) {
    this.#mirror = mirror;
    this.#pieces = pieces;
    this.#packer = packer;
  }

  /** Sends the changes of the last `age` ticks, and what is owed. Returns false if that does not fit. */
  write(viewer: Viewer, form: RecordForm, slot: number, age: number, owedMask: number): boolean {
    const { store, hiddenCount } = this.#mirror;
    const { flags } = viewer;
    const { countAt, maskAt, referenceMask } = store.kindAt(slot);
    const detail = form === PROMOTED ? Detail.near : form;
    let changed = 0;
    let leastAge = 1;
    let greatestAge = Infinity;
    for (let component = 0; component < countAt[detail]; component++) {
      const sinceChange = this.tick - store.changedTick(slot, component);
      if (sinceChange < age) changed |= 1 << component;
      if (sinceChange < age) leastAge = Math.max(leastAge, sinceChange + 1);
      else greatestAge = Math.min(greatestAge, sinceChange);
    }
    const news = changed | (owedMask & maskAt[detail]);
    let mask = news | (flags[slot] & MOVING ? ANCHOR : 0);
    // Any of an entity's first records may be the one that spawns it on the client, so each can.
    if (mask !== 0 && (flags[slot] & BOUND) === 0) mask |= BINDING | ANCHOR | maskAt[Detail.far];
    const piece = mask === 0 ? 0 : this.#pieces.record(viewer, form, slot, mask);
    const length = mask === 0 ? 0 : this.#pieces.lengths[piece];
    const entry = recordEntry(slot, mask);

    const isForAnyViewer = hiddenCount === 0 || (mask & referenceMask) === 0;
    if (mask === changed && form !== PROMOTED && isForAnyViewer) {
      const record = piece | (length << LENGTH_SHIFT) | ((mask & ANCHOR) << ANCHOR_SHIFT);
      noteUsualRecord(usualRow(slot, form), leastAge, greatestAge, record, entry);
    }

    if (mask === 0) return true;
    if (!this.#packer.put(viewer, piece, length, entry)) return false;
    if (mask & BINDING) this.#packer.awaitLast();
    flags[slot] = (flags[slot] & ~(OWED | MOVING)) | SENT | (news & ANCHOR ? MOVING : 0);
    return true;
  }
}
