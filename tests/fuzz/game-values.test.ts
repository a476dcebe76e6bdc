import { VirtualCluster } from '@fraynet/testing';
import { command, component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { expect, it } from 'vitest';
import { bounded, fuzzSeeds } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';
import * as taps from './support/taps.ts';

const between = (min, max) => (value) => typeof value === 'number' && value >= min && value <= max;
const whole = (min, max) => (value) => Number.isInteger(value) && between(min, max)(value);
const isBool = (value) => typeof value === 'boolean';
const lengthOf = (value) => Math.hypot(...Object.values(value));

/** Each field, two honest values, and what game code may rely on. No range fills its bits, so the wire can say more. */
const FIELDS = {
  uint: [q.uint({ max: 600 }), [0, 600], whole(0, 600)],
  wideUint: [q.uint({ max: 2 ** 40 + 5 }), [1, 2 ** 40], whole(0, 2 ** 40 + 5)],
  int: [q.int({ min: -3, max: 6 }), [-3, 6], whole(-3, 6)],
  float: [q.float({ step: 0.25, min: -1, max: 7.5 }), [-1, 7.5], between(-1, 7.5)],
  vec3: [
    q.vec3({ step: 0.5, max: 9 }),
    [-9, 9].map((x) => ({ x, y: x, z: -x })),
    ({ x, y, z }) => [x, y, z].every(between(-9, 9)),
  ],
  angle: [q.angle(), [-3, 3], between(-Math.PI, Math.PI)],
  quaternion: [
    q.quaternion(),
    [0.5, -0.5].map((x) => ({ x, y: 0.5, z: x, w: 0.5 })),
    (value) => Math.abs(lengthOf(value) - 1) < 1e-9,
  ],
  direction2: [q.direction2(), [0.7, -0.7].map((x) => ({ x, y: x })), (value) => lengthOf(value) < 1 + 1e-9],
  bool: [q.bool(), [false, true], isBool],
  press: [q.press(), [false, true], isBool],
  enum: [q.enum(['a', 'b', 'c']), ['a', 'c'], (value) => ['a', 'b', 'c'].includes(value)],
  string: [q.string({ max: 5 }), ['é€', 'abc'], (value) => value.isWellFormed() && Buffer.byteLength(value) <= 5],
  bytes: [q.bytes({ max: 5 }), [Uint8Array.of(1), new Uint8Array(5)], (value) => value.length <= 5],
  entity: [q.entity(), [null, 2 ** 50], (value) => value === null || whole(1, 2 ** 53 - 1)(value)],
  array: [
    q.array(q.uint({ max: 4 }), { max: 2 }),
    [[4], [0, 4]],
    (value) => value.length <= 2 && [...value].every(whole(0, 4)),
  ],
  struct: [q.struct({ n: q.uint({ max: 4 }) }), [{ n: 0 }, { n: 4 }], ({ n }) => whole(0, 4)(n)],
};
const names = Object.keys(FIELDS);
const mapFields = (pick) => Object.fromEntries(names.map((name) => [name, pick(FIELDS[name])]));

/** A game that notes each value that its step and its command are given, on the server and in a client's prediction. */
function watchedGame(seed) {
  const wrong = [];
  const seen = { input: new Set(), command: new Set() };
  const check = (where, values) => {
    for (const [name, [, , isRight]] of Object.entries(FIELDS)) {
      if (!isRight(values[name])) wrong.push([where, name, values[name]]);
      seen[where].add(`${name} ${JSON.stringify(values[name])}`);
    }
  };
  const fields = mapFields(([field]) => field);
  const game = defineGame({
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
    input: fields,
    commands: { all: command(fields, { perSecond: 1000 }) },
    step: (_entity, input) => check('input', input),
  });
  const server = defineServer(game, { commands: { all: (_world, _player, data) => check('command', data) } });
  return { cluster: new VirtualCluster({ server, seed }), wrong, seen };
}

/** `value` with `number` in place of it, or of its first member. */
function spoilt(value, number) {
  if (Array.isArray(value)) return [number];
  return value?.constructor === Object ? { ...value, [Object.keys(value)[0]]: number } : number;
}

it('the table has every type of field', () => {
  expect(names).toEqual(expect.arrayContaining(Object.keys(q)));
});

it.each(fuzzSeeds(1))('no bytes from a client give game code a value outside its field, with seed %i', (seed) =>
  bounded(() => {
    const mutator = new Mutator(seed);
    const { cluster, wrong, seen } = watchedGame(seed);
    const honest = () => mapFields(([, values]) => mutator.pick(values));
    // Flips leave a message its length, so that most get as far as their values.
    const flip = (fromByte) => (bytes) => {
      if (mutator.next() < 0.2) return mutator.mutateBytes(bytes);
      const at = fromByte + mutator.below(Math.max(0, bytes.length - fromByte));
      return bytes.map((byte, i) => (i === at ? byte ^ mutator.below(256) : byte));
    };
    for (let visit = 0; visit < 20; visit++) {
      // A light client predicts nothing, so every step that is checked is the server's.
      const player = cluster.join({ input: honest, isLight: true, frameMs: 33 });
      taps.inputs(cluster, player, flip(0));
      cluster.run(300);
      taps.reliableUp(cluster, player, flip(4));
      for (let i = 0; i < 10; i++) player.client.commands.all(honest()).catch(() => undefined);
      cluster.run(100);
      player.core.close();
    }
    expect(wrong).toEqual([]);
    expect(cluster.logLines.filter(({ level }) => level === 'error')).toEqual([]);
    // Honest values and defaults come to three for each field, so the rest were made by the damage.
    for (const { size } of Object.values(seen)) expect(size).toBeGreaterThan(3 * names.length);
  }),
);

it('NaN, infinite and out-of-range values that are given to a client are refused or clamped', async () => {
  const { cluster, wrong, seen } = watchedGame(1);
  const good = mapFields(([, [value]]) => value);
  let input = good;
  const player = cluster.join({ input: () => input });
  const refusal = (name) => expect.objectContaining({ name: 'FieldError', message: expect.stringContaining(name) });
  for (const name of names) {
    for (const number of [NaN, Infinity, -Infinity, 1e300, -1e300]) {
      input = { ...good, [name]: spoilt(good[name], number) };
      const errors = [];
      try {
        cluster.run(50);
      } catch (error) {
        errors.push(error);
      }
      void (async () => player.client.commands.all(input))().catch((error) => errors.push(error));
      await new Promise(setImmediate);
      expect(errors).toEqual(Array(Number.isFinite(number) ? errors.length : 2).fill(refusal(name)));
    }
  }
  input = good;
  cluster.run(200);
  expect([wrong, player.core.isInWorld]).toEqual([[], true]);
  expect([...seen.input]).toEqual(expect.arrayContaining(['uint 600', 'int 6', 'float 7.5']));
});
