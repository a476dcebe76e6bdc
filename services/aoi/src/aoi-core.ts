import {
  ANNOUNCEMENTS_SUBJECT,
  BEACON_MS,
  BusCodec,
  Phase,
  PRESENCE_SUBJECT,
  processSubject,
  type Envelope,
  type RegionState,
  type Reports,
  type ZoneBeacon,
} from '@fraynet/bus';
import { RegionDirectory } from '@fraynet/cluster';
import { layoutOf, type Game, type GameLayout } from '@fraynet/schema';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import { LRUCache } from 'lru-cache';
import { InputTraces } from './input-traces.ts';
import { Coverage } from './mirror/coverage.ts';
import type { Mirror } from './mirror/mirror.ts';
import { RegionFeeds, type Feed } from './mirror/region-feeds.ts';
import { Pace } from './sending/pace.ts';
import { Views } from './views.ts';

/** An aoi that has heard no zone of its game for this long stops asking for viewers. */
const SILENCE_MS = 1000;
/** After this long with no state, one from the past means that the timeline has begun again. */
const NEW_TIMELINE_MS = 2000;
/** How often it works out what its viewers need of the world. A new viewer or a teleport brings that forward. */
const REVIEW_MS = 250;
const DRAIN_MS = 20_000;
/** The most that a batch's header and a record's own head take. */
const BATCH_HEAD_BYTES = 40;
/** Past this, the zone that was refused longest ago is forgotten until its next state. */
const MAX_REFUSED_ZONES = 1024;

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
 *
 * The arrays that the hot loops use during a send are constants of their modules, because V8 then compiles in their
 * addresses and lengths, which halves the loops' instructions. They mean nothing between sends, so cores share them.
 */
