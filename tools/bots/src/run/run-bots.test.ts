import { randomBytes } from 'node:crypto';
import { startAoi } from '@fraynet/aoi';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { startGateway, type Gateway } from '@fraynet/gateway';
import { openFileStore } from '@fraynet/store/adapters';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { parseAddress } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { defineServer, type BotScenario } from '@fraynet/world';
import { startZone } from '@fraynet/zone';
import { expect, onTestFinished, test } from 'vitest';
import { overTime } from '../html/report-plots.ts';
import { runBots, summaryRows, type BotOptions } from '../index.ts';
import { figuresOf, type Figures } from '../report/figures.ts';
import { game } from '../testing/track-game.ts';

const KEYS = { privateKey: randomBytes(32), protocolId: 7n };

interface World {
  readonly options: BotOptions;
  readonly gateways: Gateway[];
  /** The token data of each account that has joined, and the reason of each leave. */
  readonly joins: Map<string, number[]>;
  readonly leaves: string[];
}

/** Starts two gateways, a zone and an aoi in this process. */
async function startWorld(scenario: BotScenario<typeof game>): Promise<World> {
  const joins = new Map<string, number[]>();
  const leaves: string[] = [];
  const server = defineServer(game, {
    onJoin: (_world, { account, data }) => void joins.set(account, [...data]),
    onLeave: (_world, _player, reason) => void leaves.push(reason),
    systems: [(world) => world.emit('cheered', null)],
    commands: {
      double: (_world, _player, { number }) => 2 * number,
      jam() {
        throw new Error('jammed');
      },
    },
  });
  const { log } = recordingLog();
  const context = { bus: new EmbeddedBus(), store: await openFileStore(scratchDir()), log };
  const as = (id: string) => ({ ...context, id });
  const udp = loadUdpPath('auto');
  const gatewayOptions = { ...KEYS, bind: parseAddress('127.0.0.1:0'), budgetKbit: 256, udp };
  const gateways = [
    await startGateway(gatewayOptions, as('gateway-1')),
    await startGateway(gatewayOptions, as('gateway-2')),
  ];
  const services = [...gateways, await startZone({ server }, as('zone')), await startAoi({ game }, as('aoi'))];
  onTestFinished(async () => {
    for (const service of services) await service.stop();
    await Promise.all([context.bus.close(), context.store.close()]);
  });
  await eventually(() => expect(services.every(({ ready }) => ready)).toBe(true));
  const run = { count: 12, seconds: 2, rttMs: 0, jitterMs: 0, lossRatio: 0, seed: 1 };
  const options = {
    ...KEYS,
    tokens: KEYS,
    ...run,
    game,
    scenario,
    gateways: gateways.map(({ address }) => address),
    udp,
    log,
  };
  return { options, gateways, joins, leaves };
}

async function measure(options: BotOptions): Promise<Figures> {
  return figuresOf([await runBots(options)]);
}

/** Bots run, and on every fifth tick send one command that works and one that fails. */
function runners(replies: boolean[] = [], seenRunning = new Set<number>()): BotScenario<typeof game> {
  return {
    tokenData: Uint8Array.of(4, 2),
    start(bot) {
      let tick = 0;
      return () => {
        if (++tick % 5 === 0) {
          seenRunning.add(bot.positionsOf('player').filter(({ x }) => x > 1).length);
          const number = Math.floor(1000 * bot.random());
          bot.command('double', { number }, (doubled) => replies.push(doubled === 2 * number));
          bot.command('jam', {}, () => replies.push(false));
        }
        return { run: true };
      };
    },
  };
}

test.each([
  { udp: 'native', rttMs: 0, jitterMs: 0, lossRatio: 0 },
  { udp: 'dgram', rttMs: 100, jitterMs: 10, lossRatio: 0.02 },
] as const)('bots join, play, are measured and leave: %o', async ({ udp, ...faults }) => {
  const replies: boolean[] = [];
  const seenRunning = new Set<number>();
  const { options, gateways, joins, leaves } = await startWorld(runners(replies, seenRunning));
  const phases = new Set<string>();
  let connections: number[] = [];
  const report = await measure({
    ...options,
    ...faults,
    udp: loadUdpPath(udp),
    onProgress({ phase }) {
      phases.add(phase);
      connections = gateways.map((gateway) => gateway.gauges().connections);
    },
  });

  expect([...phases]).toEqual(['joining', 'warming', 'measuring', 'draining']);
  expect(connections).toEqual([6, 6]);
  expect([...joins.values()]).toEqual(Array(12).fill([4, 2]));
  expect(report).toMatchObject({ connected: 12, dropped: 0, fullClients: 10, visible: { p50: 11 }, tester: { udp } });
  expect(Math.max(...seenRunning)).toBe(11);
  expect(JSON.stringify({ ...report, churn: undefined })).not.toContain('null');
  expect(report.viewSamples.missing).toBe(0);
  expect(report.inputHz.min).toBeGreaterThan(0);
  expect(report.eventsPerSecond.p50).toBeGreaterThan(0);
  expect(report.inputToAckMs.p50).toBeGreaterThanOrEqual(faults.rttMs);
  const { sent } = report.commands;
  expect(sent).toBeGreaterThan(0);
  expect(report.commands).toMatchObject({ answered: sent, refused: sent / 2, unknown: 0, unsent: 0 });
  expect(new Set(replies)).toEqual(new Set([true]));
  expect(summaryRows(report)).toContainEqual(['connected', '12 of 12']);
  await eventually(() => expect(leaves).toEqual(Array(12).fill('left')));
});

