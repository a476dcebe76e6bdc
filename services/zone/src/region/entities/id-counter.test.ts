import { expect, test } from 'vitest';
import { IdCounter } from './id-counter.ts';

test('ids stay exact however far the epoch has jumped', () => {
  const ids = new IdCounter(3, 1);
  ids.skipLost(2 ** 30);
  for (const id of [ids.takeForEntity(), ids.takeTicket()]) expect(id).toSatisfy(Number.isSafeInteger);
});
