import type { GameLayout } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import type { Mirror } from './mirror.ts';
import { foundSlots, foundSquared, type Neighbours } from './neighbours.ts';

/** Past this many new entities in one send, it is cheaper to let each viewer find them in its own time. */
const MAX_ANNOUNCED = 256;
/** The most pairs of an event and a player in one send. */
const MAX_LINKS = 1 << 22;

/** What one send has for each player, by the slot of its entity: events, and word of entities that appeared close by. */
export class Audiences {
  /** The positions of each player's events, oldest first, from its start up to that of the next slot. */
  heard = new Int32Array(0);
  starts = new Int32Array(0);
  /** The squared distance to the closest entity that has just spawned, arrived or shown itself. */
  appearedSquared = new Float64Array(0);
  /** By event: the groups that may see both it and every entity that it names. */
  openTo = new Int32Array(0);
  droppedEvents = 0;
  /** Pairs of a player and an event, newest first. */
  readonly #links = new SlotList();
  readonly #layout: GameLayout;
  readonly #mirror: Mirror;
  readonly #neighbours: Neighbours;

  constructor(layout: GameLayout, mirror: Mirror, neighbours: Neighbours) {
    this.#layout = layout;
    this.#mirror = mirror;
    this.#neighbours = neighbours;
  }

  gather(): void {
    const { store, events } = this.#mirror;
    const starts = (this.starts = grown(this.starts, store.slotLimit + 1).fill(0));
    this.openTo = grown(this.openTo, events.length);
    this.#links.length = 0;
    this.#announceAppeared();
    for (let index = events.length - 1; index >= 0; index--) this.#offer(index);
    const { items, length } = this.#links;
    const heard = (this.heard = grown(this.heard, length / 2));
    for (let slot = 0, end = 0; slot <= store.slotLimit; slot++) starts[slot] = end += starts[slot];
    for (let at = 0; at < length; at += 2) heard[--starts[items[at]]] = items[at + 1];
  }

  #announceAppeared(): void {
    const { store, appeared } = this.#mirror;
    const closest = (this.appearedSquared = grown(this.appearedSquared, store.slotLimit).fill(Infinity));
    const { radiusM } = this.#layout.interest.near;
    for (let i = 0; i < appeared.length && appeared.length <= MAX_ANNOUNCED; i++) {
      const slot = appeared.items[i];
      const found = this.#neighbours.search(store.x[slot], store.y[slot], store.z[slot], radiusM);
      for (let j = 0; j < found; j++) closest[foundSlots[j]] = Math.min(closest[foundSlots[j]], foundSquared[j]);
    }
    appeared.length = 0;
  }

  #offer(index: number): void {
    const { store, events, players } = this.#mirror;
    const { layout, entity, x, y, z, visibleTo, lanes } = events[index];
    this.openTo[index] = visibleTo;
    for (let i = layout.payload.laneCount; i < lanes.length; i++) this.openTo[index] &= lanes[i];

    if (layout.audience === 'everyone') {
      for (let slot = 0; slot < players.length; slot++) if (players[slot]) this.#link(slot, index);
    } else if (layout.audience === 'owner') {
      const slot = store.slotOf(entity);
      if (slot !== undefined) this.#link(slot, index);
    } else {
      const found = this.#neighbours.search(x, y, z, layout.audience.withinM);
      const playerKind = this.#layout.player.index;
      for (let i = 0; i < found; i++) if (store.kinds[foundSlots[i]] === playerKind) this.#link(foundSlots[i], index);
    }
  }

  #link(player: number, event: number): void {
    const links = this.#links;
    if (links.length === 2 * MAX_LINKS) {
      this.droppedEvents++;
      return;
    }
    links.push(player);
    links.push(event);
    this.starts[player]++;
  }
}
