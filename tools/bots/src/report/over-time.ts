import { joinSpans } from '../measure/timeline.ts';
import { highest, ratio, sums } from './figures.ts';
import type { Figure } from './report.ts';
import type { ProcessRecord, Span } from './run-record.ts';

/** More than a plot can show apart. */
const MAX_MOMENTS = 300;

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
