import type { Counters } from '@fraynet/telemetry';
import { Crypto, encryptedType, PacketType, type PacketBatch, type PacketCipher } from '@fraynet/transport';
import type { Handshakes } from '../admission/handshakes.ts';
import { Warmer } from './connection-slot.ts';
import type { ConnectionTable } from './connection-table.ts';
import type { Connection } from './connection.ts';

interface RouterHost {
  readonly cipher: PacketCipher;
  readonly handshakes: Pick<Handshakes, 'receiveRequest' | 'classifyResponse' | 'receiveResponse'>;
  readonly connections: Pick<ConnectionTable, 'byAddress'>;
  readonly counters: Counters;
}

/** Finds each datagram's key, decrypts the batch in one call, then hands each packet to its connection or handshake. */
export class DatagramRouter {
  readonly #host: RouterHost;
  readonly #warmer = new Warmer();
  /** The connection of each row of the present batch. */
  readonly #owners: (Connection | undefined)[] = [];

  constructor(host: RouterHost) {
    this.#host = host;
  }

  /** `blindMs` is how long the datagrams may have waited unseen, in the socket or behind a stall. */
  receive(batch: PacketBatch, nowMs: number, blindMs: number): void {
    const { cipher, handshakes, connections, counters } = this.#host;
    const owners = this.#owners;
    counters.add('datagrams_received', batch.count);
    for (let row = 0; row < batch.count; row++) owners[row] = connections.byAddress.ofRow(batch, row);
    for (let row = 0; row < batch.count; row++) {
      this.#warmer.warmAhead(owners, row, batch.count);
      owners[row] = this.#classify(batch, row, owners[row], nowMs);
    }
    cipher.open(batch);
    for (let row = 0; row < batch.count; row++) {
      const connection = owners[row];
      owners[row] = undefined;
      if (batch.crypto(row) === Crypto.none) continue;
      if (connection) connection.receive(batch, row, nowMs, blindMs);
      else handshakes.receiveResponse(batch, row, nowMs);
    }
  }

  /** Returns the connection at the row's address if the packet is for it. */
  #classify(
    batch: PacketBatch,
    row: number,
    connection: Connection | undefined,
    nowMs: number,
  ): Connection | undefined {
    const { handshakes, counters } = this.#host;
    batch.setCrypto(row, Crypto.none);
    const type = encryptedType(batch, row);
    if (type === undefined) {
      handshakes.receiveRequest(batch, row, nowMs);
    } else if (type === PacketType.response) {
      handshakes.classifyResponse(batch, row);
    } else if (type < PacketType.keepAlive) {
      counters.drop('packet-unexpected');
    } else {
      const refusal = connection ? connection.link.classify(batch, row) : 'packet-unknown-source';
      if (refusal) counters.drop(refusal);
      return connection;
    }
    return undefined;
  }
}
