import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MalformedError } from './errors.ts';
import type { Field } from './fields/field.ts';
import { q } from './q.ts';
import { fromJson, Migration, shapeOf, toJson } from './stored-shape.ts';
import { kept, lanesOf } from './testing/field-values.ts';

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

/** What a game with `next` reads of a value that was stored under `old`, from a checkpoint. */
function fromCheckpoint(old: Field, next: Field, value: unknown) {
  const losses: string[] = [];
  const migration = new Migration(shapeOf(old), next, (path) => losses.push(path));
  const lanes = migration.convert(Int32Array.of(-1, ...lanesOf(old, value), -1), 1);
  expect([migration.laneCount, lanes.length]).toEqual([old.laneCount, next.laneCount]);
  return { value: next.load(lanes, 0), losses };
}

/** The same, from a saved player. */
function fromSave(old: Field, next: Field, value: unknown) {
  const losses: string[] = [];
  const json = JSON.parse(JSON.stringify(toJson(kept(old, value))));
  return { value: fromJson(next, json, (path) => losses.push(path)), losses };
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
      expect(reopen(field, field, value)).toEqual({ value: stored, losses: [] });
      const old = q.struct({ gone: small, it: field, last: small });
      const next = q.struct({ last: small, added: field, it: field });
      expect(reopen(old, next, { gone: 1, it: value, last: 2 })).toEqual({
        value: { last: 2, added: field.load(new Int32Array(field.laneCount), 0), it: stored },
        losses: ['.gone'],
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
    ['a number stops at its new limit', q.uint({ max: 99 }), small, 50, 9, []],
    ['a wide number does too', q.uint({ max: 2 ** 40 }), small, 2 ** 35, 9, []],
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
    ['a choice that has gone becomes the first', q.enum(['a', 'b']), q.enum(['c', 'a']), 'b', 'c', ['']],
    ['an enum may become a string', q.enum(['a', 'b']), q.string({ max: 4 }), 'b', 'b', []],
    ['a string is cut at a whole character', q.string({ max: 9 }), q.string({ max: 4 }), 'a€€', 'a€', ['']],
    ['bytes are cut', q.bytes({ max: 9 }), q.bytes({ max: 1 }), Uint8Array.of(1, 2), Uint8Array.of(1), ['']],
    ['an array is cut', q.array(small, { max: 3 }), q.array(small, { max: 2 }), [1, 2, 3], [1, 2], ['']],
    ['a fixed array is filled', q.array(small, { max: 3 }), q.array(small, { length: 2 }), [1], [1, 0], []],
    ['items change too', pairs({ a: small, b: small }), pairs({ b: small }), [{ a: 1, b: 2 }], [{ b: 2 }], ['[].a']],
    [
      'no entity stays none',
      q.struct({ a: q.entity() }),
      q.struct({ b: small, a: q.entity() }),
      { a: null },
      { b: 0, a: null },
      [],
    ],
    ['text is no number', q.string({ max: 4 }), small, '7', 0, ['']],
    ['a number is no text', small, q.string({ max: 4 }), 7, '', ['']],
    ['a number is no flag', small, q.bool(), 1, false, ['']],
    ['a number is no bytes', small, q.bytes({ max: 4 }), 7, new Uint8Array(0), ['']],
    ['a number is no array', small, q.array(small, { length: 1 }), 7, [0], ['']],
    ['an array is no struct', q.array(small, { max: 1 }), q.struct({ 0: small }), [7], { 0: 0 }, ['']],
    ['a direction is no rotation', q.direction2(), q.quaternion(), { x: 1, y: 0 }, { x: 0, y: 0, z: 0, w: 1 }, ['']],
  ])('%s', (_name, old, next, stored, value, losses) => {
    expect(reopen(old, next, stored)).toEqual({ value, losses });
  });
});

test('any JSON gives a valid value of any field', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), (json) => {
      for (const [, field] of SORTS)
        lanesOf(
          field,
          fromJson(field, json, () => {}),
          'throw',
        );
    }),
    { seed: 1, numRuns: 200 },
  );
  expect([shapeOf(undefined), fromJson(undefined, { a: 1 }, expect.unreachable)]).toEqual(['[]', undefined]);
});

test.each(['', '{', '7', 'null', '["colour"]', '["angle",[99]]', '["integer",1,1]', '[["a"]]', '["array",0,1]'])(
  'the shape %j is malformed',
  (shape) => {
    expect(() => new Migration(shape, small, expect.unreachable)).toThrow(MalformedError);
  },
);

test('lanes that are cut short are malformed, whether or not the field has changed', () => {
  for (const field of [q.entity(), small]) {
    const migration = new Migration('["entity"]', field, expect.unreachable);
    expect(() => migration.convert(new Int32Array(2), 1)).toThrow(MalformedError);
  }
});
