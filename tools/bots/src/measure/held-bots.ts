import type { EntityId, Vec3 } from '@fraynet/schema';
import type { View } from '@fraynet/client';
import { grown } from '@fraynet/world';

/** What a full client holds of the other bots. */
export interface Holdings {
  /** Entities of every kind. */
  readonly size: number;
  /** The tick of the newest data on a bot, or -1 if the client does not hold it. */
  updatedTick(bot: number, entity: EntityId): number;
  /** Writes where a held bot is drawn, and returns the moment that it is drawn at, in ticks. */
  draw(bot: number, entity: EntityId, position: Vec3): number;
}

/**
 * Keeps each handle's entity and newest tick in one array, so that finding a bot's age needs no look-up and no object.
 */
export class HeldBots implements Holdings {
  readonly #view: View;
  readonly #handles: Int32Array;

  /** By handle: its entity or 0, then the tick of the newest data on that. */
  #rows = new Float64Array(0);

  constructor(view: View, count: number) {
    this.#view = view;
    this.#handles = new Int32Array(count);
    view.onHandle = (handle, entity, tick) => {
      if (2 * handle >= this.#rows.length) this.#rows = grown(this.#rows, 2 * handle + 2);
      this.#rows[2 * handle] = entity;
      this.#rows[2 * handle + 1] = tick;
    };
  }

  get size(): number {
    return this.#view.remotes.size;
  }

  updatedTick(bot: number, entity: EntityId): number {
    const at = 2 * this.#handles[bot];
    if (at < this.#rows.length && this.#rows[at] === entity) return this.#rows[at + 1];
    const remote = this.#view.remotes.get(entity);
    if (!remote) return -1;
    this.#handles[bot] = remote.handle ?? 0;
    return remote.updatedTick;
  }

  draw(bot: number, entity: EntityId, position: Vec3): number {
    const known = this.#view.remoteAt(this.#handles[bot]);
    const remote = known?.id === entity ? known : this.#view.remotes.get(entity);
    if (!remote) throw new Error(`entity ${entity} is not held`);
    remote.drawPosition(position);
    return remote.drawnTick();
  }
}
