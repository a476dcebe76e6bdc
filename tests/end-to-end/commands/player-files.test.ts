import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, Fraynet, run } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { SHOP_ENV, shopper, tokenFor } from '../support/clients.ts';
import { START_GOLD } from '../support/shop-game.ts';

test('an operator exports a player from a cluster, edits the file on Windows, and imports it', async () => {
  const cwd = folderWith();
  const cluster = new Fraynet('cluster --zones 2 --port 0 --key-file good.key', { cwd, env: SHOP_ENV });
  const [gateway, server] = [await cluster.says(/--gateway (\S+)/), await cluster.says(/ctl status (--server \S+)/)];
  const ctl = (line: string) => run(`ctl ${line} ${server}`, { cwd });
  const refusal = (code: number, text: string) => ({ code, messages: [expect.stringContaining(text)] });
  const ann = await shopper(tokenFor('ann', gateway));
  await ann.commands.find({ gold: 23 });

  expect(await ctl('export bob')).toMatchObject(refusal(1, '"bob"'));
  const key = readFileSync(join(cwd, 'good.key'));
  expect(await ctl('export ann good.key')).toMatchObject(refusal(1, 'good.key exists and is not an exported player'));
  expect(readFileSync(join(cwd, 'good.key'))).toEqual(key);
  expect((await ctl('export ann ann.json')).code).toBe(0);
  const exported = readFileSync(join(cwd, 'ann.json'), 'utf8');
  const components = { purse: { gold: START_GOLD + 23 } };
  expect(JSON.parse(exported)).toMatchObject({ format: 1, account: 'ann', migration: 0, components, timers: [] });
  function edit(gold: number): void {
    const text = exported.replace(/"gold": \d+/, `"gold": ${gold}`).replaceAll('\n', '\r\n');
    writeFileSync(join(cwd, 'ann.json'), `\ufeff${text}`, 'utf16le');
  }

  edit(777);
  expect(await ctl('import ann ann.json')).toMatchObject(refusal(2, 'kick'));
  await ctl('kick ann');
  expect(await ctl('import ann ann.json')).toMatchObject({ code: 0, stdout: '"ann" was imported from ann.json.\n' });
  await cluster.says(/"account":"ann".*an operator imported a player/);
  edit(5_000_000);
  expect(await ctl('import ann ann.json')).toMatchObject(refusal(2, 'purse.gold'));
  expect((await shopper(tokenFor('ann', gateway))).self.purse.gold).toBe(777);
  expect((await ctl('export ann ann.json')).code).toBe(0);
});
