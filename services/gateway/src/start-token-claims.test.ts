import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { storePort, type BackingStore } from '@fraynet/store';
import { openFileStore, openWorld } from '@fraynet/store/adapters';
import { Counters } from '@fraynet/telemetry';
import { recordingLog, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { claimToken } from './admission/handshakes.ts';
import { CLAIM_TTL_MS } from './admission/request-screen.ts';
import { TokenClaims } from './start-token-claims.ts';

/** A gateway's claims on a world in that store, by a clock that the test moves. */
async function claimsOn(backing: BackingStore, clock = { aheadMs: 0 }) {
  const { log, lines } = recordingLog();
  const store = await openWorld({ store: backing, bus: new EmbeddedBus(), isShared: false }, { elsewhere: '' }, log);
  onTestFinished(() => store.close());
  const [counters, unixMs] = [new Counters(), () => Date.now() + clock.aheadMs];
  return { claims: await TokenClaims.open(store, { log, counters, unixMs }), clock, unixMs, counters, lines };
}

function claim(claims: TokenClaims, key: string, issuedUnixMs: number): Promise<string> {
  const ports = { store: storePort((request) => claims.ask(request)), claimsBeganUnixMs: () => claims.beganUnixMs };
  return new Promise((resolve) => claimToken(ports, key, issuedUnixMs, resolve));
}

async function fileStore(dir = scratchDir()): Promise<BackingStore> {
  const store = await openFileStore(dir);
  onTestFinished(() => store.close());
  return store;
}

test('a new world refuses tokens from before it, and takes each later one once', async () => {
  const beforeUnixMs = Date.now() - 1;
  const { claims, unixMs } = await claimsOn(await fileStore());
  expect(await claim(claims, 'aa', beforeUnixMs)).toBe('too-old');
  expect([await claim(claims, 'bb', unixMs()), await claim(claims, 'bb', unixMs())]).toEqual(['claimed', 'taken']);
});

test('a store that had no identity refuses no token for its age', async () => {
  const store = await fileStore();
  await (await store.bucket('players')).put('ann', Uint8Array.of(1));
  const { claims } = await claimsOn(store);
  expect([claims.isReady, await claim(claims, 'aa', Date.now() - 600_000)]).toEqual([true, 'claimed']);
});

test.each(['purge', 'delete'])('after a %s of the stream, no gateway takes a used token again', async (loss) => {
  const { store, connection } = await testNatsClient((await testNatsServer()).url);
  const { claims, clock, unixMs, counters, lines } = await claimsOn(store);
  const other = (await claimsOn(store, clock)).claims;
  const issuedUnixMs = unixMs();
  expect(await claim(claims, 'aa', issuedUnixMs)).toBe('claimed');

  await (await connection.jetstreamManager()).streams[loss]('KV_fraynet-token-claims');
  clock.aheadMs += 1000;
  if (loss === 'delete') expect(await claim(claims, 'aa', issuedUnixMs)).toBe('unavailable');
  if (loss === 'delete') await claims.check();
  expect(await claim(claims, 'aa', issuedUnixMs)).toBe('too-old');
  expect(await claim(other, 'bb', issuedUnixMs)).toBe('too-old');
  expect(await claim(other, 'cc', unixMs())).toBe('claimed');
  expect(counters.total('token_claims_lost')).toBe(1);
  expect(lines.join()).toMatch(/"level":"error".*lost its token claims/);
});

test("the embedded store's file of claims is made again if it is deleted", async () => {
  const dir = scratchDir();
  const { claims, clock, unixMs } = await claimsOn(await fileStore(dir));
  const issuedUnixMs = unixMs();
  await claim(claims, 'aa', issuedUnixMs);
  rmSync(join(dir, 'token-claims.kv'));
  clock.aheadMs += 1000;
  expect(await claim(claims, 'bb', unixMs())).toBe('unavailable');
  await claims.check();
  expect([await claim(claims, 'aa', issuedUnixMs), await claim(claims, 'cc', unixMs())]).toEqual([
    'too-old',
    'claimed',
  ]);
});

test('a marker that has expired in a quiet spell is no loss, and refuses no token that is still valid', async () => {
  const store = await fileStore();
  const { claims, clock, unixMs, counters } = await claimsOn(store);
  await claim(claims, 'aa', unixMs());
  clock.aheadMs += CLAIM_TTL_MS;
  await store.clear('token-claims');
  const next = await claimsOn(store, clock);
  expect(await claim(next.claims, 'bb', unixMs() - 605_000)).toBe('claimed');
  expect(counters.total('token_claims_lost') + next.counters.total('token_claims_lost')).toBe(0);
});

test('a gateway is not ready until a token that counts in whole seconds will do', async () => {
  const store = await fileStore();
  const { claims: first } = await claimsOn(store);
  let nowUnixMs = Math.ceil(first.beganUnixMs / 1000) * 1000 - 1;
  const claims = await TokenClaims.open(store, {
    ...recordingLog(),
    counters: new Counters(),
    unixMs: () => nowUnixMs,
  });
  expect([claims.isReady, (nowUnixMs++, claims.isReady)]).toEqual([false, true]);
});
