import {
  BusCodec,
  InputRowsWriter,
  PRESENCE_SUBJECT,
  processSubject,
  viewOf,
  type Envelope,
  type SessionEvent,
} from '@fraynet/proto';
import {
  checkPrivateKey,
  checkWhole,
  MAX_BACKLOG_BYTES,
  MAX_MESSAGE_BYTES,
  MAX_RELIABLE_BYTES,
  PacketOutbox,
  portableAead,
  reasonCode,
  reasonOfCode,
  Slab,
  type DisconnectReason,
  type PacketBatch,
} from '@fraynet/transport';
import { Handshakes, type Admission } from './admission/handshakes.ts';
import { AwakeClock } from './awake-clock.ts';
import { BudgetPlan } from './connections/budget-plan.ts';
import { CONNECTION_WORDS } from './connections/connection-slot.ts';
import { ConnectionTable } from './connections/connection-table.ts';
import { Connection, type ConnectionHost, type Ender } from './connections/connection.ts';
import { InputStore } from './connections/input-store.ts';
import { DatagramRouter } from './datagram-router.ts';
import { DEFAULT_MAX_CONNECTIONS, type GatewayCoreOptions, type GatewayPorts } from './gateway-options.ts';
import { Viewers } from './views/viewers.ts';
import { ZoneLink } from './zone/zone-link.ts';

/** Small enough to stay in the processor's cache between writing, sealing and sending. */
const OUTBOX_DATAGRAMS = 128;
/** With no zone there is nothing to do on time. */
const IDLE_MS = 100;

/**
 * A gateway without its I/O. Feed it datagrams and bus messages as they come, and call `update` at `nextUpdateMs`,
 * which any call or a finished claim may bring forward. Each call sends what it has to before it returns.
 */
export class GatewayCore {
  /** What to subscribe to. */
  readonly subjects: string[];
  readonly #ports: GatewayPorts;
  readonly #bus: BusCodec;
  readonly #host: ConnectionHost;
  readonly #connections: ConnectionTable;
  readonly #handshakes: Handshakes;
  readonly #router: DatagramRouter;
  readonly #viewers: Viewers;
  readonly #inputs = new InputRowsWriter();
  /** Those that the present bus message gave reliable data. */
  readonly #written = new Set<Connection>();
  #nextConnectionId = 1;
  #nowMs = 0;
  #stopped = false;

