import type { Data } from '@fraynet/bus';
import {
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  SESSION_BYTES,
  writeNotice,
  type DisconnectReason,
} from '@fraynet/transport';
import { bytesToHex } from '@noble/ciphers/utils.js';
import type { Admission } from './admission/handshakes.ts';
import { ResumesUnderWay } from './admission/resume-limits.ts';
import type { Channels } from './channels/channels.ts';
import type { ConnectionTable } from './connections/connection-table.ts';
import { Connection, type ConnectionHost, type Ender } from './connections/connection.ts';
import type { GatewayPorts } from './gateway-options.ts';
import type { Spares } from './spares.ts';
import type { Viewers } from './views/viewers.ts';
import type { Route } from './zone/route.ts';

/** A region may be silent for 15 s, and may then wait 15 s for the store, before it answers a join. */
export const JOIN_MS = 35_000;
/** At the default budget, the largest message gets through in this time although a quarter of all packets are lost. */
export const CLOSING_MS = 15_000;
/** How long a connection that this gateway has ended waits for its region's last replies and confirmation. */
export const FAREWELL_MS = 2000;
/** The gateway's own reasons that find no fault with the client or its link. */
const ORDERLY_REASONS: readonly DisconnectReason[] = ['server-shutdown', 'replaced'];
/** Nothing is gained by waiting: the session repeats its messages over its next connection, or the client cannot keep up. */
const ABRUPT_REASONS: readonly DisconnectReason[] = ['superseded', 'backlog'];

/** What a connection that has ended will tell its client, once the client has its reliable data. */
interface Closing {
  readonly reason: DisconnectReason;
  readonly detail: string;
  /** On the awake clock. */
  readonly sinceMs: number;
}

export interface LifecycleParts {
  readonly connections: ConnectionTable;
  readonly viewers: Viewers;
  readonly spares: Spares;
  readonly channels: Channels;
  readonly ports: Pick<GatewayPorts, 'random' | 'log'>;
  /** The time of the present call into the gateway. */
  nowMs(): number;
}

/**
 * A connection's life, in order: a handshake admits it, a region accepts it and talks to it, someone ends it, and it
 * is closed. After an orderly end, the close waits until the client has acked the reliable data that was sent before.
 */
export class Lifecycle {
  readonly #host: ConnectionHost;
  readonly #parts: LifecycleParts;
  /** Those that the present bus message gave reliable data. */
  readonly #written = new Set<Connection>();
  /** Those that no region has accepted yet, with when they were admitted, on the awake clock. */
  readonly #joining = new Map<Connection, number>();
  readonly #resumes = new ResumesUnderWay<Connection>();
  readonly #closing = new Map<Connection, Closing>();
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
    const { addressWords, identity: given } = admission;
    const isLogin = given.generation === 0;
    const identity = isLogin ? { ...given, session: bytesToHex(ports.random(SESSION_BYTES)), entity: 0 } : given;
    const sameAddress = connections.withAddress(addressWords);
    if (sameAddress) this.end(sameAddress, 'superseded', '', 'client');
    const connection = new Connection(this.#nextConnectionId++, { ...admission, identity }, this.#host, nowMs);
    connections.add(connection);
    this.#joining.set(connection, this.#host.awake.ms);
    const oldest = this.#resumes.add(identity, connection);
    if (oldest) this.end(oldest, 'superseded', '', 'gateway');
    this.#host.counters.add('connects');
    connection.downstream.update(nowMs);
  }

