// Bundles the workspace into dist/. The entries share chunks, so a game and the CLI see one copy of the framework.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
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
  'client-browser': 'packages/api/src/browser/client.ts',
  rapier: 'packages/rapier/src/index.ts',
  battle: 'tools/cli/src/game/default-game.ts',
  'battle-view': 'examples/battle/src/view.ts',
  'bench-probe': 'tools/cli/src/bench/probe.ts',
  'bench-game': 'tools/cli/src/bench/bench-game.ts',
  'bench-baseline': 'tools/cli/src/bench/baseline-main.ts',
  viewer: 'tools/viewer/src/live/start-viewer.ts',
  'replay-viewer': 'tools/viewer/src/replay/start-replay.ts',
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
  const { rolldown } = await import('rolldown');
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  // Colyseus is the benchmark's alone, which loads it where it is installed.
  const packages = [...Object.keys({ ...dependencies, ...peerDependencies }), '@colyseus'];
  const build = await rolldown({
    cwd: ROOT,
    input: ENTRIES,
    tsconfig: 'tsconfig.base.json',
    external: (id) => packages.some((name) => id === name || id.startsWith(`${name}/`)),
    platform: 'node',
    transform: { target: 'node20' },
    // Hot loops name their offsets and masks. As literals they cost nothing, where V8 would load each from its module.
    optimization: { inlineConst: { mode: 'all', pass: 4 } },
    logLevel: 'silent',
  });
  const { output } = await build.generate({ format: 'esm', chunkFileNames: 'chunks/[name]-[hash].js' });
  const inputs = await build.watchFiles;
  await build.close();

  const written = new Set();
  const chunks = output.filter((file) => file.type === 'chunk');
  // Entries go last, so that none ever names a chunk that is not there yet.
  for (const { fileName, code } of chunks.toSorted((a, b) => Number(a.isEntry) - Number(b.isEntry))) {
    writeWhole(join(DIST, fileName), code);
    written.add(join(DIST, fileName));
  }
  for (const name of readdirSync(DIST, { recursive: true, encoding: 'utf8' })) {
    if (name.endsWith('.js') && !written.has(join(DIST, name))) rmSync(join(DIST, name), { force: true });
  }

  const files = ['package.json', 'scripts/bundle.mjs', ...[...inputs, ...written].map((file) => relative(ROOT, file))];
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
