// `fraynet bots` runs a load test, and `fraynet report` merges the reports of several. Both check, print and write one.
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { resolve } from 'node:path';
import type * as Bots from '@fraynet/bots';
import type { BotOptions, BotProgress, BotReport, ProcessRecord, StoredReport, Threshold } from '@fraynet/bots';
import { LOBBY_API } from '@fraynet/lobby';
import { layoutOf } from '@fraynet/schema';
import { escapeControls } from '@fraynet/telemetry';
import { formatTable } from '@fraynet/text';
import { parseAddress } from '@fraynet/transport';
import { loadUdpPath } from '@fraynet/udp';
import { CALLER_SETTINGS, openApi } from '../api-client.ts';
import { readKeyFile } from '../credentials.ts';
import { asUsage, attempt, UsageError } from '../errors.ts';
import { checkResultFile, readTextFile, writeResultFile } from '../files.ts';
import { findScenario, loadGame, type GameModule } from '../game/load-game.ts';
import { runAsWorker, runWorkers, workerIndex } from '../process/bot-workers.ts';
import { supervised } from '../process/child.ts';
import type { SettingsOf } from '../settings/table.ts';
import { defineCommand, type Invocation } from './command.ts';

/** A later start than this is worth a warning, since it may keep the report from being merged. */
const LATE_START_MS = 1000;
/** A process of bots leaves a few hundred kilobytes. */
const MAX_REPORT_BYTES = 256 * 1024 * 1024;

const RESULT_SETTINGS = ['json', 'html', 'expect'] as const;

// prettier-ignore
const SETTINGS = [
  'gateway', 'keyFile', 'protocolId', 'game', 'scenario', 'count', 'seconds', 'ramp', 'workers', 'startAt',
  ...RESULT_SETTINGS, 'rtt', 'jitter', 'loss', 'seed', 'udp', 'lobby', ...CALLER_SETTINGS,
] as const;

type BotsInvocation = Invocation<(typeof SETTINGS)[number]>;
type ResultSettings = SettingsOf<typeof RESULT_SETTINGS>;
/** It is imported only when one of these commands runs, so that servers do not carry the client. */
type BotsPackage = typeof Bots;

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
    const { settings, lifetime } = invocation;
    const library = await import('@fraynet/bots');
    if (workerIndex !== undefined) {
      const options = await optionsOf(invocation, await loadGame(settings.game));
      const worker = { index: workerIndex, of: settings.workers };
      return runAsWorker(library.runBots, { ...options, worker }, lifetime.stop);
    }

    checkPlan(invocation);
    const thresholds = await prepareResults(library, settings);
    const game = await loadGame(settings.game);
    const options = await optionsOf(invocation, game);
    library.checkScenario(options.scenario);
    const processes = await play(library, options, invocation);

    const { rttMs, jitterMs, lossRatio } = options;
    const scenario = settings.scenario ?? Object.keys(game.bots ?? {})[0];
    const setup = { scenario, game: layoutOf(options.game).hash, rttMs, jitterMs, lossRatio };
    const report = library.makeReport([{ id: randomUUID(), host: hostname(), setup, processes }], thresholds);
    const advice =
      'check that the gateways run and have room, and that --gateway, --key-file, --protocol-id and --game match theirs';
    await deliverReport(library, report, invocation, report.connected < report.count ? [advice] : []);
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

/** Bots ask the lobby of --lobby for their tokens, as a login backend would, or else mint their own. */
async function tokenSourceOf({ settings, lifetime }: BotsInvocation): Promise<Pick<BotOptions, 'tokens' | 'gateways'>> {
  if (!settings.lobby)
    return { tokens: { privateKey: await readKeyFile(settings.keyFile) }, gateways: settings.gateway };
  const client = await openApi(LOBBY_API, settings.lobby, '--lobby', settings);
  lifetime.onEnd(() => client.close());
  const issue = (account: string, data?: Uint8Array): Promise<{ token: Uint8Array; gateways: string[] }> =>
    client.call('IssueToken', { account, data });
  // This finds a wrong address or secret before any bot starts, and says which IP family they need.
  const { gateways } = await issue('bots');
  return {
    tokens: { issue: async (account, data) => (await issue(account, data)).token },
    gateways: [parseAddress(gateways[0])],
  };
}

export const report = defineCommand({
  name: 'report',
  summary: 'merge, check and plot the reports of load tests',
  details:
    'Reads reports that `fraynet bots --json` wrote at the same time, and makes one of them all. ' +
    'With no --expect, it checks the thresholds that they hold. Its exit code is that of `fraynet bots`.',
  examples: ['report.json --html report.html', "east.json west.json --json all.json --expect 'missedInputRatio<0.01'"],
  argument: ['<FILE...>', 'the reports'],
  settings: RESULT_SETTINGS,
  async run(invocation) {
    const { args: files, settings } = invocation;
    const library = await import('@fraynet/bots');
    const given = await prepareResults(library, settings);
    // A single report may be written again in place, as when one configuration serves both commands.
    for (const flag of files.length > 1 ? (['json', 'html'] as const) : (['html'] as const)) {
      const path = settings[flag];
      if (path !== undefined && files.some((file) => resolve(file) === resolve(path)))
        throw new UsageError(`--${flag} would overwrite the report ${path}; name another file`);
    }
    const stored: StoredReport[] = [];
    for (const file of files) {
      const text = await readTextFile(file, 'report', { maxBytes: MAX_REPORT_BYTES });
      stored.push(await attempt(`read the report ${file}`, () => library.parseReport(text)));
    }
    library.checkMergeable(stored.flatMap(({ runs }, i) => runs.map((run) => ({ file: files[i], run }))));

    const merged = library.makeReport(
      stored.flatMap(({ runs }) => runs),
      given.length > 0 ? given : stored.flatMap(({ thresholds }) => thresholds),
    );
    await deliverReport(library, merged, invocation);
  },
});

/** Checks the thresholds and the output files first, so that a mistake does not waste a long run. Returns the thresholds. */
async function prepareResults(bots: BotsPackage, { json, html, expect = [] }: ResultSettings): Promise<Threshold[]> {
  const thresholds = asUsage(() => expect.map(bots.parseThreshold), '--expect ');
  if (json !== undefined && html !== undefined && resolve(json) === resolve(html))
    throw new UsageError(`--json and --html both name ${json}; give each a file of its own`);
  for (const path of [json, html]) if (path !== undefined) await checkResultFile(path);
  return thresholds;
}

/** Prints a report and writes its files. If the run has failed, it throws why, followed by `advice`. */
async function deliverReport(
  bots: BotsPackage,
  report: BotReport,
  { settings: { json, html }, terminal }: Invocation<keyof ResultSettings>,
  advice: readonly string[] = [],
): Promise<void> {
  // A stored report may hold any text.
  const warnings = report.warnings.map((warning) => `warning: ${escapeControls(warning)}\n`);
  const parts = [
    formatTable(bots.summaryRows(report)),
    formatTable(report.thresholds.map(bots.verdictRow)),
    warnings.join(''),
  ];
  if (!supervised) terminal.print(parts.filter((part) => part !== '').join('\n'));
  if (json !== undefined) await writeResultFile(json, bots.formatReport(report));
  if (html !== undefined) await writeResultFile(html, bots.reportPage(report));
  const failures = bots.failuresOf(report);
  if (failures.length > 0) throw new Error([...failures, ...advice].join('; '));
}
