import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MalformedError } from '../errors.ts';
import { kept, lanesOf } from '../testing/field-values.ts';
import type { Field } from './field.ts';
import { fromJson, jsonOfLanes, toJson } from './json.ts';
import { q } from './q.ts';
import { fieldOfShape, narrowingOf, shapeOf } from './shapes.ts';

const small = q.uint({ max: 9 });
const SMALL = '["integer",1,1,[0,0,9],[1,1,1,1]]';
const AXIS = '["float",1,2,[0,-8,8],[1,1,1,1]]';

/** Each sort of field, its stored shape, a value, and that value's stored lanes and JSON. */
const SORTS: [string, Field, string, unknown, number[], unknown?][] = [
  ['uint', small, SMALL, 7, [7]],
  ['wide uint', q.uint({ max: 2 ** 40 }), '["wide",1099511627776]', 2 ** 31 + 5, [5, 2]],
  ['int', q.int({ min: 10, max: 20 }), '["integer",1,1,[10,0,10],[1,1,1,1]]', 13, [3]],
  [
    'float',
    q.float({ step: 0.3, min: -3, max: 6, far: { step: 0.9 } }),
    '["float",3,10,[0,-10,20],[1,1,1,3]]',
    -0.9,
    [-3],
  ],
  [
    'vec3',
    q.vec3({ step: 0.5, max: 4 }),
    `[["x",${AXIS}],["y",${AXIS}],["z",${AXIS}]]`,
    { x: 1, y: -2, z: 0.5 },
    [2, -4, 1],
  ],
  ['angle', q.angle({ bits: 8, mid: { bits: 4 } }), '["angle",[8,8,4,4]]', Math.PI / 2, [64]],
  ['quaternion', q.quaternion(), '["quaternion",[10,10,10,10]]', { x: 0.6, y: 0, z: 0.8, w: 0 }, [1, 434, 0, 0]],
  ['direction2', q.direction2(), '["direction2"]', { x: 0, y: -1 }, [0, -127]],
  ['bool', q.bool(), '["choice",[false,true],"held"]', true, [1]],
  ['press', q.press(), '["choice",[false,true],"press"]', true, [1]],
  ['enum', q.enum(['calm', 'angry']), '["choice",["calm","angry"],null]', 'angry', [1]],
  ['string', q.string({ max: 5 }), '["string",5]', 'hé', [3, 0xa9c368, 0]],
  ['bytes', q.bytes({ max: 4 }), '["bytes",4]', Uint8Array.of(1, 0xab), [2, 0xab01], '01ab'],
  ['entity', q.entity(), '["entity"]', 2 ** 30 + 1, [1, 1]],
  ['array', q.array(small, { max: 3 }), `["array",0,3,${SMALL}]`, [4, 5], [2, 4, 5, 0]],
  ['fixed array', q.array(small, { length: 2 }), `["array",2,2,${SMALL}]`, [4, 5], [0, 4, 5]],
  [
    'struct',
    q.struct({ a: small, integer: q.bytes({ max: 1 }) }),
    `[["a",${SMALL}],["integer",["bytes",1]]]`,
    { a: 1, integer: Uint8Array.of(2) },
    [1, 1, 2],
    { a: 1, integer: '02' },
  ],
  ['empty struct', q.struct({}), '[]', {}, []],
];

/** The nearest value that `next` has, and the paths of what it cannot hold. */
function read(next: Field, json: unknown) {
  const misfits: string[] = [];
  return { value: fromJson(next, json, '', ({ path }) => misfits.push(path)), misfits };
}

/** What a game with `next` reads of a value that was stored under `old`, from a checkpoint. */
function fromCheckpoint(old: Field, next: Field, value: unknown) {
  const stored = fieldOfShape(shapeOf(old));
  expect(stored.laneCount).toBe(old.laneCount);
  return read(next, jsonOfLanes(stored, Int32Array.of(-1, ...lanesOf(old, value), -1), 1));
}

/** The same, from a saved player. */
function fromSave(old: Field, next: Field, value: unknown) {
  return read(next, JSON.parse(JSON.stringify(toJson(kept(old, value)))));
}

