import { rounded } from '../report/distribution.ts';
import type { ProcessRecord, Span } from '../report/run-record.ts';

/** At this many, spans are joined in pairs, so that a run of any length takes the same memory. An even number. */
export const MAX_SPANS = 600;
/** A little under a second, so that two stretches of about half a second always fill one. */
const FIRST_SPAN_SECONDS = 0.9;

export function joinSpans(a: Span, b: Span): Span {
  const sum = (name: keyof Span): number => rounded(a[name] + b[name]);
  return {
    seconds: sum('seconds'),
    botSeconds: sum('botSeconds'),
    states: sum('states'),
    wireBytes: sum('wireBytes'),
    ticks: sum('ticks'),
    missedInputs: sum('missedInputs'),
    cpuSeconds: sum('cpuSeconds'),
    busySeconds: sum('busySeconds'),
    longestGapMs: Math.max(a.longestGapMs, b.longestGapMs),
    longestStallMs: Math.max(a.longestStallMs, b.longestStallMs),
  };
}

/** A run from its first join to the end of its measured time, in spans of about a second or, later, longer ones. */
export class Timeline {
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
