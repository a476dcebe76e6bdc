// What a zone makes of the beacons: which zones there are, which of them should have which region, and how far the world
// has settled. The choice of a zone is only an opinion, since the store's compare-and-swap decides.
import { Phase, type RegionClaim, type ZoneBeacon } from '@fraynet/bus';
import { Membership, type AwakeClock, type Member, type RegionDirectory } from '@fraynet/cluster';
import type { GameLayout } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import type { Patches } from '../patches/patches.ts';
import { START_LIMIT_FACTOR } from '../region/game/game-calls.ts';

const ZONES = { maxMembers: 1024, silentAfterMs: 500 };
/** A region is vacant once its owner has missed ten beacons. */
const SILENT_MS = 1000;
/** A zone that has just started listens this long, for other zones and for the timeline. */
export const LISTEN_MS = 300;
/** How long each zone waits for the one that ranks before it to claim a vacant region. */
const TURN_MS = 500;
/** A move must take this share off the busier zone's load, since loads waver and a move is not free. */
const WORTHWHILE_SHARE = 0.15;
/** Regions' ticks may be this far apart, and what a beacon says may be this old. */
const SETTLED_MARGIN_SECONDS = 2;

interface ZoneLoad {
  readonly id: string;
  load: number;
}

interface Peer extends ZoneLoad, Member {
  readonly isDraining: boolean;
  readonly hasRegions: boolean;
  readonly clusterHash: string;
  readonly storageHash: string;
}

/** The zones that this one has heard, itself among them. */
export class ZonePeers {
  readonly #clusterHash: string;
  readonly #clock: AwakeClock;
  readonly #zones = new Membership<Peer>(ZONES);

  constructor(clusterHash: string, clock: AwakeClock) {
    this.#clusterHash = clusterHash;
    this.#clock = clock;
  }

  hear(id: string, { regions, isDraining, clusterHash, storageHash }: ZoneBeacon): void {
    const held = regions.filter(({ phase }) => phase === Phase.starting || phase === Phase.running);
    const load = held.reduce((sum, claim) => sum + claim.load, 0);
    const heardMs = this.#clock.ms;
    this.#zones.hear({ id, load, heardMs, isDraining, hasRegions: held.length > 0, clusterHash, storageHash });
  }

  storageHashOf(id: string): string | undefined {
    return this.#zones.get(id)?.storageHash;
  }

  /** A zone that holds regions under another game, if there is one. */
  zoneOfOtherGame(): string | undefined {
    return this.#live().find(({ clusterHash, hasRegions }) => hasRegions && clusterHash !== this.#clusterHash)?.id;
  }

  /** Whether a zone of another game, which has this hash, could take a region. */
  hasRival(hash: string): boolean {
    return hash !== this.#clusterHash && this.#live().some((peer) => peer.clusterHash === hash && !peer.isDraining);
  }

  /** The zones that can take a region, best first. Every zone that has heard the same beacons gives the same order. */
  ranked(): ZoneLoad[] {
    const able = this.#live().filter(({ clusterHash, isDraining }) => clusterHash === this.#clusterHash && !isDraining);
    return able.map(({ id, load }) => ({ id, load })).sort(byLoad);
  }

  #live(): Peer[] {
    return this.#zones.live(this.#clock.ms);
  }
}

function byLoad(a: ZoneLoad, b: ZoneLoad): number {
  return a.load - b.load || (a.id < b.id ? -1 : 1);
}

/** What a zone knows of its cluster. */
export interface ClusterView {
  readonly id: string;
  readonly layout: GameLayout;
  readonly policy: Policy;
  readonly directory: RegionDirectory;
  readonly peers: ZonePeers;
  readonly busClock: AwakeClock;
  readonly patches: Patches;
}

/** How long ago the region became free to take; negative if it is not. */
export function vacantMs({ directory, busClock, policy }: ClusterView, region: number): number {
  const heardMs = directory.heardMs(region);
  if (heardMs === undefined) return busClock.ms - LISTEN_MS;
  // Otherwise a long `onStart` would lose each zone in turn its region.
  const busyMs = region === 0 && directory.get(region)?.isBeginning ? START_LIMIT_FACTOR * policy.handlerLimitMs : 0;
  return busClock.ms - heardMs - SILENT_MS - busyMs;
}

/** Whether a zone of another build has found that it cannot run the region, which this one may be able to. */
export function isRefusedByAnother({ directory, peers, patches }: ClusterView, region: number): boolean {
  const entry = directory.get(region);
  return entry?.phase === Phase.broken && peers.storageHashOf(entry.zone) !== patches.own.hash;
}

/** A tick from before which no region message or task is under way anywhere, or 0 while some region has not been heard. */
export function settledTickOf({ directory, busClock, layout, patches }: ClusterView, nowTick: number): number {
  let oldestTick = busClock.isUp ? nowTick : 0;
  for (let region = 0; region < patches.regionCount; region++) {
    const entry = directory.running(region, busClock.ms - SILENT_MS);
    if (!entry) return 0;
    if (entry.waitingSinceTick > 0) oldestTick = Math.min(oldestTick, entry.waitingSinceTick);
  }
  return Math.max(0, oldestTick - SETTLED_MARGIN_SECONDS * layout.tickHz);
}

/** The regions that it is this zone's turn to claim, the busiest first. */
export function regionsToClaim(view: ClusterView): number[] {
  const { id, patches, directory, peers, busClock } = view;
  const due: number[] = [];
  let zones: ZoneLoad[] | undefined;
  for (let region = 0; region < patches.regionCount; region++) {
    const entry = directory.get(region);
    const waitedMs = vacantMs(view, region);
    const isReleased = entry?.phase === Phase.released;
    if (isRefusedByAnother(view, region)) due.push(region);
    if (waitedMs < 0 && !isReleased) continue;
    zones = (zones ?? peers.ranked()).sort(byLoad);
    const first = zones.find((zone) => isReleased && zone.id === entry.successor) ?? zones.at(0);
    const place = zones.findIndex((zone) => zone.id === id);
    const rank = first?.id === id ? 0 : Math.max(1, place);
    if (first) first.load += entry?.load ?? 1;
    if ((isReleased && rank === 0) || (busClock.isSteady && waitedMs >= rank * TURN_MS)) due.push(region);
  }
  const loadOf = (region: number): number => directory.get(region)?.load ?? 1;
  return due.sort((a, b) => loadOf(b) - loadOf(a));
}

/** Whether that zone's build is sure to have room for all that this one's regions hold. */
export function holdsAll({ peers, patches }: ClusterView, { id }: ZoneLoad): boolean {
  return patches.holdsAll(peers.storageHashOf(id) ?? '');
}

/** If this is the busiest zone: the region of its own whose move to the least busy zone would help most. */
export function bestMove(view: ClusterView, own: readonly RegionClaim[]): { region: number; zone: string } | undefined {
  const zones = view.peers.ranked();
  const [lightest, busiest] = [zones.find((zone) => holdsAll(view, zone)), zones.at(-1)];
  if (!lightest || busiest?.id !== view.id) return undefined;
  let best: number | undefined;
  let bestLoad = busiest.load * (1 - WORTHWHILE_SHARE);
  for (const { region, load } of own) {
    const higherLoad = Math.max(busiest.load - load, lightest.load + load);
    if (higherLoad < bestLoad) [best, bestLoad] = [region, higherLoad];
  }
  return best === undefined ? undefined : { region: best, zone: lightest.id };
}
