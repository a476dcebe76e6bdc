// The open world in which players wait. Party members stay in each other's view however far they wander.
import { component, defineGame, q } from 'fraynet';

const HALF_CAMP_M = 500;
const WALK_SPEED = 4;

const Body = component({ position: q.vec3({ step: 0.05, max: HALF_CAMP_M }) }, { upTo: 'far', interpolate: true });

export const camp = defineGame({
  name: 'coop',
  entities: { player: { body: Body } },
  input: { move: q.direction2() },
  step({ body: { position } }, { move }, dt) {
    position.x += move.x * WALK_SPEED * dt;
    position.z += move.y * WALK_SPEED * dt;
  },
});
