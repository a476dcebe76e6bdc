import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '@fraynet/platform';
import { startZone } from '@fraynet/zone';
import type { GameModule } from '../game/load-game.ts';
import { diskAt, ReplayFolder } from '../replay/replay-folder.ts';
import type { ZONE_SETTINGS } from '../settings/groups.ts';
import type { Settings } from '../settings/table.ts';
import type { Launcher } from './launchers.ts';

const BYTES_PER_MB = 1_000_000;
/** How long a zone that is stopping waits for its recordings to be written. */
const LAST_WRITES_MS = 5000;

export function zoneLauncher(
  { server }: GameModule,
  { record, recordMaxMb }: Pick<Settings, (typeof ZONE_SETTINGS)[number]>,
): Launcher {
  return {
    role: 'zone',
    async start(context) {
      if (record === undefined) return { service: await startZone({ server }, context) };
      const replays = new ReplayFolder(await diskAt(record), recordMaxMb * BYTES_PER_MB);
      const service: Service = await startZone({ server, replays }, context);
      const stopZone = service.stop.bind(service);
      service.stop = async () => {
        await stopZone();
        await Promise.race([replays.written, sleep(LAST_WRITES_MS, undefined, { ref: false })]);
      };
      context.log.info({ folder: record }, 'recording replays');
      return { service };
    },
  };
}
