// Games whose code hangs or throws where nothing catches it, on real processes.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { joinLobby } from '@fraynet/client';
import { defineLobby } from '@fraynet/rooms';
import { command, component, defineGame, q, task } from '@fraynet/schema';
import { eventually, folderWith, Fraynet } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { serveGame } from './support/served-game.ts';

const game = defineGame({
  entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
  input: {},
  commands: { work: command({}) },
  tasks: { job: task({}) },
  step() {},
});
const hall = defineLobby({ modes: { raid: { players: { min: 2, max: 8 } } } });

/** The server's side of the same game, with a part of it replaced. */
function moduleWith({ top = '', run = '', handlers = '', hooks = '' }): string {
  return `
import { command, component, defineGame, defineLobby, q, task } from 'fraynet';
import { defineLobbyServer, defineServer } from 'fraynet/server';
function spin() { for (;;); }
const stray = (text) => { setTimeout(() => { throw new Error(text); }); Promise.reject(new Error(text)); };
${top}
const game = defineGame({
  entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
  input: {},
  commands: { work: command({}) },
  tasks: { job: task({}) },
  step() {},
});
export default defineServer(game, {
  commands: { work(world, player) { world.start('job', player.entity); } },
  tasks: { job: { async run() { ${run} }, done: (world, entity, outcome) => console.log('done', JSON.stringify(outcome)) } },
  ${handlers}
});
export const lobby = defineLobbyServer(defineLobby({ modes: { raid: { players: { min: 2, max: 8 } } } }), { ${hooks} });`;
}

async function serve(parts, cwd = folderWith({ 'game.ts': moduleWith(parts) })) {
  const served = await serveGame(game, cwd);
  return { ...served, stops: () => served.logged("a game's handler ran for too long") };
}

const stopOf = (handler, more = {}) => ({ handler, ...more, err: { stack: expect.stringContaining('spin') } });

test("each of the lobby's hooks is stopped as if it had thrown, and set aside the second time", async () => {
  const { dev, login, ctl, metrics, stops } = await serve({
    // A lobby session that starts afresh may have its profile asked for again, so Ann's hangs only the first time.
    top: 'let annsProfiles = 0;',
    handlers: 'policy: { handlerLimitMs: 100 },',
    hooks: `
      profile: ({ account }) => (account === 'ann' && ++annsProfiles === 1 ? spin() : {}),
      moderate: ({ text }) => (text === 'hang' ? spin() : text),
      criteria: { roles: () => spin() },`,
  });
  const [ann, bob, cat] = (await Promise.all(['ann', 'bob', 'cat'].map(login))).map((one) => joinLobby(one, hall));
  for (const player of [ann, bob, cat]) await player.queue('raid');
  expect(cat.room.members.map(({ account }) => account)).toEqual(['ann', 'bob', 'cat']);

  await ctl('config handlerLimitMs=150');
  await expect(bob.say('hang')).rejects.toMatchObject({ reason: 'moderated' });
  await bob.say('hello');
  await expect(cat.say('hang')).rejects.toMatchObject({ reason: 'moderated' });
  await expect(ann.say('hello')).rejects.toMatchObject({ reason: 'moderated' });

  expect(await ctl('status')).toMatch(/^lobby-.* handlers_set_aside=2 .*setAside=criteria\.roles,moderate$/m);
  expect(stops()).toMatchObject([
    stopOf('profile', { account: 'ann', limitMs: 100 }),
    stopOf('criteria.roles', { account: 'bob' }),
    stopOf('criteria.roles', { account: 'cat', msg: expect.stringContaining('set aside') }),
    stopOf('moderate', { account: 'bob' }),
    stopOf('moderate', { account: 'cat', limitMs: 150 }),
  ]);
  expect(await metrics()).toMatch(/^fraynet_handlers_stopped_total\{service="lobby"\} 5$/m);
  expect(await metrics()).toMatch(/^fraynet_handlers_set_aside\{service="lobby"\} 2$/m);
  expect((await dev.stop('SIGTERM')).code).toBe(0);
});

test("a task's run that never returns fails its task, and is set aside the second time", async () => {
  const { dev, login, ctl, stops } = await serve({ run: 'spin();', handlers: 'policy: { handlerLimitMs: 100 },' });
  const ann = await login('ann');
  for (const count of [1, 2, 3]) {
    await ann.commands.work();
    await eventually(() => expect(dev.stdout.match(/^done .*"ok":false/gm)).toHaveLength(count));
  }
  expect(await ctl('status')).toMatch(/^zone-.* handlers_set_aside=1 .*setAside=tasks\.job\.run$/m);
  expect(stops()).toMatchObject([stopOf('tasks.job.run'), stopOf('tasks.job.run')]);
  expect((await dev.stop('SIGTERM')).code).toBe(0);
});

test('stray errors of the module, a task, a hook and saves.store are logged and counted, and play goes on', async () => {
  const { dev, login, metrics } = await serve({
    top: "stray('from the module');",
    run: "await null; stray('from the task');",
    hooks: "profile: async () => (stray('from the hook'), {}),",
    handlers: `saves: { store: {
      async load() { if (!globalThis.hasLoaded) stray('from the store'); globalThis.hasLoaded = true; },
      save: async (account, record, revision = 0) => revision + 1,
    } },`,
  });
  const ann = await login('ann');
  await joinLobby(ann, hall).queue('raid');
  await ann.commands.work();
  await eventually(async () => expect(await metrics()).toMatch(/^fraynet_stray_errors_total\S* 8$/m));
  expect(dev.stderr).toMatch(/"level":"error".*from the module.*game\.ts.*asynchronous code threw/);
  await dev.says(/^done .*"ok":true/m);
  expect(await dev.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
});

test('SIGTERM ends a process that is stuck where nothing can be stopped, and its log says where', async () => {
  const { dev, login } = await serve({ run: "await null; console.log('hanging'); spin();" });
  (await login('ann')).commands.work().catch(() => undefined);
  await dev.says(/hanging/);
  const { code, stderr } = await dev.stop('SIGTERM');
  expect([code, stderr]).toEqual([null, expect.stringMatching(/at spin .*game\.ts.*has been stuck for 10 s/)]);
});

test('SIGTERM ends a process whose game never finishes loading', async () => {
  const cwd = folderWith({ 'game.ts': moduleWith({ top: "console.log('loading'); spin();" }) });
  const dev = new Fraynet('dev --game game.ts --port 0', { cwd });
  await dev.says(/loading/);
  expect((await dev.stop('SIGTERM')).code).toBeNull();
});

test('SIGTERM ends a process whose game holds a timer, a listener and a thread', async () => {
  const { dev } = await serve({
    top: `
      setInterval(() => undefined, 100);
      (await import('node:net')).createServer().listen(0, '127.0.0.1');
      new (await import('node:worker_threads')).Worker('setInterval(() => {}, 100)', { eval: true });`,
  });
  expect(await dev.stop('SIGTERM')).toMatchObject({ code: 0, messages: [] });
});

test('SIGTERM ends a process whose game reads a file that never answers', async () => {
  const cwd = folderWith({ 'game.ts': moduleWith({ top: "(await import('node:fs')).readFile('pipe', () => {});" }) });
  execFileSync('mkfifo', [join(cwd, 'pipe')]);
  const { dev } = await serve({}, cwd);
  expect((await dev.stop('SIGTERM')).messages).toEqual([expect.stringContaining('a file has not answered')]);
});
