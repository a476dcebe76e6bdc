// Patches with real processes: `fraynet migrate`, what `dev` says of a patch, and players that are hard to store.
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openFileStore } from '@fraynet/store/adapters';
import { eventually, folderWith, Fraynet, run, testNatsServer } from '@fraynet/test-support';
import { command, component, defineGame, q } from 'fraynet';
import { expect, test } from 'vitest';
import { serveGame } from '../support/served-game.ts';

const game = defineGame({
  entities: {
    player: { body: component({ position: q.vec3({ step: 1 }) }) },
    chest: { body: component({ position: q.vec3({ step: 1 }) }) },
  },
  input: {},
  commands: { read: command({}, { returns: q.string({ max: 200 }) }) },
  step() {},
});

/** Each version has the same clients. `read` answers with the player's bag and the chest's. */
const source = ({ bag = 'gems: count, gold: count', fill = '{}', server = '', name = 'shop' } = {}) => `
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { command, component, defineGame, q, timer } from 'fraynet';
import { convert, defineServer, rename } from 'fraynet/server';
const count = q.uint({ max: 1e8 });
const kind = { body: component({ position: q.vec3({ step: 1 }) }), bag: component({ ${bag} }, { upTo: 'server' }) };
const rows = () => new Map(existsSync('db.json') ? JSON.parse(readFileSync('db.json', 'utf8')) : []);
const store = {
  load: async (account) => rows().get(account),
  async save(account, record, revision) {
    if (rows().get(account)?.revision !== revision) return undefined;
    writeFileSync('db.json', JSON.stringify([...rows().set(account, { record, revision: (revision ?? 0) + 1 })]));
    return (revision ?? 0) + 1;
  },
};
const game = defineGame({
  name: '${name}',
  entities: { player: kind, chest: kind },
  input: {},
  commands: { read: command({}, { returns: q.string({ max: 200 }) }) },
  timers: { craft: timer() },
  step() {},
});
export default defineServer(game, {
  onStart: (world) => void world.spawn('chest', { bag: ${fill} }),
  onJoin: (world, { entity, isNew }) => isNew && [Object.assign(entity.bag, ${fill}), world.after(600, 'craft', entity)],
  timers: { craft() {} },
  commands: {
    read: (world, { entity }) =>
      JSON.stringify([entity, ...world.all('chest')].map(({ bag }) => ({ ...bag })), (_, it) => (it.length > 99 ? it.length : it)),
  },
  ${server}
});`;

const FILLED = { fill: '{ gems: 5000, gold: 5e7 }' };
const MIGRATIONS = `migrations: {
  1: ['player', 'chest'].flatMap((kind) => [
    rename(\`entities.\${kind}.bag.gems\`, 'jewels'),
    convert(\`entities.\${kind}.bag\`, { from: { gold: count }, to: { gold: count }, up: ({ gold }) => ({ gold: gold / 100 }) }),
  ]),
  2: () => {},
},`;
const PATCHED = { bag: 'jewels: count, gold: q.uint({ max: 1e6 })', server: MIGRATIONS };
const MIGRATED = Array(2).fill({ jewels: 5000, gold: 5e5 });

const patch = (cwd, version) => writeFileSync(join(cwd, 'game.ts'), source(version));
const filesOf = (cwd) =>
  readdirSync(join(cwd, '.fraynet/store'))
    .filter((name) => name.endsWith('.kv'))
    .map((name) => [name, readFileSync(join(cwd, '.fraynet/store', name), 'hex')]);

async function visit(cwd, stopWith = 'SIGTERM') {
  const { dev, login } = await serveGame(game, cwd);
  const ann = await login('ann');
  const bags = JSON.parse(await ann.commands.read());
  await dev.stop(stopWith);
  return bags;
}

async function playedFolder(version = FILLED, stopWith = 'SIGTERM') {
  const cwd = folderWith({ 'game.ts': source(version) });
  await visit(cwd, stopWith);
  return cwd;
}

