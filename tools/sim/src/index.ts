export { ScaleRun, type ProcessWork, type ScaleWorkload } from './scale/scale-run.ts';
export type { SeedResult } from './seed-result.ts';
export { simulate, type SimulatedGame } from './simulate.ts';
