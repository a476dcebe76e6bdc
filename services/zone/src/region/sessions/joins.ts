import { MAX_ENTITIES } from '@fraynet/world';
import type { Turn } from '../game/game-calls.ts';
import type { Arrival } from '../ports.ts';
import type { RegionParts } from '../region-parts.ts';
import type { Ending, Session } from './sessions.ts';

/** Lets players into the world and out of it. */
export class Roster {
  readonly #parts: RegionParts;

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  *join({ start, saved, isLost }: Arrival & { readonly type: 'join' }): Turn {
    const { state, handlers, world, calls, output } = this.#parts;
    const { sessions, entities, time } = state;
    if (entities.store.size >= MAX_ENTITIES) {
      output.refused(start.login.account, 'server-full', 'the world has no room for another entity');
      return;
    }
    const session = sessions.add(start, state.spawnPlayer(start.login.account, saved));
    const savedTimers = state.timers.idsOf(session.entity);
    session.hasJoined = false;
    if (isLost) session.beginEra(state.epoch, time.tick);
    // A join that a crash undoes costs a search of the whole world.
    state.wantsCommit = true;
    output.counters.add('joins');
    if (!(yield* calls.call('onJoin', session.context, () => handlers.onJoin?.(world, session.player))))
      session.end({ reason: 'server-error', detail: 'the game failed to set up the player' });
    this.#replaceTimers(session, new Set(savedTimers));
    // A player whom the game turns away must not come to believe that it has joined.
    session.hasJoined = !session.ending;
    if (session.ending) yield* this.#leave(session, session.ending);
    else output.joined(session);
  }

  /** Call once a second. It ends the sessions that have lagged or idled for too long. */
  review(): void {
    const { sessions, policy } = this.#parts.state;
    for (const seat of sessions.rows.order) {
      const ending = sessions.rows.conduct.review(seat, policy);
      if (ending) sessions.at(seat).end(ending);
    }
  }

  /** Ends the sessions that were told to end with the tick. */
  *endSessions(): Turn {
    const { sessions } = this.#parts.state;
    for (const session of sessions.ending) {
      if (session.ending && sessions.has(session)) yield* this.#leave(session, session.ending);
      sessions.ending.delete(session);
    }
  }

  /** Games start their repeating timers in `onJoin`, and each login would otherwise add one more. */
  #replaceTimers({ entity }: Session, saved: ReadonlySet<number>): void {
    const { timers } = this.#parts.state;
    const all = timers.of(entity);
    const renewed = new Set(all.filter(({ id }) => !saved.has(id)).map(({ timer }) => timer));
    for (const { id, timer } of all) if (saved.has(id) && renewed.has(timer)) timers.cancel(id);
  }

  *#leave(session: Session, ending: Ending): Turn {
    const { state, handlers, world, calls, effects, post, output } = this.#parts;
    const { entity } = session;
    yield* calls.call('onLeave', session.context, () => handlers.onLeave?.(world, session.player, ending.reason));
    // Such as the refund of a transfer that was refused at once, which its last save must include.
    yield* effects.flush();
    output.left(session, session.ending ?? ending, post.takeLastMessages(session));
    state.sessions.remove(session);
    yield () => post.noteDespawn(entity);
    state.timers.cancelAllOf(entity);
    state.entities.despawn(entity);
  }
}
