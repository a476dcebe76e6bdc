import { builtinModules } from 'node:module';
import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createProjectGraphAsync } from 'nx/src/devkit-exports.js';
import tseslint from 'typescript-eslint';

// The boundary rule reads Nx's cached project graph, and without one it passes everything.
await createProjectGraphAsync();

const PACKAGES = ['schema', 'transport', 'replication', 'world', 'rooms', 'client', 'platform'];

/** The layers that each layer may import. A package names its own in the tags of its package.json. */
const LAYERS = {
  schema: [],
  transport: [],
  proto: [],
  platform: ['transport'],
  world: ['schema', 'transport'],
  replication: ['schema', 'transport'],
  rooms: ['schema', 'transport', 'replication'],
  client: ['schema', 'transport', 'replication', 'rooms'],
  control: ['proto', 'transport', 'platform'],
  service: ['proto', ...PACKAGES.filter((layer) => layer !== 'client')],
  rapier: ['schema', 'world'],
  api: PACKAGES,
  example: ['api', 'rapier'],
  tool: [...PACKAGES, 'proto', 'control', 'service', 'rapier', 'api', 'example', 'tool'],
};

const TESTS = ['**/*.test.ts', '**/testing/**', '**/fixtures/**'];

/** Code that also runs in a browser. */
const PORTABLE = ['packages/{schema,transport,replication,world,rooms,client,rapier}/src/**', 'proto/src/**'];

/** The thin shells that wire cores to sockets and clocks. */
const SHELLS = ['services/*/src/start-*.ts', 'packages/client/src/udp-adapter.ts', 'packages/client/src/browser/**'];

const NO_NODE = 'This code also runs in browsers. Let an adapter pass in what it needs.';
const NO_CLOCK = 'A core must replay from a seed. Take the time and randomness as arguments.';

function boundaries(layers) {
  const tag = (layer) => `layer:${layer}`;
  const depConstraints = Object.entries(layers).map(([layer, allowed]) => ({
    sourceTag: tag(layer),
    onlyDependOnLibsWithTags: allowed.map(tag),
  }));
  return { '@nx/enforce-module-boundaries': ['error', { depConstraints }] };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/build/', '.nx/', '.tools/', '.fraynet/', 'proto/src/generated/']),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    name: 'scripts',
    files: ['**/*.mjs'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    name: 'source',
    files: ['{proto,packages/*,services/*,tools/*,examples/*,template}/src/**/*.ts'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { project: ['./tsconfig.json', './tsconfig.browser.json'], tsconfigRootDir: import.meta.dirname },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowAny: false, allowNullish: false }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      // Hot paths index typed arrays, as an iterator may allocate.
      '@typescript-eslint/prefer-for-of': 'off',
    },
  },
  {
    name: 'tests',
    files: TESTS,
    // In a test, a missing value fails the test either way.
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  { name: 'imports point down', plugins: { '@nx': nx }, rules: boundaries(LAYERS) },
  {
    name: "the gateway never knows the game's schema",
    files: ['services/gateway/**'],
    rules: boundaries({ service: ['proto', 'transport', 'platform'] }),
  },
  {
    name: 'examples use the public API alone',
    files: ['{examples/*,template}/src/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            { regex: '^(?!\\.|fraynet(/server|/client|/rapier)?$)', message: 'An example imports only fraynet.' },
          ],
        },
      ],
    },
  },
  {
    name: 'portable code needs no Node',
    files: PORTABLE,
    ignores: [...TESTS, ...SHELLS],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: `^(node:.*|${builtinModules.join('|')})$`, message: NO_NODE }] },
      ],
    },
  },
  {
    name: 'cores read no clock',
    files: [...PORTABLE, 'services/*/src/**'],
    ignores: [...TESTS, ...SHELLS],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['setTimeout', 'setInterval', 'setImmediate', 'performance'].map((name) => ({ name, message: NO_CLOCK })),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now', message: NO_CLOCK },
        { object: 'Math', property: 'random', message: NO_CLOCK },
        { object: 'process', property: 'hrtime', message: NO_CLOCK },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: NO_CLOCK },
        { selector: 'ImportDeclaration[source.value=/^(node:)?(timers|perf_hooks)/]', message: NO_CLOCK },
      ],
    },
  },
);
