import {
  Phase,
  processSubject,
  type AoiBeacon,
  type Body,
  type BusCodec,
  type RegionState,
  type Reports,
  type ZoneBeacon,
} from '@fraynet/bus';
import { RegionDirectory } from '@fraynet/cluster';
import type { GameLayout } from '@fraynet/schema';
import type { Counters, Log } from '@fraynet/telemetry';
import { LRUCache } from 'lru-cache';
import { Coverage, type Viewers } from './coverage.ts';
import type { Mirror } from './mirror.ts';
import { RegionFeeds, type Feed } from './region-feeds.ts';

/** After this long with no state, one from the past means that the timeline has begun again. */
const NEW_TIMELINE_MS = 2000;
/** How often it works out what the viewers need of the world. A new viewer or a teleport brings that forward. */
const REVIEW_MS = 250;
/** Past this, the zone that was refused longest ago is forgotten until its next state. */
const MAX_REFUSED_ZONES = 1024;

export interface FollowerHost {
  readonly bus: Pick<BusCodec, 'publish'>;
  readonly log: Log;
  readonly counters: Counters;
  views(): Viewers & { readonly mirror: Mirror };
  /** The ticks have begun again, so `views` must give new ones, with an empty mirror. */
  onNewTimeline(): void;
}

/**
 * An aoi's dealings with the zones, which keep its mirror up to date. It works out what to ask them for, lets through
 * only the states that come from a region's owner and build on what the mirror has, and asks again for what was lost.
 */
export class Follower {
  readonly feeds: RegionFeeds;
  /** Whether the zones run another game than this one. */
  isMismatched = false;
  /** Set while the others have yet to hear `request`, as when it has gained something. Its reader clears it. */
  hasNews = false;
  /** When `review` is due. */
  reviewMs = -Infinity;
  /** When it last heard a zone of its game, and when it last applied a state. */
  zoneHeardMs = -Infinity;
  appliedMs = -Infinity;
  readonly #layout: GameLayout;
  readonly #host: FollowerHost;
  readonly #directory = new RegionDirectory();
  readonly #coverage: Coverage;
  /** The zones whose games differ from this one in who may be sent what. A process keeps its game for life. */
  readonly #refusedZones = new LRUCache<string, true>({ max: MAX_REFUSED_ZONES });
  #reviewedMs = -Infinity;

  constructor(layout: GameLayout, host: FollowerHost) {
    this.#layout = layout;
    this.#host = host;
    this.feeds = new RegionFeeds(layout);
    this.#coverage = new Coverage(layout);
  }

