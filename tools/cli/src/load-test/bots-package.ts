import type * as Bots from '@fraynet/bots';
import { errorMessage } from '@fraynet/telemetry';

export type BotsPackage = typeof Bots;

/** Loaded late, so that servers do not carry the client. */
export function loadBots(): Promise<BotsPackage> {
  return import('@fraynet/bots').catch((error: unknown) => {
    throw new Error(`cannot load the bots: ${errorMessage(error)}`, { cause: error });
  });
}
