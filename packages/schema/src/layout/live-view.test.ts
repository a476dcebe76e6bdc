import { expect, test } from 'vitest';
import { q } from '../fields/q.ts';
import { StructField } from '../fields/struct.ts';
import { readOnlyRow, viewMaker } from './live-view.ts';

const struct = new StructField('body', {
  position: q.vec3({ step: 0.5, max: 100 }),
  facing: q.direction2(),
  tags: q.array(q.enum(['a', 'b']), { max: 2 }),
});
const DEFAULTS = { position: { x: 0, y: 0, z: 0 }, facing: { x: 0, y: 0 }, tags: [] };
const makeView = viewMaker(struct, 2, 4, 'body');

function setUp() {
  const touched: number[] = [];
  const row = { lanes: new Int32Array(32), base: 3, touch: (component: number) => touched.push(component) };
  return { row, touched, body: makeView(row) };
}

test('a view quantizes each write, and copies, compares and prints as plain data', () => {
  const { body } = setUp();
  body.position.x += 1.3;
  body.position.y = 1e9;
  body.facing = { x: 5, y: 0 };
  body.tags = [...body.tags, 'b'];
  const plain = { position: { x: 1.5, y: 100, z: 0 }, facing: { x: 1, y: 0 }, tags: ['b'] };
  expect(body).toEqual(plain);
  expect(JSON.stringify(body)).toBe(JSON.stringify(plain));
  const copy = { ...body.position };
  body.position = { ...copy, z: 2 };
  expect([copy.z, body.position.z]).toEqual([0, 2]);
});

test('only a write that changes a lane touches the component', () => {
  const { body, touched } = setUp();
  body.position.x = 0.2;
  Object.assign(body, DEFAULTS);
  expect(touched).toEqual([]);
  body.position = { x: 1, y: 2, z: 3 };
  expect(touched).toEqual([4]);
});

test('a write that fails says where, and changes nothing', () => {
  const { body, touched } = setUp();
  expect(() => (body.position = { x: 1, y: 2, z: NaN })).toThrow('body.position.z must be a finite number, not NaN');
  expect(() => (body.tags = ['b', 'c'])).toThrow('body.tags[1] must be one of "a", "b", not "c"');
  expect(() => (body.facing.x = 1)).toThrow('body.facing is set whole, not by its x');
  expect(() => body.tags.push('a')).toThrow(TypeError);
  expect(() => (body.postion = {})).toThrow(TypeError);
  expect(body).toEqual(DEFAULTS);
  expect(touched).toEqual([]);
});

test('a view follows its row when the row moves', () => {
  const { body, row } = setUp();
  const { position } = body;
  position.x = 7;
  Object.assign(row, { lanes: row.lanes.slice(3), base: 0 });
  position.x++;
  expect([position.x, row.lanes[2]]).toEqual([8, 16]);
});

test('a read-only row refuses a change', () => {
  const body = makeView(readOnlyRow(new Int32Array(32), 'the body'));
  expect(() => (body.position.x = 1)).toThrow('the body is read-only');
  expect(body).toEqual(DEFAULTS);
});

test('a view shows only its fields, and no field can take the name of what else it holds', () => {
  const { body } = setUp();
  expect([Object.keys(body), Object.keys(body.position)]).toEqual([Object.keys(DEFAULTS), ['x', 'y', 'z']]);
  for (const name of Object.getOwnPropertyNames(body).filter((name) => !(name in DEFAULTS)))
    expect(() => q.struct({ [name]: q.bool() })).toThrow(`nothing can be named ${name}`);
});
