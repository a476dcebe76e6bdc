// Where worlds are stored: which store --data and --nats name, and how `dev --fresh` sets one aside.
import { existsSync, readdirSync } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { lockFolder, WORLD_BUCKETS } from '@fraynet/store/adapters';
import { errorCode, errorMessage, type Log } from '@fraynet/telemetry';
import { shellWords } from '@fraynet/text';
import { fileProblem, UsageError } from '../errors.ts';
import type { Resolved } from '../settings/resolve-settings.ts';
import { keyOf, SETTINGS } from '../settings/table.ts';
import type { Terminal } from '../terminal.ts';

/** The command that keeps each sort of store, and the folder of its --data that it keeps it in. */
const FOLDER_SORTS = {
  embedded: { command: 'dev', folder: 'store' },
  cluster: { command: 'cluster', folder: 'nats' },
} as const;

type FolderSort = keyof typeof FOLDER_SORTS;

/** The journals of `fraynet dev`, or the files of the nats-server that `fraynet cluster` starts. */
interface FolderPlace {
  readonly sort: FolderSort;
  readonly dir: string;
}

export type StorePlace = { readonly sort: 'nats' } | FolderPlace;

export interface PlaceOptions {
  /** The sort of store to make in a folder that has none. Without it, such a folder is an error. */
  readonly create?: FolderSort;
}

/** Creates and changes nothing. Settings that could mean either of two worlds are an error. */
export function findStore(
  { settings: { data, nats }, given }: Pick<Resolved<'data' | 'nats'>, 'settings' | 'given'>,
  { create }: PlaceOptions = {},
): StorePlace {
  const [isDataFlag, isNatsFlag] = [given.get('data') === 'flag', given.get('nats') === 'flag'];
  if (nats !== undefined && (isNatsFlag || !isDataFlag)) {
    if (isDataFlag || (!isNatsFlag && data !== SETTINGS.data.default))
      throw new UsageError(`--data ${data} and --nats both name a store; give just one of them as a flag`);
    if (create === 'cluster') throw new UsageError('--cluster is for a folder; give --data, or leave it out');
    return { sort: 'nats' };
  }

  // The store's own folder may be named too, which is how to choose where there are two.
  const places = placesIn(data);
  const found = Object.values(places).filter(isPresent);
  const own = sortIn(data) ?? (create && found.length === 0 ? sortNamedBy(data) : undefined);
  if (own === 'embedded' && create === 'cluster')
    throw new UsageError(`${data} is for the store of \`fraynet dev\`; choose another --data, or leave --cluster out`);
  if (own) return { sort: own, dir: data };
  if (create === 'cluster') return places.cluster;
  if (found.length > 1) {
    throw new UsageError(
      `${data} holds two worlds; give --data ${places.embedded.dir} for that of \`fraynet dev\`, ` +
        `or --data ${places.cluster.dir} for that of \`fraynet cluster\``,
    );
  }
  if (found.length === 1) return found[0];
  if (create) return places[create];
  throw new Error(`no world is stored in ${data}; correct --data, or give --nats`);
}

/** How to run the world in a folder, as a sentence without its full stop. `flags` go at the end of the command. */
export function howToStart({ sort, dir }: FolderPlace, flags: readonly string[] = []): string {
  const { command, folder } = FOLDER_SORTS[sort];
  const line = (data: string): string => `\`${shellWords(['fraynet', command, '--data', data, ...flags])}\``;
  if (sortNamedBy(dir) !== sort) return `move ${dir} to DIR/${folder}, and run ${line('DIR')}`;
  return `run ${line(dirname(basename(dir) === folder ? dir : resolve(dir)))}`;
}

/** Call it before `dev` or `cluster` opens its store. A new world beside an old one is more often a slip than meant. */
export function warnOfOtherWorld(data: string, sort: FolderSort, log: Log): void {
  try {
    const places = placesIn(data);
    if (isPresent(places[sort])) return;
    const own = sortIn(data);
    const other = own ? { sort: own, dir: data } : Object.values(places).find(isPresent);
    if (!other) return;
    log.warn(
      { other: other.dir },
      `a new world begins in ${places[sort].dir}, although ${other.dir} holds one. If you meant that one, stop and ${howToStart(other)}`,
    );
  } catch (error) {
    // Opening the store reports what is wrong with a folder that cannot be read.
    log.debug({ err: error }, 'cannot look for other worlds in --data');
  }
}

/** Where `dev` and `cluster` keep their stores. */
export function placesIn(data: string): Record<FolderSort, FolderPlace> {
  const place = (sort: FolderSort): FolderPlace => ({ sort, dir: join(data, FOLDER_SORTS[sort].folder) });
  return { embedded: place('embedded'), cluster: place('cluster') };
}

function isPresent({ sort, dir }: FolderPlace): boolean {
  return sortIn(dir) === sort;
}

function sortNamedBy(dir: string): FolderSort | undefined {
  return (['embedded', 'cluster'] as const).find((sort) => FOLDER_SORTS[sort].folder === basename(resolve(dir)));
}

function sortIn(dir: string): FolderSort | undefined {
  try {
    const names = readdirSync(dir);
    if (WORLD_BUCKETS.some((bucket) => names.includes(`${bucket}.kv`))) return 'embedded';
    return names.includes('jetstream') ? 'cluster' : undefined;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    const problem = errorCode(error) === 'ENOTDIR' ? 'it is not a folder' : fileProblem(error);
    throw new Error(`cannot look for a world in ${dir}: ${problem}; correct --data`, { cause: error });
  }
}

/** The command line that begins a new world of the same game, in the same folder. */
export function afreshCommand({ texts }: Pick<Resolved<never>, 'texts'>): string {
  const flags = (['game', 'data', 'protocolId'] as const).flatMap((name) => {
    const text = texts[name];
    return text === undefined || text === SETTINGS[name].default ? [] : [`--${keyOf(name)}`, text];
  });
  return shellWords(['fraynet', 'dev', '--fresh', ...flags]);
}

/** Renames the store's folder, if there is one, and says where it now is. A store that is in use stays. */
export async function setStoreAside(data: string, terminal: Pick<Terminal, 'print'>): Promise<void> {
  const dir = placesIn(data).embedded.dir;
  if (!existsSync(dir) || (await readdir(dir)).length === 0) return;
  const unlock = await lockFolder(dir);
  const aside = `${dir}-${new Date().toISOString().replaceAll(':', '-')}`;
  try {
    await rename(dir, aside);
  } catch (cause) {
    throw new Error(`cannot move ${dir} aside (${errorMessage(cause)}); choose another --data`, { cause });
  } finally {
    await unlock();
  }
  terminal.print(`Moved the old store to ${aside}. To go back to it, stop and rename it to ${dir}.\n`);
}
