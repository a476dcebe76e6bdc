// The benchmark's game, after a patch that has renamed a field of every saved player. It is its own server module.
import { component, defineGame, q } from 'fraynet';
import { defineServer, rename } from 'fraynet/server';

const count = q.uint({ max: 1_000_000 });

const game = defineGame({
  entities: {
    player: {
      body: component({ position: q.vec3({ step: 0.1, max: 200 }) }, { upTo: 'far' }),
      bag: component({ gold: count, jewels: count, items: q.array(count, { max: 100 }) }, { upTo: 'owner' }),
    },
  },
  input: {},
  step() {},
});

export default defineServer(game, { migrations: { 1: rename('entities.player.bag.gems', 'jewels') } });
