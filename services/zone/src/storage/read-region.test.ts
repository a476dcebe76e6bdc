import { expect, test } from 'vitest';
import { checkCheckpoint } from './read-region.ts';

const check = (change) => () =>
  checkCheckpoint(
    { region: 1, epoch: 4, contents: { tick: 9 }, nextSerial: 1, nextTicket: 1, ...change },
    { region: 1, epoch: 5 },
  );

test('a checkpoint of the same region and an earlier epoch passes', () => {
  expect(check({})).not.toThrow();
});

test.each([
  [{ region: 0 }, 'is that of region 0'],
  [{ epoch: 5 }, 'is of epoch 5'],
  [{ contents: { tick: 2 ** 36 } }, 'past the end of any timeline'],
  [{ nextSerial: 0 }, 'has 0 as its next serial'],
  [{ nextTicket: 2 ** 43 }, 'has 8796093022208 as its next serial'],
])('one with %j is refused', (change, text) => {
  expect(check(change)).toThrow(text);
});
