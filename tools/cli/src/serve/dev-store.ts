// Where `dev` keeps its store, and how it begins a new one.
import { existsSync } from 'node:fs';
import { readdir, rename } from 'node:fs/promises';
import { lockFolder } from '@fraynet/store/adapters';
import { errorMessage } from '@fraynet/telemetry';
import { shellWords } from '../output/status-text.ts';
import type { Terminal } from '../output/terminal.ts';
import type { Resolved } from '../settings/resolve-settings.ts';
import { keyOf, SETTINGS } from '../settings/table.ts';
import { placesIn } from '../stored/store-place.ts';

export function storeDir(data: string): string {
  return placesIn(data).embedded.dir;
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
  const dir = storeDir(data);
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
