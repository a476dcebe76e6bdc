// Adds the next set of stored samples, and leaves the earlier ones as they are.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { makeSamples, SAMPLES } from './make-samples.ts';

const dir = join(SAMPLES, String(1 + Math.max(0, ...readdirSync(SAMPLES).map(Number).filter(Number.isInteger))));
await makeSamples(dir);
console.log(`wrote ${relative('.', dir)}`);
