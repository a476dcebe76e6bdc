// A run stretch by stretch: what the bots received, and how hard their own process worked.
import { STALL_MS } from '../report/bottleneck.ts';
import { rounded } from '../report/distribution.ts';
import { mapValues } from '../report/figures.ts';
import type { Effort, ProcessRecord, Span } from '../report/run-record.ts';

/** At this many, spans are joined in pairs, so that a run of any length takes the same memory. An even number. */
export const MAX_SPANS = 600;
/** A little under a second, so that two stretches of about half a second always fill one. */
const FIRST_SPAN_SECONDS = 0.9;

/** The longest gap and stall are the greater of the two, and everything else adds up. */
export function joinSpans<Name extends string>(a: Record<Name, number>, b: Record<Name, number>): Record<Name, number> {
  return mapValues(a, (value, name) =>
    name.startsWith('longest') ? Math.max(value, b[name]) : rounded(value + b[name]),
  );
}

/** A run from its first join to the end of its measured time, in spans of about a second or, later, longer ones. */
export class RunTimeline {
  #spans: Span[] = [];
  #spanSeconds = FIRST_SPAN_SECONDS;
  #leadSeconds = 0;
  #wasMeasured = false;

  /** Takes the stretch since the last call. */
  add(stretch: Span, isMeasured: boolean): void {
    if (!isMeasured) this.#leadSeconds += stretch.seconds;
    const last = this.#spans.at(-1);
    // The troubles of the warm-up must not show in the first measured second.
    const isStart = isMeasured && !this.#wasMeasured;
    this.#wasMeasured = isMeasured;
    if (last && last.seconds < this.#spanSeconds && !isStart) {
      this.#spans[this.#spans.length - 1] = joinSpans(last, stretch);
      return;
    }
    if (this.#spans.length === MAX_SPANS) {
      this.#spans = this.#spans.flatMap((span, i, spans) => (i % 2 === 0 ? joinSpans(span, spans[i + 1]) : []));
      this.#spanSeconds *= 2;
    }
    this.#spans.push(stretch);
  }

  record(): ProcessRecord['timeline'] {
    const spans = [...this.#spans];
    // An end that is shorter than a few ticks would give wild rates.
    if (spans.length > 1 && spans[spans.length - 1].seconds < FIRST_SPAN_SECONDS / 2)
      spans.push(spans.splice(-2).reduce(joinSpans));
    return { leadSeconds: rounded(this.#leadSeconds), spans };
  }
}

/** What the process has used since it started. */
export type Usage = Pick<Effort, 'cpuSeconds' | 'busySeconds'>;

export function processUsage(): Usage {
  const { user, system } = process.cpuUsage();
  return { cpuSeconds: (user + system) / 1e6, busySeconds: performance.eventLoopUtilization().active / 1000 };
}

/** How hard the bots' own process works, stretch by stretch. */
export class EffortMeter {
  /** Over the stretches of the measured time. */
  measured: Effort = { cpuSeconds: 0, busySeconds: 0, stalledSeconds: 0, longestStallMs: 0 };
  #usage: Usage;
  #stalledMs = 0;
  #longestStallMs = 0;

  constructor(usage: Usage) {
    this.#usage = usage;
  }

  /** Takes the time from one reading of the sockets to the next. */
  noteWait(waitMs: number): void {
    if (waitMs > STALL_MS) this.#stalledMs += waitMs;
    if (waitMs > this.#longestStallMs) this.#longestStallMs = waitMs;
  }

  /** Ends a stretch, and returns its effort. */
  take(usage: Usage, isMeasured: boolean): Effort {
    const effort = {
      cpuSeconds: rounded(usage.cpuSeconds - this.#usage.cpuSeconds),
      busySeconds: Math.max(0, rounded(usage.busySeconds - this.#usage.busySeconds)),
      stalledSeconds: rounded(this.#stalledMs / 1000),
      longestStallMs: rounded(this.#longestStallMs),
    };
    this.#usage = usage;
    this.#stalledMs = this.#longestStallMs = 0;
    if (isMeasured) this.measured = joinSpans(this.measured, effort);
    return effort;
  }
}
