import { Random, type Vec3 } from '@fraynet/schema';
import { describe, expect, it } from 'vitest';
import type { MapOptions } from './define-map.ts';
import { defineMap, MapError } from './index.ts';
import { between, box, jumble, outside, vec, WALKER } from './testing/places.ts';

const CRATE = box(vec(5, 1, 0), vec(2, 2, 2));
const GROUND = { heights: [0, 1, 2, 3, 4, 8], columns: 3, sizeM: { x: 20, z: 10 } };

describe('defineMap', () => {
  it('lays rows along x from the least z, in triangles, and carries the edges on', () => {
    const map = defineMap({ ground: { ...GROUND, centre: vec(10, 100, 5) } });
    const places = [0, 0, 20, 0, 0, 10, 15, 5, 17.5, 2.5, 12.5, 7.5, -50, 5, 1e300, 1e300];
    const heights = Array.from({ length: 8 }, (_, i) => map.groundAt(places[2 * i], places[2 * i + 1]) - 100);
    expect(heights).toEqual([0, 2, 3, 4.5, 3.25, 4.25, 1.5, 8]);
  });

  it('has a hash that each part of the map changes, and that nothing else does', () => {
    const hashOf = (ground = {}, crate = {}): string =>
      defineMap({ ground: { ...GROUND, ...ground }, boxes: [{ ...CRATE, ...crate }] }).hash;
    const axes = (base: Vec3): Vec3[] => ['x', 'y', 'z'].map((axis) => ({ ...base, [axis]: 2.5 }));
    const hashes = [
      hashOf(),
      defineMap({ ground: GROUND }).hash,
      ...[{ heights: [0, 1, 2, 3, 4, 8.001] }, { columns: 2 }, { sizeM: 20 }, { sizeM: 10 }].map((it) => hashOf(it)),
      ...axes(vec(0, 0, 0)).map((centre) => hashOf({ centre })),
      ...axes(CRATE.centre).map((centre) => hashOf({}, { centre })),
      ...axes(CRATE.sizeM).map((sizeM) => hashOf({}, { sizeM })),
      hashOf({}, { yaw: 0.001 }),
    ];
    expect(new Set(hashes).size).toBe(hashes.length);
    expect(hashOf({ heights: Float32Array.of(-0, 1, 2, 3, 4, 8) }, { yaw: -1e-15 })).toBe(hashes[0]);
  });

  it.each<[string, unknown]>([
    ['boxes[1].centre.y must be a number from -1000000 to 1000000, not NaN', [CRATE, box(vec(0, NaN, 0), CRATE.sizeM)]],
    ['boxes[0].sizeM.x must be a number from 0.001 to 1000000, not -2', [box(CRATE.centre, vec(-2, 1, 1))]],
    ['boxes[0].yaw must be a number', [{ ...CRATE, yaw: '90' }]],
    ['boxes[0].sizeM must be an object with x, y and z', [{ ...CRATE, sizeM: [1, 1, 1] }]],
    ['boxes[0] has an unknown key "center"; it takes centre', [{ center: CRATE.centre }]],
    ['boxes[0] must be an object, not undefined', new Array(1)],
    ['has 100001 boxes, over the limit of 100000', new Array(100_001).fill(CRATE)],
    ['boxes must be an array', { boxes: {} }],
    [
      'ground.heights[2] must be a number within 1000000 of 0, not NaN',
      { ground: { heights: [0, 0, NaN, 0], sizeM: 1 } },
    ],
    ['ground.heights is 0 by 0 samples', { ground: { heights: [], sizeM: 1 } }],
    ['give a file to readHeightmap first', { ground: { heights: new Uint8Array(4), sizeM: 1 } }],
    ['ground.sizeM must be a number from 0.01', { ground: { ...GROUND, sizeM: undefined } }],
  ])('says of a bad map: %s', (message, given) => {
    const define = () => defineMap((Array.isArray(given) ? { boxes: given } : given) as MapOptions);
    expect(define).toThrow(message);
    expect(define).toThrow(MapError);
  });

  it('takes many boxes that each cover the whole map', () => {
    const boxes = Array.from({ length: 5000 }, (_, i) => box(vec(0, i, 0), vec(1e6, 0.5, 1e6)));
    expect(defineMap({ boxes }).raycast(vec(4e5, 7.5, 0), vec(0, 1, 0), 10)).toBe(0.25);
  });

  it('says where a character fits', () => {
    const map = defineMap({ boxes: [CRATE, box(vec(0, 1.7, 9), vec(2, 0.1, 2))] });
    const fitting = [vec(3.59, 0, 0), vec(3.7, 0, 1.3), vec(5, 2, 0)];
    const stuck = [vec(3.62, 0, 0), vec(5, 1.9, 0), vec(0, 0, 9), vec(0, -0.1, 0)];
    expect([...fitting, ...stuck].filter((position) => map.fits(position, WALKER))).toEqual(fitting);
  });
});

