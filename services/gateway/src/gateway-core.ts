import { BEACON_MS, BusCodec, PRESENCE_SUBJECT, processSubject, viewOf, type Envelope } from '@fraynet/bus';
import { AwakeClock } from '@fraynet/cluster';
import {
  checkPrivateKey,
  checkWhole,
  formatAddress,
  PacketOutbox,
  portableAead,
  Slab,
  type PacketBatch,
} from '@fraynet/transport';
import { Handshakes } from './admission/handshakes.ts';
import type { Ticket } from './admission/request-screen.ts';
import { Channels } from './channels/channels.ts';
import { BudgetPlan } from './connections/budget-plan.ts';
import { CONNECTION_WORDS } from './connections/connection-slot.ts';
import { ConnectionTable } from './connections/connection-table.ts';
import type { ConnectionHost } from './connections/connection.ts';
import { InputStore } from './connections/input-store.ts';
import { DatagramRouter } from './datagram-router.ts';
import { Drain } from './drain.ts';
import { DEFAULT_MAX_CONNECTIONS, type GatewayCoreOptions, type GatewayPorts } from './gateway-options.ts';
import { LagMeter } from './lag-meter.ts';
import { Lifecycle } from './lifecycle.ts';
import { Spares } from './spares.ts';
import { factsOf } from './telemetry/connection-facts.ts';
import { InputTraces } from './telemetry/input-traces.ts';
import { LinkMetrics } from './telemetry/link-metrics.ts';
import { Viewers } from './views/viewers.ts';
import { Zones } from './zone/zones.ts';

/** Small enough to stay in the processor's cache between writing, sealing and sending. */
const OUTBOX_DATAGRAMS = 128;
const REVIEW_HZ = 4;
/** The core is called at least every tick, so a longer step means that the process was stalled. */
const CLOCK_LIMITS = { maxStepMs: 250 };

/**
 * A gateway without its I/O. Feed it datagrams and bus messages as they come, and call `update` at `nextUpdateMs`,
 * which any call or a finished claim may bring forward. Each call sends what it has to before it returns.
 */
export class GatewayCore {
  /** What to subscribe to. */
  readonly subjects: string[];
  /** How many it has had. */
  ticks = 0;
  readonly #ports: GatewayPorts;
  readonly #bus: BusCodec;
  readonly #host: ConnectionHost;
  readonly #connections: ConnectionTable;
  readonly #handshakes: Handshakes;
  readonly #router: DatagramRouter;
  readonly #viewers: Viewers;
  readonly #spares: Spares;
  readonly #channels: Channels;
  readonly #lifecycle: Lifecycle;
  readonly #drain: Drain;
  readonly #options: GatewayCoreOptions;
  #maxConnections: number;
  #nowMs = 0;
  #beaconMs = -Infinity;

  constructor(options: GatewayCoreOptions, ports: GatewayPorts) {
    const { cipher, maxConnections = DEFAULT_MAX_CONNECTIONS, tokenAead = portableAead } = options;
    const { counters, tracer, log } = ports;
    const meters = {
      counters,
      metrics: new LinkMetrics(ports),
      traces: tracer && new InputTraces(options.id, tracer, log),
    };
    for (const key of [options.privateKey, options.secondKey ?? options.privateKey]) checkPrivateKey(key);
    checkWhole('the most connections', maxConnections, 1, 1_000_000);
    const hashSeed = viewOf(ports.random(4)).getInt32(0);
    const awake = new AwakeClock(CLOCK_LIMITS);
    const plan = new BudgetPlan(options.budgetKbit, options.maxDatagramBytes);
    const outbox = new PacketOutbox(cipher, this.#send.bind(this), OUTBOX_DATAGRAMS);
    const bus = new BusCodec(options.id, { publish: ports.publish.bind(ports), drop: counters.drop.bind(counters) });
    const connections = new ConnectionTable(hashSeed);
    const zones = new Zones(bus, awake, ports, {
      onAccept: (route) => this.#lifecycle.accept(route),
      onData: (route, data) => this.#lifecycle.receiveData(route, data),
      onClose: (route, reason, detail) => this.#lifecycle.receiveClose(route, reason, detail),
    });
    const { privateKey, protocolId, advertise } = options;
    this.#spares = new Spares({ privateKey, protocolId, advertise, aead: tokenAead }, ports, awake);
    this.#options = options;
    this.#maxConnections = maxConnections;
    this.subjects = [PRESENCE_SUBJECT, processSubject(options.id)];
    this.#ports = ports;
    this.#bus = bus;
    const inputs = new InputStore();
    const slab = new Slab(CONNECTION_WORDS);
    const end: ConnectionHost['end'] = (connection, reason, detail, by) =>
      this.#lifecycle.end(connection, reason, detail, by);
    const channels = (this.#channels = new Channels({ id: options.id, bus, awake, counters, end }));
    this.#host = {
      outbox,
      slab,
      inputs,
      plan,
      zones,
      channels,
      awake,
      lag: new LagMeter(),
      ...meters,
      maxConnections,
      end,
      renewSpares: this.#spares.renew.bind(this.#spares),
    };
    this.#connections = connections;
    this.#handshakes = new Handshakes({ ...options, aead: tokenAead, hashSeed }, ports, {
      outbox,
      hasRoom: this.#hasRoom.bind(this),
      admit: (admission, nowMs) => this.#lifecycle.admit(admission, nowMs),
    });
    this.#router = new DatagramRouter(cipher, this.#handshakes, connections, counters);
    const { directory } = zones;
    const { joinPieces } = options;
    this.#viewers = new Viewers({ bus, connections, plan, awake, directory, ...meters, joinPieces });
    const parts = { connections, viewers: this.#viewers, spares: this.#spares, channels, ports };
    this.#lifecycle = new Lifecycle(this.#host, { ...parts, nowMs: () => this.#nowMs });
    this.#drain = new Drain(awake);
  }

