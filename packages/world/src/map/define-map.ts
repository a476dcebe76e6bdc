import { checkKeys, GROUND, shown, type Bounds, type Vec3 } from '@fraynet/schema';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { BoxGrid, Solid, type Box } from './boxes.ts';
import { Flat, MapRay } from './geometry.ts';
import { Ground, type GroundOptions } from './ground.ts';
import { MapError, MAX_BOXES, withMapErrors } from './map-checks.ts';
import { Mover, type Character } from './mover.ts';

/** It is part of the hash. Raise it when the same map would give other results, as peers must then not mix. */
const RULES_VERSION = 1;
const HASH_BYTES = 8;
const FLAT: GroundOptions = { heights: [0, 0, 0, 0], sizeM: 1 };

export interface MapOptions {
  /** @defaultValue flat, at a y of 0 */
  readonly ground?: GroundOptions;
  /** @defaultValue none */
  readonly boxes?: readonly Box[];
}

/** Ground and boxes that never change. Each method gives the same result on every JavaScript engine. */
export interface CollisionMap {
  /** A hash of all that affects collision, by which peers tell that they have the same map. */
  readonly hash: string;
  /** The height of the ground, whatever boxes stand there. */
  groundAt(x: number, z: number): number;
  /** The distance to the first ground or box, which is 0 from inside one. `direction` may have any length. */
  raycast(origin: Readonly<Vec3>, direction: Readonly<Vec3>, rangeM: number): number | undefined;
  /**
   * Moves `position` as far as the map and `blockers` allow, and returns whether the character then stands on
   * something. Blockers are the positions of characters of the same size, and may include its own.
   * @example const isStanding = map.move(body.position, { x: vx * dt, y: vy * dt, z: vz * dt }, walker);
   */
  move(position: Vec3, by: Readonly<Vec3>, character: Character, blockers?: readonly Readonly<Vec3>[]): boolean;
  /** Whether a character there would be out of the ground and of every box. */
  fits(position: Readonly<Vec3>, character: Character): boolean;
}

/** What a map is made of, for drawing it. */
export interface MapOutline {
  /** Beyond these, the ground goes on as at its edges. */
  readonly bounds: Bounds;
  readonly boxes: readonly Required<Box>[];
}

const outlines = new WeakMap<object, () => MapOutline>();

/** Undefined unless `defineMap` made the map. */
export function outlineOf(map: object): MapOutline | undefined {
  return outlines.get(map)?.();
}

/**
 * Builds a map, or throws a `MapError` that says what is wrong with it.
 * @example const map = defineMap({ boxes: [{ centre: { x: 0, y: 1, z: 8 }, sizeM: { x: 10, y: 2, z: 0.5 } }] });
 */
export function defineMap(options: MapOptions): CollisionMap {
  return withMapErrors(() => {
    checkKeys('defineMap', options, ['ground', 'boxes']);
    return mapOf(new Ground(options.ground ?? FLAT), solidsOf(options.boxes ?? []));
  });
}

function solidsOf(boxes: unknown): Solid[] {
  if (!Array.isArray(boxes)) throw new MapError(`boxes must be an array, not ${shown(boxes)}`);
  if (boxes.length > MAX_BOXES) throw new MapError(`the map has ${boxes.length} boxes, over the limit of ${MAX_BOXES}`);
  return Array.from(boxes, (box: Box, i) => Solid.ofBox(`boxes[${i}]`, box));
}

function hashOf(ground: Ground, boxes: readonly Solid[]): string {
  const numbers = Float64Array.from([RULES_VERSION, ...ground.describe(), ...boxes.flatMap((box) => box.describe())]);
  const hash = sha256.create().update(new Uint8Array(numbers.buffer)).update(new Uint8Array(ground.heights.buffer));
  return bytesToHex(hash.digest().subarray(0, HASH_BYTES));
}

function mapOf(ground: Ground, boxes: readonly Solid[]): CollisionMap {
  const grid = new BoxGrid(boxes);
  const mover = new Mover(ground, grid);
  const ray = new MapRay();
  const point = new Flat();
  const map: CollisionMap = {
    hash: hashOf(ground, boxes),
    groundAt(x, z) {
      if (!Number.isFinite(x + z))
        throw new RangeError(`groundAt takes a finite x and z, not ${shown(x)}, ${shown(z)}`);
      point.x = x;
      point.z = z;
      ground.measure(point);
      return ground.heightM;
    },
    raycast(origin, direction, rangeM) {
      ray.aim(origin, direction, rangeM);
      ground.cast(ray);
      grid.cast(ray);
      return ray.hasHit ? ray.lengthM : undefined;
    },
    move: (position, by, character, blockers) => mover.move(position, by, character, blockers),
    fits: (position, character) => mover.fits(position, character),
  };
  Object.assign(map, { [GROUND]: map.groundAt.bind(map) });
  outlines.set(map, () => ({ bounds: ground.bounds, boxes: boxes.map((box) => box.toBox()) }));
  return map;
}
