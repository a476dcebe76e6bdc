import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { expect, test } from 'vitest';
import { startCluster } from './index.ts';

const body = component({ position: q.vec3({ step: 0.01, max: 900 }) }, { upTo: 'far' });

function forest(playerBorderM) {
  const game = defineGame({
    entities: { player: { body }, wolf: { body } },
    input: { move: q.direction2() },
    regions: { columns: 2, rows: 1, sizeM: 500, borderM: 20, playerBorderM },
    step() {},
  });
  return defineServer(game, {
    onStart(world) {
      const anywhere = () => 800 * world.random() - 400;
      for (let i = 0; i < 400; i++) world.spawn('wolf', { body: { position: { x: anywhere(), z: anywhere() } } });
    },
  });
}

test('nearPlayers gives exactly those in range, oldest first, of players far across a border too', async () => {
  const cluster = startCluster(forest(200), { zones: 2 });
  const places = [-150, -160, -390].map((x, i) => ({ x, y: 30 * i, z: -45 * i }));
  for (const place of places)
    await cluster.arrange((await cluster.join()).entity, (one) => (one.body.position = place));
  await cluster.run(2000);
  const isNear = ({ body: { position: at } }, radiusM) =>
    places.some(({ x, y, z }) => Math.hypot(x - at.x, y - at.y, z - at.z) <= radiusM);
  const check = async (side, radiusM) => {
    const there = cluster.all('wolf').find((wolf) => side * wolf.body.position.x > 100);
    const [found, expected] = await cluster.arrange(there, (_wolf, world) =>
      [world.nearPlayers('wolf', radiusM), [...world.all('wolf')].filter((wolf) => isNear(wolf, radiusM))].map(
        (wolves) => wolves.map(({ id }) => id),
      ),
    );
    expect(found).toEqual(expected);
    return found.length;
  };
  expect(await check(-1, 60)).toBeGreaterThan(0);
  expect(await check(-1, 200)).toBeGreaterThan(50);
  expect(await check(1, 140)).toBe(0);
  expect(await check(1, 200)).toBeGreaterThan(0);
  await cluster.killZone(cluster.all('wolf').find((wolf) => wolf.body.position.x > 100));
  await cluster.run(500);
  expect(await check(1, 200)).toBeGreaterThan(0);
});

test('a radius that the border cannot serve names the setting', async () => {
  const cluster = startCluster(forest(undefined));
  await expect(cluster.arrange((world) => world.nearPlayers('wolf', 21))).rejects.toThrow(/regions.playerBorderM/);
  expect(() => forest(10)).toThrow(/regions.playerBorderM must be/);
  expect(() => forest(499)).toThrow(/with this playerBorderM it must be at least 508/);
});
