// The package as a studio gets it: installed outside the checkout, from a tarball and from git.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { envWithoutSettings } from '@fraynet/programs';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually } from '@fraynet/test-support';
import { testPage } from '@fraynet/viewer/testing';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';

const ROOT = packageRoot();
const HOME = mkdtempSync(join(tmpdir(), 'fraynet é-'));
const GAME = join(HOME, 'Café game');
const FROM_GIT = join(HOME, 'from git');
const TIMEOUT_MS = 600_000;

/** As in a user's shell, with none of the checkout's programs or npm's settings for it. */
const env = {
  ...Object.fromEntries(Object.entries(envWithoutSettings()).filter(([name]) => !/^(GIT_|npm_.*prefix)/.test(name))),
  PATH: process.env
    .PATH!.split(':')
    .filter((dir) => !dir.includes('node_modules'))
    .join(':'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

/** It yields to the tests beside it, whose processes have timeouts. */
async function sh(cwd: string, line: string, more = {}): Promise<string> {
  const options = { cwd, env: { ...env, ...more } };
  const done = promisify(execFile)('nice', ['-n', '10', 'sh', '-ec', line], options);
  return (await done.catch(({ stdout, stderr }) => Promise.reject(new Error(`${line}\n${stdout}${stderr}`)))).stdout;
}

/** Starts a server, and resolves once it has printed the URL of its page. */
async function serve(cwd: string, line: string) {
  const child = spawn('sh', ['-c', line], { cwd, env, detached: true });
  const closed = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  onTestFinished(async () => {
    if (child.exitCode === null) process.kill(-child.pid!, 'SIGINT');
    await closed;
  });
  const says = (pattern: RegExp) => eventually(() => pattern.exec(output)?.[1] ?? expect.unreachable(output));
  return { says, url: await says(/in a browser, open:\n +(\S+)\n/) };
}

const manifestOf = (dir: string) => JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));

