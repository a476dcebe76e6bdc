// What servers and clients share. Players get this file, so it holds no secrets.
import { component, defineGame, event, q } from 'fraynet';

/** From the centre to each edge. A position stops at its field's limits. */
export const FIELD_M = 40;
const RUN_SPEED = 6;
const DASH_M = 4;
const DASH_REST_TICKS = 60;

const Body = component({ position: q.vec3({ step: 0.01, max: FIELD_M }) }, { upTo: 'far', interpolate: true });
const Dash = component({ restTicks: q.uint({ max: DASH_REST_TICKS }) }, { upTo: 'owner' });
const Purse = component({ coins: q.uint({ max: 1e6 }) }, { upTo: 'mid' });

export const game = defineGame({
  name: 'my-game',
  entities: {
    player: { body: Body, dash: Dash, purse: Purse },
    coin: { body: Body },
  },
  input: { move: q.direction2(), dash: q.press() },
  events: { collected: event({}, { audience: 'owner', reliable: true }) },
  // The client runs this too, to move at once. So it must depend on its arguments alone.
  step(player, input, dt) {
    const isDashing = input.dash && player.dash.restTicks === 0;
    player.dash.restTicks = isDashing ? DASH_REST_TICKS : Math.max(0, player.dash.restTicks - 1);
    const distanceM = isDashing ? DASH_M : RUN_SPEED * dt;
    player.body.position.x += input.move.x * distanceM;
    player.body.position.z += input.move.y * distanceM;
  },
});
