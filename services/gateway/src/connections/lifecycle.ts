import type { Data } from '@fraynet/bus';
import {
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  SESSION_BYTES,
  writeNotice,
  type DisconnectReason,
} from '@fraynet/transport';
import { bytesToHex } from '@noble/ciphers/utils.js';
import type { Admission } from '../admission/handshakes.ts';
import { ResumesUnderWay } from '../admission/resume-limits.ts';
import type { SpareTokens } from '../admission/spare-tokens.ts';
import type { Channels } from '../channels/channels.ts';
import type { GatewayContext, GatewayPorts } from '../gateway-options.ts';
import type { Viewers } from '../views/viewers.ts';
import type { Route } from '../zones/route.ts';
import type { Zones } from '../zones/zones.ts';
import type { Ender } from './connection-cursor.ts';
import { Flag, setFlag } from './connection-slot.ts';
import type { ConnectionTable } from './connection-table.ts';
import { Connection, type ConnectionHost } from './connection.ts';

/** A region may be silent for 15 s, and may then wait 15 s for the store, before it answers a join. */
const JOIN_MS = 35_000;
/** At the default budget, the largest message gets through in this time although a quarter of all packets are lost. */
const CLOSING_MS = 15_000;
/** How long a connection that this gateway has ended waits for its region's last replies and confirmation. */
export const CONFIRM_MS = 2000;
/** The gateway's own reasons that find no fault with the client or its link. */
const ORDERLY_REASONS: readonly DisconnectReason[] = ['server-shutdown', 'replaced'];
/** These close at once: the session repeats its messages over its next connection, or else the client cannot keep up. */
const ABRUPT_REASONS: readonly DisconnectReason[] = ['superseded', 'backlog'];

/** What a connection that has ended will tell its client, once the client has its reliable data. */
interface Closing {
  readonly reason: DisconnectReason;
  readonly detail: string;
  /** On the awake clock. */
  readonly sinceMs: number;
}

/** Chiefly the parts that keep something for each connection. */
interface LifecycleHost extends Pick<GatewayContext, 'awake' | 'counters' | 'log'>, Pick<GatewayPorts, 'random'> {
  readonly connections: ConnectionTable;
  readonly viewers: Pick<Viewers, 'restart' | 'remove'>;
  readonly spares: Pick<SpareTokens, 'add' | 'delete'>;
  readonly zones: Pick<Zones, 'close'>;
  readonly channels: Pick<Channels, 'end'>;
}

/**
 * A connection's life, in order: a handshake admits it, a region accepts it and talks to it, someone ends it, and it
 * is closed. After an orderly end, the close waits until the client has acked the reliable data that was sent before.
 */
export class Lifecycle {
  readonly #host: LifecycleHost;
  readonly #shared: ConnectionHost;
  /** The connections for which the present bus message has had reliable data. */
  readonly #written = new Set<Connection>();
  /** The connections that no region has accepted yet, with when they were admitted, on the awake clock. */
  readonly #joining = new Map<Connection, number>();
  readonly #resumes = new ResumesUnderWay<Connection>();
  readonly #closing = new Map<Connection, Closing>();

  constructor(host: LifecycleHost, shared: ConnectionHost) {
    this.#host = host;
    this.#shared = shared;
  }

  /**
   * The handshake has proved who is at the address, so any earlier connection from it is ended. That one's session may
   * go on, since a NAT may have moved its client to another port, and given this port to someone else.
   */
  admit(admission: Admission, nowMs: number): void {
    const { connections, awake, counters } = this.#host;
    const { addressWords, identity: given } = admission;
    const isLogin = given.generation === 0;
    const identity = isLogin ? { ...given, session: bytesToHex(this.#host.random(SESSION_BYTES)), entity: 0 } : given;
    const sameAddress = connections.byAddress.get(addressWords);
    if (sameAddress) this.end(sameAddress, 'superseded', '', 'client');
    const connection = new Connection(connections.nextId(), { ...admission, identity }, this.#shared, nowMs);
    connections.add(connection);
    this.#joining.set(connection, awake.ms);
    const oldest = this.#resumes.add(identity, connection);
    if (oldest) this.end(oldest, 'superseded', '', 'gateway');
    counters.add('connects');
    connection.downstream.update(nowMs);
  }

  /** A region has attached the connection to its player. That happens again after each handoff. */
  accept({ connection: id, entity }: Route): void {
    const { connections, viewers, spares } = this.#host;
    const connection = connections.byId.get(id);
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
    const connection = this.#host.connections.byId.get(id);
    if (!connection) return;
    if (data.bytes.length > MAX_RELIABLE_BYTES) {
      this.end(connection, 'server-error', `the zone sent a message of over ${MAX_MESSAGE_BYTES} bytes`, 'gateway');
    } else if (connection.queueOrEnd(data.bytes, data.unordered)) {
      this.#shared.metrics.down.reliable.count += data.bytes.length;
      this.#written.add(connection);
    }
  }

  /** Call after each bus message that may have had reliable data, so that its messages share datagrams. */
  sendWritten(nowMs: number): void {
    for (const connection of this.#written) if (!connection.closed) connection.downstream.update(nowMs);
    this.#written.clear();
  }

  receiveClose({ connection: id }: Route, reason: DisconnectReason, detail: string): void {
    const connection = this.#host.connections.byId.get(id);
    if (connection && !connection.hasEnded) this.end(connection, reason, detail, 'zone');
  }

  /** A connection that has ended already is closed at once, and keeps its first reason. */
  end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void {
    const { viewers, spares, zones, channels, awake, counters, log } = this.#host;
    if (connection.hasEnded) {
      this.#close(connection, by !== 'client');
      return;
    }
    setFlag(connection.link, Flag.ended, true);
    this.#stopJoining(connection);
    viewers.remove(connection.view);
    spares.delete(connection);
    channels.end(connection, reason);
    if (by !== 'zone') zones.close(connection.route, reason, detail);
    counters.add(`disconnects_${reason.replaceAll('-', '_')}`);
    log.debug({ connection: connection.id, reason, detail, by }, 'a connection ended');
    this.#closing.set(connection, { reason, detail, sinceMs: awake.ms });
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
      if (waitedMs >= silenceMs && !connection.route.regionLink && connection.canTimeOut)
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

  /** Closes the connections that have ended, without waiting any longer for their clients' acks. */
  closeAll(): void {
    for (const connection of this.#closing.keys()) this.#close(connection, true);
  }

  /** More data may come for as long as the route has a link, which is until its region confirms the end. */
  #hasDelivered({ link, route }: Connection, waitedMs: number): boolean {
    return link.backlogBytes === 0 && (!route.regionLink || waitedMs >= CONFIRM_MS);
  }

  /** Ends the client's older connections. This waits until a region has accepted the new one, as it may be refused. */
  #replaceEarlier({ id, clientId }: Connection): void {
    for (const other of this.#host.connections.byClientId.get(clientId) ?? [])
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
    this.#host.connections.delete(connection);
    if (tellsClient) connection.downstream.sendClose(closing.reason, closing.detail, this.#host.awake.nowMs);
  }
}

function isOrderly(reason: DisconnectReason, by: Ender): boolean {
  return by === 'zone' ? !ABRUPT_REASONS.includes(reason) : by === 'gateway' && ORDERLY_REASONS.includes(reason);
}
