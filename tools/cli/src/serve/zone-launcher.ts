import { startZone } from '@fraynet/zone';
import type { GameModule } from '../game/load-game.ts';
import type { ZONE_SETTINGS } from '../settings/groups.ts';
import type { Settings } from '../settings/table.ts';
import type { Launcher } from './launchers.ts';

export function zoneLauncher(
  { server }: GameModule,
  settings: Pick<Settings, (typeof ZONE_SETTINGS)[number]>,
): Launcher {
  return { role: 'zone', start: async (context) => ({ service: await startZone({ ...settings, server }, context) }) };
}
