import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const api = (file: string): string => fileURLToPath(new URL(`packages/api/src/${file}`, import.meta.url));

/** It needs the machine to itself: a zone that is kept waiting for a second is taken for dead. */
const FAILOVER = 'tools/cli/src/failover.test.ts';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^fraynet$/, replacement: api('index.ts') },
      { find: /^fraynet\/server$/, replacement: api('server.ts') },
      { find: /^fraynet\/client$/, replacement: api('client.ts') },
      { find: /^fraynet\/rapier$/, replacement: api('../../rapier/src/index.ts') },
    ],
  },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['{proto,packages,services,tools,examples,scripts,infra}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, FAILOVER],
        },
      },
      { extends: true, test: { name: 'failover', include: [FAILOVER], sequence: { groupOrder: 1 } } },
    ],
    // Vitest leaves a core idle by default, which is half of a 2-core machine.
    maxWorkers: '100%',
    // No test measures time; these only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
