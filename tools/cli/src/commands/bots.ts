import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { BotOptions, BotProgress, ProcessRecord } from '@fraynet/bots';
import { layoutOf } from '@fraynet/schema';
import { loadUdpPath } from '@fraynet/udp';
import { CALLER_SETTINGS } from '../api-client.ts';
import { findScenario, loadGame, type GameModule } from '../game/load-game.ts';
import { loadBots, type BotsPackage } from '../load-test/bots-package.ts';
import { prepareResults, printReport, RESULT_SETTINGS, writeReport } from '../load-test/results.ts';
import { tokenSourceOf } from '../load-test/token-source.ts';
import { runAsWorker, workerIndex } from '../load-test/worker-link.ts';
import { runWorkers } from '../load-test/workers.ts';
import { supervised } from '../serve/parent-link.ts';
import { UsageError } from '../usage-error.ts';
import { defineCommand, type Invocation } from './command.ts';

/** A later start than this is worth a warning, since it may keep the report from being merged. */
const LATE_START_MS = 1000;

// prettier-ignore
const SETTINGS = [
  'gateway', 'keyFile', 'protocolId', 'game', 'scenario', 'count', 'seconds', 'ramp', 'workers', 'startAt',
  ...RESULT_SETTINGS, 'rtt', 'jitter', 'loss', 'seed', 'udp', 'lobby', ...CALLER_SETTINGS,
] as const;

type BotsInvocation = Invocation<(typeof SETTINGS)[number]>;

export const bots = defineCommand({
  name: 'bots',
  summary: 'run a load test against running gateways',
  details:
    'Plays a scenario of the game over the real protocol, one UDP address a bot, and reports what the bots saw. ' +
    'Exits 1 unless every bot connected, none was dropped and every --expect is met.',
  examples: [
    '--key-file .fraynet/private.key --scenario battle --count 1000 --seconds 30 --json report.json',
    '--key-file game.key --gateway 127.0.0.1:7777,127.0.0.1:7778 --rtt 100 --loss 0.02',
    '--scenario matchmaking --lobby 127.0.0.1:50051 --count 200',
    "--key-file game.key --count 2000 --workers 4 --ramp 20 --expect 'updateAgeMs.all.p99<2000' --html report.html",
  ],
  settings: SETTINGS,
  async run(invocation) {
    const { settings, terminal, lifetime } = invocation;
    const library = await loadBots();
    if (workerIndex !== undefined) {
      const options = await optionsOf(invocation, await loadGame(settings.game));
      await runAsWorker(library, { ...options, worker: { index: workerIndex, of: settings.workers } }, lifetime.stop);
      return;
    }

    checkPlan(invocation);
    const thresholds = await prepareResults(library, settings);
    const game = await loadGame(settings.game);
    const options = await optionsOf(invocation, game);
    library.checkScenario(options.scenario);
    const processes = await play(library, options, invocation);

    const { rttMs, jitterMs, lossRatio } = options;
    const scenario = settings.scenario ?? scenarioNames(game)[0];
    const setup = { scenario, game: layoutOf(options.game).hash, rttMs, jitterMs, lossRatio };
    const report = library.makeReport([{ id: randomUUID(), host: hostname(), setup, processes }], thresholds);
    terminal.endProgress();
    if (!supervised) printReport(library, report, terminal);
    await writeReport(library, report, settings);

    const failures = library.failuresOf(report);
    if (failures.length === 0) return;
    if (report.connected < report.count) {
      failures.push(
        'check that the gateways run and have room, and that --gateway, --key-file, --protocol-id and --game match theirs',
      );
    }
    throw new Error(failures.join('; '));
  },
});

function checkPlan({ settings: { count, workers, startAt } }: BotsInvocation): void {
  if (workers > count) throw new UsageError(`--workers is ${workers}, which is more than the ${count} bots of --count`);
  if (startAt !== undefined && startAt <= Date.now()) {
    const [then, now] = [startAt, Date.now()].map((unixMs) => new Date(unixMs).toISOString());
    throw new UsageError(`--start-at is ${then}, which has passed; it is now ${now}`);
  }
}

async function optionsOf(invocation: BotsInvocation, game: GameModule): Promise<BotOptions> {
  const { settings, lifetime, log } = invocation;
  await lifetime.killIfStuck();
  return {
    game: game.server.game,
    scenario: findScenario(game, settings.scenario),
    ...(await tokenSourceOf(invocation)),
    protocolId: settings.protocolId,
    udp: loadUdpPath(settings.udp),
    count: settings.count,
    seconds: settings.seconds,
    rampSeconds: settings.ramp,
    rttMs: settings.rtt,
    jitterMs: settings.jitter,
    lossRatio: settings.loss,
    seed: settings.seed,
    log,
    signal: lifetime.signal,
  };
}

function scenarioNames(game: GameModule): string[] {
  return Object.keys(game.bots ?? {});
}

async function play(library: BotsPackage, options: BotOptions, invocation: BotsInvocation): Promise<ProcessRecord[]> {
  const { workers, startAt = 0 } = invocation.settings;
  const onProgress = supervised ? (): void => undefined : progressWriter(library, invocation);
  if (workers > 1) return runWorkers(invocation, (each) => onProgress(library.joinProgress(each)));
  return [await library.runBots({ ...options, onProgress, mayMeasure: () => Date.now() >= startAt })];
}

/** Scripts wait for the word "measuring", so it is written once, at that moment, on a line that stays. */
function progressWriter(
  library: BotsPackage,
  { settings, terminal, log }: BotsInvocation,
): (progress: BotProgress) => void {
  const { seconds, startAt = Infinity } = settings;
  let announced = false;
  return (progress) => {
    const { phase } = progress;
    if (phase === 'measuring' && !announced) {
      announced = true;
      terminal.write(`measuring ${Number.isFinite(seconds) ? `for ${seconds} s` : 'until stopped'}\n`);
      const lateMs = Date.now() - startAt;
      if (lateMs > LATE_START_MS) log.warn({ lateMs }, 'the bots were not ready by --start-at; allow them more time');
    }
    terminal.progress(`${phase === 'measuring' ? 'running' : phase}: ${library.progressText(progress, seconds)}`);
  };
}
