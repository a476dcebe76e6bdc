import { createHash } from 'node:crypto';
import { Random, type Vec3 } from '@fraynet/schema';
import { describe, expect, it } from 'vitest';
import { defineMap, type Box, type CollisionMap } from './index.ts';
import { between, box, jumble, outside, stored, turned, vec, WALKER } from './testing/places.ts';

const apartM = (a: Vec3, b: Vec3): number => Math.hypot(a.x - b.x, a.z - b.z);

function walk(map: CollisionMap, from: Vec3, by: Vec3, ticks = 1, blockers?: Vec3[]): Vec3 {
  const position = stored(from);
  for (let i = 0; i < ticks; i++) map.move(position, by, WALKER, blockers);
  return { ...position };
}

/** Any length from a creep to a leap, mostly toward `yaw`. */
function shove(random: Random, yaw: number, spread: number): Vec3 {
  return turned(vec(0, -0.2, 10 ** between(random, -2.2, 1)), yaw + between(random, -spread, spread));
}

/** A thin wall across z = 0 with a doorway at the origin, all turned by `yaw`. */
function doorway(widthM: number, yaw: number): CollisionMap {
  const wall = (side: number): Box => box(turned(vec(side * (widthM / 2 + 500), 2, 0), yaw), vec(1000, 4, 0.01), yaw);
  return defineMap({ boxes: [wall(-1), wall(1)] });
}

