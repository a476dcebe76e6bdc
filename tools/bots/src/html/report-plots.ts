// The plots of a load test's page.
import { joinSpans } from '../measure/timeline.ts';
import { percentile, type Figure } from '../report/distribution.ts';
import { highest, mapValues, pool, poolByRank, ratio, sums } from '../report/figures.ts';
import type { Distribution, ProcessRecord, Span } from '../report/run-record.ts';
import { percent, titled } from '../report/summary.ts';
import { axisOf, linePlot, roundStep, type Axis, type Drawing } from './svg-plot.ts';

const POINTS_PER_CURVE = 150;
/** More than a plot can show apart. */
const MAX_MOMENTS = 300;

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
  const lines = (title: string, unit: string, reads: Record<string, keyof Moment>): Drawing => {
    const series = mapValues(reads, (name) =>
      moments.map((moment) => [moment.atSeconds, unit.startsWith('%') ? percent(moment[name]) : moment[name]] as const),
    );
    return linePlot({ title, unit, x, series, shadedUntil: 0 });
  };
  return [
    lines('Connected', 'bots', { 'in the world': 'inWorld' }),
    lines('Snapshot rate', 'Hz', { 'mean of the bots': 'snapshotHz' }),
    lines('Bandwidth down', 'kbit/s', { 'mean of the bots': 'kbitDown' }),
    lines('Longest gap', 'ms', {
      "between a bot's states": 'longestGapMs',
      "the bots' own stall": 'longestStallMs',
    }),
    lines('Missed inputs', '%', { 'of all ticks': 'missedInputRatio' }),
    lines("The bots' own CPU", '% of a core', {
      'CPU of all processes': 'cpuCores',
      'busiest thread, not idle': 'busyRatio',
    }),
  ];
}

export function distributionPlots(processes: readonly ProcessRecord[]): Drawing[] {
  const samples = processes.map((process) => process.samples);
  const rejoinMs = pool(samples, 'rejoinMs');
  return [
    curves('Update age', 'ms', TAIL, titled(poolByRank(samples, 'updateAgeMs'))),
    curves('Position error', 'm', TAIL, titled(poolByRank(samples, 'positionErrorM'))),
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

function timeAxis(firstSeconds: number, lastSeconds: number): Axis {
  const [from, to] = [firstSeconds - 0.5, lastSeconds + 0.5];
  const [unit, unitSeconds] = to - from > 18_000 ? ['h', 3600] : to - from > 300 ? ['min', 60] : ['s', 1];
  const step = unitSeconds * roundStep((to - from) / unitSeconds);
  return axisOf(from, to, step, (at) => `${Number((at / unitSeconds).toPrecision(6))} ${unit}`);
}

/** All the processes around one moment. Rates are means over the bots that were in the world. */
export interface Moment {
  /** From the start of the measured time. */
  readonly atSeconds: number;
  readonly inWorld: Figure;
  readonly snapshotHz: Figure;
  readonly kbitDown: Figure;
  readonly missedInputRatio: Figure;
  readonly longestGapMs: Figure;
  readonly longestStallMs: Figure;
  readonly cpuCores: Figure;
  /** Of the busiest process. */
  readonly busyRatio: Figure;
}

interface Placed {
  readonly span: Span;
  readonly fromSeconds: number;
  readonly toSeconds: number;
}

/** Lays the processes' timelines over each other, by the starts of their measured times. */
export function overTime(processes: readonly ProcessRecord[]): Moment[] {
  const timelines = processes.map(place).filter((timeline) => timeline.length > 0);
  if (timelines.length === 0) return [];
  const fromSeconds = Math.min(...timelines.map((timeline) => timeline[0].fromSeconds));
  const toSeconds = Math.max(...timelines.map((timeline) => timeline[timeline.length - 1].toSeconds));
  const stepSeconds = Math.max(1, Math.ceil((toSeconds - fromSeconds) / MAX_MOMENTS));
  const moments: Moment[] = [];
  for (let step = Math.floor(fromSeconds / stepSeconds); step * stepSeconds < toSeconds; step++) {
    const spans = timelines.flatMap((timeline) => during(timeline, step * stepSeconds, (step + 1) * stepSeconds) ?? []);
    if (spans.length > 0) moments.push(momentOf(spans, (step + 0.5) * stepSeconds));
  }
  return moments;
}

function place({ timeline }: ProcessRecord): Placed[] {
  let atSeconds = -timeline.leadSeconds;
  return timeline.spans
    .filter(({ seconds }) => seconds > 0)
    .map((span) => ({ span, fromSeconds: atSeconds, toSeconds: (atSeconds += span.seconds) }));
}

/** The spans whose middles lie in a stretch of time, or else the one that lies over its middle. */
function during(timeline: readonly Placed[], from: number, to: number): Span | undefined {
  const middle = (from + to) / 2;
  const inside = timeline.filter(({ fromSeconds, toSeconds }) => {
    const atSeconds = (fromSeconds + toSeconds) / 2;
    return atSeconds >= from && atSeconds < to;
  });
  if (inside.length > 0) return inside.map(({ span }) => span).reduce(joinSpans);
  return timeline.find(({ fromSeconds, toSeconds }) => fromSeconds <= middle && middle < toSeconds)?.span;
}

/** The spans are of different lengths, so it is their rates that add up. */
function momentOf(spans: readonly Span[], atSeconds: number): Moment {
  const perSecond = (name: keyof Span): number => spans.reduce((sum, span) => sum + span[name] / span.seconds, 0);
  const inWorld = perSecond('botSeconds');
  const { missedInputs, ticks } = sums(spans, ['missedInputs', 'ticks']);
  return {
    atSeconds,
    inWorld,
    snapshotHz: ratio(perSecond('states'), inWorld),
    kbitDown: ratio((perSecond('wireBytes') * 8) / 1000, inWorld),
    missedInputRatio: ratio(missedInputs, ticks),
    longestGapMs: highest(spans.map(({ longestGapMs }) => longestGapMs)),
    longestStallMs: highest(spans.map(({ longestStallMs }) => longestStallMs)),
    cpuCores: perSecond('cpuSeconds'),
    busyRatio: highest(spans.map(({ busySeconds, seconds }) => busySeconds / seconds)),
  };
}
