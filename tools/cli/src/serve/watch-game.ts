// `dev --watch`. Node cannot unload a module, so each version of the game is a `dev` in a process of its own. A new one
// loads the game while the old one still serves, and takes over the store and the ports only if that has worked.
import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';
import type { Invocation } from '../commands/command.ts';
import { UsageError } from '../errors.ts';
import { Child } from '../process/child.ts';
import { progressText, readyText, summaryText } from '../process/status.ts';
import type { SettingTexts } from '../settings/table.ts';
import { setStoreAside } from '../stored/store-place.ts';
import { viewCandidates } from './guest-view.ts';

const POLL_MS = 200;

export async function watchGame(invocation: Invocation<'game' | 'data'>): Promise<void> {
  const { settings, texts, switches, terminal, lifetime } = invocation;
  const { game } = settings;
  if (game === undefined) throw new UsageError('--watch needs --game, the server module whose files to watch');
  if (!existsSync(game)) throw new Error(`cannot load the game ${game}: there is no such file`);
  const files = new GameFiles(() => [game, ...viewCandidates(game).filter(existsSync).slice(0, 1)]);
  const children = new Set<Child>();
  let serving = undefined as Child | undefined;
  let ports: SettingTexts | undefined;
  let isFreshDue = switches.has('fresh');
  lifetime.onEnd(async () => {
    const [failure] = await Promise.all([serving?.stopAndCheck(), ...[...children].map((child) => child.stop())]);
    if (serving) terminal.print(summaryText([serving.status]));
    if (failure !== undefined) throw new Error(failure);
  });

  function report(problem: string): void {
    const meanwhile = serving ? 'The last good version runs on' : 'Waiting for a change';
    terminal.warn(`fraynet: ${problem}`);
    terminal.warn(`${meanwhile}.`);
  }

  async function reload(): Promise<void> {
    const problem = await lifetime.unlessStopped(replace());
    if (problem !== undefined) report(problem);
  }

  /** Resolves to why the files as they are cannot be served, if they cannot. */
  async function replace(): Promise<string | undefined> {
    const mistake = await files.scan();
    // If no version is serving, loading is tried anyway, as the scan may refuse what the loader accepts.
    if (mistake !== undefined && serving) return mistake;
    const next = new Child('dev', 'dev', { ...texts, ...ports }, terminal, { awaitsTurn: true });
    children.add(next);
    void next.ended.then(() => children.delete(next));
    const failure = await Promise.race([next.loaded, next.ended]);
    if (typeof failure === 'string') return failure;
    const unsaved = await serving?.stopAndCheck();
    // If this process is stopping, its end reports the same.
    if (lifetime.signal.aborted) return undefined;
    if (unsaved !== undefined) terminal.warn(`fraynet: ${unsaved}`);
    if (isFreshDue) await setStoreAside(settings.data, terminal);
    isFreshDue = false;
    serving = next;
    next.on('serving', (news) => {
      terminal.print(ports ? 'Reloaded the game.\n' : readyText([next.status]) + news.hints);
      ports = news.ports;
    });
    next.proceed();
    return undefined;
  }

  await reload();
  while (await lifetime.pause(POLL_MS)) {
    if (serving?.running === false) {
      if (serving.succeeded) return;
      const problem = await serving.ended;
      serving = undefined;
      // It never served, as when a port or a folder is in use, and no edit of the game would cure that.
      if (!ports) throw new Error(problem);
      report(problem);
    }
    // An editor may be saving several files.
    if (files.hasChanged && (await lifetime.pause(POLL_MS))) await reload();
    else if (serving && ports) terminal.progress(progressText([serving.status]));
  }
}

/**
 * The files that a game imports, and whether they have changed. It polls, since editors replace files in many ways,
 * and events do not cross every mount.
 */
class GameFiles {
  readonly #entries: () => string[];
  #files: string[] = [];
  #seen = new Map<string, string>();

  constructor(entries: () => string[]) {
    this.#entries = entries;
  }

  get hasChanged(): boolean {
    return [...this.#seen].some(([path, version]) => versionOf(path) !== version);
  }

  /** Follows the imports anew. Resolves to the first mistake in them, if there is one. */
  async scan(): Promise<string | undefined> {
    const { build } = await import('esbuild');
    const entryPoints = this.#entries().map((path) => resolve(path));
    // Read first, so that a save during the scan counts as a change.
    const before = new Map([...entryPoints, ...this.#files].map((path) => [path, versionOf(path)]));
    const watch = (paths: string[]): void => {
      this.#seen = new Map(paths.map((path) => [path, before.get(path) ?? versionOf(path)]));
    };
    try {
      const { metafile } = await build({
        entryPoints,
        bundle: true,
        packages: 'external',
        external: ['fraynet', '*.node'],
        platform: 'node',
        format: 'esm',
        outdir: 'unwritten',
        write: false,
        metafile: true,
        logLevel: 'silent',
      });
      this.#files = Object.keys(metafile.inputs).map((path) => resolve(path));
      watch(this.#files);
      return undefined;
    } catch (error) {
      const first = (error as Partial<BuildFailure>).errors?.at(0);
      if (!first) throw error;
      const { location, text } = first;
      this.#files = [...new Set([...before.keys(), ...(location ? [resolve(location.file)] : [])])];
      // The cure may be a file that does not exist yet.
      watch([...this.#files, ...this.#files.map(dirname)]);
      return location ? `${location.file}:${location.line}: ${text}` : text;
    }
  }
}

function versionOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.mtimeMs} ${stats.size} ${stats.ino}` : 'missing';
}
