import { component, Detail, event, MalformedError, q, type KindLayout } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANCHOR, BatchItemWriter, BatchReader, BINDING, MISSED_INPUTS_MODULUS, PROMOTED } from './batch-format.ts';
import { layoutWith } from './testing/layout-with.ts';

const position = q.vec3({ step: 0.01, mid: { step: 0.1 }, far: { step: 1 } });
const layout = layoutWith({
  entities: {
    player: {
      body: component({ pose: q.uint({ max: 3 }), position }, { upTo: 'far' }),
      health: component({ hp: q.uint({ max: 100 }) }, { upTo: 'mid' }),
      wallet: component({ gold: q.uint({ max: 1e9 }) }, { upTo: 'owner' }),
    },
    coin: { body: component({ position }) },
    door: { body: component({ position }) },
  },
  events: { boom: event({}), hit: event({ by: q.entity() }) },
});
const { player } = layout;
const TICK = 2 ** 32 + 3;
const BASE = 2;

function playerAt(x: number): Int32Array {
  const lanes = new Int32Array(BASE + player.struct.laneCount);
  const body = { position: { x, y: 1, z: -7000 }, pose: 2 };
  player.struct.patch({ body, health: { hp: 80 }, wallet: { gold: 777 } }, lanes, BASE);
  return lanes;
}

const viewer = playerAt(5000.25);
const other = playerAt(5040.26);
const bodyAt = (x: number) => ({ position: { x, y: 1, z: -7000 }, pose: 2 });
const writer = new BatchItemWriter(layout);
writer.handleBits = 10;

/** A header, then the items that `writes` make. */
function batchOf(...writes: (() => number)[]): Uint8Array {
  const pieces = [() => writer.header(TICK, 255, viewer, BASE), ...writes];
  return Uint8Array.from(pieces.flatMap((write) => [...writer.bytes.subarray(0, write())]));
}

function itemsOf(bytes: Uint8Array): unknown[] {
  const items: unknown[] = [];
  const values = (kind: KindLayout, mask: number, lanes: Int32Array) => {
    const sent = kind.components.filter(({ index }) => mask & (1 << index));
    return Object.fromEntries(sent.map(({ name, struct, at }) => [name, struct.load(lanes, at)]));
  };
  const visitor = {
    own: (feedback, mask, lanes) => items.push({ ...feedback, ...values(player, mask, lanes) }),
    record: (detail, handle, id, kind, mask, lanes) => items.push({ detail, handle, id, ...values(kind, mask, lanes) }),
    despawn: (handle) => items.push({ despawn: handle }),
    event: ({ name }, tick, data) => items.push({ name, tick, data }),
  };
  const reader = new BatchReader(layout);
  reader.open(Uint8Array.of(9, ...bytes, 9), 1, bytes.length + 1, TICK - 50);
  while (reader.next(visitor));
  return items;
}

const EVERY_ITEM = [
  () => writer.own({ tick: TICK, inputTick: TICK - 5, slackMs: -12, missedInputs: 4 }, 0b101, viewer, BASE),
  () => writer.record(Detail.near, 1023, 2 ** 52, player, BINDING | 0b11, other, BASE),
  () => writer.record(Detail.mid, 1, 9, player, 0b10, other, BASE),
  () => writer.record(Detail.mid, 2, 9, player, ANCHOR, other, BASE),
  () => writer.record(Detail.far, 3, 9, player, ANCHOR, other, BASE),
  () => writer.record(PROMOTED, 4, 9, player, ANCHOR, playerAt(-80_000.01), BASE),
  () => writer.despawn(5),
  () => writer.event(layout.events.named('hit'), 4, Int32Array.of(6, 0)),
];

test('each sort of item comes back with the detail of its tier', () => {
  expect(itemsOf(batchOf(...EVERY_ITEM))).toEqual([
    { tick: TICK, inputTick: TICK - 5, slackMs: -12, missedInputs: 4, body: bodyAt(5000.25), wallet: { gold: 777 } },
    { detail: Detail.near, handle: 1023, id: 2 ** 52, body: bodyAt(5040.26), health: { hp: 80 } },
    { detail: Detail.mid, handle: 1, id: 0, health: { hp: 80 } },
    { detail: Detail.mid, handle: 2, id: 0, body: bodyAt(5040.3) },
    { detail: Detail.far, handle: 3, id: 0, body: bodyAt(5040) },
    { detail: Detail.near, handle: 4, id: 0, body: bodyAt(-80_000.01) },
    { despawn: 5 },
    { name: 'hit', tick: TICK - 4, data: { by: 6 } },
  ]);
});

