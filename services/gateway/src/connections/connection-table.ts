import type { PacketBatch, RowWords } from '@fraynet/transport';
import { AddressMap } from '../address-map.ts';
import type { Connection } from './connection.ts';

/** The live connections, by each thing that names one. */
export class ConnectionTable {
  readonly #byId = new Map<number, Connection>();
  readonly #byClientId = new Map<bigint, readonly Connection[]>();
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

  /** There are several while one is joining or closing. A connection may be deleted during the walk. */
  withClientId(clientId: bigint): readonly Connection[] {
    return this.#byClientId.get(clientId) ?? [];
  }

  withAddress(words: RowWords): Connection | undefined {
    return this.#byAddress.get(words);
  }

  ofRow(batch: PacketBatch, row: number): Connection | undefined {
    return this.#byAddress.ofRow(batch, row);
  }

  /** Its address must be free. */
  add(connection: Connection): void {
    this.#byId.set(connection.id, connection);
    this.#byClientId.set(connection.clientId, this.withClientId(connection.clientId).concat(connection));
    this.#byAddress.add(connection);
  }

  /** Frees its slot too. It can still say goodbye. */
  delete(connection: Connection): void {
    this.#byId.delete(connection.id);
    const others = this.withClientId(connection.clientId).filter((other) => other !== connection);
    if (others.length > 0) this.#byClientId.set(connection.clientId, others);
    else this.#byClientId.delete(connection.clientId);
    this.#byAddress.delete(connection);
    connection.link.release();
  }
}
