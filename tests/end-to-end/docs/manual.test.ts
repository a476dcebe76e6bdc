// The game and the client that the manual shows, taken from its pages and used as a studio would use them.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { folderWith, Fraynet, KEY_HEX, run } from '@fraynet/test-support';
import { component, defineGame, q } from 'fraynet';
import { connect } from 'fraynet/client';
import { createToken } from 'fraynet/server';
import { expect, test } from 'vitest';

const tool = (name) => join(packageRoot(), 'node_modules/.bin', name);
const execute = promisify(execFile);

function studioFolder() {
  const pages = ['game-api', 'client'].map((page) => readFileSync(join(packageRoot(), `docs/${page}.md`), 'utf8'));
  const examples = [...pages.join('').matchAll(/```ts\n\/\/ ([\w-]+\.ts)\n(.*?)```/gs)].map(([, name, code]) => [
    name,
    code,
  ]);
  expect(examples.map(([name]) => name)).toEqual(['game.ts', 'server.ts', 'client.ts']);
  const cwd = folderWith({ ...Object.fromEntries(examples), 'package.json': '{ "type": "module" }' });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageRoot(), join(cwd, 'node_modules/fraynet'));
  return cwd;
}

async function serve(cwd, flags = '') {
  const dev = new Fraynet(`dev --port 0 --key-file good.key --game server.ts ${flags}`, { cwd });
  return { dev, gateway: await dev.says(/^dev +pid \d+ +(\S+)/m) };
}

test.each(['127.0.0.1', '::1'])('the client plays the game at %s, and its token then is spent', async (host) => {
  const cwd = studioFolder();
  const { gateway } = await serve(cwd, `--host ${host}`);
  const token = (await run(`token --key-file good.key --gateway ${gateway} --account ann`, { cwd })).stdout.trim();
  const play = () => execute(tool('tsx'), ['client.ts', token], { cwd });
  expect((await play()).stdout).toBe('bought: true\nended: left with 43 gold\n');
  await expect(play()).rejects.toThrow('could not connect: no-response');
});

test("a backend's token gets as far as the game's schema, and a broken one is refused at once", async () => {
  const { gateway } = await serve(studioFolder());
  const game = defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
    input: {},
    step() {},
  });
  const token = createToken({ privateKey: KEY_HEX, gateways: [gateway], account: 'ann' });
  await expect(connect(game, { token })).rejects.toMatchObject({ name: 'ConnectError', reason: 'schema-mismatch' });
  await expect(connect(game, { token: 'not a token' })).rejects.toMatchObject({ reason: 'token-invalid' });
  expect(() => createToken({ privateKey: 'abc', gateways: [gateway], account: 'ann' })).toThrow('64 hex digits');
});
