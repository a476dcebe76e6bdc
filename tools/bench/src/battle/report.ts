// The report of `fraynet bench`: each side's figures, and Fraynet's ratios to the baselines. `--json` writes it, and
// docs/reference/benchmarks.md says how each figure is measured.
import { availableParallelism, cpus } from 'node:os';
import { mapValues, type BotReport, type Figure, type Percentiles } from '@fraynet/bots';
import { mediansOf, quantile, quotient, sum } from '../harness/figures.ts';
import type { SideName, Workload } from './workload.ts';

/** Under this share of the game's rate, a side has not kept up: 29 Hz of 30. */
export const HELD_RATE_SHARE = 29 / 30;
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

/** The bots' figures, of which a baseline's clients give those that apply. */
export type ClientFigures = Pick<BotReport, 'snapshotHz' | 'kbitDown'> &
  Partial<Omit<BotReport, 'format' | 'warnings' | 'thresholds' | 'runs'>>;

export interface ProcessFigures {
  /** For each player and tick. */
  readonly cpuUs: Figure;
  readonly cpuCores: number;
  readonly peakRssMb?: number;
  /** In virtual time: what it reads from the bus in a tick. */
  readonly bus?: { readonly messagesIn: number; readonly bytesIn: number };
  /** Of a Node process. */
  readonly gc?: { readonly pauses: number; readonly totalMs: number; readonly longestMs: number };
}

/** One side in one round, or the medians of its rounds. */
export interface SideFigures {
  /** Of all its servers, for each player and tick. */
  readonly cpuUs: Figure;
  readonly processes: Readonly<Record<string, ProcessFigures>>;
  /** By service. */
  readonly tickMs: Readonly<Record<string, Percentiles>>;
  /** Of a side that uses UDP. */
  readonly datagrams?: { readonly perTick: Figure; readonly meanBytes: number };
  /** In virtual time: the servers' live heap and buffers, with the store's contents. */
  readonly kbPerPlayer?: number;
  /** Against the release: from a bot's command to its reply, with the count of those that were timed. */
  readonly replyMs?: Percentiles & { readonly samples: number };
  readonly clients: ClientFigures;
}

export interface SideRound {
  readonly figures: SideFigures;
  readonly warnings: readonly string[];
  /** Why the round does not count as the workload that was asked for. */
  readonly failure?: string;
}

/** Fraynet, and then the baselines. */
export type Round = ReadonlyMap<SideName, SideRound>;

/** Of the ratios, or the differences, within each round. */
type Spread = Readonly<Record<'median' | 'min' | 'max', Figure>>;

export interface BenchReport {
  readonly format: 1;
  readonly workload: Workload;
  readonly rounds: number;
  readonly machine: { readonly cpu: string; readonly cores: number; readonly node: string };
  readonly sides: Readonly<Record<string, { readonly median: SideFigures; readonly rounds: readonly SideFigures[] }>>;
  /** By baseline, then by what is compared. */
  readonly ratios: Readonly<Record<string, Readonly<Record<string, Spread>>>>;
  /** By baseline, then by what is compared: Fraynet's figure less the baseline's, within each round. */
  readonly differences: BenchReport['ratios'];
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
  readonly failures: readonly string[];
}

export function makeReport(
  rounds: readonly Round[],
  workload: Workload,
  sendHz: number,
  isProfiled = false,
): BenchReport {
  const names = [...rounds[0].keys()];
  const roundsOf = (name: SideName): SideFigures[] => rounds.flatMap((round) => round.get(name)?.figures ?? []);
  const sides = names.map((name) => [name, { median: mediansOf(roundsOf(name)), rounds: roundsOf(name) }] as const);
  const baselines = names.filter((name) => name !== 'fraynet');
  const spreadsOf = (name: SideName, by: typeof compare): [SideName, Record<string, Spread>] => {
    const each = roundsOf(name).map((theirs, round) => by(name, roundsOf('fraynet')[round], theirs));
    return [name, mapValues(each[0], (_, what) => spreadOf(each.map((one) => one[what])))];
  };
  const ratios = baselines.map((name) => spreadsOf(name, compare));
  const differences = roundsOf('release').at(0)?.replyMs ? [spreadsOf('release', subtract)] : [];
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
    machine: { cpu: cpus().at(0)?.model ?? 'unknown', cores: availableParallelism(), node: process.version },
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
  const zonesUs = ({ processes }: SideFigures): number =>
    sum(Object.entries(processes).map(([process, { cpuUs }]) => (process.startsWith('zone') ? (cpuUs ?? NaN) : 0)));
  if (name === 'release' && zonesUs(ours) > 0) return { ...ratios, zoneCpu: quotient(zonesUs(ours), zonesUs(theirs)) };
  const busiest = ({ processes }: SideFigures): number =>
    Math.max(...Object.values(processes).map((one) => one.cpuCores));
  if (name === 'one-each') return { ...ratios, busiestCpu: quotient(busiest(ours), busiest(theirs)) };
  if (name !== 'one-datagram') return ratios;
  // What each datagram beyond the first of a tick costs, as a share of what a first one does.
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
  const longerMs = (rank: 'p50' | 'p99'): Figure =>
    known((ours.replyMs?.[rank] ?? NaN) - (theirs.replyMs?.[rank] ?? NaN));
  return { replyP50Ms: longerMs('p50'), replyP99Ms: longerMs('p99') };
}

function spreadOf(figures: readonly Figure[]): Spread {
  return mapValues({ median: 0.5, min: 0, max: 1 }, (share) => known(quantile(figures, share)));
}

const known = (value: number): Figure => (Number.isNaN(value) ? null : value);
