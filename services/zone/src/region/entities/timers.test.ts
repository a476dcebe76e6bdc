import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TimerRows } from './timers.ts';

it('holds exactly the timers that have not been removed, in the order that they were added', () => {
  const steps = fc.array(
    fc.oneof(
      fc.nat(3),
      fc.nat().map((pick) => ({ pick })),
      fc.constant('pack'),
    ),
    { size: 'large' },
  );
  fc.assert(
    fc.property(steps, (list) => {
      const rows = new TimerRows();
      const held = [];
      for (const [id, step] of [...list, 'pack'].entries()) {
        if (typeof step === 'number') {
          const lanes = new Int32Array(step).fill(id);
          const timer = { index: step, payload: { laneCount: step } };
          held.push({
            numbers: [id, id + 1, id + 2, step],
            lanes,
            serial: rows.add({ id, dueTick: id + 1, entity: { id: id + 2 }, timer, lanes }),
          });
        } else if (step !== 'pack') {
          for (const { serial } of held.splice(step.pick % (held.length + 1), 1)) rows.remove(serial);
        } else {
          const { numbers, lanes } = rows.pack();
          expect([[...numbers], [...lanes]]).toEqual([
            held.flatMap((row) => row.numbers),
            held.flatMap((row) => [...row.lanes]),
          ]);
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
