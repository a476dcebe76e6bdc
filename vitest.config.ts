import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const api = (file: string): string => fileURLToPath(new URL(`packages/api/src/${file}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^fraynet$/, replacement: api('index.ts') },
      { find: /^fraynet\/server$/, replacement: api('server.ts') },
      { find: /^fraynet\/client$/, replacement: api('client.ts') },
    ],
  },
  test: {
    include: ['{proto,packages,services,tools,examples,scripts,infra}/**/*.test.ts'],
    // No test measures time; these only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
