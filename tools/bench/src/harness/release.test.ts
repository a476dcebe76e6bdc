// A clone may be shallow, so these build the commit of a small repository in place of the release.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { buildRelease, gameForRelease } from './release.ts';

const LOCKED = {
  'node_modules/@game/part': { resolved: 'packages/part', link: true },
  'node_modules/library': { version: '1.0.0' },
  'node_modules/for-another-system': { version: '1.0.0', optional: true },
  'node_modules/linter': { version: '1.0.0', dev: true },
};

function write(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

const library = (version: string) => ({
  'node_modules/library/package.json': JSON.stringify({ version }),
  'node_modules/library/index.js': `module.exports = 'library ${version}';`,
});

/** Its build writes down what it has imported. Since the commit, the workspace's own package has changed. */
function repository() {
  const checkout = scratchDir();
  const git = (...args) => execFileSync('git', args, { cwd: checkout, encoding: 'utf8', stdio: 'pipe' }).trim();
  write(checkout, {
    'package-lock.json': JSON.stringify({ packages: LOCKED }),
    'packages/part/index.js': "module.exports = 'released part';",
    'scripts/build-addon.mjs': '',
    'scripts/build.mjs': `import { writeFileSync } from 'node:fs';
      import part from '@game/part';
      import library from 'library';
      writeFileSync('built', part + ', ' + library);`,
  });
  git('init');
  git('add', '.');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', 'commit', '-m', 'Release');
  const present = "module.exports = 'present part';";
  write(checkout, {
    ...library('1.0.0'),
    'packages/part/index.js': present,
    'node_modules/@game/part/index.js': present,
  });
  return { checkout, commit: git('rev-parse', 'HEAD') };
}

test("the release is built from its own source and the checkout's packages, in one folder however many ask", async () => {
  const { checkout, commit } = repository();
  const [root, again] = await Promise.all([buildRelease(checkout, commit), buildRelease(checkout, commit)]);
  expect(readFileSync(join(root, 'built'), 'utf8')).toBe('released part, library 1.0.0');
  expect([again, readdirSync(join(checkout, 'build'))]).toEqual([root, [`release-${commit.slice(0, 7)}`]]);
});

test('a package of another version is refused, until the release has its own', async () => {
  const { checkout, commit } = repository();
  write(checkout, library('2.0.0'));
  await expect(buildRelease(checkout, commit)).rejects.toThrow(/library at 1\.0\.0, .* has 2\.0\.0; .*npm ci/);
  write(join(checkout, `build/release-${commit.slice(0, 7)}`), library('1.0.0'));
  expect(readFileSync(join(await buildRelease(checkout, commit), 'built'), 'utf8')).toContain('library 1.0.0');
});

test("the release plays its own copy of a game that comes with Fraynet, and a studio's game as it is", async () => {
  const { checkout, commit } = repository();
  const root = await buildRelease(checkout, commit);
  const games = ['packages/part/index.js', 'packages/new/index.js', '../index.js'].map((path) => join(checkout, path));
  const played = games.map((game) => gameForRelease(game, root, checkout));
  expect(played).toEqual([join(root, 'packages/part/index.js'), games[1], games[2]]);
});

test('says what to do in a clone that lacks the commit, and outside a checkout', async () => {
  const { checkout } = repository();
  await expect(buildRelease(checkout)).rejects.toThrow(/commit 2c6618f .* `git fetch --unshallow`/);
  rmSync(join(checkout, '.git'), { recursive: true });
  await expect(buildRelease(checkout)).rejects.toThrow('is not a git checkout; clone the repository');
  expect(readdirSync(checkout)).not.toContain('build');
});
