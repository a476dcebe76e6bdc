import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const api = (file: string): string => fileURLToPath(new URL(`packages/api/src/${file}`, import.meta.url));

/** These play in real time against real processes, and mostly wait. */
const REAL_TIME = [
  'tools/{cli,bots,bench,programs}/src/**/*.test.ts',
  'packages/{bus,cluster,rpc,store,telemetry,udp}/src/**/*.test.ts',
  'services/*/src/start-*.test.ts',
  '{scripts,infra}/**/*.test.ts',
];
const END_TO_END = 'tests/end-to-end/**/*.test.ts';
/** It runs beside no other of those: a zone that is kept waiting for a second is taken for dead. */
const FAILOVER = 'tests/end-to-end/failover.test.ts';
/** They replace modules, so each needs a process of its own. */
const MOCKING = ['tests/scenarios/known-cases/counters.test.ts', 'packages/rapier/src/**/*.test.ts'];

const CORES = availableParallelism();
const LAST = { sequence: { groupOrder: 2 }, maxWorkers: CORES + 1 };

// Nx sets this for its tasks. The processes that tests start would inherit it, and colour what the tests read.
delete process.env.FORCE_COLOR;

export default defineConfig({
  resolve: {
    alias: [
      { find: /^fraynet$/, replacement: api('index.ts') },
      { find: /^fraynet\/server$/, replacement: api('server.ts') },
      { find: /^fraynet\/client$/, replacement: api('client.ts') },
      { find: /^fraynet\/rapier$/, replacement: api('../../rapier/src/index.ts') },
      { find: /^fraynet\/testing$/, replacement: api('../../../packages/testing/src/studio/index.ts') },
    ],
  },
  test: {
    projects: [
      // Nx runs several projects at once, so each takes few workers.
      { extends: true, test: { name: 'real time', include: [...REAL_TIME, ...MOCKING], maxWorkers: 2 } },
      {
        extends: true,
        test: {
          name: 'end to end',
          include: [END_TO_END],
          exclude: [...configDefaults.exclude, FAILOVER],
          sequence: { groupOrder: 1 },
          maxWorkers: CORES + 2,
        },
      },
      { extends: true, test: { name: 'failover', include: [FAILOVER], ...LAST } },
      {
        extends: true,
        test: {
          name: 'logic',
          include: ['{packages,services,tools,examples,tests}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...REAL_TIME, ...MOCKING, END_TO_END],
          setupFiles: ['scripts/yield-cpu.ts'],
          // Loading and compiling the services anew for each file would take as long as the tests.
          isolate: false,
          // Vitest reads each imported name through a getter, which slows hot loops by a third. So Node loads the source.
          execArgv: ['--import', 'tsx'],
          server: { deps: { external: [/(?<!\.test|yield-cpu)\.ts$/] } },
          testTimeout: 400_000,
          ...LAST,
        },
      },
    ],
    // No test measures time; these only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
