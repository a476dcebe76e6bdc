// Where players' traffic enters and leaves a region: one reliable stream with each gateway, and the inputs beside it.
import {
  readInputRows,
  UPLINK_LEAD_MS,
  StreamAcceptor,
  type AcceptedStream,
  type Join,
  type SessionEvent,
  type Uplink,
} from '@fraynet/bus';
import type { Span, Tracer } from '@fraynet/telemetry';
import { reasonCode, reasonOfCode, type DisconnectReason } from '@fraynet/transport';
import type { RegionState } from '../../region/region-state.ts';
import type { ZoneContext } from '../../zone-context.ts';

/** A gateway that has been silent for this long has lost its sessions. */
const SILENCE_SECONDS = 15;
/** A gateway that leaves this much unacked has lost its sessions. */
const MAX_UNACKED_BYTES = 512 * 1024 * 1024;
/** A gateway that has been quiet for longer than this is not waited for. */
const PUNCTUAL_TICKS = 2;
/** A gateway counts as often late if over this share of about this many of its last uplinks came after their tick. */
const OFTEN_LATE_SHARE = 0.25;
const REMEMBERED_UPLINKS = 32;

type PeerZone = Pick<ZoneContext, 'nowMs' | 'ticks' | 'busClock' | 'outbound' | 'log' | 'counters' | 'tracer'>;

/** A gateway, as one region knows it. */
interface Peer extends AcceptedStream {
  readonly region: number;
  readonly tracer: Tracer | undefined;
  /** By connection. */
  readonly routes: Map<number, Route>;
  silentTicks: number;
  lateShare: number;
}

function isBusy({ routes, stream, silentTicks }: Peer): boolean {
  return routes.size > 0 || stream.unackedBytes > 0 || silentTicks <= PUNCTUAL_TICKS;
}

/** A connection at a gateway, from its join until this region has closed it or sent it on. */
export class Route {
  readonly join: Join;
  /** The player's entity, or zero until the connection is attached to a session. */
  entity = 0;
  /** Set once the gateway has closed it. */
  closeReason: DisconnectReason | undefined;
  readonly #peer: Peer;
  readonly #connection: number;
  /** The span of a join that is traced, until the join has an answer. */
  #span: Span | undefined;

  constructor(peer: Peer, connection: number, join: Join, trace = '') {
    const { account, session, generation, isResume, have, schemaHash, mapCode } = join;
    // A view would keep the whole bus message alive.
    this.join = { account, session, generation, isResume, have, schemaHash, mapCode, data: Uint8Array.from(join.data) };
    this.#peer = peer;
    this.#connection = connection;
    if (trace) this.#span = peer.tracer?.start('admit', { parent: trace, attributes: { region: peer.region } });
  }

  get gateway(): string {
    return this.#peer.gateway;
  }

  get isOpen(): boolean {
    return this.#peer.routes.get(this.#connection) === this;
  }

  push(body: Omit<SessionEvent, 'connection'>): void {
    if (this.isOpen) this.#peer.stream.push({ connection: this.#connection, ...body });
    this.#span?.end(body.close ? { error: reasonOfCode(body.close.reason) } : { is_here: !body.moved });
    this.#span = undefined;
  }

  close(reason: DisconnectReason, detail: string): void {
    this.#end({ close: { reason: reasonCode(reason), detail } });
  }

  /** Tells the gateway to turn to another region. The client has been given `have` of its session's messages. */
  sendOn(region: number, have: number): void {
    const { tracer, region: from } = this.#peer;
    const attributes = { account: this.join.account, entity: this.entity, from_region: from, to_region: region };
    const span =
      this.entity !== 0 && region !== from && tracer?.admits('event')
        ? tracer.start('handoff', { attributes })
        : undefined;
    this.#end({ moved: { region, have }, trace: span?.context });
    span?.end();
  }

  #end(body: Omit<SessionEvent, 'connection'>): void {
    this.push(body);
    if (this.isOpen) this.#peer.routes.delete(this.#connection);
  }
}

interface PeerListener {
  onJoin(route: Route): void;
  onMessage(route: Route, bytes: Uint8Array): void;
  onClosed(route: Route): void;
  /** Its gateway has gone silent, or has started its stream afresh. */
  onLost(route: Route, isSilent: boolean): void;
  onLinks(rows: Uint8Array): void;
  onInputs(entity: number, bytes: Uint8Array, start: number, end: number, waitedMs: number): void;
}

