import {
  ANNOUNCEMENTS_SUBJECT,
  BEACON_MS,
  BusCodec,
  PRESENCE_SUBJECT,
  processSubject,
  type Envelope,
  type Reports,
} from '@fraynet/bus';
import { layoutOf, type Game, type GameLayout } from '@fraynet/schema';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import { InputTraces } from './input-traces.ts';
import { Follower } from './mirror/follower.ts';
import type { Mirror } from './mirror/mirror.ts';
import { Pace } from './sending/pace.ts';
import { Views } from './views.ts';

/** An aoi that has heard no zone of its game for this long stops asking for viewers. */
const SILENCE_MS = 1000;
const DRAIN_MS = 20_000;
/** The most that a batch's header and a record's own head take. */
const BATCH_HEAD_BYTES = 40;

export interface AoiOptions {
  readonly id: string;
  readonly game: Game;
  /** The id of a gateway that is to have this aoi for its own. Other gateways then use it only as a last resort. */
  readonly gateway?: string | undefined;
  /** Whether to check some viewers' tiers at each beacon. The virtual cluster does. */
  readonly checksInvariants?: boolean;
}

export interface AoiPorts {
  publish(subject: string, bytes: Uint8Array): void;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer?: Tracer;
}

/**
 * The logic of an aoi (area of interest) process, with no I/O. It decides what each player is sent.
 *
 * Its beacons ask the zones for the part of the world that its viewers can see, which it keeps in a mirror (`mirror/`).
 * Gateways report on their viewers: who they are, their byte budgets, and which batches arrived. Once the states of a
 * tick are in, the aoi makes a send: it chooses each viewer's near, mid and far tiers (`interest/`), notes what the
 * viewer holds (`viewers/`), and writes its batches (`sending/`). States that arrive together, as after a stall, make
 * one send between them.
 *
 * To drive it, subscribe to `subjects`, pass each message to `receiveBus`, and call `update` by `nextUpdateMs`. Read
 * that again after every call. To stop, call `drain`, and go on until `isDrained`.
 */
export class AoiCore {
  readonly subjects: readonly string[];
  readonly #id: string;
  readonly #gateway: string;
  readonly #checksInvariants: boolean;
  readonly #layout: GameLayout;
  readonly #ports: AoiPorts;
  readonly #bus: BusCodec;
  readonly #pace: Pace;
  readonly #follower: Follower;
  readonly #traces: InputTraces | undefined;
  #views: Views;
  #nowMs = -Infinity;
  #otherAoiMs = -Infinity;
  #beaconMs = -Infinity;
  #drainedByMs: number | undefined;
  #hasWarnedOfSize = false;