test('with churn, bots come back under their accounts, and each time hear events and see the others', async () => {
  const sessions: { cheers: number; seen: Set<number>; id: number }[] = [];
  const { options, joins, leaves } = await startWorld({
    churnPerSecond: 0.3,
    fullClientShare: 1,
    start(bot) {
      const session = { cheers: 0, seen: new Set<number>(), id: bot.self.id };
      sessions.push(session);
      bot.onEvent('cheered', () => session.cheers++);
      return () => {
        for (const { id, body } of bot.entitiesOf('player')) if (body.position.x > 0) session.seen.add(id);
        bot.command('double', { number: 1 });
        return { run: true };
      };
    },
  });
  const record = await runBots({ ...options, seconds: 1 });
  const report = figuresOf([record]);

  expect(report).toMatchObject({ connected: 12, dropped: 0, fullClients: 12, churn: { rejoined: report.churn.left } });
  expect(report.churn.left).toBeGreaterThan(0);
  expect(report.commands).toMatchObject({ answered: report.commands.sent, unknown: 0 });
  expect([joins.size, new Set(leaves)]).toEqual([12, new Set(['left'])]);
  expect(sessions.slice(12).some(({ cheers, seen, id }) => cheers > 0 && seen.size > 0 && !seen.has(id))).toBe(true);
  const moments = overTime([record]);
  expect(moments[0].atSeconds).toBeLessThan(-2);
  expect(moments.some(({ atSeconds, snapshotHz }) => atSeconds > 0 && Number(snapshotHz) > 0)).toBe(true);
});

test('an endless run reports when it is interrupted, and counts the bots of a gateway that stopped', async () => {
  const { options, gateways } = await startWorld(runners());
  const interruption = new AbortController();
  const report = await measure({
    ...options,
    seconds: Infinity,
    signal: interruption.signal,
    onProgress({ phase, dropped }) {
      if (phase === 'warming') void gateways[1].stop();
      if (dropped === 6) interruption.abort();
    },
  });
  expect(report).toMatchObject({ connected: 12, dropped: 6, droppedReasons: { 'server-shutdown': 6 } });
  expect(summaryRows(report)).toContainEqual(['dropped', '6 (6 server-shutdown)']);
});

test('with the wrong key the run ends with a report of why', async () => {
  const { options } = await startWorld(runners());
  const wrong = { tokens: { privateKey: randomBytes(32) }, gateways: options.gateways.slice(0, 1), seconds: Infinity };
  const report = await measure({ ...options, ...wrong, count: 3 });
  expect(report).toMatchObject({ connected: 0, seconds: 0, snapshotHz: { p50: null } });
  expect(summaryRows(report)).toContainEqual(['connected', '0 of 3 (failed: 3 no-response)']);
  expect(summaryRows(report)).toContainEqual(['snapshots (Hz)', 'p50 -, min -']);
});

test('a scenario that throws ends the run, its bot still leaves, and the same seed makes a new account', async () => {
  const { options, joins, leaves } = await startWorld({
    start: () => () => {
      throw new Error('tripped');
    },
  });
  for (let run = 0; run < 2; run++)
    await expect(runBots({ ...options, count: 1 })).rejects.toThrow('the bots have stopped: tripped');
  expect(joins.size).toBe(2);
  await eventually(() => expect(leaves).toEqual(['left', 'left']));
});

test('options that make no sense are refused by name', async () => {
  const { options } = await startWorld(runners());
  await expect(runBots({ ...options, count: 0 })).rejects.toThrow('the number of bots');
  await expect(runBots({ ...options, gateways: [] })).rejects.toThrow('at least one gateway');
  await expect(runBots({ ...options, seconds: NaN })).rejects.toThrow('the measured time is NaN');
  await expect(runBots({ ...options, lossRatio: 5 })).rejects.toThrow('the loss is 5');
  const playing = (scenario: unknown) => runBots({ ...options, scenario: scenario as BotScenario });
  await expect(playing(() => ({}))).rejects.toThrow('an object with a function start(bot)');
  await expect(playing({ ...runners(), churnPerSecond: 5 })).rejects.toThrow('churnPerSecond is 5; it must be a share');
  await expect(playing({ ...runners(), tokenData: 'red' })).rejects.toThrow('tokenData must be a Uint8Array');
  await expect(playing({ start: () => ({ run: true }) })).rejects.toThrow('it must return a function');
  await expect(runBots({ ...options, jitterMs: -1 })).rejects.toThrow('jitterMs is -1');
});
