import { processSubject, ReportRowsWriter, type AoiBeacon } from '@fraynet/bus';
import { Membership, Timeline, type AwakeClock, type RegionDirectory } from '@fraynet/cluster';
import { TIMELINE_LIMITS } from '../zones/tick-schedule.ts';

/** An aoi is taken for dead before its viewers give up on it, so that none of them is handed back to it. */
const AOIS = { maxMembers: 256, silentAfterMs: 700 };
/** Viewers are moved for balance once an aoi has this many times the least loaded one's, and a few more. */
const UNBALANCED = 1.25;
const UNBALANCED_VIEWERS = 8;
/** A draining aoi loses one viewer a send, or as many as it takes to lose them all in this time. */
const DRAIN_MS = 10_000;
/**
 * A region's home takes viewers up to the lower of these multiples of the least and the mean load, and a few more. That
 * is short of the load that would move them off again.
 */
const ROOMY_OF_LEAST = 1.2;
const ROOMY_OF_MEAN = 1.1;
const ROOMY_VIEWERS = 4;
/** An aoi's share of strays is an average over about this many of its latest viewers. */
const STRAY_MEMORY = 16;
/** How many viewers may move to their regions' homes in one send. */
const HOME_MOVES_PER_SEND = 4;

/** A gateway uses an aoi only if none of a lower rank can serve. `foreign` is another gateway's own. */
const Rank = { own: 0, shared: 1, foreign: 2, draining: 3 } as const;

/** What a gateway keeps for one aoi process. */
export class Aoi {
  readonly id: string;
  readonly subject: string;
  readonly rows = new ReportRowsWriter();
  /** Tells its late batches from its timely ones. */
  readonly timeline = new Timeline(TIMELINE_LIMITS);
  /** How many viewers it has from this gateway, and from all others. */
  viewers = 0;
  othersViewers = 0;
  heardMs = 0;
  /** How many more reports it is sent if it has no viewers from here. */
  reportsOwed = 0;
  rank: number = Rank.shared;
  /** The zones whose regions it will not serve, since their games differ in who may be sent what. */
  refusedZones: ReadonlySet<string> = new Set();
  /** The regions of its viewers that have had no batch lately. */
  readonly wantedRegions = new Set<number>();
  /** How many viewers are to leave it in the next send. */
  surplus = 0;
  /** Its surplus in each send while it drains. This does not fall as the viewers leave. */
  drainedPerSend = 0;
  /** The share of its latest viewers that came from regions whose home it is not. */
  strayShare = 0;

  constructor(id: string) {
    this.id = id;
    this.subject = processSubject(id);
  }

  get isDraining(): boolean {
    return this.rank === Rank.draining;
  }

  get load(): number {
    return this.viewers + this.othersViewers;
  }
}

/**
 * The aoi processes that have announced themselves. Each is the home of a block of regions, since viewers who are close
 * together share records, and need few regions mirrored. Gateways agree on the homes by sorting the same ids. A
 * gateway that has an aoi of its own, in its process, gives that all its viewers instead.
 */
export class AoiPool extends Membership<Aoi> {
  /** As the zones' beacons give it. */
  regionCount = 1;
  /** How many more viewers may move home in this send. */
  homeMovesLeft = 0;
  readonly #gateway: string;
  readonly #awake: AwakeClock;
  readonly #directory: Pick<RegionDirectory, 'get'>;
  #homes: readonly Aoi[] = [];

  constructor(gateway: string, awake: AwakeClock, directory: Pick<RegionDirectory, 'get'>) {
    super(AOIS, (aoi) => aoi.viewers > 0 || aoi.reportsOwed > 0);
    this.#directory = directory;
    this.#awake = awake;
    this.#gateway = gateway;
  }

