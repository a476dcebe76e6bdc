import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { misuseOf } from '@fraynet/bench';
import { packageRoot, processStat } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, run, scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Collects the ids of a process's children, for as long as it runs. */
function childrenOf({ pid, ended }: Fraynet): Set<number> {
  const children = new Set<number>();
  const timer = setInterval(() => {
    if (processStat(pid) === undefined) return;
    for (const child of readFileSync(`/proc/${pid}/task/${pid}/children`, 'latin1').match(/\d+/g) ?? [])
      children.add(Number(child));
  }, 100);
  void ended.then(() => clearInterval(timer));
  return children;
}

test('measures separate services and both baselines, and leaves nothing behind', async () => {
  const [cwd, TMPDIR] = [folderWith(), scratchDir()];
  const line =
    'bench battle --players 20 --seconds 1 --warm-up 3 --against floor,colyseus --rounds 1 --json out/bench.json';
  const bench = new Fraynet(line, { cwd, env: { TMPDIR } });
  const children = childrenOf(bench);
  const { code, stdout, messages } = await bench.ended;
  expect([code, messages]).toEqual([0, []]);
  expect(stdout).toContain('not like for like');
  expect(stdout).toMatch(/^position error m, all.* \d\.\d\d +- +\d\.\d\d /m);

  const { sides, ratios } = readJson(cwd, 'out/bench.json');
  const [fraynet, floor, colyseus] = ['fraynet', 'floor', 'colyseus'].map((name) => sides[name].median);
  expect(Object.keys(fraynet.processes)).toEqual(['gateway', 'zone', 'aoi', 'nats-server']);
  expect(Object.keys(fraynet.tickMs)).toEqual(['gateway', 'zone', 'aoi']);
  expect(fraynet.clients).toMatchObject({ connected: 20, dropped: 0 });
  for (const { processes, tickMs, cpuUs } of [fraynet, floor, colyseus]) {
    expect(Object.values(processes).reduce((sum, one) => sum + one.cpuUs, 0)).toBeCloseTo(cpuUs);
    for (const { p50 } of Object.values(tickMs)) expect(p50).toBeGreaterThan(0);
  }
  expect(floor.datagrams.meanBytes).toBe(Math.round(fraynet.datagrams.meanBytes));
  expect(ratios.floor.cpu.median).toBeCloseTo(fraynet.cpuUs / floor.cpuUs);

  // Each of 20 running players costs a patch its id and at least one field, and no unit costs over 12 bytes.
  const patchBytes = (colyseus.clients.kbitDown.p50 * 125) / colyseus.clients.snapshotHz.p50;
  expect(patchBytes).toBeGreaterThan(52 + 20 * 5);
  expect(patchBytes).toBeLessThan(64 + 40 * 12);
  expect(colyseus.clients.visible.p50).toBe(40);
  expect(children.size).toBeGreaterThanOrEqual(9);
  expect([...children].filter(processStat)).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('plays a variant embedded, and profiles the measured time alone', async () => {
  const cwd = folderWith();
  const line =
    'bench battle --players 4 --seconds 1 --warm-up 3 --embedded --near --npcs 2000 --profile cpu --json bench.json';
  expect(await run(line, { cwd })).toMatchObject({ code: 0, messages: [] });
  const { processes, tickMs, clients } = readJson(cwd, 'bench.json').sides.fraynet.median;
  expect([Object.keys(processes), Object.keys(tickMs)]).toEqual([['dev'], ['gateway', 'zone', 'aoi']]);
  // The example itself has about 25 NPCs within sight of its battle.
  expect(clients.visible.p50).toBeGreaterThan(70);

  expect(readdirSync(join(cwd, 'cpu'))).toEqual(['fraynet-1-bots.cpuprofile', 'fraynet-1-dev.cpuprofile']);
  const { nodes, samples } = readJson(cwd, 'cpu/fraynet-1-dev.cpuprofile');
  const nodeOf = new Map(nodes.map((node) => [node.id, node]));
  const hitsUnder = ({ hitCount, children = [] }) =>
    children.reduce((sum, id) => sum + hitsUnder(nodeOf.get(id)), hitCount);
  const starts = nodes.filter(({ callFrame }) => callFrame.functionName === 'onStart');
  expect(samples.length).toBeGreaterThan(0);
  expect(new Set(starts.map(hitsUnder))).toEqual(new Set([0]));
});

test('in virtual time, compares with a tenth of the players and with one of each service', async () => {
  const cwd = folderWith();
  const line =
    'bench field --players 30 --seconds 1 --warm-up 3 --virtual --each 2 --against tenth,one-each --rounds 1';
  expect(await run(`${line} --json bench.json`, { cwd })).toMatchObject({ code: 0, messages: [] });
  const { sides, ratios } = readJson(cwd, 'bench.json');
  const shapes = Object.values(sides).map(({ median }) => [
    median.clients.connected,
    Object.keys(median.processes).length,
  ]);
  expect(shapes).toEqual([
    [30, 6],
    [3, 6],
    [30, 3],
  ]);
  expect(sides.fraynet.median.kbPerPlayer).toBeGreaterThan(1);
  expect(ratios.tenth.memory.median).toBeLessThan(1);
  expect(ratios['one-each'].busiestCpu.median).toBeGreaterThan(0);
});

test('an interrupted run ends its processes', async () => {
  const TMPDIR = scratchDir();
  const bench = new Fraynet('bench battle --players 2 --seconds 600 --embedded', { env: { TMPDIR } });
  const children = childrenOf(bench);
  await eventually(() => expect(children.size, bench.stderr).toBeGreaterThan(0));
  expect(await bench.stop()).toMatchObject({
    code: 1,
    messages: ['fraynet: stopped before the benchmark was complete'],
  });
  expect([...children].filter(processStat)).toEqual([]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test.each([
  [{ seconds: Infinity }, [], 'a round takes from 1 to 600'],
  [{ game: 'server.ts' }, ['colyseus'], 'are for the battle example'],
  [{}, ['tenth'], 'needs --virtual'],
  [{ isVirtual: true }, ['floor'], 'cannot be used with --virtual'],
  [{ each: 2 }, [], '--each needs --virtual'],
  [{}, ['no-npcs'], 'add --npcs N'],
  [{ restingNpcs: 5 }, ['colyseus'], 'no resting NPCs'],
])('refuses %j against %j', (workload, against, message) => {
  expect(misuseOf({ seconds: 10, restingNpcs: 0, isVirtual: false, ...workload }, {}, against)).toContain(message);
});

test('refuses an unknown baseline', async () => {
  expect(await run('bench battle --against floor,other')).toMatchObject({
    code: 2,
    messages: [expect.stringContaining('--against is "other"; it must be one of floor, colyseus')],
  });
});

test('says what to install where Colyseus is missing', () => {
  const root = scratchDir();
  for (const path of ['dist', 'package.json']) cpSync(join(packageRoot(), path), join(root, path), { recursive: true });
  for (const path of ['packages/udp', 'node_modules']) mkdirSync(join(root, path), { recursive: true });
  for (const name of readdirSync(join(packageRoot(), 'node_modules')).filter((name) => name !== '@colyseus'))
    symlinkSync(join(packageRoot(), 'node_modules', name), join(root, 'node_modules', name));
  const args = [join(root, 'dist/cli.js'), 'bench', 'battle', '--against', 'colyseus'];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^fraynet: Colyseus is not installed.*npm install/)]);
});
