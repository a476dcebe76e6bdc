// The game that `fraynet sim` plays: traders and mules mill about the corner where four small regions meet.
import { command, component, defineGame, effect, event, q, timer, transfer } from '@fraynet/schema';
import { defineServer, type Entity, type ServerDefinition, type World } from '@fraynet/world';
import { HIDDEN, markOf, SECRET_BYTES, secretOf, SERVER_ONLY } from './secrets.ts';

export const START_GOLD = 1000;
export const MULES = 24;
/** They are mules that hide now and then. */
export const THIEVES = 3;
/** A trader leaves at least twice this many ticks between its taps. */
export const TAP_TICKS = 20;
const LETTER_TICKS = 11;
const REMEMBERED_POKES = 8;
export const ROAM_M = 25;
const REACH_M = 15;
const SPEED = 8;
/** Mules now and then jump to anywhere within this, which takes them beyond any ghost. */
const JUMP_M = 90;

const count = q.uint({ max: 1e9 });
const Body = component({ position: q.vec3({ step: 0.01, max: 200 }) }, { upTo: 'far', interpolate: true });
const Purse = component({ gold: count, spent: count, purchases: count, lastCommand: count }, { upTo: 'owner' });
const secret = q.bytes({ max: SECRET_BYTES });
const Locket = component({ secret }, { upTo: 'owner' });
/** It holds a secret for just as long as its thief is hidden. */
const Veil = component({ secret }, { upTo: 'far' });
/** What a border must not disturb. */
const Diary = component(
  { lastTick: count, pokesGiven: count, pokesTaken: count, pokes: q.array(count, { max: REMEMBERED_POKES }), secret },
  { upTo: 'server' },
);
const Gait = component(
  {
    was: q.struct({ x: q.float({ step: 0.01 }), z: q.float({ step: 0.01 }) }),
    taps: count,
    tapTick: count,
    commands: count,
  },
  { upTo: 'server' },
);
const Reins = component({ x: q.float({ step: 0.1 }), z: q.float({ step: 0.1 }), turns: count }, { upTo: 'server' });
const numbered = { number: count };

export const market = defineGame({
  regions: { columns: 2, rows: 2, sizeM: 100, borderM: REACH_M },
  interest: { near: { radiusM: 20 }, mid: { radiusM: 40 }, far: { radiusM: 400 }, viewDegrees: 360 },
  entities: {
    player: { body: Body, purse: Purse, locket: Locket, diary: Diary, gait: Gait },
    mule: { body: Body, reins: Reins, diary: Diary },
    thief: { body: Body, veil: Veil, reins: Reins, diary: Diary },
  },
  input: { move: q.direction2(), tap: q.press() },
  commands: {
    buy: command({ ...numbered, price: count }, { returns: q.bool(), perSecond: 100 }),
    give: command({ ...numbered, gold: count }, { returns: q.bool(), perSecond: 100 }),
    poke: command(numbered, { returns: q.bool(), perSecond: 100 }),
  },
  events: {
    bell: event({ mule: q.entity(), tick: count }, { audience: 'everyone', reliable: true }),
    letter: event({ tick: count, stamp: count }, { audience: 'owner', reliable: true }),
    rustle: event({ secret }, { audience: { withinM: 100 } }),
    whisper: event({ secret }, { audience: { withinM: REACH_M }, reliable: true }),
  },
  timers: { turn: timer({ turns: count }) },
  effects: { poked: effect({ poke: count }) },
  transfers: { gift: transfer({ gold: count }) },
  step({ body }, { move }, dt) {
    body.position.x += move.x * SPEED * dt;
    body.position.z += move.y * SPEED * dt;
  },
});

export type Market = typeof market;

export const accountOf = (trader: number): string => `trader-${trader}`;
const traderOf = (account: string): number => Number(account.split('-')[1]);

/** None but `isOpen` changes the game. */
export interface MarketHooks {
  /** Whether mules move. */
  isOpen(tick: number): boolean;
  onViolation(what: string): void;
  onBell(bell: string): void;
  onLetter?(letter: string, player: number): void;
}

