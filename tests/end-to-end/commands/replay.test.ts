import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openReplays } from '@fraynet/cli';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { eventually, folderWith, Fraynet, run } from '@fraynet/test-support';
import { testPage } from '@fraynet/viewer/testing';
import { expect, test } from 'vitest';

const fixture = (name) => readFileSync(join(packageRoot(), 'tests/samples', name));
const [RECORDING, GAME] = [fixture('version-1.replay'), fixture('replay-game.ts').toString()];

test('what dev records is verified, also after it has been killed', async () => {
  const cwd = folderWith();
  const dev = new Fraynet('dev --port 0 --bots 4 --scenario border --record replays', { cwd });
  await dev.says(/running/);
  await eventually(() => {
    const { files } = openReplays([join(cwd, 'replays')]);
    expect(files.filter(({ firstTick, lastTick }) => lastTick > firstTick + 60)).toHaveLength(4);
  });
  await dev.stop('SIGKILL');
  const { code, stdout } = await run('replay replays', { cwd });
  expect(stdout.match(/matches, up to where it is cut short/g)).toHaveLength(readdirSync(join(cwd, 'replays')).length);
  expect(stdout).toMatch(/all \d+ ticks match their checksums/);
  expect(code).toBe(0);
});

test('a changed rule is named, as is each file that cannot be played, and it exits 1', async () => {
  const cwd = folderWith({
    'changed.ts': GAME.replace('stings++', 'stings += 2'),
    'good.replay': RECORDING,
    'empty.replay': '',
    'notes.replay': 'some notes',
  });
  const { code, stdout, messages } = await run('replay . missing --game changed.ts', { cwd });
  expect(stdout).toMatchInlineSnapshot(`
    "file         region  epoch  from   to    MB  ticks  result
    good.replay       0      2   179  378  0.02      0  differs at tick 213

    region 0 first differs at tick 213, in entity 5120 (player, account "ann"): basket.stings
      recorded  22
      replayed  25
    "
  `);
  expect(messages.filter((line) => !line.startsWith('replaying'))).toMatchInlineSnapshot(`
    [
      "empty.replay is empty",
      "notes.replay is not a Fraynet replay",
      "missing cannot be read: there is no such file or folder",
      "fraynet: region 0 first differs at tick 213, in entity 5120 (player, account "ann")",
    ]
  `);
  expect(code).toBe(1);
});

test('there is nothing to watch of another game, and no recording in what is not a folder', async () => {
  const cwd = folderWith({ 'good.replay': RECORDING });
  const lines = ['replay good.replay --watch', 'dev --port 0 --record good.replay'];
  expect(await Promise.all(lines.map((line) => run(line, { cwd })))).toMatchObject([
    { code: 1, messages: [expect.stringMatching(/^fraynet: good.replay is of another game, which differs in/)] },
    { code: 1, messages: [expect.stringMatching(/^fraynet: cannot record in .*good.replay: it exists already/)] },
  ]);
});

test('a browser plays, pauses, seeks, zooms, pans and selects', async () => {
  const cwd = folderWith({ 'replay-game.ts': GAME, 'good.replay': RECORDING });
  const watching = new Fraynet('replay good.replay --game replay-game.ts --watch', { cwd });
  const url = await watching.says(/watch at (\S+)/);
  const { page, errors } = await testPage(url);
  const shows = (selector, hasText) => page.locator(selector, { hasText }).waitFor();
  const frameAt = async (tick) => (await fetch(`${url}/frame?tick=${tick}`)).json();

  await page.selectOption('#speed', '8');
  await shows('#clock', 'tick 378');
  await shows('#play', 'Play');
  const playedTo = await frameAt(378);

  await page.selectOption('#speed', '0.25');
  await page.fill('#seek', '220');
  await page.click('#play');
  await page.waitForFunction(() => seek.valueAsNumber > 220);
  await page.keyboard.press('Space');
  const pausedAt = await page.inputValue('#seek');
  await shows('#clock', `tick ${pausedAt}`);
  // Long enough for two ticks.
  await page.waitForTimeout(300);
  expect([await page.inputValue('#seek'), await page.textContent('#play')]).toEqual([pausedAt, 'Play']);

  await page.fill('#seek', '310');
  await page.keyboard.press('ArrowRight');
  await shows('#clock', 'tick 311');

  // Once all is fitted, the middle of the entities is that of the window. The wheel doubles the scale, and a drag
  // takes them along.
  const { entities } = await frameAt(311);
  const middleOf = (axis) =>
    [Math.min, Math.max].reduce((sum, pick) => sum + pick(...entities.map((row) => row[axis])) / 2, 0);
  const pxPerM = (2 * 0.75 * 600) / 40;
  await page.keyboard.press('f');
  await page.mouse.move(400, 450);
  await page.mouse.wheel(0, -462);
  await page.mouse.down();
  await page.mouse.move(300, 500);
  await page.mouse.up();
  const texts = await Promise.all(
    entities.map(async ([id]) => (await fetch(`${url}/frame?tick=311&entity=${id}`)).text()),
  );
  const [id, , , x, z] = entities[texts.findIndex((text) => text.includes('<b>cy</b>'))];
  await page.mouse.click(300 + (x - middleOf(3)) * pxPerM, 350 - (z - middleOf(4)) * pxPerM);
  await shows('#selection h2', `player ${id}`);
  expect(await page.textContent('#selection pre')).toMatch(/^account: "<b>cy<\/b>"\n[^]*\nbasket\n {2}apples: \d+/);
  expect([await page.textContent('#warnings'), errors]).toEqual(['', []]);

  expect(await frameAt(378)).toEqual(playedTo);
  expect((await fetch(`${url}/frame?tick=9999`)).status).toBe(400);
  expect((await watching.stop()).code).toBe(0);
});
