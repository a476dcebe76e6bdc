import { packageRoot } from '@fraynet/telemetry/adapters';
import { folderWith, Fraynet, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { TINY_GAME, tinyServer } from './support/tiny-game.ts';

const TYPESCRIPT = { 'game.ts': `${TINY_GAME}\nexport enum Team { red }`, 'server.ts': tinyServer('game.js') };
const JAVASCRIPT = { 'game.js': TINY_GAME, 'server.js': tinyServer('game.js') };

test.each([
  ['TypeScript with no package.json', 'server.ts', TYPESCRIPT],
  ['TypeScript in an ES package', 'server.ts', { ...TYPESCRIPT, 'package.json': '{ "type": "module" }' }],
  ['JavaScript with no package.json', 'server.js', JAVASCRIPT],
  ['JavaScript in a CommonJS package', 'server.js', { ...JAVASCRIPT, 'package.json': '{ "type": "commonjs" }' }],
  [
    "TypeScript with its tsconfig's paths",
    'server.ts',
    {
      ...TYPESCRIPT,
      'server.ts': tinyServer('game').replace('./game', '~/game'),
      'tsconfig.json': '{ "compilerOptions": { "paths": { "~/*": ["./*"] } } }',
    },
  ],
])('runs %s, in a folder with no node_modules', async (_, file, files) => {
  const dev = new Fraynet('dev --port 0', { env: { FRAYNET_GAME: `${folderWith(files)}/${file}` } });
  await dev.says(/the tiny world starts/);
  expect(await dev.stop()).toMatchObject({ code: 0, messages: [] });
});

test("runs an example from its source, though the checkout's tsconfig points fraynet elsewhere", async () => {
  const dev = new Fraynet('dev --port 0', { env: { FRAYNET_GAME: `${packageRoot()}/examples/battle/src/server.ts` } });
  await dev.says(/Fraynet is ready/);
  expect(await dev.stop()).toMatchObject({ code: 0, messages: [] });
});

test.each([
  ['is missing', undefined, /cannot load the game server.ts: there is no such file/],
  ['does not parse', 'export const a = ;', /server.ts:1:17: ERROR: Unexpected ";"/],
  ['throws', 'export const a = 1;\nthrow new Error("no\\nmap");', /: no map, at .*server.ts:2:7/],
  ['imports what is not there', 'import "./none.ts";', /Cannot find module .*none.ts/],
  ['defines a bad game', TINY_GAME.replace('tickHz: 30', 'tickHz: 1'), /tickHz.*, at .*server.ts:3/],
  ['has no default export', TINY_GAME, /has no default export; end it with `export default defineServer/],
  ['exports the game in place of a server', `${TINY_GAME}\nexport default game;`, /is not a server/],
])('a module that %s ends with one message', async (_, source, message) => {
  const cwd = folderWith(source === undefined ? {} : { 'server.ts': source });
  const { code, stderr } = await run('dev --port 0 --game server.ts', { cwd });
  expect(stderr).toMatch(/^fraynet: .*\n$/);
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
});

test('a scenario that the game lacks is refused with those that it has', async () => {
  const cwd = folderWith({ ...TYPESCRIPT, 'plain.ts': "export { default } from './server.ts';" });
  expect(await run('dev --port 0 --bots 1 --game server.ts --scenario toString', { cwd })).toMatchObject({
    code: 2,
    stderr: 'fraynet: the game server.ts has no scenario "toString"; it has idle, firing\n',
  });
  expect(await run('dev --port 0 --bots 1 --game plain.ts', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('has no bots; add `export const bots')],
  });
});
