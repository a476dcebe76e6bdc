// Lets players into the world and out of it.
import type { Deliveries } from '../effects/deliveries.ts';
import type { EventDispatch } from '../events/event-dispatch.ts';
import type { GameContext, Turn } from '../game/game-calls.ts';
import type { Arrival, RegionOutput } from '../ports.ts';
import type { RegionState } from '../region-state.ts';
import type { Ending, Session } from './sessions.ts';

interface Parts extends GameContext {
  readonly output: Pick<RegionOutput, 'joined' | 'refused' | 'left'>;
  readonly events: Pick<EventDispatch, 'takeLastMessages' | 'noteDespawn'>;
  readonly deliveries: Pick<Deliveries, 'flush'>;
}

export function* join(parts: Parts, { start, saved, isLost }: Arrival & { readonly type: 'join' }): Turn {
  const { state, handlers, world, calls, counters, output } = parts;
  if (state.entities.isFull) {
    output.refused(start.login.account, 'server-full', 'the world has no room for another entity');
    return;
  }
  const session = state.sessions.add(start, state.spawnPlayer(start.login.account, saved));
  const savedTimers = new Set(state.timers.idsOf(session.entity));
  session.hasJoined = false;
  if (isLost) session.beginEra(state.epoch, state.tick);
  // If a crash undid the join, the next login would have to search the whole world for the player.
  state.wantsCommit = true;
  counters.add('joins');
  if (!(yield* calls.call('onJoin', session.context, () => handlers.onJoin?.(world, session.player))))
    session.end({ reason: 'server-error', detail: 'the game failed to set up the player' });

  // Games start their repeating timers in `onJoin`, so a new timer replaces the saved ones of its name.
  const timers = state.timers.of(session.entity);
  const renewed = new Set(timers.filter(({ id }) => !savedTimers.has(id)).map(({ timer }) => timer));
  for (const { id, timer } of timers) if (savedTimers.has(id) && renewed.has(timer)) state.timers.cancel(id);

  // A player whom the game turns away must not be told that it has joined.
  session.hasJoined = !session.ending;
  if (session.ending) yield* leave(parts, session, session.ending);
  else output.joined(session);
}

/** Call once a second. */
export function endLaggingAndIdle({ sessions, policy }: RegionState): void {
  const { rejectRttMs, lagKickSeconds, idleSeconds, idleBanSeconds: banSeconds } = policy;
  for (const row of sessions.rows.order) {
    const reason = sessions.rows.review(row, policy);
    if (reason === 'lagging')
      sessions.at(row).end({ reason, detail: `the round trip was over ${rejectRttMs} ms for ${lagKickSeconds} s` });
    if (reason === 'idle')
      sessions.at(row).end({ reason, detail: `the player did nothing for ${idleSeconds} s`, banSeconds });
  }
}

/** Removes the players whose sessions were ended in this tick. */
export function* removeEnded(parts: Parts): Turn {
  const { sessions } = parts.state;
  for (const session of sessions.ending) {
    if (session.ending && sessions.has(session)) yield* leave(parts, session, session.ending);
    sessions.ending.delete(session);
  }
}

function* leave(parts: Parts, session: Session, ending: Ending): Turn {
  const { state, handlers, world, calls, deliveries, events, output } = parts;
  const { entity } = session;
  yield* calls.call('onLeave', session.context, () => handlers.onLeave?.(world, session.player, ending.reason));
  // The last save must include the effects that are queued, such as the refund of a transfer that was refused at once.
  yield* deliveries.flush();
  output.left(session, session.ending ?? ending, events.takeLastMessages(session));
  state.sessions.remove(session);
  yield () => events.noteDespawn(entity);
  state.timers.cancelAllOf(entity);
  state.entities.despawn(entity);
}
