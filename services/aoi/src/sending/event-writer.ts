import { grown, SlotList } from '@fraynet/world';
import { foundSlots, type Grid } from '../interest/spatial-index.ts';
import type { Mirror, MirroredEvent } from '../mirror/mirror.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchPacker } from './batch-packer.ts';
import type { Pieces } from './pieces.ts';

/** The most pairs of an event and a player in one send. */
const MAX_PAIRS = 1 << 22;
/** The most events that wait for a viewer's next send. Later ones are dropped. */
const MAX_HELD_EVENTS = 256;

/** Works out once a send which players hear each unreliable event, and then writes each viewer's events. */
export class EventWriter {
  /** Counts of events, which the owner reads and resets. */
  sent = 0;
  dropped = 0;
  readonly #mirror: Mirror;
  readonly #pieces: Pieces;
  readonly #packer: BatchPacker;
  /** A player's slot and an event's index, for each event that a player hears, newest first. */
  readonly #pairs = new SlotList();
  /** The player in a slot hears the events whose indexes lie from `#starts[slot]` up to `#starts[slot + 1]`. */
  #heard = new Int32Array(0);
  #starts = new Int32Array(0);
  /** By event: the visibility groups that may see both it and every entity that it names. */
  #openTo = new Int32Array(0);
  readonly #held = new WeakMap<Viewer, MirroredEvent[]>();

  constructor(mirror: Mirror, pieces: Pieces, packer: BatchPacker) {
    this.#mirror = mirror;
    this.#pieces = pieces;
    this.#packer = packer;
  }

  /** Call once a send, before `write` and `hold`. It groups the pairs by player with a counting sort. */
  findAudiences(grid: Grid): void {
    const { store, events } = this.#mirror;
    const starts = (this.#starts = grown(this.#starts, store.slotLimit + 1).fill(0));
    this.#openTo = grown(this.#openTo, events.length);
    this.#pairs.length = 0;
    for (let index = events.length - 1; index >= 0; index--) this.#findAudience(index, grid);
    const { items, length } = this.#pairs;
    const heard = (this.#heard = grown(this.#heard, length / 2));
    for (let slot = 0, end = 0; slot <= store.slotLimit; slot++) starts[slot] = end += starts[slot];
    for (let at = 0; at < length; at += 2) heard[--starts[items[at]]] = items[at + 1];
  }

  /** Writes the viewer's events, oldest first. Once one does not fit, it and the rest are dropped. */
  write(viewer: Viewer, tick: number): void {
    const pieces = this.#pieces;
    let fits = true;
    if (viewer.skipped > 0) {
      for (const event of this.#held.get(viewer)?.splice(0) ?? [])
        fits = this.#count(fits && this.#packer.put(viewer, pieces.eventFor(viewer, event, tick)));
    }
    for (let at = this.#starts[viewer.slot], end = this.#starts[viewer.slot + 1]; at < end; at++) {
      const index = this.#heard[at];
      const event = this.#mirror.events[index];
      const isOpen = (this.#openTo[index] & viewer.groups) !== 0;
      if (!isOpen && !mayHear(viewer, event)) continue;
      fits &&= this.#packer.put(viewer, isOpen ? pieces.event(index, tick) : pieces.eventFor(viewer, event, tick));
      this.#count(fits);
    }
  }

  /** Keeps the events of a send that the viewer is left out of, for its next. */
  hold(viewer: Viewer): void {
    for (let at = this.#starts[viewer.slot]; at < this.#starts[viewer.slot + 1]; at++) {
      const event = this.#mirror.events[this.#heard[at]];
      const held = this.#held.get(viewer) ?? [];
      if (!mayHear(viewer, event)) continue;
      if (held.length === MAX_HELD_EVENTS) this.dropped++;
      else if (held.push(event) === 1) this.#held.set(viewer, held);
    }
  }

  #findAudience(index: number, grid: Grid): void {
    const { store, events, players, playerKind } = this.#mirror;
    const { layout, entity, x, y, z, visibleTo, lanes } = events[index];
    this.#openTo[index] = visibleTo;
    for (let i = layout.payload.laneCount; i < lanes.length; i++) this.#openTo[index] &= lanes[i];

    if (layout.audience === 'everyone') {
      for (let slot = 0; slot < store.slotLimit; slot++) if (players.has(slot)) this.#pair(slot, index);
    } else if (layout.audience === 'owner') {
      const slot = store.slotOf(entity);
      if (slot !== undefined) this.#pair(slot, index);
    } else {
      const found = grid.search(x, y, z, layout.audience.withinM);
      for (let i = 0; i < found; i++) if (store.kinds[foundSlots[i]] === playerKind) this.#pair(foundSlots[i], index);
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
