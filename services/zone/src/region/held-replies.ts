import { itemAt } from '@fraynet/replication';
import type { CommandLayout, GameLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

/** What a reply waits for: a save, or a transfer and then the save that follows it. */
export type Wait = { readonly ticket: number } | { readonly transfer: number };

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

/** A session's replies that wait for the store. The limit on pending commands bounds them. */
export class HeldReplies {
  #held: HeldReply[] = [];

  get isEmpty(): boolean {
    return this.#held.length === 0;
  }

  add(reply: HeldReply): void {
    this.#held.push(reply);
  }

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
      for (const number of [sequence, command.index, deadlineTick, ...waits]) out.varuint(number);
      out.lanes(lanes);
    });
  }

  load(input: SnapshotReader, layout: GameLayout): void {
    input.list(() => {
      const [sequence, index, deadlineTick, ticket, transfer] = Array.from({ length: 5 }, () => input.varuint());
      const command = itemAt(layout.commands.list, index, 'command');
      const lanes = input.lanes(new Int32Array(command.result.laneCount));
      this.add({ sequence, command, deadlineTick, lanes, wait: ticket > 0 ? { ticket } : { transfer } });
    });
  }
}