test.each(SORTS)('the stored form of %s stays as it is', (_, field, shape, value, lanes, json = kept(field, value)) => {
  expect([shapeOf(field), [...lanesOf(field, value)], toJson(kept(field, value))]).toEqual([shape, lanes, json]);
});

describe.each([
  ['a checkpoint', fromCheckpoint],
  ['a saved player', fromSave],
])('from %s', (_, reopen) => {
  test.each(SORTS)(
    '%s comes back, also when fields around it are added, removed and reordered',
    (_, field, _shape, value) => {
      const stored = kept(field, value);
      expect(reopen(field, field, value)).toEqual({ value: stored, misfits: [] });
      const old = q.struct({ gone: small, it: field, last: small });
      const next = q.struct({ last: small, added: field, it: field });
      expect(reopen(old, next, { gone: 1, it: value, last: 2 })).toEqual({
        value: { last: 2, added: field.load(new Int32Array(field.laneCount), 0), it: stored },
        misfits: ['.gone'],
      });
    },
  );

  test('any sort can become any other: the result is valid, and the next field is untouched', () => {
    for (const [, old, , value] of SORTS) {
      for (const [, next] of SORTS) {
        const [before, after] = [old, next].map((it) => q.struct({ it, last: small }));
        const result = reopen(before, after, { it: value, last: 2 }).value;
        expect(kept(after, result, 'throw')).toMatchObject({ last: 2 });
      }
    }
  });

  const pairs = (fields: object) => q.array(q.struct(fields), { max: 2 });
  test.each([
    ['a number past its new limit does not fit', q.uint({ max: 99 }), small, 50, 9, ['']],
    ['nor does a wide one', q.uint({ max: 2 ** 40 }), q.uint({ max: 2 ** 33 }), 2 ** 35, 2 ** 33, ['']],
    ['nor does a float', q.float({ step: 0.5 }), q.float({ step: 0.5, max: 2 }), -2.5, -2, ['']],
    [
      'a range far from zero is exact',
      q.int({ min: 1e14, max: 1e14 + 9 }),
      q.uint({ max: 1e15 }),
      1e14 + 3,
      1e14 + 3,
      [],
    ],
    ['a number may become wide', small, q.uint({ max: 2 ** 40 }), 7, 7, []],
    ['a range may move', q.int({ min: 10, max: 20 }), q.int({ min: -5, max: 15 }), 13, 13, []],
    ['a float is rounded to its new step', q.float({ step: 0.01 }), q.float({ step: 0.5 }), 1.3, 1.5, []],
    ['a float may become whole', q.float({ step: 0.01 }), small, 2.6, 3, []],
    ['an angle may lose bits', q.angle({ bits: 12 }), q.angle({ bits: 2 }), 1.4, Math.PI / 2, []],
    [
      'a rotation may gain bits',
      q.quaternion({ bits: 5 }),
      q.quaternion(),
      { x: 0, y: 1, z: 0, w: 0 },
      { x: 0, y: 1, z: 0, w: 0 },
      [],
    ],
    ['an enum is matched by name', q.enum(['a', 'b']), q.enum(['c', 'a', 'd', 'b']), 'b', 'b', []],
    ['a choice that has gone does not fit', q.enum(['a', 'b']), q.enum(['c', 'a']), 'b', 'c', ['']],
    ['an enum may become a string', q.enum(['a', 'b']), q.string({ max: 4 }), 'b', 'b', []],
    ['nor does a longer string', q.string({ max: 9 }), q.string({ max: 4 }), 'a€€', 'a€', ['']],
    ['nor do more bytes', q.bytes({ max: 9 }), q.bytes({ max: 1 }), Uint8Array.of(1, 2), Uint8Array.of(1), ['']],
    ['nor do more items', q.array(small, { max: 3 }), q.array(small, { max: 2 }), [1, 2, 3], [1, 2], ['']],
    ['a fixed array is filled', q.array(small, { max: 3 }), q.array(small, { length: 2 }), [1], [1, 0], []],
    ['and can shed that again', q.array(small, { length: 3 }), q.array(small, { length: 1 }), [1, 0, 0], [1], []],
    ['but no item in use', q.array(small, { length: 3 }), q.array(small, { length: 1 }), [1, 0, 2], [1], ['']],
    ['items change too', pairs({ a: small, b: small }), pairs({ b: small }), [{ a: 1, b: 2 }], [{ b: 2 }], ['[0].a']],
    [
      'no entity stays none',
      q.struct({ a: q.entity() }),
      q.struct({ b: small, a: q.entity() }),
      { a: null },
      { b: 0, a: null },
      [],
    ],
    ['degrees are no angle', q.uint({ max: 360 }), q.angle({ bits: 2 }), 270, 0, ['']],
    [
      'a long vector is no direction',
      q.struct({ x: small, y: small }),
      q.direction2(),
      { x: 9, y: 0 },
      { x: 1, y: 0 },
      [''],
    ],
    ['nor is one with more parts', q.vec3({ step: 1 }), q.direction2(), { x: 0, y: 1, z: 9 }, { x: 0, y: 1 }, ['']],
    [
      'a fixed array sheds padding whose items have gained a field',
      q.array(q.struct({ a: small, b: small }), { length: 2 }),
      q.array(q.struct({ a: small }), { length: 1 }),
      [
        { a: 1, b: 2 },
        { a: 0, b: 0 },
      ],
      [{ a: 1 }],
      ['[0].b'],
    ],
    ['text is no number', q.string({ max: 4 }), small, '7', 0, ['']],
    ['a number is no text', small, q.string({ max: 4 }), 7, '', ['']],
    ['a number is no flag', small, q.bool(), 1, false, ['']],
    ['a number is no bytes', small, q.bytes({ max: 4 }), 7, new Uint8Array(0), ['']],
    ['a number is no array', small, q.array(small, { length: 1 }), 7, [0], ['']],
    ['an array is no struct', q.array(small, { max: 1 }), q.struct({ 0: small }), [7], { 0: 0 }, ['']],
    ['a direction is no rotation', q.direction2(), q.quaternion(), { x: 1, y: 0 }, { x: 0, y: 0, z: 0, w: 1 }, ['']],
  ])('%s', (_name, old, next, stored, value, misfits) => {
    expect(reopen(old, next, stored)).toEqual({ value, misfits });
  });
});

