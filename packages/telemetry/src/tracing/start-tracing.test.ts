import { expect, test } from 'vitest';
import { traceOptions } from './start-tracing.ts';

const optionsOf = (flags, env = {}) => traceOptions({ tracesPerSecond: 10, ...flags }, env);
const THERE = 'http://collector:4318';

test.each([
  [{}, {}],
  [{ traceSample: 1 }, { OTEL_SERVICE_NAME: 'world', OTEL_EXPORTER_OTLP_ENDPOINT: ' ' }],
  [{ traceExporter: 'none' }, { OTEL_EXPORTER_OTLP_ENDPOINT: THERE }],
  [{}, { OTEL_TRACES_EXPORTER: 'none', OTEL_EXPORTER_OTLP_ENDPOINT: THERE }],
  [{ traceEndpoint: THERE }, { OTEL_SDK_DISABLED: 'TRUE' }],
  [{ traceEndpoint: THERE }, { OTEL_TRACES_SAMPLER: 'parentbased_always_off' }],
])('nothing is exported with %j and %j', (flags, env) => {
  expect(optionsOf(flags, env)).toBeUndefined();
});

test.each([
  [{ traceEndpoint: THERE }, {}, { exporter: 'http/protobuf', url: `${THERE}/v1/traces`, ratio: 0.001, perSecond: 10 }],
  [{ traceEndpoint: `${THERE}/own` }, { OTEL_TRACES_EXPORTER: 'none' }, { url: `${THERE}/own` }],
  [{ traceEndpoint: THERE, traceExporter: 'zipkin' }, {}, { exporter: 'zipkin', url: `${THERE}/api/v2/spans` }],
  [{ traceEndpoint: THERE }, { OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, { exporter: 'grpc', url: THERE }],
  [{ traceExporter: 'otlp' }, { OTEL_TRACES_EXPORTER: 'zipkin' }, { exporter: 'http/protobuf', url: undefined }],
  [{}, { OTEL_EXPORTER_ZIPKIN_ENDPOINT: THERE }, { exporter: 'zipkin', url: undefined }],
  [
    {},
    { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: THERE, OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/json' },
    { exporter: 'http/json' },
  ],
  [
    { traceExporter: 'otlp' },
    { OTEL_TRACES_SAMPLER: 'traceidratio', OTEL_TRACES_SAMPLER_ARG: '0.25' },
    { ratio: 0.25 },
  ],
  [{ traceExporter: 'otlp', traceSample: 0 }, { OTEL_TRACES_SAMPLER: 'always_on' }, { ratio: 0 }],
])('%j and %j give %j', (flags, env, options) => {
  expect(optionsOf(flags, env)).toMatchObject(options);
});

test('a bad variable is named', () => {
  const otlp = { traceExporter: 'otlp' };
  expect(() => optionsOf(otlp, { OTEL_EXPORTER_OTLP_PROTOCOL: 'udp' })).toThrow('OTEL_EXPORTER_OTLP_PROTOCOL is "udp"');
  expect(() => optionsOf(otlp, { OTEL_TRACES_SAMPLER: 'traceidratio', OTEL_TRACES_SAMPLER_ARG: '5%' })).toThrow(
    'OTEL_TRACES_SAMPLER_ARG is "5%"; it must be a number from 0 to 1',
  );
});