  constructor({ id, game, gateway = '', checksInvariants = false }: AoiOptions, ports: AoiPorts) {
    this.#id = id;
    this.#gateway = gateway;
    this.#checksInvariants = checksInvariants;
    this.#layout = layoutOf(game);
    this.#ports = ports;
    this.#pace = new Pace(this.#layout);
    this.#bus = new BusCodec(id, {
      publish: (subject, bytes) => ports.publish(subject, bytes),
      drop: (reason) => ports.counters.drop(reason),
    });
    this.subjects = [PRESENCE_SUBJECT, ANNOUNCEMENTS_SUBJECT, processSubject(id)];
    this.#follower = new Follower(this.#layout, {
      bus: this.#bus,
      log: ports.log,
      counters: ports.counters,
      views: () => this.#views,
      onNewTimeline: () => (this.#views = new Views(this.#layout, this.#pace, ports.counters)),
    });
    this.#traces = ports.tracer && new InputTraces(id, ports.tracer);
    this.#views = new Views(this.#layout, this.#pace, ports.counters);
  }

  /** It is replaced when the timeline begins again. */
  get mirror(): Mirror {
    return this.#views.mirror;
  }

  /** Whether the zones run another game than this one. */
  get isMismatched(): boolean {
    return this.#follower.isMismatched;
  }

  get regions(): number[] {
    return this.#follower.feeds.regions;
  }

  /** May come forward when a message arrives. */
  get nextUpdateMs(): number {
    const { feeds, reviewMs } = this.#follower;
    return this.#hasBeaconDue ? -Infinity : Math.min(feeds.nextSendMs, this.#beaconMs, reviewMs);
  }

  get isDraining(): boolean {
    return this.#drainedByMs !== undefined;
  }

  /** Whether its viewers have moved, or have nowhere to go. */
  get isDrained(): boolean {
    const isAlone = this.#nowMs - this.#otherAoiMs > SILENCE_MS;
    return this.isDraining && (this.#views.count === 0 || isAlone || this.#nowMs >= (this.#drainedByMs ?? 0));
  }

  gauges(): Record<string, number> {
    return {
      viewers: this.#views.count,
      mirrored_regions: this.regions.length,
      mirrored_entities: this.#views.mirror.store.size,
      late_send_share: this.#pace.lateShare,
    };
  }

  /** Asks the gateways to move its viewers to other aoi. */
  drain(nowMs: number): void {
    // Another aoi that has just restarted may not be heard until its next beacon, so allow time for that.
    if (!this.isDraining && this.#otherAoiMs > -Infinity) this.#otherAoiMs = nowMs;
    this.#drainedByMs ??= nowMs + DRAIN_MS;
    this.#beaconMs = -Infinity;
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    const follower = this.#follower;
    this.#nowMs = nowMs;
    this.#bus.receive(bytes, (envelope: Envelope) => {
      const { sender, regionState, reports, announcement, zoneBeacon, aoiBeacon, traces } = envelope;
      if (regionState && traces) this.#traces?.receive(traces, nowMs);
      if (regionState) follower.takeState(sender, regionState, nowMs);
      else if (reports) this.#takeReports(sender, reports);
      else if (zoneBeacon) follower.hearZone(sender, zoneBeacon, nowMs);
      else if (aoiBeacon && sender !== this.#id && !aoiBeacon.isDraining) this.#otherAoiMs = nowMs;
      else if (announcement && this.#views.count > 0) follower.takeAnnouncement(announcement, nowMs);
    });
  }

  update(nowMs: number): void {
    const follower = this.#follower;
    const { feeds } = follower;
    this.#nowMs = nowMs;
    if (nowMs >= feeds.nextSendMs) {
      this.#pace.noteSend(feeds.unsentTicks > 1);
      this.#views.send(feeds.tick);
      this.#traces?.endSend();
      feeds.noteSent(nowMs);
    }
    if (nowMs >= follower.reviewMs) follower.review(nowMs);
    if (nowMs >= this.#beaconMs) {
      this.#beaconMs = nowMs + BEACON_MS;
      if (this.#checksInvariants) this.#views.checkInvariants();
      // With no states there are no sends, which otherwise time the gateways' silence.
      if (nowMs - follower.appliedMs > SILENCE_MS) this.#views.expireGateways((BEACON_MS * this.#layout.sendHz) / 1000);
      follower.hasNews = true;
    }
    if (this.#hasBeaconDue) this.#sendBeacon();
  }

  /** An aoi offers itself only while it hears a zone of its game, and does so again as soon as it hears one. */
  get #hasBeaconDue(): boolean {
    return this.#follower.hasNews && this.#nowMs - this.#follower.zoneHeardMs <= SILENCE_MS;
  }

  #sendBeacon(): void {
    const { request } = this.#follower;
    const aoiBeacon = { gateway: this.#gateway, viewers: this.#views.count, isDraining: this.isDraining, ...request };
    this.#follower.hasNews = false;
    this.#beaconMs = this.#nowMs + BEACON_MS;
    this.#bus.publish(PRESENCE_SUBJECT, { aoiBeacon });
  }

  #takeReports(gateway: string, reports: Reports): void {
    const before = this.#views.count;
    this.#views.takeReports(gateway, reports, (batches) => {
      this.#bus.publish(processSubject(gateway), { batches, traces: this.#traces?.takeFor(gateway, this.#nowMs) });
    });
    this.#follower.hearGateway(gateway, reports, this.#views.count > before, this.#nowMs);
    const neededBytes = this.#layout.largestItemBytes + BATCH_HEAD_BYTES;
    if (this.#hasWarnedOfSize || reports.maxBatchBytes >= neededBytes) return;
    this.#hasWarnedOfSize = true;
    const fields = { gateway, shortBytes: neededBytes - reports.maxBatchBytes };
    this.#ports.log.error(
      fields,
      "the game's largest entity or event cannot be sent; raise the gateway's --max-datagram-bytes",
    );
  }
}
