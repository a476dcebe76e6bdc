import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from '../address.ts';
import { SeededRandom } from '../testing/index.ts';
import { portableAead } from './ciphers.ts';
import { mintToken, type MintOptions } from './mint-token.ts';
import { InvalidTokenError, openRequest, readToken, requestOf } from './tokens.ts';
import { readIssuedUnixMs, readUserData, writeUserData, type Identity } from './user-data.ts';

const random = new SeededRandom(1).bytes;
const privateKey = random(32);
const addresses = [parseAddress('[2001:db8::1]:7777'), parseAddress('192.0.2.1:7778')];

const NO_SESSION = { session: '0000000000000000', generation: 0, region: 0, entity: 0, data: new Uint8Array(0) };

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

test('a login names no session, and the account defaults to the client id', () => {
  expect(identityIn(mint({ clientId: 7n }))).toEqual({ ...NO_SESSION, account: '7' });
});

test('a login says when it was minted, in the bytes where a spare has its session', () => {
  const userDataOf = (options = {}) => openRequest(requestOf(mint(options)), privateKey, portableAead)!.userData;
  expect(Buffer.from(userDataOf()).toString('hex', 4, 32)).toMatch(/^01..0000fc440f0{42}$/);
  const spare = userDataOf({ resumes: { session: 'f0e1d2c3b4a59687', generation: 1, region: 0, entity: 0 } });
  const unsaid = writeUserData({ ...NO_SESSION, account: 'ada' });
  const times = [userDataOf(), spare, unsaid, new Uint8Array(256).fill(1, 8, 16)].map(readIssuedUnixMs);
  expect(times).toEqual([1_000_700, undefined, undefined, undefined]);
});

test('a spare token names its session, and where the player was', () => {
  const resumes = { session: 'f0e1d2c3b4a59687', generation: 2 ** 32 - 1, region: 1023, entity: 2 ** 53 - 1 };
  expect(identityIn(mint({ account: 'ada', resumes }))).toMatchObject({ account: 'ada', ...resumes });
});

test('user data has the documented layout', () => {
  const fields = { session: '0102030405060708', generation: 9, region: 10, entity: 1 };
  const bytes = Buffer.from(writeUserData({ ...fields, account: 'ada', data: Uint8Array.of(7, 8) }));
  expect(bytes.toString('hex', 0, 36)).toBe(
    ['46524159', '01', '03', '0200', '0102030405060708', '09000000', '0a000000', '000000000000f03f', '61646100'].join(
      '',
    ),
  );
  expect([bytes.length, bytes.toString('hex', 96, 99)]).toEqual([256, '070800']);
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
  expect(readUserData(userData, 255n)).toEqual({ ...NO_SESSION, account: '255' });
});

test.each([
  ['a later version', 4, 2],
  ['too long an account', 5, 65],
  ['too long data', 6, 161],
  ['broken UTF-8', 32, 0xff],
])('user data with the magic and %s is refused', (_, at, byte) => {
  const userData = writeUserData({ ...NO_SESSION, account: 'ada', generation: 3 });
  expect(readUserData(userData, 1n)).toMatchObject({ account: 'ada', generation: 3 });
  expect(readUserData(userData.with(at, byte), 1n)).toBeUndefined();
});

test.each([NaN, Infinity, -1, 0.5])('user data that names the entity %d is refused', (entity) => {
  expect(readUserData(writeUserData({ ...NO_SESSION, account: 'ada', entity }), 1n)).toBeUndefined();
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
