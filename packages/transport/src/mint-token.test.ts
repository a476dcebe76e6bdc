import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';
import { portableAead } from './aead.ts';
import { mintToken, type MintOptions } from './mint-token.ts';
import { InvalidTokenError, openRequest, readToken, requestOf } from './netcode/connect-token.ts';
import { SeededRandom } from './testing/index.ts';
import { readUserData, writeUserData, type Identity } from './user-data.ts';

const random = new SeededRandom(1).bytes;
const privateKey = random(32);
const addresses = [parseAddress('[2001:db8::1]:7777'), parseAddress('192.0.2.1:7778')];

function mint(options: Partial<MintOptions> = {}): Uint8Array {
  return mintToken({ privateKey, protocolId: 2n ** 64n - 1n, addresses, nowUnixSeconds: 1000.7, random, ...options });
}

function identityIn(bytes: Uint8Array): Identity | undefined {
  const token = openRequest(requestOf(bytes), privateKey, portableAead);
  return token && readUserData(token.userData, token.clientId);
}

test('a token lasts a minute and times out in five seconds unless told otherwise', () => {
  const times = { createdUnixSeconds: 1000, expiresUnixSeconds: 1060, timeoutSeconds: 5 };
  expect(readToken(mint())).toMatchObject({ protocolId: 2n ** 64n - 1n, addresses, ...times });
});

test('the longest account, data and address list all fit', () => {
  const [account, data] = ['é'.repeat(32), random(160)];
  const token = mint({ account, data, addresses: Array.from({ length: 32 }, () => addresses[0]) });
  expect(identityIn(token)).toMatchObject({ account, data, generation: 0 });
});

test('each token starts a session of its own, and the account defaults to the client id', () => {
  const [first, second] = [mint({ clientId: 7n }), mint({ clientId: 7n })].map(identityIn);
  expect(first?.account).toBe('7');
  expect(first?.session).toMatch(/^[0-9a-f]{16}$/);
  expect(first?.session).not.toBe(second?.session);
});

test.each<[Partial<MintOptions>, RegExp]>([
  [{ expireSeconds: 601 }, /expireSeconds is 601; .* 1 to 600/],
  [{ timeoutSeconds: 0 }, /timeoutSeconds is 0/],
  [{ nowUnixSeconds: NaN }, /nowUnixSeconds is NaN/],
  [{ addresses: [] }, /addresses is 0/],
  [{ privateKey: new Uint8Array(31) }, /31 bytes; it needs 32/],
  [{ protocolId: -1n }, /protocol id is -1/],
  [{ clientId: 2n ** 64n }, /client id is 18446744073709551616/],
  [{ account: '' }, /takes 0 bytes/],
  [{ account: `${'é'.repeat(32)}x` }, /takes 65 bytes/],
  [{ account: '\ud800' }, /not well-formed/],
  [{ data: new Uint8Array(161) }, /161 bytes; at most 160/],
])('bad option %# is refused by name', (options, message) => {
  expect(() => mint(options)).toThrow(message);
});

test.each([
  ['zeros', new Uint8Array(256)],
  ["another library's bytes", Uint8Array.from({ length: 256 }, (_, i) => i + 1)],
])('user data of %s stands for the client id', (_, userData) => {
  const identity = { account: '255', session: '00000000000000ff', generation: 0, data: new Uint8Array(0) };
  expect(readUserData(userData, 255n)).toEqual(identity);
});

test.each([
  ['a later version', 4, 2],
  ['too long an account', 5, 65],
  ['too long data', 6, 161],
  ['broken UTF-8', 32, 0xff],
])('user data with the magic and %s is refused', (_, at, byte) => {
  const userData = writeUserData({ account: 'ada', session: '01', generation: 3, data: new Uint8Array(0) });
  expect(readUserData(userData, 1n)).toMatchObject({ account: 'ada', generation: 3 });
  expect(readUserData(userData.with(at, byte), 1n)).toBeUndefined();
});

test('a damaged token is read or refused as invalid, and nothing else', () => {
  const token = mint();
  const places = fc.oneof(fc.integer({ min: 0, max: 40 }), fc.integer({ min: 1085, max: 1125 }));
  fc.assert(
    fc.property(places, fc.nat(255), (at, byte) => {
      try {
        return readToken(token.with(at, byte)).addresses.length > 0;
      } catch (error) {
        return error instanceof InvalidTokenError;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(() => readToken(token.subarray(1))).toThrow(/this one has 2047/);
});
