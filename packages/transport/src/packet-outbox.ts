import { PacketBatch } from './packet-batch.ts';
import type { PacketCipher } from './packet-cipher.ts';

/** Collects outgoing datagrams, then seals them and hands them on a batch at a time. */
export class PacketOutbox {
  readonly batch: PacketBatch;
  readonly #cipher: PacketCipher;
  readonly #send: (batch: PacketBatch) => void;

  /** `send` must be done with the batch when it returns. */
  constructor(cipher: PacketCipher, send: (batch: PacketBatch) => void, capacity: number) {
    this.batch = new PacketBatch(capacity);
    this.#cipher = cipher;
    this.#send = send;
  }

  /** Starts a row of `batch`, which the caller completes before it calls `add` or `flush` again. */
  add(socket: number): number {
    if (this.batch.count === this.batch.capacity) this.flush();
    return this.batch.add(socket);
  }

  flush(): void {
    if (this.batch.count === 0) return;
    this.#cipher.seal(this.batch);
    this.#send(this.batch);
    this.batch.count = 0;
  }
}
