import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { natsAuthenticator } from '@fraynet/bus/adapters';
import { recordingLog, scratchDir, testAuthority, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { nkeys } from 'nats';
import { expect, onTestFinished, test } from 'vitest';
import type { NatsOptions } from '../index.ts';
import { connectNats } from './jetstream-store.ts';

function saved(text: string): string {
  const path = join(scratchDir(), 'file');
  writeFileSync(path, text);
  return path;
}

/** Resolves to what was logged, once the store and the echo of its own publish have both worked. */
async function logIn(url: string, options: Partial<NatsOptions>): Promise<string> {
  const { log, lines } = recordingLog();
  const { bus, store, close } = await connectNats({ urls: [url], timeoutMs: 1000, log, ...options });
  onTestFinished(close);
  await (await store.bucket('b')).put('k', Uint8Array.of(1));
  await new Promise((resolve) => {
    bus.subscribe('echo', resolve);
    bus.publish('echo', Uint8Array.of(1));
  });
  return lines.join();
}

const seedOf = (keys): string => Buffer.from(keys.getSeed()).toString();

function signedJwt(issuer, subject, nats: object): string {
  const claims = { iat: 1, iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats: { ...nats, version: 2 } };
  const parts = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims].map((part) => Buffer.from(JSON.stringify(part)));
  const text = parts.map((part) => part.toString('base64url')).join('.');
  return `${text}.${Buffer.from(issuer.sign(Buffer.from(text))).toString('base64url')}`;
}

test('logs in with a token', async () => {
  const { port } = await testNatsServer({ flags: ['--auth', 's3cr3t'] });
  expect(await logIn(`nats://s3cr3t@127.0.0.1:${port}`, {})).not.toContain('s3cr3t');
  await expect(testNatsClient(`nats://127.0.0.1:${port}`)).rejects.toThrow('refused the credentials');
});

test('logs in with an nkey', async () => {
  const user = nkeys.createUser();
  const config = saved(`authorization { users = [{ nkey: ${user.getPublicKey()} }] }`);
  const { url } = await testNatsServer({ flags: ['--config', config] });
  expect(await logIn(url, { authenticator: natsAuthenticator(`${seedOf(user)}\n`) })).not.toContain(seedOf(user));
  const stranger = natsAuthenticator(seedOf(nkeys.createUser()));
  await expect(logIn(url, { authenticator: stranger })).rejects.toThrow('refused the credentials');
});

test('logs in with a .creds file', async () => {
  const [operator, user] = [nkeys.createOperator(), nkeys.createUser()];
  const [system, account] = [nkeys.createAccount(), nkeys.createAccount()];
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const config = saved(`
    operator: ${signedJwt(operator, operator, { type: 'operator' })}
    system_account: ${system.getPublicKey()}
    resolver: MEMORY
    resolver_preload: {
      ${system.getPublicKey()}: ${signedJwt(operator, system, { type: 'account', limits: { ...unlimited, conn: -1 } })}
      ${account.getPublicKey()}: ${signedJwt(operator, account, { type: 'account', limits })}
    }`);
  const { url } = await testNatsServer({ flags: ['--config', config] });
  const creds = [
    ...['-----BEGIN NATS USER JWT-----', signedJwt(account, user, { type: 'user', ...unlimited })],
    ...['------END NATS USER JWT------', '', '-----BEGIN USER NKEY SEED-----', seedOf(user)],
    '------END USER NKEY SEED------',
  ].join('\n');
  expect(await logIn(url, { authenticator: natsAuthenticator(creds) })).not.toMatch(/eyJ|SU[A-Z2-7]{56}/);
});

test('over TLS, checks the server and shows its own certificate', async () => {
  const [{ ca, issue }, other] = [await testAuthority(), await testAuthority()];
  const [server, client] = [await issue('127.0.0.1'), await issue('zone')];
  const files = ['--tlscert', saved(server.cert), '--tlskey', saved(server.key), '--tlscacert', saved(ca)];
  const { url, port } = await testNatsServer({ flags: ['--tlsverify', ...files] });

  expect(await logIn(url, { tls: { ca, ...client } })).toContain('connected to NATS');
  await expect(logIn(url, { tls: { ca: other.ca, ...client } })).rejects.toThrow(/TLS with NATS .*--nats-ca-file/);
  await expect(logIn(`localhost:${port}`, { tls: { ca, ...client } })).rejects.toThrow("is not cert's CN");
  await expect(logIn(url, { tls: { ca } })).rejects.toThrow('--nats-cert-file');
});

test('never falls back from TLS', async () => {
  const { port } = await testNatsServer();
  await expect(logIn(`tls://127.0.0.1:${port}`, {})).rejects.toThrow('does not offer TLS');
});

test('namespaces share no subject and no bucket, and having none keeps the plain names', async () => {
  const options = { urls: [(await testNatsServer()).url], timeoutMs: 60_000, log: recordingLog().log };
  // Joined by a dash, the last three would all name one bucket.
  const places = [
    [undefined, 'a-b-c'],
    ['a', 'b-c'],
    ['a-b', 'c'],
  ];
  const worlds = await Promise.all(places.map(([namespace]) => connectNats({ ...options, namespace })));
  const heard = worlds.map(({ bus, close }) => {
    const bytes: number[] = [];
    onTestFinished(close);
    bus.subscribe('fraynet.presence', ([byte]) => bytes.push(byte));
    return bytes;
  });
  const flush = () => Promise.all(worlds.map(({ bus }) => bus.flush()));
  await flush();
  for (const [index, { bus, store }] of worlds.entries()) {
    bus.publish('fraynet.presence', Uint8Array.of(index));
    expect(await (await store.bucket(places[index][1])).create('k', Uint8Array.of(1))).toBeDefined();
  }
  await flush();
  expect(heard).toEqual([[0], [1], [2]]);

  const names = worlds.map((world, index) => `KV_${world.kvNameOf(places[index][1])}`);
  expect(names).toEqual(['KV_fraynet-a-b-c', 'KV_fraynet_a_b-c', 'KV_fraynet_a-b_c']);
  const { streams } = await worlds[0].connection.jetstreamManager();
  expect((await streams.names().next()).sort()).toEqual(names.sort());
  await expect(connectNats({ ...options, namespace: 'a_b' })).rejects.toThrow('"a_b" is not a namespace');
});
