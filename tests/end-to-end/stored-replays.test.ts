// If this fails, so do the recordings that studios have kept. Make this release play them; never edit a sample.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const cwd = join(packageRoot(), 'tests/samples');

test.each(readdirSync(join(cwd, 'sets')))('the replays of the stored set %s play to their ends', async (set) => {
  const { code, stdout } = await run(`replay sets/${set} --game every-field-game.ts`, { cwd });
  expect(code).toBe(0);
  expect(stdout.match(/region-\d.* [1-9]\d\d +matches$/gm)).toHaveLength(2);
  expect(stdout).toMatch(/ tug +0 +45 +45 +matches$/m);
});
