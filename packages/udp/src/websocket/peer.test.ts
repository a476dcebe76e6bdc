import { expect, test } from 'vitest';
import { SendWindow } from './peer.ts';

/** Tries to send every 10 ms over a stream whose round trip is `rttAt`, and returns the times at which it could not. */
function refusals(durationMs: number, rttAt: (nowMs: number) => number): number[] {
  const window = new SendWindow();
  const answers: { serial: number; dueMs: number }[] = [];
  const refused: number[] = [];
  for (let nowMs = 0; nowMs < durationMs; nowMs += 10) {
    while (answers[0]?.dueMs <= nowMs) window.answer(answers.shift()!.serial, nowMs);
    if (window.isBackedUp(nowMs)) {
      refused.push(nowMs);
      continue;
    }
    const serial = window.probe(nowMs);
    if (serial !== undefined) answers.push({ serial, dueMs: nowMs + rttAt(nowMs) });
  }
  return refused;
}

test.each([10, 150, 450])('a steady round trip of %d ms loses nothing', (rttMs) => {
  expect(refusals(5000, () => rttMs)).toEqual([]);
});

test('a stream that stalls takes 200 ms more of data, and none again until it moves', () => {
  const refused = refusals(6000, (nowMs) => (nowMs >= 1000 && nowMs < 4000 ? 4020 - nowMs : 20));
  expect([refused[0], refused.at(-1), refused.length]).toEqual([1230, 4010, 279]);
});

test('a route that gets longer is learned', () => {
  const refused = refusals(10_000, (nowMs) => (nowMs < 1000 ? 20 : 600));
  expect(refused.length).toBeGreaterThan(0);
  expect(refused.at(-1)).toBeLessThan(6000);
});

test('an answer to no probe frees nothing', () => {
  const window = new SendWindow();
  const serial = window.probe(0)!;
  for (const wrong of [NaN, 0, serial + 1]) window.answer(wrong, 10);
  expect(window.isBackedUp(2000)).toBe(true);
});
