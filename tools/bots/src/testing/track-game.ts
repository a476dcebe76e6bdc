import { command, component, defineGame, event, layoutOf, q, type Vec3 } from '@fraynet/schema';

/** Players run along x. A tick lasts 50 ms, which keeps expected figures round. */
export const game = defineGame({
  tickHz: 20,
  interest: { far: { radiusM: 250 }, allAroundM: 50, viewDegrees: 180 },
  entities: {
    player: {
      body: component(
        { position: q.vec3({ step: 0.01 }), yaw: q.angle({ bits: 10 }) },
        { upTo: 'far', interpolate: true },
      ),
    },
  },
  input: { run: q.bool() },
  commands: {
    double: command({ number: q.uint({ max: 1000 }) }, { returns: q.uint({ max: 2000 }), perSecond: 1000 }),
    jam: command({}, { perSecond: 1000 }),
  },
  events: { cheered: event({}, { audience: 'everyone', reliable: true }) },
  step({ body }, { run }, dt) {
    if (run) body.position.x += 2 * dt;
  },
});

export const layout = layoutOf(game);

/** A player's own state. Yaw 0 faces +z. */
export function lanesAt(position: Partial<Vec3>, yaw = 0): Int32Array {
  const lanes = new Int32Array(layout.player.sentLanes);
  layout.player.struct.store({ body: { position: { x: 0, y: 0, z: 0, ...position }, yaw } }, lanes, 0, 'throw');
  return lanes;
}
