// A zone's handlers that never return, on real processes.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { command, component, defineGame, q, timer } from '@fraynet/schema';
import { eventually, folderWith, run } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { serveGame } from './support/served-game.ts';

const curse = q.enum(['none', 'timer', 'command', 'system', 'step', 'hide', 'slow', 'bell']);
const amount = q.uint({ max: 1e6 });
const game = defineGame({
  entities: {
    player: {
      body: component({ position: q.vec3({ step: 1 }) }),
      state: component({ gold: amount, curse }, { upTo: 'owner' }),
    },
    bell: { body: component({ position: q.vec3({ step: 1 }) }) },
  },
  input: {},
  commands: { curse: command({ curse }), earn: command({}, { returns: amount, perSecond: 100 }) },
  timers: { ring: timer() },
  step() {},
});

/** The server's side of the same game. A curse makes one handler add 1,000 gold and then hang. */
const moduleWith = (handlers = '') => `
import { execSync } from 'node:child_process';
import { command, component, defineGame, q, timer } from 'fraynet';
import { defineServer } from 'fraynet/server';
function spin() { for (;;); }
function work(ms) { for (const endMs = performance.now() + ms; performance.now() < endMs;); }
function suffer(state) { state.gold += 1000; state.curse = 'none'; spin(); }
const curse = q.enum(['none', 'timer', 'command', 'system', 'step', 'hide', 'slow', 'bell']);
const amount = q.uint({ max: 1e6 });
const game = defineGame({
  entities: {
    player: {
      body: component({ position: q.vec3({ step: 1 }) }),
      state: component({ gold: amount, curse }, { upTo: 'owner' }),
    },
    bell: { body: component({ position: q.vec3({ step: 1 }) }) },
  },
  input: {},
  commands: { curse: command({ curse }), earn: command({}, { returns: amount, perSecond: 100 }) },
  timers: { ring: timer() },
  step({ state }) { if (state.curse === 'step') suffer(state); },
});
export default defineServer(game, {
  policy: { handlerLimitMs: 100 },
  commands: {
    earn: (world, { entity }) => ++entity.state.gold,
    curse(world, { entity }, { curse }) {
      if (curse === 'command') suffer(entity.state);
      else if (curse === 'timer') world.after(0, 'ring', entity);
      else if (curse === 'bell') world.after(0, 'ring', world.spawn('bell'));
      else if (curse === 'slow') { work(50); execSync('kill -STOP ' + process.pid); work(50); entity.state.gold += 1000; }
      else entity.state.curse = curse;
    },
  },
  timers: { ring: (world, { state }) => (state ? suffer(state) : console.log('the bell rang')) },
  systems: [function haunt(world) { for (const { entity } of world.players) if (entity.state.curse === 'system') suffer(entity.state); }],
  hide({ state }) { if (state?.curse === 'hide') spin(); return false; },
  ${handlers}
});`;

async function serve({ cwd = folderWith({ 'game.ts': moduleWith() }), flags = '' } = {}) {
  const { dev, login, ctl, metrics, logged } = await serveGame(game, cwd, flags);
  const stops = () => logged("a game's handler ran past its limit");
  return {
    dev,
    cwd,
    stops,
    metrics,
    status: () => ctl('status'),
    async login(account) {
      const client = await login(account);
      const frames = setInterval(() => client.update(performance.now(), {}), 30);
      onTestFinished(() => clearInterval(frames));
      return client;
    },
    /** Resolves once one more call has been stopped. */
    async hang(client, where) {
      const count = stops().length + 1;
      const outcome = await client.commands.curse({ curse: where }).catch(({ reason }) => reason);
      await eventually(() => expect(stops()).toHaveLength(count));
      return outcome;
    },
  };
}

