// A game in which clients predict each other and a ball.
import { component, defineGame, event, q, type Input } from 'fraynet';
import { placeIn, ScriptedCluster } from './scripted-cluster.ts';

export const RUN_SPEED = 6;
export const GOAL_X = 30;
const REACH_M = 1;
const KICK_SPEED = 12;
const DRAG = 6;

const position = q.vec3({ step: 0.001, max: 1000, mid: { step: 0.1 } });
const Body = component({ position, yaw: q.angle() }, { upTo: 'far', interpolate: true });
const Roll = component({ speed: q.float({ step: 0.01, max: 50 }) });
const Hops = component({ count: q.uint({ max: 1000 }) });

const game = defineGame({
  tickHz: 60,
  sendHz: 30,
  interest: { viewDegrees: 360 },
  entities: { player: { body: Body, hops: Hops }, ball: { body: Body, roll: Roll }, post: { body: Body } },
  predict: ['player', 'ball'],
  input: { move: q.direction2(), hop: q.press() },
  events: {
    kicked: event({ by: q.entity() }, { predicted: true }),
    hopped: event({}, { audience: 'owner', predicted: true }),
    goal: event({}, { audience: 'everyone', reliable: true }),
  },
  step(player, { move, hop }, dt, scene) {
    const at = player.body.position;
    const x = at.x + move.x * RUN_SPEED * dt;
    if (scene.within({ x, y: 0, z: at.z }, REACH_M, 'post').length === 0) at.x = x;
    at.z += move.y * RUN_SPEED * dt;
    if (hop) player.hops.count++;
    if (hop) scene.emit('hopped', player);
  },
  simulate(scene, dt) {
    for (const ball of scene.all('ball')) {
      const at = ball.body.position;
      const kicker = ball.roll.speed === 0 ? scene.within(at, REACH_M, 'player').at(0) : undefined;
      if (kicker) ball.roll.speed = KICK_SPEED;
      if (kicker) scene.emit('kicked', ball, { by: kicker.id });
      if (at.x < GOAL_X && at.x + ball.roll.speed * dt >= GOAL_X) scene.emit('goal', ball);
      at.x += ball.roll.speed * dt;
      ball.roll.speed = Math.max(0, ball.roll.speed - DRAG * dt);
    }
  },
});

export type PredictionGame = typeof game;
export const STAND: Input<PredictionGame> = { move: { x: 0, y: 0 }, hop: false };
export const RUN: Input<PredictionGame> = { ...STAND, move: { x: 1, y: 0 } };

export class PredictionCluster extends ScriptedCluster<PredictionGame> {
  constructor(seed = 1) {
    super(game, { onJoin: (_world, { entity, data }) => (entity.body.position = placeIn(data)) }, STAND, { seed });
  }
}
