import {
  Phase,
  processSubject,
  StreamOpener,
  type Data,
  type Downlink,
  type InputTrace,
  type SessionEvent,
  type Uplink,
  type ZoneBeacon,
} from '@fraynet/bus';
import { MAX_REGIONS, RegionDirectory } from '@fraynet/cluster';
import type { Attributes } from '@fraynet/telemetry';
import { reasonCode, reasonOfCode, type DisconnectReason } from '@fraynet/transport';
import type { GatewayContext } from '../gateway-options.ts';
import { RegionLink, type Route } from './route.ts';
import { hasValidTiming, TickSchedule } from './tick-schedule.ts';
import { ZoneNews } from './zone-news.ts';

/** The gateway is not ready once no running region has been heard for this long, which is ten beacons. */
const SILENT_AFTER_MS = 1000;
/** New logins go only to regions that were heard this lately, if there are any. */
const FRESH_MS = 300;
/** A region that has not answered for this long has lost its sessions. A zone waits as long for a gateway. */
const GONE_AFTER_MS = 15_000;
/** A link with no players is kept for this long, since a player who has crossed a border often comes back. */
const IDLE_LINK_MS = 2000;
/** While the zones have this much to ack, no client joins and reliable data waits at the clients. */
export const MAX_STREAM_BYTES = 8 * 1024 * 1024;

export interface ZonesListener {
  onAccept(route: Route): void;
  onData(route: Route, data: Data): void;
  onClose(route: Route, reason: DisconnectReason, detail: string): void;
}

/** A gateway's traffic with the zones: which one owns each region, and which region has each connection's player. */
export class Zones {
  /** Undefined until a zone has been heard. */
  schedule: TickSchedule | undefined;
  /** What all regions had yet to ack at the last uplink. */
  unackedBytes = 0;
  readonly news: ZoneNews;
  readonly directory = new RegionDirectory();
  readonly #context: GatewayContext;
  readonly #listener: ZonesListener;
  readonly #links = new Map<number, RegionLink>();
  readonly #opener = new StreamOpener();
  #regionCount = MAX_REGIONS;

  constructor(context: GatewayContext, listener: ZonesListener) {
    this.news = new ZoneNews(context.awake, this.directory);
    this.#context = context;
    this.#listener = listener;
  }

