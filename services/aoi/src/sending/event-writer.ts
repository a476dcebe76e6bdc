import type { ItemWriter } from '@fraynet/replication';
import { loadWide, storeWide } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import type { Mirror, MirroredEvent } from '../mirror/mirror.ts';
import type { Scene } from '../scene/scene.ts';
import { BOUND } from '../viewers/holdings.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Censor } from './censor.ts';
import type { SendParts } from './round-robin.ts';
import type { SharedItems } from './shared-items.ts';

/** The most pairs of an event and a player in one send. */
const MAX_PAIRS = 1 << 22;
/** The most events that wait for a viewer's next send. Later ones are dropped. */
const MAX_HELD_EVENTS = 256;
const NO_ITEM = -1;

/** One of a send's events, with what all its hearers share. */
interface SharedEvent {
  readonly event: MirroredEvent;
  /** The visibility groups that may see both it and every entity that it names. */
  readonly openTo: number;
  /** The slots of the entities that it names. It is empty if there are none, or if the mirror lacks any. */
  readonly named: readonly number[];
  /** How many of those the viewer that is being served knows by handle. */
  known: number;
  /** Its items, once they are encoded. A handle is much shorter than an id, but only some viewers know it. */
  byId: number;
  byHandle: number;
}

/** Works out once a send which players hear each unreliable event, and then writes each viewer's events. */
export class EventWriter {
  /** Counts of events, which the owner reads and resets. */
  sent = 0;
  dropped = 0;
  readonly #mirror: Mirror;
  readonly #scene: Scene;
  readonly #packer: BatchPacker;
  readonly #censor: Censor;
  readonly #writer: ItemWriter;
  readonly #items: SharedItems;
  #events: SharedEvent[] = [];
  /** A player's slot and an event's index, for each event that a player hears, newest first. */
  readonly #pairs = new SlotList();
  /** The player in a slot hears the events whose indexes lie from `#starts[slot]` up to `#starts[slot + 1]`. */
  #heard = new Int32Array(0);
  #starts = new Int32Array(0);
  readonly #held = new WeakMap<Viewer, MirroredEvent[]>();

  constructor(mirror: Mirror, { scene, packer, censor }: SendParts, writer: ItemWriter, items: SharedItems) {
    this.#mirror = mirror;
    this.#scene = scene;
    this.#packer = packer;
    this.#censor = censor;
    this.#writer = writer;
    this.#items = items;
  }

