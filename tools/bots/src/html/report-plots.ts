// The plots of a load test's page.
import { percentile } from '../report/distribution.ts';
import { mapValues, pool, poolByRank } from '../report/figures.ts';
import { overTime, type Moment } from '../report/over-time.ts';
import type { Figure } from '../report/report.ts';
import type { Distribution, DistributionsByRank, ProcessRecord } from '../report/run-record.ts';
import { percent } from '../report/summary.ts';
import { axisOf, linePlot, roundStep, type Axis, type Drawing } from './svg-plot.ts';

const POINTS_PER_CURVE = 150;

/** An axis, and the percentile at each place on it. */
interface RankAxis extends Axis {
  percentAt(x: number): number;
}

/** In nines, so that the tail gets most of the room. */
const TAIL: RankAxis = {
  from: 0,
  to: 3,
  ticks: [0, 50, 90, 99, 99.9].map((rank) => [-Math.log10(1 - rank / 100), rank === 0 ? 'min' : `p${rank}`]),
  percentAt: (nines) => 100 * (1 - 10 ** -nines),
};

const EVEN: RankAxis = {
  from: 0,
  to: 100,
  ticks: ['min', 'p25', 'p50', 'p75', 'max'].map((label, i) => [25 * i, label]),
  percentAt: (rank) => rank,
};

export function timePlots(processes: readonly ProcessRecord[]): Drawing[] {
  const moments = overTime(processes);
  const x = timeAxis(moments.at(0)?.atSeconds ?? 0, moments.at(-1)?.atSeconds ?? 0);
  const lines = (title: string, unit: string, reads: Record<string, (moment: Moment) => Figure>): Drawing => {
    const series = mapValues(reads, (read) => moments.map((moment) => [moment.atSeconds, read(moment)] as const));
    return linePlot({ title, unit, x, series, shadedUntil: 0 });
  };
  return [
    lines('Connected', 'bots', { 'in the world': ({ inWorld }) => inWorld }),
    lines('Snapshot rate', 'Hz', { 'mean of the bots': ({ snapshotHz }) => snapshotHz }),
    lines('Bandwidth down', 'kbit/s', { 'mean of the bots': ({ kbitDown }) => kbitDown }),
    lines('Longest gap', 'ms', {
      "between a bot's states": ({ longestGapMs }) => longestGapMs,
      "the bots' own stall": ({ longestStallMs }) => longestStallMs,
    }),
    lines('Missed inputs', '%', { 'of all ticks': ({ missedInputRatio }) => percent(missedInputRatio) }),
    lines("The bots' own CPU", '% of a core', {
      'CPU of all processes': ({ cpuCores }) => percent(cpuCores),
      'busiest thread, not idle': ({ busyRatio }) => percent(busyRatio),
    }),
  ];
}

export function distributionPlots(processes: readonly ProcessRecord[]): Drawing[] {
  const samples = processes.map((process) => process.samples);
  const rejoinMs = pool(samples, 'rejoinMs');
  return [
    curves('Update age', 'ms', TAIL, named(poolByRank(samples, 'updateAgeMs'))),
    curves('Position error', 'm', TAIL, named(poolByRank(samples, 'positionErrorM'))),
    curves('Waits', 'ms', TAIL, {
      'input to ack': pool(samples, 'inputToAckMs'),
      ...(rejoinMs.values.length > 0 && { 'to rejoin': rejoinMs }),
    }),
    curves('Rates across bots', 'Hz', EVEN, {
      snapshots: pool(samples, 'snapshotHz'),
      inputs: pool(samples, 'inputHz'),
    }),
    curves('Bandwidth across bots', 'kbit/s', EVEN, { down: pool(samples, 'kbitDown') }),
    curves('Longest gap across bots', 'ms', EVEN, { 'between states': pool(samples, 'longestGapMs') }),
  ];
}

function curves(title: string, unit: string, x: RankAxis, distributions: Record<string, Distribution>): Drawing {
  const ats = Array.from({ length: POINTS_PER_CURVE + 1 }, (_, i) => (x.to * i) / POINTS_PER_CURVE);
  const series = mapValues(distributions, (one) => ats.map((at) => [at, percentile(one, x.percentAt(at))] as const));
  return linePlot({ title, unit, x, series });
}

function named({ closest16, closest100, all }: DistributionsByRank): Record<string, Distribution> {
  return { 'closest 16': closest16, 'closest 100': closest100, all };
}

function timeAxis(firstSeconds: number, lastSeconds: number): Axis {
  const [from, to] = [firstSeconds - 0.5, lastSeconds + 0.5];
  const [unit, unitSeconds] = to - from > 18_000 ? ['h', 3600] : to - from > 300 ? ['min', 60] : ['s', 1];
  const step = unitSeconds * roundStep((to - from) / unitSeconds);
  return axisOf(from, to, step, (at) => `${Number((at / unitSeconds).toPrecision(6))} ${unit}`);
}
