import { VirtualCluster } from '@fraynet/testing';
import { CLEAN, TERRIBLE, type Faults } from '@fraynet/transport/testing';
import { component, defineGame, defineMap, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { describe, expect, it } from 'vitest';

const PERSON = { radiusM: 0.4, heightM: 1.8, stepM: 0.3 };
const SLOW: Faults = { ...CLEAN, delayMs: 100 };
const STILL = { move: { x: 0, y: 0 } };
const EAST = { move: { x: 1, y: 0 } };
const WEST = { move: { x: -1, y: 0 } };

/** A slope, with a wall along x = 0 that has a doorway 1.2 m wide. */
const mapWith = (widthM = 1.2) =>
  defineMap({
    ground: { heights: [0, 10, 0, 10], sizeM: 200 },
    boxes: [-1, 1].map((side) => ({
      centre: { x: 0, y: 6, z: side * (500 + widthM / 2) },
      sizeM: { x: 0.1, y: 4, z: 1000 },
    })),
  });

function defineKeep({ speed = 5, tickHz = 30, isOnBorder = false }, map = mapWith()) {
  const body = component({ position: q.vec3({ step: 0.01, max: 1000 }) }, { upTo: 'far', interpolate: true });
  return defineGame({
    map,
    tickHz,
    regions: { columns: isOnBorder ? 2 : 1, rows: 1, sizeM: 1000 },
    entities: { player: { body } },
    input: { move: q.direction2() },
    step({ body: { position } }, { move }, dt, scene) {
      const blockers = scene.within(position, speed * dt + 1, 'player').map((other) => other.body.position);
      map.move(position, { x: move.x * speed * dt, y: -dt, z: move.y * speed * dt }, PERSON, blockers);
    },
  });
}

function keepWith(options: Parameters<typeof defineKeep>[0]) {
  const server = defineServer(defineKeep(options), {
    onJoin(_world, { entity, account }) {
      entity.body.position.x = Number(account);
    },
  });
  const cluster = new VirtualCluster({ server, zones: options.isOnBorder ? 2 : 1 });
  const joinAt = (x: number, link: Faults) => {
    const player = cluster.join({ account: String(x), link, input: () => STILL });
    const { id } = player.client.self;
    let lastX = x;
    /** In a handoff, nobody has the entity for a moment. */
    const serverX = (): number => {
      const [entity] = cluster.regions.flatMap(({ entities }) => entities.owned(id) ?? []);
      return (lastX = (entity as unknown as typeof player.client.self | undefined)?.body.position.x ?? lastX);
    };
    const region = () => cluster.regions.find(({ entities }) => entities.owned(id))?.region;
    return Object.assign(player, { serverX, region });
  };
  return { cluster, joinAt };
}

describe.each([false, true])('a doorway (on a border: %s)', (isOnBorder) => {
  it.each([
    { speed: 5, tickHz: 30, link: SLOW },
    { speed: 200, tickHz: 10, link: SLOW },
    { speed: 30, tickHz: 60, link: TERRIBLE },
  ])('is shut by one who stands in it to one who runs at $speed m/s, at $tickHz Hz', ({ link, ...rates }) => {
    const { cluster, joinAt } = keepWith({ ...rates, isOnBorder });
    const guard = joinAt(0.05, CLEAN);
    const runner = joinAt(-3, link);
    cluster.run(1500);
    const { corrections } = runner.client.stats;
    let weaveM = 0.5;
    runner.input = ({ self, stats }) => {
      const offM = weaveM * Math.sin(stats.tick / 5) - self.body.position.z;
      return { move: { x: 1, y: offM / Math.max(1, rates.speed / rates.tickHz) } };
    };
    let furthestX = -Infinity;
    for (let ms = 0; ms < 5000; ms += 10) {
      cluster.run(10);
      furthestX = Math.max(furthestX, runner.serverX(), runner.client.self.body.position.x);
    }
    expect(furthestX).toBeGreaterThan(-0.8);
    expect(furthestX).toBeLessThan(-0.3);
    expect(runner.region() !== guard.region()).toBe(isOnBorder);
    if (link === SLOW) expect(runner.client.stats.corrections).toBe(corrections);

    guard.input = () => EAST;
    weaveM = 0;
    cluster.runUntil(() => runner.serverX() > 5);
  });

  it('does not let two who run at each other through it change sides', () => {
    const { cluster, joinAt } = keepWith({ isOnBorder });
    const [west, east] = [-3, 3].map((x) => joinAt(x, SLOW));
    cluster.run(1000);
    [west.input, east.input] = [() => EAST, () => WEST];
    let closestM = Infinity;
    for (let ms = 0; ms < 4000; ms += 10) {
      cluster.run(10);
      closestM = Math.min(closestM, east.serverX() - west.serverX());
    }
    expect(closestM).toBeGreaterThan(isOnBorder ? 0.4 : 0.8);
    expect(closestM).toBeLessThan(0.82);
  });
});

it('refuses a client whose map differs', () => {
  const { cluster } = keepWith({});
  const { core } = cluster.connect({ account: '0', game: defineKeep({}, mapWith(1.3)) });
  cluster.runUntil(() => core.disconnect !== undefined);
  expect(core.disconnect?.reason).toMatch(/mismatch/);
});
