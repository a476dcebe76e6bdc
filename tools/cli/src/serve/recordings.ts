import { setTimeout as sleep } from 'node:timers/promises';
import type { Service } from '@fraynet/cluster';
import type { Log } from '@fraynet/telemetry';
import { diskAt, ReplayFolder } from '../replay/replay-folder.ts';
import type { ZONE_SETTINGS } from '../settings/groups.ts';
import type { Settings } from '../settings/table.ts';

const BYTES_PER_MB = 1_000_000;
/** How long a service that is stopping waits for its recordings to be written. */
const LAST_WRITES_MS = 5000;

export type RecordSettings = Pick<Settings, (typeof ZONE_SETTINGS)[number]>;

/** Starts a service with the folder of --record, if there is one. */
export async function startRecording<S extends Service>(
  { record, recordMaxMb }: RecordSettings,
  log: Log,
  start: (replays?: ReplayFolder) => Promise<S>,
): Promise<S> {
  if (record === undefined) return start();
  const replays = new ReplayFolder(await diskAt(record), recordMaxMb * BYTES_PER_MB);
  const service = await start(replays);
  const stop = service.stop.bind(service);
  service.stop = async () => {
    await stop();
    await Promise.race([replays.written, sleep(LAST_WRITES_MS, undefined, { ref: false })]);
  };
  log.info({ folder: record }, 'recording replays');
  return service;
}
