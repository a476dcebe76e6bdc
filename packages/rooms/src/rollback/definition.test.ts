import { DefinitionError, event, q, Random } from '@fraynet/schema';
import { expect, expectTypeOf, test } from 'vitest';
import {
  defineRollback,
  rollbackLayoutOf,
  type Rollback,
  type RollbackEvent,
  type RollbackSetup,
  type RollbackState,
} from './definition.ts';
import { decodeSnapshot, encodeSnapshot, Frame } from './frame.ts';

const SMALL = {
  state: { n: q.uint({ max: 9 }) },
  input: { go: q.bool() },
  start: () => ({ n: 0 }),
  step: () => undefined,
};

test.each([
  [{ tickhz: 30 }, /unknown key "tickhz"/],
  [{ tickHz: 5 }, /^tickHz must be a whole number from 10 to 120/],
  [{ state: { n: 3 } }, /^state: n must be a field/],
  [{ state: { n: q.bytes({ max: 70_000 }) } }, /^state can need 70004 bytes, and the most is 65536/],
  [{ input: { text: q.string({ max: 40 }) } }, /^input can need 41 bytes, and the most is 32/],
  [{ tickHz: 120, input: { text: q.string({ max: 20 }) } }, /the most is 16/],
  [{ events: { hit: {} } }, /^events.hit must be made by event\(\)/],
  [{ step: undefined }, /^step must be a function/],
])('a mistake is refused by name: %#', (mistake, message) => {
  const define = (): unknown => defineRollback({ ...SMALL, ...mistake } as never);
  expect(define).toThrow(DefinitionError);
  expect(define).toThrow(message);
});

test('the hash covers the rate and the shapes, and not the code', () => {
  const changes = [{}, { tickHz: 60 }, { input: { go: q.press() } }, { events: { hit: event({}) } }];
  const hashes = changes.map((change) => rollbackLayoutOf(defineRollback({ ...SMALL, ...change })).hash);
  expect(new Set(hashes).size).toBe(changes.length);
  expect(rollbackLayoutOf(defineRollback({ ...SMALL, start: () => ({ n: 1 }) })).hash).toBe(hashes[0]);
});

test('a state of every sort of field is transferred exactly', () => {
  const game = defineRollback({
    state: {
      at: q.vec3({ step: 0.01 }),
      yaw: q.angle(),
      turn: q.quaternion(),
      aim: q.direction2(),
      big: q.uint({ max: 2 ** 50 }),
      names: q.array(q.string({ max: 8 }), { max: 3 }),
    },
    input: {},
    events: { spun: event({ yaw: q.angle() }) },
    start: ({ random, settings }: RollbackSetup<{ name: string }>) => {
      const any = (): number => 2 * random() - 1;
      const at = { x: any(), y: any(), z: any() };
      const aim = { x: any(), y: any() };
      return { at, yaw: 9 * any(), turn: { ...at, w: any() }, aim, big: 2 ** 50 * random(), names: [settings.name] };
    },
    step: () => undefined,
  });
  expectTypeOf<typeof game extends Rollback<infer S> ? S['settings'] : never>().toEqualTypeOf<{ name: string }>();
  expectTypeOf<RollbackState<typeof game>['names']>().toEqualTypeOf<readonly string[]>();
  expectTypeOf<RollbackEvent<typeof game, 'spun'>>().toEqualTypeOf<{ readonly yaw: number }>();
  const layout = rollbackLayoutOf(game);
  const random = new Random(1);
  for (let round = 0; round < 500; round++) {
    const seed = Math.floor(2 ** 32 * random.next());
    const frame = new Frame(layout).start({ name: 'añn' }, seed);
    const copy = decodeSnapshot(layout, encodeSnapshot(layout, { seed, frame }));
    expect([copy.seed, ...copy.frame.lanes].join()).toBe([seed, ...frame.lanes].join());
  }
});
