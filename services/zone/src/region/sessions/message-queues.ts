// The queues that a session's reliable messages pass through on the way to its client, in this order:
//
//   HeldReplies   replies that wait for the player's record to be saved
//   ReplyQueue    replies that wait for their tick's commit, and the messages that are behind them
//   Outbox        messages that have been numbered and sent, until the client acks them
import { itemAt, refusalBody, type MessageBody } from '@fraynet/replication';
import type { CommandLayout, GameLayout } from '@fraynet/schema';
import type { HeldMessage } from '@fraynet/store';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

/** What a client may leave unacked before its session ends with the reason `backlog`. */
export const MAX_BACKLOG_BYTES = 1024 * 1024;
/** A reply that has waited this long for the store becomes `outcome-unknown`. */
export const HOLD_SECONDS = 30;
/** Events keep their place behind a reply for this long. Then they pass it, so that play goes on without the store. */
const BLOCKING_SECONDS = 0.5;
/** All that waits enters the outbox at once, so past this much the player's commands are refused. */
const FULL_BYTES = MAX_BACKLOG_BYTES / 2;
/** Each message counts for this much more, so that the limit also bounds a backlog of tiny ones. */
const MESSAGE_OVERHEAD_BYTES = 128;

/** What a reply waits for: a save, or a transfer and then the save that follows it. */
type Wait = { readonly ticket: number } | { readonly transfer: number };

/** What the game sees as a `Durable`. */
export class DurableReply {
  readonly session: object;
  readonly wait: Wait;
  readonly value: unknown;

  constructor(session: object, wait: Wait, value: unknown) {
    this.session = session;
    this.wait = wait;
    this.value = value;
  }
}

export interface HeldReply {
  readonly sequence: number;
  readonly command: CommandLayout;
  readonly deadlineTick: number;
  lanes: Int32Array;
  wait: Wait;
}

/** The limit on a client's pending commands bounds these. */
export class HeldReplies {
  #held: HeldReply[] = [];

  get isEmpty(): boolean {
    return this.#held.length === 0;
  }

  add(reply: HeldReply): void {
    this.#held.push(reply);
  }

  /** The reply that waited for the transfer now waits for the save that follows it. */
  settle(transfer: number, accepted: boolean, ticket: number): void {
    for (const reply of this.#held) {
      if (!('transfer' in reply.wait) || reply.wait.transfer !== transfer) continue;
      reply.wait = { ticket };
      reply.lanes = reply.command.result.store(accepted).slice();
    }
  }

  /** Removes those that are confirmed or overdue, and says which each is. */
  release(savedTicket: number, tick: number, visit: (reply: HeldReply, isConfirmed: boolean) => void): void {
    this.#held = this.#held.filter((reply) => {
      const isConfirmed = 'ticket' in reply.wait && reply.wait.ticket <= savedTicket;
      if (!isConfirmed && tick < reply.deadlineTick) return true;
      visit(reply, isConfirmed);
      return false;
    });
  }

  save(out: SnapshotWriter): void {
    out.list(this.#held, ({ sequence, command, deadlineTick, lanes, wait }) => {
      const waits = 'ticket' in wait ? [wait.ticket, 0] : [0, wait.transfer];
      out.wholes(sequence, command.index, deadlineTick, ...waits);
      out.lanes(lanes);
    });
  }

  load(input: SnapshotReader, layout: GameLayout): void {
    input.list(() => {
      const [sequence, index, deadlineTick, ticket, transfer] = input.wholes(5);
      const command = itemAt(layout.commands.list, index, 'command');
      const lanes = input.lanes(new Int32Array(command.result.laneCount));
      this.add({ sequence, command, deadlineTick, lanes, wait: ticket > 0 ? { ticket } : { transfer } });
    });
  }
}

/** When a message may leave: at once, after those that were made before it, or once its command's tick is stored. */
export type Timing = 'at-once' | 'in-turn' | { readonly awaitsCommitOf: number };
type Send = (body: MessageBody, unordered: boolean) => void;

