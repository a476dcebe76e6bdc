import type { EntityId, Vec3 } from '@fraynet/schema';
import type { View } from '@fraynet/client';

/** What a full client holds of the other bots. */
export interface Holdings {
  /** Entities of every kind. */
  readonly size: number;
  /** The tick of the newest data on a bot, or -1 if the client does not hold it. */
  updatedTick(bot: number, entity: EntityId): number;
  /** Writes where a held bot is drawn, and returns the moment that it is drawn at, in ticks. */
  draw(bot: number, entity: EntityId, position: Vec3): number;
}

/** Remembers each bot's handle, so that its age comes from the view's columns, with no look-up and no object. */
export class HeldBots implements Holdings {
  readonly #view: View;
  readonly #handles: Int32Array;

  constructor(view: View, count: number) {
    this.#view = view;
    this.#handles = new Int32Array(count);
  }

  get size(): number {
    return this.#view.remotes.size;
  }

  updatedTick(bot: number, entity: EntityId): number {
    const { handles, remotes } = this.#view;
    const handle = this.#handles[bot];
    if (handles.idAt(handle) === entity) return handles.updatedTickAt(handle);
    const remote = remotes.get(entity);
    if (!remote) return -1;
    this.#handles[bot] = remote.handle ?? 0;
    return remote.updatedTick;
  }

  draw(bot: number, entity: EntityId, position: Vec3): number {
    const { handles, remotes } = this.#view;
    const handle = this.#handles[bot];
    const remote = handles.idAt(handle) === entity ? handles.remoteAt(handle) : remotes.get(entity);
    if (!remote) throw new Error(`entity ${entity} is not held`);
    remote.drawPosition(position);
    return remote.drawnTick();
  }
}
