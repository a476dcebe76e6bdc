import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

test.each([
  ['.', { 'tsconfig.json': '{}' }, 'already has tsconfig.json; nothing was written'],
  ['.', { 'package.json': '{ "scripts": { "start": "vite" } }' }, 'already has the script "start" in package.json'],
  ['.', { 'package.json': '{ oops' }, 'cannot read'],
  ['game', { game: 'a file' }, 'is a file, where a folder must go'],
])('"init %s" beside %j writes nothing', async (dir, files, message) => {
  const cwd = folderWith(files);
  const contents = () => readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]);
  const before = contents();
  expect(await run(`init ${dir}`, { cwd })).toMatchObject({ code: 1, messages: [expect.stringContaining(message)] });
  expect(contents()).toEqual(before);
});