export function marketServer(hooks: MarketHooks): ServerDefinition<Market> {
  const spread = (world: World<Market>, metres: number): number => (2 * world.random() - 1) * metres;

  function admit({ id, purse, gait }: Entity<Market, 'player'>, number: number): void {
    if (number <= purse.lastCommand) hooks.onViolation(`command ${number} ran on ${id} after ${purse.lastCommand}`);
    purse.lastCommand = number;
    gait.commands++;
  }

  function turn(world: World<Market>, mule: Entity<Market>, { turns }: { turns: number }): void {
    if (mule.kind === 'player') return;
    const { body, reins } = mule;
    if (turns !== reins.turns) hooks.onViolation(`mule ${mule.id} had turn ${turns} when ${reins.turns} was due`);
    world.after(0.2 + world.random(), 'turn', mule, { turns: ++reins.turns });
    if (!hooks.isOpen(world.tick)) return;
    if (world.random() < 0.05) body.position = { x: spread(world, JUMP_M), y: 0, z: spread(world, JUMP_M) };
    reins.x = spread(world, 2 * SPEED) - body.position.x / 2;
    reins.z = spread(world, 2 * SPEED) - body.position.z / 2;
    if (mule.kind === 'thief') lurk(world, mule);
    if (mule.kind === 'thief' || world.random() > 0.1) return;
    world.emit('bell', null, { mule: mule.id, tick: world.tick });
    hooks.onBell(`${mule.id}@${world.tick}`);
  }

  function lurk(world: World<Market>, thief: Entity<Market, 'thief'>): void {
    thief.veil.secret = world.random() < 0.5 ? secretOf(HIDDEN) : new Uint8Array(0);
    for (const name of ['rustle', 'whisper'] as const) world.emit(name, thief, { secret: thief.veil.secret });
  }

  /** Returns how many ticks it has been since the entity's last. */
  function noteTick({ tick }: World<Market>, { id, kind, diary }: Entity<Market>): number {
    const ticks = tick - diary.lastTick;
    if (ticks <= 0) hooks.onViolation(`${kind} ${id} ran tick ${tick} after ${diary.lastTick}`);
    diary.lastTick = tick;
    return ticks;
  }

  function audit(world: World<Market>): void {
    for (const { entity, input } of world.players) {
      const { id, body, gait } = entity;
      const { x, z } = body.position;
      const reachM = noteTick(world, entity) * (SPEED * world.dt + 0.02);
      if (Math.hypot(x - gait.was.x, z - gait.was.z) > reachM) hooks.onViolation(`${id} ran an input twice`);
      gait.was = { x, z };
      if (input.tap) {
        if (world.tick - gait.tapTick < TAP_TICKS)
          hooks.onViolation(`${id} tapped at ticks ${gait.tapTick} and ${world.tick}, with one press`);
        gait.tapTick = world.tick;
        gait.taps++;
      }
      if ((world.tick + id) % LETTER_TICKS !== 0 || !hooks.isOpen(world.tick)) continue;
      const stamp = Math.floor(world.random() * 1e9);
      world.emit('letter', entity, { tick: world.tick, stamp });
      hooks.onLetter?.(`${world.tick}:${stamp}`, id);
    }
  }

  function walk(world: World<Market>): void {
    for (const walker of [...world.all('mule'), ...world.all('thief')]) {
      const { body, reins } = walker;
      noteTick(world, walker);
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
      const diary = { secret: secretOf(SERVER_ONLY) };
      for (let i = 0; i < MULES + THIEVES; i++)
        turn(world, world.spawn(i < MULES ? 'mule' : 'thief', { diary }), { turns: 0 });
    },
    onJoin(world, { entity, isNew, account }) {
      if (isNew) entity.purse.gold = START_GOLD;
      entity.body.position = { x: spread(world, ROAM_M), y: 0, z: spread(world, ROAM_M) };
      entity.gait.was = { x: entity.body.position.x, z: entity.body.position.z };
      entity.diary.lastTick = world.tick - 1;
      entity.diary.secret = secretOf(SERVER_ONLY);
      entity.locket.secret = secretOf(markOf(traderOf(account)));
    },
    hide: (entity) => entity.kind === 'thief' && entity.veil.secret.length > 0,
    systems: [walk, audit],
    timers: { turn },
    effects: {
      poked(_world, { id, diary }, { poke }) {
        if (diary.pokes.includes(poke)) hooks.onViolation(`effect ${poke} ran twice on ${id}`);
        diary.pokes = [...diary.pokes, poke].slice(-REMEMBERED_POKES);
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
      poke(world, { entity, account }, { number }) {
        admit(entity, number);
        const target = someoneNear(world, entity);
        if (target) world.affect('poked', target, { poke: 100 * number + traderOf(account) });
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
