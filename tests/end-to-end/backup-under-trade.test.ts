// Backups of real processes, taken while bots trade, cross a border and log out, restore to the gold that there was.
import { randomInt } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { folderContents, writeBackup } from '@fraynet/store/adapters';
import { eventually, folderWith, Fraynet, run } from '@fraynet/test-support';
import { connect } from 'fraynet/client';
import { expect, onTestFinished, test } from 'vitest';
import { tokenFor } from './support/clients.ts';
import { START_GOLD, trade } from './support/trade-game.ts';

const env = { FRAYNET_GAME: fileURLToPath(new URL('support/trade-game.ts', import.meta.url)) };
const ACCOUNTS = Array.from({ length: 16 }, (_, index) => `trader-${index}`);
const ALL_GOLD = ACCOUNTS.length * START_GOLD;
const CLUSTER = 'cluster --zones 2 --lobbies 0';

async function serve(line: string, data: string, cwd: string) {
  const server = new Fraynet(`${line} --port 0 --key-file good.key --data ${data}`, { cwd, env });
  const gateway = await server.says(/fraynet bots --gateway (\S+)/);
  const online = new Set<Awaited<ReturnType<typeof connect<typeof trade>>>>();
  const frames = setInterval(() => online.forEach((client) => client.update(performance.now(), {})), 30);
  onTestFinished(() => (clearInterval(frames), online.forEach((client) => client.close())));
  async function login(account: string) {
    const client = await eventually(() => connect(trade, { token: tokenFor(account, gateway) }));
    online.add(client);
    return client;
  }
  return { server, online, login };
}

/** Each bot makes some trades, logs out with the last still under way, and comes back a little later. */
async function startTrading({ online, login }: Awaited<ReturnType<typeof serve>>) {
  const done = { give: 0, pay: 0, cross: 0, logout: 0 };
  let isTrading = true;
  onTestFinished(() => void (isTrading = false));
  const bots = (await Promise.all(ACCOUNTS.map(login))).map(async (client, index) => {
    while (isTrading) {
      for (let left = randomInt(2, 8); left >= 0; left--) {
        const sort = (['give', 'pay', 'cross'] as const)[randomInt(3)];
        const payment = { to: [...online][randomInt(online.size)].self.id, gold: randomInt(1, 5000) };
        const reply = sort === 'cross' ? client.commands.cross({}) : client.commands[sort](payment);
        const counted = reply.then((outcome) => outcome !== false && done[sort]++).catch(() => {});
        await (left > 0 ? counted : sleep(40));
      }
      online.delete(client);
      client.close();
      done.logout++;
      await sleep(randomInt(400));
      client = await login(ACCOUNTS[index]);
    }
  });
  return {
    /** Resolves once each sort of thing has been done that many more times. */
    async more(times: number) {
      const before = { ...done };
      await eventually(() => {
        for (const sort of Object.keys(done)) expect(done[sort], sort).toBeGreaterThanOrEqual(before[sort] + times);
      });
    },
    stop: () => ((isTrading = false), Promise.all(bots)),
  };
}

/** Restores a backup for that command, and counts every purse once what was under way has arrived. */
async function goldIn(file: string, line: string, cwd: string, isSettled = (gold: number) => gold === ALL_GOLD) {
  const data = `${file}-restored`;
  const restored = await run(`restore ${file} --data ${data} ${line === 'dev' ? '' : '--cluster'}`, { cwd });
  expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('the world of "trade"') });
  const { server, login } = await serve(line, data, cwd);
  const clients = await Promise.all(ACCOUNTS.map(login));
  let purses: number[] = [];
  const total = () => purses.reduce((sum, gold) => sum + gold, 0);
  for (let [counts, same] = [0, 0]; counts < 200 && (same < 8 || !isSettled(total())); counts++) {
    const before = purses.join();
    purses = await Promise.all(clients.map((client) => client.commands.count({})));
    same = purses.join() === before ? same + 1 : 0;
  }
  expect(new Set(purses).size).toBeGreaterThan(2);
  await server.stop('SIGKILL');
  return total();
}

test.each([
  ['dev', CLUSTER],
  [CLUSTER, 'dev'],
])('backups of "%s" under trade restore to the same gold, also for "%s"', async (line, otherLine) => {
  const cwd = folderWith();
  const world = await serve(line, 'world', cwd);
  const from = line === 'dev' ? '--data world' : `--nats ${await world.server.says(/nats:\/\/\S+/)}`;
  const trading = await startTrading(world);
  for (const file of ['first', 'second']) {
    await trading.more(10);
    expect(await run(`backup ${file} ${from}`, { cwd })).toMatchObject({ code: 0, messages: [] });
  }
  await trading.stop();
  await world.server.stop();
  expect([await goldIn('first', line, cwd), await goldIn('second', otherLine, cwd)]).toEqual([ALL_GOLD, ALL_GOLD]);
});

test('a copy that takes one bucket after another does not', async () => {
  const cwd = folderWith();
  const world = await serve('dev', 'world', cwd);
  const trading = await startTrading(world);
  await trading.more(10);
  await trading.stop();
  const { snapshot } = folderContents(join(cwd, 'world/store'));
  async function* playersThenTheRest() {
    for await (const batch of snapshot()) if (batch.bucket === 'players') yield batch;
    const [payer, payee, ...others] = world.online;
    await eventually(async () => expect(await payer.commands.pay({ to: payee.self.id, gold: 12_345 })).toBe(true));
    payer.close();
    // The payer's region forgets it within a few commits.
    for (let commits = 0; commits < 20; commits++) await Promise.all(others.map(({ commands }) => commands.cross({})));
    for await (const batch of snapshot()) if (batch.bucket !== 'players') yield batch;
  }
  await writeBackup(join(cwd, 'naive'), playersThenTheRest());
  await world.server.stop();
  expect(await goldIn('naive', 'dev', cwd, () => true)).not.toBe(ALL_GOLD);
});
