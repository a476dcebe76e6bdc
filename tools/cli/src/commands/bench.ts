import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { checkWorkload } from '../bench/check-workload.ts';
import type { SideName, SideRound, Workload } from '../bench/figures.ts';
import { reportText } from '../bench/report-text.ts';
import { makeReport, MIN_ROUNDS, type Round } from '../bench/report.ts';
import { measureBaseline, measureFraynet, type RoundOptions } from '../bench/sides.ts';
import { findScenario, loadGame } from '../game/load-game.ts';
import { checkResultFile, writeResultFile } from '../result-file.ts';
import { defineCommand, type Invocation } from './command.ts';

const SETTINGS = ['players', 'against', 'rounds', 'seconds', 'budgetKbit', 'npcs', 'game', 'json', 'profile'] as const;

export const bench = defineCommand({
  name: 'bench',
  summary: 'start servers and bots, and measure both',
  details:
    'Plays a scenario on servers of its own, on free ports of loopback, and reports what the bots saw and what each ' +
    'server spent. Baselines take turns with it, round by round. Exits 1 unless every bot connected and none was dropped.',
  examples: [
    'battle --players 1000 --against floor,colyseus --json bench.json',
    'battle --players 1000 --embedded --profile profiles',
    'battle --players 500 --near --budget-kbit 2000 --against one-datagram',
    'field --players 1000 --npcs 50000 --against no-npcs',
  ],
  argument: ['<SCENARIO>', "one of the game's `bots` export, such as battle or field"],
  switches: {
    embedded: 'run every service in one process, as `dev` does',
    near: 'put every entity within 150 m in the near tier',
  },
  settings: SETTINGS,
  async run(invocation) {
    const { settings, args, switches, terminal } = invocation;
    const { players, seconds, budgetKbit, against = [], json, profile } = settings;
    const workload: Workload = {
      scenario: args[0],
      players,
      seconds,
      budgetKbit,
      isEmbedded: switches.has('embedded'),
      isNear: switches.has('near'),
      restingNpcs: settings.npcs,
      game: settings.game,
    };
    const game = await loadGame(settings.game);
    checkWorkload(workload, findScenario(game, workload.scenario), against);
    if (json !== undefined) await checkResultFile(json);
    if (profile !== undefined) await checkResultFile(join(profile, 'fraynet-1-bots.cpuprofile'));

    const { sendHz } = game.server.game;
    const rounds = await measureRounds(workload, sendHz, invocation);
    const machine = { cpu: cpus().at(0)?.model ?? 'unknown', cores: availableParallelism(), node: process.version };
    const report = makeReport(rounds, { workload, machine, sendHz, isProfiled: profile !== undefined });
    terminal.print(reportText(report));
    if (json !== undefined) await writeResultFile(json, `${JSON.stringify(report, undefined, 2)}\n`);
    if (report.failures.length > 0) throw new Error(report.failures.join('; '));
  },
});

async function measureRounds(
  workload: Workload,
  sendHz: number,
  { settings, terminal, lifetime }: Invocation<(typeof SETTINGS)[number]>,
): Promise<Round[]> {
  const { against = [], profile, rounds: count = against.length > 0 ? MIN_ROUNDS : 1 } = settings;
  const rounds: Round[] = [];
  for (let number = 1; number <= count; number++) {
    const round = new Map<SideName, SideRound>();
    const measure = async (name: SideName, run: (options: RoundOptions) => Promise<SideRound>): Promise<SideRound> => {
      const profilePrefix = profile === undefined ? undefined : resolve(profile, `${name}-${number}-`);
      terminal.write(`running: round ${number} of ${count}, ${name}\n`);
      const side = await run({ signal: lifetime.signal, profilePrefix, sendHz });
      round.set(name, side);
      return side;
    };
    const { figures } = await measure('fraynet', (options) => measureFraynet(workload, options));
    for (const name of against) await measure(name, (options) => measureBaseline(name, workload, figures, options));
    rounds.push(round);
  }
  return rounds;
}
