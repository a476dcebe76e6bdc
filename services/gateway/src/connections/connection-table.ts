import { AddressMap } from './address-map.ts';
import { Flag, NO_SLOT, setFlag } from './connection-slot.ts';
import type { Connection } from './connection.ts';

const FIRST_PLACES = 64;

/** The open connections, by each thing that names one. Change it only by `add` and `delete`, which is safe during a walk. */
export class ConnectionTable {
  readonly byId = new Map<number, Connection>();
  /** A client id has several while one is joining or closing. */
  readonly byClientId = new Map<bigint, readonly Connection[]>();
  /** Each is tagged with its slot. */
  readonly byAddress: AddressMap<Connection>;
  /** The slot of each connection, by the low bits of its id. At least half of the places are free. */
  #slots = new Int32Array(FIRST_PLACES).fill(NO_SLOT);
  #lastId = 0;
  readonly #closed: Connection[] = [];

  constructor(hashSeed: number) {
    this.byAddress = new AddressMap(hashSeed);
  }

  /** Ids rise, and pass over any that ends in the same bits as an open connection's. */
  nextId(): number {
    while (this.slotOf(++this.#lastId) !== NO_SLOT);
    return this.#lastId;
  }

  /** The only slot that can have the connection, if any. It may have another one, so check the slot's id. */
  slotOf(id: number): number {
    return this.#slots[this.#placeOf(id)];
  }

  /** Its id must be the last that `nextId` gave. */
  add(connection: Connection): void {
    this.byAddress.add(connection, connection.link.index);
    this.byId.set(connection.id, connection);
    this.byClientId.set(connection.clientId, [...(this.byClientId.get(connection.clientId) ?? []), connection]);
    const isCrowded = 2 * this.byId.size > this.#slots.length;
    if (isCrowded) this.#slots = new Int32Array(2 * this.#slots.length).fill(NO_SLOT);
    for (const { id, link } of isCrowded ? this.byId.values() : [connection])
      this.#slots[this.#placeOf(id)] = link.index;
  }

  /** The connection can still send its client the reason for its end. */
  delete(connection: Connection): void {
    if (!this.byId.delete(connection.id)) throw new Error(`connection ${connection.id} was deleted twice`);
    const others = this.byClientId.get(connection.clientId)?.filter((other) => other !== connection) ?? [];
    if (others.length > 0) this.byClientId.set(connection.clientId, others);
    else this.byClientId.delete(connection.clientId);
    this.byAddress.delete(connection);
    this.#slots[this.#placeOf(connection.id)] = NO_SLOT;
    setFlag(connection.link, Flag.open, false);
    this.#closed.push(connection);
  }

  /** Frees the slots of the deleted connections. Call it only between passes, when no cursor is at work on a slot. */
  releaseClosed(): void {
    for (let closed = this.#closed.pop(); closed; closed = this.#closed.pop()) closed.link.release();
  }

  #placeOf(id: number): number {
    return id & (this.#slots.length - 1);
  }
}
