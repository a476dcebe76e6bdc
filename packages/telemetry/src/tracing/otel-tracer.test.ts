import { recordingLog } from '@fraynet/test-support';
import { api, core, tracing } from '@opentelemetry/sdk-node';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Counters } from '../metrics/counters.ts';
import { SpanOutlet } from './otel-sdk.ts';
import { OtelTracer } from './otel-tracer.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp() {
  const exporter = new tracing.InMemorySpanExporter();
  const provider = new tracing.BasicTracerProvider({ spanProcessors: [new tracing.SimpleSpanProcessor(exporter)] });
  const tracer = new OtelTracer(provider.getTracer('test'), { ratio: 1, perSecond: 7 });
  return { tracer, spans: exporter.getFinishedSpans() };
}

test('each kind of trace has its cap a second, and saves up no more than that', () => {
  const { tracer } = setUp();
  const admitted = (kind) => Array.from({ length: 100 }).filter(() => tracer.admits(kind)).length;
  expect([admitted('input'), admitted('input'), admitted('event')]).toEqual([7, 0, 7]);
  vi.advanceTimersByTime(300);
  expect(admitted('input')).toBe(2);
  vi.advanceTimersByTime(60_000);
  expect(admitted('input')).toBe(7);
});

test.each([
  [-20, 20],
  [500, 0],
  [NaN, 0],
])('a message stamped %d ms from now took %d ms', (aheadMs, tookMs) => {
  const { tracer, spans } = setUp();
  const { context: parent, traceId } = tracer.start('root');
  tracer.trip('bus', { parent, sentUnixMs: tracer.unixMs() + aheadMs }, performance.now());
  expect(core.hrTimeToMilliseconds(spans[0].duration)).toBeCloseTo(tookMs, 1);
  expect(`00-${traceId}-${spans[0].parentSpanContext.spanId}-01`).toBe(parent);
});

test('spans follow a wall clock that is set, a malformed parent is none, and a span ends once', () => {
  const { tracer, spans } = setUp();
  vi.setSystemTime(Date.now() + 3_600_000);
  const span = tracer.start('input', { parent: '00-junk' });
  span.end({ error: 'lost', tick: 5 });
  span.end();
  expect(spans).toMatchObject([
    {
      parentSpanContext: undefined,
      attributes: { tick: 5 },
      status: { code: api.SpanStatusCode.ERROR, message: 'lost' },
    },
  ]);
  expect(core.hrTimeToMilliseconds(spans[0].startTime)).toBeCloseTo(Date.now(), 0);
});

test('a collector that never answers is left a bounded number of calls, and its loss and return are logged once', () => {
  const { tracer, spans } = setUp();
  tracer.start('input').end();
  const { log, lines } = recordingLog();
  const counters = new Counters();
  const unanswered = [];
  const outlet = new SpanOutlet(
    { export: (_, done) => unanswered.push(done), shutdown: async () => undefined },
    { log, counters },
  );
  for (let i = 0; i < 100; i++) outlet.export(spans, () => undefined);
  expect([unanswered.length, counters.dropped('span-not-exported')]).toEqual([16, 84]);
  for (const done of unanswered) done({ code: core.ExportResultCode.SUCCESS });
  expect(counters.total('spans_exported')).toBe(16);
  expect(lines.map((line) => JSON.parse(line).level)).toEqual(['warn', 'info']);
});
