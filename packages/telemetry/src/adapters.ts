export { createLog, LOG_LEVELS } from './create-log.ts';
export {
  asGameCode,
  catchGameErrors,
  claimForFramework,
  gameCalls,
  lowerHeapHeadroom,
  packageRoot,
  processStat,
  raiseHeapHeadroom,
} from './process.ts';
export { escapeControls, writeLogLine } from './log.ts';
export { prometheusText } from './metrics/prometheus.ts';
export { startTracing } from './tracing/trace-options.ts';
export { announceCounters, onCountersAnnounced, type ServiceCounters } from './metrics/counters.ts';