  /** Its part of the aoi's beacon. */
  get request(): Pick<AoiBeacon, 'regions' | 'cells' | 'pins' | 'refusedZones'> {
    const owners = this.#refusedZones.size === 0 ? [] : this.#directory.all().map(({ zone }) => zone);
    const refusedZones = [...new Set(owners)].filter((zone) => this.#refusedZones.has(zone));
    return { regions: this.feeds.regions, refusedZones, ...this.#coverage.request };
  }

  hearZone(zone: string, beacon: ZoneBeacon, nowMs: number): void {
    if (!beacon.regions.some(({ phase }) => phase === Phase.running)) return;
    const { counters, log } = this.#host;
    const wasMismatched = this.isMismatched;
    this.isMismatched = beacon.clusterHash !== this.#layout.clusterHash;
    if (this.isMismatched) {
      counters.drop('schema-mismatch');
      const schemas = { zone, zoneSchema: beacon.clusterHash, schema: this.#layout.clusterHash };
      if (!wasMismatched) log.error(schemas, 'the zone runs another game than this aoi; give both the same --game');
      return;
    }
    this.zoneHeardMs = nowMs;
    this.#directory.hear(zone, beacon, nowMs);
  }

  /** Takes what a gateway's reports say of its viewers' needs. */
  hearGateway(gateway: string, { regions, promotions }: Reports, hasNewViewers: boolean, nowMs: number): void {
    for (const region of regions) this.#need(region, nowMs);
    this.#coverage.noteParties(gateway, promotions, nowMs);
    if (hasNewViewers || regions.length > 0) this.#reviewSoon();
  }

  /** Throws `MalformedRowsError`. */
  takeAnnouncement({ region, epoch, events }: NonNullable<Body['announcement']>, nowMs: number): void {
    if (this.feeds.sentTick > 0 && !this.isMismatched && this.#directory.admits(region, epoch, nowMs))
      this.#host.views().mirror.takeEvents(events);
  }

  /** Throws `MalformedRowsError`. */
  takeState(zone: string, state: RegionState, nowMs: number): void {
    const { feeds } = this;
    const { counters } = this.#host;
    const feed = feeds.get(state.region);
    if (!feed) return;
    if (state.schemaHash !== this.#layout.viewHash) {
      this.#refuse(zone, feed, state.schemaHash);
      return;
    }
    // A store that has lost its data can give two zones one epoch, and the slots in one's rows mean nothing in the other's.
    const isAdmitted = this.#directory.admits(state.region, state.epoch, nowMs);
    if (!isAdmitted || (this.#directory.get(state.region)?.zone ?? zone) !== zone) {
      counters.drop('state-of-old-epoch');
      return;
    }
    if (state.epoch !== feed.epoch || zone !== feed.zone) {
      if (state.tick < feeds.tick && nowMs - this.appliedMs > NEW_TIMELINE_MS) {
        this.#host.onNewTimeline();
        feeds.reset();
      }
      Object.assign(feed, { zone, epoch: state.epoch, tick: undefined });
    }
    if (feed.tick !== undefined && !(state.tick > feed.tick)) counters.drop('state-stale');
    else if (state.complete || (feed.tick !== undefined && state.sinceTick <= feed.tick))
      this.#apply(feed, state, nowMs);
    else this.#resync(feed, feed.tick);
  }

  /** Works out what the viewers need, and lets go of the regions that none has needed lately. */
  review(nowMs: number): void {
    const views = this.#host.views();
    const { mirror } = views;
    const { regions, hasGrown, hasExcessPins } = this.#coverage.review(mirror, views, nowMs);
    mirror.mayLackCoverage = false;
    this.#reviewedMs = nowMs;
    this.reviewMs = nowMs + REVIEW_MS;
    this.hasNews ||= hasGrown;
    if (hasExcessPins) this.#host.counters.drop('too-many-pins');
    // A world of one region is followed before anyone asks, which spares the first viewer the wait.
    for (const region of this.#layout.regions.count === 1 ? [0] : regions) this.#need(region, nowMs);
    for (const region of this.feeds.dropUnneeded(nowMs)) mirror.forget(region, this.feeds.tick);
  }

  #need(region: number, nowMs: number): void {
    if (region < this.#layout.regions.count && this.feeds.need(region, nowMs)) this.hasNews = true;
  }

  /** A review visits every viewer, so there are at most two for each send. */
  #reviewSoon(): void {
    this.reviewMs = Math.min(this.reviewMs, this.#reviewedMs + 1000 / this.#layout.sendHz / 2);
  }

  #apply(feed: Feed, state: RegionState, nowMs: number): void {
    const { feeds } = this;
    const { mirror } = this.#host.views();
    // If a row is malformed this stays undefined, so that only a complete state is trusted next.
    feed.tick = undefined;
    // A late region's changes are dated after the last send, or viewers would never be sent them.
    const isWhole = mirror.apply(state, Math.max(state.tick, feeds.sentTick + 1));
    feeds.noteApplied(feed, state.tick, nowMs);
    this.appliedMs = nowMs;
    if (!isWhole) this.#resync(feed, undefined);
    if (mirror.mayLackCoverage) this.#reviewSoon();
  }

  #resync({ zone, region }: Feed, haveTick: number | undefined): void {
    this.#host.counters.add('resyncs');
    const resync = { region, haveTick: haveTick ?? 0, complete: haveTick === undefined };
    this.#host.bus.publish(processSubject(zone), { resync });
  }

  /** The region's zone has other rules for who may be sent what, so to serve it by this aoi's could leak its data. */
  #refuse(zone: string, feed: Feed, zoneSchema: string): void {
    const { counters, log } = this.#host;
    const { mirror } = this.#host.views();
    const { region } = feed;
    counters.drop('schema-mismatch');
    // A zone that has lost the region does not speak for it, and one of another game is reported by its beacon.
    if (this.#directory.get(region)?.zone !== zone) return;
    if (mirror.has(region)) mirror.forget(region, this.feeds.tick);
    feed.tick = undefined;
    if (this.#refusedZones.get(zone)) return;
    this.#refusedZones.set(zone, true);
    this.hasNews = true;
    log.error(
      { zone, region, zoneSchema, schema: this.#layout.viewHash },
      "this aoi does not serve the zone's regions, since their games differ in onlyFor, privateInput, or an event's audience or reliable; give both the same --game",
    );
  }
}
