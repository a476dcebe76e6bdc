import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot, processStat } from './process.ts';

test('finds the package, and what the kernel says of this process', () => {
  expect(existsSync(join(packageRoot(), 'proto'))).toBe(true);
  expect(processStat(process.pid)).toMatchObject({ ended: false });
});