describe('move', () => {
  it('follows the ground up and down, and lifts one who is under it', () => {
    const map = defineMap({ ground: { heights: [0, 5, 0, 0, 5, 0], columns: 3, sizeM: 20 } });
    expect(walk(map, vec(-10, 0, 0), vec(0.2, 0, 0), 50)).toEqual(vec(0, 5, 0));
    expect(walk(map, vec(-10, 0, 0), vec(16, 0, 1))).toEqual(vec(6, 2, 1));
    expect(walk(map, vec(0, -9, 0), vec(0, 0, 0))).toEqual(vec(0, 5, 0));
  });

  it('slides along a wall of many boxes without feeling their joints, and stops in a corner', () => {
    const boxes = Array.from({ length: 20 }, (_, i) => box(vec(i, 1, 1.5), vec(1, 2, 1)));
    const map = defineMap({ boxes: [...boxes, box(vec(19, 1, 0), vec(1, 2, 9))] });
    for (const ticks of [10, 33, 100])
      expect(walk(map, vec(0, 0, 0), vec(0.17, 0, 0.1), ticks)).toEqual(vec((17 * ticks) / 100, 0, 0.59));
    expect(walk(map, vec(0, 0, 0), vec(0.17, 0, 0.1), 200)).toEqual(vec(18.09, 0, 0.59));
  });

  it.each([0.01, 0.1])('keeps its pace along a turned wall, at a step of %f', (step) => {
    for (const yaw of [0.03, 0.5, Math.PI / 4, 2]) {
      const map = defineMap({ boxes: [box(vec(0, 1, 0), vec(3000, 2, 0.1), yaw)] });
      const position = stored(turned(vec(0, 0, -1), yaw), step);
      for (let i = 0; i < 2000; i++) map.move(position, turned(vec(0.3, 0, 0.1), yaw), { ...WALKER, skinM: step });
      const { x, z } = turned(position, -yaw);
      expect(Math.abs(x / 2000 - 0.3)).toBeLessThan(step);
      expect(Math.abs(z + 0.45 + step)).toBeLessThan(step);
    }
  });

  it('climbs and descends stairs, but not a higher step nor one with no headroom', () => {
    const stairs = [1, 2, 3].map((i) => box(vec(0, 0.15 * i, 0), vec(8 - 2 * i, 0.3 * i, 4)));
    expect(walk(defineMap({ boxes: stairs }), vec(-5, 0, 0), vec(0.1, 0, 0), 50)).toEqual(vec(0, 0.9, 0));
    expect(walk(defineMap({ boxes: stairs }), vec(-5, 0, 0), vec(10, 0, 0))).toEqual(vec(5, 0, 0));
    expect(walk(defineMap({ boxes: [stairs[1]] }), vec(-5, 0, 0), vec(10, 0, 1))).toEqual(vec(-2.41, 0, 1));
    const roofed = defineMap({ boxes: [stairs[0], box(vec(0, 2, 0), vec(20, 0.1, 20))] });
    expect(walk(roofed, vec(-5, 0, 0), vec(10, 0, 1))).toEqual(vec(-3.41, 0, 1));
  });

  it('jumps up to a thin roof, falls onto it at any speed, and says when it stands', () => {
    const map = defineMap({ boxes: [box(vec(0, 3, 0), vec(4, 0.02, 4))] });
    const position = stored(vec(0, 0, 0));
    const moves = [vec(0, 1e9, 0), vec(3, 0, 0), vec(0, 9, 0), vec(-3, 0, 0), vec(0, -1e9, 0), vec(3, 0, 0)];
    expect(moves.map((by) => [map.move(position, by, WALKER), position.y])).toEqual([
      [false, 1.19],
      [false, 1.19],
      [false, 10.19],
      [false, 10.19],
      [true, 3.01],
      [false, 3.01],
    ]);
  });

  it('lets one who starts inside a box out by the nearest side', () => {
    const map = defineMap({ boxes: [box(vec(0, 1, 0), vec(4, 2, 4))] });
    expect(walk(map, vec(-1, 0, 0), vec(0.1, 0, 0), 100)).toEqual(vec(-2.41, 0, 0));
  });

  it('cuts a move short at 1,024 radii, and refuses what is no move or no character', () => {
    const map = defineMap({});
    expect(walk(map, vec(0, 0, 0), vec(1e30, 0, 0))).toEqual(vec(409.6, 0, 0));
    expect(() => walk(map, vec(0, 0, 0), vec(NaN, 0, 0))).toThrow('the move must have a finite x, y and z, not NaN');
    expect(() => walk(map, vec(0, 0, 0), vec(1, 0, 0), 1, [{} as Vec3])).toThrow("a blocker's position must have");
    expect(() => map.move(vec(0, 0, 0), vec(0, 0, 0), { ...WALKER, radiusM: 0 })).toThrow('not radiusM 0, heightM 1.8');
  });

  it.each([1, 2, 3, 4, 5, 6])('never ends in a box or the ground, nor leaves a pen, with seed %i', (seed) => {
    const random = new Random(seed);
    const { ground, boxes } = jumble(random, 40);
    for (const yaw of [1, 2, 3, 4, 5].map((i) => seed + (i * 2 * Math.PI) / 5))
      boxes.push(box(turned(vec(0, 0, 8), yaw), vec(12, 1000, 0.002), yaw));
    const map = defineMap({ ground, boxes });
    const position = stored(vec(0, 9, 0));
    const visited = new Set<string>();
    for (let tick = 0, by = vec(0, 0, 0); tick < 6000; tick++) {
      if (tick % 12 === 0) by = { ...shove(random, 0, Math.PI), y: random.next() < 0.15 ? 0.4 : -random.next() };
      map.move(position, by, WALKER);
      const at = { ...position };
      const isInside = (it: Box, { asideM, belowM, overM } = outside(it, at)): boolean =>
        asideM < 0.4 - 1e-6 && overM < -0.01 && belowM < 1.79;
      if (boxes.some((it) => isInside(it)) || at.y < map.groundAt(at.x, at.z) - 0.0051 || Math.hypot(at.x, at.z) > 10)
        expect.fail(`at ${JSON.stringify(at)} on tick ${tick}`);
      visited.add([at.x, at.z].map(Math.round).join());
    }
    expect(visited.size).toBeGreaterThan(80);
  });

  it('comes to the same bits as on any other engine', () => {
    const random = new Random(7);
    const map = defineMap(jumble(random, 40));
    const position = vec(0, 9, 0);
    const results = Array.from({ length: 2000 }, () => {
      const by = vec(between(random, -1, 1) - position.x / 50, -0.1, between(random, -1, 1) - position.z / 50);
      map.move(position, by, WALKER, [vec(1, 1, 1)]);
      return [position.x, position.y, position.z, map.raycast(position, { ...by, y: 0.3 }, 30)];
    });
    const digest = createHash('sha256').update(results.join()).digest('hex').slice(0, 16);
    // If these change, so must RULES_VERSION.
    expect([map.hash, digest]).toMatchInlineSnapshot(`
      [
        "4d25ff7c3d81f1ef",
        "4d0bbe6925983f78",
      ]
    `);
  });
});

