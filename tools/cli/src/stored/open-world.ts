// Opens the world in --data or at --nats, for the commands that work on what is stored.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Bus } from '@fraynet/bus';
import { startNatsServer } from '@fraynet/programs';
import type { BackingStore, NatsAdapters, StoreContents } from '@fraynet/store';
import {
  connectNats,
  folderContents,
  lockFolder,
  natsContents,
  openFileStore,
  WORLD_BUCKETS,
} from '@fraynet/store/adapters';
import { errorMessage, type Log } from '@fraynet/telemetry';
import { lowerHeapHeadroom, processStat } from '@fraynet/telemetry/adapters';
import { z } from 'zod';
import { readNatsOptions } from '../credentials.ts';
import type { Resolved } from '../settings/resolve-settings.ts';
import { NATS_SETTINGS } from '../settings/table.ts';
import { findStore, type PlaceOptions, type StorePlace } from './store-place.ts';

/** What every command that opens a stored world takes. */
export const STORED_SETTINGS = ['data', ...NATS_SETTINGS] as const;

export interface WorldRequest extends Pick<Resolved<(typeof STORED_SETTINGS)[number]>, 'settings' | 'given'> {
  readonly log: Log;
}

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
  close(): Promise<void>;
}

/**
 * Without `options.create`, a folder or a NATS that has none of a world's buckets is an error, and is left as it is. To
 * check that the world is whole and of the right game, give its `store` to `openExistingWorld`.
 */
export async function openStoredWorld(request: WorldRequest, options: PlaceOptions = {}): Promise<StoredWorld> {
  lowerHeapHeadroom();
  const place = findStore(request, options);
  const opened =
    place.sort === 'embedded'
      ? openFolder(place.dir)
      : await (place.sort === 'nats' ? openNats(request) : openClusterFolder(place.dir, request));
  const { namespace } = request.settings;
  const hasNamespace = namespace !== undefined && place.sort !== 'embedded';
  const where = hasNamespace ? `${opened.where} under the namespace ${namespace}` : opened.where;
  try {
    const present = await Promise.all(WORLD_BUCKETS.map((bucket) => opened.hasBucket(bucket)));
    if (options.create === undefined && !present.includes(true)) {
      const flags = { nats: '--nats or --namespace', cluster: '--data or --namespace', embedded: '--data' };
      throw new Error(`no world is stored ${where}; correct ${flags[place.sort]}`);
    }
  } catch (error) {
    await opened.close();
    throw error;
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

function openFolder(dir: string): Opened {
  let opening: Promise<BackingStore> | undefined;
  const close = async (): Promise<void> => (await opening?.catch(() => undefined))?.close();
  const opened = (): Promise<BackingStore> => (opening ??= openFileStore(dir));
  const store: BackingStore = {
    bucket: async (name, options) => (await opened()).bucket(name, options),
    find: async (name) => (await opened()).find(name),
    clear: async (name, beforeRevision) => (await opened()).clear(name, beforeRevision),
    close,
  };
  return { ...folderContents(dir), where: `in ${dir}`, store, close };
}

async function openNats({ settings, log }: WorldRequest): Promise<Opened> {
  const nats = await connectNats({ ...(await readNatsOptions(settings)), log });
  return onNats(nats, `at ${nats.connection.getServer()}`);
}

function onNats(nats: NatsAdapters, where: string): Opened {
  return { ...natsContents(nats), where, store: nats.store, bus: nats.bus, close: () => nats.close() };
}

async function openClusterFolder(dir: string, { settings, log }: WorldRequest): Promise<Opened> {
  const options = await readNatsOptions(settings);
  const server = await reachServerOf(dir, log);
  try {
    const nats = await connectNats({ ...options, urls: [server.url], log });
    return { ...onNats(nats, `in ${dir}`), close: () => nats.close().finally(server.release) };
  } catch (error) {
    await server.release();
    throw error;
  }
}

/** The nats-server of the cluster that runs on a folder, or else one that is started for this command. */
async function reachServerOf(dir: string, log: Log): Promise<{ url: string; release: () => Promise<void> }> {
  let unlock: () => Promise<void>;
  try {
    // nats-server does not notice a second one on its files.
    unlock = await lockFolder(dir);
  } catch (error) {
    const url = await runningServerIn(dir).catch(() => undefined);
    if (url !== undefined) return { url, release: () => Promise.resolve() };
    throw new Error(
      `${errorMessage(error)}. If \`fraynet cluster\` runs on it, give --nats URL in place of --data, ` +
        'with the URL that it printed for its nats-server',
      { cause: error },
    );
  }
  try {
    const { url, stop } = await startNatsServer({ dataDir: dir, log });
    return { url, release: () => stop().finally(unlock) };
  } catch (error) {
    await unlock();
    throw error;
  }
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
