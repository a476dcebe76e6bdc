// A game with things to lose: players who buy and find gold, and signs that they plant. It is its own server module.
import { command, component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';

export const START_GOLD = 100;

const count = q.uint({ max: 1_000_000 });
const body = component({ position: q.vec3({ step: 0.1, max: 200 }) }, { upTo: 'far' });

export const shop = defineGame({
  regions: { columns: 2, rows: 1, sizeM: 100, borderM: 15 },
  interest: { viewDegrees: 360 },
  entities: { player: { body, purse: component({ gold: count }, { upTo: 'owner' }) }, sign: { body } },
  input: {},
  commands: {
    buy: command({ price: count }, { returns: count }),
    find: command({ gold: count }, { returns: count }),
    plant: command({ x: q.float({ step: 0.1 }) }, { returns: q.entity() }),
  },
  step() {},
});

export default defineServer(shop, {
  onStart: (world) => void world.spawn('sign'),
  onJoin(_world, { entity, isNew }) {
    if (isNew) entity.purse.gold = START_GOLD;
  },
  commands: {
    buy: (world, player, { price }) => world.save(player, (player.entity.purse.gold -= price)),
    find: (_world, { entity }, { gold }) => (entity.purse.gold += gold),
    plant: (world, _player, { x }) => world.spawn('sign', { body: { position: { x, y: 0, z: 0 } } }).id,
  },
});
