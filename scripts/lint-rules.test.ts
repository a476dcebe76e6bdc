import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, test } from 'vitest';

// The project's own configuration, less the rules that need each file to exist for the type checker.
const eslint = new ESLint({
  cwd: fileURLToPath(new URL('..', import.meta.url)),
  overrideConfig: tseslint.configs.disableTypeChecked,
});

async function brokenRules(filePath: string, code: string): Promise<(string | null)[]> {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test.each([
  ['packages/schema', '@fraynet/transport'],
  ['packages/transport', '@fraynet/bus'],
  ['packages/cluster', '@fraynet/schema'],
  ['packages/client', '@fraynet/world'],
  ['packages/client', '@fraynet/telemetry'],
  ['packages/world', '../../transport/src/index.ts'],
  ['services/zone', '@fraynet/aoi'],
  ['services/zone', '@fraynet/client'],
  ['services/gateway', '@fraynet/schema'],
  ['services/zone', '@fraynet/rapier'],
  ['packages/api', '@fraynet/rapier'],
  ['examples/battle', '@fraynet/world'],
])('%s may not import %s, even in a test', async (project, module) => {
  for (const file of ['a.ts', 'a.test.ts']) {
    expect(await brokenRules(`${project}/src/${file}`, `import '${module}';`)).toContain(
      '@nx/enforce-module-boundaries',
    );
  }
});

test.each([
  ['packages/client/src/a.ts', "import 'node:dgram';", 'no-restricted-imports'],
  ['packages/rooms/src/a.ts', "import 'fs';", 'no-restricted-imports'],
  ['examples/battle/src/a.ts', "import '@fraynet/api';", 'no-restricted-imports'],
  ['services/zone/src/a.ts', "import '@fraynet/store/adapters';", 'no-restricted-imports'],
  ['services/zone/src/a.ts', "import '@fraynet/test-support';", '@nx/enforce-module-boundaries'],
  ['services/zone/src/a.ts', 'Date.now();', 'no-restricted-properties'],
  ['packages/world/src/a.ts', 'Math.random();', 'no-restricted-properties'],
  ['services/aoi/src/a.ts', 'performance.now();', 'no-restricted-globals'],
  ['packages/transport/src/a.ts', 'setTimeout(Object);', 'no-restricted-globals'],
  ['services/gateway/src/a.ts', "import 'node:timers/promises';", 'no-restricted-syntax'],
])('%s may not hold %s', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

test.each([
  ['services/zone/src/a.ts', "import '@fraynet/schema';"],
  ['services/gateway/src/start-a.ts', "import '@fraynet/udp'; Date.now();"],
  ['packages/client/src/connect/udp-host.ts', "import 'node:dgram';"],
  ['packages/schema/src/a.test.ts', "import 'node:fs';"],
  ['services/zone/src/a.test.ts', "import '@fraynet/test-support';"],
  ['examples/battle/src/a.ts', "import 'fraynet/server';"],
])('%s may hold %s', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([]);
});
