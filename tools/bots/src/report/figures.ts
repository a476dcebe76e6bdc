// The figures of a report, worked out from the records of any number of processes.
import { bottleneckSigns } from './bottleneck.ts';
import { percentile, percentiles, pooled, sampleCount, type Figure, type Percentiles } from './distribution.ts';
import type {
  Attendance,
  CommandCounts,
  Distribution,
  DistributionsByRank,
  Moves,
  ProcessRecord,
  Samples,
} from './run-record.ts';

/** By rank of true distance. Each group includes those before it. */
export type ByRank = Readonly<Record<keyof DistributionsByRank, Percentiles>>;

/** What the bots saw over the measured time. */
export interface Measured {
  readonly seconds: number;
  readonly snapshotHz: { readonly p50: Figure; readonly min: Figure };
  readonly longestGapMs: Figure;
  readonly kbitDown: { readonly p50: Figure; readonly max: Figure };
  readonly maxDatagramBytes: Figure;
  readonly visible: { readonly p50: Figure };
  readonly updateAgeMs: ByRank;
  readonly positionErrorM: ByRank;
  readonly viewSamples: {
    /** The samples of `updateAgeMs.all`, and those for which the client did not hold the bot. */
    readonly total: number;
    readonly missing: number;
    /** The samples of `positionErrorM.all`, and those left out of it because the true position was unknown. */
    readonly positions: number;
    readonly withoutTruth: number;
    /** How often a client ceased to hold a bot that it should still have seen. */
    readonly despawns: number;
  };
  readonly eventsPerSecond: { readonly p50: Figure };
  readonly inputHz: { readonly p50: Figure; readonly min: Figure };
  readonly inputToAckMs: Percentiles;
  readonly missedInputRatio: Figure;
  readonly correctionsPerMinute: Figure;
  readonly commands: Readonly<CommandCounts>;
  readonly churn: { readonly left: number; readonly rejoined: number; readonly rejoinMs: Percentiles };
}

/** docs/reference/load-testing.md says how each field is measured. */
export interface Figures extends Readonly<Attendance>, Readonly<Moves>, Measured {
  /** The load test's own part in the figures. */
  readonly tester: {
    readonly udp: string;
    readonly processes: number;
    /** How many of those could not keep up. */
    readonly bottlenecks: number;
    readonly cpuCores: Figure;
    /** These are of the process that was worst in each. */
    readonly busyRatio: Figure;
    readonly stalledRatio: Figure;
    readonly longestStallMs: Figure;
    readonly drops: Readonly<Record<string, number>>;
  };
}

type NamesOf<Value> = { [Name in keyof Samples]: Samples[Name] extends Value ? Name : never }[keyof Samples];

/** The figures of any number of processes, as if one had run all their bots. */
export function figuresOf(processes: readonly ProcessRecord[]): Figures {
  const attendances = column(processes, 'attendance');
  const measured = processes.filter(({ samples }) => samples.seconds > 0);
  const cores = measured.map(({ effort, samples }) => effort.cpuSeconds / samples.seconds);
  return {
    ...sums(attendances, ['count', 'fullClients', 'connected', 'dropped']),
    failedReasons: sumsByName(column(attendances, 'failedReasons')),
    droppedReasons: sumsByName(column(attendances, 'droppedReasons')),
    ...sums(column(processes, 'moves'), ['resumed', 'handoffs', 'matched']),
    ...measuredOf(column(processes, 'samples')),
    tester: {
      udp: [...new Set(column(processes, 'udp'))].sort().join(' and '),
      processes: processes.length,
      bottlenecks: processes.filter((process) => bottleneckSigns(process).length > 0).length,
      cpuCores: cores.length > 0 ? cores.reduce((sum, part) => sum + part) : null,
      busyRatio: highest(measured.map(({ effort, samples }) => effort.busySeconds / samples.seconds)),
      stalledRatio: highest(measured.map(({ effort, samples }) => effort.stalledSeconds / samples.seconds)),
      longestStallMs: highest(measured.map(({ effort }) => effort.longestStallMs)),
      drops: sumsByName(column(processes, 'drops')),
    },
  };
}

