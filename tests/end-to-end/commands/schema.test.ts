import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const cwd = join(packageRoot(), 'tests/samples');

test('--json prints the schema that heads the test vectors, with nothing that stays on the server', async () => {
  const { code, stdout } = await run('schema --game every-field-game.ts --json', { cwd });
  const vectors = JSON.parse(readFileSync(join(packageRoot(), 'docs/wire-vectors.json'), 'utf8'));
  expect([code, JSON.parse(stdout)]).toEqual([0, vectors.schema]);
  expect(stdout).not.toMatch(/"(notes|visits|chime|gift)"/);
});

test('without it, a table', async () => {
  const { stdout } = await run('schema --game every-field-game.ts', { cwd });
  expect(stdout).toMatch(/^schema [0-9a-f]{16}, map \d+, wire version 2, 30 ticks a second, lobby [0-9a-f]{16}\n/);
  expect(stdout).toMatch(/^component +crate\.bell +up to mid +chimes$/m);
  expect(stdout).toMatch(/^event +fired +unreliable +by$/m);
  expect(stdout).toMatch(/^value +party\.motto +reliable +string$/m);
});

test('a game with no lobby has null for it', async () => {
  expect(JSON.parse((await run('schema --game replay-game.ts --json', { cwd })).stdout).lobby).toBeNull();
});