describe('move, with blockers,', () => {
  it('stops at one, slides round one, and takes no notice of itself or of one on another floor', () => {
    const map = defineMap({});
    expect(walk(map, vec(0, 0, -3), vec(0, 0, 300), 1, [vec(0, 0, 0)])).toEqual(vec(0, 0, -0.81));
    expect(walk(map, vec(0.2, 0, -3), vec(0, 0, 0.2), 50, [vec(0, 0, 0)]).z).toBeGreaterThan(5);
    expect(walk(map, vec(0, 0, -3), vec(0, 0, 6), 1, [vec(0, 0, -3), vec(0, 2, 0)])).toEqual(vec(0, 0, 3));
  });

  // With someone in its middle, a doorway of 2.4 m would leave just the room to pass.
  it.each([0.9, 1.2, 2.36])('never gets past one in a doorway of %f m, which is open without', (widthM) => {
    const random = new Random(widthM * 100);
    for (const yaw of [0, 0.4, Math.PI / 4]) {
      const map = doorway(widthM, yaw);
      const start = turned(vec(0, 0, -2), yaw);
      const position = stored(start);
      let touches = 0;
      for (let tick = 0, by = start; tick < 4000; tick++) {
        if (Math.hypot(position.x, position.z) > 2)
          Object.assign(position, turned(vec(random.next() - 0.5, 0, -1), yaw));
        if (tick % 40 === 0) by = shove(random, yaw, 1.2);
        map.move(position, by, WALKER, [position, vec(0, 0, 0)]);
        const distanceM = Math.hypot(position.x, position.z);
        if (turned(position, -yaw).z > 0 || distanceM < 0.8 - 1e-6) expect.fail(`at ${JSON.stringify(position)}`);
        touches += Number(distanceM < 0.82);
      }
      expect(touches).toBeGreaterThan(500);
      expect(turned(walk(map, start, turned(vec(0, 0, 0.2), yaw), 20), -yaw).z).toBeGreaterThan(1.8);
    }
  });

  it('lets two who overlap in a corridor part, and never change places', () => {
    const random = new Random(1);
    const map = defineMap({ boxes: [-1, 1].map((side) => box(vec(side * 0.65, 1, 0), vec(0.1, 2, 2000))) });
    for (let round = 0; round < 150; round++) {
      const pair = [-1, 1].map((side) => stored(vec(between(random, -0.1, 0.1), 0, side * between(random, 0.1, 0.3))));
      for (let tick = 0; tick < 30; tick++) {
        const beforeM = apartM(pair[0], pair[1]);
        map.move(pair[tick % 2], shove(random, (tick % 2) * Math.PI, 1.5), WALKER, pair);
        if (pair[0].z >= pair[1].z || apartM(pair[0], pair[1]) < Math.min(beforeM, 0.8) - 1e-6)
          expect.fail(`at ${JSON.stringify(pair)} in round ${round}`);
      }
      expect(apartM(pair[0], pair[1])).toBeGreaterThan(0.8 - 1e-6);
    }
  });

  it('keeps a crowd apart as it presses on a doorway, whatever the order of the blockers', () => {
    const map = doorway(1.2, 0);
    const press = (order: (crowd: Vec3[]) => Vec3[]): Vec3[] => {
      const crowd = Array.from({ length: 20 }, (_, i) => stored(vec((i % 5) - 2.3, 0, -1 - Math.floor(i / 5))));
      for (let tick = 0; tick < 150; tick++) {
        for (const one of crowd) map.move(one, vec(-one.x / 20, 0, 0.15), WALKER, order(crowd));
      }
      return crowd.map((one) => ({ ...one }));
    };
    const crowd = press((all) => all);
    expect(Math.min(...crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => apartM(a, b))))).toBeGreaterThan(
      0.8 - 1e-6,
    );
    expect(crowd.filter(({ z }) => z > 0).length).toBeGreaterThan(0);
    expect(press((all) => all.toReversed())).toEqual(crowd);
  });
});