  /** Call once a send, before `write` and `hold`. It takes the mirror's events, and sorts them by who hears them. */
  findAudiences(): void {
    const { store, events } = this.#mirror;
    this.#events = events.splice(0).map((event) => this.#prepare(event));
    if (this.#events.length === 0) return;
    const starts = (this.#starts = grown(this.#starts, store.slotLimit + 1).fill(0));
    this.#pairs.length = 0;
    for (let index = this.#events.length - 1; index >= 0; index--) this.#findAudience(index);
    const { items, length } = this.#pairs;
    const heard = (this.#heard = grown(this.#heard, length / 2));
    for (let slot = 0, end = 0; slot <= store.slotLimit; slot++) starts[slot] = end += starts[slot];
    for (let at = 0; at < length; at += 2) heard[--starts[items[at]]] = items[at + 1];
  }

  hasAnyFor({ slot, skipped }: Viewer): boolean {
    return skipped > 0 || (this.#events.length > 0 && this.#starts[slot] < this.#starts[slot + 1]);
  }

  /** Writes the viewer's events, oldest first. Once one does not fit, it and the rest are dropped. */
  write(viewer: Viewer): void {
    const packer = this.#packer;
    let fits = true;
    if (viewer.skipped > 0) {
      for (const event of this.#held.get(viewer)?.splice(0) ?? [])
        fits = this.#count(fits && packer.share(viewer, this.#privateItemOf(viewer, event)));
    }
    if (this.#events.length === 0) return;
    this.#findKnown(viewer);
    for (let at = this.#starts[viewer.slot], end = this.#starts[viewer.slot + 1]; at < end; at++) {
      const shared = this.#events[this.#heard[at]];
      const isOpen = (shared.openTo & viewer.groups) !== 0;
      if (!isOpen && !mayHear(viewer, shared.event)) continue;
      fits &&= packer.share(viewer, isOpen ? this.#itemOf(shared) : this.#privateItemOf(viewer, shared.event));
      this.#count(fits);
    }
  }

  /** Keeps the events of a send that the viewer is left out of, for its next. */
  hold(viewer: Viewer): void {
    if (this.#events.length === 0) return;
    for (let at = this.#starts[viewer.slot]; at < this.#starts[viewer.slot + 1]; at++) {
      const { event } = this.#events[this.#heard[at]];
      const held = this.#held.get(viewer) ?? [];
      if (!mayHear(viewer, event)) continue;
      if (held.length === MAX_HELD_EVENTS) this.dropped++;
      else if (held.push(event) === 1) this.#held.set(viewer, held);
    }
  }

  #prepare(event: MirroredEvent): SharedEvent {
    const { layout, lanes, visibleTo } = event;
    const { references, laneCount } = layout.payload;
    const openTo = references.reduce((groups, _, i) => groups & lanes[laneCount + i], visibleTo);
    const ids = references.map((at) => loadWide(lanes, at)).filter((id) => id !== 0);
    const slots = ids.map((id) => this.#mirror.store.slotOf(id) ?? -1);
    return { event, openTo, named: slots.includes(-1) ? [] : slots, known: 0, byId: NO_ITEM, byHandle: NO_ITEM };
  }

  /** In a crowd each look-up misses the CPU's cache, and in a loop of their own those misses overlap. */
  #findKnown({ slot, holdings }: Viewer): void {
    for (let at = this.#starts[slot], end = this.#starts[slot + 1]; at < end; at++) {
      const shared = this.#events[this.#heard[at]];
      shared.known = 0;
      for (const named of shared.named) shared.known += Number(holdings.has(BOUND, named));
    }
  }

  #itemOf(shared: SharedEvent): number {
    const { event, named, known } = shared;
    if (known === 0 || known < named.length) {
      if (shared.byId === NO_ITEM) shared.byId = this.#encode(event, false, event.lanes);
      return shared.byId;
    }
    if (shared.byHandle === NO_ITEM) {
      const lanes = event.lanes.slice();
      let next = 0;
      for (const at of event.layout.payload.references)
        if (loadWide(lanes, at) !== 0) storeWide(named[next++] + 1, lanes, at);
      shared.byHandle = this.#encode(event, true, lanes);
    }
    return shared.byHandle;
  }

  /** A copy for this viewer alone, without the references that it may not read. */
  #privateItemOf(viewer: Viewer, event: MirroredEvent): number {
    return this.#encode(event, false, this.#censor.payloadOf(viewer, event));
  }

  #encode({ layout, tick }: MirroredEvent, isByHandle: boolean, lanes: Int32Array): number {
    const length = this.#writer.event(layout, this.#scene.tick - tick, isByHandle, lanes);
    return this.#items.add(this.#writer.view, length);
  }

  #findAudience(index: number): void {
    const { store, players, playerKind } = this.#mirror;
    const { layout, entity, x, y, z } = this.#events[index].event;
    if (layout.audience === 'everyone') {
      for (let slot = 0; slot < store.slotLimit; slot++) if (players.has(slot)) this.#pair(slot, index);
    } else if (layout.audience === 'owner') {
      const slot = store.slotOf(entity);
      if (slot !== undefined) this.#pair(slot, index);
    } else {
      const { slots, length } = this.#scene.neighbours.search(x, y, z, layout.audience.withinM);
      for (let i = 0; i < length; i++) if (store.kinds[slots[i]] === playerKind) this.#pair(slots[i], index);
    }
  }

  #pair(player: number, event: number): void {
    if (this.#pairs.length === 2 * MAX_PAIRS) {
      this.dropped++;
      return;
    }
    this.#pairs.push(player);
    this.#pairs.push(event);
    this.#starts[player]++;
  }

  #count(isSent: boolean): boolean {
    if (isSent) this.sent++;
    else this.dropped++;
    return isSent;
  }
}

function mayHear(viewer: Viewer, { entity, visibleTo }: MirroredEvent): boolean {
  return (visibleTo & viewer.groups) !== 0 || entity === viewer.entity;
}
