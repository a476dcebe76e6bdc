import { bytesToHex } from '@noble/ciphers/utils.js';
import type { Data } from '@fraynet/proto';
import {
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  SESSION_BYTES,
  type DisconnectReason,
} from '@fraynet/transport';
import type { Admission } from './admission/handshakes.ts';
import type { ConnectionTable } from './connections/connection-table.ts';
import { Connection, type ConnectionHost, type Ender } from './connections/connection.ts';
import type { GatewayPorts } from './gateway-options.ts';
import type { Guests } from './lobby/guests.ts';
import type { Spares } from './spares.ts';
import type { Viewers } from './views/viewers.ts';
import type { Route } from './zone/route.ts';

export interface LifecycleParts {
  readonly connections: ConnectionTable;
  readonly viewers: Viewers;
  readonly spares: Spares;
  readonly guests: Guests;
  readonly ports: Pick<GatewayPorts, 'random' | 'log'>;
  /** The time of the present call into the gateway. */
  nowMs(): number;
}

/** A connection's life, in order: a handshake admits it, a region accepts it and talks to it, and someone ends it. */
export class Lifecycle {
  readonly #host: ConnectionHost;
  readonly #parts: LifecycleParts;
  /** Those that the present bus message gave reliable data. */
  readonly #written = new Set<Connection>();
  #nextConnectionId = 1;

  constructor(host: ConnectionHost, parts: LifecycleParts) {
    this.#host = host;
    this.#parts = parts;
  }

  /**
   * The handshake has proved the address, so a connection that still holds it is one whose client is no longer there.
   * Its session may go on, since a NAT may have given that client another port, and this one to someone else.
   */
  admit(admission: Admission, nowMs: number): void {
    const { connections, ports } = this.#parts;
    const { token, addressWords, identity: given } = admission;
    const isLogin = given.generation === 0;
    const identity = isLogin ? { ...given, session: bytesToHex(ports.random(SESSION_BYTES)), entity: 0 } : given;
    const sameClient = connections.withClientId(token.clientId);
    if (sameClient) this.end(sameClient, 'replaced', 'the same client id connected again', 'gateway');
    const sameAddress = connections.withAddress(addressWords);
    if (sameAddress) this.end(sameAddress, 'superseded', '', 'client');
    const connection = new Connection(this.#nextConnectionId++, { ...admission, identity }, this.#host, nowMs);
    connections.add(connection);
    this.#host.counters.add('connects');
    if (isLogin) this.#host.zones.join(connection.route);
    connection.downstream.update(nowMs);
  }

  accept({ connection: id, entity }: Route): void {
    const { connections, viewers, spares } = this.#parts;
    const connection = connections.withId(id);
    if (!connection) return;
    if (connection.view.accept(entity)) {
      viewers.restart(connection);
      spares.delete(connection);
    }
    spares.add(connection);
  }

  receiveData({ connection: id }: Route, data: Data): void {
    const connection = this.#parts.connections.withId(id);
    if (!connection) return;
    if (data.bytes.length > MAX_RELIABLE_BYTES) {
      this.end(connection, 'server-error', `the zone sent a message of over ${MAX_MESSAGE_BYTES} bytes`, 'gateway');
    } else if (connection.link.queue(data.bytes, data.unordered)) {
      this.#host.metrics.down.reliable.count += data.bytes.length;
      this.#written.add(connection);
    } else {
      this.end(connection, 'backlog', `over ${MAX_BACKLOG_BYTES} bytes were waiting for the client`, 'gateway');
    }
  }

  /** Call after each bus message that may have had reliable data, so that its messages share datagrams. */
  sendWritten(nowMs: number): void {
    for (const connection of this.#written) if (!connection.closed) connection.downstream.update(nowMs);
    this.#written.clear();
  }

  receiveClose({ connection: id }: Route, reason: DisconnectReason, detail: string): void {
    const connection = this.#parts.connections.withId(id);
    if (connection) this.end(connection, reason, detail, 'zone');
  }

  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void {
    const { connections, viewers, spares, guests, ports } = this.#parts;
    connection.closed = true;
    connections.delete(connection);
    viewers.remove(connection.view);
    spares.delete(connection);
    guests.end(connection, reason);
    if (by !== 'client') connection.downstream.sendClose(reason, detail, this.#parts.nowMs());
    if (by !== 'zone') this.#host.zones.close(connection.route, reason, detail);
    this.#host.counters.add(`disconnects_${reason.replaceAll('-', '_')}`);
    ports.log.debug({ connection: connection.id, reason, detail, by }, 'a connection ended');
  }
}
