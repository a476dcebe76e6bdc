import { BatchesWriter, type Batches } from '@fraynet/proto';
import { BatchItemWriter, type InputFeedback, type RecordForm } from '@fraynet/replication';
import { bitsFor, withoutHidden, type EntityId, type GameLayout } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import type { Mirror } from './mirror.ts';
import { forgetUsualRecords } from './usual-records.ts';
import type { Viewer } from './viewer.ts';

const FORMS = 4;
const NONE = -1;
const MAX_PIECES = 1 << 16;

/**
 * Encodes the items of batches as pieces of one bus message. An entity's record is encoded once for each form and
 * set of components that any viewer needs, and an event once; only what differs by viewer is encoded for each.
 */
export class Pieces {
  readonly message = new BatchesWriter();
  /** By piece. */
  readonly lengths = new Uint16Array(MAX_PIECES);
  readonly #mirror: Mirror;
  readonly #items: BatchItemWriter;
  /** By slot and form: the first of a chain of record pieces, each with its mask. */
  #firstRecords = new Int32Array(0);
  readonly #nextRecords = new Int32Array(MAX_PIECES);
  readonly #masks = new Int32Array(MAX_PIECES);
  #events = new Int32Array(0);

  constructor(layout: GameLayout, mirror: Mirror) {
    this.#mirror = mirror;
    this.#items = new BatchItemWriter(layout);
  }

  /** Starts a message. The mirror must not change until it is taken. */
  begin(): void {
    const { store, events } = this.#mirror;
    this.#items.handleBits = bitsFor(store.slotLimit);
    this.#firstRecords = grown(this.#firstRecords, store.slotLimit * FORMS).fill(NONE);
    forgetUsualRecords(store.slotLimit);
    this.#events = grown(this.#events, events.length).fill(NONE);
  }

  take(tick: number): Batches {
    return this.message.take(tick);
  }

  header(viewer: Viewer, tick: number): number {
    const { store } = this.#mirror;
    return this.#add(this.#items.header(tick, viewer.view, store.lanesAt(viewer.slot), store.bases[viewer.slot]));
  }

  own(viewer: Viewer, feedback: InputFeedback, mask: number): number {
    const { store } = this.#mirror;
    const censored = this.#censor(viewer, viewer.slot, mask);
    if (censored) return this.#add(this.#items.own(feedback, mask, censored, 0));
    return this.#add(this.#items.own(feedback, mask, store.lanesAt(viewer.slot), store.bases[viewer.slot]));
  }

  record(viewer: Viewer, form: RecordForm, slot: number, mask: number): number {
    const censored = this.#censor(viewer, slot, mask);
    const chain = slot * FORMS + form;
    if (!censored) {
      for (let piece = this.#firstRecords[chain]; piece !== NONE; piece = this.#nextRecords[piece]) {
        if (this.#masks[piece] === mask) return piece;
      }
    }
    const { store } = this.#mirror;
    const lanes = censored ?? store.lanesAt(slot);
    const base = censored ? 0 : store.bases[slot];
    const piece = this.#add(this.#items.record(form, slot, store.ids[slot], store.kindAt(slot), mask, lanes, base));
    if (censored) return piece;
    this.#masks[piece] = mask;
    this.#nextRecords[piece] = this.#firstRecords[chain];
    return (this.#firstRecords[chain] = piece);
  }

  despawn(slot: number): number {
    return this.#add(this.#items.despawn(slot));
  }

  event(viewer: Viewer, index: number, tick: number): number {
    const { layout, lanes, tick: eventTick } = this.#mirror.events[index];
    const { references, laneCount } = layout.payload;
    const isHidden = (id: EntityId, i: number): boolean =>
      id !== viewer.entity && (lanes[laneCount + i] & viewer.groups) === 0;
    const seen = withoutHidden(lanes, references, isHidden);
    if (seen === lanes && this.#events[index] !== NONE) return this.#events[index];
    const piece = this.#add(this.#items.event(layout, tick - eventTick, seen));
    if (seen === lanes) this.#events[index] = piece;
    return piece;
  }

  /** A copy of the entity's row for this viewer alone, if these components name an entity that it may not see. */
  #censor(viewer: Viewer, slot: number, mask: number): Int32Array | undefined {
    const { store, hiddenCount } = this.#mirror;
    if (hiddenCount === 0) return undefined;
    const kind = store.kindAt(slot);
    if ((mask & kind.referenceMask) === 0) return undefined;
    const row = store.lanesAt(slot).subarray(store.bases[slot], store.bases[slot] + kind.sentLanes);
    let seen = row;
    for (const { index, references } of kind.components) {
      if (mask & kind.referenceMask & (1 << index)) seen = this.#withoutHidden(viewer, seen, references);
    }
    return seen === row ? undefined : seen;
  }

  #withoutHidden(viewer: Viewer, lanes: Int32Array, references: readonly number[]): Int32Array {
    const isHidden = (id: EntityId): boolean => id !== viewer.entity && this.#mirror.isHiddenFrom(id, viewer.groups);
    return withoutHidden(lanes, references, isHidden);
  }

  #add(length: number): number {
    const piece = this.message.addPiece(this.#items.bytes, length);
    this.lengths[piece] = length;
    return piece;
  }
}
