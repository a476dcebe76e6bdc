import type { Counters } from '@fraynet/platform/ports';
import { MAX_PENDING_COMMANDS, readCommand, refusalBody } from '@fraynet/replication';
import { BitReader, MalformedError } from '@fraynet/schema';
import type { Handlers } from '@fraynet/world';
import type { HandlerFaults } from './handler-faults.ts';
import type { Post } from './post.ts';
import type { RegionState } from './region-state.ts';
import type { Session } from './session.ts';

export interface CommandParts {
  readonly state: RegionState;
  readonly handlers: Handlers;
  readonly world: object;
  readonly post: Post;
  readonly faults: HandlerFaults;
  readonly counters: Counters;
}

/** Runs a client's command unless it has run before, and answers it one way or another. */
export function runCommand(parts: CommandParts, session: Session, bytes: Uint8Array): void {
  const { state, handlers, world, post, faults, counters } = parts;
  const input = new BitReader().reset(bytes);
  let sequence: number | undefined;
  let request: ReturnType<typeof readCommand>;
  try {
    sequence = input.varuint();
    if (sequence >= session.commands.contiguous + MAX_PENDING_COMMANDS) {
      counters.drop('command-out-of-window');
      session.end('protocol-error', `command ${sequence} is too far ahead of command ${session.commands.contiguous}`);
      return;
    }
    if (!session.commands.admit(sequence)) {
      counters.drop('command-duplicate');
      return;
    }
    request = readCommand(input, state.layout);
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    counters.drop('command-malformed');
    if (sequence !== undefined) post.sendLater(session, refusalBody(sequence, 'malformed'));
    return;
  }

  const { command, data } = request;
  if (!session.allow(command, state.time.tick)) {
    counters.drop('command-rate-limited');
    post.sendLater(session, refusalBody(sequence, 'rate-limited'));
    return;
  }
  counters.add('commands');
  const handler = `commands.${command.name}`;
  try {
    const result = handlers.commands[command.name](world, session.player, data);
    faults.checkSynchronous(handler, session.context, result);
    post.reply(session, sequence, command, result);
  } catch (error) {
    faults.report(handler, session.context, error);
    post.sendLater(session, refusalBody(sequence, 'failed'));
  }
}
