// The benchmark in virtual time: the real cores in this process, with no sockets and no NATS.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Baseline, Plan, SideFigures, SideName } from './figures.ts';
import { liveBytes } from './live-bytes.ts';
import type { Round } from './report.ts';
import type { ProcessWork, ScaleRun, ScaleWorkload } from './scale/scale-run.ts';

/** Sides take turns this often, so that a change in the machine's speed meets them all. */
const TURN_MS = 200;

export const VIRTUAL_BASELINES: Partial<Record<Baseline, (workload: ScaleWorkload) => ScaleWorkload>> = {
  tenth: (workload) => ({ ...workload, players: Math.ceil(workload.players / 10) }),
  'one-each': (workload) => ({ ...workload, each: 1 }),
};

interface Side {
  readonly name: SideName;
  readonly players: number;
  readonly rounds: (readonly ProcessWork[])[];
  readonly run: ScaleRun;
}

/** Each side joins once. Its rounds are stretches of one run, and the bots' figures cover them all. */
export async function measureVirtually(plan: Plan & Pick<ScaleWorkload, 'server' | 'scenario'>): Promise<Round[]> {
  const { workload, server, scenario, signal } = plan;
  const { ScaleRun } = await import('./scale/scale-run.ts');
  const playAll = async (play: () => boolean): Promise<void> => {
    while (play()) {
      await nextTurn();
      if (signal.aborted) throw new Error('stopped before the benchmark was complete');
    }
  };

  const asked = { ...workload, server, scenario, seconds: plan.rounds * workload.seconds };
  const sides: Side[] = [];
  for (const name of ['fraynet', ...plan.against] as const) {
    const own = name === 'fraynet' ? asked : (VIRTUAL_BASELINES[name]?.(asked) ?? asked);
    const side: Side = { name, players: own.players, rounds: [], run: new ScaleRun(own) };
    sides.push(side);
    plan.tell(`joins and warm-up, ${name}`);
    await playAll(() => side.run.warmUp(TURN_MS));
  }
  for (let number = 1; number <= plan.rounds; number++) {
    let leftMs = 1000 * workload.seconds;
    plan.tell(`round ${number} of ${plan.rounds}`);
    await playAll(() => {
      for (const { run } of sides) run.play(Math.min(leftMs, TURN_MS));
      return (leftMs -= TURN_MS) > 0;
    });
    for (const { run, rounds } of sides) rounds.push(run.takeWork());
  }

  const results = sides.map((side) => {
    const clients = side.run.finish();
    const heldBytes = liveBytes();
    side.run.close();
    return { ...side, clients, kbPerPlayer: (heldBytes - liveBytes()) / side.players / 1000 };
  });
  return Array.from({ length: plan.rounds }, (_, round) => {
    const entries = results.map(({ name, players, rounds, clients, kbPerPlayer }) => {
      const figures = { ...costsOf(rounds[round], players, server.game.tickHz), clients, kbPerPlayer };
      const stayed = clients.connected - clients.dropped;
      const failure = stayed < players ? `${stayed} of ${players} bots joined and stayed` : undefined;
      return [name, { figures, warnings: [], failure }] as const;
    });
    return new Map(entries);
  });
}

function costsOf(work: readonly ProcessWork[], players: number, tickHz: number): Omit<SideFigures, 'clients'> {
  const processes = work.map(
    ({ name, cpuMs, ...bus }) =>
      [name, { cpuUs: (1000 * cpuMs) / players, cpuCores: (cpuMs * tickHz) / 1000, bus }] as const,
  );
  const cpuUs = processes.reduce((sum, [, one]) => sum + one.cpuUs, 0);
  return { cpuUs, processes: Object.fromEntries(processes), tickMs: {} };
}
