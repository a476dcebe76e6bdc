// A game in which gold only changes hands, by transfers and by durable effects, across a border. It is its own server module.
import { command, component, defineGame, effect, q, transfer } from 'fraynet';
import { defineServer } from 'fraynet/server';

export const START_GOLD = 100_000;

const gold = q.uint({ max: 100_000_000 });
const payment = command({ to: q.entity(), gold }, { returns: q.bool() });

export const trade = defineGame({
  name: 'trade',
  regions: { columns: 2, rows: 1, sizeM: 100, borderM: 30 },
  entities: {
    player: {
      body: component({ position: q.vec3({ step: 0.1, max: 200 }) }, { upTo: 'far' }),
      purse: component({ gold }, { upTo: 'owner' }),
    },
  },
  input: {},
  commands: { give: payment, pay: payment, cross: command({}), count: command({}, { returns: gold }) },
  transfers: { gift: transfer({ gold }) },
  effects: { paid: effect({ gold }) },
  step() {},
});

export default defineServer(trade, {
  onJoin(_world, { entity, isNew }) {
    if (isNew) entity.purse.gold = START_GOLD;
  },
  commands: {
    give(world, player, { to, gold }) {
      const recipient = world.get(to);
      if (!recipient || player.entity.purse.gold < gold) return false;
      player.entity.purse.gold -= gold;
      return world.transfer('gift', player, recipient, { gold });
    },
    pay(world, { entity }, { to, gold }) {
      const payee = world.get(to);
      if (!payee || entity.purse.gold < gold) return false;
      entity.purse.gold -= gold;
      world.affect('paid', payee, { gold });
      return true;
    },
    cross(_world, { entity: { body } }) {
      body.position.x = body.position.x > 0 ? -8 : 8;
    },
    count: (_world, { entity }) => entity.purse.gold,
  },
  transfers: {
    gift: {
      receive(_world, { entity }, { gold }) {
        entity.purse.gold += gold;
        return true;
      },
      done(_world, { entity }, accepted, { gold }) {
        if (!accepted) entity.purse.gold += gold;
      },
    },
  },
  effects: { paid: (_world, payee, { gold }) => void (payee.purse.gold += gold) },
});
