import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SequenceFilter } from './sequence-filter.ts';

test('each message is admitted once in any order, and only those beyond a gap are remembered', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(15), { maxLength: 80, size: 'max' }), (arrivals) => {
      const filter = new SequenceFilter();
      const isFirst = arrivals.map((sequence, i) => arrivals.indexOf(sequence) === i);
      expect(arrivals.map((sequence) => filter.admit(sequence))).toEqual(isFirst);
      let gap = 0;
      while (arrivals.includes(gap)) gap++;
      expect(filter.contiguous).toBe(gap);
      expect(filter.ahead).toEqual(new Set(arrivals.filter((sequence) => sequence > gap)));
    }),
    { seed: 1 },
  );
});
