// Opens the world in --data or at --nats, for the commands that work on what is stored.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Bus } from '@fraynet/bus';
import { startNatsServer } from '@fraynet/programs';
import type { BackingStore, StoreContents } from '@fraynet/store';
import {
  connectNats,
  folderContents,
  lockFolder,
  natsContents,
  openFileStore,
  WORLD_BUCKETS,
} from '@fraynet/store/adapters';
import { errorMessage } from '@fraynet/telemetry';
import { lowerHeapHeadroom, processStat } from '@fraynet/telemetry/adapters';
import { z } from 'zod';
import type { Invocation } from '../commands/command.ts';
import { readNatsOptions } from '../credentials.ts';
import { NATS_SETTINGS } from '../settings/table.ts';
import { findStore, type PlaceOptions, type StorePlace } from './store-place.ts';

/** What every command that opens a stored world takes. */
export const STORED_SETTINGS = ['data', ...NATS_SETTINGS] as const;

type WorldRequest = Pick<Invocation<(typeof STORED_SETTINGS)[number]>, 'settings' | 'given' | 'lifetime' | 'log'>;

export interface StoredWorld extends StoreContents {
  readonly place: StorePlace;
  /** The folder or the server, for messages: `in DIR` or `at HOST:PORT`, with the namespace if it has one. */
  readonly where: string;
  /** In the folder of `fraynet dev`, its first use takes the lock, and so fails while `dev` runs. */
  readonly store: BackingStore;
  /** Only on NATS. */
  readonly bus?: Bus;
  /** Takes as long as going through `keys`. */
  countKeys(bucket: string): Promise<number>;
}

/**
 * The world stays open until the command ends. Without `options.create`, a folder or a NATS that has none of a world's
 * buckets is an error, and is left as it is. To check that the world is whole and of the right game, give its `store`
 * to `openExistingWorld`.
 */
export async function openStoredWorld(request: WorldRequest, options: PlaceOptions = {}): Promise<StoredWorld> {
  lowerHeapHeadroom();
  const place = findStore(request, options);
  const opened = place.sort === 'embedded' ? openFolder(place.dir, request) : await openNats(place, request);
  const { namespace } = request.settings;
  const hasNamespace = namespace !== undefined && place.sort !== 'embedded';
  const where = hasNamespace ? `${opened.where} under the namespace ${namespace}` : opened.where;
  const present = await Promise.all(WORLD_BUCKETS.map((bucket) => opened.hasBucket(bucket)));
  if (options.create === undefined && !present.includes(true)) {
    const flags = { nats: '--nats or --namespace', cluster: '--data or --namespace', embedded: '--data' };
    throw new Error(`no world is stored ${where}; correct ${flags[place.sort]}`);
  }
  return {
    ...opened,
    place,
    where,
    async countKeys(bucket) {
      let count = 0;
      for (const keys = opened.keys(bucket)[Symbol.asyncIterator](); (await keys.next()).done !== true;) count++;
      return count;
    },
  };
}

type Opened = Omit<StoredWorld, 'countKeys' | 'place'>;

function openFolder(dir: string, { lifetime }: WorldRequest): Opened {
  let opening: Promise<BackingStore> | undefined;
  const close = async (): Promise<void> => (await opening?.catch(() => undefined))?.close();
  const opened = (): Promise<BackingStore> => (opening ??= openFileStore(dir));
  const store: BackingStore = {
    bucket: async (name, options) => (await opened()).bucket(name, options),
    find: async (name) => (await opened()).find(name),
    clear: async (name, beforeRevision) => (await opened()).clear(name, beforeRevision),
    close,
  };
  lifetime.onEnd(close);
  return { ...folderContents(dir), where: `in ${dir}`, store };
}

async function openNats(place: StorePlace, request: WorldRequest): Promise<Opened> {
  const options = await readNatsOptions(request.settings);
  const urls = place.sort === 'nats' ? options.urls : [await reachServerOf(place.dir, request)];
  const nats = await connectNats({ ...options, urls, log: request.log });
  request.lifetime.onEnd(() => nats.close());
  const where = place.sort === 'nats' ? `at ${nats.connection.getServer()}` : `in ${place.dir}`;
  return { ...natsContents(nats), where, store: nats.store, bus: nats.bus };
}

/** The URL of the nats-server of the cluster that runs on a folder, or else of one that is started for this command. */
async function reachServerOf(dir: string, { lifetime, log }: WorldRequest): Promise<string> {
  try {
    // nats-server does not notice a second one on its files.
    lifetime.onEnd(await lockFolder(dir));
  } catch (error) {
    const url = await runningServerIn(dir).catch(() => undefined);
    if (url !== undefined) return url;
    throw new Error(
      `${errorMessage(error)}. If \`fraynet cluster\` runs on it, give --nats URL in place of --data, ` +
        'with the URL that it printed for its nats-server',
      { cause: error },
    );
  }
  const { url, stop } = await startNatsServer({ dataDir: dir, log });
  lifetime.onEnd(stop);
  return url;
}

/** With --ports_file_dir, nats-server writes its URL to a file that is named for its process. */
async function runningServerIn(dir: string): Promise<string | undefined> {
  for (const name of await readdir(dir)) {
    const pid = /_(\d+)\.ports$/.exec(name)?.[1];
    if (pid === undefined || processStat(Number(pid))?.ended !== false) continue;
    const ports: unknown = JSON.parse(await readFile(join(dir, name), 'utf8'));
    return z.object({ nats: z.array(z.string()) }).parse(ports).nats[0];
  }
  return undefined;
}
