// Which store a tool's --data and --nats name. Nothing here creates or changes anything.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, WORLD_BUCKETS } from '@fraynet/platform';
import { SETTINGS, type Settings } from '../settings/table.ts';
import { fileProblem } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';

export type StorePlace =
  | { readonly sort: 'nats' }
  /** The journals of `fraynet dev`, or the files of the nats-server that `fraynet cluster` starts. */
  | { readonly sort: 'embedded' | 'cluster'; readonly dir: string };

export interface PlaceOptions {
  /** The sort of store to make in a folder that has none. Without it, such a folder is an error. */
  readonly create?: 'embedded' | 'cluster';
  /** The command line, which tells a flag from a variable or a key of --config. Default: this process's. */
  readonly argv?: readonly string[];
}

/** A tool must not guess between two worlds, so whatever could mean either is an error. */
export function findStore(settings: Pick<Settings, 'data' | 'nats'>, options: PlaceOptions = {}): StorePlace {
  const { data, nats } = settings;
  const { create, argv = process.argv } = options;
  const isFlag = (flag: string): boolean => argv.some((word) => word === flag || word.startsWith(`${flag}=`));
  if (nats !== undefined && (isFlag('--nats') || !isFlag('--data'))) {
    if (isFlag('--data') || (!isFlag('--nats') && data !== SETTINGS.data.default))
      throw new UsageError(`--data ${data} and --nats both name a store; give just one of them as a flag`);
    if (create === 'cluster') throw new UsageError('--cluster is for a folder; give --data, or leave it out');
    return { sort: 'nats' };
  }

  // The store's own folder may be named too, which is how to choose where there are two.
  const own = sortIn(data);
  if (own === 'embedded' && create === 'cluster')
    throw new UsageError(`${data} holds the store of \`fraynet dev\`; choose another --data, or leave --cluster out`);
  if (own) return { sort: own, dir: data };
  const places = {
    embedded: { sort: 'embedded', dir: join(data, 'store') },
    cluster: { sort: 'cluster', dir: join(data, 'nats') },
  } as const;
  if (create === 'cluster') return places.cluster;
  const found = Object.values(places).filter(({ sort, dir }) => sortIn(dir) === sort);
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

function sortIn(dir: string): 'embedded' | 'cluster' | undefined {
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