  accept({ connection: id, entity }: Route): void {
    const { connections, viewers, spares } = this.#parts;
    const connection = connections.withId(id);
    if (!connection || connection.hasEnded) return;
    if (this.#joining.has(connection)) this.#replaceEarlier(connection);
    this.#stopJoining(connection);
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
    if (connection && !connection.hasEnded) this.end(connection, reason, detail, 'zone');
  }

  /** A connection that has ended already is closed at once, and keeps its first reason. */
  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void {
    const { viewers, spares, channels, ports } = this.#parts;
    if (connection.hasEnded) {
      this.#close(connection, by !== 'client');
      return;
    }
    connection.hasEnded = true;
    this.#stopJoining(connection);
    viewers.remove(connection.view);
    spares.delete(connection);
    channels.end(connection, reason);
    if (by !== 'zone') this.#host.zones.close(connection.route, reason, detail);
    this.#host.counters.add(`disconnects_${reason.replaceAll('-', '_')}`);
    ports.log.debug({ connection: connection.id, reason, detail, by }, 'a connection ended');
    this.#closing.set(connection, { reason, detail, sinceMs: this.#host.awake.ms });
    // A connection that never reached its session is owed nothing, so a refused client cannot hold on to its place.
    // Only a mismatch is told reliably, since a client that missed it would try again, and not ask for an update.
    const isMismatch = by === 'zone' && reason === 'schema-mismatch' && connection.route.schema !== undefined;
    if (isMismatch && connection.link.queue(writeNotice({ kind: 'mismatch', detail }), false))
      this.#written.add(connection);
    const mayWait = isMismatch || (connection.view.accepted && isOrderly(reason, by));
    if (!mayWait || this.#hasDelivered(connection, 0)) this.#close(connection, by !== 'client');
  }

  /** Call on each tick. It ends the connections that take too long to join, and closes those whose wait is over. */
  update(silenceMs: number): void {
    const { awake, counters } = this.#host;
    for (const [connection, sinceMs] of this.#joining) {
      const waitedMs = awake.ms - sinceMs;
      // Keep-alives do not count: a client that means to use a connection sends an unreliable message at once.
      if (waitedMs >= silenceMs && !connection.route.link && connection.canTimeOut)
        this.end(connection, 'timed-out', `the client did not use the connection within ${silenceMs} ms`, 'gateway');
      else if (waitedMs >= JOIN_MS)
        this.end(connection, 'session-lost', `the connection reached no session within ${JOIN_MS} ms`, 'gateway');
    }
    for (const [connection, { sinceMs }] of this.#closing) {
      const waitedMs = awake.ms - sinceMs;
      const hasDelivered = this.#hasDelivered(connection, waitedMs);
      if (!hasDelivered && waitedMs < CLOSING_MS) continue;
      if (!hasDelivered) counters.drop('close-timed-out');
      this.#close(connection, true);
    }
  }

  /** Gives up waiting for the connections that have ended. */
  closeAll(): void {
    for (const connection of this.#closing.keys()) this.#close(connection, true);
  }

  /** A route has a link until its region has had the last word, so more data may come until then. */
  #hasDelivered({ link, route }: Connection, waitedMs: number): boolean {
    return link.backlogBytes === 0 && (!route.link || waitedMs >= FAREWELL_MS);
  }

  /** This waits until a region has accepted the newcomer, so that a client who is refused ends nobody's session. */
  #replaceEarlier({ id, clientId }: Connection): void {
    for (const other of this.#parts.connections.withClientId(clientId))
      if (other.id < id && !other.hasEnded)
        this.end(other, 'replaced', 'the same client id connected again', 'gateway');
  }

  #stopJoining(connection: Connection): void {
    if (this.#joining.delete(connection)) this.#resumes.delete(connection.route.identity, connection);
  }

  #close(connection: Connection, tellsClient: boolean): void {
    const closing = this.#closing.get(connection);
    if (!closing) return;
    this.#closing.delete(connection);
    connection.closed = true;
    this.#parts.connections.delete(connection);
    if (tellsClient) connection.downstream.sendClose(closing.reason, closing.detail, this.#parts.nowMs());
  }
}

function isOrderly(reason: DisconnectReason, by: Ender): boolean {
  return by === 'zone' ? !ABRUPT_REASONS.includes(reason) : by === 'gateway' && ORDERLY_REASONS.includes(reason);
}
