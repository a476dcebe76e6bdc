import { describe, expect, it, vi } from 'vitest';
import { createPhysics } from './physics.ts';
import { BODIES, entity, FLOOR, ground, Model, run, v } from './testing/scenes.ts';

const WALL = { box: v(0.05, 20, 20), centre: v(15, 0, 0) };
const onBoxes = await createPhysics({ shapes: [FLOOR, WALL], bodies: BODIES });
const model = Model.of(ground(40));
const meshWall = model.mesh({ corners: [15, -10, -10, 15, 10, -10, 15, -10, 10, 15, 10, 10], mode: 5 });
model.scene.addChild(model.document.createNode().setMesh(meshWall));
const onMesh = await createPhysics({ gltf: await model.glb(), bodies: BODIES });

describe.each([
  ['boxes', onBoxes],
  ['a mesh', onMesh],
])('on %s', (_, physics) => {
  it('a ball bounces to the height that its bounce gives', () => {
    const ball = entity('ball', v(0.3, 5.5, 0.2));
    run(physics, [ball], 1.6);
    expect(Math.abs(ball.body.velocity.y)).toBeLessThan(0.5);
    expect(ball.body.position.y - 0.5).toBeCloseTo(1.55, 0);
  });

  it.each([30, 120])('bodies come to rest and then stay exactly still, at %i Hz', (hz) => {
    const entities = [
      entity('ball', v(0, 2, 0), v(1, 0, 0.5), v(0, 2, 0)),
      entity('crate', v(-5, 2, 0), v(), v(1, 2, 3)),
    ];
    run(physics, entities, 6, hz);
    const rested = structuredClone(entities);
    // Unrounded, so that no quantizer could find a change.
    for (let tick = 0; tick < 10; tick++) physics.step(entities, 1 / hz);
    expect(entities).toEqual(rested);
    for (const { body } of entities) {
      expect(body).toMatchObject({ velocity: v(), spin: v() });
      expect(body.position.y).toBeCloseTo(0.5, 2);
    }
  });

  it('a box slides without catching on edges', () => {
    const puck = entity('puck', v(-15, 0.5, 0.3), v(10, 0, 3));
    run(physics, [puck], 1.5);
    expect(puck.body.velocity.x).toBeGreaterThan(9.4);
    expect(puck.body.position.y).toBeCloseTo(0.5, 2);
  });

  it.each([1, -1])('a ball at 200 m/s does not pass a thin wall, from side %i', (side) => {
    for (let startM = 3; startM < 4.7; startM += 0.17) {
      const ball = entity('ball', v(15 + side * startM, 3, 0), v(-200 * side, 0, 0));
      run(physics, [ball], 0.05);
      expect(Math.sign(ball.body.position.x - 15)).toBe(side);
    }
  });

  it('a ray gives the metres to the first surface, whatever the length of its direction', () => {
    expect(physics.raycast(v(0, 3, 0), v(0, -0.001, 0), 10)).toBeCloseTo(3);
    expect(physics.raycast(v(0, 3, 0), v(400, -300, 0), 1e9)).toBeCloseTo(5);
    expect(physics.raycast(v(0, 3, 0), v(0, -100, 0), 2.9)).toBeUndefined();
    expect(physics.raycast(v(0, 3, 0), v(0, 1, 0), 10)).toBeUndefined();
    expect(() => physics.raycast(v(0, 3, 0), v(), 10)).toThrow('no length');
  });
});

describe('bodies', () => {
  it('fall at the rate of gravity', async () => {
    const moon = await createPhysics({ bodies: BODIES, gravity: v(0, -1.2, 0) });
    const crate = entity('crate', v());
    run(moon, [crate], 1);
    expect(crate.body.velocity.y).toBeCloseTo(-1.2);
    expect(crate.body.position.y).toBeCloseTo(-0.6);
  });

  it('share momentum by mass, and the touch is reported once, in the order given', () => {
    const entities = [entity('pin', v(-9, 9, 0)), entity('ball', v(0, 9, 0)), entity('crate', v(-2, 9, 0), v(6, 0, 0))];
    expect(run(onBoxes, entities, 0.25)).toEqual(['20 ball crate']);
    const [, ball, crate] = entities.map(({ body }) => body.velocity.x);
    expect(ball + 5 * crate).toBeCloseTo(30, 0);
    expect(ball - crate).toBeCloseTo(0.3 * 6, 0);
  });

  it('stand in a stack, and fall when what is under them goes', () => {
    const stack = [0.5, 1.5, 2.5].map((y) => entity('crate', v(0, y, 0)));
    run(onBoxes, stack, 2);
    expect(stack[2].body.position.y).toBeCloseTo(2.5, 1);
    run(onBoxes, stack.slice(2), 1);
    expect(stack[2].body.position.y).toBeCloseTo(0.5, 1);
  });

  it('roll down a slope of 5 degrees from rest', async () => {
    const slope = { ...FLOOR, rotation: { x: 0, y: 0, z: -0.0437, w: 1 } };
    const ball = entity('ball', v(0, 0.5, 0));
    run(await createPhysics({ shapes: [slope], bodies: BODIES }), [ball], 2);
    expect(ball.body.position.x).toBeGreaterThan(0.3);
  });

  it('that start inside each other come apart', () => {
    const [low, high] = [entity('ball', v(0, 0.2, 0)), entity('ball', v(0.2, 0.2, 0))];
    run(onBoxes, [low, high], 2);
    expect(high.body.position.x - low.body.position.x).toBeGreaterThan(0.98);
    expect(low.body.position.y).toBeGreaterThan(0.49);
  });
});

