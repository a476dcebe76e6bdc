// Real processes on a store that is another world's.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestCodec } from '@fraynet/store';
import { openFileStore } from '@fraynet/store/adapters';
import { eventually, folderWith, Fraynet, run, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const gameNamed = (name: string, more = ''): string => `
  import { component, defineGame, q } from 'fraynet';
  import { defineServer } from 'fraynet/server';
  const body = component({ position: q.vec3({ step: 1 }) });
  const game = defineGame({ name: '${name}', entities: { player: { body } }, input: {}, step() {} });
  export default defineServer(game, { onStart: () => console.log('${name} begins') });
  ${more}`;

const GAMES = { 'original.mjs': gameNamed('original'), 'other.mjs': gameNamed('other') };
const REFUSAL =
  /^fraynet: the store holds the game "original" with protocol id 1, but this process is for the game "other"/;

async function ready(line: string, cwd: string): Promise<Fraynet> {
  const server = new Fraynet(`${line} --port 0`, { cwd });
  await server.says(/Fraynet is ready/);
  return server;
}

test.each([
  ['dev', 'dev --watch', 'run `fraynet dev --fresh --game other.mjs`'],
  ['cluster --lobbies 0', 'cluster --lobbies 0', '--namespace'],
])('after "%s", "%s" refuses another game in one line, and adopts it when told', async (first, line, advice) => {
  const cwd = folderWith(GAMES);
  await (await ready(`${first} --game original.mjs`, cwd)).stop();
  const { code, messages } = await run(`${line} --game other.mjs --port 0`, { cwd });
  expect([code, messages]).toEqual([1, [expect.stringMatching(REFUSAL)]]);
  expect(messages[0]).toContain(advice);

  const adopted = await ready(`${line} --game other.mjs ${/--adopt \w+/.exec(messages[0])![0]}`, cwd);
  expect(await adopted.stop()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('other begins') });
});

test('`dev --fresh --watch` sets the old world aside once, and shows the refusal of a renamed game', async () => {
  const cwd = folderWith(GAMES);
  const old = await ready('dev --game other.mjs', cwd);
  expect((await run('dev --game original.mjs --fresh --port 0', { cwd })).messages).toEqual([
    expect.stringContaining('in use'),
  ]);
  await old.stop();

  const dev = await ready('dev --game original.mjs --fresh --watch', cwd);
  expect(existsSync(join(cwd, await dev.says(/Moved the old store to (\S+)\. /), 'regions.kv'))).toBe(true);
  writeFileSync(join(cwd, 'original.mjs'), gameNamed('original', '// An edit.'));
  await dev.says(/Reloaded the game/);
  expect(dev.stdout.match(/original begins/g)).toHaveLength(1);
  expect(readdirSync(join(cwd, '.fraynet')).filter((name) => name.startsWith('store'))).toHaveLength(2);

  writeFileSync(join(cwd, 'original.mjs'), gameNamed('other'));
  await dev.says(/holds the game "original".*--adopt \w+\nWaiting for a change/);
});

test('zones need no protocol id, but are held to one that they are given; a namespace is another world', async () => {
  const { url } = await testNatsServer();
  const cwd = folderWith(GAMES);
  const shared = `--nats ${url} --key-file good.key`;
  const good = ['gateway --protocol-id 5', 'lobby --protocol-id 5 --grpc-port 0', 'zone --game original.mjs'];
  const services = [...good, 'zone --game other.mjs --namespace b'].map(
    (line) => new Fraynet(`${line} ${shared} --port 0`, { cwd }),
  );
  await Promise.all(services.map((service) => service.says(/opened the world/)));
  await Promise.all([services[2].says(/original begins/), services[3].says(/other begins/)]);

  for (const line of ['aoi --game original.mjs --protocol-id 1', 'gateway', 'zone --game other.mjs']) {
    const { code, messages } = await run(`${line} ${shared} --port 0`, { cwd });
    expect([code, messages]).toEqual([
      1,
      [expect.stringContaining('holds the game "original" with protocol id 5, but')],
    ]);
  }
});

test("without --game, `dev` and `cluster` leave alone a released store of a studio's game", async () => {
  const [cwd, { url }] = [folderWith(), await testNatsServer()];
  const files = await openFileStore(join(cwd, '.fraynet/store'));
  const { store } = await testNatsClient(url);
  const manifest = manifestCodec.encode({ version: 1, epoch: 1, clusterHash: '0123456789abcdef' });
  for (const each of [files, store]) await (await each.bucket('regions')).put('0', manifest);
  await files.close();
  const names = readdirSync(join(cwd, '.fraynet/store'));

  for (const line of ['dev', `cluster --lobbies 0 --nats ${url}`]) {
    const { code, messages } = await run(`${line} --port 0`, { cwd });
    expect([code, messages]).toEqual([1, [expect.stringMatching(/0123456789abcdef, but with no --game/)]]);
  }
  expect([readdirSync(join(cwd, '.fraynet/store')), await store.find('world')]).toEqual([names, undefined]);
});

test.each(['cluster --lobbies 0', 'dev --watch'])('"%s" exits 1 if a child fails as it stops', async (line) => {
  const failure = "process.on('exit', () => process.argv[2] === 'aoi' || process.reallyExit(1));";
  const server = await ready(
    `${line} --game original.mjs`,
    folderWith({ 'original.mjs': gameNamed('original', failure) }),
  );
  await eventually(() => expect(server.stdout).toContain('original begins'));
  expect(await server.stop()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('peak RSS MB'),
    messages: [expect.stringMatching(/^fraynet: .*(zone-1|dev) ended with code 1$/)],
  });
});
