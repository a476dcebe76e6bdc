export { runSeed, type SeedResult } from './market/run-seed.ts';