test('a dry run says what would not fit, change or be carried along, and writes nothing', async () => {
  const cwd = await playedFolder();
  const before = filesOf(cwd);
  patch(cwd, { bag: PATCHED.bag });
  const unfit = await run('migrate --game game.ts --dry-run', { cwd });
  expect([unfit.code, unfit.messages]).toEqual([1, [expect.stringContaining('does not fit this game')]]);
  expect(unfit.stdout).toContain('entities.player.bag.gems (1)');
  expect(unfit.stdout).toContain(
    'account "ann": entities.player.bag.gold must be a whole number from 0 to 1000000, not 50000000',
  );
  expect(unfit.stdout).toMatch(/entity \d+ in region 0: entities.chest.bag.gold must be/);

  patch(cwd, PATCHED);
  const fit = await run('migrate --game game.ts --dry-run', { cwd });
  expect(fit).toMatchObject({ code: 0, messages: [] });
  for (const line of [
    'players: 1 read, 1 to migrate, 0 unfit',
    'bag.gems goes (1)',
    'bag.gold changes (1)',
    'Migration 2 acts on the world',
  ])
    expect(fit.stdout).toContain(line);
  expect(filesOf(cwd)).toEqual(before);

  patch(cwd, { name: 'other' });
  expect((await run('migrate --game game.ts', { cwd })).messages).toEqual([expect.stringMatching(/"shop".*"other"/)]);
});

test.each(['SIGTERM', 'SIGKILL'])(
  'it converts a world that ended by %s once, and a second run finds nothing to do',
  async (signal) => {
    const cwd = await playedFolder(FILLED, signal);
    patch(cwd, PATCHED);
    expect((await run('migrate --game game.ts', { cwd })).stdout).toContain('regions: 1 read, 1 migrated, 0 unfit');
    expect((await run('migrate --game game.ts', { cwd })).stdout).toMatch(
      /players: \d read, 0 migrated.*\nregions: 1 read, 0 migrated/,
    );
    patch(cwd, { ...PATCHED, server: 'migrations: { 1: [], 2: [] },' });
    expect(await visit(cwd)).toEqual(MIGRATED);
  },
);

test('it can be stopped, and then does the rest', async () => {
  const cwd = await playedFolder();
  const store = await openFileStore(join(cwd, '.fraynet/store'));
  const players = await store.bucket('players');
  const { value } = await players.get('ann');
  await Promise.all(Array.from({ length: 999 }, (_, i) => players.put(`copy-${i}`, value)));
  await store.close();
  const stopping = MIGRATIONS.replace(
    '({ gold: gold / 100 })',
    "(++calls === 300 && process.kill(process.pid, 'SIGINT'), { gold: gold / 100 })",
  );
  writeFileSync(join(cwd, 'game.ts'), `let calls = 0;${source({ ...PATCHED, server: stopping })}`);
  const first = await run('migrate --game game.ts', { cwd });
  expect([first.code, first.messages]).toEqual([1, [expect.stringContaining('running this again does the rest')]]);
  const done = Number(/players: \S+ read, (\d+) migrated/.exec(first.stdout)[1]);
  patch(cwd, PATCHED);
  expect((await run('migrate --game game.ts', { cwd })).stdout).toContain(
    `players: 1,000 read, ${1000 - done} migrated, 0 unfit`,
  );
  expect([done > 0, await visit(cwd)]).toEqual([true, MIGRATED]);
});

test("it converts the players in a studio's own database, once that can list them", async () => {
  const cwd = await playedFolder({ ...FILLED, server: 'saves: { store },' });
  patch(cwd, { ...PATCHED, server: `${MIGRATIONS} saves: { store },` });
  expect((await run('migrate --game game.ts', { cwd })).messages).toEqual([
    expect.stringContaining('give it `accounts()`'),
  ]);
  patch(cwd, { ...PATCHED, server: `${MIGRATIONS} saves: { store: { ...store, accounts: () => rows().keys() } },` });
  expect((await run('migrate --game game.ts', { cwd })).code).toBe(0);
  const [[, { record }]] = JSON.parse(readFileSync(join(cwd, 'db.json'), 'utf8'));
  expect(JSON.parse(record)).toMatchObject({
    migration: 2,
    components: { bag: MIGRATED[0] },
    timers: [{ name: 'craft' }],
  });
});