  get isLive(): boolean {
    return this.directory.hasRunning(this.#context.awake.ms - SILENT_AFTER_MS);
  }

  get isBackedUp(): boolean {
    return this.unackedBytes >= MAX_STREAM_BYTES;
  }

  /** Whether no region has, or may still think that it has, a connection of this gateway. */
  get isIdle(): boolean {
    return [...this.#links.values()].every(({ routes }) => routes.size === 0);
  }

  /** Any region can find or start a session, so a login goes to any, and a resume to where it last was. */
  join(route: Route): void {
    if (route.regionLink || route.closeEvent) return;
    const { isResume, identity, connectedMs: startMs } = route;
    const attributes = { account: identity.account };
    const { tracer } = this.#context;
    if (tracer?.admits('event')) route.span = tracer.start(isResume ? 'resume' : 'join', { startMs, attributes });
    route.moveTo(this.#linkTo(isResume ? identity.region : this.#anyRegion(route)));
  }

  close(route: Route, reason: DisconnectReason, detail: string): void {
    route.closeEvent = { reason: reasonCode(reason), detail };
    route.push({ close: route.closeEvent });
  }

  receiveBeacon(sender: string, beacon: ZoneBeacon, nowMs: number): void {
    if (beacon.regions.length === 0) return;
    if (!hasValidTiming(beacon)) {
      this.#context.counters.drop('bus-malformed');
      return;
    }
    const stale = this.directory.hear(sender, beacon, this.#context.awake.ms);
    if (stale > 0) this.#context.counters.drop('bus-stale-zone');
    if (stale === beacon.regions.length || !beacon.regions.some(({ phase }) => phase === Phase.running)) return;
    this.news.hear(sender, beacon);
    this.#regionCount = beacon.regionCount;
    const { tickHz, sendHz } = beacon;
    if (this.schedule?.tickHz === tickHz && this.schedule.sendHz === sendHz) {
      this.schedule.observe(beacon, nowMs);
    } else {
      this.#context.log.info({ zone: sender, tickHz, sendHz }, 'following the zones');
      this.schedule = new TickSchedule(beacon, nowMs);
    }
  }

  receiveDownlink(downlink: Downlink): void {
    const { region, epoch, stream } = downlink;
    const link = this.#links.get(region);
    if (link?.stream.number !== stream) return;
    if (epoch !== link.epoch || epoch < this.directory.epochOf(region)) {
      this.#context.counters.drop('bus-stale-zone');
      return;
    }
    link.heardMs = this.#context.awake.ms;
    const isKnown = link.stream.receiveFrame(downlink, (event) => this.#receiveEvent(link, event));
    if (!isKnown) link.restart(this.#opener.open());
  }

  /** Sends each zone one message, with the tick's inputs for all its regions. */
  publishUplinks(tracesFor: (regions: readonly Uplink[]) => InputTrace[] | undefined): void {
    const byZone = new Map<string, Uplink[]>();
    this.unackedBytes = 0;
    for (const link of this.#links.values()) {
      const zone = this.#follow(link);
      this.unackedBytes += link.stream.unackedBytes;
      if (zone === undefined) link.discardRows();
      else byZone.set(zone, [...(byZone.get(zone) ?? []), link.nextUplink()]);
    }
    for (const [zone, regions] of byZone)
      this.#context.bus.publish(processSubject(zone), { uplinks: { regions }, traces: tracesFor(regions) });
  }

  /** Keeps a link in step with its region's owner, and returns that zone if it can be sent to. */
  #follow(link: RegionLink): string | undefined {
    const awakeMs = this.#context.awake.ms;
    const entry = this.directory.get(link.region);
    if (entry?.phase === Phase.broken || link.region >= this.#regionCount)
      for (const route of this.isLive ? [...link.routes.values()] : [])
        route.moveTo(this.#linkTo(this.#anyRegion(route)));
    if (link.routes.size > 0) link.usedMs = awakeMs;
    if (awakeMs - link.heardMs >= GONE_AFTER_MS && link.routes.size > 0) {
      this.#context.log.warn({ region: link.region }, 'a region has stopped answering, so its sessions end');
      for (const route of link.routes.values()) this.#end(route, 'session-lost', 'the zone has stopped answering');
    }
    if (awakeMs - link.usedMs >= IDLE_LINK_MS || awakeMs - link.heardMs >= GONE_AFTER_MS) {
      this.#links.delete(link.region);
      return undefined;
    }
    if (entry?.phase !== Phase.running) return undefined;
    if (link.epoch !== entry.epoch && link.epoch !== 0) link.restart(this.#opener.open());
    link.epoch = entry.epoch;
    return entry.zone;
  }

  #receiveEvent(link: RegionLink, { connection, accept, moved, data, close, trace }: SessionEvent): void {
    const route = link.routes.get(connection);
    if (!route) return;
    if (data) {
      this.#listener.onData(route, data);
    } else if (accept) {
      route.entity = accept.entity;
      route.isResume = true;
      this.#endSpan(route, { region: link.region, entity: accept.entity });
      this.#listener.onAccept(route);
    } else if (moved) {
      route.have = Math.max(route.have, moved.have);
      if (trace) route.span ??= this.#context.tracer?.start('reroute', { parent: trace });
      route.moveTo(this.#linkTo(moved.region));
    } else if (close) {
      this.#end(route, reasonOfCode(close.reason), close.detail);
    } else {
      this.#context.counters.drop('bus-unexpected');
    }
  }

  #end(route: Route, reason: DisconnectReason, detail: string): void {
    this.#endSpan(route, { error: reason });
    route.moveTo(undefined);
    this.#listener.onClose(route, reason, detail);
  }

  #endSpan(route: Route, outcome: Attributes): void {
    const { span, identity } = route;
    if (!span) return;
    route.span = undefined;
    span.end(outcome);
    this.#context.log.debug(
      { account: identity.account, ...outcome, traceId: span.traceId },
      'a region has answered a join',
    );
  }

  #linkTo(given: number): RegionLink {
    const region = given % MAX_REGIONS;
    const link = this.#links.get(region) ?? new RegionLink(region, this.#opener.open(), this.#context.awake.ms);
    this.#links.set(region, link);
    return link;
  }

  #anyRegion({ connection }: Route): number {
    const fresh = this.#running(FRESH_MS);
    const regions = fresh.length > 0 ? fresh : this.#running(Infinity);
    return regions.at(connection % regions.length) ?? 0;
  }

  #running(withinMs: number): number[] {
    const sinceMs = this.#context.awake.ms - withinMs;
    const entries = this.directory.all();
    return entries.flatMap(({ region, phase, heardMs }) =>
      phase === Phase.running && heardMs > sinceMs && region < this.#regionCount ? region : [],
    );
  }
}
