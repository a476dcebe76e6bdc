import type { PacketBatch, RowWords } from '@fraynet/transport';
import { AddressMap } from '../address-map.ts';
import type { Connection } from './connection.ts';

/** The live connections, by each thing that names one. */
export class ConnectionTable {
  readonly #byId = new Map<number, Connection>();
  readonly #byClientId = new Map<bigint, Connection>();
  readonly #byAddress: AddressMap<Connection>;

  constructor(hashSeed: number) {
    this.#byAddress = new AddressMap(hashSeed);
  }

  get size(): number {
    return this.#byId.size;
  }

  /** A connection may be deleted during the walk. */
  all(): Iterable<Connection> {
    return this.#byId.values();
  }

  withId(id: number): Connection | undefined {
    return this.#byId.get(id);
  }

  withClientId(clientId: bigint): Connection | undefined {
    return this.#byClientId.get(clientId);
  }

  withAddress(words: RowWords): Connection | undefined {
    return this.#byAddress.get(words);
  }

  ofRow(batch: PacketBatch, row: number): Connection | undefined {
    return this.#byAddress.ofRow(batch, row);
  }

  /** Its address must be free. It takes over its client id from a connection that is closing. */
  add(connection: Connection): void {
    this.#byId.set(connection.id, connection);
    this.#byClientId.set(connection.clientId, connection);
    this.#byAddress.add(connection);
  }

  /** Frees its slot too. It can still say goodbye. */
  delete(connection: Connection): void {
    this.#byId.delete(connection.id);
    if (this.withClientId(connection.clientId) === connection) this.#byClientId.delete(connection.clientId);
    this.#byAddress.delete(connection);
    connection.link.release();
  }
}