  /** Whether a client that joined now would reach the zone. */
  get ready(): boolean {
    return !this.isDraining && this.#host.zones.isLive && !this.#host.zones.isBackedUp;
  }

  get isDraining(): boolean {
    return this.#drain.hasBegun;
  }

  get isDrained(): boolean {
    if (!this.#drain.hasEndedAll || this.#connections.size > 0) return false;
    return (this.#host.zones.isIdle && this.#channels.isIdle) || this.#drain.isOverdue;
  }

  get nextUpdateMs(): number {
    if (this.#handshakes.hasOutcomes) return this.#nowMs;
    return Math.min(this.#host.zones.schedule?.nextDueMs ?? Infinity, this.#beaconMs, this.#channels.relay.nextFlushMs);
  }

  gauges(): Record<string, number> {
    return {
      connections: this.#connections.size,
      congested_connections: [...this.#connections.all()].filter(({ throttle }) => throttle.isCongested).length,
      handshakes: this.#handshakes.size,
      assigned_viewers: this.#viewers.count,
      live_aois: this.#viewers.aois.liveCount,
      zone_backlog_bytes: this.#host.zones.unackedBytes,
    };
  }

  playerFacts(account: string): Record<string, string | number> | undefined {
    const found = [...this.#connections.all()].findLast(
      ({ route, hasEnded }) => route.identity.account === account && !hasEnded,
    );
    return found && factsOf(found);
  }

  follow(account: string, seconds: number): void {
    if (!this.#host.traces) throw new Error('it exports no traces; start it with --trace-endpoint');
    this.#host.traces.follow(account, seconds, this.#nowMs);
  }

  configure({ budgetKbit, maxConnections, probeOneIn = 0 }: Readonly<Partial<Record<string, number>>>): void {
    this.#host.plan.setBudget(budgetKbit ?? this.#options.budgetKbit);
    this.#maxConnections = maxConnections ?? this.#host.maxConnections;
    this.#host.metrics.probeOneIn = probeOneIn;
  }

  /** `unreadMs` is the longest that they can have lain in the socket, which round trips leave out. */
  receiveDatagrams(batch: PacketBatch, nowMs: number, unreadMs = 0): void {
    this.#setTime(nowMs);
    this.#host.lag.note(unreadMs, nowMs);
    this.#router.receive(batch, nowMs, Math.round(Math.max(unreadMs, this.#host.awake.recentStallMs)) | 0);
    this.#host.outbox.flush();
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#setTime(nowMs);
    this.#bus.receive(bytes, (envelope) => {
      this.#receiveEnvelope(envelope, nowMs);
    });
    this.#host.outbox.flush();
    this.#host.traces?.endSends(nowMs);
  }

  update(nowMs: number): void {
    this.#setTime(nowMs);
    const { schedule } = this.#host.zones;
    if (schedule && nowMs >= schedule.nextDueMs) this.#tick(schedule.advance(nowMs), nowMs);
    if (nowMs >= this.#channels.relay.nextFlushMs) this.#channels.relay.flush(nowMs);
    this.#handshakes.settleClaims(nowMs);
    if (nowMs >= this.#beaconMs) this.#sendBeacon(nowMs);
    if (this.isDraining && !this.#drain.hasEndedAll && !this.#mayWaitForMoves()) this.#endAll();
    this.#host.outbox.flush();
  }

  /** Denies whoever asks from now on, and sends its clients to other gateways. With none, their sessions end. */
  drain(nowMs: number): void {
    this.#setTime(nowMs);
    if (this.isDraining) return;
    this.#drain.begin();
    this.#handshakes.denyAll();
    this.#spares.moveAll();
    this.#sendBeacon(nowMs);
    this.#host.outbox.flush();
  }

  /** Closes every connection at once, whatever it has yet to deliver, and tells the zones and the aois. */
  shutdown(nowMs: number): void {
    this.drain(nowMs);
    this.#endAll();
    this.#lifecycle.closeAll();
    this.#tick(true, nowMs);
    this.#host.outbox.flush();
  }

  #setTime(nowMs: number): void {
    this.#nowMs = nowMs;
    this.#host.awake.advance(nowMs);
  }

  /** The uplink goes first, since the zone's tick will not wait for it. */
  #tick(isSend: boolean, nowMs: number): void {
    const { traces, metrics } = this.#host;
    const { news } = this.#host.zones;
    const hasNews = news.update();
    const { silenceSeconds } = news.policy;
    const turns = Math.ceil((this.#host.zones.schedule?.tickHz ?? 1) / REVIEW_HZ);
    const turn = ++this.ticks % turns;
    for (const connection of this.#connections.all()) {
      connection.takeInput(nowMs);
      if (connection.id % turns === turn) connection.review(nowMs);
      else if (hasNews) connection.sendNews();
    }
    this.#host.inputs.clear();
    this.#host.zones.publishUplinks((regions) => traces?.takeFor(regions));
    traces?.endTick(nowMs);
    metrics.logWorst(nowMs);
    this.#spares.update(silenceSeconds);
    this.#lifecycle.update(1000 * silenceSeconds);
    for (const connection of this.#connections.all()) {
      connection.update(1000 * silenceSeconds, nowMs);
      if (isSend && !connection.hasEnded) this.#viewers.report(connection, nowMs);
    }
    if (isSend) this.#viewers.publishReports(this.#channels.clients.values());
    this.#channels.publish(nowMs, this.#drain.hasEndedAll);
    this.#handshakes.expire(nowMs);
  }

  #sendBeacon(nowMs: number): void {
    const { schedule } = this.#host.zones;
    const { size: connections } = this.#connections;
    const maxConnections = this.#maxConnections;
    this.#beaconMs = nowMs + BEACON_MS;
    const load = { connections, maxConnections, isOpen: this.ready && connections < maxConnections };
    const timing = { tickTime: schedule?.timeAt(nowMs) ?? 0, tickHz: schedule?.tickHz ?? 0 };
    const addresses = this.#options.advertise.map(formatAddress);
    this.#bus.publish(PRESENCE_SUBJECT, { gatewayBeacon: { addresses, ...load, ...timing } });
  }

  #receiveEnvelope(envelope: Envelope, nowMs: number): void {
    const { sender, batches, downlinks, zoneBeacon, aoiBeacon, gatewayBeacon } = envelope;
    const { zones, plan, counters } = this.#host;
    if (batches && zones.schedule) {
      this.#host.traces?.receive(envelope.traces ?? [], nowMs);
      this.#viewers.receiveBatches(sender, batches, 1000 / zones.schedule.tickHz, nowMs);
    } else if (downlinks) {
      for (const downlink of downlinks.regions) zones.receiveDownlink(downlink);
      this.#lifecycle.sendWritten(nowMs);
    } else if (zoneBeacon) {
      zones.receiveBeacon(sender, zoneBeacon, nowMs);
      if (zones.schedule) plan.setSendHz(zones.schedule.sendHz);
      this.#viewers.aois.regionCount = zoneBeacon.regionCount;
    } else if (aoiBeacon) {
      if (!this.#viewers.aois.receiveBeacon(sender, aoiBeacon)) counters.drop('bus-unknown-aoi');
    } else if (gatewayBeacon) {
      if (sender !== this.#options.id) this.#spares.receiveBeacon(gatewayBeacon);
    } else if (!this.#channels.receiveBus(envelope)) {
      counters.drop('bus-unexpected');
    }
  }

  /** A session that is under way may wait here for its zone. */
  #hasRoom({ identity }: Ticket): boolean {
    const isOpen = identity.generation > 0 ? !this.isDraining && this.#host.zones.schedule !== undefined : this.ready;
    return isOpen && this.#connections.size + this.#handshakes.size < this.#maxConnections;
  }

  #mayWaitForMoves(): boolean {
    return !this.#drain.isOverdue && this.#connections.size > 0 && this.#spares.hasOthers;
  }

  #endAll(): void {
    this.#drain.beginFarewell();
    for (const connection of this.#connections.all())
      if (!connection.hasEnded) this.#lifecycle.end(connection, 'server-shutdown', '', 'gateway');
  }

  #send(batch: PacketBatch): void {
    let bytes = 0;
    for (let row = 0; row < batch.count; row++) bytes += batch.length(row);
    this.#host.counters.add('datagrams_sent', batch.count);
    this.#host.counters.add('bytes_sent', bytes);
    this.#ports.send(batch);
  }
}
