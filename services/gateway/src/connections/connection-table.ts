import { AddressMap } from './address-map.ts';
import type { Connection } from './connection.ts';

/** The open connections, by each thing that names one. Change it only by `add` and `delete`, which is safe during a walk. */
export class ConnectionTable {
  readonly byId = new Map<number, Connection>();
  /** A client id has several while one is joining or closing. */
  readonly byClientId = new Map<bigint, readonly Connection[]>();
  readonly byAddress: AddressMap<Connection>;

  constructor(hashSeed: number) {
    this.byAddress = new AddressMap(hashSeed);
  }

  add(connection: Connection): void {
    this.byAddress.add(connection);
    this.byId.set(connection.id, connection);
    this.byClientId.set(connection.clientId, [...(this.byClientId.get(connection.clientId) ?? []), connection]);
  }

  /** Frees the connection's slot too. It can still send its client the reason for its end. */
  delete(connection: Connection): void {
    if (!this.byId.delete(connection.id)) throw new Error(`connection ${connection.id} was deleted twice`);
    const others = this.byClientId.get(connection.clientId)?.filter((other) => other !== connection) ?? [];
    if (others.length > 0) this.byClientId.set(connection.clientId, others);
    else this.byClientId.delete(connection.clientId);
    this.byAddress.delete(connection);
    connection.link.release();
  }
}
