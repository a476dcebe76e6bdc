import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, Fraynet, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';

const SERVER = `
  import { component, defineGame, q } from 'fraynet';
  import { defineServer } from 'fraynet/server';
  import { name } from './name.ts';
  const body = component({ position: q.vec3({ step: 1 }) });
  const game = defineGame({ entities: { player: { body }, rock: { body } }, input: {}, step() {} });
  let hasSpoken = false;
  export default defineServer(game, {
    systems: [(world) => {
      if (hasSpoken) return;
      hasSpoken = true;
      world.spawn('rock');
      console.log(name, 'has', world.all('rock').size, 'rocks');
    }],
  });`;

test('it waits out a broken start and broken saves, and keeps the world and its ports', async () => {
  const cwd = folderWith({ 'server.ts': SERVER });
  const save = (text: string) => writeFileSync(join(cwd, 'name.ts'), text);
  const dev = new Fraynet('dev --game server.ts --watch --port 0 --http-port 0', { cwd });
  await dev.says(/cannot load the game.*name\.ts.*\nWaiting for a change/);

  save("export const name = 'first';");
  await dev.says(/first has 1 rocks/);
  const url = await dev.says(/^dev .* (http:\S+)$/m);
  expect(await run('dev --game server.ts --watch --port 0', { cwd })).toMatchObject({
    code: 1,
    messages: [expect.stringContaining('in use by process')],
  });

  save('export const name = ;');
  await dev.says(/name\.ts:1: Unexpected ";"\nThe last good version runs on/);
  save("export const name = ''; throw new Error('not yet');");
  await dev.says(/not yet.*name\.ts:1.*\nThe last good version runs on/);
  expect((await fetch(`${url}/readyz`)).status).toBe(200);

  save("export const name = 'second';");
  await dev.says(/second has 2 rocks/);
  await dev.says(/Reloaded the game/);
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect(await dev.stop()).toMatchObject({ code: 0, stdout: expect.stringContaining('peak RSS MB') });
  await expect(fetch(`${url}/readyz`)).rejects.toThrow();
});
