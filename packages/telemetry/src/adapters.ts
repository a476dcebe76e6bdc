// What does I/O. Importing this loads neither pino nor OpenTelemetry: each is loaded by the first call that needs it.
export * from './create-log.ts';
export * from './game-errors.ts';
export * from './metrics/scrape.ts';
export * from './process.ts';
export * from './tracing/start-tracing.ts';