/** A held message's `command` is one more than the sequence of the command that it answers, or 0 if it only queues. */
export class ReplyQueue {
  #held: HeldMessage[] = [];
  #bytes = 0;

  get isEmpty(): boolean {
    return this.#held.length === 0;
  }

  get isFull(): boolean {
    return this.#bytes > FULL_BYTES;
  }

  /** Returns false if the message need not wait. */
  hold(body: MessageBody, unordered: boolean, timing: Timing, tick: number): boolean {
    if (timing === 'at-once' || (timing === 'in-turn' && (unordered || this.isEmpty))) return false;
    this.#add({ bytes: body, unordered, tick, command: timing === 'in-turn' ? 0 : timing.awaitsCommitOf + 1 });
    return true;
  }

  release(storedTick: number, nowTick: number, tickHz: number, send: Send): void {
    let isBlocked = false;
    for (const message of this.takeAll()) {
      const { bytes, unordered, tick, command } = message;
      const waitedSeconds = (nowTick - tick) / tickHz;
      if (command === 0 ? !isBlocked : tick <= storedTick) {
        send(bytes, unordered);
      } else if (command !== 0 && waitedSeconds >= HOLD_SECONDS) {
        send(refusalBody(command - 1, 'outcome-unknown'), false);
      } else {
        isBlocked ||= !unordered && waitedSeconds < BLOCKING_SECONDS;
        this.#add(message);
      }
    }
  }

  /** Makes all of its replies wait for the commit of this tick. */
  awaitCommitOf(tick: number): void {
    this.#held = this.#held.map((message) => ({ ...message, tick }));
  }

  takeAll(): HeldMessage[] {
    const held = this.#held;
    if (held.length > 0) this.#held = [];
    this.#bytes = 0;
    return held;
  }

  save(): HeldMessage[] {
    return this.#held;
  }

  load(stored: readonly HeldMessage[]): void {
    // They are copied, since a view would keep the whole bus message alive.
    for (const { bytes, unordered, tick, command } of stored)
      this.#add({ bytes: new Uint8Array(bytes), unordered, tick, command });
  }

  #add(message: HeldMessage): void {
    this.#held.push(message);
    this.#bytes += message.bytes.length;
  }
}

/** Only the client's own ack frees a message, since any process in between may lose it. */
export class Outbox {
  acked = 0;
  readonly #unacked: { readonly body: MessageBody; readonly unordered: boolean }[] = [];
  #bytes = 0;

  get isOverfull(): boolean {
    return this.#bytes > MAX_BACKLOG_BYTES;
  }

  /** The sequence of the next message. */
  get next(): number {
    return this.acked + this.#unacked.length;
  }

  /** Calls `send` for each unacked message from `sequence` on. */
  repeat(sequence: number, send: (sequence: number, body: MessageBody, unordered: boolean) => void): void {
    for (let i = Math.max(0, sequence - this.acked); i < this.#unacked.length; i++)
      send(this.acked + i, this.#unacked[i].body, this.#unacked[i].unordered);
  }

  /** Returns the message's sequence. */
  push(body: MessageBody, unordered: boolean): number {
    this.#bytes += body.length + MESSAGE_OVERHEAD_BYTES;
    return this.acked + this.#unacked.push({ body, unordered }) - 1;
  }

  /** Returns false if the client claims messages that were never sent. */
  ack(received: number): boolean {
    if (received <= this.acked) return true;
    if (received > this.next) return false;
    for (const { body } of this.#unacked.splice(0, received - this.acked))
      this.#bytes -= body.length + MESSAGE_OVERHEAD_BYTES;
    this.acked = received;
    return true;
  }

  save(out: SnapshotWriter): void {
    out.varuint(this.acked);
    out.list(this.#unacked, ({ body, unordered }) => {
      out.blob(body);
      out.bits(unordered ? 1 : 0, 8);
    });
  }

  load(input: SnapshotReader): void {
    this.acked = input.varuint();
    input.list(() => this.push(input.blob(), input.bits(8) === 1));
  }
}
