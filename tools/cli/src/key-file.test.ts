import { join } from 'node:path';
import { folderWith, KEY_HEX } from '@fraynet/test-support';
import { openRequest, portableAead, requestOf } from '@fraynet/transport';
import { createToken } from 'fraynet/server';
import { expect, test } from 'vitest';
import { readKeyFile } from './key-file.ts';

const read = (contents: string | Uint8Array): Promise<Uint8Array> =>
  readKeyFile(join(folderWith({ k: contents }), 'k'));

test.each<[string, string | Uint8Array]>([
  ['no newline', KEY_HEX],
  ['a BOM, upper case and CRLF', `\ufeff${KEY_HEX.toUpperCase()}\r\n\r\n`],
  ['UTF-16, as PowerShell redirects it', Buffer.from(`\ufeff${KEY_HEX}\r\n`, 'utf16le')],
  ['two lines, as xxd wraps it', `${KEY_HEX.slice(0, 60)}\n${KEY_HEX.slice(60)}\n`],
  ['a prefix', `0x${KEY_HEX}`],
])('reads a key with %s', async (_, contents) => {
  expect(Buffer.from(await read(contents)).toString('hex')).toBe(KEY_HEX);
  if (typeof contents !== 'string') return;
  const token = createToken({ privateKey: contents, gateways: ['127.0.0.1:7777'], account: 'ann' });
  expect(openRequest(requestOf(token), Buffer.from(KEY_HEX, 'hex'), portableAead)).toBeDefined();
});

test.each([
  ['', 'holds 0;'],
  [KEY_HEX.slice(1), 'holds 63;'],
  [`${KEY_HEX}00`, 'holds 66;'],
  [`${KEY_HEX.slice(1)}g`, 'holds other characters'],
])('refuses %j without showing it', async (contents, problem) => {
  const message = await read(contents).catch(String);
  expect(message).toContain(problem);
  expect(message).not.toContain('89abcdef');
});

test('says to save a key as UTF-8 if it is in UTF-16 with no mark', async () => {
  await expect(read(Buffer.from(KEY_HEX, 'utf16le'))).rejects.toThrow('save the file as UTF-8');
});
