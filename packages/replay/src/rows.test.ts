import { MalformedRowsError } from '@fraynet/bus';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RowReader, RowWriter } from './rows.ts';

test('numbers and ids of any size come back as they were', () => {
  const whole = fc.maxSafeNat();
  const property = fc.property(fc.array(fc.tuple(whole, fc.maxSafeInteger(), whole), { size: 'large' }), (rows) => {
    const out = new RowWriter();
    for (const [a, b, id] of rows) {
      out.whole(a);
      out.signed(b);
      out.id(id);
    }
    const input = new RowReader(out.take());
    expect(rows.map(() => [input.whole(), input.signed(), input.id()])).toEqual(rows);
    expect(input.isDone).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('the difference of two rows of lanes turns either into the other', () => {
  const lane = fc.oneof(fc.constant(0), fc.integer());
  const property = fc.property(fc.array(fc.tuple(lane, lane)), (pairs) => {
    const [before, after] = [0, 1].map((side) => Int32Array.from(pairs, (pair) => pair[side]));
    const out = new RowWriter();
    out.lanes(after, 0, after.length, before);
    const bytes = out.take();
    const lanes = before.slice();
    new RowReader(bytes).lanes(lanes, 0, lanes.length);
    expect(lanes).toEqual(after);
    new RowReader(bytes).lanes(lanes, 0, lanes.length, -1);
    expect(lanes).toEqual(before);
  });
  fc.assert(property, { seed: 2 });
});

test('a row that is cut short, a number without end and a lane past the last are refused', () => {
  expect(() => new RowReader(Uint8Array.of(128)).whole()).toThrow(MalformedRowsError);
  expect(() => new RowReader(new Uint8Array(400).fill(255, 0, 399)).whole()).toThrow(MalformedRowsError);
  expect(() => new RowReader(Uint8Array.of(2, 1, 2, 1, 0)).lanes(new Int32Array(9), 0, 3)).toThrow(MalformedRowsError);
});