describe('a mesh', () => {
  it('lets no ray through its edges or corners', async () => {
    const heightAt = (x, z) => Math.fround(Math.sin(x / 3) * Math.cos(z / 2));
    const { raycast } = await createPhysics({ gltf: await Model.of(ground(40, heightAt)).glb() });
    const slipped = [];
    for (let x = -19; x < 19; x += 0.5)
      for (let z = -19; z < 19; z += 0.5)
        if (raycast(v(0, 50, 0), v(x, heightAt(x, z) - 50, z), 99) === undefined) slipped.push([x, z]);
    expect(slipped).toEqual([]);
  });
});

describe('a map of both shapes and a mesh', () => {
  it('stops a ray at the nearer', async () => {
    const shapes = [{ capsule: { radiusM: 1, heightM: 6 } }];
    const { raycast } = await createPhysics({ gltf: await Model.of(ground(8)).glb(), shapes });
    expect([v(0, 9, 0), v(0, 2, 0), v(2, 9, 0)].map((from) => raycast(from, v(0, -1, 0), 20))).toEqual([6, 0, 9]);
    expect(raycast(v(0.5, 1, -3), v(0, -1, 1), 20)).toBeCloseTo(Math.SQRT2);
  });
});

describe('the hash', () => {
  const hashOf = async (options) => (await createPhysics({ shapes: [FLOOR], bodies: BODIES, ...options })).hash;

  it('changes with whatever changes the simulation', async () => {
    const changes = [
      {},
      { shapes: [WALL] },
      { gravity: v(0, -5, 0) },
      { bodies: { ...BODIES, crate: { ...BODIES.crate, massKg: 6 } } },
      { gltf: await Model.of(ground(2)).glb() },
      { gltf: await Model.of(ground(2, () => 0.01)).glb() },
    ];
    expect(new Set(await Promise.all(changes.map(hashOf))).size).toBe(changes.length);
  });

  it('does not change with how the same thing is written', async () => {
    const bodies = Object.fromEntries(Object.entries(BODIES).reverse());
    expect(await hashOf({ gltf: await model.gltf(), bodies, gravity: { y: -9.81, z: 0, x: 0 } })).toBe(
      await hashOf({ gltf: await model.glb() }),
    );
  });
});

describe('a mistake is named', () => {
  it.each([
    ['unknown key "boxes"', { boxes: [] }],
    ['shapes[1].box.y must be a number from 0.01 to 20000, not 0', { shapes: [FLOOR, { box: v(1, 0, 1) }] }],
    ['shapes[0].centre.x must be a number from -10000 to 10000', { shapes: [{ ...FLOOR, centre: v(2e4) }] }],
    ['shapes[0].rotation must be a quaternion', { shapes: [{ ...FLOOR, rotation: { ...v(), w: 0 } }] }],
    ['shapes[0] must have exactly one of box, sphere, capsule', { shapes: [{ centre: v() }] }],
    ['65537 shapes, over the limit of 65536', { shapes: Array(65_537).fill(FLOOR) }],
    ['bodies.ball.bounce must be a number from 0 to 1', { bodies: { ball: { ...BODIES.ball, bounce: 2 } } }],
    ['bodies.pin.capsule.heightM', { bodies: { pin: { capsule: { radiusM: 1, heightM: 1 } } } }],
  ])('in the options: %s', async (problem, options) => {
    await expect(createPhysics(options)).rejects.toThrow(problem);
  });

  it.each([
    ['the kind "cat" has no body', [entity('cat', v())], 0.01],
    ['a ball needs a body with position, rotation, velocity and spin', [{ kind: 'ball' }], 0.01],
    ['a ball has a number that is not finite', [entity('ball', v(), v(NaN))], 0.01],
    ['at most 1024 bodies, not 1025', Array(1024).fill(entity('ball', v())), 0.01],
    ['dt must be a number from 0.001 to 0.1, not 16', [], 16],
  ])('in a step, which then moves nothing: %s', (problem, others, dt) => {
    const first = entity('ball', v(0, 9, 0));
    expect(() => onBoxes.step([first, ...others], dt)).toThrow(problem);
    expect(first).toEqual(entity('ball', v(0, 9, 0)));
  });

  it.each([
    ['cannot load Rapier', () => Promise.reject(new Error('not found'))],
    ['needs Rapier 0.21.0, not 0.19.0', () => ({ init: () => undefined, version: () => '0.19.0' })],
  ])('in the installation: %s', async (problem, installed) => {
    vi.resetModules();
    vi.doMock('@dimforge/rapier3d-deterministic-compat', installed);
    const fresh = await import('./index.ts');
    const remedy = 'run `npm install --save-exact @dimforge/rapier3d-deterministic-compat@0.21.0`';
    await expect(fresh.createPhysics({})).rejects.toThrow(`${problem}; ${remedy}`);
  });
});
