import type { Counters } from '@fraynet/telemetry';
import { Crypto, encryptedType, PacketType, type PacketBatch, type PacketCipher, type Slab } from '@fraynet/transport';
import type { Handshakes } from '../admission/handshakes.ts';
import type { ConnectionCursor } from './connection-cursor.ts';
import { NO_SLOT, warmAhead } from './connection-slot.ts';
import type { ConnectionTable } from './connection-table.ts';
import type { Connection } from './connection.ts';

interface RouterHost {
  readonly cipher: PacketCipher;
  readonly handshakes: Pick<Handshakes, 'receiveRequest' | 'classifyResponse' | 'receiveResponse'>;
  readonly connections: Pick<ConnectionTable, 'byAddress'>;
  readonly slab: Slab;
  readonly cursor: ConnectionCursor<Connection>;
  readonly counters: Counters;
}

/** Finds each datagram's key, decrypts the batch in one call, then hands each packet to its connection or handshake. */
export class DatagramRouter {
  readonly #host: RouterHost;
  /** The slot of each row's connection, in the present batch. */
  readonly #slots: number[] = [];

  constructor(host: RouterHost) {
    this.#host = host;
  }

  /** `blindMs` is how long the datagrams may have waited unseen, in the socket or behind a stall. */
  receive(batch: PacketBatch, nowMs: number, blindMs: number): void {
    const { cipher, counters } = this.#host;
    counters.add('datagrams_received', batch.count);
    this.#classifyRows(batch, nowMs);
    cipher.open(batch);
    this.#deliverRows(batch, nowMs, blindMs);
  }

  #classifyRows(batch: PacketBatch, nowMs: number): void {
    const { connections, slab } = this.#host;
    const slots = this.#slots;
    connections.byAddress.findTags(batch, slots);
    for (let row = 0; row < batch.count; row++) {
      warmAhead(slab, slots, row, batch.count);
      slots[row] = this.#classify(batch, row, slots[row], nowMs);
    }
  }

  /** Takes the slot of the connection at the row's address, and returns it if the packet is for that connection. */
  #classify(batch: PacketBatch, row: number, slot: number, nowMs: number): number {
    const { handshakes, cursor, counters } = this.#host;
    batch.setCrypto(row, Crypto.none);
    const type = encryptedType(batch, row);
    if (type === undefined) {
      handshakes.receiveRequest(batch, row, nowMs);
    } else if (type === PacketType.response) {
      handshakes.classifyResponse(batch, row);
    } else if (type < PacketType.keepAlive) {
      counters.drop('packet-unexpected');
    } else {
      const isKnown = slot !== NO_SLOT && cursor.moveTo(slot);
      const refusal = isKnown ? cursor.link.classify(batch, row) : 'packet-unknown-source';
      if (refusal) counters.drop(refusal);
      return slot;
    }
    return NO_SLOT;
  }

  #deliverRows(batch: PacketBatch, nowMs: number, blindMs: number): void {
    const { handshakes, cursor, counters } = this.#host;
    const slots = this.#slots;
    for (let row = 0; row < batch.count; row++) {
      if (batch.crypto(row) === Crypto.none) continue;
      if (slots[row] === NO_SLOT) handshakes.receiveResponse(batch, row, nowMs);
      else if (cursor.moveTo(slots[row])) cursor.receive(batch, row, nowMs, blindMs);
      // An earlier row of this batch has closed the connection.
      else counters.drop('packet-unknown-source');
    }
  }
}
