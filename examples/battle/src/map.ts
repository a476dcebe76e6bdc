import { defineMap, type Box, type Character, type Vec3 } from 'fraynet';
import { BATTLEFIELD, CROSSROADS, depthIn, HALF_MAP_M, pointIn, WHOLE_FIELD, type Area } from './area.ts';

// Server and client must build the same map, so it is made by plain arithmetic: engines differ on Math.sin.

export const PERSON: Character = { radiusM: 0.4, heightM: 1.8, stepM: 0.3 };

const SAMPLES = 129;
const SPACING_M = (2 * HALF_MAP_M) / (SAMPLES - 1);
/** A wall, a stack of crates and a pillar. Each is sunk into the ground, so that no slope shows its underside. */
const COVER_SIZES_M: readonly Vec3[] = [
  { x: 4, y: 3, z: 0.5 },
  { x: 1.6, y: 2.6, z: 1.6 },
  { x: 1, y: 5, z: 1 },
];
const SUNK_M = 1;
const WITH_ELBOW_ROOM: Character = { ...PERSON, radiusM: 1 };

/** Much like a sine, with a period of 1. */
function wave(turns: number): number {
  const phase = 2 * (turns - Math.floor(turns)) - 1;
  return 4 * phase * (1 - Math.abs(phase));
}

/** Hills, from 1 to 19 m. The mounds on them grow toward the west, where they are high enough to hide behind. */
function heightAt(x: number, z: number): number {
  const moundM = 1 + 3 * Math.max(0, -x / HALF_MAP_M);
  return 10 + 5 * wave(x / 610) * wave(z / 470) + moundM * wave(x / 110) * wave(z / 130);
}

/** One piece near the middle of each square of a grid, so that there is always room to run between two. */
function coverOf({ centre, halfSideM }: Area, perSide: number): Box[] {
  const pitchM = (2 * halfSideM) / (perSide + 1);
  return Array.from({ length: perSide * perSide }, (_, i) => {
    const x = centre.x - halfSideM + pitchM * (1 + (i % perSide) + wave(0.37 * i) / 8);
    const z = centre.z - halfSideM + pitchM * (1 + Math.floor(i / perSide) + wave(0.61 * i) / 8);
    const sizeM = COVER_SIZES_M[(i + Math.floor(i / perSide)) % COVER_SIZES_M.length];
    return { centre: { x, y: heightAt(x, z) + sizeM.y / 2 - SUNK_M, z }, sizeM, yaw: 2.4 * i };
  });
}

const heights = new Float32Array(SAMPLES * SAMPLES).map((_, i) =>
  heightAt((i % SAMPLES) * SPACING_M - HALF_MAP_M, Math.floor(i / SAMPLES) * SPACING_M - HALF_MAP_M),
);
const crowded = [BATTLEFIELD, CROSSROADS];
const outlying = coverOf(WHOLE_FIELD, 14).filter(({ centre: { x, z } }) =>
  crowded.every((area) => depthIn(area, x, z) < -10),
);

export const map = defineMap({
  ground: { heights, sizeM: 2 * HALF_MAP_M },
  boxes: [...crowded.flatMap((area) => coverOf(area, 6)), ...outlying],
});

/** A point on the ground: in the area, or else beside the cover that is there. */
export function standingPlace(area: Area, random: () => number): Vec3 {
  for (const place = pointIn(area, random); ; place.x++) {
    place.y = map.groundAt(place.x, place.z);
    if (map.fits(place, WITH_ELBOW_ROOM)) return place;
  }
}
