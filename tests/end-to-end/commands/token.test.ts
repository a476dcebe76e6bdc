import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, folderWith, Fraynet, KEY_HEX, run } from '@fraynet/test-support';
import { formatAddress, openRequest, portableAead, readToken, readUserData, requestOf } from '@fraynet/transport';
import { expect, test } from 'vitest';
import { bareClient } from '../support/clients.ts';

test('prints a token that the key opens, with what was asked for', async () => {
  const { stdout } = await run(
    'token --key-file good.key --gateway 127.0.0.1:1,[::1]:2 --account ann --expire-seconds 90 ' +
      '--client-id 18446744073709551615 --protocol-id 0x1122334455667788',
  );
  const bytes = new Uint8Array(Buffer.from(stdout, 'base64'));
  const token = readToken(bytes);
  expect(token.protocolId).toBe(0x1122334455667788n);
  expect(token.addresses.map(formatAddress)).toEqual(['127.0.0.1:1', '[::1]:2']);
  expect(token.expiresUnixSeconds - token.createdUnixSeconds).toBe(90);

  const { clientId, userData } = openRequest(requestOf(bytes), Buffer.from(KEY_HEX, 'hex'), portableAead)!;
  expect(clientId).toBe(2n ** 64n - 1n);
  expect(readUserData(userData, clientId)?.account).toBe('ann');
});

test('takes each setting from a flag, else its variable, else the file, and keeps the token from other users', async () => {
  const cwd = folderWith({
    'a.yaml': 'key-file: good.key\nprotocol-id: 1\nexpire-seconds: 1\ngateway: 127.0.0.1:1\nzones: 2',
    raw: 'an older token',
  });
  chmodSync(join(cwd, 'raw'), 0o644);
  const env = { FRAYNET_PROTOCOL_ID: '2', FRAYNET_EXPIRE_SECONDS: '2' };
  expect(await run('token --config a.yaml --protocol-id 3 --out raw', { cwd, env })).toMatchObject({
    code: 0,
    stdout: '',
  });
  expect(statSync(join(cwd, 'raw')).mode & 0o777).toBe(0o600);
  const token = readToken(readFileSync(join(cwd, 'raw')));
  expect([token.protocolId, token.expiresUnixSeconds - token.createdUnixSeconds, token.addresses[0].port]).toEqual([
    3n,
    2,
    1,
  ]);
});

test.each(['dev', 'cluster'])(
  'with the defaults it admits a client to %s, which says when it shuts down',
  async (command) => {
    const cwd = folderWith();
    const server = new Fraynet(`${command} --port 0`, { cwd });
    const gateway = await server.says(/fraynet bots --gateway (\S+)/);
    const { stdout } = await run(`token --key-file .fraynet/private.key --gateway ${gateway}`, { cwd });
    const story = await bareClient(new Uint8Array(Buffer.from(stdout, 'base64')));
    await eventually(() => expect(story).toEqual(['connected']));

    expect((await server.stop('SIGTERM')).code).toBe(0);
    await eventually(() => expect(story).toHaveLength(2));
    expect(story[1]).toBe('server-shutdown');
  },
);
