import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { BuildFailure } from 'esbuild';

/**
 * The files that a game imports, and whether they have changed. It polls, since editors replace files in many ways,
 * and events do not cross every mount.
 */
export class GameFiles {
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
