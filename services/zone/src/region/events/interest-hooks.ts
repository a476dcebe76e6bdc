import { WEIGHT_STEPS } from '@fraynet/bus';
import { MAX_GROUP, shown, type EntityId } from '@fraynet/schema';
import { EVERYONE_GROUP, grown, VISIBLE_TO_ALL, type Weights } from '@fraynet/world';
import type { EntityHandle } from '../entities/entities.ts';
import { resumable, type GameContext, type Turn } from '../game/game-calls.ts';
import { followAim } from '../rewind/seen-world.ts';
import type { Session } from '../sessions/sessions.ts';

const MAX_PROMOTED = 16;
const MAX_WEIGHT = 8;

/** Turns the game's `hide`, `weight`, `groups` and `promote` into data for the aoi. A hook that fails reveals nothing. */
export class InterestHooks {
  readonly #context: GameContext;

  constructor(context: GameContext) {
    this.#context = context;
  }

  get hasHide(): boolean {
    return this.#context.handlers.hide !== undefined;
  }

  /** Asks `hide`, `weight` and `groups` about each entity that has changed. */
  updateVisibility(): Turn {
    return resumable(this.#askAboutChanged);
  }

  /** The groups that may see the entity. Use it only inside a call of the game, or in work that a `Turn` yields. */
  visibleTo(entity: EntityHandle): number {
    const { handlers, calls } = this.#context;
    if (!handlers.hide) return VISIBLE_TO_ALL;
    let mask = 0;
    const isAnswered = calls.attempt('hide', { entity: entity.id, kind: entity.kind }, () => {
      const hidden = calls.synchronous(handlers.hide?.(entity));
      mask = typeof hidden === 'boolean' ? (hidden ? 0 : VISIBLE_TO_ALL) : maskOf(hidden);
    });
    return isAnswered ? mask : 0;
  }

  /** What `weight` says of the entity now, in the steps that an aoi is told. Use it only where `visibleTo` may be. */
  weightOf(entity: EntityHandle): number {
    const { handlers, calls } = this.#context;
    if (!handlers.weight) return 1;
    let weight = 1;
    calls.attempt('weight', { entity: entity.id, kind: entity.kind }, () => {
      const given: unknown = calls.synchronous(handlers.weight?.(entity));
      if (typeof given !== 'number' || !(given > 0))
        throw new TypeError(`expected a number over 0, not ${shown(given)}`);
      weight = Math.round(Math.min(Math.max(given, 1 / MAX_WEIGHT), MAX_WEIGHT) * WEIGHT_STEPS) / WEIGHT_STEPS;
    });
    return weight;
  }

  /** Asks `promote` for each player, and adds the entity that the player aims at. */
  *updatePromotions(): Turn {
    const { state, handlers } = this.#context;
    const { aiming, rows, byEntity } = state.sessions;
    if (handlers.promote) {
      const unasked = byEntity.values();
      yield* resumable(() => {
        for (const session of unasked) this.#promote(session);
      });
    }
    for (const session of aiming) {
      const { promoted, sightline } = session;
      const target = followAim(state, session);
      rows.hooked[session.row] = 1;
      if (!handlers.promote) promoted.length = 0;
      if (target !== 0 && !promoted.includes(target)) promoted.push(target);
      if (target === 0 && sightline.aim === 0) aiming.delete(session);
    }
  }

  readonly #askAboutChanged = (): void => this.#context.state.entities.takeChanged(this.#ask);

  /** A call that is stopped ends this at once, so the safe answers are written first. */
  readonly #ask = (slot: number): void => {
    const { state, handlers, calls } = this.#context;
    const { entities, sessions } = state;
    const { store } = entities;
    const { hide, groups } = handlers;
    const session = groups && sessions.byEntity.get(store.ids[slot]);
    if (session) session.groups = EVERYONE_GROUP;
    store.visibleTo[slot] = hide ? 0 : VISIBLE_TO_ALL;
    if (hide) store.visibleTo[slot] = this.visibleTo(entities.at(slot));
    if (session) {
      sessions.rows.hooked[session.row] = 1;
      calls.attempt('groups', session.context, () => {
        session.groups |= maskOf(calls.synchronous(groups(session.player)));
      });
    }
    if (handlers.weight) store.weights[slot] = this.weightOf(entities.at(slot));
  };

  #promote({ promoted, row, context, player }: Session): void {
    const { state, handlers, world, calls } = this.#context;
    state.sessions.rows.hooked[row] = 1;
    promoted.length = 0;
    calls.attempt('promote', context, () => {
      const ids = calls.synchronous(handlers.promote?.(world, player));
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

/**
 * Weights for lag compensation, which asks the game about each entity at most once in a tick. It cannot use those in the
 * store, since neither ghosts nor a replay's keyframes have them.
 */
export class AskedWeights implements Weights {
  readonly #state: GameContext['state'];
  readonly #hooks: InterestHooks;
  /** By slot: the weight, and the tick and the entity's life for which it was given. */
  #weights = new Float32Array(0);
  #ticks = new Float64Array(0);
  #lives = new Float64Array(0);

  constructor(state: GameContext['state'], hooks: InterestHooks) {
    this.#state = state;
    this.#hooks = hooks;
  }

  at(slot: number): number {
    const { entities, tick } = this.#state;
    if (this.#ticks[slot] === tick && this.#lives[slot] === entities.lives[slot]) return this.#weights[slot];
    const weight = this.#hooks.weightOf(entities.at(slot));
    (this.#ticks = grown(this.#ticks, slot + 1))[slot] = tick;
    (this.#lives = grown(this.#lives, slot + 1))[slot] = entities.lives[slot];
    return ((this.#weights = grown(this.#weights, slot + 1))[slot] = weight);
  }
}

function maskOf(groups: unknown): number {
  if (!Array.isArray(groups)) throw new TypeError(`expected a list of groups, not ${shown(groups)}`);
  let mask = 0;
  for (const group of groups as unknown[]) {
    if (typeof group !== 'number' || !Number.isInteger(group) || group < 0 || group > MAX_GROUP)
      throw new RangeError(`a group is a whole number from 0 to ${MAX_GROUP}, not ${shown(group)}`);
    mask |= 1 << group;
  }
  return mask;
}
