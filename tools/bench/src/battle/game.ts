// The battle example as a server module, changed as the benchmark's variable says.
import battle from '@fraynet/battle';
import { WHOLE_FIELD } from '@fraynet/battle/area';
import { MAX_HEALTH, rules } from '@fraynet/battle/game';
import { standingPlace } from '@fraynet/battle/map';
import { defineGame } from '@fraynet/schema';
import { defineServer, handlersOf, type ServerOptions } from '@fraynet/world';
import { VARIANT_VARIABLE, type Variant } from './workload.ts';

export { bots } from '@fraynet/battle';

const { isNear = false, restingNpcs = 0 } = JSON.parse(process.env[VARIANT_VARIABLE] ?? '{}') as Partial<Variant>;

/** The radius covers the diagonal of a battlefield. */
const ALL_NEAR = { near: { radiusM: 150, count: 4096 }, viewDegrees: 360 };

/** A sleeper is an NPC that no system visits. It is seen, shot and revived like any other. */
export const game = defineGame({
  ...rules,
  entities: { ...rules.entities, sleeper: rules.entities.npc },
  interest: isNear ? ALL_NEAR : {},
});

const hooks = handlersOf(battle) as unknown as ServerOptions<typeof game>;

export default defineServer(game, {
  ...hooks,
  onStart(world) {
    hooks.onStart?.(world);
    for (let i = 0; i < restingNpcs; i++) {
      const position = standingPlace(WHOLE_FIELD, () => world.random());
      world.spawn('sleeper', { body: { position }, attributes: { health: MAX_HEALTH } });
    }
  },
});
