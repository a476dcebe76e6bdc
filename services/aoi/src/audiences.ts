import type { GameLayout } from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import type { Mirror } from './mirror.ts';

/** Past this many new entities in one send, it is cheaper to let each viewer find them in its own time. */
const MAX_ANNOUNCED = 256;
/** The most pairs of an event and a player in one send. */
const MAX_LINKS = 1 << 22;
export const END = -1;

/** What one send has for each player, by the slot of its entity: events, and word of entities that appeared close by. */
export class Audiences {
  /** Each player's events, oldest first, as a chain of links. A link is an event's position, then the next link. */
  firstLinks = new Int32Array(0);
  readonly links = new SlotList();
  /** The squared distance to the closest entity that has just spawned, arrived or shown itself. */
  appearedSquared = new Float64Array(0);
  droppedEvents = 0;
  readonly #layout: GameLayout;
  readonly #mirror: Mirror;
  readonly #nearby = new SlotList();

  constructor(layout: GameLayout, mirror: Mirror) {
    this.#layout = layout;
    this.#mirror = mirror;
  }

  gather(): void {
    const { store, appeared, events, players } = this.#mirror;
    this.firstLinks = grown(this.firstLinks, store.slotLimit).fill(END);
    this.appearedSquared = grown(this.appearedSquared, store.slotLimit).fill(Infinity);
    this.links.length = 0;
    for (let i = 0; i < appeared.length && appeared.length <= MAX_ANNOUNCED; i++) {
      const slot = appeared.items[i];
      this.#forPlayersNear(
        store.x[slot],
        store.y[slot],
        store.z[slot],
        this.#layout.interest.near.radiusM,
        (player, squared) => {
          this.appearedSquared[player] = Math.min(this.appearedSquared[player], squared);
        },
      );
    }
    appeared.length = 0;

    for (let index = events.length - 1; index >= 0; index--) {
      const { layout, entity, x, y, z } = events[index];
      const offer = (player: number | undefined): void => {
        if (player !== undefined) this.#link(player, index);
      };
      if (layout.audience === 'everyone') players.forEach((player, slot) => offer(player && slot));
      else if (layout.audience === 'owner') offer(store.slotOf(entity));
      else this.#forPlayersNear(x, y, z, layout.audience.withinM, offer);
    }
  }

  #link(player: number, event: number): void {
    const { links } = this;
    if (links.length === 2 * MAX_LINKS) {
      this.droppedEvents++;
      return;
    }
    links.push(event);
    links.push(this.firstLinks[player]);
    this.firstLinks[player] = links.length - 2;
  }

  #forPlayersNear(
    x: number,
    y: number,
    z: number,
    radiusM: number,
    visit: (slot: number, squared: number) => void,
  ): void {
    const { store } = this.#mirror;
    store.collect(x, z, radiusM, this.#nearby);
    const { items, length } = this.#nearby;
    for (let i = 0; i < length; i++) {
      const squared = store.squaredDistance(items[i], x, y, z);
      if (squared <= radiusM * radiusM && store.kinds[items[i]] === this.#layout.player.index) visit(items[i], squared);
    }
  }
}
