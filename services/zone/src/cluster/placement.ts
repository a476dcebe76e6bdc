// Which zone should have which region. These are only opinions: the store's compare-and-swap decides.
import { Phase, type RegionClaim } from '@fraynet/proto';
import type { ZoneParts } from '../zone-parts.ts';
import { byLoad, type ZoneLoad } from './zone-peers.ts';

/** Ten beacons. */
const SILENT_MS = 1000;
/** A zone that has just started listens this long, for other zones and for the timeline. */
const LISTEN_MS = 300;
/** How long each zone leaves to the one that ranks before it. */
const TURN_MS = 500;
/** A move must take this share off the busier zone's load, since loads waver and a move is not free. */
const WORTHWHILE_SHARE = 0.15;

type View = Pick<ZoneParts, 'id' | 'layout' | 'directory' | 'peers' | 'busClock'>;

/** How long ago the region became free to take; negative if it is not. */
export function vacantMs({ directory, busClock }: View, region: number): number {
  const heardMs = directory.heardMs(region);
  return heardMs === undefined ? busClock.ms - LISTEN_MS : busClock.ms - heardMs - SILENT_MS;
}

/** The regions that it is this zone's turn to claim. */
export function regionsToClaim(view: View): number[] {
  const { id, layout, directory, peers, busClock } = view;
  const due: number[] = [];
  let zones: ZoneLoad[] | undefined;
  for (let region = 0; region < layout.regions.count; region++) {
    const entry = directory.get(region);
    const waitedMs = vacantMs(view, region);
    const isReleased = entry?.phase === Phase.released;
    if (waitedMs < 0 && !isReleased) continue;
    zones = (zones ?? peers.ranked()).sort(byLoad);
    const first = zones.find((zone) => isReleased && zone.id === entry.successor) ?? zones.at(0);
    const rank =
      first?.id === id
        ? 0
        : Math.max(
            1,
            zones.findIndex((zone) => zone.id === id),
          );
    if (first) first.load += entry?.load ?? 1;
    if ((isReleased && rank === 0) || (busClock.isSteady && waitedMs >= rank * TURN_MS)) due.push(region);
  }
  return due;
}

/** If this is the busiest zone: the one of its regions whose move to the least busy would help most. */
export function bestMove(view: View, own: readonly RegionClaim[]): { region: number; zone: string } | undefined {
  const zones = view.peers.ranked();
  const [lightest, busiest] = [zones.at(0), zones.at(-1)];
  if (!lightest || busiest?.id !== view.id) return undefined;
  let best: number | undefined;
  let bestLoad = busiest.load * (1 - WORTHWHILE_SHARE);
  for (const { region, load } of own) {
    const higherLoad = Math.max(busiest.load - load, lightest.load + load);
    if (higherLoad < bestLoad) [best, bestLoad] = [region, higherLoad];
  }
  return best === undefined ? undefined : { region: best, zone: lightest.id };
}
