// The game on which features are timed: farmers and their sheep, among hills and walls. It is written as a studio would.
import { command, component, defineGame, defineLobby, defineMap, q, timer, transfer, type Character } from 'fraynet';

export const HALF_MAP_M = 512;
export const WALKER: Character = { radiusM: 0.4, heightM: 1.8, stepM: 0.3 };
export const WALK_SPEED = 5;
const SAMPLES = 257;
/** The walls stand on a grid, 20 m apart. */
const WALLS_A_SIDE = 51;
const WALL_PITCH_M = 20;

/** Numbers from 0 up to 1 that look random, and are the same on every engine. */
const scatter = (index: number): number => ((index * index * 7919) % 1009) / 1009;

export const map = defineMap({
  ground: { heights: new Float32Array(SAMPLES ** 2).map((_, i) => scatter(i) / 2), sizeM: 2 * HALF_MAP_M },
  boxes: Array.from({ length: WALLS_A_SIDE ** 2 }, (_, i) => {
    const [x, z] = [i % WALLS_A_SIDE, Math.floor(i / WALLS_A_SIDE)].map((at) => WALL_PITCH_M * (at - WALLS_A_SIDE / 2));
    return { centre: { x, y: 1, z }, sizeM: { x: 4, y: 3, z: 1 }, yaw: 3 * scatter(i) };
  }),
});

const coins = q.uint({ max: 1e6 });
const Body = component(
  { position: q.vec3({ step: 0.01, max: HALF_MAP_M }), yaw: q.angle() },
  { upTo: 'far', interpolate: true },
);
const Purse = component({ coins }, { upTo: 'owner' });
const Fleece = component({ grams: q.uint({ max: 1e6 }) });

const rules = {
  name: 'farm',
  map,
  entities: { player: { body: Body, purse: Purse }, sheep: { body: Body, fleece: Fleece } },
  input: { move: q.direction2() },
  commands: {
    sell: command({ grams: q.uint({ max: 100 }) }, { returns: coins }),
    give: command({ to: q.entity() }, { returns: q.bool() }),
  },
  timers: { grow: timer() },
  transfers: { gift: transfer({ coins }) },
};

export const game = defineGame({
  ...rules,
  step({ body }, { move }, dt) {
    map.move(body.position, { x: move.x * WALK_SPEED * dt, y: -dt, z: move.y * WALK_SPEED * dt }, WALKER);
  },
});

export type Farm = typeof game;

/** The same farm, with a border along x = 0, on which farmers move only when the server moves them. */
export const dividedGame: Farm = defineGame({
  ...rules,
  regions: { columns: 2, rows: 1, sizeM: 2 * HALF_MAP_M },
  step: () => undefined,
});

export const lobby = defineLobby({ modes: { fair: { players: { min: 2, max: 4 } } } });