export function measuredOf(all: readonly Samples[]): Measured {
  const rejoinMs = pool(all, 'rejoinMs');
  const at = (name: NamesOf<Distribution>, percent: number): Figure => percentile(pool(all, name), percent);
  const agesMs = poolByRank(all, 'updateAgeMs');
  const errorsM = poolByRank(all, 'positionErrorM');
  const [total, positions] = [sampleCount(agesMs.all), sampleCount(errorsM.all)];
  const { missing, withoutTruth, despawns } = sums(column(all, 'views'), ['missing', 'withoutTruth', 'despawns']);
  const totals = sums(column(all, 'totals'), ['ticks', 'missedInputs', 'corrections', 'fullClientSeconds', 'left']);
  return {
    seconds: highest(column(all, 'seconds')) ?? 0,
    snapshotHz: { p50: at('snapshotHz', 50), min: at('snapshotHz', 0) },
    longestGapMs: at('longestGapMs', 100),
    kbitDown: { p50: at('kbitDown', 50), max: at('kbitDown', 100) },
    maxDatagramBytes: at('maxDatagramBytes', 100),
    ...viewFiguresOf({ visible: pool(all, 'visible'), updateAgeMs: agesMs, positionErrorM: errorsM }),
    viewSamples: { total, missing, positions, withoutTruth, despawns },
    eventsPerSecond: { p50: at('eventsPerSecond', 50) },
    inputHz: { p50: at('inputHz', 50), min: at('inputHz', 0) },
    inputToAckMs: percentiles(pool(all, 'inputToAckMs')),
    missedInputRatio: ratio(totals.missedInputs, totals.ticks),
    correctionsPerMinute: ratio(60 * totals.corrections, totals.fullClientSeconds),
    commands: sums(column(all, 'commands'), ['sent', 'answered', 'refused', 'unknown', 'duplicated', 'unsent']),
    churn: { left: totals.left, rejoined: sampleCount(rejoinMs), rejoinMs: percentiles(rejoinMs) },
  };
}

type ViewFigure = 'visible' | 'updateAgeMs' | 'positionErrorM';

export function viewFiguresOf(samples: Pick<Samples, ViewFigure>): Pick<Measured, ViewFigure> {
  return {
    visible: { p50: percentile(samples.visible, 50) },
    updateAgeMs: mapValues(samples.updateAgeMs, percentiles),
    positionErrorM: mapValues(samples.positionErrorM, percentiles),
  };
}

export function pool(all: readonly Samples[], name: NamesOf<Distribution>): Distribution {
  return pooled(all.map((samples) => samples[name]));
}

export function poolByRank(all: readonly Samples[], name: NamesOf<DistributionsByRank>): DistributionsByRank {
  const group = (rank: keyof ByRank): Distribution => pooled(all.map((samples) => samples[name][rank]));
  return { closest16: group('closest16'), closest100: group('closest100'), all: group('all') };
}

function column<Row, Name extends keyof Row>(rows: readonly Row[], name: Name): Row[Name][] {
  return rows.map((row) => row[name]);
}

export function sums<Name extends string>(
  rows: readonly Readonly<Record<NoInfer<Name>, number>>[],
  names: readonly Name[],
): Record<Name, number> {
  const entries = names.map((name) => [name, rows.reduce((sum, row) => sum + row[name], 0)]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

export function ratio(part: number, whole: number): Figure {
  return whole > 0 ? part / whole : null;
}

export function highest(values: readonly number[]): Figure {
  return values.length > 0 ? values.reduce((most, value) => Math.max(most, value)) : null;
}

function sumsByName(rows: readonly Readonly<Record<string, number>>[]): Record<string, number> {
  const totals = new Map<string, number>();
  for (const [name, count] of rows.flatMap((row) => Object.entries(row)))
    totals.set(name, (totals.get(name) ?? 0) + count);
  return Object.fromEntries(totals);
}

export function mapValues<Name extends string, From, To>(
  record: Readonly<Record<Name, From>>,
  convert: (value: From, name: Name) => To,
): Record<Name, To> {
  const entries = Object.entries<From>(record).map(([name, value]) => [name, convert(value, name as Name)]);
  return Object.fromEntries(entries) as Record<Name, To>;
}
