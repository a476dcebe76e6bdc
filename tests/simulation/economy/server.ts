// The server of the game that `fraynet sim` plays: how its mules move, and the checks that run inside each tick.
import { defineServer, type Entity, type ServerDefinition, type World } from '@fraynet/world';
import {
  game,
  MULES,
  ROAM_M,
  SPEED,
  START_GOLD,
  TAP_TICKS,
  THIEVES,
  traderOf,
  type EconomyGame,
  type GameHooks,
} from './game.ts';
import {
  GUILD,
  GUILD_HEIGHT_M,
  GUILD_ONLY,
  HIDDEN,
  HIDDEN_HEIGHT_M,
  isInGuild,
  markOf,
  secretOf,
  SERVER_ONLY,
} from './secrets.ts';
import { spread, stockChests, tradesOf, type Trades } from './trades.ts';

const PING_TICKS = 11;
/** Mules now and then jump to anywhere within this, which takes them beyond any ghost. */
const JUMP_M = 90;
const GUISES = [
  { heightM: 0, secret: new Uint8Array(0) },
  { heightM: GUILD_HEIGHT_M, secret: secretOf(GUILD_ONLY) },
  { heightM: HIDDEN_HEIGHT_M, secret: secretOf(HIDDEN) },
];

export function economyServer(hooks: GameHooks, trades: Trades = tradesOf(hooks)): ServerDefinition<EconomyGame> {
  function turn(world: World<EconomyGame>, mule: Entity<EconomyGame>, { turns }: { turns: number }): void {
    if (!('reins' in mule)) return;
    const { body, reins } = mule;
    if (turns !== reins.turns) hooks.onViolation(`mule ${mule.id} had turn ${turns} when ${reins.turns} was due`);
    world.after(0.2 + world.random(), 'turn', mule, { turns: ++reins.turns });
    if (!hooks.isOpen(world.tick)) return;
    if (world.random() < 0.05)
      body.position = { x: spread(world, JUMP_M), y: body.position.y, z: spread(world, JUMP_M) };
    reins.x = spread(world, 2 * SPEED) - body.position.x / 2;
    reins.z = spread(world, 2 * SPEED) - body.position.z / 2;
    if (mule.kind === 'thief') lurk(world, mule);
    if (mule.kind === 'thief' || world.random() > 0.1) return;
    world.emit('bell', null, { mule: mule.id, tick: world.tick });
    hooks.onBell(`${mule.id}@${world.tick}`);
  }

  function lurk(world: World<EconomyGame>, thief: Entity<EconomyGame, 'thief'>): void {
    // A new guise takes a whole page, so it is rare enough to leave most visits to bare ones.
    if (world.random() < 0.25) {
      const { heightM, secret } = GUISES[Math.floor(GUISES.length * world.random())];
      thief.body.position.y = heightM;
      thief.veil.secret = secret;
      thief.password.group = world.random() < 0.5 ? GUILD : 0;
      thief.password.secret = secretOf(thief.password.group === GUILD ? GUILD_ONLY : SERVER_ONLY);
    }
    for (const name of ['rustle', 'whisper'] as const) world.emit(name, thief, { secret: thief.veil.secret });
  }

  /** Returns how many ticks it has been since the entity's last. */
  function noteTick(
    { tick }: World<EconomyGame>,
    { id, kind, diary }: Entity<EconomyGame, 'player' | 'mule' | 'thief'>,
  ): number {
    const ticks = tick - diary.lastTick;
    if (ticks <= 0) hooks.onViolation(`${kind} ${id} ran tick ${tick} after ${diary.lastTick}`);
    diary.lastTick = tick;
    return ticks;
  }

  function audit(world: World<EconomyGame>): void {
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
      if ((world.tick + id) % PING_TICKS !== 0 || !hooks.isOpen(world.tick)) continue;
      const stamp = Math.floor(world.random() * 1e9);
      world.emit('ping', entity, { tick: world.tick, stamp });
      hooks.onPing?.(`${world.tick}:${stamp}`, id);
    }
  }

  function walk(world: World<EconomyGame>): void {
    for (const walker of [...world.all('mule'), ...world.all('thief')]) {
      const { body, reins } = walker;
      noteTick(world, walker);
      if (!hooks.isOpen(world.tick)) continue;
      body.position.x += reins.x * world.dt;
      body.position.z += reins.z * world.dt;
    }
  }

  return defineServer(game, {
    saves: { everySeconds: 5 },
    onStart(world) {
      const diary = { secret: secretOf(SERVER_ONLY) };
      for (let i = 0; i < MULES + THIEVES; i++)
        turn(world, world.spawn(i < MULES ? 'mule' : 'thief', { diary }), { turns: 0 });
      stockChests(world);
    },
    onJoin(world, { entity, isNew, account }) {
      if (isNew) entity.goods.gold = START_GOLD;
      entity.body.position = { x: spread(world, ROAM_M), y: 0, z: spread(world, ROAM_M) };
      entity.gait.was = { x: entity.body.position.x, z: entity.body.position.z };
      entity.diary.lastTick = world.tick - 1;
      entity.diary.secret = secretOf(SERVER_ONLY);
      entity.locket.secret = secretOf(markOf(traderOf(account)));
    },
    hide: ({ kind, body: { position } }) =>
      kind === 'thief' && (position.y === GUILD_HEIGHT_M ? [GUILD] : position.y === HIDDEN_HEIGHT_M),
    groups: ({ account }) => (isInGuild(traderOf(account)) ? [GUILD] : []),
    systems: [walk, audit],
    ...trades,
    timers: { ...trades.timers, turn },
  });
}