describe('raycast', () => {
  const map = defineMap({ boxes: [CRATE] });

  it('gives the distance in metres, whatever the length of the direction, up to the range', () => {
    for (const length of [1e-300, 1, 1e300]) expect(map.raycast(vec(0, 1, 0), vec(length, 0, 0), 4)).toBe(4);
    expect(map.raycast(vec(0, 1, 0), vec(1, 0, 0), 3.99)).toBeUndefined();
    expect(map.raycast(vec(-1e5, 1, 0), vec(1, 0, 0), Number.MAX_VALUE)).toBe(1e5 + 4);
    expect(map.raycast(vec(0, 3, 50), vec(4, -3, 0), 1e12)).toBeCloseTo(5);
  });

  it('gives 0 from inside, and lets a ray leave a surface', () => {
    expect([vec(5, 1, 0), vec(0, -1, 0)].map((origin) => map.raycast(origin, vec(0, 1, 0), 9))).toEqual([0, 0]);
    for (const origin of [vec(5, 2, 0), vec(0, 0, 0)]) expect(map.raycast(origin, vec(0, 1, 0), 9)).toBeUndefined();
  });

  it('refuses what is not a ray', () => {
    expect(() => map.raycast(vec(0, NaN, 0), vec(1, 0, 0), 1)).toThrow('origin must have a finite x, y and z');
    expect(() => map.raycast(vec(0, 1, 0), vec(0, 0, 0), 1)).toThrow('direction has no length');
    expect(() => map.raycast(vec(0, 1, 0), vec(1, 0, 0), Infinity)).toThrow('range must be a finite number');
  });

  it.each([1, 2, 3, 4])('stops on the surface, and where a slow walk along the ray does, with seed %i', (seed) => {
    const random = new Random(seed);
    const { ground, boxes } = jumble(random, 15);
    const map = defineMap({ ground, boxes });
    const part = (reach: number): number => (random.next() < 0.2 ? 0 : between(random, -reach, reach));
    const clearanceM = (point: Vec3): number => {
      const each = boxes.map((it) => Math.max(...Object.values(outside(it, point))));
      return Math.min(point.y - map.groundAt(point.x, point.z), ...each);
    };
    let hits = 0;
    for (let i = 0; i < 150; i++) {
      const origin = vec(part(14), between(random, 1, 4), part(14));
      const direction = vec(part(1), part(0.2) + 1e-9, part(1));
      const { x, y, z } = direction;
      const at = (m: number, share = m / Math.hypot(x, y, z)): Vec3 =>
        vec(origin.x + x * share, origin.y + y * share, origin.z + z * share);
      const distanceM = map.raycast(origin, direction, 25);
      let walkedM = 0;
      // No slope is over 2, so this never steps past a surface.
      while (walkedM <= 25 && clearanceM(at(walkedM)) > 1e-6) walkedM += clearanceM(at(walkedM)) / 2;
      expect(distanceM ?? 25).toBeCloseTo(Math.min(walkedM, 25), 2);
      hits += Number(distanceM !== undefined);
    }
    expect(hits).toBeGreaterThan(30);
  });
});
