import type { ReplyStatus } from '@fraynet/replication';
import type { DisconnectReason } from '@fraynet/transport';

/** How a session ended. `detail` is for people, and may be empty. */
export interface Disconnect {
  readonly reason: DisconnectReason;
  readonly detail: string;
}

/** What `connect` rejects with when the session ends before the player is in the world. */
export class ConnectError extends Error {
  override readonly name = 'ConnectError';
  readonly reason: DisconnectReason;

  constructor({ reason, detail }: Disconnect) {
    super(`could not connect: ${reason}${detail && ` (${detail})`}`);
    this.reason = reason;
  }
}

export type CommandFailure = Exclude<ReplyStatus, 'ok'> | 'not-connected' | 'too-many-pending';

const EXPLANATIONS: Record<CommandFailure, string> = {
  failed: 'its handler threw on the server',
  'rate-limited': 'it was sent more often than its perSecond allows, and did not run',
  malformed: 'the server could not read it, and it did not run',
  unavailable: 'too many replies are waiting for the store, and it did not run',
  'outcome-unknown': 'the session ended, or a server failed, before its reply came, so it may or may not have run',
  'not-connected': 'the session has ended, and it was not sent',
  'too-many-pending': 'too many earlier commands are unanswered, and it was not sent',
};

/** What a command's promise rejects with. `reason` says whether the command may have run. */
export class CommandError extends Error {
  override readonly name = 'CommandError';
  readonly reason: CommandFailure;

  constructor(command: string, reason: CommandFailure) {
    super(`the command ${command} ended as ${reason}: ${EXPLANATIONS[reason]}`);
    this.reason = reason;
  }
}
