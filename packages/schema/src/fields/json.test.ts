import { expect, test } from 'vitest';
import { unknownFieldsOf, withUnknownFields } from './json.ts';
import { q } from './q.ts';

const small = q.uint({ max: 99 });
const stored = (value) => JSON.parse(JSON.stringify(value));

test('members that a struct lacks are put back, at any depth, around whatever the others hold by then', () => {
  const field = q.struct({ bag: q.struct({ gold: small }) });
  const unknown = stored(unknownFieldsOf(field, { bag: { gold: 1, gems: 2 }, pet: { name: 'Rex' } }));
  expect(withUnknownFields({ bag: { gold: 5 } }, unknown)).toEqual({ bag: { gold: 5, gems: 2 }, pet: { name: 'Rex' } });
  expect(unknownFieldsOf(field, { bag: { gold: 1 } })).toBeUndefined();
});

test('a name such as __proto__ is only a name', () => {
  const json = '{"__proto__":{"gold":1},"constructor":2}';
  expect(JSON.stringify(withUnknownFields({}, stored(unknownFieldsOf(q.struct({}), JSON.parse(json)))))).toBe(json);
});

const items = q.array(q.struct({ id: small, count: small }), { max: 9 });
const [sword, apples, ring] = [1, 2, 3].map((id) => ({ id, count: 5 }));
const before = [sword, apples, ring].map((item) => ({ ...item, wear: 10 * item.id }));

test.each([
  ['left alone', [sword, apples, ring], [10, 20, 30]],
  ['sorted', [ring, sword, apples], [30, 10, 20]],
  ['removed', [sword, ring], [10, 30]],
  ['added', [{ id: 9, count: 1 }, sword, apples, ring], [undefined, 10, 20, 30]],
  ['changed and moved', [{ id: 2, count: 4 }, ring], [20, 30]],
  ['changed in its first field', [sword, { id: 7, count: 5 }, ring], [10, 20, 30]],
  ['copied', [sword, sword, apples, ring], [10, undefined, 20, 30]],
])("an item's unknown fields stay with it when the items are %s", (_how, now, wears) => {
  const after = withUnknownFields(now, stored(unknownFieldsOf(items, before)));
  expect(after).toEqual(now.map((item, i) => ({ ...item, wear: wears[i] })));
});
