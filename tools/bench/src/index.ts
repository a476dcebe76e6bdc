export { gameOf, measureRounds } from './battle/live-rounds.ts';
export { reportText } from './battle/report-text.ts';
export { makeReport, MIN_ROUNDS } from './battle/report.ts';
export { measureVirtually } from './battle/virtual-rounds.ts';
export { misuseOf, variableOf, type Workload } from './battle/workload.ts';
export { EVENT_NAMES, EVENTS, type EventName } from './failover/events.ts';
export { REGIONS } from './failover/failover-cluster.ts';
export { runEvents } from './failover/run-events.ts';
