import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchDir } from '@fraynet/test-support';
import { expect, test, vi } from 'vitest';
import { parseAction } from './ctl.ts';

async function carryOut(words: string[], response = {}) {
  const call = vi.fn(async () => response);
  return { ...(await parseAction(words)({ call })), call: call.mock.calls[0] };
}

test('kick and ban become the right calls', async () => {
  expect(await carryOut(['kick', 'ann', 'no spam'], { wasInWorld: true })).toMatchObject({
    call: ['Kick', { account: 'ann', detail: 'no spam', banSeconds: 0 }],
    text: '"ann" was kicked.\n',
  });
  expect(await carryOut(['ban', 'ann', '60'], { wasInWorld: false })).toMatchObject({
    call: ['Kick', { account: 'ann', detail: '', banSeconds: 60 }],
    text: '"ann" was not in the world, and is banned for 60 s.\n',
  });
  expect((await carryOut(['ban', 'ann', '0'])).call).toEqual(['Unban', { account: 'ann' }]);
  await expect(carryOut(['ban', 'ann', '1h'])).rejects.toThrow('SECONDS is "1h"');
});

test("a player's own text cannot steer the operator's terminal", async () => {
  const facts = [
    { name: 'name', text: '\u001b[2J' },
    { name: 'rttMs', number: 12.3456 },
  ];
  const { text, json } = await carryOut(['player', 'ann'], { views: [{ processId: 'zone-1', role: 'zone', facts }] });
  expect(text).toContain('rttMs=12.35');
  expect(text).not.toContain('\u001b');
  expect(json.views[0].facts).toEqual({ name: '\u001b[2J', rttMs: 12.3456 });
});

test('an export is the same JSON on the terminal and in a private file', async () => {
  const json = JSON.stringify({ name: 'é\u009b2J\ufffd' });
  const file = join(scratchDir(), 'new/ann.json');
  const { text } = await carryOut(['export', 'ann'], { json });
  await carryOut(['export', 'ann', file], { json });
  expect([text, readFileSync(file, 'utf8')]).toEqual(Array(2).fill('{\n  "name": "é\\u009b2J\\ufffd"\n}\n'));
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('an import is the same however it was saved, and goes in pieces of whole characters', async () => {
  const json = JSON.stringify({ name: `é${'𝄞'.repeat(40_000)}` }, undefined, 2);
  const file = join(scratchDir(), 'ann.json');
  const windows = `\ufeff${json.replaceAll('\n', '\r\n')}\r\n`;
  for (const bytes of [json, windows, Buffer.from(windows, 'utf16le'), Buffer.from(windows, 'utf16le').swap16()]) {
    writeFileSync(file, bytes);
    const pieces = (await carryOut(['import', 'ann', file])).call[1].map((request) => Buffer.from(request.json));
    expect(Buffer.concat(pieces).toString()).toBe(json);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(65_000);
  }
});

test('says why a file cannot be imported', async () => {
  const file = join(scratchDir(), 'ann.json');
  const attempt = () => carryOut(['import', 'ann', file]);
  await expect(attempt()).rejects.toThrow('ann.json: there is no such file');
  writeFileSync(file, '\n');
  await expect(attempt()).rejects.toThrow('it is empty');
  writeFileSync(file, '{\n  "format": 1,\n}');
  await expect(attempt()).rejects.toThrow(/it is not JSON \(.* on line 3\)/);
  writeFileSync(file, '{\n  "name": "René"\n}', 'latin1');
  await expect(attempt()).rejects.toThrow('line 2 is not UTF-8 text; save the file as UTF-8');
  truncateSync(file, 2 ** 32);
  await expect(attempt()).rejects.toThrow('over the limit');
});
