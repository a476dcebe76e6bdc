import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { createPhysics } from './physics.ts';
import { BODIES, entity, ground, Model, run, v } from './testing/scenes.ts';

const instantiate = vi.spyOn(WebAssembly, 'instantiate');
const options = {
  gltf: await Model.of(ground(16, (x, z) => (x * x + z * z) / 40)).glb(),
  shapes: [
    { box: v(1, 4, 4), centre: v(2, 0, 0) },
    { sphere: { radiusM: 1 }, centre: v(-2, 0, 1) },
  ],
  bodies: BODIES,
};
const shared = await createPhysics(options);
const { exports } = (await instantiate.mock.results[0].value).instance;
const { memory } = exports;

const within = (reach) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * reach) / 1000);
const vector = (reach) => fc.record({ x: within(reach), y: within(reach), z: within(reach) });
/** Bodies so close that most touch each other or the map. */
const heap = fc.array(
  fc
    .tuple(fc.constantFrom(...Object.keys(BODIES)), vector(1.5), fc.oneof(vector(1), vector(80)), vector(10))
    .map(([kind, { x, y, z }, velocity, spin]) => entity(kind, v(x, y + 1.6, z), velocity, spin)),
  { minLength: 1, maxLength: 7 },
);

function stepped(physics, entities, dt = 1 / 120) {
  const next = structuredClone(entities);
  const pairs = physics.step(next, dt).map((pair) => pair.map((one) => next.indexOf(one)));
  return { next, pairs };
}

test('a step depends on its bodies alone, whatever was stepped before and in whichever order', async () => {
  let touches = 0;
  const TICKS = 12;
  const order = fc.shuffledSubarray([...Array(TICKS).keys()], { minLength: TICKS });
  await fc.assert(
    fc.asyncProperty(heap, heap, order, async (first, unrelated, ticks) => {
      const unused = await createPhysics(options);
      const history = [{ next: first }];
      for (let tick = 0; tick < TICKS; tick++) history.push(stepped(unused, history[tick].next));
      for (const tick of ticks) {
        shared.step(unrelated, 1 / (30 + tick));
        shared.raycast(v(0, 9, 0), { ...unrelated[0].body.velocity, y: -1 }, 20);
        expect(stepped(shared, history[tick].next)).toEqual(history[tick + 1]);
        touches += history[tick + 1].pairs.length;
      }
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(touches).toBeGreaterThan(10);
});

const tumbling = () => Object.keys(BODIES).map((kind, i) => entity(kind, v(0.1 * i, 1 + i, 0), v(3, 0, i), v(i, 1, 2)));

test('every machine gets the same bits', () => {
  const entities = tumbling();
  run(shared, entities, 3);
  expect(createHash('sha256').update(JSON.stringify(entities)).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"a52f56f9ce984e7d"`,
  );
});

test("steps and rays leave nothing in Rapier's memory", () => {
  const { next: entities } = stepped(shared, tumbling());
  const churn = (steps) => {
    for (let i = 0; i < steps; i++) {
      stepped(shared, entities);
      shared.raycast(v(0, 9, 0), v(0, -1, 0), 20);
    }
  };
  // The memory's size would hide a small leak. So count what is free, by taking pieces until the memory has to grow.
  const { __wbindgen_export3: malloc, __wbindgen_export2: free } = exports;
  const usedBytes = () => {
    const { byteLength } = memory.buffer;
    const pieces = [];
    while (memory.buffer.byteLength === byteLength) pieces.push(malloc(12, 4));
    for (const piece of pieces) free(piece, 12, 4);
    return byteLength - 16 * pieces.length;
  };
  churn(200);
  const before = usedBytes();
  churn(1000);
  expect(usedBytes() - before).toBeLessThan(1000 * 4);
});
