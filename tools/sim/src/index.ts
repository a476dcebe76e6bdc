export { runSeed, type SeedResult } from './market/run-seed.ts';
export { ScaleRun, type ProcessWork, type ScaleWorkload } from './scale/scale-run.ts';
