export { checkMachine, misuseOf } from './check-workload.ts';
export { EVENT_NAMES, EVENTS, type EventName } from './failover/events.ts';
export { runEvents } from './failover/run-events.ts';
export type { Plan, SideName, SideRound, Workload } from './figures.ts';
export { buildRelease } from './release.ts';
export { reportText } from './report-text.ts';
export { makeReport, MIN_ROUNDS, type Round } from './report.ts';
export { gameOf, measureRounds, variableOf } from './sides.ts';
export { measureVirtually } from './virtual-rounds.ts';
