import {
  MAX_MESSAGES_AHEAD,
  readSequence,
  readSync,
  readZoneMessage,
  restartMessage,
  SequenceFilter,
  type Restart,
  type Sync,
} from '@fraynet/replication';
import { MalformedError, type BitReader, type CommandLayout, type EventLayout, type GameLayout } from '@fraynet/schema';
import { MAX_BACKLOG_BYTES, type ClientConnection } from '@fraynet/transport';
import { PendingCommands, type OnOutcome } from './pending-commands.ts';

/** Commands are sent again only while that leaves the link room for all the new ones that may be pending. */
const REPEAT_BELOW_BYTES = MAX_BACKLOG_BYTES / 4;

export interface ConversationPorts {
  connection(): ClientConnection;
  onSync(sync: Sync, nowMs: number): void;
  onMismatch(detail: string): void;
  onEvent(event: EventLayout, data: unknown, tick: number): void;
  /** Gets the call that tells the game a command's outcome. */
  onSettled(settle: () => void): void;
  onDuplicate(): void;
}

/** A client's side of the reliable messages of a session, over whatever connections; see session-messages.ts. */
export class Conversation {
  readonly #layout: GameLayout;
  readonly #ports: ConversationPorts;
  readonly #commands = new PendingCommands();
  readonly #received = new SequenceFilter();
  #restart: Restart = { era: 0, firstCommand: 0, firstMessage: 0 };
  /** The commands from here on are to be sent again. */
  #repeatFrom = Infinity;

  constructor(layout: GameLayout, ports: ConversationPorts) {
    this.#layout = layout;
    this.#ports = ports;
  }

  /** Every message below this has come. */
  get received(): number {
    return this.#received.contiguous;
  }

  /** Whether any command has yet to be answered. */
  get hasPending(): boolean {
    return this.#commands.bytes > 0;
  }

  /** Throws for data that does not fit, or if too much is pending. */
  command(command: CommandLayout, data: unknown, onOutcome: OnOutcome): void {
    this.#send(this.#commands.add(command, data, onOutcome), !command.ordered);
  }

  /** `nearTick` is undefined before the first sync. Throws `MalformedError`. */
  receive(reader: BitReader, nearTick: number | undefined, nowMs: number): void {
    const ports = this.#ports;
    const sequence = readSequence(reader);
    if (sequence === undefined) {
      const sync = readSync(reader, this.#layout);
      if (typeof sync === 'string') ports.onMismatch(sync);
      else this.#sync(sync, nowMs);
      return;
    }
    if (nearTick === undefined || sequence > this.received + MAX_MESSAGES_AHEAD)
      throw new MalformedError(`message ${sequence} is too far ahead`);
    if (!this.#received.admit(sequence)) return;
    const message = readZoneMessage(reader, this.#layout, nearTick);
    if (message.type === 'event') {
      ports.onEvent(message.event, message.data, message.tick);
    } else {
      const settle = this.#commands.takeReply(message.command, message.status, reader);
      if (settle) ports.onSettled(settle);
      else ports.onDuplicate();
    }
  }

  /** Sends again what a sync has asked for. Returns true if that has to wait for room. */
  flush(): boolean {
    if (this.#repeatFrom === Infinity) return false;
    const { backlogBytes } = this.#ports.connection();
    if (backlogBytes > 0 && backlogBytes + this.#commands.bytes > REPEAT_BELOW_BYTES) return true;
    this.#commands.repeat(this.#repeatFrom, (message, unordered) => this.#send(message, unordered));
    this.#repeatFrom = Infinity;
    return false;
  }

  /** Gives up on the commands that are pending, once no reply can come. */
  abandon(): void {
    for (const settle of this.#commands.abandon()) this.#ports.onSettled(settle);
  }

  #sync(sync: Sync, nowMs: number): void {
    const { era, awaitsRestart, commands } = sync;
    if (era !== this.#restart.era) {
      this.abandon();
      // Nothing that was sent in the era before can have a sequence this high.
      this.#received.restartAt(this.received + MAX_MESSAGES_AHEAD);
      this.#restart = { era, firstCommand: this.#commands.nextSequence, firstMessage: this.received };
    }
    this.#ports.onSync(sync, nowMs);
    if (awaitsRestart) this.#send(restartMessage(this.#restart), false);
    else this.#repeatFrom = commands;
    this.flush();
  }

  #send(message: Uint8Array, unordered: boolean): void {
    this.#ports.connection().sendReliable(message, { unordered });
  }
}
