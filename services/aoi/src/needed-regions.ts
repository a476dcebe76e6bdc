import { TIER_REACH } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import type { Views } from './views.ts';

/** A region is followed from this far before anything in it can come into view. */
const LEAD_M = 20;

/** The regions that the viewers are in, or can see or hear into. */
export function neededRegions({ regions, interest, events }: GameLayout, views: Views): Set<number> {
  const { mirror } = views;
  const { store } = mirror;
  const needed = new Set<number>();
  /** By the region that they stand in: a box round the viewers there. */
  const boxes = new Map<number, { minX: number; maxX: number; minZ: number; maxZ: number }>();
  views.forEachEntity((entity) => {
    const slot = store.slotOf(entity);
    if (slot === undefined) return;
    const [x, z] = [store.x[slot], store.z[slot]];
    const region = regions.regionAt(x, z);
    const owner = mirror.regionAt(slot) ?? region;
    if (owner !== region) needed.add(owner);
    const box = boxes.get(region);
    if (!box) boxes.set(region, { minX: x, maxX: x, minZ: z, maxZ: z });
    if (!box) return;
    if (x < box.minX) box.minX = x;
    if (x > box.maxX) box.maxX = x;
    if (z < box.minZ) box.minZ = z;
    if (z > box.maxZ) box.maxZ = z;
  });
  const earshotsM = events.list.map(({ audience }) => (typeof audience === 'object' ? audience.withinM : 0));
  const reachM = Math.max(interest.far.radiusM * TIER_REACH, ...earshotsM) + LEAD_M;
  for (const box of boxes.values()) regions.collect(box, reachM, needed);
  return needed;
}
