import type { Counters } from '@fraynet/telemetry';
import { Crypto, encryptedType, PacketType, type PacketBatch, type PacketCipher } from '@fraynet/transport';
import type { Handshakes } from './admission/handshakes.ts';
import type { ConnectionTable } from './connections/connection-table.ts';
import type { Connection } from './connections/connection.ts';
import { WARM_CONNECTIONS, Warmer } from './connections/warmer.ts';

/** Finds each datagram's key, opens the batch in one call, then hands each packet to its connection or handshake. */
export class DatagramRouter {
  readonly #cipher: PacketCipher;
  readonly #handshakes: Handshakes;
  readonly #connections: ConnectionTable;
  readonly #counters: Counters;
  readonly #warmer = new Warmer();
  /** By row, during the passes. */
  readonly #owners: (Connection | undefined)[] = [];

  constructor(cipher: PacketCipher, handshakes: Handshakes, connections: ConnectionTable, counters: Counters) {
    this.#cipher = cipher;
    this.#handshakes = handshakes;
    this.#connections = connections;
    this.#counters = counters;
  }

  receive(batch: PacketBatch, nowMs: number, blindMs: number): void {
    const owners = this.#owners;
    this.#counters.add('datagrams_received', batch.count);
    for (let row = 0; row < batch.count; row++) owners[row] = this.#connections.ofRow(batch, row);
    for (let row = 0; row < batch.count; row++) {
      if (row % WARM_CONNECTIONS === 0) this.#warmer.warm(owners, row, Math.min(row + WARM_CONNECTIONS, batch.count));
      owners[row] = this.#classify(batch, row, owners[row], nowMs);
    }
    this.#cipher.open(batch);
    for (let row = 0; row < batch.count; row++) {
      const connection = owners[row];
      owners[row] = undefined;
      if (batch.crypto(row) === Crypto.none) continue;
      if (connection) connection.receive(batch, row, nowMs, blindMs);
      else this.#handshakes.receiveResponse(batch, row, nowMs);
    }
  }

  /** Returns the connection at the row's address if the packet is for it. */
  #classify(
    batch: PacketBatch,
    row: number,
    connection: Connection | undefined,
    nowMs: number,
  ): Connection | undefined {
    batch.setCrypto(row, Crypto.none);
    const type = encryptedType(batch, row);
    if (type === undefined) {
      this.#handshakes.receiveRequest(batch, row, nowMs);
    } else if (type === PacketType.response) {
      this.#handshakes.classifyResponse(batch, row);
    } else if (type < PacketType.keepAlive) {
      this.#counters.drop('packet-unexpected');
    } else {
      const refusal = connection ? connection.link.classify(batch, row) : 'packet-unknown-source';
      if (refusal) this.#counters.drop(refusal);
      return connection;
    }
    return undefined;
  }
}