test.each([
  { where: 'timer', handler: 'timers.ring', keptGold: 0 },
  { where: 'command', handler: 'commands.curse', keptGold: 0, outcome: 'failed' },
  { where: 'system', handler: 'systems[0]', keptGold: 1000 },
  { where: 'step', handler: 'step' },
  { where: 'hide', handler: 'hide', keptGold: 0 },
])('an endless $where is stopped, and set aside the second time, while a bystander plays on', async (sort) => {
  const { where, handler, keptGold, outcome } = sort;
  const { dev, login, hang, stops, status, metrics } = await serve();
  const [ann, bob, cat] = await Promise.all(['ann', 'bob', 'cat'].map(login));
  const stopOf = ({ self }, msg) => ({
    handler,
    ...(where === 'system' ? { system: 'haunt' } : { entity: self.id }),
    limitMs: 100,
    msg: expect.stringContaining(msg),
    err: { stack: expect.stringMatching(/at spin .*game\.ts/) },
  });

  expect(await hang(ann, where)).toBe(outcome);
  expect(await cat.commands.earn()).toBe(1);
  expect(await status()).not.toContain('setAside');
  await hang(bob, where);
  expect(stops()).toMatchObject([stopOf(ann, 'was stopped'), stopOf(bob, 'set aside')]);
  if (keptGold !== undefined) expect(await ann.commands.earn()).toBe(keptGold + 1);

  await cat.commands.curse({ curse: where }).catch(() => undefined);
  expect(await cat.commands.earn()).toBe(2);
  expect((await status()).match(/^zone-.* handlers_set_aside=1 .*setAside=(\S+)$/m)?.[1]).toBe(handler);
  expect(await metrics()).toMatch(/^fraynet_handlers_stopped_total\{service="zone"\} 2$/m);
  expect(await metrics()).toMatch(/^fraynet_handlers_set_aside\{service="zone"\} 1$/m);
  expect((await dev.stop('SIGTERM')).code).toBe(0);
});

test('the timers of a handler that is set aside are kept, and fire once the zone has restarted', async () => {
  const { dev, cwd, login, hang } = await serve();
  const ann = await login('ann');
  await hang(ann, 'timer');
  await hang(ann, 'timer');
  for (let i = 0; i < 3; i++) await ann.commands.curse({ curse: 'bell' });
  await ann.commands.earn();
  expect((await dev.stop('SIGTERM')).stdout).not.toContain('the bell rang');
  const next = await serve({ cwd });
  await eventually(() => expect(next.dev.stdout.match(/^the bell rang$/gm)).toHaveLength(3));
});

test('onStart may take longer than the limit', async () => {
  const cwd = folderWith({
    'game.ts': moduleWith("onStart(world) { work(400); console.log('built', world.random()); },"),
  });
  const { dev, login, stops } = await serve({ cwd });
  await dev.says(/^built/m);
  expect([await (await login('ann')).commands.earn(), stops()]).toEqual([1, []]);
});

test('a zone that is paused in the middle of a handler blames nobody', async () => {
  const cwd = folderWith({ 'game.ts': moduleWith('policy: { handlerLimitMs: 500 },') });
  const { dev, login, stops, metrics } = await serve({ cwd });
  const ann = await login('ann');
  // The handler has another process send the signal, since Node runs its exit hooks when a process signals itself.
  const reply = ann.commands.curse({ curse: 'slow' });
  await eventually(() =>
    expect(execFileSync('ps', ['-o', 'stat=', '-p', String(dev.pid)], { encoding: 'utf8' })).toMatch(/^T/),
  );
  await sleep(1500);
  dev.signal('SIGCONT');
  await reply;
  expect([await ann.commands.earn(), stops()]).toEqual([1001, []]);
  expect(await metrics()).toMatch(/^fraynet_handlers_stopped_total\{service="zone"\} 0$/m);
});

test('a replay repeats the stop of a system that had written something, and of a timer', async () => {
  const { dev, cwd, login, hang } = await serve({ flags: '--record tapes' });
  const ann = await login('ann');
  for (const where of ['system', 'timer', 'timer']) await hang(ann, where);
  await ann.commands.curse({ curse: 'timer' });
  expect(await ann.commands.earn()).toBe(1001);
  await dev.stop('SIGTERM');
  const { code, stdout } = await run('replay tapes --game game.ts', { cwd });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/ matches$[^]*all \d+ ticks match their checksums/m)]);
});
