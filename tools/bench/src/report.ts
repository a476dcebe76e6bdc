import type { Figure } from '@fraynet/bots';
import {
  medianOf,
  mediansOf,
  quotient,
  type SideFigures,
  type SideName,
  type SideRound,
  type Workload,
} from './figures.ts';

/** Under this share of the game's rate, a side has not kept up: 29 Hz of 30. */
const HELD_RATE_SHARE = 29 / 30;
/** With fewer for each player and tick, the cost of one is lost in the noise. */
const MIN_OVERFLOW_DATAGRAMS = 0.5;
export const MIN_ROUNDS = 3;

const NOTES: Partial<Record<SideName, string>> = {
  floor: 'The floor only opens one input and seals one datagram for each player and tick. It runs no game.',
  colyseus:
    'The comparison with Colyseus is not like for like. It sends every entity in view on every tick, unencrypted, ' +
    'and here it runs movement alone. Fraynet encrypts, runs combat too, and sends distant entities less often: ' +
    'read the ratios with the update age and the position error above.',
};

/** Fraynet, and then the baselines. */
export type Round = ReadonlyMap<SideName, SideRound>;

/** Of the ratios, or the differences, within each round. */
export interface Ratio {
  readonly median: Figure;
  readonly min: Figure;
  readonly max: Figure;
}

export interface BenchReport {
  readonly format: 1;
  readonly workload: Workload;
  readonly rounds: number;
  readonly machine: { readonly cpu: string; readonly cores: number; readonly node: string };
  readonly sides: Readonly<Record<string, { readonly median: SideFigures; readonly rounds: readonly SideFigures[] }>>;
  /** By baseline, then by what is compared. */
  readonly ratios: Readonly<Record<string, Readonly<Record<string, Ratio>>>>;
  /** By baseline, then by what is compared: Fraynet's figure less the baseline's, within each round. */
  readonly differences: BenchReport['ratios'];
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
  readonly failures: readonly string[];
}

export interface Setup extends Pick<BenchReport, 'workload' | 'machine'> {
  readonly sendHz: number;
  readonly isProfiled: boolean;
}

export function makeReport(rounds: readonly Round[], { workload, machine, sendHz, isProfiled }: Setup): BenchReport {
  const names = [...rounds[0].keys()];
  const roundsOf = (name: SideName): SideFigures[] => rounds.flatMap((round) => round.get(name)?.figures ?? []);
  const sides = names.map((name) => [name, { median: mediansOf(roundsOf(name)), rounds: roundsOf(name) }] as const);
  const baselines = names.filter((name) => name !== 'fraynet');
  const spreadsOf = (name: SideName, by: typeof compare): [SideName, Record<string, Ratio>] => {
    const each = roundsOf(name).map((theirs, round) => by(name, roundsOf('fraynet')[round], theirs));
    const spreads = Object.keys(each[0]).map((what) => [what, spreadOf(each.map((one) => one[what]))] as const);
    return [name, Object.fromEntries(spreads)];
  };
  const ratios = baselines.map((name) => spreadsOf(name, compare));
  const differences = baselines.includes('release') ? [spreadsOf('release', subtract)] : [];
  const said = (read: (side: SideRound) => readonly string[] | string | undefined): string[] =>
    rounds.flatMap((round, index) =>
      [...round].flatMap(([name, side]) =>
        [read(side) ?? []].flat().map((text) => `${name}, round ${index + 1}: ${text}`),
      ),
    );

  const warnings = said((side) => side.warnings);
  for (const [name, { median }] of sides) {
    const hz = median.clients.snapshotHz.p50 ?? 0;
    if (hz < HELD_RATE_SHARE * sendHz) warnings.push(`${name} fell to ${hz.toFixed(1)} Hz, from ${sendHz}.`);
  }
  if (baselines.length > 0 && rounds.length < MIN_ROUNDS)
    warnings.push(`Runs drift, so do not quote a ratio of fewer than ${MIN_ROUNDS} rounds.`);
  if (isProfiled) warnings.push("The figures include the profiler's own CPU and memory.");
  return {
    format: 1,
    workload,
    rounds: rounds.length,
    machine,
    sides: Object.fromEntries(sides),
    ratios: Object.fromEntries(ratios),
    differences: Object.fromEntries(differences),
    notes: names.flatMap((name) => NOTES[name] ?? []),
    warnings,
    failures: said((side) => side.failure),
  };
}

function compare(name: SideName, ours: SideFigures, theirs: SideFigures): Record<string, Figure> {
  const ratios = {
    cpu: quotient(ours.cpuUs, theirs.cpuUs),
    bytes: quotient(ours.clients.kbitDown.p50, theirs.clients.kbitDown.p50),
  };
  if (name === 'tenth') return { ...ratios, memory: quotient(ours.kbPerPlayer, theirs.kbPerPlayer) };
  const busiest = ({ processes }: SideFigures): number =>
    Math.max(...Object.values(processes).map((one) => one.cpuCores));
  if (name === 'one-each') return { ...ratios, busiestCpu: quotient(busiest(ours), busiest(theirs)) };
  if (name !== 'one-datagram') return ratios;
  const overflowCost = (cpuOf: (side: SideFigures) => Figure): Figure => {
    const firsts = theirs.datagrams?.perTick;
    const overflows = (ours.datagrams?.perTick ?? NaN) - (firsts ?? NaN);
    if (!(overflows >= MIN_OVERFLOW_DATAGRAMS)) return null;
    return quotient(((cpuOf(ours) ?? NaN) - (cpuOf(theirs) ?? NaN)) / overflows, quotient(cpuOf(theirs), firsts));
  };
  const overflowCpu = overflowCost(({ cpuUs }) => cpuUs);
  if (!('gateway' in ours.processes)) return { ...ratios, overflowCpu };
  return { ...ratios, overflowCpu, overflowGatewayCpu: overflowCost(({ processes }) => processes.gateway.cpuUs) };
}

function subtract(_name: SideName, ours: SideFigures, theirs: SideFigures): Record<string, Figure> {
  const longerMs = (rank: 'p50' | 'p99'): Figure => {
    const value = (ours.replyMs?.[rank] ?? NaN) - (theirs.replyMs?.[rank] ?? NaN);
    return Number.isNaN(value) ? null : value;
  };
  return { replyP50Ms: longerMs('p50'), replyP99Ms: longerMs('p99') };
}

function spreadOf(ratios: readonly Figure[]): Ratio {
  const known = ratios.filter((ratio) => ratio !== null).sort((a, b) => a - b);
  return { median: medianOf(known), min: known.at(0) ?? null, max: known.at(-1) ?? null };
}
