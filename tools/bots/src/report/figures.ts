import { bottleneckSigns } from './bottleneck.ts';
import { percentile, percentiles, pooled, sampleCount } from './distribution.ts';
import type { ByRank, Figure, Figures, Measured } from './report.ts';
import type { Distribution, DistributionsByRank, ProcessRecord, Samples } from './run-record.ts';

type NamesOf<Value> = { [Name in keyof Samples]: Samples[Name] extends Value ? Name : never }[keyof Samples];

/** The figures of any number of processes, as if one had run all their bots. */
export function figuresOf(processes: readonly ProcessRecord[]): Figures {
  const attendances = processes.map(({ attendance }) => attendance);
  const measured = processes.filter(({ samples }) => samples.seconds > 0);
  const cores = measured.map(({ effort, samples }) => effort.cpuSeconds / samples.seconds);
  return {
    ...sums(attendances, ['count', 'fullClients', 'connected', 'dropped']),
    failedReasons: sumsByName(attendances.map(({ failedReasons }) => failedReasons)),
    droppedReasons: sumsByName(attendances.map(({ droppedReasons }) => droppedReasons)),
    ...sums(
      processes.map(({ moves }) => moves),
      ['resumed', 'handoffs', 'matched'],
    ),
    ...measuredOf(processes.map(({ samples }) => samples)),
    tester: {
      udp: [...new Set(processes.map(({ udp }) => udp))].sort().join(' and '),
      processes: processes.length,
      bottlenecks: processes.filter((process) => bottleneckSigns(process).length > 0).length,
      cpuCores: cores.length > 0 ? cores.reduce((sum, part) => sum + part) : null,
      busyRatio: highest(measured.map(({ effort, samples }) => effort.busySeconds / samples.seconds)),
      stalledRatio: highest(measured.map(({ effort, samples }) => effort.stalledSeconds / samples.seconds)),
      longestStallMs: highest(measured.map(({ effort }) => effort.longestStallMs)),
      drops: sumsByName(processes.map(({ drops }) => drops)),
    },
  };
}

export function measuredOf(all: readonly Samples[]): Measured {
  const [snapshotHz, inputHz, kbitDown, rejoinMs] = (['snapshotHz', 'inputHz', 'kbitDown', 'rejoinMs'] as const).map(
    (name) => pool(all, name),
  );
  const agesMs = poolByRank(all, 'updateAgeMs');
  const errorsM = poolByRank(all, 'positionErrorM');
  const { missing, withoutTruth, despawns } = sums(
    all.map(({ views }) => views),
    ['missing', 'withoutTruth', 'despawns'],
  );
  const totals = sums(
    all.map((samples) => samples.totals),
    ['ticks', 'missedInputs', 'corrections', 'fullClientSeconds', 'left'],
  );
  return {
    seconds: highest(all.map(({ seconds }) => seconds)) ?? 0,
    snapshotHz: { p50: percentile(snapshotHz, 50), min: percentile(snapshotHz, 0) },
    longestGapMs: percentile(pool(all, 'longestGapMs'), 100),
    kbitDown: { p50: percentile(kbitDown, 50), max: percentile(kbitDown, 100) },
    maxDatagramBytes: percentile(pool(all, 'maxDatagramBytes'), 100),
    ...viewFiguresOf({ visible: pool(all, 'visible'), updateAgeMs: agesMs, positionErrorM: errorsM }),
    viewSamples: {
      total: sampleCount(agesMs.all),
      missing,
      positions: sampleCount(errorsM.all),
      withoutTruth,
      despawns,
    },
    eventsPerSecond: { p50: percentile(pool(all, 'eventsPerSecond'), 50) },
    inputHz: { p50: percentile(inputHz, 50), min: percentile(inputHz, 0) },
    inputToAckMs: percentiles(pool(all, 'inputToAckMs')),
    missedInputRatio: ratio(totals.missedInputs, totals.ticks),
    correctionsPerMinute: ratio(60 * totals.corrections, totals.fullClientSeconds),
    commands: sums(
      all.map(({ commands }) => commands),
      ['sent', 'answered', 'refused', 'unknown', 'duplicated', 'unsent'],
    ),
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
