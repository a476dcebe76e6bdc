import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const BREAKING = ['breaking', '--against', join(ROOT, 'proto/baseline.binpb')];

/** Runs buf on a copy of proto/ with one edit to the stored formats. */
function bufAfter(args: string[], before: string, after: string): { status: number | null; stdout: string } {
  const cwd = mkdtempSync(join(tmpdir(), 'fraynet-buf-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const name of ['buf.yaml', 'fraynet']) cpSync(join(ROOT, 'proto', name), join(cwd, name), { recursive: true });
  const path = join(cwd, 'fraynet/store/v1/store.proto');
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(before);
  writeFileSync(path, text.replace(before, after));
  return spawnSync(join(ROOT, 'node_modules/.bin/buf'), args, { cwd, encoding: 'utf8' });
}

test.each([
  ['is removed', '', 'was deleted'],
  ['changes its type', 'bytes owner = 3;', 'changed type'],
  ['changes its number', 'string owner = 30;', 'was deleted'],
])('a field that %s is a breaking change', (_, after, message) => {
  const outcome = bufAfter(BREAKING, 'string owner = 3;', after);
  expect(outcome).toMatchObject({ status: 100, stdout: expect.stringContaining(message) });
});

test('a new field is none, but its name is linted', () => {
  const edit = ['string owner = 3;', 'string owner = 3; string lastOwner = 300;'] as const;
  expect(bufAfter(BREAKING, ...edit)).toMatchObject({ status: 0, stdout: '' });
  expect(bufAfter(['lint'], ...edit)).toMatchObject({ status: 100, stdout: expect.stringContaining('last_owner') });
});
