import { Counters } from '@fraynet/telemetry';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ProbeMetrics, UplinkProbe } from './uplink-probe.ts';

test('it counts what was lost, in which bursts, and what was overtaken, also across a wrap', () => {
  const stretch = fc.record({ lost: fc.oneof(fc.nat(3), fc.nat(100)), isSwapped: fc.boolean() });
  const property = fc.property(
    fc.constantFrom(0, 2 ** 31 - 50, 2 ** 32 - 50),
    fc.array(stretch),
    (first, stretches) => {
      const metrics = new ProbeMetrics(new Counters());
      const probe = new UplinkProbe(metrics);
      let next = first;
      let nowMs = 0;
      const arrive = (...sequences) => sequences.forEach((sequence) => probe.note(sequence >>> 0, (nowMs += 33)));
      arrive(next++);
      for (const { lost, isSwapped } of stretches) {
        next += lost;
        arrive(...(isSwapped ? [next + 1, next] : [next, next + 1]));
        next += 2;
      }
      for (let i = 0; i < 40; i++) arrive(next++);

      const bursts = stretches.map(({ lost }) => lost).filter((lost) => lost > 0);
      const lost = bursts.reduce((a, b) => a + b, 0);
      expect([metrics.lost.count, metrics.bursts.sum, metrics.bursts.count]).toEqual([lost, lost, bursts.length]);
      expect(metrics.reordered.count).toBe(stretches.filter(({ isSwapped }) => isSwapped).length);
      expect(probe.facts).toMatchObject({ upLongestBurst: Math.max(0, ...bursts), upLongestGapMs: 33 });
      expect(probe.facts.upLossPercent).toBeCloseTo((100 * lost) / (next - first));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
