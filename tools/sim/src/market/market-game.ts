// The game that `fraynet sim` plays: traders and mules mill about the corner where four small regions meet.
import { command, component, defineGame, effect, event, q, timer, transfer } from '@fraynet/schema';
import { defineServer, type Entity, type ServerDefinition, type World } from '@fraynet/world';

export const START_GOLD = 1000;
export const MULES = 24;
export const ROAM_M = 25;
const REACH_M = 15;
const SPEED = 8;
/** Mules now and then jump to anywhere within this, which takes them beyond any ghost. */
const JUMP_M = 90;

const count = q.uint({ max: 1e9 });
const Body = component({ position: q.vec3({ step: 0.01, max: 200 }) }, { upTo: 'far', interpolate: true });
const Purse = component({ gold: count, spent: count, purchases: count, lastCommand: count }, { upTo: 'owner' });
/** What a border must not disturb. */
const Diary = component({ lastTick: count, pokesGiven: count, pokesTaken: count }, { upTo: 'server' });
const Reins = component({ x: q.float({ step: 0.1 }), z: q.float({ step: 0.1 }), turns: count }, { upTo: 'server' });
const numbered = { number: count };

export const market = defineGame({
  regions: { columns: 2, rows: 2, sizeM: 100, borderM: REACH_M },
  interest: { near: { radiusM: 20 }, mid: { radiusM: 40 }, far: { radiusM: 400 }, viewDegrees: 360 },
  entities: { player: { body: Body, purse: Purse, diary: Diary }, mule: { body: Body, reins: Reins, diary: Diary } },
  input: { move: q.direction2() },
  commands: {
    buy: command({ ...numbered, price: count }, { returns: q.bool(), perSecond: 100 }),
    give: command({ ...numbered, gold: count }, { returns: q.bool(), perSecond: 100 }),
    poke: command(numbered, { returns: q.bool(), perSecond: 100 }),
  },
  events: { bell: event({ mule: q.entity(), tick: count }, { audience: 'everyone', reliable: true }) },
  timers: { turn: timer({ turns: count }) },
  effects: { poked: effect() },
  transfers: { gift: transfer({ gold: count }) },
  step({ body }, { move }, dt) {
    body.position.x += move.x * SPEED * dt;
    body.position.z += move.y * SPEED * dt;
  },
});

export type Market = typeof market;

export interface MarketHooks {
  /** Whether mules move. */
  isOpen(tick: number): boolean;
  onViolation(what: string): void;
  onBell(bell: string): void;
}

export function marketServer(hooks: MarketHooks): ServerDefinition<Market> {
  const spread = (world: World<Market>, metres: number): number => (2 * world.random() - 1) * metres;

  function admit({ id, purse }: Entity<Market, 'player'>, number: number): void {
    if (number <= purse.lastCommand) hooks.onViolation(`command ${number} ran on ${id} after ${purse.lastCommand}`);
    purse.lastCommand = number;
  }

  function turn(world: World<Market>, mule: Entity<Market>, { turns }: { turns: number }): void {
    if (mule.kind !== 'mule') return;
    const { body, reins } = mule;
    if (turns !== reins.turns) hooks.onViolation(`mule ${mule.id} had turn ${turns} when ${reins.turns} was due`);
    world.after(0.2 + world.random(), 'turn', mule, { turns: ++reins.turns });
    if (!hooks.isOpen(world.tick)) return;
    if (world.random() < 0.05) body.position = { x: spread(world, JUMP_M), y: 0, z: spread(world, JUMP_M) };
    reins.x = spread(world, 2 * SPEED) - body.position.x / 2;
    reins.z = spread(world, 2 * SPEED) - body.position.z / 2;
    if (world.random() > 0.1) return;
    world.emit('bell', null, { mule: mule.id, tick: world.tick });
    hooks.onBell(`${mule.id}@${world.tick}`);
  }

  function walk(world: World<Market>): void {
    for (const { id, body, reins, diary } of world.all('mule')) {
      if (world.tick <= diary.lastTick) hooks.onViolation(`mule ${id} ran tick ${world.tick} after ${diary.lastTick}`);
      diary.lastTick = world.tick;
      if (!hooks.isOpen(world.tick)) continue;
      body.position.x += reins.x * world.dt;
      body.position.z += reins.z * world.dt;
    }
  }

  function someoneNear(world: World<Market>, entity: Entity<Market>, kind?: 'player'): Entity<Market> | undefined {
    const others = world.within(entity.body.position, REACH_M, kind).filter((other) => other.id !== entity.id);
    return others.at(Math.floor(world.random() * others.length));
  }

  return defineServer(market, {
    saves: { everySeconds: 5 },
    onStart(world) {
      for (let i = 0; i < MULES; i++) turn(world, world.spawn('mule'), { turns: 0 });
    },
    onJoin(world, { entity, isNew }) {
      if (isNew) entity.purse.gold = START_GOLD;
      entity.body.position = { x: spread(world, ROAM_M), y: 0, z: spread(world, ROAM_M) };
    },
    systems: [walk],
    timers: { turn },
    effects: {
      poked(_world, { diary }) {
        diary.pokesTaken++;
      },
    },
    commands: {
      buy(world, player, { number, price }) {
        const { purse } = player.entity;
        admit(player.entity, number);
        if (purse.gold < price) return false;
        purse.gold -= price;
        purse.spent += price;
        purse.purchases++;
        return world.save(player, true);
      },
      give(world, player, { number, gold }) {
        admit(player.entity, number);
        const recipient = someoneNear(world, player.entity, 'player');
        if (!recipient || player.entity.purse.gold < gold) return false;
        player.entity.purse.gold -= gold;
        return world.transfer('gift', player, recipient, { gold });
      },
      poke(world, { entity }, { number }) {
        admit(entity, number);
        const target = someoneNear(world, entity);
        if (target) world.affect('poked', target);
        if (target) entity.diary.pokesGiven++;
        return target !== undefined;
      },
    },
    transfers: {
      gift: {
        receive(_world, { entity }, { gold }) {
          // So that refunds are tried too.
          if (gold % 5 === 0) return false;
          entity.purse.gold += gold;
          return true;
        },
        done(_world, { entity }, accepted, { gold }) {
          if (!accepted) entity.purse.gold += gold;
        },
      },
    },
  });
}
