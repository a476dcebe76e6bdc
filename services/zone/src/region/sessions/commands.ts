// A region's side of a client's reliable messages: commands, and the restart that answers the sync of a new era.
// packages/replication defines the messages.
import {
  MAX_PENDING_COMMANDS,
  readCommand,
  readRestart,
  readSequence,
  replyBody,
  syncMessage,
} from '@fraynet/replication';
import { BitReader, type CommandLayout } from '@fraynet/schema';
import type { EventDispatch } from '../events/event-dispatch.ts';
import { dropMalformed, type GameContext, type Turn } from '../game/game-calls.ts';
import type { RegionOutput } from '../ports.ts';
import { DurableReply, HOLD_SECONDS, type HeldReply } from './message-queues.ts';
import { Sign } from './session-rows.ts';
import type { Session } from './sessions.ts';

interface Parts extends GameContext {
  readonly output: Pick<RegionOutput, 'message'>;
  readonly events: Pick<EventDispatch, 'reply' | 'refuse' | 'repeat'>;
}

/** Tells a session's connection where the session stands, and repeats its unacked messages from `have` on. */
export function sync({ state, output, events }: Parts, session: Session, have: number): void {
  const { entity, era, awaitsRestart, commands } = session;
  const { tick, owner } = state;
  const position = { entity: entity.id, tick, owner, era, awaitsRestart, commands: commands.contiguous };
  session.link = 'synced';
  output.message(entity.id, syncMessage(state.layout, position), false);
  events.repeat(session, have);
}

/** Runs a client's command unless it has run before, and answers it one way or another. */
export function* receiveMessage(parts: Parts, session: Session, bytes: Uint8Array): Turn {
  if (session.ending) return;
  const input = new BitReader().reset(bytes);
  let admitted: number | undefined;
  try {
    const sequence = readSequence(input);
    if (sequence === undefined) {
      if (session.restart(readRestart(input))) sync(parts, session, 0);
    } else if (admit(parts, session, sequence, input.varuint())) {
      admitted = sequence;
      const { command, data } = readCommand(input, parts.state.layout);
      yield* run(parts, session, sequence, command, data);
    }
  } catch (error) {
    dropMalformed(parts.counters, error, 'command-malformed');
    if (admitted !== undefined) parts.events.refuse(session, admitted, 'malformed');
  }
}

/** Sends the replies that have waited for a save, once that is written or overdue. */
export function sendSavedReplies({ state: { sessions, time }, events }: Parts): void {
  for (const session of sessions.waiting) {
    session.held.release(session.savedTicket, time.tick, ({ sequence, command, lanes }, isConfirmed) => {
      if (isConfirmed) events.reply(session, sequence, command, lanes, true);
      else events.refuse(session, sequence, 'outcome-unknown');
    });
    if (session.held.isEmpty && session.queue.isEmpty) sessions.waiting.delete(session);
  }
}

/** A command that this drops needs no answer: it has had one, or the client will send it again after a sync. */
function admit({ counters }: Parts, session: Session, sequence: number, followsBy: number): boolean {
  const { commands } = session;
  if (session.awaitsRestart) {
    counters.drop('command-of-old-era');
  } else if (sequence >= commands.contiguous + MAX_PENDING_COMMANDS) {
    counters.drop('command-out-of-window');
    const detail = `command ${sequence} is too far ahead of command ${commands.contiguous}`;
    session.end({ reason: 'protocol-error', detail });
  } else if (followsBy > 0 && !commands.has(sequence - followsBy)) {
    counters.drop('command-out-of-order');
  } else if (commands.admit(sequence)) {
    return true;
  } else {
    counters.drop('command-duplicate');
  }
  return false;
}

function* run(parts: Parts, session: Session, sequence: number, command: CommandLayout, data: unknown): Turn {
  const { state, handlers, world, events, calls, counters } = parts;
  const isBackedUp = command.durable && session.queue.isFull;
  if (isBackedUp || !session.allow(command, state.tick)) {
    const status = isBackedUp ? 'unavailable' : 'rate-limited';
    counters.drop(`command-${status}`);
    events.refuse(session, sequence, status, command);
    return;
  }
  counters.add('commands');
  state.sessions.rows.signs[session.row] |= Sign.active;
  session.sightline.isCommanding = true;
  let held = undefined as HeldReply | undefined;
  const hasRun = yield* calls.atomically(`commands.${command.name}`, session.context, () => {
    const result = calls.synchronous(handlers.commands[command.name](world, session.player, data));
    if (!(result instanceof DurableReply)) {
      events.reply(session, sequence, command, command.result.store(result).slice());
      return;
    }
    if (result.session !== session)
      throw new TypeError("a command can wait only for its own player's save or transfer");
    const lanes = command.result.store(result.value).slice();
    // A result that is too large must throw now, while its command can still be undone.
    replyBody(sequence, command, lanes);
    const deadlineTick = state.tick + HOLD_SECONDS * state.layout.tickHz;
    held = { sequence, command, deadlineTick, lanes, wait: result.wait };
  });
  session.sightline.isCommanding = false;
  if (!hasRun) {
    events.refuse(session, sequence, 'failed', command);
  } else if (held) {
    session.held.add(held);
    state.sessions.waiting.add(session);
  }
}
