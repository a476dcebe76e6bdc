import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BitReader, BitWriter } from '../bits.ts';
import { DefinitionError, MalformedError } from '../errors.ts';
import { MessageLayout, withoutHidden } from '../layout/message-layout.ts';
import { dirtyLanes, kept, lanesOf, sent } from '../testing/field-values.ts';
import { Detail, DETAILS } from './detail.ts';
import type { Field } from './field.ts';
import { q } from './q.ts';

const item = q.struct({ id: q.uint({ max: 5 }), by: q.entity() });
const longestItem = { id: 5, by: Number.MAX_SAFE_INTEGER };

/** Each field with its default, and a value that it keeps exactly and that takes the most bits. */
const FIELDS: [string, Field, unknown, unknown][] = [
  ['uint', q.uint({ max: 1000 }), 0, 1000],
  ['wide uint', q.uint({ max: 2 ** 50 }), 0, 2 ** 50],
  ['int', q.int({ min: 3, max: 9 }), 3, 9],
  ['float', q.float({ step: 0.1, min: -1.3, max: 2.9, far: { step: 2 } }), 0, -1.3],
  ['vec3', q.vec3({ step: 0.5, max: { x: 1, y: 2, z: 3 } }), { x: 0, y: 0, z: 0 }, { x: -1, y: 1.5, z: 3 }],
  ['angle', q.angle({ far: { bits: 3 } }), 0, -Math.PI],
  ['quaternion', q.quaternion({ far: { bits: 5 } }), { x: 0, y: 0, z: 0, w: 1 }, { x: 1, y: 0, z: 0, w: 0 }],
  ['direction2', q.direction2(), { x: 0, y: 0 }, { x: 0, y: -1 }],
  ['bool', q.bool(), false, true],
  ['press', q.press(), false, true],
  ['enum', q.enum(['a', 'b', 'c']), 'a', 'c'],
  ['enum of one', q.enum(['a']), 'a', 'a'],
  ['string', q.string({ max: 5 }), '', 'é€'],
  ['bytes', q.bytes({ max: 5 }), new Uint8Array(0), Uint8Array.of(255, 0, 1, 128, 7)],
  ['entity', q.entity(), null, Number.MAX_SAFE_INTEGER],
  ['array', q.array(item, { max: 2 }), [], [longestItem, longestItem]],
  ['fixed array', q.array(q.int({ min: 1, max: 3 }), { length: 2 }), [1, 1], [3, 2]],
  ['struct', item, { id: 0, by: null }, longestItem],
];

