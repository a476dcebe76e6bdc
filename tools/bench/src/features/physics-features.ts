// Rigid bodies that a game's `simulate` steps with `fraynet/rapier`, and what it takes to send them.
import { ground, Model } from '@fraynet/rapier/testing';
import { VirtualCluster } from '@fraynet/testing';
import { component, defineGame, q, type Game } from 'fraynet';
import { createPhysics, type PhysicsOptions } from 'fraynet/rapier';
import { defineServer } from 'fraynet/server';
import { sum } from '../harness/figures.ts';
import { cpuUsOf, type Feature } from './feature.ts';

const TICK_HZ = 60;
const APART_M = 2.5;
/** Each body is thrown again this often, at a tick of its own, so that none comes to rest. */
const THROW_TICKS = 45;
const FLOOR = { shapes: [{ box: { x: 400, y: 2, z: 400 }, centre: { x: 0, y: -1, z: 0 } }] };
const BODIES = { ball: { sphere: { radiusM: 0.5 }, bounce: 0.5 }, crate: { box: { x: 1, y: 1, z: 1 } } };
const TRIAL_MS = 250;

/** The steps are those of the guide's example. */
const Body = component(
  {
    position: q.vec3({ step: 0.0001, max: 200 }),
    rotation: q.quaternion({ bits: 16 }),
    velocity: q.vec3({ step: 0.001, max: 60 }),
    spin: q.vec3({ step: 0.001, max: 60 }),
  },
  { interpolate: true },
);

/** Balls and crates on a grid, which are thrown toward their places there. A viewer gets each on every tick. */
async function startYard(
  count: number,
  floor: PhysicsOptions<never>,
): Promise<{ cluster: VirtualCluster<Game>; stepsUs: number[] }> {
  const physics = await createPhysics({ ...floor, bodies: BODIES });
  const stepsUs: number[] = [];
  const side = Math.ceil(Math.sqrt(count));
  const placeOf = (i: number): number[] => [i % side, Math.floor(i / side)].map((at) => APART_M * (at - side / 2));
  const game = defineGame({
    tickHz: TICK_HZ,
    interest: { near: { radiusM: 150, count: 1024 }, viewDegrees: 360 },
    entities: { player: { body: Body }, ball: { body: Body }, crate: { body: Body } },
    input: {},
    step: () => undefined,
  });
  const server = defineServer(game, {
    onStart(world) {
      for (let i = 0; i < count; i++) {
        const [x, z] = placeOf(i);
        world.spawn(i < count / 2 ? 'ball' : 'crate', { body: { position: { x, y: 0.5, z } } });
      }
    },
    systems: [
      (world) => {
        const entities = [...world.all('ball'), ...world.all('crate')];
        const any = (): number => 6 * world.random() - 3;
        entities.forEach(({ body }, i) => {
          if ((world.tick + i) % THROW_TICKS !== 0) return;
          const [x, z] = placeOf(i);
          body.velocity = { x: x - body.position.x + any(), y: 2, z: z - body.position.z + any() };
          body.spin = { x: any(), y: any(), z: any() };
        });
        stepsUs.push(cpuUsOf(() => physics.step(entities, world.dt)));
      },
    ],
  });
  const cluster = new VirtualCluster<Game>({ server, budgetKbit: 100_000, checksInvariants: false });
  cluster.run((1000 * THROW_TICKS) / TICK_HZ);
  return { cluster, stepsUs };
}

function stepping(size: Feature['size'], yardOf: (size: number) => Promise<[number, PhysicsOptions<never>]>): Feature {
  return {
    size,
    unit: 'µs a body and step',
    async measure(count, repeat) {
      const [bodies, floor] = await yardOf(count);
      const { cluster, stepsUs } = await startYard(bodies, floor);
      return repeat(() => {
        stepsUs.length = 0;
        cluster.run(TRIAL_MS);
        return sum(stepsUs) / stepsUs.length / bodies;
      });
    },
  };
}

/** All that one client is sent, divided by the updates of bodies that it sees in it. */
const bodyBytes: Feature = {
  size: [25, 'bodies'],
  unit: 'bytes an update',
  async measure(size, repeat) {
    const { cluster } = await startYard(size, FLOOR);
    const { client, received } = cluster.join({ input: () => ({}) });
    cluster.runUntil(() => client.entities.size === size);
    cluster.run(TRIAL_MS);
    const ticksOf = (): number[] => [...client.entities.values()].map(({ net }) => net.updatedTick);
    return repeat(() => {
      let [updates, before] = [0, ticksOf()];
      received.length = 0;
      for (let ms = 0; ms < TRIAL_MS; ms++) {
        cluster.run(1);
        const now = ticksOf();
        updates += now.filter((tick, i) => tick !== before[i]).length;
        before = now;
      }
      return sum(received.map(({ bytes }) => bytes)) / updates;
    });
  },
};

const onFloor = (bodies: number): Promise<[number, PhysicsOptions<never>]> => Promise.resolve([bodies, FLOOR]);

export const PHYSICS_FEATURES: Record<string, Feature> = {
  'physics-few': stepping([3, 'bodies'], onFloor),
  physics: stepping([100, 'bodies'], onFloor),
  'physics-mesh': stepping([100_000, 'triangles'], async (triangles) => {
    const sideM = Math.floor(Math.sqrt(triangles / 2));
    return [9, { gltf: await Model.of(ground(sideM)).glb() }];
  }),
  'body-bytes': bodyBytes,
};
