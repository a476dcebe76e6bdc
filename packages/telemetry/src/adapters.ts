export { createLog, LOG_LEVELS } from './create-log.ts';
export { asGameCode, catchGameErrors, claimForFramework, gameCalls } from './game-errors.ts';
export { escapeControls, writeLogLine } from './log-line.ts';
export { packageRoot } from './package-root.ts';
export { processStat } from './process-stat.ts';
export { prometheusText } from './prometheus.ts';
export { startTracing } from './tracing/start-tracing.ts';
