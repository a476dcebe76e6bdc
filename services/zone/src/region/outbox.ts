import type { MessageBody } from '@fraynet/replication';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';

/** What a client may leave unacked before its session ends with the reason `backlog`. */
export const MAX_BACKLOG_BYTES = 1024 * 1024;
/** So that the limit also bounds a backlog of tiny messages. */
const MESSAGE_OVERHEAD_BYTES = 128;

/** A session's reliable messages, kept until the client itself has acked them: no hop in between is trusted to. */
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
    if (received > this.acked + this.#unacked.length) return false;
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
