export type { Pulse } from './pulse.ts';
export type { BotReport } from './report.ts';
export type { BotProgress } from './run-phases.ts';
export { runBots, type BotOptions } from './run-bots.ts';
export { summaryRows } from './summary.ts';
