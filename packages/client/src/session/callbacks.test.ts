import { expect, test } from 'vitest';
import { Callbacks } from './callbacks.ts';

test('an error handler that throws loses no later callback', () => {
  const ran = [];
  const callbacks = new Callbacks((error) => {
    throw error;
  });
  callbacks.later(() => JSON.parse('{'));
  callbacks.later(() => ran.push('next'));
  expect(() => callbacks.run()).toThrow(SyntaxError);
  callbacks.run();
  callbacks.run();
  expect(ran).toEqual(['next']);
});

test('held events that may be lost leave room for those that may not', () => {
  const callbacks = new Callbacks(() => undefined);
  while (callbacks.announceEvent('bang', {}, 1, false));
  expect(callbacks.announceEvent('news', {}, 1, true)).toBe(true);
});
