import { expect, test } from 'vitest';
import { partOf } from './probe-protocol.ts';

test('a profile is cut to the measured time', () => {
  const nodes = [1, 2, 3].map((id) => ({ id, hitCount: 9 }));
  const whole = { nodes, startTime: 100, endTime: 160, samples: [1, 2, 2, 3, 1], timeDeltas: [10, 10, 10, 10, 10] };
  expect(partOf(whole, 115, 145)).toEqual({
    nodes: [0, 2, 1].map((hitCount, index) => ({ id: index + 1, hitCount })),
    startTime: 115,
    endTime: 145,
    samples: [2, 2, 3],
    timeDeltas: [5, 10, 10],
  });
});