export class AoiCore {
  readonly subjects: readonly string[];
  /** Whether the zones run another game than this one. */
  isMismatched = false;
  readonly #id: string;
  readonly #gateway: string;
  readonly #checksInvariants: boolean;
  readonly #layout: GameLayout;
  readonly #ports: AoiPorts;
  readonly #bus: BusCodec;
  readonly #pace: Pace;
  readonly #directory = new RegionDirectory();
  readonly #feeds: RegionFeeds;
  readonly #coverage: Coverage;
  readonly #traces: InputTraces | undefined;
  /** The zones whose games differ from this one in who may be sent what. A process keeps its game for life. */
  readonly #refusedZones = new LRUCache<string, true>({ max: MAX_REFUSED_ZONES });
  #views: Views;
  #nowMs = -Infinity;
  #zoneHeardMs = -Infinity;
  #appliedMs = -Infinity;
  #otherAoiMs = -Infinity;
  #beaconMs = -Infinity;
  #reviewMs = -Infinity;
  #reviewedMs = -Infinity;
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
    this.#feeds = new RegionFeeds(this.#layout);
    this.#coverage = new Coverage(this.#layout);
    this.#traces = ports.tracer && new InputTraces(id, ports.tracer);
    this.#views = new Views(this.#layout, this.#pace, ports.counters);
  }

  /** It is replaced when the timeline begins again. */
  get mirror(): Mirror {
    return this.#views.mirror;
  }

  get regions(): number[] {
    return this.#feeds.regions;
  }

  /** May come forward when a message arrives. */
  get nextUpdateMs(): number {
    return Math.min(this.#feeds.nextSendMs, this.#beaconMs, this.#reviewMs);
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
    this.#nowMs = nowMs;
    this.#bus.receive(bytes, (envelope: Envelope) => {
      const { sender, regionState, reports, announcement, zoneBeacon, aoiBeacon, traces } = envelope;
      if (regionState && traces) this.#traces?.receive(traces, nowMs);
      if (regionState) this.#takeState(sender, regionState);
      else if (reports) this.#takeReports(sender, reports);
      else if (zoneBeacon) this.#hearZone(sender, zoneBeacon);
      else if (aoiBeacon && sender !== this.#id && !aoiBeacon.isDraining) this.#otherAoiMs = nowMs;
      else if (announcement && this.#feeds.sentTick > 0 && this.#views.count > 0 && !this.isMismatched) {
        const { region, epoch, events } = announcement;
        if (this.#directory.admits(region, epoch, nowMs)) this.#views.mirror.takeEvents(events);
      }
    });
  }

  update(nowMs: number): void {
    const feeds = this.#feeds;
    this.#nowMs = nowMs;
    if (nowMs >= feeds.nextSendMs) {
      this.#pace.noteSend(feeds.unsentTicks > 1);
      this.#views.send(feeds.tick);
      this.#traces?.endSend();
      feeds.noteSent(nowMs);
    }
    if (nowMs >= this.#reviewMs) this.#reviewCoverage();
    if (nowMs < this.#beaconMs) return;
    this.#beaconMs = nowMs + BEACON_MS;
    if (this.#checksInvariants) this.#views.checkInvariants();
    // With no states there are no sends, which otherwise time the gateways' silence.
    if (nowMs - this.#appliedMs > SILENCE_MS) this.#views.expireGateways((BEACON_MS * this.#layout.sendHz) / 1000);
    if (nowMs - this.#zoneHeardMs > SILENCE_MS) return;
    const own = { viewers: this.#views.count, isDraining: this.isDraining, refusedZones: this.#refusedOwners() };
    this.#bus.publish(PRESENCE_SUBJECT, {
      aoiBeacon: { gateway: this.#gateway, regions: feeds.regions, ...own, ...this.#coverage.request },
    });
  }

  /** Those of the refused zones that have regions. */
  #refusedOwners(): string[] {
    if (this.#refusedZones.size === 0) return [];
    const owners = new Set(Array.from(this.#directory.all(), ({ zone }) => zone));
    return [...owners].filter((zone) => this.#refusedZones.has(zone));
  }

  #reviewCoverage(): void {
    const nowMs = this.#nowMs;
    const { mirror } = this.#views;
    const { regions, hasGrown } = this.#coverage.review(mirror, this.#views, nowMs);
    mirror.mayLackCoverage = false;
    this.#reviewedMs = nowMs;
    this.#reviewMs = nowMs + REVIEW_MS;
    if (hasGrown) this.#beaconMs = -Infinity;
    if (this.#coverage.hasExcessPins) this.#ports.counters.drop('too-many-pins');
    // A world of one region is followed before anyone asks, which spares the first viewer the wait.
    for (const region of this.#layout.regions.count === 1 ? [0] : regions) this.#need(region);
    for (const region of this.#feeds.dropUnneeded(nowMs)) mirror.forget(region, this.#feeds.tick);
  }

  #need(region: number): void {
    if (region < this.#layout.regions.count && this.#feeds.need(region, this.#nowMs)) this.#beaconMs = -Infinity;
  }

  #hearZone(zone: string, beacon: ZoneBeacon): void {
    if (!beacon.regions.some(({ phase }) => phase === Phase.running)) return;
    const { counters, log } = this.#ports;
    const wasMismatched = this.isMismatched;
    this.isMismatched = beacon.clusterHash !== this.#layout.clusterHash;
    if (this.isMismatched) {
      counters.drop('schema-mismatch');
      const schemas = { zone, zoneSchema: beacon.clusterHash, schema: this.#layout.clusterHash };
      if (!wasMismatched) log.error(schemas, 'the zone runs another game than this aoi; give both the same --game');
      return;
    }
    if (this.#nowMs - this.#zoneHeardMs > SILENCE_MS) this.#beaconMs = -Infinity;
    this.#zoneHeardMs = this.#nowMs;
    this.#directory.hear(zone, beacon, this.#nowMs);
  }

  #takeReports(gateway: string, reports: Reports): void {
    const before = this.#views.count;
    this.#views.takeReports(gateway, reports, (batches) => {
      this.#bus.publish(processSubject(gateway), { batches, traces: this.#traces?.takeFor(gateway, this.#nowMs) });
    });
    for (const region of reports.regions) this.#need(region);
    this.#coverage.noteParties(gateway, reports.promotions, this.#nowMs);
    if (this.#views.count > before || reports.regions.length > 0) this.#reviewSoon();
    const neededBytes = this.#layout.largestItemBytes + BATCH_HEAD_BYTES;
    if (this.#hasWarnedOfSize || reports.maxBatchBytes >= neededBytes) return;
    this.#hasWarnedOfSize = true;
    const fields = { gateway, shortBytes: neededBytes - reports.maxBatchBytes };
    this.#ports.log.error(
      fields,
      "the game's largest entity or event cannot be sent; raise the gateway's --max-datagram-bytes",
    );
  }

  /** A review visits every viewer, so there are at most two for each send. */
  #reviewSoon(): void {
    this.#reviewMs = Math.min(this.#reviewMs, this.#reviewedMs + 1000 / this.#layout.sendHz / 2);
  }

  #takeState(zone: string, state: RegionState): void {
    const { counters } = this.#ports;
    const feeds = this.#feeds;
    const feed = feeds.get(state.region);
    if (!feed) return;
    if (state.schemaHash !== this.#layout.viewHash) {
      this.#refuse(zone, feed, state.schemaHash);
      return;
    }
    if (!this.#directory.admits(state.region, state.epoch, this.#nowMs)) {
      counters.drop('state-of-old-epoch');
      return;
    }
    if (state.epoch !== feed.epoch && state.tick < feeds.tick && this.#nowMs - this.#appliedMs > NEW_TIMELINE_MS) {
      this.#views = new Views(this.#layout, this.#pace, counters);
      feeds.reset();
    }
    if (state.epoch !== feed.epoch) feed.tick = undefined;
    feed.epoch = state.epoch;
    if (feed.tick !== undefined && !(state.tick > feed.tick)) counters.drop('state-stale');
    else if (state.complete || (feed.tick !== undefined && state.sinceTick <= feed.tick))
      this.#apply(zone, feed, state);
    else this.#resync(zone, state.region, feed.tick);
  }

  /** The region's zone has other rules for who may be sent what, so to serve it by this aoi's could leak its data. */
  #refuse(zone: string, feed: Feed, zoneSchema: string): void {
    const { counters, log } = this.#ports;
    const { region } = feed;
    counters.drop('schema-mismatch');
    // A zone that has lost the region does not speak for it, and one of another game is reported by its beacon.
    if (this.#directory.get(region)?.zone !== zone) return;
    if (this.#views.mirror.has(region)) this.#views.mirror.forget(region, this.#feeds.tick);
    feed.tick = undefined;
    if (this.#refusedZones.get(zone)) return;
    this.#refusedZones.set(zone, true);
    this.#beaconMs = -Infinity;
    log.error(
      { zone, region, zoneSchema, schema: this.#layout.viewHash },
      "this aoi does not serve the zone's regions, since their games differ in onlyFor, privateInput, or an event's audience or reliable; give both the same --game",
    );
  }

  #apply(zone: string, feed: Feed, state: RegionState): void {
    const feeds = this.#feeds;
    // If a row is malformed this stays undefined, so that only a complete state is trusted next.
    feed.tick = undefined;
    // A late region's changes are dated after the last send, or viewers would never be sent them.
    const { mirror } = this.#views;
    const isWhole = mirror.apply(state, Math.max(state.tick, feeds.sentTick + 1));
    feeds.noteApplied(feed, state.tick, this.#nowMs);
    this.#appliedMs = this.#nowMs;
    if (!isWhole) this.#resync(zone, state.region, undefined);
    if (mirror.mayLackCoverage) this.#reviewSoon();
  }

  #resync(zone: string, region: number, haveTick: number | undefined): void {
    this.#ports.counters.add('resyncs');
    const resync = { region, haveTick: haveTick ?? 0, complete: haveTick === undefined };
    this.#bus.publish(processSubject(zone), { resync });
  }
}