  constructor(options: GatewayCoreOptions, ports: GatewayPorts) {
    const { cipher, maxConnections = DEFAULT_MAX_CONNECTIONS, tokenAead = portableAead } = options;
    const { counters } = ports;
    checkPrivateKey(options.privateKey);
    checkWhole('the most connections', maxConnections, 1, 1_000_000);
    const hashSeed = viewOf(ports.random(4)).getInt32(0);
    const awake = new AwakeClock();
    const plan = new BudgetPlan(options.budgetKbit, options.maxDatagramBytes);
    const outbox = new PacketOutbox(cipher, this.#send.bind(this), OUTBOX_DATAGRAMS);
    const bus = new BusCodec(options.id, { publish: ports.publish.bind(ports), drop: counters.drop.bind(counters) });
    const connections = new ConnectionTable(hashSeed);
    const zone = new ZoneLink(bus, awake, ports, {
      onEvent: this.#receiveEvent.bind(this),
      onSessionsLost: this.#endAll.bind(this, 'session-lost', 'the zone no longer knows this session', 'zone'),
    });
    this.subjects = [PRESENCE_SUBJECT, processSubject(options.id)];
    this.#ports = ports;
    this.#bus = bus;
    const inputs = new InputStore();
    const slab = new Slab(CONNECTION_WORDS);
    this.#host = { outbox, slab, inputs, plan, zone, awake, counters, maxConnections, end: this.#end.bind(this) };
    this.#connections = connections;
    this.#handshakes = new Handshakes({ ...options, aead: tokenAead, hashSeed }, ports, {
      outbox,
      hasRoom: () => this.ready && connections.size + this.#handshakes.size < maxConnections,
      admit: this.#admit.bind(this),
    });
    this.#router = new DatagramRouter(cipher, this.#handshakes, connections, counters);
    this.#viewers = new Viewers({ bus, connections, plan, awake, counters, joinPieces: options.joinPieces });
  }

  /** Whether a client that joined now would reach the zone. */
  get ready(): boolean {
    return !this.#stopped && this.#host.zone.isLive && !this.#host.zone.isBackedUp;
  }

  get nextUpdateMs(): number {
    if (this.#handshakes.hasOutcomes) return this.#nowMs;
    return this.#host.zone.schedule?.nextDueMs ?? this.#nowMs + IDLE_MS;
  }

  gauges(): Record<string, number> {
    return {
      connections: this.#connections.size,
      handshakes: this.#handshakes.size,
      assigned_viewers: this.#viewers.count,
      live_aois: this.#viewers.aois.liveCount,
      zone_backlog_bytes: this.#host.zone.unackedBytes,
    };
  }

  receiveDatagrams(batch: PacketBatch, nowMs: number): void {
    this.#setTime(nowMs);
    this.#router.receive(batch, nowMs);
    this.#host.outbox.flush();
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#setTime(nowMs);
    this.#bus.receive(bytes, (envelope) => {
      this.#receiveEnvelope(envelope, nowMs);
    });
    this.#host.outbox.flush();
  }

  update(nowMs: number): void {
    this.#setTime(nowMs);
    const { schedule } = this.#host.zone;
    if (schedule && nowMs >= schedule.nextDueMs) this.#tick(schedule.advance(nowMs), nowMs);
    this.#handshakes.settleClaims(nowMs);
    this.#host.outbox.flush();
  }

  /** Ends every connection, tells the zone and the aois, and denies whoever asks from now on. */
  shutdown(nowMs: number): void {
    this.#setTime(nowMs);
    this.#stopped = true;
    this.#handshakes.denyAll();
    this.#endAll('server-shutdown', '', 'gateway');
    this.#tick(true, nowMs);
    this.#host.outbox.flush();
  }

  #setTime(nowMs: number): void {
    this.#nowMs = nowMs;
    this.#host.awake.advance(nowMs);
  }

  /** The uplink goes first, since the zone's tick will not wait for it. */
  #tick(isSend: boolean, nowMs: number): void {
    for (const connection of this.#connections.all()) connection.takeInput(this.#inputs, nowMs);
    this.#host.inputs.clear();
    this.#host.zone.publishUplink(this.#inputs.take());
    for (const connection of this.#connections.all()) {
      connection.update(nowMs);
      if (isSend && !connection.closed) this.#viewers.report(connection, nowMs);
    }
    if (isSend) this.#viewers.publishReports();
    this.#handshakes.expire(nowMs);
  }

  #receiveEnvelope({ sender, batches, downlink, zoneBeacon, aoiBeacon }: Envelope, nowMs: number): void {
    const { zone, plan, counters } = this.#host;
    if (batches && zone.schedule) {
      this.#viewers.receiveBatches(sender, batches, 1000 / zone.schedule.tickHz, nowMs);
    } else if (downlink) {
      zone.receiveDownlink(sender, downlink);
      for (const connection of this.#written) if (!connection.closed) connection.downstream.update(nowMs);
      this.#written.clear();
    } else if (zoneBeacon) {
      zone.receiveBeacon(sender, zoneBeacon, nowMs);
      if (zone.schedule) plan.setSendHz(zone.schedule.sendHz);
    } else if (aoiBeacon) {
      if (!this.#viewers.aois.receiveBeacon(sender, aoiBeacon)) counters.drop('bus-unknown-aoi');
    } else {
      counters.drop('bus-unexpected');
    }
  }

  #receiveEvent({ connection: id, accept, data, close }: SessionEvent): void {
    const connection = this.#connections.withId(id);
    if (!connection) return;
    if (accept) {
      connection.view.accept(accept.entity);
    } else if (close) {
      this.#end(connection, reasonOfCode(close.reason), close.detail, 'zone');
    } else if (!data) {
      this.#host.counters.drop('bus-unexpected');
    } else if (data.bytes.length > MAX_RELIABLE_BYTES) {
      this.#end(connection, 'server-error', `the zone sent a message of over ${MAX_MESSAGE_BYTES} bytes`, 'gateway');
    } else if (connection.link.queue(data.bytes, data.unordered)) {
      this.#written.add(connection);
    } else {
      this.#end(connection, 'backlog', `over ${MAX_BACKLOG_BYTES} bytes were waiting for the client`, 'gateway');
    }
  }

  /** The handshake has proved the address, so a connection that still holds it is one whose client has gone. */
  #admit(admission: Admission, nowMs: number): void {
    const sameClient = this.#connections.withClientId(admission.token.clientId);
    if (sameClient) this.#end(sameClient, 'replaced', 'the same client id connected again', 'gateway');
    const sameAddress = this.#connections.withAddress(admission.addressWords);
    if (sameAddress) this.#end(sameAddress, 'replaced', 'another client connected from this address', 'gateway');
    const connection = new Connection(this.#nextConnectionId++, admission, this.#host, nowMs);
    this.#connections.add(connection);
    this.#host.counters.add('connects');
    this.#host.zone.push({ connection: connection.id, join: admission.identity });
    connection.downstream.update(nowMs);
  }

  #end(connection: Connection, reason: DisconnectReason, detail: string, by: Ender): void {
    connection.closed = true;
    this.#connections.delete(connection);
    this.#viewers.remove(connection.view);
    if (by !== 'client') connection.downstream.sendClose(reason, detail, this.#nowMs);
    if (by !== 'zone')
      this.#host.zone.push({ connection: connection.id, close: { reason: reasonCode(reason), detail } });
    this.#host.counters.add(`disconnects_${reason.replaceAll('-', '_')}`);
    this.#ports.log.debug({ connection: connection.id, reason, detail, by }, 'a connection ended');
  }

  #endAll(reason: DisconnectReason, detail: string, by: Ender): void {
    for (const connection of this.#connections.all()) this.#end(connection, reason, detail, by);
  }

  #send(batch: PacketBatch): void {
    let bytes = 0;
    for (let row = 0; row < batch.count; row++) bytes += batch.length(row);
    this.#host.counters.add('datagrams_sent', batch.count);
    this.#host.counters.add('bytes_sent', bytes);
    this.#ports.send(batch);
  }
}
