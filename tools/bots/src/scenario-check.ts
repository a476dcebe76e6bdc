import { shown } from '@fraynet/schema';
import { MAX_TOKEN_DATA_BYTES } from '@fraynet/transport';
import type { BotScenario } from '@fraynet/world';

/** A game's module is loaded without a check of its types. */
export function checkScenario(scenario: BotScenario): void {
  const { start, tokenData, churnPerSecond = 0, fullClientShare = 0 } = Object(scenario) as Record<string, unknown>;
  if (typeof start !== 'function')
    throw new TypeError(`a scenario must be an object with a function start(bot), not ${shown(scenario)}`);
  if (tokenData !== undefined && !(tokenData instanceof Uint8Array && tokenData.length <= MAX_TOKEN_DATA_BYTES))
    throw new TypeError(`the scenario's tokenData must be a Uint8Array of up to ${MAX_TOKEN_DATA_BYTES} bytes`);
  for (const [name, share] of Object.entries({ churnPerSecond, fullClientShare })) {
    if (!(typeof share === 'number' && share >= 0 && share <= 1))
      throw new RangeError(`the scenario's ${name} is ${shown(share)}; it must be a share of the bots, from 0 to 1`);
  }
}
