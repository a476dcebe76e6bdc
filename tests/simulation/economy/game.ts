// The game that `fraynet sim` plays. Traders and mules mill about the corner where four small regions meet, and gold
// and numbered items pass between them, the chests and the ground.
import { command, component, defineGame, effect, event, q, task, timer, transfer } from '@fraynet/schema';
import { SECRET_BYTES } from './secrets.ts';

export const START_GOLD = 1000;
export const MULES = 24;
/** They are mules that hide now and then, from everyone or from all but the guild. */
export const THIEVES = 6;
/** One stands in each region. */
export const CHESTS = 4;
export const CHEST_GOLD = 500;
/** They are numbered from 1. */
export const ITEMS = 20;
/** A trader leaves at least twice this many ticks between its taps. */
export const TAP_TICKS = 20;
export const REMEMBERED_POKES = 8;
export const ROAM_M = 25;
export const REACH_M = 15;
export const SPEED = 8;
const WORD_BITS = 30;
const COMMAND_WORDS = 8;
/** A trader numbers its commands from 1, and stops below this. */
export const COMMAND_LIMIT = WORD_BITS * COMMAND_WORDS;

const count = q.uint({ max: 1e9 });
const Body = component({ position: q.vec3({ step: 0.01, max: 200 }) }, { upTo: 'far', interpolate: true });
/** There is room for every item and more, so that no holder is ever full. */
const goods = { gold: count, items: q.array(q.uint({ max: 255 }), { max: ITEMS + 4 }) };
const Goods = component(goods, { upTo: 'owner' });
const Purse = component({ spent: count, lastCommand: count }, { upTo: 'owner' });
/** It has a bit for each of the trader's commands, which is set if that has run. */
const History = component(
  { commands: q.array(q.uint({ max: 2 ** WORD_BITS - 1 }), { length: COMMAND_WORDS }) },
  { upTo: 'server' },
);
/** With the sums of their numbers, one that is lost cannot make up for another that ends twice. */
const progress = q.struct({ begun: count, begunSum: count, ended: count, endedSum: count });
/** These are counted in a component, since a hook would also count what a throw or a crash has undone. */
const Tally = component({ effects: progress, tasks: progress, transfers: progress }, { upTo: 'server' });
const secret = q.bytes({ max: SECRET_BYTES });
const Locket = component({ secret }, { upTo: 'owner' });
/** It holds a secret for just as long as its thief hides. */
const Veil = component({ secret }, { upTo: 'far' });
const Password = component({ group: q.uint({ max: 1 }), secret }, { upTo: 'far', onlyFor: 'group' });
/** What a border must not disturb. */
const Diary = component({ lastTick: count, secret }, { upTo: 'server' });
const Pokes = component({ recent: q.array(count, { max: REMEMBERED_POKES }) }, { upTo: 'server' });
const Gait = component(
  { was: q.struct({ x: q.float({ step: 0.01 }), z: q.float({ step: 0.01 }) }), taps: count, tapTick: count },
  { upTo: 'server' },
);
const Reins = component({ x: q.float({ step: 0.1 }), z: q.float({ step: 0.1 }), turns: count }, { upTo: 'server' });
const holder = { body: Body, goods: Goods, tally: Tally };
const walker = { ...holder, pokes: Pokes, diary: Diary };
const order = command({ number: count, gold: count }, { returns: q.bool(), perSecond: 100 });
const shipment = { number: count, ...goods };

export const game = defineGame({
  regions: { columns: 2, rows: 2, sizeM: 100, borderM: REACH_M },
  // The inner tiers are small, so that most of what a trader sees comes in pages.
  interest: {
    near: { radiusM: 20, count: 6 },
    mid: { radiusM: 40, count: 10 },
    far: { radiusM: 400, hz: 10 },
    viewDegrees: 360,
  },
  entities: {
    player: { ...walker, purse: Purse, history: History, locket: Locket, gait: Gait },
    mule: { ...walker, reins: Reins },
    thief: { ...walker, veil: Veil, password: Password, reins: Reins },
    chest: holder,
    loot: holder,
  },
  input: { move: q.direction2(), tap: q.press() },
  commands: {
    buy: order,
    give: order,
    poke: order,
    pickUp: order,
    drop: order,
    put: order,
    take: order,
    trade: order,
    pay: order,
    mail: order,
  },
  events: {
    bell: event({ mule: q.entity(), tick: count }, { audience: 'everyone', reliable: true }),
    ping: event({ tick: count, stamp: count }, { audience: 'owner', reliable: true }),
    rustle: event({ secret }, { audience: { withinM: 100 } }),
    whisper: event({ secret }, { audience: { withinM: REACH_M }, reliable: true }),
    leftover: event({}, { audience: 'everyone', reliable: true }),
  },
  timers: { turn: timer({ turns: count }), drift: timer(), leftover: timer() },
  effects: {
    poked: effect({ number: count }),
    paid: effect(shipment),
    asked: effect({ number: count, gold: count, by: q.entity() }),
    leftover: effect({}),
  },
  tasks: { mail: task({ trader: count, ...shipment }, { returns: count }), leftover: task({}, { returns: count }) },
  transfers: { gift: transfer(shipment) },
  step({ body }, { move }, dt) {
    body.position.x += move.x * SPEED * dt;
    body.position.z += move.y * SPEED * dt;
  },
});

export type EconomyGame = typeof game;

/** What the game and the simulation around it tell each other. */
export interface GameHooks {
  /** Whether mules and loot move, and handlers throw. */
  isOpen(tick: number): boolean;
  /** The share of the economy's handler calls that throw. */
  readonly throwShare: number;
  onViolation(what: string): void;
  /** These two also see a history that a crash cuts off. No handler that calls them throws. */
  onBell(bell: string): void;
  onPing?(ping: string, player: number): void;
}

export const accountOf = (trader: number): string => `trader-${trader}`;
export const traderOf = (account: string): number => Number(account.split('-')[1]);

/** Reads a trader's `history.commands`. */
export function hasRun(commands: readonly number[], number: number): boolean {
  return ((commands[Math.floor(number / WORD_BITS)] >> (number % WORD_BITS)) & 1) === 1;
}

export function withRun(commands: readonly number[], number: number): number[] {
  const word = Math.floor(number / WORD_BITS);
  return commands.with(word, commands[word] | (1 << (number % WORD_BITS)));
}
