import type { GameLayout } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Timelines } from './clocks.ts';

const layout = { tickMs: 100, sendHz: 10 } as GameLayout;
const WINDOW = 20;

test.each(['lowest', 'highest'] as const)('the origin follows the third %s of the recent samples', (worst) => {
  fc.assert(
    fc.property(fc.array(fc.nat(40), { size: 'large' }), (samples) => {
      const timeline = new Timelines(layout, { windowSeconds: 2, worst, snapAheadMs: 0, snapBackMs: 0 }, 2);
      for (const slot of [0, 1]) timeline.start(slot, 0, 0);
      samples.forEach((sample, i) => {
        timeline.observe(1, sample);
        timeline.observe(0, 100 * (20 - sample));
        timeline.advance(1, 0);
        const recent = samples.slice(0, i + 1).slice(-WINDOW);
        recent.sort((a, b) => (worst === 'lowest' ? a - b : b - a));
        if (i >= 5) expect(timeline.originMs(1)).toBe(recent[2]);
      });
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([2, 50])('a clock that has %i ms to lose reaches a tick when it said that it would', (gapMs) => {
  const timeline = new Timelines(layout, { windowSeconds: 2, worst: 'lowest', snapAheadMs: 250, snapBackMs: 250 }, 1);
  timeline.start(0, 0, 0);
  timeline.observe(0, gapMs);
  expect(timeline.advance(0, timeline.reachedMs(0, 1))).toBeCloseTo(1, 6);
});
