import { createPrivateKey } from 'node:crypto';
import { join } from 'node:path';
import { folderWith, testAuthority } from '@fraynet/test-support';
import { expect, test } from 'vitest';
import { readApiSecret } from './api-access.ts';
import { readCertificates, readIdentity } from './pem-files.ts';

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