test('on NATS it checks a running world, but converts nothing under a zone that lacks the migration', async () => {
  const { url } = await testNatsServer();
  const cwd = folderWith({ 'old.ts': source(FILLED), 'game.ts': source(PATCHED) });
  const zone = new Fraynet(`zone --game old.ts --nats ${url}`, { cwd });
  await zone.says(/running a region/);
  const migrate = (flags = '') => run(`migrate --game game.ts --nats ${url} ${flags}`, { cwd });
  expect((await migrate('--dry-run')).stdout).toContain('regions: 1 read, 1 to migrate');
  expect((await migrate()).messages).toEqual([expect.stringContaining('a zone that lacks migration 2 is running')]);
  expect(await zone.stop('SIGTERM')).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining('taken a region over'),
  });
  expect((await migrate()).stdout).toContain('regions: 1 read, 1 migrated');
});

test('`dev --watch` says what an edit drops and narrows, and how to start afresh; the next edit mends it', async () => {
  const cwd = await playedFolder();
  const dev = new Fraynet('dev --game game.ts --watch --port 0 --viewer-port 0', { cwd });
  await dev.says(/fraynet bots/);
  patch(cwd, { bag: PATCHED.bag });
  await dev.says(/"field":"entities.player.bag.gems".*fraynet dev .*--fresh.*carries it along/);
  await dev.says(/"field":"entities.player.bag.gold".*had a max of 100000000.*--fresh/);
  await dev.says(/"entity":\d+.*"value":"50000000".*--fresh.*cannot take a region/);
  patch(cwd, PATCHED);
  await dev.says(/Reloaded the game/);
  await dev.stop();
  expect(await visit(cwd)).toEqual(MIGRATED);
});

test('a player of several megabytes is saved, and logs in again', async () => {
  const fill = `{ note: '\\u0001'.repeat(200_000), a: noise('a'), b: noise('b') }`;
  const bag = 'note: q.string({ max: 200_000 }), a: q.bytes({ max: 1e6 }), b: q.bytes({ max: 1e6 })';
  const text = `const noise = (name) => new Uint8Array(readFileSync(name));${source({ bag, fill })}`;
  const cwd = folderWith({ 'game.ts': text, a: randomBytes(1e6), b: randomBytes(1e6) });
  await visit(cwd);
  const { login, ctl } = await serveGame(game, cwd);
  const ann = await login('ann');
  expect(JSON.parse(await ann.commands.read())[0]).toEqual({ note: 200_000, a: 1e6, b: 1e6 });
  expect(JSON.parse(await ctl('export ann')).components.bag.b).toBe(readFileSync(join(cwd, 'b'), 'hex'));
});

test('`ctl` exports a player, and imports only what fits an account that is not in the world', async () => {
  const cwd = folderWith({ 'game.ts': source(FILLED) });
  const { dev, login, ctl } = await serveGame(game, cwd);
  const address = await dev.says(/ctl status --server (\S+)/);
  const ann = await login('ann');
  const file = JSON.parse(await ctl('export ann'));
  expect(file).toMatchObject({ format: 1, account: 'ann', migration: 0, timers: [{ name: 'craft', data: {} }] });
  const importAs = async (account, bag) => {
    writeFileSync(join(cwd, 'it.json'), JSON.stringify({ ...file, components: { ...file.components, bag } }));
    return (await run(`ctl import ${account} it.json --server ${address}`, { cwd })).messages.join();
  };
  expect(await importAs('ann', { gold: 1 })).toContain('"ann" is in the world');
  expect(await importAs('bob', { gold: 2e8 })).toContain('entities.player.bag.gold must be a whole number');
  expect(await importAs('bob', { glod: 1 })).toContain('has entities.player.bag.glod; correct its name');
  expect((await run(`ctl export bob --server ${address}`)).messages.join()).toContain('has never been in the world');
  ann.close();
  await eventually(async () => expect(await importAs('ann', { gems: 1, gold: 2 })).toBe(''));
  expect(await importAs('bob', { gems: 3, gold: 4 })).toBe('');
  const bagOf = async (account) => JSON.parse(await (await login(account)).commands.read())[0];
  expect([await bagOf('ann'), await bagOf('bob')]).toEqual([
    { gems: 1, gold: 2 },
    { gems: 3, gold: 4 },
  ]);
  const idOf = async (account) => JSON.parse(await ctl(`export ${account}`)).timers[0].id;
  expect([await idOf('ann'), (await idOf('bob')) === file.timers[0].id]).toEqual([file.timers[0].id, false]);
});
