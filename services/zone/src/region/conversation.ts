import {
  MAX_PENDING_COMMANDS,
  readCommand,
  readRestart,
  readSequence,
  refusalBody,
  syncMessage,
  type Restart,
} from '@fraynet/replication';
import { BitReader, MalformedError, type CommandLayout } from '@fraynet/schema';
import { Sign } from './conduct.ts';
import { DurableReply } from './held-replies.ts';
import type { RegionParts } from './region-parts.ts';
import type { Session } from './session.ts';

/** A reply that has waited this long for the store becomes `outcome-unknown`. */
const HOLD_SECONDS = 30;
/** After a crash, commands wait this long for the player's record to be read, and are then refused until it has been. */
const VERIFY_SECONDS = 5;

/** A region's side of the reliable messages from clients; see session-messages.ts. */
export class Conversation {
  readonly #parts: RegionParts;

  constructor(parts: RegionParts) {
    this.#parts = parts;
  }

  /** A connection has reached the session. It has been given the messages below `have`. */
  attach(session: Session, have: number): void {
    session.link = 'owed';
    if (session.awaitsRestart) this.#parts.state.sessions.waiting.add(session);
    else this.#sync(session, have);
  }

  /** Sends the syncs and replies whose wait is over. */
  update(): void {
    const { state, post } = this.#parts;
    const { sessions, time, layout } = state;
    for (const session of sessions.waiting) {
      const isOverdue = time.tick > session.era + VERIFY_SECONDS * layout.tickHz;
      if (session.link === 'owed' && (session.file.isVerified || isOverdue)) this.#sync(session, 0);
      session.held.release(session.savedTicket, time.tick, ({ sequence, command, lanes }, isConfirmed) => {
        if (isConfirmed) post.reply(session, sequence, command, lanes);
        else post.sendLater(session, refusalBody(sequence, 'outcome-unknown'));
      });
      if (session.link !== 'owed' && session.held.isEmpty) sessions.waiting.delete(session);
    }
  }

  /** Runs a client's command unless it has run before, and answers it one way or another. */
  receive(session: Session, bytes: Uint8Array): void {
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
        this.#run(session, sequence, command, data);
      }
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      counters.drop('command-malformed');
      if (admitted !== undefined) post.sendLater(session, refusalBody(admitted, 'malformed'));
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

  #run(session: Session, sequence: number, command: CommandLayout, data: unknown): void {
    const { state, handlers, world, post, faults, counters } = this.#parts;
    if (!session.file.isVerified || !session.allow(command, state.time.tick)) {
      const status = session.file.isVerified ? 'rate-limited' : 'unavailable';
      counters.drop(`command-${status}`);
      post.sendLater(session, refusalBody(sequence, status));
      return;
    }
    counters.add('commands');
    const handler = `commands.${command.name}`;
    state.sessions.seats.conduct.signs[session.seat] |= Sign.active;
    session.sightline.isCommanding = true;
    try {
      const result = handlers.commands[command.name](world, session.player, data);
      faults.checkSynchronous(handler, session.context, result);
      if (result instanceof DurableReply) this.#hold(session, sequence, command, result);
      else post.reply(session, sequence, command, command.result.store(result).slice());
    } catch (error) {
      faults.report(handler, session.context, error);
      post.sendLater(session, refusalBody(sequence, 'failed'));
    }
    session.sightline.isCommanding = false;
  }

  #hold(session: Session, sequence: number, command: CommandLayout, durable: DurableReply): void {
    const { sessions, time, layout } = this.#parts.state;
    if (durable.session !== session)
      throw new TypeError("a command can wait only for its own player's save or transfer");
    const lanes = command.result.store(durable.value).slice();
    const deadlineTick = time.tick + HOLD_SECONDS * layout.tickHz;
    session.held.add({ sequence, command, deadlineTick, lanes, wait: durable.wait });
    sessions.waiting.add(session);
  }

  #restart(session: Session, { era, firstCommand, firstMessage }: Restart): void {
    if (!session.awaitsRestart || era !== session.era) return;
    session.awaitsRestart = false;
    session.commands.restartAt(firstCommand);
    session.outbox.acked = firstMessage;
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
