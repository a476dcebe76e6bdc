// Bundles the workspace into dist/. The entries share chunks, so a game and the CLI see one copy of the framework.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = join(ROOT, 'dist');

/** The files that dist/ was made from, and those that it holds, each with its time of change. */
const STAMP = join(DIST, 'stamp.json');

const ENTRIES = {
  cli: 'tools/cli/src/main.ts',
  'game-hooks': 'tools/cli/src/game/game-hooks.ts',
  index: 'packages/api/src/index.ts',
  server: 'packages/api/src/server.ts',
  client: 'packages/api/src/client.ts',
  battle: 'examples/battle/src/server.ts',
};

/** @type {(file: string) => number | undefined} */
const changedAtMs = (file) => statSync(join(ROOT, file), { throwIfNoEntry: false })?.mtimeMs;

/** @returns {boolean} */
export function isBundleCurrent() {
  try {
    return Object.entries(JSON.parse(readFileSync(STAMP, 'utf8'))).every(([file, ms]) => changedAtMs(file) === ms);
  } catch {
    return false;
  }
}

/** @returns {Promise<void>} */
export async function bundle() {
  const { build } = await import('esbuild');
  const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const { outputFiles, metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: ENTRIES,
    outdir: DIST,
    chunkNames: 'chunks/[name]-[hash]',
    tsconfig: 'tsconfig.base.json',
    external: Object.keys(dependencies),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    metafile: true,
    write: false,
    logLevel: 'silent',
  });

  // Chunks go first, so that no entry ever names one that is not there yet.
  for (const { path, contents } of outputFiles.toSorted((a, b) => dirname(b.path).length - dirname(a.path).length)) {
    writeWhole(path, contents);
  }
  const written = new Set(outputFiles.map(({ path }) => path));
  for (const name of readdirSync(DIST, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.js') && !written.has(join(DIST, name))) rmSync(join(DIST, name), { force: true });
  }

  const files = ['package.json', 'scripts/bundle.mjs', ...Object.keys({ ...metafile.inputs, ...metafile.outputs })];
  writeWhole(STAMP, JSON.stringify(Object.fromEntries(files.map((file) => [file, changedAtMs(file)]))));
}

/**
 * Several commands may start, and build, at once. A rename shows none of them half a file.
 * @type {(path: string, contents: string | Uint8Array) => void}
 */
function writeWhole(path, contents) {
  const draft = `${path}.${process.pid}.draft`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(draft, contents);
  renameSync(draft, path);
}
