// `npm test` and CI run Nx's targets, so whatever no target covers would pass unseen.
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { createProjectGraphAsync } from 'nx/src/devkit-exports.js';
import { expect, test } from 'vitest';

const cwd = dirname(import.meta.dirname);
const run = (program: string, line: string) => execFileSync(program, line.split(' '), { cwd, encoding: 'utf8' });
const projects = Object.values((await createProjectGraphAsync()).nodes);

test.each(projects.map(({ name, data }) => [name, data]))(
  '%s has cached test, lint and typecheck targets',
  (_, data) => {
    expect(['test', 'lint', 'typecheck'].map((name) => data.targets[name]?.cache)).toEqual([true, true, true]);
  },
);

test('all code lies in a project, but for the template and the configuration', () => {
  const files = run('git', 'ls-files *.ts *.mjs').trim().split('\n');
  const outside = files.filter((file) => !projects.some(({ data }) => file.startsWith(`${data.root}/`)));
  expect(outside.filter((file) => !file.startsWith('template/'))).toEqual(['eslint.config.mjs', 'vitest.config.ts']);
});

test.each([
  ['services/aoi/src/index.ts', ['aoi', 'scenarios', 'end-to-end'], ['zone', 'gateway', 'schema', 'store']],
  ['packages/schema/src/index.ts', ['schema', 'zone', 'client', 'battle'], ['gateway', 'transport', 'store']],
  ['docs/wire-vectors.json', ['wire-tests', 'end-to-end'], ['zone', 'scenarios']],
  ['tests/samples/sets/1/store.json', ['samples', 'lobby'], ['zone', 'gateway']],
  ['docs/performance.md', ['end-to-end'], ['zone', 'scenarios', 'simulation']],
])('a change to %s affects what depends on it, and no more', (file, some, none) => {
  const names = JSON.parse(run('npx', `nx show projects --affected --json --files ${file}`));
  const isAffected = (name: string) => names.includes(`@fraynet/${name}`);
  expect([some.filter(isAffected), none.filter(isAffected)]).toEqual([some, []]);
});
