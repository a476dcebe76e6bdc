import { MAX_ENTITIES } from '@fraynet/world';
import type { Arrival, NewerSave, SavedPlayer } from './arrival.ts';
import type { Ending } from './ending.ts';
import type { RegionParts } from './region-parts.ts';
import type { Session } from './session.ts';
import { settleTask, ZONE_LOST } from './task-outcomes.ts';

/** Lets players into the world and out of it. */
export class Roster {
  readonly #parts: RegionParts;

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  join({ start, components, isLost }: Arrival & { readonly type: 'join' }): void {
    const { state, handlers, world, faults, output } = this.#parts;
    const { sessions, entities, layout, time } = state;
    if (entities.store.size >= MAX_ENTITIES) {
      output.refused(start.login.account, 'server-full', 'the world has no room for another entity');
      return;
    }
    const session = sessions.add(start, entities.spawn(layout.player, {}));
    this.load(session, { components, ledger: start.ledger });
    session.hasJoined = false;
    session.awaitsRestart = isLost;
    if (isLost) session.era = time.tick;
    output.counters.add('joins');
    if (!faults.guard('onJoin', session.context, () => handlers.onJoin?.(world, session.player)))
      session.end({ reason: 'server-error', detail: 'the game failed to set up the player' });
    // A player whom the game turns away must not come to believe that it has joined.
    session.hasJoined = !session.ending;
    if (session.ending) this.leave(session, session.ending);
    else output.joined(session);
  }

  load(session: Session, { components, ledger }: SavedPlayer): void {
    const { layout, entities, onLoss } = this.#parts.state;
    session.ledger = ledger;
    if (components === null) return;
    const lanes = new Int32Array(layout.player.struct.laneCount);
    layout.player.struct.fit(components, lanes, 0, 'entities.player', onLoss);
    entities.overwrite(session.entity, lanes);
  }

  /** After a crash, the player's record has been read. What a newer one already includes must not run again. */
  verify(session: Session, newer: NewerSave | undefined): void {
    const { timers, tasks } = this.#parts.state;
    const isDone = (id: number): boolean => newer !== undefined && !newer.pending.includes(id);
    if (newer) this.load(session, newer);
    session.file.isVerified = true;
    for (const id of timers.idsOf(session.entity)) if (isDone(id)) timers.cancel(id);
    for (const id of tasks.idsOf(session.entity.id)) {
      if (!tasks.get(id)?.isLost) continue;
      if (isDone(id)) tasks.take(id);
      else settleTask(this.#parts, id, ZONE_LOST);
    }
  }

  /** Call once a second. It ends the sessions that have lagged or idled for too long. */
  review(): void {
    const { sessions, policy } = this.#parts.state;
    for (const seat of sessions.seats.order) {
      const ending = sessions.seats.conduct.review(seat, policy);
      if (ending) sessions.at(seat).end(ending);
    }
  }

  leave(session: Session, ending: Ending): void {
    const { state, handlers, world, faults, effects, post, output } = this.#parts;
    const { entity } = session;
    faults.guard('onLeave', session.context, () => handlers.onLeave?.(world, session.player, ending.reason));
    // Such as the refund of a transfer that was refused at once, which its last save must include.
    effects.flush();
    output.left(session, session.ending ?? ending);
    state.sessions.remove(session);
    post.noteDespawn(entity);
    state.timers.cancelAllOf(entity);
    state.entities.despawn(entity);
  }

  /** Ends the sessions that were told to end with the tick. Returns whether there were any. */
  endSessions(): boolean {
    const { sessions } = this.#parts.state;
    const hasAny = sessions.ending.size > 0;
    for (const session of sessions.ending) {
      if (session.ending && sessions.has(session)) this.leave(session, session.ending);
      sessions.ending.delete(session);
    }
    return hasAny;
  }
}
