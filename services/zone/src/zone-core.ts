import {
  BEACON_MS,
  REGION,
  BusCodec,
  PRESENCE_SUBJECT,
  processSubject,
  type Envelope,
  type ZoneBeacon,
} from '@fraynet/proto';
import { layoutOf, type GameLayout } from '@fraynet/schema';
import { handlersOf, type ServerDefinition } from '@fraynet/world';
import { RegionHost, type HostPorts } from './region-host.ts';
import { RegionState } from './region/region-state.ts';

/** How long a zone listens for an owner that the store names and that it has never heard. */
const UNHEARD_OWNER_MS = 1000;
/** How long an owner that it has heard may be silent. Longer, since a takeover begins the world anew. */
const SILENT_OWNER_MS = 3000;

export interface ZoneOptions {
  readonly id: string;
  readonly server: ServerDefinition;
  /** For the game's random numbers. */
  readonly seed: number;
  /** Where the counters of a new world start. Tests set these near the points where a narrower one would wrap. */
  readonly firstTick?: number;
  readonly firstSerial?: number;
}

/** The store's answer to a claim: the region's epoch, and whether this zone has just taken it. */
export type Claim = { readonly epoch: number; readonly isOurs: boolean } | 'unavailable';

export interface ZonePorts extends HostPorts {
  publish(subject: string, bytes: Uint8Array): void;
  isBusConnected(): boolean;
  /** Raises the region's epoch by one, if it is still `epoch` or the region has none. `done` may be called at any later time. */
  claimRegion(region: number, epoch: number, done: (claim: Claim) => void): void;
}

/**
 * A zone process. It runs the region if it owns it, and otherwise stands by for the owner to fall silent. Ownership
 * is an epoch in the store: a zone that hears of a later one stops at once, and every receiver ignores earlier ones.
 */
export class ZoneCore {
  readonly subjects: readonly string[];
  readonly #options: ZoneOptions;
  readonly #ports: ZonePorts;
  readonly #layout: GameLayout;
  readonly #bus: BusCodec;
  #host: RegionHost | undefined;
  #epoch = 0;
  /** The timeline of the last owner heard, which a successor goes on with. */
  #originMs: number | undefined;
  #patienceMs = 0;
  #lastUpdateMs: number | undefined;
  #claim: Claim | 'waiting' | undefined;

  constructor(options: ZoneOptions, ports: ZonePorts) {
    this.#options = options;
    this.#ports = ports;
    this.#layout = layoutOf(options.server.game);
    this.#bus = new BusCodec(options.id, {
      publish: (subject, bytes) => ports.publish(subject, bytes),
      drop: (reason) => ports.counters.drop(reason),
    });
    this.subjects = [PRESENCE_SUBJECT, processSubject(options.id)];
  }

  /** Undefined while it stands by. */
  get state(): RegionState | undefined {
    return this.#host?.region.state;
  }

  /** Whether it runs the region, or has heard the zone that does. */
  get ready(): boolean {
    return this.#host !== undefined || this.#originMs !== undefined;
  }

  /** May come forward when a message arrives. */
  get nextUpdateMs(): number {
    return this.#host?.nextUpdateMs ?? (this.#lastUpdateMs ?? -Infinity) + BEACON_MS / 4;
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#bus.receive(bytes, (envelope) => this.#handle(envelope, nowMs));
  }

  update(nowMs: number): void {
    if (!this.#host) this.#standBy(nowMs);
    this.#host?.update(nowMs);
    this.#lastUpdateMs = nowMs;
  }

  shutdown(): void {
    this.#host?.shutdown();
    this.#host = undefined;
  }

  #handle({ sender, zoneBeacon, uplink, resync }: Envelope, nowMs: number): void {
    if (sender === this.#options.id) return;
    if (zoneBeacon) this.#hear(zoneBeacon, sender, nowMs);
    else if (uplink) this.#host?.receiveUplink(sender, uplink);
    else if (resync) this.#host?.receiveResync(resync);
  }

  #hear({ region, epoch, tickTime, tickHz }: ZoneBeacon, owner: string, nowMs: number): void {
    if (region !== REGION || epoch < this.#epoch || !Number.isFinite(tickTime) || tickTime < 0) return;
    if (this.#host) {
      if (epoch === this.#epoch) return;
      this.#ports.log.warn({ owner, epoch }, 'another zone has taken the region over; standing by');
      this.#host = undefined;
    } else if (this.#originMs === undefined) {
      this.#ports.log.info({ owner, epoch }, 'another zone runs the region; standing by');
    }
    this.#epoch = epoch;
    this.#originMs = nowMs - (tickTime * 1000) / (tickHz || this.#layout.tickHz);
    this.#patienceMs = SILENT_OWNER_MS;
  }

  #standBy(nowMs: number): void {
    // Silence counts only while this process runs and its own bus works.
    if (this.#ports.isBusConnected()) this.#patienceMs -= Math.min(nowMs - (this.#lastUpdateMs ?? nowMs), BEACON_MS);
    else if (this.#originMs !== undefined) this.#patienceMs = SILENT_OWNER_MS;

    const claim = this.#claim;
    if (claim === 'waiting') return;
    if (claim === undefined) {
      if (this.#patienceMs > 0) return;
      this.#claim = 'waiting';
      this.#ports.claimRegion(REGION, this.#epoch, (answer) => (this.#claim = answer));
      return;
    }
    this.#claim = undefined;
    this.#patienceMs = Math.max(this.#patienceMs, UNHEARD_OWNER_MS);
    if (claim === 'unavailable') return;
    this.#epoch = claim.epoch;
    if (claim.isOurs) this.#begin(nowMs);
  }

  #begin(nowMs: number): void {
    const { server, seed, firstTick = 1, firstSerial } = this.#options;
    const layout = this.#layout;
    const originMs = this.#originMs ?? nowMs - firstTick * layout.tickMs;
    const tick = Math.max(0, Math.round((nowMs - originMs) / layout.tickMs) - 1);
    const state = new RegionState(layout, { region: REGION, tick, seed, firstSerial });
    this.#host = new RegionHost(state, handlersOf(server), { epoch: this.#epoch, originMs }, this.#bus, this.#ports);
    this.#ports.log.info(
      { region: REGION, epoch: this.#epoch, tickHz: layout.tickHz, schema: layout.hash },
      'running the region',
    );
  }
}
