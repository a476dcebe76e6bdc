import {
  BEACON_MS,
  BusCodec,
  PackedBytes,
  PRESENCE_SUBJECT,
  processSubject,
  viewOf,
  type Envelope,
} from '@fraynet/bus';
import { AwakeClock } from '@fraynet/cluster';
import {
  checkPrivateKey,
  checkWhole,
  formatAddress,
  PacketOutbox,
  portableAead,
  RecentMax,
  Slab,
  type PacketBatch,
} from '@fraynet/transport';
import { Handshakes } from './admission/handshakes.ts';
import type { OpenedToken } from './admission/request-screen.ts';
import { SpareTokens } from './admission/spare-tokens.ts';
import { Channels } from './channels/channels.ts';
import { ConnectionCursor } from './connections/connection-cursor.ts';
import { CONNECTION_WORDS } from './connections/connection-slot.ts';
import { ConnectionTable } from './connections/connection-table.ts';
import type { Connection, ConnectionHost } from './connections/connection.ts';
import { DatagramRouter } from './connections/datagram-router.ts';
import { BudgetPlan } from './connections/downstream.ts';
import { CONFIRM_MS, Lifecycle } from './connections/lifecycle.ts';
import {
  DEFAULT_MAX_CONNECTIONS,
  type GatewayContext,
  type GatewayCoreOptions,
  type GatewayPorts,
} from './gateway-options.ts';
import { InputTraces } from './telemetry/input-traces.ts';
import { factsOf, LinkMetrics } from './telemetry/link-metrics.ts';
import { AoiPool } from './views/aoi-pool.ts';
import { Viewers } from './views/viewers.ts';
import { Zones } from './zones/zones.ts';

/** Small enough to stay in the processor's cache between writing, sealing and sending. */
const OUTBOX_DATAGRAMS = 128;
/** How often each connection gets the work that is too costly for every tick. */
const REVIEW_HZ = 4;
/** The core is called at least every tick, so a longer step means that the process was stalled. */
const CLOCK_LIMITS = { maxStepMs: 250 };
/** The longest that the socket lay unread is remembered for one to two of these. */
const LAG_MEMORY_MS = 500;
/** How long a drain waits for clients to move to other gateways. */
const MOVE_MS = 20_000;

/**
 * A gateway without its I/O. It holds the clients' connections, and relays bytes that it does not understand:
 *
 *   client -> DatagramRouter -> Handshakes, at first; then its Connection -> Zones (inputs), or Channels
 *   client <- Downstream <- Viewers (batches from an aoi), Zones (reliable data), or Channels
 *
 * What a connection needs on every tick lies in its slot, and each pass over them moves one `ConnectionCursor`.
 *
 * It stores nothing of a session, so a client whose gateway dies resumes at another with one of its `SpareTokens`.
 *
 * 1. Subscribe to `subjects`.
 * 2. Call `receiveDatagrams` and `receiveBus` as input comes, and `update` at `nextUpdateMs`. Any call, or an answer of
 *    the store, may bring that time forward. Each call sends all that it has to before it returns.
 * 3. To stop in good order, call `drain`, go on with step 2 until `isDrained`, and then call `shutdown`.
 */
export class GatewayCore {
  readonly subjects: string[];
  /** How many ticks it has run. */
  ticks = 0;
  readonly #options: GatewayCoreOptions;
  readonly #context: GatewayContext;
  readonly #awake = new AwakeClock(CLOCK_LIMITS);
  /** What it shares with all connections. */
  readonly #shared: ConnectionHost;
  readonly #outbox: PacketOutbox;
  readonly #connections: ConnectionTable;
  /** Every pass over connections moves this one. */
  readonly #cursor: ConnectionCursor<Connection>;
  readonly #handshakes: Handshakes;
  readonly #router: DatagramRouter;
  readonly #lifecycle: Lifecycle;
  readonly #spares: SpareTokens;
  readonly #zones: Zones;
  readonly #aois: AoiPool;
  readonly #viewers: Viewers;
  readonly #channels: Channels;
  #maxConnections: number;
  #beaconMs = -Infinity;
  /** In a drain, clients first move away. The connections that are left are then ended. */
  #phase: 'serving' | 'moving' | 'ending' = 'serving';
  /** When a drain stops waiting for its present phase, on the awake clock. */
  #phaseEndMs = Infinity;

