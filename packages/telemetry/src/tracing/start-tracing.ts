// OpenTelemetry takes tens of megabytes, so only a process that exports traces loads it.
import type { TraceOptions } from './trace-options.ts';
import type { Tracing, TracingPorts } from './tracing.ts';

export async function startTracing(options: TraceOptions, ports: TracingPorts): Promise<Tracing> {
  return (await import('./otel-sdk.ts')).startSdk(options, ports);
}