/** Makes the changes that a page shows: each block begins with its file's name. */
function follow(page: string): void {
  const text = readFileSync(join(GAME, 'node_modules/fraynet/docs', page), 'utf8');
  const blocks = [...text.matchAll(/```(ts|diff)\n ?\/\/ (\S+)\n(.*?)```/gs)];
  expect(blocks).toHaveLength(text.match(/```(ts|diff)/g)!.length);
  for (const [, language, name, code] of blocks) {
    let source = language === 'ts' ? code : readFileSync(join(GAME, name), 'utf8');
    for (const hunk of language === 'diff' ? code.split('@@\n') : []) {
      const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) => hunk.replace(other, '').replace(/^./gm, ''));
      expect(source).toContain(before);
      source = source.replace(before, () => after);
    }
    writeFileSync(join(GAME, name), source);
  }
}

let gitInstall: Promise<string>;

beforeAll(async () => {
  for (const dir of [GAME, FROM_GIT]) mkdirSync(dir);
  // It takes the longest, so the other tests run meanwhile. The commit is of the working tree, in a repository of its own.
  gitInstall = sh(
    FROM_GIT,
    `git init -q --bare ../repository.git
    git="git --git-dir=../repository.git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false"
    $git --work-tree="$ROOT" add -A && $git --work-tree="$ROOT" commit -qnm test
    npm init -y >/dev/null && npm install "git+file://$PWD/../repository.git" >&2
    $git rev-parse HEAD`,
    { ROOT },
  );
  gitInstall.catch(() => undefined);
  await sh(ROOT, 'npm pack --pack-destination "$TO"', { TO: HOME });
  await sh(GAME, 'npm install --prefix . ../fraynet-*.tgz && npx fraynet init && npm install', {
    CC: 'no-such-compiler',
  });
}, TIMEOUT_MS);

afterAll(async () => {
  await gitInstall.catch(() => undefined);
  rmSync(HOME, { recursive: true, force: true });
}, TIMEOUT_MS);

test.each([
  "export * from 'fraynet/client';",
  "export { connect } from 'fraynet/client'; export { game } from './src/game.ts';",
])('"%s" bundles for a browser with no shims, in under 60 KB', async (contents) => {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: GAME },
    bundle: true,
    minify: true,
    format: 'esm',
    platform: 'browser',
    write: false,
  });
  expect(outputFiles[0].text).not.toMatch(/["']node:|\bBuffer\b|\bprocess\./);
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(60_000);
});

test("the declarations stand alone, need none of Node's, and catch a mistake", async () => {
  const types = join(GAME, 'node_modules/fraynet/dist/types');
  for (const name of readdirSync(types, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts')))
    expect(readFileSync(join(types, name), 'utf8')).not.toMatch(/['"]@fraynet\//);
  writeFileSync(
    join(GAME, 'mistake.ts'),
    `import { startCluster } from 'fraynet/testing';
    import server from './src/server.ts';
    import './src/view.ts';
    (await startCluster(server).join()).entity.purse.gems;`,
  );
  const compilerOptions = { skipLibCheck: false, skipDefaultLibCheck: true, types: [] };
  writeFileSync(
    join(GAME, 'strict.json'),
    JSON.stringify({ extends: './tsconfig.json', compilerOptions, include: ['mistake.ts'] }),
  );
  const errors = await sh(GAME, 'npx tsc -p strict.json || true');
  expect(errors).toMatch(/^mistake.ts\(4,\d+\): error TS2339: Property 'gems' does not exist.*\n$/);
});

test(
  'with no compiler, the new game is played, changed as in the guide, tested and put under load',
  async () => {
    const { says, url } = await serve(GAME, 'npm start -- --port 0');
    expect(existsSync(await says(/build it with: node (.*build-addon\.mjs)/))).toBe(true);
    const { page } = await testPage(url);
    await page.fill('[name=name]', 'ann');
    await page.keyboard.press('Enter');
    await page.waitForSelector('[data-reading=Coins]');
    await page.keyboard.down('KeyD');
    // The page's policy forbids the eval that waitForFunction needs.
    const holds = (test: string) => eventually(async () => expect(await page.evaluate(test)).toBe(true));
    await holds('client.self.body.position.x > 10');
    await page.keyboard.up('KeyD');

    follow('guide/01-first-game.md');
    follow('guide/10-testing.md');
    await holds("'buyBoots' in client.commands && client.self.body.position.x > 5");
    await page.context().browser()!.close();

    const gateway = await says(/--gateway (\S+)/);
    const bots = `npx fraynet bots --game src/server.ts --key-file .fraynet/private.key --gateway ${gateway}`;
    const [tested] = await Promise.all([sh(GAME, 'npm test'), sh(GAME, `${bots} --count 3 --seconds 1`)]);
    expect(tested).toMatch(/pass 5\n/);
  },
  TIMEOUT_MS,
);

test('a new game depends on the tarball or the checkout that made it', async () => {
  await sh(GAME, 'npx fraynet init ../second && "$ROOT/node_modules/.bin/fraynet" init ../third', { ROOT });
  const { version } = manifestOf(ROOT);
  expect(manifestOf(join(HOME, 'second')).dependencies).toEqual({ fraynet: `file:${HOME}/fraynet-${version}.tgz` });
  expect(manifestOf(join(HOME, 'third')).dependencies).toEqual({ fraynet: `file:${ROOT}` });
  expect(readFileSync(join(HOME, 'second/.gitignore'), 'utf8')).toContain('.fraynet/\n');
});

test(
  'from git, it has the same files, builds its addon, serves the battle and gRPC, and pins its commit',
  async () => {
    const commit = (await gitInstall).trim();
    const filesIn = (dir: string) =>
      readdirSync(join(dir, 'node_modules/fraynet'), { recursive: true, encoding: 'utf8' })
        .filter((name) => !/node_modules|native\/build|^dist\/chunks\//.test(name))
        .sort();
    expect(filesIn(FROM_GIT)).toEqual(filesIn(GAME));

    const { says, url } = await serve(FROM_GIT, 'npx fraynet dev --port 0 --grpc-port 0 --udp native');
    expect(await (await fetch(`${url}page.js`)).text()).toContain('Kills / deaths');
    expect(await sh(FROM_GIT, `npx ${await says(/npx (fraynet ctl .*)/)} && npx fraynet init game`)).toContain('zone');
    expect(manifestOf(join(FROM_GIT, 'game')).dependencies.fraynet).toMatch(new RegExp(`^git\\+file:.*#${commit}$`));
  },
  TIMEOUT_MS,
);