  constructor(options: GatewayCoreOptions, ports: GatewayPorts) {
    const { id, privateKey, protocolId, advertise, cipher, joinPieces } = options;
    const { maxConnections = DEFAULT_MAX_CONNECTIONS, tokenAead: aead = portableAead } = options;
    for (const key of [privateKey, options.secondKey ?? privateKey]) checkPrivateKey(key);
    checkWhole('the most connections', maxConnections, 1, 1_000_000);
    this.subjects = [PRESENCE_SUBJECT, processSubject(id)];
    this.#options = options;
    this.#maxConnections = maxConnections;

    const { counters, tracer, log, random } = ports;
    const awake = this.#awake;
    const bus = new BusCodec(id, { publish: ports.publish, drop: counters.drop.bind(counters) });
    const context = (this.#context = { id, bus, awake, log, counters, tracer });
    const hashSeed = viewOf(random(4)).getInt32(0);
    const outbox = (this.#outbox = new PacketOutbox(cipher, (batch) => send(batch, ports), OUTBOX_DATAGRAMS));
    const connections = (this.#connections = new ConnectionTable(hashSeed));
    const channels = (this.#channels = new Channels(context));
    const spares = (this.#spares = new SpareTokens({ privateKey, protocolId, advertise, aead }, ports, awake));
    const zones = (this.#zones = new Zones(context, {
      onAccept: (route) => this.#lifecycle.accept(route),
      onData: (route, data) => this.#lifecycle.receiveData(route, data),
      onClose: (route, reason, detail) => this.#lifecycle.receiveClose(route, reason, detail),
    }));
    const shared = (this.#shared = {
      awake,
      counters,
      outbox,
      zones,
      channels,
      spares,
      maxConnections,
      news: zones.news,
      slab: new Slab(CONNECTION_WORDS),
      inputs: new PackedBytes(),
      plan: new BudgetPlan(options.budgetKbit, options.maxDatagramBytes),
      lagMs: new RecentMax(LAG_MEMORY_MS),
      metrics: new LinkMetrics(ports),
      traces: tracer && new InputTraces(id, tracer, log),
      end: (...ending: Parameters<Lifecycle['end']>) => this.#lifecycle.end(...ending),
    });
    this.#aois = new AoiPool(id, awake, zones.directory);
    const cursor = (this.#cursor = new ConnectionCursor<Connection>(shared));
    const viewers = (this.#viewers = new Viewers({ ...shared, bus, connections, cursor, joinPieces }, this.#aois));
    this.#lifecycle = new Lifecycle({ ...context, connections, viewers, spares, zones, channels, random }, shared);
    this.#handshakes = new Handshakes({ ...options, aead, hashSeed }, ports, {
      outbox,
      isStarting: () => !this.isDraining && zones.schedule === undefined,
      hasRoom: this.#hasRoom.bind(this),
      admit: (admission, nowMs) => this.#lifecycle.admit(admission, nowMs),
    });
    this.#router = new DatagramRouter({ ...shared, cipher, connections, cursor, handshakes: this.#handshakes });
  }

  /** Whether a client that joined now would reach a zone. */
  get ready(): boolean {
    return !this.isDraining && this.#zones.isLive && !this.#zones.isBackedUp;
  }

  get isDraining(): boolean {
    return this.#phase !== 'serving';
  }

  get isDrained(): boolean {
    if (this.#phase !== 'ending' || this.#connections.byId.size > 0) return false;
    return (this.#zones.isIdle && this.#channels.isIdle) || this.#awake.ms >= this.#phaseEndMs;
  }

  get nextUpdateMs(): number {
    if (this.#handshakes.hasOutcomes) return this.#awake.nowMs;
    return Math.min(this.#zones.schedule?.nextDueMs ?? Infinity, this.#beaconMs, this.#channels.relay.nextFlushMs);
  }

  gauges(): Record<string, number> {
    const cursor = this.#cursor;
    let congested = 0;
    for (let slot = 0; slot < this.#shared.slab.size; slot++)
      if (cursor.moveTo(slot) && cursor.throttle.isCongested) congested++;
    return {
      connections: this.#connections.byId.size,
      congested_connections: congested,
      handshakes: this.#handshakes.size,
      assigned_viewers: [...this.#aois.all()].reduce((sum, { viewers }) => sum + viewers, 0),
      live_aois: this.#aois.live(this.#awake.ms).length,
      zone_backlog_bytes: this.#zones.unackedBytes,
    };
  }

  playerFacts(account: string): Record<string, string | number> | undefined {
    const connections = [...this.#connections.byId.values()];
    const found = connections.findLast(({ route, hasEnded }) => route.identity.account === account && !hasEnded);
    return found && factsOf(found);
  }

  follow(account: string, seconds: number): void {
    if (!this.#shared.traces) throw new Error('it exports no traces; start it with --trace-endpoint');
    this.#shared.traces.follow(account, seconds, this.#awake.nowMs);
  }

  configure({ budgetKbit, maxConnections, probeOneIn = 0 }: Readonly<Partial<Record<string, number>>>): void {
    this.#shared.plan.setBudget(budgetKbit ?? this.#options.budgetKbit);
    this.#maxConnections = maxConnections ?? this.#shared.maxConnections;
    this.#shared.metrics.probeOneIn = probeOneIn;
  }

  /** `unreadMs` is the longest that the datagrams can have lain in the socket. It is left out of round trips. */
  receiveDatagrams(batch: PacketBatch, nowMs: number, unreadMs = 0): void {
    this.#awake.advance(nowMs);
    this.#shared.lagMs.note(Math.ceil(unreadMs), nowMs);
    this.#router.receive(batch, nowMs, Math.round(Math.max(unreadMs, this.#awake.recentStallMs)) | 0);
    this.#outbox.flush();
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#awake.advance(nowMs);
    this.#context.bus.receive(bytes, (envelope) => this.#receiveEnvelope(envelope, nowMs));
    this.#outbox.flush();
    this.#shared.traces?.endSends(nowMs);
  }

  update(nowMs: number): void {
    this.#awake.advance(nowMs);
    const { schedule } = this.#zones;
    const { relay } = this.#channels;
    if (schedule && nowMs >= schedule.nextDueMs) this.#tick(schedule.advance(nowMs), nowMs);
    if (nowMs >= relay.nextFlushMs) relay.flush(nowMs);
    this.#handshakes.settleClaims(nowMs);
    if (nowMs >= this.#beaconMs) this.#sendBeacon(nowMs);
    if (this.#phase === 'moving' && !this.#mayWaitForMoves()) this.#endAll();
    this.#outbox.flush();
    this.#connections.releaseClosed();
  }

  /** Denies all who ask from now on, and sends its clients to other gateways. If there is none, their sessions end. */
  drain(nowMs: number): void {
    this.#awake.advance(nowMs);
    if (this.isDraining) return;
    this.#phase = 'moving';
    this.#phaseEndMs = this.#awake.ms + MOVE_MS;
    this.#handshakes.denyAll();
    this.#spares.moveAll();
    this.#sendBeacon(nowMs);
    this.#outbox.flush();
  }

  /** Closes every connection at once, whatever it has yet to deliver, and tells the zones and the aois. */
  shutdown(nowMs: number): void {
    this.drain(nowMs);
    this.#endAll();
    this.#lifecycle.closeAll();
    const { size } = this.#connections.byId;
    if (size > 0) throw new Error(`${size} connections are still open after a shutdown`);
    this.#tick(true, nowMs);
    this.#outbox.flush();
  }

  /** The inputs go first, since the zone's tick will not wait for them. `isSend`: the aois are due a report too. */
  #tick(isSend: boolean, nowMs: number): void {
    const { news, traces, metrics } = this.#shared;
    this.ticks++;
    this.#takeInputs(nowMs);
    this.#zones.publishUplinks((regions) => traces?.takeFor(regions));

    const { silenceSeconds } = news.policy;
    if (news.update()) this.#sendNews();
    traces?.endTick(nowMs);
    metrics.logWorst(nowMs);
    this.#spares.update(silenceSeconds);
    this.#lifecycle.update(1000 * silenceSeconds);
    this.#reviewSome(nowMs);
    this.#updateConnections(isSend, 1000 * silenceSeconds, nowMs);
    if (isSend) this.#viewers.publishReports(this.#channels.clients.values());
    this.#channels.publish(nowMs, this.#phase === 'ending');
    this.#handshakes.expire(nowMs);
  }

  #takeInputs(nowMs: number): void {
    const { slab, inputs } = this.#shared;
    const cursor = this.#cursor;
    for (let slot = 0; slot < slab.size; slot++) if (cursor.moveTo(slot)) cursor.takeInput(nowMs);
    inputs.length = 0;
  }

  #sendNews(): void {
    const cursor = this.#cursor;
    for (let slot = 0; slot < this.#shared.slab.size; slot++) if (cursor.moveTo(slot)) cursor.sendNews();
  }

  /** Connections are reviewed in round robin, so that each tick has an even share of that work. */
  #reviewSome(nowMs: number): void {
    const cursor = this.#cursor;
    const groups = Math.ceil((this.#zones.schedule?.tickHz ?? 1) / REVIEW_HZ);
    for (let slot = this.ticks % groups; slot < this.#shared.slab.size; slot += groups)
      if (cursor.moveTo(slot)) cursor.review(nowMs);
  }

  #updateConnections(isSend: boolean, silenceMs: number, nowMs: number): void {
    const cursor = this.#cursor;
    for (let slot = 0; slot < this.#shared.slab.size; slot++) {
      if (!cursor.moveTo(slot)) continue;
      cursor.update(silenceMs, nowMs);
      if (isSend && !cursor.hasEnded) this.#viewers.report(nowMs);
    }
  }

  #sendBeacon(nowMs: number): void {
    const { schedule } = this.#zones;
    const connections = this.#connections.byId.size;
    const maxConnections = this.#maxConnections;
    this.#beaconMs = nowMs + BEACON_MS;
    const load = { connections, maxConnections, isOpen: this.ready && connections < maxConnections };
    const timing = { tickTime: schedule?.timeAt(nowMs) ?? 0, tickHz: schedule?.tickHz ?? 0 };
    const addresses = this.#options.advertise.map(formatAddress);
    this.#context.bus.publish(PRESENCE_SUBJECT, { gatewayBeacon: { addresses, ...load, ...timing } });
  }

  #receiveEnvelope(envelope: Envelope, nowMs: number): void {
    const { sender, batches, downlinks, zoneBeacon, aoiBeacon, gatewayBeacon } = envelope;
    const { plan, counters, traces } = this.#shared;
    const zones = this.#zones;
    if (batches && zones.schedule) {
      traces?.receive(envelope.traces ?? [], nowMs);
      this.#viewers.receiveBatches(sender, batches, 1000 / zones.schedule.tickHz, nowMs);
    } else if (downlinks) {
      for (const downlink of downlinks.regions) zones.receiveDownlink(downlink);
      this.#lifecycle.sendWritten(nowMs);
    } else if (zoneBeacon) {
      zones.receiveBeacon(sender, zoneBeacon, nowMs);
      if (zones.schedule) plan.setSendHz(zones.schedule.sendHz);
      this.#aois.regionCount = zoneBeacon.regionCount;
    } else if (aoiBeacon) {
      if (!this.#aois.receiveBeacon(sender, aoiBeacon)) counters.drop('bus-unknown-aoi');
    } else if (gatewayBeacon) {
      if (sender !== this.#options.id) this.#spares.receiveBeacon(gatewayBeacon);
    } else if (!this.#channels.receiveBus(envelope)) {
      counters.drop('bus-unexpected');
    }
  }

  /** A login needs a zone now. A resume is admitted while the zones are away, and waits here for them. */
  #hasRoom({ identity }: OpenedToken): boolean {
    const isOpen = identity.generation > 0 ? !this.isDraining : this.ready;
    return isOpen && this.#connections.byId.size + this.#handshakes.size < this.#maxConnections;
  }

  #mayWaitForMoves(): boolean {
    return this.#awake.ms < this.#phaseEndMs && this.#connections.byId.size > 0 && this.#spares.hasOthers;
  }

  #endAll(): void {
    if (this.#phase !== 'ending') this.#phaseEndMs = this.#awake.ms + CONFIRM_MS;
    this.#phase = 'ending';
    for (const connection of this.#connections.byId.values())
      if (!connection.hasEnded) this.#lifecycle.end(connection, 'server-shutdown', '', 'gateway');
  }
}

function send(batch: PacketBatch, ports: GatewayPorts): void {
  let bytes = 0;
  for (let row = 0; row < batch.count; row++) bytes += batch.length(row);
  ports.counters.add('datagrams_sent', batch.count);
  ports.counters.add('bytes_sent', bytes);
  ports.send(batch);
}
