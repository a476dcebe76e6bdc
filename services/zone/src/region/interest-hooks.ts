import { MAX_GROUP, shown, type EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP, VISIBLE_TO_ALL, type Handlers } from '@fraynet/world';
import type { Entities, EntityHandle } from './entities.ts';
import type { HandlerFaults } from './handler-faults.ts';
import type { Session } from './session.ts';
import type { Sessions } from './sessions.ts';

const MAX_PROMOTED = 16;
const NO_CONTEXT = {};

function maskOf(groups: unknown): number {
  if (!Array.isArray(groups)) throw new TypeError(`expected a list of groups, not ${shown(groups)}`);
  let mask = 0;
  for (const group of groups as unknown[]) {
    if (typeof group !== 'number' || !Number.isInteger(group) || group < 0 || group > MAX_GROUP) {
      throw new RangeError(`a group is a whole number from 0 to ${MAX_GROUP}, not ${shown(group)}`);
    }
    mask |= 1 << group;
  }
  return mask;
}

/** Turns the game's `hide`, `groups` and `promote` into data for the aoi. A hook that throws reveals nothing. */
export class InterestHooks {
  readonly #handlers: Handlers;
  readonly #entities: Entities;
  readonly #sessions: Sessions;
  readonly #faults: HandlerFaults;

  constructor(handlers: Handlers, entities: Entities, sessions: Sessions, faults: HandlerFaults) {
    this.#handlers = handlers;
    this.#entities = entities;
    this.#sessions = sessions;
    this.#faults = faults;
  }

  updateVisibility(): void {
    const entities = this.#entities;
    const { store } = entities;
    const { hide, groups } = this.#handlers;
    entities.takeChanged((slot) => {
      store.visibleTo[slot] = hide ? this.visibleTo(entities.at(slot)) : VISIBLE_TO_ALL;
      const session = groups && this.#sessions.byEntity.get(store.ids[slot]);
      if (!session) return;
      session.groups = this.#groupsOf(session) | EVERYONE_GROUP;
      this.#sessions.seats.hooked[session.seat] = 1;
    });
  }

  visibleTo(entity: EntityHandle): number {
    const { hide } = this.#handlers;
    if (!hide) return VISIBLE_TO_ALL;
    try {
      const hidden = hide(entity);
      this.#faults.checkSynchronous('hide', NO_CONTEXT, hidden);
      if (typeof hidden === 'boolean') return hidden ? 0 : VISIBLE_TO_ALL;
      return maskOf(hidden);
    } catch (error) {
      this.#faults.report('hide', { entity: entity.id, kind: entity.kind }, error);
      return 0;
    }
  }

  /** `aimOf` gives the entity that a player's aim promotes, or 0. */
  updatePromotions(world: object, aimOf: (session: Session) => EntityId): void {
    const { aiming, seats } = this.#sessions;
    this.#askForPromotions(world);
    for (const session of aiming) {
      const { promoted, sightline } = session;
      const target = aimOf(session);
      seats.hooked[session.seat] = 1;
      if (!this.#handlers.promote) promoted.length = 0;
      if (target !== 0 && !promoted.includes(target)) promoted.push(target);
      if (target === 0 && sightline.aim === 0) aiming.delete(session);
    }
  }

  #askForPromotions(world: object): void {
    const { promote } = this.#handlers;
    if (!promote) return;
    for (const session of this.#sessions.byEntity.values()) {
      const { promoted } = session;
      this.#sessions.seats.hooked[session.seat] = 1;
      let count = 0;
      try {
        const ids = promote(world, session.player);
        this.#faults.checkSynchronous('promote', NO_CONTEXT, ids);
        if (!Array.isArray(ids)) throw new TypeError(`expected a list of entity ids, not ${shown(ids)}`);
        for (const id of ids as unknown[]) {
          if (id === null) continue;
          if (!Number.isSafeInteger(id)) throw new TypeError(`expected an entity's id or null, not ${shown(id)}`);
          if (count === MAX_PROMOTED) throw new RangeError(`only the first ${MAX_PROMOTED} are promoted`);
          promoted[count++] = id as EntityId;
        }
      } catch (error) {
        this.#faults.report('promote', session.context, error);
      }
      if (promoted.length > count) promoted.length = count;
    }
  }

  #groupsOf(session: Session): number {
    try {
      const groups = this.#handlers.groups?.(session.player);
      this.#faults.checkSynchronous('groups', NO_CONTEXT, groups);
      return maskOf(groups);
    } catch (error) {
      this.#faults.report('groups', session.context, error);
      return 0;
    }
  }
}