test('the header names the tick and the view', () => {
  const reader = new BatchReader(layout);
  const bytes = batchOf();
  reader.open(bytes, 0, bytes.length, TICK + 1e6);
  expect(reader).toMatchObject({ tick: TICK, view: 255 });
});

test('a record holds nothing beyond its tier, whatever its mask asks for', () => {
  const [near, far] = [Detail.near, Detail.far].map(
    (tier) => () => writer.record(tier, 1, 9, player, 0b111, other, BASE),
  );
  expect(itemsOf(batchOf(near, far))).toEqual([
    { detail: Detail.near, handle: 1, id: 0, body: bodyAt(5040.26), health: { hp: 80 } },
    { detail: Detail.far, handle: 1, id: 0, body: bodyAt(5040) },
  ]);
});

test('the anchor with the first component that its tier adds needs no mask', () => {
  const count = { n: q.uint({ max: 2 ** 16 - 1 }) };
  const mid = () => component(count, { upTo: 'mid' });
  const body = component({ position }, { upTo: 'far' });
  const wide = layoutWith({
    entities: { player: { body, a: mid(), b: mid(), c: mid(), d: mid(), e: component(count), f: component(count) } },
  });
  const items = new BatchItemWriter(wide);
  const lanes = new Int32Array(wide.player.struct.laneCount);
  const lengthOf = (tier, mask: number): number => {
    const header = [...items.bytes.subarray(0, items.header(TICK, 0, lanes, 0))];
    const length = items.record(tier, 1, 9, wide.player, mask, lanes, 0);
    const reader = new BatchReader(wide);
    reader.open(Uint8Array.of(...header, ...items.bytes.subarray(0, length)), 0, header.length + length, TICK);
    const masks: number[] = [];
    while (reader.next({ record: (_detail, _handle, _id, _kind, read) => masks.push(read) }));
    expect(masks).toEqual([mask]);
    return length;
  };
  const anchorAnd = (name: string): number => ANCHOR | (1 << wide.player.components.findIndex((c) => c.name === name));
  expect(lengthOf(Detail.near, anchorAnd('e'))).toBe(lengthOf(Detail.near, anchorAnd('f')) - 1);
  expect(lengthOf(Detail.mid, anchorAnd('a'))).toBeLessThanOrEqual(lengthOf(Detail.mid, anchorAnd('b')));
});

test("slack and an event's age stop at their limits, and the count of missed inputs wraps", () => {
  const bytes = batchOf(
    () =>
      writer.own(
        { tick: TICK, inputTick: TICK + 9, slackMs: -1e6, missedInputs: MISSED_INPUTS_MODULUS + 1 },
        0,
        viewer,
        BASE,
      ),
    () => writer.own({ tick: TICK, inputTick: 0, slackMs: 5, missedInputs: 0 }, 0, viewer, BASE),
    () => writer.event(layout.events.named('boom'), 99, new Int32Array(0)),
  );
  expect(itemsOf(bytes)).toEqual([
    { tick: TICK, inputTick: TICK + 9, slackMs: -2047, missedInputs: 1 },
    { tick: TICK, inputTick: 0, slackMs: 0, missedInputs: 0 },
    { name: 'boom', tick: TICK - 15, data: {} },
  ]);
});

test.each([1, 200, 100_000])('an own state that is %i ticks behind its batch says so', (lateTicks) => {
  const feedback = { tick: TICK - lateTicks, inputTick: TICK - 5, slackMs: 3, missedInputs: 0 };
  const bytes = batchOf(() => writer.own(feedback, 0b100, viewer, BASE));
  expect(itemsOf(bytes)).toEqual([{ ...feedback, wallet: { gold: 777 } }]);
});

test('an item that is cut short, or of a kind that its tier never has, is malformed', () => {
  for (const write of EVERY_ITEM) expect(() => itemsOf(batchOf(write).subarray(0, -1))).toThrow('cut short');
  const farCoin = () => writer.record(Detail.far, 1, 9, layout.kinds.named('coin'), ANCHOR, other, BASE);
  expect(() => itemsOf(batchOf(farCoin))).toThrow('the kind coin is not sent in this tier');
});

test('a damaged batch is malformed, or has only values that the game allows', () => {
  const whole = batchOf(...EVERY_ITEM);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), (at, byte) => {
      let items;
      try {
        items = itemsOf(whole.with(at, byte));
      } catch (error) {
        expect(error).toBeInstanceOf(MalformedError);
        return;
      }
      const isAllowed = ({ body, health }) => Math.abs(body?.position.x ?? 0) <= 83_886.07 && (health?.hp ?? 0) <= 100;
      expect(items.every(isAllowed)).toBe(true);
    }),
    { seed: 1, numRuns: 500 },
  );
});
