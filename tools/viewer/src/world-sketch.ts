import { layoutOf, type Bounds, type Game, type GameLayout, type GameMap, type NumberField } from '@fraynet/schema';
import { outlineOf, type Box, type CollisionMap } from '@fraynet/world/map';

const SAMPLES = 257;
const DOWN = { x: 0, y: -1, z: 0 };

/** What stands still in a game, as plain data. It survives JSON, so a page can draw it without the game's code. */
export interface WorldSketch {
  /** A square grid over `bounds`, row by row from the least z. */
  readonly heightsM: readonly number[];
  readonly bounds: Bounds;
  readonly boxes: readonly Required<Box>[];
  /** Where regions meet. */
  readonly borders: { readonly x: readonly number[]; readonly z: readonly number[] };
  /** How far from a border its two sides reach each other. */
  readonly borderM: number;
}

export function sketchOf(game: Game): WorldSketch {
  const { map, player, regions } = layoutOf(game);
  const [[minX, maxX], [minY, maxY], [minZ, maxZ]] = player.axes.map(rangeOf);
  const outline = map && outlineOf(map);
  const bounds = outline?.bounds ?? { minX, maxX, minZ, maxZ };
  const heightAt = (x: number, z: number): number => {
    if (!map) return 0;
    return outline ? (map as CollisionMap).groundAt(x, z) : groundBelow(map, { x, y: (minY + maxY) / 2, z }, minY);
  };
  const heightsM = Array.from({ length: SAMPLES * SAMPLES }, (_, i) => {
    const x = bounds.minX + ((bounds.maxX - bounds.minX) * (i % SAMPLES)) / (SAMPLES - 1);
    const z = bounds.minZ + ((bounds.maxZ - bounds.minZ) * Math.floor(i / SAMPLES)) / (SAMPLES - 1);
    return Math.round(100 * heightAt(x, z)) / 100;
  });
  return { heightsM, bounds, boxes: outline?.boxes ?? [], borders: bordersOf(regions), borderM: regions.borderM };
}

/** A map that `defineMap` did not make shows its shape only to rays. They start halfway up, which is under any roof. */
function groundBelow(map: GameMap, from: { x: number; y: number; z: number }, minY: number): number {
  const depthM = map.raycast(from, DOWN, from.y - minY);
  return depthM === undefined ? minY : from.y - depthM;
}

function rangeOf(axis: NumberField): number[] {
  return [-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER].map((far) => axis.toValue(axis.toLane(far, 'clamp')));
}

function bordersOf(regions: GameLayout['regions']): WorldSketch['borders'] {
  const all = Array.from({ length: regions.count }, (_, region) => regions.boundsOf(region));
  const edges = (side: 'minX' | 'minZ'): number[] => [...new Set(all.map((of) => of[side]))].filter(Number.isFinite);
  return { x: edges('minX'), z: edges('minZ') };
}