/** The streams between a region and the gateways that feed it. */
export class GatewayPeers {
  readonly #zone: PeerZone;
  readonly #state: RegionState;
  readonly #listener: PeerListener;
  readonly #acceptor = new StreamAcceptor<Peer>({
    open: (accepted) => {
      const where = { region: this.#state.region, tracer: this.#zone.tracer };
      return { ...accepted, ...where, routes: new Map(), silentTicks: 0, lateShare: 0 };
    },
    onReplaced: (peer) => this.#forget(peer, false),
    refuse: (gateway, number, isLost) => {
      if (isLost) this.#send({ gateway, number });
      else this.#zone.counters.drop('too-many-gateways');
    },
  });
  readonly #peers = this.#acceptor.links;

  constructor(zone: PeerZone, state: RegionState, listener: PeerListener) {
    this.#zone = zone;
    this.#state = state;
    this.#listener = listener;
  }

  /** Whether no gateway has a connection here, or anything to ack. */
  get isQuiet(): boolean {
    for (const peer of this.#peers.values()) if (isBusy(peer)) return false;
    return true;
  }

  /** Whether a gateway that is usually on time has yet to send this tick's inputs. */
  get isAwaitingInputs(): boolean {
    for (const { silentTicks, routes } of this.#peers.values()) {
      if (routes.size > 0 && silentTicks > 0 && silentTicks <= PUNCTUAL_TICKS) return true;
    }
    return false;
  }

  receive(gateway: string, uplink: Uplink): void {
    const peer = uplink.epoch === this.#state.epoch ? this.#acceptor.linkFor(gateway, uplink) : undefined;
    if (peer) peer.silentTicks = 0;
    if (peer && uplink.slice) peer.stream.receive(uplink.slice, (event) => this.#onEvent(peer, event));
    if (uplink.links.length > 0) this.#listener.onLinks(new Uint8Array(uplink.links));
    const creditMs = peer ? this.#creditMs(peer) : 0;
    // Inputs name their entity, so they are good whatever has become of the stream.
    readInputRows(uplink.inputs, (entity, waitedMs, start, end) => {
      this.#listener.onInputs(entity, uplink.inputs, start, end, waitedMs + creditMs);
    });
  }

  /** Sends each gateway its slice for the tick. Silence counts only while the zone runs and its own bus works. */
  flush(): void {
    const { busClock, log } = this.#zone;
    const { layout } = this.#state;
    for (const peer of this.#peers.values()) {
      const { routes, stream } = peer;
      if (busClock.isUp || peer.silentTicks <= PUNCTUAL_TICKS) peer.silentTicks++;
      if (peer.silentTicks > SILENCE_SECONDS * layout.tickHz || stream.unackedBytes > MAX_UNACKED_BYTES) {
        if (routes.size > 0)
          log.warn({ gateway: peer.gateway, players: routes.size }, 'a gateway has stopped answering');
        this.#forget(peer, true);
      } else if (isBusy(peer)) {
        this.#send(peer);
      }
    }
  }

  /** Sends what is new between two ticks. */
  flushNow(): void {
    for (const peer of this.#peers.values()) if (peer.stream.unackedBytes > 0) this.#send(peer, true);
  }

  #send({ gateway, number, stream }: Pick<Peer, 'gateway' | 'number'> & Partial<Peer>, isExtra = false): void {
    const { region, epoch } = this.#state;
    this.#zone.outbound.addDownlink(gateway, { region, epoch, stream: number, slice: stream?.nextSlice(isExtra) });
  }

  /**
   * How much longer the inputs of the uplink that has just come could have waited at their gateway. That is 0 unless
   * its tick has run without it. The tick would have waited had many players lacked inputs, so clients need not send
   * earlier because of such an uplink. A gateway that is often late gets no credit, since no tick waits for the one
   * player whose packet was lost.
   */
  #creditMs(peer: Peer): number {
    const { ticks, nowMs } = this.#zone;
    const { tick, layout } = this.#state;
    const untilNextMs = Math.min(ticks.dueMs(tick + 1) - nowMs, layout.tickMs) - UPLINK_LEAD_MS;
    peer.lateShare += (Number(untilNextMs > UPLINK_LEAD_MS) - peer.lateShare) / REMEMBERED_UPLINKS;
    return untilNextMs > UPLINK_LEAD_MS && peer.lateShare < OFTEN_LATE_SHARE ? Math.floor(untilNextMs) : 0;
  }

  #onEvent(peer: Peer, { connection, join, data, close, trace }: SessionEvent): void {
    const route = peer.routes.get(connection);
    if (!route) {
      // Any other event was sent before the gateway heard that this region had closed the route, or sent it on.
      if (!join) return;
      const opened = new Route(peer, connection, join, trace);
      peer.routes.set(connection, opened);
      this.#listener.onJoin(opened);
    } else if (data) {
      this.#listener.onMessage(route, new Uint8Array(data.bytes));
    } else if (close) {
      route.closeReason = reasonOfCode(close.reason);
      this.#listener.onClosed(route);
    }
  }

  #forget(peer: Peer, isSilent: boolean): void {
    const routes = [...peer.routes.values()];
    this.#peers.delete(peer.gateway);
    peer.routes.clear();
    for (const route of routes) this.#listener.onLost(route, isSilent);
  }
}
