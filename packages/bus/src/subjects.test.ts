import { expect, test } from 'vitest';
import { processSubject } from './subjects.ts';

test('a process id cannot change the shape of its subject', () => {
  expect(processSubject('zone-4F2a')).toBe('fraynet.process.zone-4F2a');
  for (const id of ['', 'a.b', '*', '>', 'a b', 'a\n', 'a'.repeat(65)]) {
    expect(() => processSubject(id)).toThrow('is not a process id');
  }
});
