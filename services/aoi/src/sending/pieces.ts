import { BatchesWriter, MAX_PIECES } from '@fraynet/bus';
import { BatchItemWriter, BINDING, FORMS, PROMOTED, type InputFeedback, type RecordForm } from '@fraynet/replication';
import { bitsFor, Detail, withoutHidden, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { grown } from '@fraynet/world';
import { MAX_SLOTS, type Mirror, type MirroredEvent } from '../mirror/mirror.ts';
import { entryOf, NO_ENTRY } from '../viewers/tracked-list.ts';
import type { Viewer } from '../viewers/viewer.ts';

const NONE = -1;
/** No record has this mask, so a slot's despawn is kept under it. */
const DESPAWN = 0;

// By piece: its length, and its entry for the batch log. A shared record also has a mask, and the next in its chain.
const lengths = new Int32Array(MAX_PIECES);
const entries = new Int32Array(MAX_PIECES);
const masks = new Int32Array(MAX_PIECES);
const nextRecords = new Int32Array(MAX_PIECES);
/** By slot and form: the first of a chain of record pieces, each with its mask. */
const firstRecords = new Int32Array(MAX_SLOTS * FORMS);

/**
 * Encodes the items of batches as pieces of one bus message. An entity's record is encoded once for each form and
 * set of components that any viewer needs, and an event once; only what differs by viewer is encoded for each.
 */
export class Pieces {
  readonly message = new BatchesWriter();
  readonly #mirror: Mirror;
  readonly #items: BatchItemWriter;
  #events = new Int32Array(0);

  constructor(layout: GameLayout, mirror: Mirror) {
    this.#mirror = mirror;
    this.#items = new BatchItemWriter(layout);
  }

  /** What each of the message's pieces is about. */
  get entries(): Int32Array {
    return entries.subarray(0, MAX_PIECES - this.message.piecesLeft);
  }

  /** Starts a message. The mirror must not change until it is taken. */
  begin(): void {
    const { store, events } = this.#mirror;
    this.#items.handleBits = bitsFor(store.slotLimit);
    firstRecords.fill(NONE, 0, store.slotLimit * FORMS);
    this.#events = grown(this.#events, events.length).fill(NONE);
  }

  lengthOf(piece: number): number {
    return lengths[piece];
  }

  entryOf(piece: number): number {
    return entries[piece];
  }

  header({ view, slot }: Viewer, tick: number): number {
    const { store } = this.#mirror;
    return this.#add(this.#items.header(tick, view, store.lanesAt(slot), store.bases[slot]), NO_ENTRY);
  }

  /** The viewer's own state: all that has changed since the last one that it acked. */
  own(viewer: Viewer, feedback: InputFeedback): number {
    const { store, privateInput } = this.#mirror;
    const { slot, ownAckedTick, regroupedTick } = viewer;
    const kind = store.kindAt(slot);
    const mask =
      store.changedSince(slot, kind.countAt[Detail.owner], ownAckedTick) |
      (privateInput?.changedSince(slot, ownAckedTick) ?? 0) |
      (ownAckedTick < regroupedTick ? kind.referenceMask : 0);
    const censored = this.#censor(viewer, slot, kind, mask);
    const row = privateInput ? privateInput.withWholeInput(slot, censored) : censored;
    const length = this.#items.own(feedback, mask, row ?? store.lanesAt(slot), row ? 0 : store.bases[slot]);
    return this.#add(length, NO_ENTRY);
  }

  /** The record that viewers share, with nothing hidden or withheld. */
  record(form: RecordForm, slot: number, kind: KindLayout, mask: number): number {
    const chain = slot * FORMS + form;
    const known = find(chain, mask);
    if (known !== NONE) return known;
    const { store } = this.#mirror;
    return link(chain, mask, this.#encode(form, slot, kind, mask, store.lanesAt(slot), store.bases[slot]));
  }

  recordFor(viewer: Viewer, form: RecordForm, slot: number, kind: KindLayout, mask: number): number {
    let censored = this.#censor(viewer, slot, kind, mask);
    if (mask & kind.guardedMask) censored = this.#mirror.guards.blank(slot, mask, viewer.groups, censored);
    return censored ? this.#encode(form, slot, kind, mask, censored, 0) : this.record(form, slot, kind, mask);
  }

  despawn(slot: number): number {
    const chain = slot * FORMS + PROMOTED;
    const known = find(chain, DESPAWN);
    return known !== NONE ? known : link(chain, DESPAWN, this.#add(this.#items.despawn(slot), entryOf(slot, 0)));
  }

  /** The copy of one of the mirror's events that viewers share, with nothing hidden. */
  event(index: number, tick: number): number {
    if (this.#events[index] === NONE) this.#events[index] = this.#encodeEvent(this.#mirror.events[index], tick);
    return this.#events[index];
  }

  /** A copy for this viewer alone, without the references that it may not read. */
  eventFor(viewer: Viewer, event: MirroredEvent, tick: number): number {
    const { references, laneCount } = event.layout.payload;
    const isHidden = (id: EntityId, i: number): boolean =>
      id !== viewer.entity && (event.lanes[laneCount + i] & viewer.groups) === 0;
    return this.#encodeEvent(event, tick, withoutHidden(event.lanes, references, isHidden));
  }

  #encode(form: RecordForm, slot: number, kind: KindLayout, mask: number, lanes: Int32Array, base: number): number {
    // An id may be too large to pass without an allocation, so it is read only when the record needs it.
    const id = mask & BINDING ? this.#mirror.store.ids[slot] : 0;
    const length = this.#items.record(form, slot, id, kind, mask, lanes, base);
    return this.#add(length, entryOf(slot, mask & ~BINDING));
  }

  #encodeEvent(event: MirroredEvent, tick: number, lanes = event.lanes): number {
    return this.#add(this.#items.event(event.layout, tick - event.tick, lanes), NO_ENTRY);
  }

  /** A copy of the entity's row for this viewer alone, if these components name an entity that it may not see. */
  #censor(viewer: Viewer, slot: number, kind: KindLayout, mask: number): Int32Array | undefined {
    if ((mask & kind.referenceMask) === 0) return undefined;
    const isOpen = (this.#mirror.references.readersOfAll(slot, mask) & viewer.groups) !== 0;
    return isOpen ? undefined : this.#withoutHidden(viewer, slot, kind, mask);
  }

  #withoutHidden(viewer: Viewer, slot: number, kind: KindLayout, mask: number): Int32Array | undefined {
    const { store } = this.#mirror;
    const isHidden = (id: EntityId): boolean =>
      id !== viewer.entity && (this.#mirror.references.readersOf(id) & viewer.groups) === 0;
    const row = store.lanesAt(slot).subarray(store.bases[slot], store.bases[slot] + kind.sentLanes);
    let seen = row;
    for (const { index, references } of kind.components) {
      if (mask & kind.referenceMask & (1 << index)) seen = withoutHidden(seen, references, isHidden);
    }
    return seen === row ? undefined : seen;
  }

  #add(length: number, entry: number): number {
    const piece = this.message.addPiece(this.#items.bytes, length);
    lengths[piece] = length;
    entries[piece] = entry;
    return piece;
  }
}

function find(chain: number, mask: number): number {
  let piece = firstRecords[chain];
  while (piece !== NONE && masks[piece] !== mask) piece = nextRecords[piece];
  return piece;
}

function link(chain: number, mask: number, piece: number): number {
  masks[piece] = mask;
  nextRecords[piece] = firstRecords[chain];
  return (firstRecords[chain] = piece);
}
