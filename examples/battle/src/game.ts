import { command, component, defineGame, effect, event, q, timer, type Vec3 } from 'fraynet';
import { HALF_MAP_M } from './area.ts';
import { map, PERSON } from './map.ts';

const RUN_SPEED = 5;
export const FALL_SPEED = 10;
export const RANGE_M = 40;
export const RELOAD_SECONDS = 0.5;
export const MAX_HEALTH = 1000;
const MAX_ITEM = 4095;
export const EQUIPMENT_SLOTS = 13;
const ITEM_TYPES = ['empty', 'cloth', 'leather', 'mail', 'plate', 'jewel', 'shield', 'weapon'] as const;

const Body = component(
  {
    position: q.vec3({
      min: { x: -HALF_MAP_M, y: 0, z: -HALF_MAP_M },
      max: { x: HALF_MAP_M, y: 20, z: HALF_MAP_M },
      step: 0.01,
      near: { step: 0.02 },
      mid: { step: 0.1 },
      far: { step: 0.5 },
    }),
    yaw: q.angle({ bits: 10, mid: { bits: 8 }, far: { bits: 5 } }),
  },
  { upTo: 'far', interpolate: true },
);

// Everyone keeps to the ground, and an axis with no range takes no bits.
const Motion = component(
  { velocity: q.vec3({ step: 0.1, min: { x: -6.3, y: 0, z: -6.3 }, max: { x: 6.3, y: 0, z: 6.3 } }) },
  { upTo: 'near' },
);

const points = q.uint({ max: MAX_HEALTH });
const Attributes = component({ health: points, mana: points, stamina: points, armour: points }, { upTo: 'mid' });

const trait = q.uint({ max: 100 });
const Traits = component(
  { strength: trait, agility: trait, intellect: trait, spirit: trait, luck: trait },
  { upTo: 'mid' },
);

const Action = component({ current: q.enum(['none', 'shooting', 'dead']) }, { upTo: 'mid' });

const item = q.struct({ id: q.uint({ max: MAX_ITEM }), type: q.enum(ITEM_TYPES) });
const Equipment = component({ slots: q.array(item, { length: EQUIPMENT_SLOTS }) }, { upTo: 'mid' });

/** A player's own business: nobody else is sent it. */
const Score = component({ kills: q.uint({ max: 1e6 }), deaths: q.uint({ max: 1e6 }) }, { upTo: 'owner' });

/** The square that an NPC keeps to. */
const Range = component({ centre: q.vec3({ step: 1 }), halfSideM: q.uint({ max: HALF_MAP_M }) }, { upTo: 'server' });

/** What a player or an NPC needs in order to move. */
export interface Mover {
  readonly body: { position: Vec3; yaw: number };
  readonly motion: { velocity: Vec3 };
}

interface Steering {
  readonly move: { readonly x: number; readonly y: number };
  readonly yaw: number;
}

// The dead run on as spirits, which cannot shoot or be shot, so movement depends on nothing that the server decides.
function step({ body, motion }: Mover, { move, yaw }: Steering, dt: number): void {
  const sin = Math.sin(yaw);
  const cos = Math.cos(yaw);
  const vx = (move.y * sin + move.x * cos) * RUN_SPEED;
  const vz = (move.y * cos - move.x * sin) * RUN_SPEED;
  body.yaw = yaw;
  map.move(body.position, { x: vx * dt, y: -FALL_SPEED * dt, z: vz * dt }, PERSON);
  motion.velocity.x = vx;
  motion.velocity.z = vz;
}

/** Apart from `game`, so that a variant of the game can start from them. */
export const rules = {
  name: 'battle',
  tickHz: 30,
  map,
  regions: { columns: 2, rows: 2, sizeM: HALF_MAP_M, borderM: RANGE_M + 2 },
  entities: {
    player: {
      body: Body,
      motion: Motion,
      attributes: Attributes,
      traits: Traits,
      action: Action,
      equipment: Equipment,
      score: Score,
    },
    npc: { body: Body, motion: Motion, attributes: Attributes, action: Action, range: Range },
  },
  input: {
    /** x is to the right and y is forward, from where the player faces. */
    move: q.direction2(),
    yaw: q.angle({ bits: 10 }),
    fire: q.press(),
  },
  commands: {
    /** Puts an item in a slot, and answers with the id of the one that was there. */
    equip: command(
      { slot: q.uint({ max: EQUIPMENT_SLOTS - 1 }), item },
      { returns: q.uint({ max: MAX_ITEM }), perSecond: 4 },
    ),
  },
  events: {
    damaged: event({ target: q.entity(), by: q.entity(), amount: points }, { audience: { withinM: 20 } }),
    died: event({ by: q.entity() }, { audience: 'owner', reliable: true }),
  },
  timers: { reloaded: timer(), respawn: timer(), wander: timer() },
  // The one who is hit, and the one who scores, may be on either side of a border. A hit must not wait for the store.
  effects: { hit: effect({ by: q.entity(), strength: trait }, { durable: false }), scored: effect() },
  step,
};

export const game = defineGame(rules);

export type Battle = typeof game;

/** A whole number from 1 to `max`. */
export function roll(random: () => number, max: number): number {
  return 1 + Math.floor(random() * max);
}

export function randomItem(random: () => number): { id: number; type: (typeof ITEM_TYPES)[number] } {
  return { id: roll(random, MAX_ITEM), type: ITEM_TYPES[roll(random, ITEM_TYPES.length - 1)] };
}
