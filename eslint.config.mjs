import { builtinModules } from 'node:module';
import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createProjectGraphAsync } from 'nx/src/devkit-exports.js';
import tseslint from 'typescript-eslint';

// The boundary rule reads Nx's cached project graph, and without one it passes everything.
await createProjectGraphAsync();

/** The packages that also run in a browser. */
const PORTABLE = ['schema', 'transport', 'replication', 'world', 'rooms', 'client', 'rapier'];
/** What every service is built on. None of it knows a game's schema. */
const SERVER = ['transport', 'telemetry', 'text', 'rpc', 'udp', 'bus', 'store', 'cluster'];
const SERVICES_USE = [...SERVER, 'schema', 'replication', 'world', 'rooms', 'replay'];

/** The layers that each layer may import. A package names its own in the tags of its package.json. */
const LAYERS = {
  schema: [],
  transport: [],
  proto: [],
  world: ['schema', 'transport'],
  replication: ['schema', 'transport'],
  rooms: ['schema', 'transport', 'replication'],
  client: ['schema', 'transport', 'replication', 'rooms'],
  rapier: ['schema', 'world'],
  telemetry: [],
  text: ['telemetry'],
  rpc: ['telemetry'],
  udp: ['transport', 'telemetry'],
  bus: ['proto', 'transport', 'telemetry'],
  store: ['proto', 'telemetry', 'bus'],
  cluster: ['proto', 'transport', 'telemetry', 'text', 'rpc', 'bus', 'store'],
  replay: ['proto', 'bus', 'store'],
  programs: ['telemetry'],
  service: SERVICES_USE,
  api: ['schema', 'transport', 'replication', 'world', 'rooms', 'client', 'telemetry', 'udp'],
  testing: [...SERVICES_USE, 'client', 'service', 'api'],
  example: ['api', 'rapier'],
  tool: [...SERVICES_USE, 'client', 'rapier', 'programs', 'service', 'api', 'testing', 'example', 'tool'],
  tests: ['*'],
};

/** Tests, and the code that only they use. The simulation is source: `fraynet sim` runs it. */
const TESTS = ['**/*.test.ts', '**/src/**/testing/**', '**/fixtures/**', 'tests/!(simulation)/**'];

const PORTABLE_FILES = `packages/{${PORTABLE.join(',')}}/src/**`;

/** The thin shells that wire cores to sockets and clocks. */
const SHELLS = [
  'services/*/src/start-*.ts',
  'packages/client/src/connect/udp-host.ts',
  'packages/client/src/browser/**',
];

const NO_NODE = 'This code also runs in browsers. Let an adapter pass in what it needs.';
const NO_CLOCK = 'A core must replay from a seed. Take the time and randomness as arguments.';
const NO_IO = 'A core does no I/O. Let its shell, in start-*.ts, pass in what it needs.';

/** `alsoAllowed` are layers that every layer may import. */
function boundaries(layers, alsoAllowed = []) {
  const depConstraints = Object.entries(layers).map(([layer, allowed]) => ({
    sourceTag: `layer:${layer}`,
    onlyDependOnLibsWithTags: [...allowed, ...alsoAllowed].map((other) => `layer:${other}`),
  }));
  // The tests' support starts real servers, so it imports some of the packages whose tests import it.
  const ignoredCircularDependencies = [['*', '@fraynet/test-support']];
  return { '@nx/enforce-module-boundaries': ['error', { depConstraints, ignoredCircularDependencies }] };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/build/', '.nx/', '.tools/', '.fraynet/', 'proto/generated/']),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    name: 'scripts',
    files: ['**/*.mjs'],
    languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } },
  },
  {
    name: 'source',
    files: ['{packages/*,services/*,tools/*,examples/*,template}/src/**/*.ts', 'tests/simulation/**/*.ts'],
    ignores: TESTS,
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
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
    name: "the template's own tsconfig.json is for a studio, who has the package installed",
    files: ['template/src/**/*.ts'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: false, project: './tsconfig.json' } },
  },
  {
    name: 'tests',
    files: TESTS,
    // In a test, a missing value fails the test either way.
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  { name: 'imports point down', plugins: { '@nx': nx }, rules: boundaries(LAYERS) },
  { name: "tests may import the tests' support", files: TESTS, rules: boundaries(LAYERS, ['tests']) },
  {
    name: "the aoi's tests read its batches as a client does",
    files: ['services/aoi/src/testing/**'],
    rules: boundaries(LAYERS, ['tests', 'client']),
  },
  {
    name: "the gateway never knows the game's schema",
    files: ['services/gateway/**'],
    rules: boundaries({ service: SERVER }, ['tests']),
  },
  {
    name: 'cores import no adapter',
    files: ['services/*/src/**'],
    ignores: [...TESTS, ...SHELLS],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex: '/adapters$', message: NO_IO }] }] },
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
    files: [PORTABLE_FILES],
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
    files: [PORTABLE_FILES, 'services/*/src/**'],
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
