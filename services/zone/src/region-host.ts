import type { Counters, Log } from '@fraynet/platform/ports';
import {
  BEACON_MS,
  PRESENCE_SUBJECT,
  processSubject,
  stateSubject,
  type BusCodec,
  type Resync,
  type Uplink,
} from '@fraynet/proto';
import type { Handlers, TaskOutcome } from '@fraynet/world';
import { GatewayPeers } from './gateway-peers.ts';
import type { RegionState } from './region/region-state.ts';
import { Region, type Arrival } from './region/region.ts';
import { StatePublisher } from './state-publisher.ts';

/** A zone that has fallen further behind than this skips ticks, since the cluster's timeline does not wait. */
const CATCH_UP_MS = 500;
/** How long it waits for a gateway's inputs that are late. */
const GRACE_TICKS = 1;

export interface HostPorts {
  /** Calls the game's task. `done` may be called at any later time. */
  runTask(name: string, data: unknown, done: (outcome: TaskOutcome<unknown>) => void): void;
  readonly log: Log;
  readonly counters: Counters;
}

export interface Tenure {
  readonly epoch: number;
  /** When tick 0 was due, on this process's clock. */
  readonly originMs: number;
}

/** Runs one region for as long as this zone owns it: its ticks, and its traffic with gateways and the aoi. */
export class RegionHost {
  readonly region: Region;
  readonly epoch: number;
  readonly #originMs: number;
  readonly #bus: BusCodec;
  readonly #ports: HostPorts;
  readonly #peers: GatewayPeers;
  readonly #publisher: StatePublisher;
  #arrivals: Arrival[] = [];
  #beaconMs = -Infinity;

  constructor(state: RegionState, handlers: Handlers, { epoch, originMs }: Tenure, bus: BusCodec, ports: HostPorts) {
    const { log, counters } = ports;
    this.epoch = epoch;
    this.#originMs = originMs;
    this.#bus = bus;
    this.#ports = ports;
    const publisher = (this.#publisher = new StatePublisher(state, epoch, counters));
    const firstSeat = [...state.sessions.bySeat.keys()].reduce((highest, seat) => Math.max(highest, seat), 0) + 1;
    const peers = (this.#peers = new GatewayPeers(state.layout.tickHz, firstSeat, {
      arrive: (arrival) => this.#arrivals.push(arrival),
      inputs: (seat, bytes, start, end, waitedMs) => this.region.receiveInputs(seat, bytes, start, end, waitedMs),
      downlink: (gateway, stream, slice) => {
        const downlink = { region: state.region, epoch, tick: state.time.tick, stream, reset: !slice, slice };
        bus.publish(processSubject(gateway), { downlink });
      },
      log,
      counters,
    }));
    this.region = new Region(state, handlers, {
      accept: (seat, entity) => peers.push(seat, { accept: { entity } }),
      message: (seat, bytes, unordered) => peers.push(seat, { data: { bytes, unordered } }),
      close: (seat, reason, detail) => peers.close(seat, reason, detail),
      event: (row, lanes) => publisher.addEvent(row, lanes),
      runTask: (id, name, data) =>
        ports.runTask(name, data, (outcome) => this.#arrivals.push({ type: 'task', id, outcome })),
      log,
      counters,
    });
  }

  get nextUpdateMs(): number {
    return Math.min(this.#nextTickMs, this.#beaconMs);
  }

  receiveUplink(gateway: string, uplink: Uplink): void {
    this.#peers.receive(gateway, uplink);
  }

  receiveResync(resync: Resync): void {
    this.#publisher.resync(resync);
  }

  /** Runs at most one tick, so that a zone that is catching up reads the bus between its ticks. */
  update(nowMs: number): void {
    const { layout, time, region } = this.region.state;
    const tickTime = (nowMs - this.#originMs) / layout.tickMs;
    if (nowMs >= this.#beaconMs) {
      this.#beaconMs = nowMs + BEACON_MS;
      const { tickHz, sendHz } = layout;
      this.#bus.publish(PRESENCE_SUBJECT, { zoneBeacon: { region, epoch: this.epoch, tickTime, tickHz, sendHz } });
    }
    if (nowMs < this.#nextTickMs) return;
    let tick = time.tick + 1;
    if ((tickTime - tick) * layout.tickMs > CATCH_UP_MS) {
      const skipped = Math.floor(tickTime) - tick;
      tick += skipped;
      this.#ports.counters.add('ticks_skipped', skipped);
      this.#ports.log.warn({ skipped, tick }, 'the zone fell too far behind to catch up, and skips ticks');
    }
    this.#tick(tick);
  }

  /** Runs a last tick, in which every player leaves. */
  shutdown(): void {
    this.#peers.closeAll('server-shutdown');
    this.#tick(this.region.state.time.tick + 1);
  }

  get #nextTickMs(): number {
    const { layout, time } = this.region.state;
    return this.#originMs + (time.tick + 1 + (this.#peers.isAwaitingInputs ? GRACE_TICKS : 0)) * layout.tickMs;
  }

  #tick(tick: number): void {
    const { layout, region } = this.region.state;
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    this.region.tick(tick, arrivals);
    this.#ports.counters.add('ticks');
    // Replies go first, so that they are at the gateway in time to share a datagram with the tick's batch.
    this.#peers.flush();
    if (tick % layout.ticksPerSend === 0)
      this.#bus.publish(stateSubject(region), { regionState: this.#publisher.next() });
  }
}
