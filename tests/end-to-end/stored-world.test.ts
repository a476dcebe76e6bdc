// What outlasts real processes: a full stop, a crash, and damage to the store.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, folderWith, Fraynet, run, testNatsClient } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { SHOP_ENV, shopper, tokenFor } from './support/clients.ts';
import { START_GOLD } from './support/shop-game.ts';

async function serve(line: string, cwd: string) {
  const server = new Fraynet(`${line} --port 0 --key-file good.key --data world`, { cwd, env: SHOP_ENV });
  const gateway = await server.says(/fraynet bots --gateway (\S+)/);
  return { server, login: (account) => shopper(tokenFor(account, gateway)) };
}

const signsOf = (client) =>
  [...client.entities.values()].flatMap(({ kind, id }) => (kind === 'sign' ? id : [])).sort((a, b) => a - b);

test.each(['dev', 'cluster --zones 2 --lobbies 0'])(
  'a full stop and start of "%s" brings back the world and its players',
  async (line) => {
    const cwd = folderWith();
    const first = await serve(line, cwd);
    const [ann, bob] = await Promise.all(['ann', 'bob'].map(first.login));
    await Promise.all([-5, 5].map((x) => ann.commands.plant({ x })));
    await eventually(() => expect(signsOf(ann)).toHaveLength(3));
    const signs = signsOf(ann);
    // None of this asks for a save. One player leaves before the stop, and one is there to the end.
    await bob.commands.find({ gold: 2 });
    bob.close();
    await ann.commands.find({ gold: 7 });
    expect(await first.server.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
    expect((await ann.closed).reason).toBe('server-shutdown');

    const second = await serve(line, cwd);
    const back = await Promise.all(['ann', 'bob', 'cy'].map(second.login));
    expect(back.map(({ self }) => self.purse.gold - START_GOLD)).toEqual([7, 2, 0]);
    await eventually(() => expect(signsOf(back[0])).toEqual(signs));
    expect(first.server.stderr + second.server.stderr).not.toMatch(/"level":"error"/);
  },
);

test('a purchase that finds the disk full is reported and never confirmed, and the one before it opens', async () => {
  const cwd = folderWith();
  const first = await serve('dev', cwd);
  const ann = await first.login('ann');
  await ann.commands.buy({ price: 30 });
  // From now on the kernel refuses to let any of its files grow.
  execFileSync('prlimit', ['--pid', String(first.server.pid), '--fsize=1']);
  const outcome = ann.commands.buy({ price: 5 }).catch(({ reason }) => reason);
  await first.server.says(/EFBIG.*cannot write a commit/);
  await first.server.stop('SIGKILL');
  ann.close();
  expect(await outcome).toBe('outcome-unknown');
  expect((await (await serve('dev', cwd)).login('ann')).self.purse.gold).toBe(START_GOLD - 30);
});

test('a confirmed purchase outlasts kill -9 of `dev`', async () => {
  const cwd = folderWith();
  const first = await serve('dev', cwd);
  const left = await (await first.login('ann')).commands.buy({ price: 30 });
  await first.server.stop('SIGKILL');
  const ann = await (await serve('dev', cwd)).login('ann');
  expect([left, ann.self.purse.gold]).toEqual([START_GOLD - 30, START_GOLD - 30]);
});

test('a confirmed purchase outlasts kill -9 of its zone, in the same session', async () => {
  const { server, login } = await serve('cluster --zones 2', folderWith());
  const ctl = async (line) =>
    JSON.parse((await run(`ctl ${line} --json ${await server.says(/ctl status (--server \S+)/)}`)).stdout);
  const ann = await login('ann');
  const [{ views }, { processes }] = await Promise.all([ctl('player ann'), ctl('status')]);
  const { processId } = views.find(({ role }) => role === 'zone');

  await ann.commands.buy({ price: 30 });
  process.kill(processes.find(({ id }) => id === processId).pid, 'SIGKILL');
  await server.says(/running a region from its last commit/);
  expect(await eventually(() => ann.commands.find({ gold: 0 }))).toBe(START_GOLD - 30);
});

test('a damaged file stops `dev` with its name, and is kept as it is', async () => {
  const cwd = folderWith();
  const { server, login } = await serve('dev', cwd);
  await (await login('ann')).commands.buy({ price: 30 });
  await server.stop();
  for (const name of ['players.kv', 'regions.kv']) {
    const path = join(cwd, 'world/store', name);
    const sound = readFileSync(path);
    const damaged = Buffer.from(sound);
    damaged[sound.length >> 1] ^= 1;
    writeFileSync(path, damaged);
    expect(await run('dev --port 0 --data world', { cwd, env: SHOP_ENV })).toMatchObject({
      code: 1,
      messages: [expect.stringMatching(new RegExp(`${name}.*damaged at byte \\d+`))],
    });
    expect(readFileSync(path)).toEqual(damaged);
    writeFileSync(path, sound);
  }
  expect((await (await serve('dev', cwd)).login('ann')).self.purse.gold).toBe(START_GOLD - 30);
});

test('a damaged player in JetStream is refused, reported and kept, and others play', async () => {
  const { server, login } = await serve('cluster --lobbies 0', folderWith());
  const players = await (await testNatsClient(await server.says(/nats:\/\/\S+/))).store.bucket('players');
  const revision = await players.put('ann', Buffer.from('{"format": 1, "acc'));
  await expect(login('ann')).rejects.toMatchObject({ reason: 'server-error' });
  await server.says(/"level":"error".*"account":"ann".*damaged, and is kept/);
  expect((await login('bob')).self.purse.gold).toBe(START_GOLD);
  expect((await players.get('ann')).revision).toBe(revision);
});
