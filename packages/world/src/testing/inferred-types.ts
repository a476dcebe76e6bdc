// Checked by `npm run typecheck`, which leaves out the test files. Nothing runs it.
import {
  command,
  component,
  defineGame,
  effect,
  event,
  q,
  task,
  timer,
  transfer,
  type Input,
  type Vec3,
} from '@fraynet/schema';
import { expectTypeOf } from 'vitest';
import { defineServer } from '../server/server-definition.ts';
import type { Durable, Player, World } from '../server/world-api.ts';

const body = component({ position: q.vec3({ step: 0.01 }), rotation: q.quaternion() });
const brain = component({ mood: q.enum(['calm', 'angry']), target: q.entity() }, { upTo: 'server' });

const gold = q.uint({ max: 99 });

const game = defineGame({
  entities: { player: { body, brain }, crate: { body } },
  input: { fire: q.press() },
  commands: { buy: command({ item: q.uint({ max: 9 }) }, { returns: q.bool() }) },
  events: { hit: event({ hp: q.uint({ max: 9 }) }) },
  timers: { respawn: timer() },
  tasks: { look: task({}, { returns: q.string({ max: 9 }) }) },
  step(player, input) {
    expectTypeOf<keyof typeof player>().toEqualTypeOf<'id' | 'kind' | 'body'>();
    expectTypeOf(player.body.position).toEqualTypeOf<Vec3>();
    // @ts-expect-error A rotation is set whole.
    player.body.rotation.w = 1;
    // @ts-expect-error Input is read-only.
    input.fire = false;
  },
});

expectTypeOf<Input<typeof game>>().toEqualTypeOf<{ readonly fire: boolean }>();

const controls = { entities: { player: { body } }, input: { fire: q.press(), duck: q.bool() }, step(): void {} };
const discreet = defineGame({ ...controls, privateInput: ['fire'] });
expectTypeOf(discreet).toEqualTypeOf(defineGame(controls));
// @ts-expect-error The input has no such field.
defineGame({ ...controls, privateInput: ['jump'] });

defineServer(game, {
  commands: {
    buy(_world, { entity }, { item }) {
      expectTypeOf(entity.brain).toEqualTypeOf<{ mood: 'calm' | 'angry'; target: number | null }>();
      return item > 0;
    },
  },
  timers: { respawn: (_world, entity) => expectTypeOf(entity.kind).toEqualTypeOf<'player' | 'crate'>() },
  tasks: {
    look: {
      // @ts-expect-error The task returns a string.
      run: () => Promise.resolve(5),
      done: (_world, _entity, outcome) => outcome.ok && expectTypeOf(outcome.value).toEqualTypeOf<string>(),
    },
  },
});

// @ts-expect-error What a game declares needs its handlers.
defineServer(game, {});
defineServer(defineGame({ entities: { player: { body } }, input: {}, step() {} }), {});

declare const world: World<typeof game>;
const crate = world.spawn('crate', { body: { position: { x: 1 } } });
world.after(1, 'respawn', crate);
// @ts-expect-error Players come by joining.
world.spawn('player');
// @ts-expect-error A crate has no brain.
world.spawn('crate', { brain: {} });
// @ts-expect-error The event has a payload.
world.emit('hit', crate);
// @ts-expect-error There is no such timer.
world.after(1, 'explode', crate);

const trading = defineGame({
  regions: { columns: 2, rows: 2, sizeM: 500 },
  entities: { player: { body } },
  input: {},
  commands: { pay: command({ gold }, { returns: q.bool() }), rest: command({}), count: command({}, { returns: gold }) },
  effects: { hit: effect({ gold }), wake: effect() },
  transfers: { gift: transfer({ gold }) },
  step() {},
});

defineServer(trading, {
  saves: { everySeconds: 5 },
  commands: {
    pay: (here, from, data) => here.transfer('gift', from, from.entity, data),
    rest: (here, player) => here.save(player),
    // @ts-expect-error A durable reply has the command's type too.
    count: (here, player) => here.save(player, 'many'),
  },
  effects: {
    hit: (_world, _entity, data) => expectTypeOf(data.gold).toEqualTypeOf<number>(),
    wake: (_world, entity) => expectTypeOf(entity.kind).toEqualTypeOf<'player'>(),
  },
  transfers: {
    gift: {
      // @ts-expect-error The recipient says whether it accepts.
      receive() {},
      done: (_world, _player, accepted, data) =>
        expectTypeOf([accepted, data.gold] as const).toEqualTypeOf<readonly [boolean, number]>(),
    },
  },
});

// @ts-expect-error An effect needs its handler.
defineServer(defineGame({ entities: { player: { body } }, input: {}, effects: { wake: effect() }, step() {} }), {});

declare const region: World<typeof trading>;
declare const trader: Player<typeof trading>;
region.affect('wake', trader.entity);
expectTypeOf(region.save(trader, 5)).toEqualTypeOf<Durable<number>>();
// @ts-expect-error The effect has a payload.
region.affect('hit', trader.entity);
// @ts-expect-error An effect is no transfer.
region.transfer('hit', trader, trader.entity, { gold: 1 });
// @ts-expect-error The other game declares no effects.
world.affect('wake', crate);
