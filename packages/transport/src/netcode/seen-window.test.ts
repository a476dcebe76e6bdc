import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addSequence, isReplay, REPLAY_WINDOW_WORDS } from './seen-window.ts';

test('it agrees with a model in BigInt, at any point of the 64-bit range and across any leap', () => {
  const starts = fc.constantFrom(0n, 2n ** 31n - 99n, 2n ** 32n - 99n, 2n ** 53n - 99n, 2n ** 63n, 2n ** 64n - 999n);
  const steps = fc.oneof(
    { weight: 20, arbitrary: fc.bigInt(-4n, 4n) },
    { weight: 10, arbitrary: fc.bigInt(-300n, 300n) },
    { weight: 1, arbitrary: fc.constantFrom(255n, -255n, 256n, -256n, 2n ** 31n, 2n ** 32n, -(2n ** 32n)) },
  );
  fc.assert(
    fc.property(starts, fc.array(steps, { minLength: 100, maxLength: 300 }), (start, walk) => {
      const window = new Int32Array(REPLAY_WINDOW_WORDS);
      const seen = new Set<bigint>();
      let newest = 0n;
      for (const step of walk) {
        const sequence = (seen.size === 0 ? start : newest) + step;
        if (sequence !== BigInt.asUintN(64, sequence)) continue;
        const [low, high] = [Number(sequence & 0xffffffffn), Number(sequence >> 32n)];
        const replayed = seen.has(sequence) || newest - sequence >= 256n;
        expect(isReplay(window, 0, low, high)).toBe(replayed);
        if (replayed) continue;
        addSequence(window, 0, low, high);
        seen.add(sequence);
        if (sequence > newest) newest = sequence;
      }
    }),
    { seed: 1 },
  );
});
