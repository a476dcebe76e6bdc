import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { expect, test } from 'vitest';
import { startCluster } from './index.ts';

const position = q.vec3({ step: 0.01, max: 900 });
const body = component({ position }, { upTo: 'far' });
const team = q.uint({ max: 2 });
const intel = component({ mana: q.uint({ max: 9999 }), team, mark: q.entity() }, { upTo: 'far', onlyFor: 'team' });
const rules = { input: { move: q.direction2() }, step() {} };
const game = defineGame({
  ...rules,
  entities: { player: { body, intel }, tower: { body, intel } },
  regions: { columns: 2, rows: 1, sizeM: 500 },
});
const server = defineServer(game, {
  onJoin: (_world, { entity, data }) => void (entity.intel.team = data[0]),
  groups: ({ entity }) => [entity.intel.team],
  hide: (entity) => entity.intel.mana === 9999,
});
const BLANK = { mana: 0, team: 0, mark: null };

async function twoTeams(link = {}) {
  const cluster = startCluster(server, { zones: 2 });
  const [red, blue] = [
    await cluster.join({ data: Uint8Array.of(1), link }),
    await cluster.join({ data: Uint8Array.of(2), link }),
  ];
  // One in each tier, and two across the border.
  const ids = await cluster.arrange((world) =>
    [-10, 100, 200].map((x) => world.spawn('tower', { body: { position: { x } }, intel: { team: 1, mana: 5 } }).id),
  );
  const change = async (values) => {
    for (const tower of cluster.all('tower')) await cluster.arrange(tower, (one) => Object.assign(one.intel, values));
    await cluster.run(2500);
  };
  await cluster.run(2500);
  const seenBy = ({ client }) => ids.map((id) => ({ ...client.entities.get(id).intel }));
  return { cluster, red, blue, ids, change, seenBy };
}

test('only its group reads a component, in every tier, as either side changes groups on a lossy link', async () => {
  const { cluster, red, blue, change, seenBy } = await twoTeams({ loss: 0.1 });
  const all = (values) => Array(3).fill({ ...BLANK, ...values });
  expect([seenBy(red), seenBy(blue)]).toEqual([all({ team: 1, mana: 5 }), all()]);

  await change({ team: 2, mana: 6 });
  expect([seenBy(red), seenBy(blue)]).toEqual([all(), all({ team: 2, mana: 6 })]);

  await cluster.arrange(red.entity, (entity) => (entity.intel.team = 2));
  await cluster.arrange(blue.entity, (entity) => Object.assign(entity.intel, { team: 0, mana: 7 }));
  await cluster.run(2500);
  expect([seenBy(red), seenBy(blue)]).toEqual([all({ team: 2, mana: 6 }), all()]);
  expect([blue.client.self.intel.mana, red.client.entities.get(blue.entity.id).intel.mana]).toEqual([7, 0]);

  await cluster.arrange(blue.entity, (entity) => (entity.intel.mana = 9999));
  await change({ mark: blue.entity.id, mana: 8 });
  expect([seenBy(red), seenBy(blue)]).toEqual([all({ team: 2, mana: 8 }), all()]);
});

test('others are not told when it changes', async () => {
  const { red, blue, ids, change } = await twoTeams();
  const ticksOf = ({ client }) => ids.map((id) => client.entities.get(id).net.updatedTick);
  const [redBefore, blueBefore] = [ticksOf(red), ticksOf(blue)];
  await change({ mana: 6 });
  expect(ticksOf(red).map((tick, i) => tick > redBefore[i])).toEqual([true, true, true]);
  expect(ticksOf(blue)).toEqual(blueBefore);
});

test.each([
  [{ body, intel: component({ team }, { onlyFor: 'teem' }) }, /player.intel: onlyFor must name a q.uint.*"teem"/],
  [{ body, intel: component({ team: q.uint({ max: 31 }) }, { onlyFor: 'team' }) }, /max up to 30, not "team"/],
  [{ body, intel: component({ team }, { onlyFor: 'team', upTo: 'owner' }) }, /player.intel: onlyFor needs a tier/],
  [{ body: component({ position, team }, { onlyFor: 'team' }) }, /player.body has the position/],
])('a wrong onlyFor is named: %#', (player, message) => {
  expect(() => defineGame({ ...rules, entities: { player } })).toThrow(message);
});
