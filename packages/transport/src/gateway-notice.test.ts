import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddress } from './address.ts';
import { readNotice, writeNotice } from './gateway-notice.ts';
import { mintToken } from './mint-token.ts';
import { TOKEN_BYTES } from './netcode/connect-token.ts';
import { SeededRandom } from './testing/index.ts';

const random = new SeededRandom(1).bytes;
const keys = { privateKey: random(32), protocolId: 1n, random };
const token = mintToken({ ...keys, addresses: [parseAddress('192.0.2.1:7777')], nowUnixSeconds: 1 });
const full = new Uint8Array(TOKEN_BYTES).fill(1);

test.each([true, false])('a notice comes back (move: %s), with any number of tokens', (shouldMove) => {
  for (const spares of [[], [token], [full, new Uint8Array(TOKEN_BYTES), token]]) {
    expect(readNotice(writeNotice({ shouldMove, spares }))).toEqual({ shouldMove, spares });
  }
});

test('the zeros at the end of a token do not travel', () => {
  const short = new Uint8Array(TOKEN_BYTES).with(0, 7).with(2, 8);
  expect([...writeNotice({ shouldMove: true, spares: [short] })]).toEqual([0, 1, 3, 0, 7, 0, 8]);
  expect(writeNotice({ shouldMove: false, spares: [token] }).length).toBeLessThan(1200);
});

test("a zone's message is no notice", () => {
  for (const bytes of [[], [0], [1, 0], [2, 0, 0, 0]]) expect(readNotice(Uint8Array.from(bytes))).toBeUndefined();
});

test('a token that is cut short or too long is left out, and those before it are kept', () => {
  const whole = writeNotice({ shouldMove: false, spares: [token, full] });
  expect(readNotice(whole.subarray(0, -1))?.spares).toEqual([token]);
  expect(readNotice(Uint8Array.of(...whole, 9).with(whole.length - TOKEN_BYTES - 2, 1))?.spares).toEqual([token]);
});

test('garbage gives only tokens of the right size', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 1, max: 2 }), (rest) =>
      readNotice(Uint8Array.of(0, ...rest))!.spares.every(({ length }) => length === TOKEN_BYTES),
    ),
    { seed: 1 },
  );
});
