import { MAX_GROUP, shown, type EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP, VISIBLE_TO_ALL, type Handlers } from '@fraynet/world';
import type { Entities, EntityHandle } from '../entities/entities.ts';
import type { GameCalls, Turn } from '../game/game-calls.ts';
import type { Session, Sessions } from '../sessions/sessions.ts';

const MAX_PROMOTED = 16;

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

/** Turns the game's `hide`, `groups` and `promote` into data for the aoi. A hook that fails reveals nothing. */
export class InterestHooks {
  readonly #handlers: Handlers;
  readonly #entities: Entities;
  readonly #sessions: Sessions;
  readonly #calls: GameCalls;

  constructor(handlers: Handlers, entities: Entities, sessions: Sessions, calls: GameCalls) {
    this.#handlers = handlers;
    this.#entities = entities;
    this.#sessions = sessions;
    this.#calls = calls;
  }

  get hasHide(): boolean {
    return this.#handlers.hide !== undefined;
  }

  *updateVisibility(): Turn {
    let isDone = false as boolean;
    const askTheRest = (): void => {
      this.#entities.takeChanged(this.#ask);
      isDone = true;
    };
    while (!isDone) yield askTheRest;
  }

  /** Only inside a call of the game's code, or in work that a `Turn` has yielded. */
  visibleTo(entity: EntityHandle): number {
    const { hide } = this.#handlers;
    if (!hide) return VISIBLE_TO_ALL;
    let mask = 0;
    const isAnswered = this.#calls.attempt('hide', { entity: entity.id, kind: entity.kind }, () => {
      const hidden = this.#calls.synchronous(hide(entity));
      mask = typeof hidden === 'boolean' ? (hidden ? 0 : VISIBLE_TO_ALL) : maskOf(hidden);
    });
    return isAnswered ? mask : 0;
  }

  /** `aimOf` gives the entity that a player's aim promotes, or 0. */
  *updatePromotions(world: object, aimOf: (session: Session) => EntityId): Turn {
    const { aiming, rows, byEntity } = this.#sessions;
    if (this.#handlers.promote) yield* this.#calls.each(byEntity.values(), (session) => this.#promote(world, session));
    for (const session of aiming) {
      const { promoted, sightline } = session;
      const target = aimOf(session);
      rows.hooked[session.row] = 1;
      if (!this.#handlers.promote) promoted.length = 0;
      if (target !== 0 && !promoted.includes(target)) promoted.push(target);
      if (target === 0 && sightline.aim === 0) aiming.delete(session);
    }
  }

  /** A call that is stopped ends this at once, so the safe answers are written first. */
  readonly #ask = (slot: number): void => {
    const { store } = this.#entities;
    const { hide, groups } = this.#handlers;
    const session = groups && this.#sessions.byEntity.get(store.ids[slot]);
    if (session) session.groups = EVERYONE_GROUP;
    store.visibleTo[slot] = hide ? 0 : VISIBLE_TO_ALL;
    if (hide) store.visibleTo[slot] = this.visibleTo(this.#entities.at(slot));
    if (!session) return;
    this.#sessions.rows.hooked[session.row] = 1;
    this.#calls.attempt('groups', session.context, () => {
      session.groups |= maskOf(this.#calls.synchronous(groups(session.player)));
    });
  };

  #promote(world: object, { promoted, row, context, player }: Session): void {
    this.#sessions.rows.hooked[row] = 1;
    promoted.length = 0;
    this.#calls.attempt('promote', context, () => {
      const ids = this.#calls.synchronous(this.#handlers.promote?.(world, player));
      if (!Array.isArray(ids)) throw new TypeError(`expected a list of entity ids, not ${shown(ids)}`);
      for (const id of ids as unknown[]) {
        if (id === null) continue;
        if (!Number.isSafeInteger(id)) throw new TypeError(`expected an entity's id or null, not ${shown(id)}`);
        if (promoted.length === MAX_PROMOTED) throw new RangeError(`only the first ${MAX_PROMOTED} are promoted`);
        promoted.push(id as EntityId);
      }
    });
  }
}
