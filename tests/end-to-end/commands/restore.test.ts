import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openFileStore, writeBackup } from '@fraynet/store/adapters';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, run, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { SHOP_ENV } from '../support/clients.ts';

const SAMPLE = join(packageRoot(), 'tests/samples/sets/1/store.json');

async function* players(count: number) {
  const writes = Array.from({ length: count }, (_, index) => ({
    key: `a${index}`,
    value: Buffer.from('{}'.padEnd(999)),
  }));
  yield { bucket: 'players', writes, share: 1 };
}

test("a release's store goes from a folder through a stopped cluster to a namespace, byte for byte", async () => {
  const cwd = folderWith();
  const stored = Object.entries(JSON.parse(readFileSync(SAMPLE, 'utf8'))).map(([place, { text, base64 }]) => ({
    bucket: place.slice(0, place.indexOf('/')),
    key: place.slice(place.indexOf('/') + 1),
    value: text === undefined ? Buffer.from(base64, 'base64') : Buffer.from(text),
  }));
  const release = await openFileStore(join(cwd, '.fraynet/store'));
  for (const { bucket, key, value } of stored) await (await release.bucket(bucket)).put(key, value);
  await release.close();
  const files = readdirSync(join(cwd, '.fraynet/store'));

  const { url } = await testNatsServer();
  for (const line of [
    'backup new/first',
    'restore new/first --data moved --cluster',
    'backup second --data moved',
    `restore second --nats ${url} --namespace eu`,
  ])
    expect(await run(line, { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`${stored.length} entries`),
    });
  expect(readdirSync(join(cwd, '.fraynet/store'))).toEqual(files);

  const kv = (await testNatsClient(url)).connection.jetstream().views;
  for (const { bucket, key, value } of stored) {
    const found = await (await kv.kv(`fraynet_eu_${bucket}`, { bindOnly: true })).get(key);
    expect(Buffer.from(found.value)).toEqual(value);
  }
  expect(await run('restore second', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('already holds a world')],
  });
});

test('a bad file, or a folder with no world, is named and creates nothing', async () => {
  const cwd = folderWith();
  await writeBackup(join(cwd, 'sound'), players(100));
  writeFileSync(join(cwd, 'cut'), readFileSync(join(cwd, 'sound')).subarray(0, -1));
  const cases = {
    'restore cut': 'cannot restore cut: it is damaged (it is cut short); use another copy. Nothing was written',
    'restore good.key': 'cannot restore good.key: it is not a Fraynet backup',
    'restore absent': 'cannot restore absent: there is no such file',
    'backup new/file --data typo': 'no world is stored in typo',
  };
  for (const [line, message] of Object.entries(cases))
    expect(await run(line, { cwd })).toMatchObject({ code: 1, messages: [expect.stringContaining(message)] });
  expect(readdirSync(cwd).sort()).toEqual(['cut', 'good.key', 'sound']);
});

test('`dev` refuses a store whose restore was killed, until that is run again', async () => {
  const cwd = folderWith();
  await writeBackup(join(cwd, 'large'), players(100_000));
  await writeBackup(join(cwd, 'small'), players(1));
  const journal = join(cwd, '.fraynet/store/players.kv');
  const restore = new Fraynet('restore large', { cwd });
  await eventually(() => expect(existsSync(journal) && statSync(journal).size > 1000).toBe(true));
  await restore.stop('SIGKILL');

  const refusal = { code: 1, messages: [expect.stringContaining('the store is half restored')] };
  expect(await run('dev --port 0', { cwd, env: SHOP_ENV })).toMatchObject(refusal);
  expect((await run('restore small', { cwd })).code).toBe(0);
  await new Fraynet('dev --port 0', { cwd, env: SHOP_ENV }).says(/is ready/);
});

test.each([
  ['a/store', 'dev', 'store/players.kv'],
  ['a/nats/', 'cluster', 'nats/jetstream'],
])(
  'a restore into %s, which is gone, lands where `%s` looks, and says how to start it',
  async (data, command, made) => {
    const cwd = folderWith();
    await writeBackup(join(cwd, 'small'), players(1));
    const { stdout } = await run(`restore small --data ${data}`, { cwd });
    expect(existsSync(join(cwd, 'a', made))).toBe(true);
    expect(stdout).toContain(`To start it, run \`fraynet ${command} --data a --game FILE\``);
  },
);

test('`dev` and `cluster` warn when they begin a world beside another, and only then', async () => {
  const cwd = folderWith();
  await writeBackup(join(cwd, 'small'), players(1));
  await run('restore small --data a', { cwd });
  async function warningOf(line: string): Promise<string | undefined> {
    const server = new Fraynet(`${line} --port 0 --key-file good.key`, { cwd, env: SHOP_ENV });
    await server.says(/is ready/);
    return /a new world begins in [^"]+/.exec((await server.stop()).stderr)?.[0];
  }
  const advice = 'although a/store holds one. If you meant that one, stop and run `fraynet dev --data a`';
  expect(await warningOf('cluster --lobbies 0 --data a')).toBe(`a new world begins in a/nats, ${advice}`);
  expect(await warningOf('dev --data a/store')).toBe(`a new world begins in a/store/store, ${advice}`);
  expect(await warningOf('dev --data a')).toBeUndefined();
});
