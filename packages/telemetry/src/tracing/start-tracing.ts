// Decides from the flags and OpenTelemetry's variables whether to export traces, and where to.
import type { TraceOptions, Tracing, TracingPorts } from './tracer.ts';

const DEFAULT_RATIO = 0.001;
const PROTOCOLS = ['http/protobuf', 'http/json', 'grpc'] as const;

type Exporter = TraceOptions['exporter'];

export interface TraceFlags {
  readonly traceExporter?: 'otlp' | 'zipkin' | 'none' | undefined;
  readonly traceEndpoint?: string | undefined;
  readonly traceSample?: number | undefined;
  readonly tracesPerSecond: number;
}

type Variable = (name: string) => string | undefined;

/** Fraynet's own settings beat OpenTelemetry's variables. Undefined unless one of them asks for traces. */
export function traceOptions(flags: TraceFlags, env: NodeJS.ProcessEnv): TraceOptions | undefined {
  const variable: Variable = (name) => (env[name]?.trim() === '' ? undefined : env[name]?.trim());
  const isOff = variable('OTEL_SDK_DISABLED')?.toLowerCase() === 'true';
  const family = isOff ? 'none' : familyOf(flags, variable);
  const ratio = family === 'none' ? undefined : (flags.traceSample ?? ratioOf(variable));
  if (ratio === undefined) return undefined;
  const protocol = (): Exporter =>
    choice(variable, 'OTEL_EXPORTER_OTLP_TRACES_PROTOCOL', PROTOCOLS) ??
    choice(variable, 'OTEL_EXPORTER_OTLP_PROTOCOL', PROTOCOLS) ??
    'http/protobuf';
  const exporter = family === 'zipkin' ? family : protocol();
  const url = flags.traceEndpoint === undefined ? undefined : withPath(flags.traceEndpoint, exporter);
  return { exporter, url, ratio, perSecond: flags.tracesPerSecond };
}

function familyOf({ traceExporter, traceEndpoint }: TraceFlags, variable: Variable): 'otlp' | 'zipkin' | 'none' {
  if (traceExporter !== undefined) return traceExporter;
  const named = choice(variable, 'OTEL_TRACES_EXPORTER', ['otlp', 'zipkin', 'none']);
  if (traceEndpoint !== undefined) return named === 'zipkin' ? named : 'otlp';
  if (named !== undefined) return named;
  if ((variable('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT') ?? variable('OTEL_EXPORTER_OTLP_ENDPOINT')) !== undefined)
    return 'otlp';
  return variable('OTEL_EXPORTER_ZIPKIN_ENDPOINT') === undefined ? 'none' : 'zipkin';
}

/** Undefined if the sampler takes nothing at all. */
function ratioOf(variable: Variable): number | undefined {
  const samplers = ['always_on', 'always_off', 'traceidratio'].flatMap((name) => [name, `parentbased_${name}`]);
  const sampler = choice(variable, 'OTEL_TRACES_SAMPLER', samplers);
  if (sampler === undefined) return DEFAULT_RATIO;
  if (sampler.endsWith('always_off')) return undefined;
  const text = sampler.endsWith('always_on') ? '1' : (variable('OTEL_TRACES_SAMPLER_ARG') ?? '1');
  if (Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new Error(`OTEL_TRACES_SAMPLER_ARG is ${JSON.stringify(text)}; it must be a number from 0 to 1`);
}

function choice<const T extends string>(variable: Variable, name: string, choices: readonly T[]): T | undefined {
  const text = variable(name);
  const found = choices.find((one) => one === text?.toLowerCase());
  if (text === undefined || found !== undefined) return found;
  throw new Error(`${name} is ${JSON.stringify(text)}; it must be one of ${choices.join(', ')}`);
}

/** An address with no path of its own gets the protocol's usual one. */
function withPath(endpoint: string, exporter: Exporter): string {
  const url = new URL(endpoint);
  if (exporter === 'grpc') return endpoint;
  if (url.pathname === '/') url.pathname = exporter === 'zipkin' ? '/api/v2/spans' : '/v1/traces';
  return url.href;
}

/** OpenTelemetry's SDK takes tens of megabytes, so only a process that exports traces loads it. */
export async function startTracing(options: TraceOptions, ports: TracingPorts): Promise<Tracing> {
  return (await import('./otel-sdk.ts')).startSdk(options, ports);
}