  /** Returns false if the pool has no room for a newcomer. */
  receiveBeacon(id: string, beacon: AoiBeacon): boolean {
    // Each viewer's choice of an aoi walks the whole pool, so those that restarts leave behind must not pile up.
    if (!this.get(id)) this.forgetSilent(this.#awake.ms);
    const aoi = this.get(id) ?? new Aoi(id);
    aoi.heardMs = this.#awake.ms;
    if (beacon.isDraining) aoi.rank = Rank.draining;
    else aoi.rank = !beacon.gateway ? Rank.shared : beacon.gateway === this.#gateway ? Rank.own : Rank.foreign;
    aoi.refusedZones = new Set(beacon.refusedZones);
    aoi.othersViewers = Math.max(0, beacon.viewers - aoi.viewers);
    return this.hear(aoi);
  }

  /** Whether the aoi has said that it will not serve the zone that has the region. */
  refuses({ refusedZones }: Aoi, region: number | undefined): boolean {
    if (refusedZones.size === 0 || region === undefined) return false;
    const zone = this.#directory.get(region)?.zone;
    return zone !== undefined && refusedZones.has(zone);
  }

  /** Whether a viewer in the region would be better off elsewhere than at this aoi, which has a surplus. */
  hasBetterThan(aoi: Aoi, region: number | undefined): boolean {
    const least = this.#leastLoaded(region);
    return least?.isDraining === false && isWorse(aoi, least);
  }

  /** The region's home if that has room, and else the least loaded, so a crowd in one region spreads over all aois. */
  choose(region: number | undefined): Aoi | undefined {
    return (region === undefined ? undefined : this.homeWithRoom(region)) ?? this.#leastLoaded(region);
  }

  /**
   * Notes that an aoi has been given a viewer, and returns whether that should soon try for its home. A lone stray
   * makes its aoi mirror all that it sees. Where most are strays they are the overflow of a crowd, and share that cost.
   */
  noteArrival(aoi: Aoi, region: number | undefined): boolean {
    const isStray = region !== undefined && (this.#homeOf(region) ?? aoi) !== aoi;
    aoi.strayShare += (Number(isStray) - aoi.strayShare) / STRAY_MEMORY;
    return isStray && aoi.strayShare < 1 / 2;
  }

  homeWithRoom(region: number): Aoi | undefined {
    const home = this.#homeOf(region);
    const least = this.#leastLoaded(region);
    if (!home || !least) return undefined;
    const meanLoad = this.#homes.reduce((sum, { load }) => sum + load, 0) / this.#homes.length;
    const hasRoom = home.load < Math.min(least.load * ROOMY_OF_LEAST, meanLoad * ROOMY_OF_MEAN) + ROOMY_VIEWERS;
    return hasRoom && this.#isOpen(home) && !this.refuses(home, region) ? home : undefined;
  }

  #homeOf(region: number): Aoi | undefined {
    const { length } = this.#homes;
    return length < 2 ? undefined : this.#homes[Math.floor((region * length) / Math.max(1, this.regionCount)) % length];
  }

  /** The least loaded of the lowest rank. If a region is given, only the aois that will serve it count. */
  #leastLoaded(region?: number): Aoi | undefined {
    let best: Aoi | undefined;
    for (const aoi of this.all()) {
      if (
        this.isLive(aoi, this.#awake.ms) &&
        !this.refuses(aoi, region) &&
        (!best || (aoi.rank - best.rank || aoi.load - best.load) < 0)
      )
        best = aoi;
    }
    return best;
  }

  /** Sets each aoi's surplus. Few move at once, since a new view costs its aoi and its client many sends' worth. */
  planMoves(sendIntervalMs: number): void {
    const least = this.#leastLoaded();
    this.#homes = [...this.all()]
      .filter((aoi) => this.#isOpen(aoi) && aoi.rank === least?.rank)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    this.homeMovesLeft = this.#homes.length > 1 ? HOME_MOVES_PER_SEND : 0;
    for (const aoi of this.all()) {
      if (aoi.isDraining)
        aoi.drainedPerSend = Math.max(aoi.drainedPerSend, Math.ceil((aoi.viewers * sendIntervalMs) / DRAIN_MS));
      aoi.surplus = least?.isDraining !== false ? 0 : aoi.isDraining ? aoi.drainedPerSend : Number(isWorse(aoi, least));
    }
  }

  #isOpen(aoi: Aoi): boolean {
    return this.isLive(aoi, this.#awake.ms) && !aoi.isDraining;
  }
}

function isWorse(aoi: Aoi, least: Aoi): boolean {
  return aoi.rank === least.rank ? aoi.load > least.load * UNBALANCED + UNBALANCED_VIEWERS : aoi.rank > least.rank;
}
