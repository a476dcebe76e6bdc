import {
  MAX_PENDING_COMMANDS,
  readCommand,
  readRestart,
  readSequence,
  replyBody,
  syncMessage,
  type Restart,
} from '@fraynet/replication';
import { BitReader, MalformedError, type CommandLayout } from '@fraynet/schema';
import type { Turn } from '../game/game-calls.ts';
import type { RegionParts } from '../region-parts.ts';
import { DurableReply, HOLD_SECONDS, type HeldReply } from './message-queues.ts';
import { Sign } from './session-rows.ts';
import type { Session } from './sessions.ts';

/** A region's side of the reliable messages from clients; see session-messages.ts. */
export class Conversation {
  readonly #parts: RegionParts;

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  /** A connection has reached the session. It has been given the messages below `have`. */
  attach(session: Session, have: number): void {
    this.#sync(session, session.awaitsRestart ? 0 : have);
  }

  /** Sends the replies whose wait for a save is over. */
  update(): void {
    const { state, post } = this.#parts;
    const { sessions, time } = state;
    for (const session of sessions.waiting) {
      session.held.release(session.savedTicket, time.tick, ({ sequence, command, lanes }, isConfirmed) => {
        if (isConfirmed) post.reply(session, sequence, command, lanes, true);
        else post.refuse(session, sequence, 'outcome-unknown');
      });
      if (session.held.isEmpty && session.queue.isEmpty) sessions.waiting.delete(session);
    }
  }

  /** Runs a client's command unless it has run before, and answers it one way or another. */
  *receive(session: Session, bytes: Uint8Array): Turn {
    const { state, post, counters } = this.#parts;
    const input = new BitReader().reset(bytes);
    let admitted: number | undefined;
    try {
      const sequence = readSequence(input);
      if (sequence === undefined) {
        this.#restart(session, readRestart(input));
      } else if (this.#admit(session, sequence, input.varuint())) {
        admitted = sequence;
        const { command, data } = readCommand(input, state.layout);
        yield* this.#run(session, sequence, command, data);
      }
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      counters.drop('command-malformed');
      if (admitted !== undefined) post.refuse(session, admitted, 'malformed');
    }
  }

  /** What this turns away with no answer has had one, or will be sent again after a sync. */
  #admit(session: Session, sequence: number, followsBy: number): boolean {
    const { counters } = this.#parts;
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

  *#run(session: Session, sequence: number, command: CommandLayout, data: unknown): Turn {
    const { state, handlers, world, post, calls, counters } = this.#parts;
    const isBackedUp = command.durable && session.queue.isFull;
    if (isBackedUp || !session.allow(command, state.time.tick)) {
      const status = isBackedUp ? 'unavailable' : 'rate-limited';
      counters.drop(`command-${status}`);
      post.refuse(session, sequence, status, command);
      return;
    }
    counters.add('commands');
    state.sessions.rows.conduct.signs[session.row] |= Sign.active;
    session.sightline.isCommanding = true;
    let held = undefined as HeldReply | undefined;
    const hasRun = yield* calls.atomically(`commands.${command.name}`, session.context, () => {
      const result = calls.synchronous(handlers.commands[command.name](world, session.player, data));
      if (result instanceof DurableReply) held = this.#heldReply(session, sequence, command, result);
      else post.reply(session, sequence, command, command.result.store(result).slice());
    });
    session.sightline.isCommanding = false;
    if (!hasRun) {
      post.refuse(session, sequence, 'failed', command);
    } else if (held) {
      session.held.add(held);
      state.sessions.waiting.add(session);
    }
  }

  #heldReply(session: Session, sequence: number, command: CommandLayout, durable: DurableReply): HeldReply {
    const { time, layout } = this.#parts.state;
    if (durable.session !== session)
      throw new TypeError("a command can wait only for its own player's save or transfer");
    const lanes = command.result.store(durable.value).slice();
    // A result that is too large must throw now, while its command can still be undone.
    replyBody(sequence, command, lanes);
    return { sequence, command, deadlineTick: time.tick + HOLD_SECONDS * layout.tickHz, lanes, wait: durable.wait };
  }

  #restart(session: Session, { era, firstCommand, firstMessage }: Restart): void {
    if (!session.awaitsRestart || era !== session.era) return;
    session.awaitsRestart = false;
    session.commands.restartAt(firstCommand);
    session.outbox.acked = firstMessage;
    session.heardTick = Math.max(session.heardTick, this.#parts.state.time.tick);
    this.#sync(session, 0);
  }

  #sync(session: Session, have: number): void {
    const { state, output, post } = this.#parts;
    const { entity, era, awaitsRestart, commands } = session;
    const { tick } = state.time;
    const sync = { entity: entity.id, tick, owner: state.owner, era, awaitsRestart, commands: commands.contiguous };
    session.link = 'synced';
    output.message(entity.id, syncMessage(state.layout, sync), false);
    post.repeat(session, have);
  }
}