describe.each(FIELDS)('%s', (name, field, zero, longest) => {
  test('has its default in lanes of zeros', () => {
    expect(field.load(new Int32Array(field.laneCount), 0)).toEqual(zero);
    expect(lanesOf(field, zero, 'throw')).toEqual(new Int32Array(field.laneCount));
  });

  test('sends its longest value in maxBits', () => {
    expect(sent(field, longest)).toEqual(longest);
    // Eight values take as many bytes as one takes bits.
    const out = new BitWriter();
    for (let i = 0; i < 8; i++) field.write(out, lanesOf(field, longest), 0, Detail.owner);
    expect(out.finish()).toBe(field.maxBits);
  });

  test('reads random bytes as a value that it would accept, or as malformed', () => {
    const noise = fc.uint8Array({ maxLength: 24, size: 'max' });
    fc.assert(
      fc.property(noise, fc.constantFrom(...DETAILS), (bytes, detail) => {
        const lanes = dirtyLanes(field);
        try {
          field.read(new BitReader().reset(bytes), lanes, 0, detail);
        } catch (error) {
          expect(error).toBeInstanceOf(MalformedError);
          return;
        }
        const value = field.load(lanes, 0);
        // These two have several encodings of a value, so it is their length that must be in range.
        const length = () => Math.hypot(...Object.values(value as object));
        if (name === 'quaternion') expect(length()).toBeCloseTo(1, 9);
        else if (name === 'direction2') expect(length()).toBeLessThan(1 + 1e-12);
        else expect(lanesOf(field, value, 'throw')).toEqual(lanes);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('refuses what is not finite or not of its type, even where it would clamp', () => {
    for (const value of [NaN, Infinity, -Infinity, undefined, 1n, Symbol('s'), {}, [undefined], () => 1]) {
      expect(() => kept(q.struct({ name: field }), { name: value })).toThrow(/^name\S* must /);
    }
  });
});

describe('a message', () => {
  const message = new MessageLayout('trade', q.struct({ items: q.array(item, { max: 2 }), aim: q.direction2() }));
  const valid = { items: [{ id: 1, by: 7 }, longestItem], aim: { x: 0, y: 1 } };

  test.each([
    [{ items: [longestItem, { id: 6, by: null }] }, 'trade.items[1].id must be a whole number from 0 to 5, not 6'],
    [{ items: [{ id: '1', by: null }] }, 'trade.items[0].id must be a finite number, not "1"'],
    [{ items: [{ id: 1n, by: null }] }, 'trade.items[0].id must be a finite number, not 1n'],
    [{ items: [{ id: 1, by: 0 }] }, "trade.items[0].by must be an entity's id or null, not 0"],
    [{ items: [null] }, 'trade.items[0] must be an object with id, by, not null'],
    [{ items: Array(3).fill(longestItem) }, 'trade.items must have at most 2 items, not 3'],
    [{ aim: { x: 0, y: NaN } }, 'trade.aim.y must be a finite number, not NaN'],
  ])('names the path of what does not fit (%#)', (change, text) => {
    expect(() => message.store({ ...valid, ...change })).toThrow(text);
  });

  test('has its hidden references blanked in a copy', () => {
    const lanes = message.store(valid);
    expect(withoutHidden(lanes, message.references, () => false)).toBe(lanes);
    const seen = withoutHidden(lanes, message.references, (id) => id !== 7);
    expect(message.load(seen)).toMatchObject({ items: [{ by: 7 }, { id: 5, by: null }] });
    expect(message.load(lanes)).toEqual(valid);
  });
});

test.each([
  [() => q.uint(undefined), 'q.uint must be an object, not undefined'],
  [() => q.uint({ max: 9, min: 1 }), 'q.uint has an unknown key "min"; it takes max'],
  [() => q.uint({ max: 1.5 }), 'q.uint: max must be a whole number'],
  [() => q.int({ min: 2, max: 1 }), 'q.int: max must be a number from 2'],
  [() => q.int({ min: 0, max: 2 ** 31 }), 'reaches over 2^31 steps'],
  [() => q.float({ step: 0 }), 'q.float: step must be'],
  [() => q.float({ step: 1, max: 'far' }), 'q.float: max must be'],
  [() => q.float({ step: 1, min: 0.2, max: 0.8 }), 'no multiple of 1 lies from 0.2 to 0.8'],
  [() => q.float({ step: 0.001, min: 1e15, max: 1e15 + 1 }), 'too large to have steps of 0.001'],
  [() => q.float({ step: 0.2, far: { step: 0.5 } }), 'far.step must be a multiple of the step 0.2'],
  [() => q.vec3({ step: 1, max: { x: 1, Y: 1, z: 1 } }), 'q.vec3: max has an unknown key "Y"'],
  [() => q.vec3({ step: 1, min: null }), 'q.vec3: min must be an object, not null'],
  [() => q.angle({ bits: 8, far: { bits: 9 } }), 'far.bits must be a whole number from 2 to 8'],
  [() => q.quaternion({ bits: 4 }), 'bits must be a whole number from 5 to 24'],
  [() => q.enum(['a', 'a']), 'different strings'],
  [() => q.array(q.bool, { max: 2 }), 'takes a field first, not a function'],
  [() => q.array(q.bool(), { length: 2, max: 2 }), 'unknown key "max"'],
  [() => q.array(q.bytes({ max: 1 << 20 }), { max: 1 << 20 }), 'q.array can need over 16 MiB'],
  [() => q.struct({ hp: 5 }), 'hp must be a field'],
  [() => q.struct({ ['__proto__']: q.bool() }), 'nothing can be named __proto__'],
])('a field that cannot work is refused (%#)', (define, text) => {
  expect(define).toThrow(DefinitionError);
  expect(define).toThrow(text);
});
