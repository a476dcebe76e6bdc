import { join } from 'node:path';
import type { Workload } from '@fraynet/bench';
import { UsageError } from '../errors.ts';
import { checkResultFile, writeResultFile } from '../files.ts';
import { findScenario, loadGame } from '../game/load-game.ts';
import { defineCommand } from './command.ts';

// prettier-ignore
const SETTINGS = [
  'players', 'against', 'rounds', 'seconds', 'warmUp', 'each', 'budgetKbit', 'npcs', 'game', 'json', 'profile',
] as const;

export const bench = defineCommand({
  name: 'bench',
  summary: 'start servers and bots, and measure both',
  details:
    'Plays a scenario on servers of its own, on free ports of loopback, and reports what the bots saw and what each ' +
    'server spent. Baselines take turns with it, round by round. Exits 1 unless every bot connected and none was dropped.',
  examples: [
    'battle --players 1000 --against floor,colyseus --json bench.json',
    'battle --players 1000 --against release',
    'battle --players 1000 --embedded --profile profiles',
    'battle --players 500 --near --budget-kbit 2000 --against one-datagram',
    'field --players 1000 --npcs 50000 --against no-npcs',
    'battle --players 10000 --virtual --seconds 1 --warm-up 5 --against tenth',
    'field --players 2000 --virtual --each 4 --against one-each',
  ],
  argument: ['<SCENARIO>', "one of the game's `bots` export, such as battle or field"],
  switches: {
    embedded: 'run every service in one process, as `dev` does',
    virtual: 'run the cores in this process, in virtual time, with no sockets',
    near: 'put every entity within 150 m in the near tier',
  },
  settings: SETTINGS,
  async run({ settings, args, switches, terminal, lifetime }) {
    // Loaded late, so that no service carries the benchmark.
    const benchmark = await import('@fraynet/bench');
    const { players, seconds, budgetKbit, against = [], json, profile } = settings;
    const workload: Workload = {
      scenario: args[0],
      players,
      seconds,
      budgetKbit,
      warmUpSeconds: settings.warmUp,
      isEmbedded: switches.has('embedded'),
      isVirtual: switches.has('virtual'),
      each: settings.each,
      isNear: switches.has('near'),
      restingNpcs: settings.npcs,
      game: settings.game,
    };
    const { rounds: count = against.length > 0 ? benchmark.MIN_ROUNDS : 1 } = settings;
    if (workload.isVirtual && profile !== undefined)
      throw new UsageError('--virtual runs in this process, so profile it with `node --cpu-prof`');
    if (workload.isVirtual) Object.assign(process.env, benchmark.variableOf(workload));
    const game = await loadGame(workload.isVirtual ? benchmark.gameOf(workload) : settings.game);
    const scenario = findScenario(game, workload.scenario);
    const misuse = benchmark.misuseOf(workload, scenario, against);
    if (misuse !== undefined) throw new UsageError(misuse);
    if (json !== undefined) await checkResultFile(json);
    if (profile !== undefined) await checkResultFile(join(profile, 'fraynet-1-bots.cpuprofile'));

    const { server } = game;
    const tell = (doing: string): void => terminal.write(`running: ${doing}\n`);
    const plan = { workload, against, rounds: count, server, scenario, profile, signal: lifetime.signal, tell };
    const rounds = await (workload.isVirtual ? benchmark.measureVirtually(plan) : benchmark.measureRounds(plan));
    const report = benchmark.makeReport(rounds, workload, server.game.sendHz, profile !== undefined);
    terminal.print(benchmark.reportText(report));
    if (json !== undefined) await writeResultFile(json, `${JSON.stringify(report, undefined, 2)}\n`);
    if (report.failures.length > 0) throw new Error(report.failures.join('; '));
  },
});
