// Uses the guide's examples as a reader would. Each code block names its file in its first line, and the files of one
// chapter share a folder. A chapter whose files lie in src/ adds them to the game that `fraynet init` writes.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { folderWith, Fraynet, KEY_HEX, run } from '@fraynet/test-support';
import { component, defineGame, q } from 'fraynet';
import { connect } from 'fraynet/client';
import { createToken } from 'fraynet/server';
import { expect, test } from 'vitest';

const ROOT = packageRoot();
const GUIDE = join(ROOT, 'docs/guide');

/** The first chapter is left to package.test.ts, which follows it in a real installation. */
const CHAPTERS = readdirSync(GUIDE).sort().slice(1);

const execute = (program: string, args: string[], cwd: string) =>
  promisify(execFile)(join(ROOT, 'node_modules/.bin', program), args, { cwd });

function filesOf(chapter: string): [name: string, code: string][] {
  const blocks = [...readFileSync(join(GUIDE, chapter), 'utf8').matchAll(/^```(?:ts|yaml)\n(.*?)^```/gms)];
  return blocks.map(([, code]) => [/^(?:\/\/|#) (\S+)\n/.exec(code)?.[1] ?? expect.unreachable(code), code]);
}

function writeChapter(chapter: string, dir: string): void {
  const files = filesOf(chapter);
  mkdirSync(dir, { recursive: true });
  if (files.some(([name]) => name.startsWith('src/')))
    cpSync(join(ROOT, 'template/src'), join(dir, 'src'), { recursive: true });
  for (const [name, code] of files) writeFileSync(join(dir, name), code);
}

/** A folder with a chapter's files and a key, in which `fraynet` is the built package. */
function readersFolder(chapter: string): string {
  const cwd = folderWith({ 'package.json': '{ "type": "module" }' });
  writeChapter(chapter, cwd);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/fraynet'));
  return cwd;
}

async function serve(cwd: string, flags: string): Promise<string> {
  return new Fraynet(`dev --port 0 --key-file good.key ${flags}`, { cwd }).says(/^dev +pid \d+ +(\S+)/m);
}

test('only the guide has TypeScript examples, so that none goes unchecked', () => {
  const others = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.endsWith('.md') && !name.startsWith('guide'),
  );
  expect(others.filter((name) => readFileSync(join(ROOT, 'docs', name), 'utf8').includes('```ts'))).toEqual([]);
});

test('every example passes the type checker', async () => {
  const compilerOptions = { typeRoots: [join(ROOT, 'node_modules/@types')], lib: ['ES2023', 'DOM', 'DOM.Iterable'] };
  const cwd = folderWith({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({ extends: join(ROOT, 'tsconfig.base.json'), compilerOptions }),
    'named.ts': `import type { ServerDefinition } from 'fraynet/server';
      import type { game } from './04-clients.md/game.ts';
      import server from './04-clients.md/server.ts';
      export const named: ServerDefinition<typeof game> = server;`,
    // This one mistake shows that the checker ran, and that it knows the game's types.
    'wrong.ts': "import { game } from './04-clients.md/game.ts';\nexport const rate: string = game.tickHz;",
  });
  for (const chapter of CHAPTERS) writeChapter(chapter, join(cwd, chapter));
  const { stdout } = await execute('tsc', [], cwd).catch((error) => error);
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.ts\(2,14\)/)]);
});

const testsOf = (chapter: string) => filesOf(chapter).flatMap(([name]) => (name.endsWith('.test.ts') ? name : []));

test.each(CHAPTERS.filter((chapter) => testsOf(chapter).length > 0))('the tests of %s pass', async (chapter) => {
  const args = ['--test', '--test-reporter=tap', ...testsOf(chapter)];
  const { stdout } = await execute('tsx', args, readersFolder(chapter)).catch((error) => error);
  expect(stdout).toMatch(/^# pass [1-9]\d*\n# fail 0\n# cancelled 0$/m);
});

test.each(['127.0.0.1', '::1'])('the client plays the game at %s, and its token then is spent', async (host) => {
  const cwd = readersFolder('04-clients.md');
  const gateway = await serve(cwd, `--game server.ts --host ${host}`);
  const token = (await run(`token --key-file good.key --gateway ${gateway} --account ann`, { cwd })).stdout.trim();
  const play = () => execute('tsx', ['client.ts', token], cwd);
  expect((await play()).stdout).toBe('bought: true\nended: left with 43 gold\n');
  await expect(play()).rejects.toThrow('could not connect: no-response');
});

test("a backend's token gets as far as the game's schema, and a broken one is refused at once", async () => {
  const gateway = await serve(readersFolder('04-clients.md'), '--game server.ts');
  const game = defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
    input: {},
    step() {},
  });
  const token = createToken({ privateKey: KEY_HEX, gateways: [gateway], account: 'ann' });
  await expect(connect(game, { token })).rejects.toMatchObject({ name: 'ConnectError', reason: 'schema-mismatch' });
  await expect(connect(game, { token: 'not a token' })).rejects.toMatchObject({ reason: 'token-invalid' });
  expect(() => createToken({ privateKey: 'abc', gateways: [gateway], account: 'ann' })).toThrow('64 hex digits');
});

test('the physics game runs from a folder with no packages, and its ball comes to rest', async () => {
  const watcher = `
    import { defineServer } from 'fraynet/server';
    import { game } from './arena.ts';

    let hasRested = false;
    export default defineServer(game, {
      onStart: (world) => void world.spawn('ball', { body: { position: { y: 0.6 } } }),
      systems: [(world) => {
        const [{ body }] = world.all('ball');
        if (hasRested || body.position.y > 0.55 || body.velocity.y !== 0) return;
        hasRested = true;
        console.log('rests at', body.position.y.toFixed(2));
      }],
    });`;
  const cwd = folderWith({ ...Object.fromEntries(filesOf('06-maps-and-physics.md')), 'watcher.ts': watcher });
  const dev = new Fraynet('dev --port 0 --key-file good.key --game watcher.ts', { cwd });
  expect(await dev.says(/rests at (\S+)/)).toBe('0.50');
});

test('the lobby starts with the matchmaking file', async () => {
  await serve(readersFolder('09-lobby.md'), '--game server.ts --matchmaking matchmaking.yaml');
});

test('bots play the scenario of the load test', async () => {
  const cwd = readersFolder('11-load-testing.md');
  writeFileSync(join(cwd, 'src/bots.ts'), "import { rush } from './rush.ts';\nexport const bots = { rush };");
  const gateway = await serve(cwd, '--game src/server.ts');
  const flags = `--key-file good.key --gateway ${gateway} --count 3 --seconds 1 --expect connected==3`;
  expect(await run(`bots --config load.yaml ${flags}`, { cwd })).toMatchObject({ code: 0 });
});
