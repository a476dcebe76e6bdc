// Bundles the workspace into dist/. The entries share chunks, so a game and the CLI see one copy of the framework.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rolldown } from 'rolldown';

const ROOT = dirname(import.meta.dirname);
const DIST = join(ROOT, 'dist');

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
  'bench-probe': 'tools/bench/src/harness/probe.ts',
  'bench-game': 'tools/bench/src/battle/game.ts',
  'bench-reply-times': 'tools/bench/src/battle/reply-times.ts',
  'bench-baseline': 'tools/bench/src/baselines/main.ts',
  'bench-features': 'tools/bench/src/features/main.ts',
  'sim-thread': 'tools/cli/src/process/sim-thread.ts',
  viewer: 'tools/viewer/src/live/start-viewer.ts',
  'replay-viewer': 'tools/viewer/src/replay/start-replay.ts',
};

const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
// Colyseus and Playwright are the benchmarks' alone, which load them where they are installed.
const packages = [...Object.keys({ ...dependencies, ...peerDependencies }), '@colyseus', 'playwright-core'];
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
await build.close();

// A command may start from dist/ during a build. So each file appears whole, by a rename, and the entries go last.
const chunks = output.filter((file) => file.type === 'chunk');
mkdirSync(join(DIST, 'chunks'), { recursive: true });
for (const { fileName, code } of chunks.toSorted((a, b) => Number(a.isEntry) - Number(b.isEntry))) {
  const draft = join(DIST, `${fileName}.${process.pid}.draft`);
  writeFileSync(draft, code);
  renameSync(draft, join(DIST, fileName));
}
const written = new Set(chunks.map(({ fileName }) => join(DIST, fileName)));
for (const name of readdirSync(DIST, { recursive: true, encoding: 'utf8' }))
  if (name.endsWith('.js') && !written.has(join(DIST, name))) rmSync(join(DIST, name), { force: true });
