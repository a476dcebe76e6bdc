import { BusCodec, processSubject } from '@fraynet/bus';
import { eventually, folderWith, Fraynet, isRunning, run, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, test } from 'vitest';

async function readyCluster(flags: string): Promise<{ cluster: Fraynet; pids: Record<string, number> }> {
  const cluster = new Fraynet(`cluster --port 0 ${flags}`);
  await cluster.says(/fraynet bots .*\n/);
  const rows = [...cluster.stdout.matchAll(/^(\S+) +pid (\d+)/gm)];
  return { cluster, pids: Object.fromEntries(rows.map(([, name, pid]) => [name, Number(pid)])) };
}

test('comes up, sums up, and leaves no process behind', async () => {
  const { cluster, pids } = await readyCluster('--gateways 2 --zones 2 --aoi 1 --http-port 0');
  const names = ['gateway-1', 'gateway-2', 'zone-1', 'zone-2', 'aoi-1', 'lobby-1', 'nats-server'];
  expect(Object.keys(pids).filter((name) => isRunning(pids[name]))).toEqual(names);
  expect(cluster.stdout).toMatch(
    /fraynet bots --gateway 127\.0\.0\.1:\d+,127\.0\.0\.1:\d+ --key-file '.*private\.key'/,
  );
  const urls = cluster.stdout.match(/(?<=pid .*)http:\S+/g)!;
  expect(await Promise.all(urls.map(async (url) => (await fetch(`${url}/readyz`)).status))).toEqual([
    200, 200, 200, 200, 200, 200,
  ]);

  const status = await run(`${await cluster.says(/npx fraynet (ctl .*)/)} --json`);
  const listed = JSON.parse(status.stdout).processes.map(({ pid }) => pid);
  expect(listed.sort()).toEqual(
    names
      .slice(0, -1)
      .map((name) => pids[name])
      .sort(),
  );

  const { code, stdout, stderr, messages } = await cluster.stop();
  expect([code, messages]).toEqual([0, []]);
  expect(stderr).not.toMatch(/lost NATS|has ended/);
  for (const name of [...names, 'total']) expect(stdout).toMatch(new RegExp(`^${name} +[\\d.]+ +[1-9]\\d*$`, 'm'));
  expect(Object.values(pids).filter(isRunning)).toEqual([]);
});

test('gateways with their own aoi serve their players, and no report or batch crosses NATS', async () => {
  const nats = await testNatsServer();
  const { bus } = await testNatsClient(nats.url);
  const sorts = new Set<string>();
  const codec = new BusCodec('test', { publish() {}, drop() {} });
  const { cluster } = await readyCluster(`--nats ${nats.url} --gateways 2 --own-aoi on --aoi 0 --key-file good.key`);
  const ctl = await cluster.says(/npx fraynet (ctl .*)/);
  for (const { id } of JSON.parse((await run(`${ctl} --json`)).stdout).processes)
    bus.subscribe(processSubject(id), (bytes) => codec.receive(bytes, ({ body }) => sorts.add(body)));
  const gateways = await cluster.says(/--gateway (\S+)/);
  const bots = await run(`bots --gateway ${gateways} --key-file good.key --count 6 --seconds 1`);
  expect(bots.code).toBe(0);
  expect([...sorts].filter((sort) => /regionState|reports|batches/.test(sort))).toEqual(['regionState']);
  const { code, stdout } = await cluster.stop();
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^aoi sends +[1-9]/m)]);
  expect((await run('cluster --aoi 0')).messages).toEqual([expect.stringContaining('give --aoi 1, or --own-aoi on')]);
});

test('no child outlives a kill -9, not even a paused one', async () => {
  const { cluster, pids } = await readyCluster('');
  process.kill(pids['aoi-1'], 'SIGSTOP');
  cluster.signal('SIGKILL');
  await eventually(() => expect(Object.values(pids).filter(isRunning)).toEqual([]));
});

test('on a NATS that it is given, reports a child that dies and goes on', async () => {
  const nats = await testNatsServer();
  const { cluster, pids } = await readyCluster(`--nats ${nats.url} --lobbies 0`);
  expect(Object.keys(pids)).toEqual(['gateway-1', 'zone-1', 'aoi-1']);
  process.kill(pids['zone-1'], 'SIGKILL');
  await cluster.says(/zone-1 ended with SIGKILL/);
  expect(Object.values(pids).map(isRunning)).toEqual([true, false, true]);
  expect((await cluster.stop('SIGTERM')).code).toBe(0);
  expect(isRunning(nats.pid)).toBe(true);
});

test('a bad game ends all with one message, though several processes meet it', async () => {
  const cwd = folderWith({ 'bad.ts': 'console.log(`pid ${process.pid}`); throw new Error("no map");' });
  const { code, stdout, messages } = await run('cluster --port 0 --zones 2 --game bad.ts', { cwd });
  expect([code, messages]).toEqual([1, [expect.stringContaining('cannot load the game bad.ts: no map')]]);
  expect(stdout.match(/\d+/g)!.map(Number).filter(isRunning)).toEqual([]);
});
