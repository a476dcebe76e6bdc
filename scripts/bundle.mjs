// Bundles the workspace into dist/. The entries share chunks, so a game and the CLI see one copy of the framework.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isCurrent, ROOT, writeStamp, writeWhole } from './stamp.mjs';

const DIST = join(ROOT, 'dist');
const STAMP = join(DIST, 'stamp.json');

const ENTRIES = {
  cli: 'tools/cli/src/main.ts',
  'game-hooks': 'tools/cli/src/game/game-hooks.ts',
  index: 'packages/api/src/index.ts',
  server: 'packages/api/src/server.ts',
  client: 'packages/api/src/client.ts',
  'client-browser': 'packages/api/src/browser/client.ts',
  rapier: 'packages/rapier/src/index.ts',
  testing: 'packages/testing/src/studio/index.ts',
  battle: 'tools/cli/src/game/default-game.ts',
  'battle-view': 'examples/battle/src/view.ts',
  'bench-probe': 'tools/bench/src/probe.ts',
  'bench-game': 'tools/bench/src/bench-game.ts',
  'bench-reply-times': 'tools/bench/src/reply-times.ts',
  'bench-baseline': 'tools/bench/src/baseline-main.ts',
  'sim-thread': 'tools/cli/src/sim/seed-thread.ts',
  viewer: 'tools/viewer/src/live/start-viewer.ts',
  'replay-viewer': 'tools/viewer/src/replay/start-replay.ts',
};

/** @returns {boolean} */
export function isBundleCurrent() {
  return isCurrent(STAMP);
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

  writeStamp(STAMP, ['package.json', 'scripts/bundle.mjs', ...inputs, ...written]);
}