test('any JSON gives a valid value of any field', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), (json) => {
      for (const [, field] of SORTS)
        lanesOf(
          field,
          fromJson(field, json, '', () => {}),
          'throw',
        );
    }),
    { seed: 1, numRuns: 200 },
  );
  expect([shapeOf(undefined), fromJson(undefined, { a: 1 }, '', expect.unreachable)]).toEqual(['[]', undefined]);
});

test.each(['', '{', '7', 'null', '["colour"]', '["angle",[99]]', '["integer",1,1]', '[["a"]]', '["array",0,1]'])(
  'the shape %j is malformed',
  (shape) => {
    expect(() => fieldOfShape(shape)).toThrow(MalformedError);
  },
);

test('lanes that are cut short, or that are no text, are malformed', () => {
  expect(() => jsonOfLanes(q.entity(), new Int32Array(2), 1)).toThrow(MalformedError);
  expect(() => jsonOfLanes(q.string({ max: 4 }), Int32Array.of(1, 0xff))).toThrow(MalformedError);
});

test.each([
  [q.uint({ max: 2 ** 40 }), small, 'had a max of 1099511627776, and now has 9'],
  [q.int({ min: -1, max: 5 }), small, 'had a min of -1, and now has 0'],
  [q.enum(['a', 'b']), q.enum(['a', 'c']), 'no longer has "b"'],
  [q.string({ max: 5 }), q.string({ max: 4 }), 'had a max of 5, and now has 4'],
  [q.array(small, { max: 3 }), q.array(small, { length: 2 }), 'had a max of 3, and now has 2'],
  [q.bool(), small, 'was a bool, and is now a number'],
  [q.float({ step: 0.01, min: 0, max: 9 }), q.uint({ max: 2 ** 40 }), undefined],
  [q.int({ min: -5, max: 5 }), q.uint({ max: 2 ** 40 }), 'had a min of -5, and now has 0'],
  [q.enum(['a']), q.enum(['b', 'a']), undefined],
  [q.angle({ bits: 12 }), q.angle({ bits: 4 }), undefined],
])('a narrowing is put in words (%#)', (old, next, words) => {
  expect(narrowingOf(fieldOfShape(shapeOf(old)), next)).toBe(words);
});
