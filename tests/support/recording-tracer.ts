import type { Attributes, SpanStart, Tracer } from '@fraynet/telemetry';

export interface RecordedSpan {
  readonly name: string;
  readonly traceId: string;
  readonly context: string;
  readonly parent: string | undefined;
  readonly startMs: number;
  readonly endMs: number;
  readonly attributes: Attributes;
}

/** A tracer in virtual time, with no cap. Those that have ended are in `spans`. */
export function recordingTracer(
  nowMs: () => number,
): Tracer & { ratio: number; perSecond: number; spans: RecordedSpan[] } {
  const spans: RecordedSpan[] = [];
  let serial = 0;
  const start: Tracer['start'] = (name, { parent, startMs = nowMs(), attributes }: SpanStart = {}) => {
    const id = `${++serial}`;
    const traceId = parent?.split('-')[1] ?? `t${id}`;
    const context = `00-${traceId}-${id}-01`;
    let hasEnded = false;
    const end = (more: Attributes = {}, endMs = nowMs()): void => {
      if (!hasEnded)
        spans.push({ name, traceId, context, parent, startMs, endMs, attributes: { ...attributes, ...more } });
      hasEnded = true;
    };
    return { context, traceId, end };
  };
  return {
    ratio: 0,
    perSecond: 1000,
    spans,
    admits: () => true,
    unixMs: nowMs,
    start,
    trip(name, { parent, sentUnixMs }) {
      const span = start(name, { parent, startMs: sentUnixMs });
      span.end();
      return span.context;
    },
  };
}
