import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, KEY_HEX, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const KEY = /^[0-9a-f]{64}\n$/;

test.each(['key keys/new.key', 'key --key-file keys/new.key'])(
  '"%s" writes a key for its owner alone',
  async (line) => {
    const cwd = folderWith();
    expect(await run(line, { cwd })).toMatchObject({ code: 0, stdout: '' });
    expect(readFileSync(join(cwd, 'keys/new.key'), 'utf8')).toMatch(KEY);
    expect(statSync(join(cwd, 'keys/new.key')).mode & 0o777).toBe(0o600);
  },
);

test('never overwrites a key', async () => {
  const cwd = folderWith();
  expect(await run('key good.key', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('never overwritten')],
  });
  expect(readFileSync(join(cwd, 'good.key'), 'utf8')).toBe(`${KEY_HEX}\n`);
});

test('with no file, prints a new key each time', async () => {
  const [first, second] = await Promise.all([run('key'), run('key')]);
  expect(first.stdout).toMatch(KEY);
  expect(second.stdout).not.toBe(first.stdout);
});
