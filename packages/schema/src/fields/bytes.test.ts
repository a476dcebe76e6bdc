import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitReader, BitWriter } from '../bits.ts';
import { kept, lanesOf, sent } from '../testing/field-values.ts';
import { Detail } from './detail.ts';
import { q } from './q.ts';

test('any bytes and any Unicode come back whole', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 11 }), fc.string({ unit: 'binary', maxLength: 10 }), (bytes, text) => {
      expect(sent(q.bytes({ max: 11 }), bytes)).toEqual(bytes);
      expect(sent(q.string({ max: 43 }), `\ufeff${text}`)).toBe(`\ufeff${text}`);
    }),
    { seed: 1 },
  );
});

test('a string is measured in bytes, and is never cut', () => {
  const field = q.string({ max: 4 });
  expect(kept(field, '🗡')).toBe('🗡');
  expect(() => kept(field, 'a🗡')).toThrow('is 5 bytes long, over its limit of 4');
});

test('half a surrogate pair is replaced when stored, and malformed when read', () => {
  const field = q.string({ max: 4 });
  expect(sent(field, '\ud83d')).toBe('\ufffd');
  const out = new BitWriter();
  field.write(out, lanesOf(q.bytes({ max: 4 }), Uint8Array.of(0xed, 0xa0, 0xbd)), 0, Detail.owner);
  expect(() => field.read(new BitReader().reset(out.toBytes()), new Int32Array(2), 0, Detail.owner)).toThrow('UTF-8');
});
