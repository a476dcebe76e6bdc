import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';
import { readClientRequest, readNotice, writeClientRequest, writeNotice } from './gateway-notice.ts';
import { mintToken } from './netcode/mint-token.ts';
import { TOKEN_BYTES } from './netcode/tokens.ts';
import { layerPolicy } from './policy.ts';
import { SeededRandom } from './testing/index.ts';

const random = new SeededRandom(1).bytes;
const keys = { privateKey: random(32), protocolId: 1n, random };
const token = mintToken({ ...keys, addresses: [parseAddress('192.0.2.1:7777')], nowUnixSeconds: 1 });
const full = new Uint8Array(TOKEN_BYTES).fill(1);

test.each([true, false])('a notice comes back (move: %s), with any number of tokens', (shouldMove) => {
  for (const spares of [[], [token], [full, new Uint8Array(TOKEN_BYTES), token]]) {
    expect(readNotice(writeNotice({ kind: 'spares', shouldMove, spares }))).toEqual({
      kind: 'spares',
      shouldMove,
      spares,
    });
  }
});

test('the zeros at the end of a token do not travel', () => {
  const short = new Uint8Array(TOKEN_BYTES).with(0, 7).with(2, 8);
  expect([...writeNotice({ kind: 'spares', shouldMove: true, spares: [short] })]).toEqual([0, 1, 3, 0, 7, 0, 8]);
  expect(writeNotice({ kind: 'spares', shouldMove: false, spares: [token] }).length).toBeLessThan(1200);
});

test("a zone's message is no notice", () => {
  for (const bytes of [[], [0], [1, 0], [2, 0, 0, 0]]) expect(readNotice(Uint8Array.from(bytes))).toBeUndefined();
});

test('a token that is cut short or too long is left out, and those before it are kept', () => {
  const whole = writeNotice({ kind: 'spares', shouldMove: false, spares: [token, full] });
  expect(readNotice(whole.subarray(0, -1))?.spares).toEqual([token]);
  expect(readNotice(Uint8Array.of(...whole, 9).with(whole.length - TOKEN_BYTES - 2, 1))?.spares).toEqual([token]);
});

test('garbage gives only tokens of the right size', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, max: 2 }), (rest) =>
      readNotice(Uint8Array.of(0, 0, ...rest))!.spares.every(({ length }) => length === TOKEN_BYTES),
    ),
    { seed: 1 },
  );
});

test.each([
  { kind: 'policy', policy: layerPolicy({ minBudgetKbit: 1_000_000 }) },
  { kind: 'host', serial: 2 ** 32 - 1, level: 2 },
  { kind: 'mismatch', detail: 'another gäme' },
])('a $kind notice comes back', (notice) => {
  expect(readNotice(writeNotice(notice))).toEqual(notice);
});

test('a notice from a later version, or one that is cut short, is passed over', () => {
  for (const kind of [3, 200]) expect(readNotice(Uint8Array.of(0, kind, 1))).toEqual({ kind: 'unknown' });
});

test.each([
  { kind: 'spares' },
  { kind: 'limits', limits: {} },
  { kind: 'limits', limits: { sendHz: 240, budgetKbit: 1e6 } },
  { kind: 'greeting', schema: { hash: '00f1e2d3c4b5a697', mapCode: 2 ** 28 } },
])('the request %j comes back', (request) => {
  expect(readClientRequest(writeClientRequest(request))).toEqual(request);
});
