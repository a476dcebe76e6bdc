import { createPrivateKey, X509Certificate } from 'node:crypto';
import { join } from 'node:path';
import { folderWith, KEY_HEX, testAuthority } from '@fraynet/test-support';
import { openRequest, portableAead, requestOf } from '@fraynet/transport';
import { createToken } from 'fraynet/server';
import { expect, test } from 'vitest';
import { readApiSecret, readCertificates, readIdentity, readKeyFile } from './credentials.ts';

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

const saved = (contents: string | Uint8Array): string => join(folderWith({ file: contents }), 'file');
const SECRET = 'correct-horse-battery';

test('the secret comes from its file, as any editor saves it, or else from its variable', async () => {
  const env = { FRAYNET_API_SECRET: `${SECRET}-too` };
  expect(await readApiSecret(saved(Buffer.from(`\ufeff${SECRET}\r\n`, 'utf16le')), env)).toBe(SECRET);
  expect(await readApiSecret(undefined, env)).toBe(`${SECRET}-too`);
  expect(await readApiSecret(undefined, { FRAYNET_API_SECRET: '' })).toBeUndefined();
});

test.each(['', 'hunter2', `${SECRET}\nhunter2`])('the secret %j is refused, and not repeated', async (text) => {
  await expect(readApiSecret(saved(text), {})).rejects.toThrow(/^(?!.*hunter2).*must be one line of 16/);
});

test('a chain and its key may share a file that was pasted and saved on Windows', async () => {
  const { ca, issue } = await testAuthority();
  const { cert, key } = await issue('lobby');
  const file = saved(`subject=Test\n${cert}${ca}${key}`.replaceAll('\n', ' \r\n\r\n  '));
  expect(await readIdentity('--tls', file, file)).toEqual({ cert: cert + ca, key });
});

test('says which file is wrong, and how', async () => {
  const { ca, issue } = await testAuthority();
  const { cert, key } = await issue('lobby');
  const locked = createPrivateKey(key).export({ format: 'pem', type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'x' });
  await expect(readCertificates(saved(key))).rejects.toThrow('it must be PEM');
  await expect(readCertificates(saved(ca + cert.slice(0, 200)))).rejects.toThrow('a damaged certificate');
  await expect(readIdentity('--tls', saved(ca), saved(key))).rejects.toThrow('is not the key of the first certificate');
  await expect(readIdentity('--tls', saved(cert), saved(locked))).rejects.toThrow('needs a passphrase');
  await expect(readIdentity('--nats', saved(cert), undefined)).rejects.toThrow('--nats-key-file go together');
});

test('a stray byte between the blocks of a PEM file does no harm, and UTF-16 with no mark is named', async () => {
  const { ca } = await testAuthority();
  expect(await readCertificates(saved(Buffer.from(`subject=Société\n${ca}é`, 'latin1')))).toBe(ca);
  await expect(readCertificates(saved(Buffer.from(ca, 'utf16le')))).rejects.toThrow('save the file as UTF-8');
});

test('a binary certificate or key is told which form it must have', async () => {
  const { ca } = await testAuthority();
  await expect(readCertificates(saved(new X509Certificate(ca).raw))).rejects.toThrow('it must be PEM');
  await expect(read(Buffer.alloc(32, 0xe9))).rejects.toThrow('must hold 64 hex digits');
});
