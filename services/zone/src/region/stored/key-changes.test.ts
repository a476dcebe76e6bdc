import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyChanges } from './key-changes.ts';

test.each([
  ['added', ['noteAdded'], { removed: [], written: [1] }],
  ['removed', ['noteRemoved'], { removed: [1], written: [] }],
  ['replaced', ['noteRemoved', 'noteAdded'], { removed: [1], written: [1] }],
  ['replaced and then removed', ['noteRemoved', 'noteAdded', 'noteRemoved'], { removed: [1], written: [] }],
])('a row that was %s is in the next commit, and in no later one', (_, calls, taken) => {
  const changes = new KeyChanges();
  for (const call of calls) changes[call](1);
  expect([changes.isEmpty, changes.take()]).toEqual([false, taken]);
  expect([changes.isEmpty, changes.take()]).toEqual([true, { removed: [], written: [] }]);
});

test('rows that come and go between two commits leave nothing behind', () => {
  const changes = new KeyChanges();
  for (let key = 0; key < 100; key++) {
    changes.noteAdded(key);
    changes.noteRemoved(key);
  }
  expect([changes.isEmpty, changes.take()]).toEqual([true, { removed: [], written: [] }]);
});

test('a copy that applies each commit, removals first, equals the table', () => {
  const keysByCommit = fc.array(fc.array(fc.nat(4)));
  const property = fc.property(keysByCommit, (commits) => {
    const changes = new KeyChanges();
    const [table, copy] = [new Map(), new Map()];
    let version = 0;
    for (const keys of commits) {
      for (const key of keys) {
        if (table.delete(key)) {
          changes.noteRemoved(key);
        } else {
          table.set(key, ++version);
          changes.noteAdded(key);
        }
      }
      const { removed, written } = changes.take();
      for (const key of removed) expect(copy.delete(key)).toBe(true);
      for (const key of written) copy.set(key, table.get(key));
      expect(copy).toEqual(table);
    }
  });
  fc.assert(property, { seed: 1 });
});
