import { component, Detail, event, GROUND, MalformedError, q, type GameLayout } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBatch, writeBatch } from '../testing/batches.ts';
import { layoutWith } from '../testing/layout-with.ts';
import { MISSED_INPUTS_MODULUS } from './format.ts';

const position = q.vec3({ step: 0.01, mid: { step: 0.1 }, far: { step: 1 } });
const layout = layoutWith({
  entities: {
    player: {
      body: component({ pose: q.uint({ max: 2 }), position }, { upTo: 'far' }),
      health: component({ hp: q.uint({ max: 100 }) }, { upTo: 'mid' }),
      wallet: component({ gold: q.uint({ max: 1e9 }) }, { upTo: 'owner' }),
    },
    coin: { body: component({ position }) },
    door: { body: component({ position }) },
  },
  events: {
    boom: event({}),
    hit: event({ by: q.entity(), on: q.array(q.entity(), { max: 2 }) }),
    won: event({}, { reliable: true }),
  },
});
const TICK = 2 ** 32 + 3;
const HANDLES = { 0: 2 ** 40, 700: 6 };

const at = (x: number, y = 1) => ({ x, y, z: -7000 });
const [body, health, wallet] = [{ pose: 2 }, { hp: 80 }, { gold: 777 }];
const own = { type: 'own', tick: TICK, inputTick: TICK - 5, slackMs: -12, missedInputs: 4, components: {} };
const near = { type: 'record', tier: 'near', kind: 'player', windowM: 60, gapOrder: 1, position: at(5040.26) };
const mid = { ...near, tier: 'mid' };
const hit = { type: 'event', name: 'hit', tick: TICK - 4, data: { by: 6, on: [null, 2 ** 40] } };
const member = (handle: number, x = 5040.26) => ({ handle, position: at(x), components: { body } });
const page = (form: string, ...members: object[]) => ({ type: 'page', form, kind: 'player', members });

function batchOf(items, header = {}, game: GameLayout = layout): Uint8Array {
  return writeBatch(game, { tick: TICK, view: 255, handleBits: 10, origin: at(5000.25), items, ...header }, HANDLES);
}

const itemsOf = (bytes: Uint8Array, game = layout) => readBatch(game, bytes, TICK - 50, HANDLES).items;

function update(detail: Detail, handle: number, x: number, components: object, more = {}): object {
  const usual = { type: 'update', kind: 'player', id: 0, isBare: false, isAtRest: false };
  return { ...usual, detail, handle, position: at(x), components, ...more };
}

const EVERY_ITEM = [
  { ...own, components: { body: { ...body, position: at(5000.25) }, wallet } },
  { type: 'despawn', handle: 5 },
  { type: 'demotion', handle: 1023 },
  { ...near, handle: 1023, id: 2 ** 52, components: { body, health } },
  { ...near, handle: 4, position: at(-80_000.01) },
  { ...mid, handle: 1, components: { health } },
  { ...mid, handle: 2, components: { body } },
  { ...mid, handle: 3, components: { body, health } },
  hit,
  { ...hit, isByHandle: true },
  page('bare', member(33), member(63, 4900)),
  page('whole', { ...member(1023), isAtRest: true }),
  page('bound', { ...member(6), id: 2 ** 52 }, { ...member(7), id: 1 }),
];

test('each sort of item comes back with the detail of its tier', () => {
  expect(itemsOf(batchOf(EVERY_ITEM))).toEqual([
    ...EVERY_ITEM.slice(0, 3),
    update(Detail.near, 1023, 5040.26, { body, health }, { id: 2 ** 52 }),
    update(Detail.near, 4, -80_000.01, {}),
    update(Detail.mid, 1, 5040.3, { health }),
    update(Detail.mid, 2, 5040.3, { body }),
    update(Detail.mid, 3, 5040.3, { body, health }),
    hit,
    hit,
    update(Detail.far, 33, 5040, { body }, { isBare: true }),
    update(Detail.far, 63, 4900, { body }, { isBare: true }),
    update(Detail.far, 1023, 5040, { body }, { isAtRest: true }),
    update(Detail.far, 6, 5040, { body }, { id: 2 ** 52 }),
    update(Detail.far, 7, 5040, { body }, { id: 1 }),
  ]);
});

test('the header names the tick and the view', () => {
  expect(readBatch(layout, batchOf([]), TICK + 1e6)).toEqual({ tick: TICK, view: 255, items: [] });
});

test('a record or a page holds nothing beyond its tier, whatever it is asked for', () => {
  const all = { ...member(1), components: { body, health, wallet } };
  expect(itemsOf(batchOf([{ ...near, ...all }, page('whole', all)]))).toEqual([
    update(Detail.near, 1, 5040.26, { body, health }),
    update(Detail.far, 1, 5040, { body }),
  ]);
});

/** The bits of a record, measured over eight more of them in a context that is already open. */
function bitsOf(record: object, game = layout): number {
  const records = Array.from({ length: 9 }, (_, handle) => ({ ...record, gapOrder: 0, handle }));
  return batchOf(records, {}, game).length - batchOf(records.slice(0, 1), {}, game).length;
}

test('a position takes the bits of its window, or of the world if they are fewer, and none for a grounded height', () => {
  const HEAD_AND_GAP = 3;
  expect([150, 1e6].map((windowM) => bitsOf({ ...mid, windowM }) - HEAD_AND_GAP)).toEqual([3 * 12, 3 * 21]);
  expect(bitsOf({ ...mid, windowM: 150, position: at(5040, 0) }) - HEAD_AND_GAP).toBe(2 * 12);
});

test('the anchor with the first component that its tier adds needs no mask', () => {
  const count = (upTo) => component({ n: q.uint({ max: 2 ** 16 - 1 }) }, { upTo });
  const parts = { a: count('mid'), b: count('mid'), c: count('near'), d: count('near') };
  const wide = layoutWith({ entities: { player: { body: component({ position }, { upTo: 'far' }), ...parts } } });
  const bitsWith = (record: object, name: string): number => {
    const components = { body: {}, [name]: { n: 9 } };
    expect(itemsOf(batchOf([{ ...record, handle: 1, components }], {}, wide), wide)[0].components).toEqual(components);
    return bitsOf({ ...record, components }, wide) - bitsOf(record, wide);
  };
  expect([bitsWith(near, 'c'), bitsWith(mid, 'a')]).toEqual([16, 16]);
  expect([bitsWith(near, 'd'), bitsWith(mid, 'b')]).toEqual([16 + 3 + 5 + 1, 16 + 3 + 3 + 1]);
});

test("slack and an event's age stop at their limits, and the count of missed inputs wraps", () => {
  const boom = { type: 'event', name: 'boom', data: {} };
  const bytes = batchOf([
    { ...own, inputTick: TICK + 9, slackMs: -1e6, missedInputs: MISSED_INPUTS_MODULUS + 1 },
    { ...own, inputTick: 0, slackMs: 5 },
    { ...boom, tick: TICK - 99 },
  ]);
  expect(itemsOf(bytes)).toEqual([
    { ...own, inputTick: TICK + 9, slackMs: -2047, missedInputs: 1 },
    { ...own, inputTick: 0, slackMs: 0 },
    { ...boom, tick: TICK - 15 },
  ]);
});

test.each([1, 200, 100_000])('an own state that is %i ticks behind its batch says so', (lateTicks) => {
  const late = { ...own, tick: TICK - lateTicks, components: { wallet } };
  expect(itemsOf(batchOf([late]))).toEqual([late]);
});

test('an event whose handle the reader no longer knows is dropped, and what follows it is read', () => {
  const bytes = batchOf([{ ...hit, isByHandle: true }, hit]);
  expect(readBatch(layout, bytes, TICK, { 700: 6 }).items).toEqual([hit]);
});

test('a record that does not fit leaves no trace, and neither does its context', () => {
  const [first, last] = [1, 9].map((handle) => ({ ...near, handle, components: { body } }));
  const maxBytes = batchOf([first]).length;
  for (const refused of [near, mid, { ...near, position: at(-80_000) }]) {
    const bytes = batchOf([{ ...first, maxBytes }, { ...refused, handle: 5, maxBytes }, last]);
    expect(itemsOf(bytes)).toEqual(itemsOf(batchOf([first, last])));
  }
});

const kindWith = (options: object) => ({ body: component({ position: q.vec3(options) }, { upTo: 'far' }) });
const slope = (x: number, z: number): number => x / 7 - z / 3;
const hilly = layoutWith({
  map: { hash: 'slope', raycast: () => undefined, [GROUND]: slope },
  entities: {
    player: kindWith({ step: 0.01, max: 20_000, mid: { step: 0.1 }, far: { step: 8 } }),
    // One ends inside the players' world and has no zero, one takes all 32 bits, and one has a single height.
    boat: kindWith({ step: 0.03, min: 1000.5, max: 19_000, far: { step: 0.9 } }),
    bird: kindWith({ step: 0.001, min: -2147483.648, max: 2147483.647, far: { step: 0.5 } }),
    rock: kindWith({ step: 0.001, min: -2147483.648, max: 2147483.647 }),
    puck: kindWith({ step: 1, max: { x: 50, y: 0, z: 50 } }),
  },
});
const kinds = fc.constantFrom(...hilly.kinds.list);
const places = fc.oneof(
  fc.constantFrom(-2147483.648, -20_000, 0, 1000, 19_000, 20_000, 2147483.647),
  fc.integer({ min: -2e6, max: 2e6 }).map((cm) => cm / 100),
);
const points = fc.record({ x: places, y: places, z: places });

/** What reaches a client of a position that is sent whole. */
function coarse({ axes }, point: object, detail: Detail): object {
  const [x, y, z] = ['x', 'y', 'z'].map((name, i) =>
    axes[i].toValue(axes[i].refine(axes[i].coarsen(axes[i].toLane(point[name], 'clamp'), detail), detail)),
  );
  return { x, y, z };
}

/** A grounded height is another than the rounded one, but just as close to the truth. */
function expectPlaced(found, kind, point, detail: Detail): void {
  const expected = coarse(kind, point, detail);
  const upward = kind.axes[1];
  expect(found).toEqual({ ...expected, y: found.y });
  const lanesOff = Math.abs(upward.toLane(found.y, 'clamp') - upward.toLane(point.y, 'clamp'));
  expect(lanesOff).toBeLessThanOrEqual(upward.laneCodes(0, detail)[0].ratio / 2);
}

const onSlope = (point) => ({ ...point, y: slope(point.x, point.z) });

test('records keep their handles and places, to the edges of any window and of the world', () => {
  const edges = fc.record({ bits: fc.nat(32), sign: fc.constantFrom(-1, 1), steps: fc.integer({ min: -2, max: 2 }) });
  const record = fc.record({
    kind: kinds,
    tier: fc.constantFrom('near', 'mid'),
    handle: fc.nat(),
    windowM: fc.constantFrom(0, 1, 60, 2000, 1e9),
    gapOrder: fc.nat(20),
    isGrounded: fc.boolean(),
    where: fc.oneof(points, fc.record({ x: edges, y: edges, z: edges })),
  });
  fc.assert(
    fc.property(points, fc.integer({ min: 1, max: 22 }), fc.array(record), (origin, handleBits, records) => {
      const centre = coarse(hilly.player, origin, Detail.far);
      const given = records.map(({ kind, where, isGrounded, handle, ...rest }) => {
        const stepM = kind.axes[0].stepAt(Detail[rest.tier]);
        const along = (name: string, to = where[name]): number =>
          typeof to === 'number' ? to : centre[name] + (to.sign * 2 ** to.bits + to.steps) * stepM;
        const point = { x: along('x'), y: along('y'), z: along('z') };
        const position = isGrounded ? onSlope(point) : point;
        return { ...rest, type: 'record', kind: kind.name, handle: handle % 2 ** handleBits, position };
      });
      const found = itemsOf(batchOf(given, { origin, handleBits }, hilly), hilly);
      expect(found).toMatchObject(given.map(({ kind, handle, tier }) => ({ kind, handle, detail: Detail[tier] })));
      given.forEach(({ position, tier }, i) =>
        expectPlaced(found[i].position, records[i].kind, position, Detail[tier]),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a page keeps its members, their ids and their places, however they are spread', () => {
  const chunk = [...Array(32).keys()];
  const indexes = fc.oneof(fc.constantFrom([0], [31], chunk), fc.subarray(chunk, { minLength: 1 }));
  const state = fc.record({ id: fc.integer({ min: 1, max: 2 ** 53 - 1 }), isAtRest: fc.boolean(), position: points });
  const pages = fc.record({
    kind: kinds,
    form: fc.constantFrom('bare', 'whole', 'bound'),
    first: fc.nat(2 ** 17 - 1).map((number) => 32 * number),
    isGrounded: fc.boolean(),
    indexes,
    states: fc.array(state, { minLength: 1 }),
  });
  fc.assert(
    fc.property(pages, ({ kind, form, first, isGrounded, indexes, states }) => {
      const members = indexes.map((index, i) => {
        const { position, ...rest } = states[i % states.length];
        return { ...rest, handle: first + index, position: isGrounded ? onSlope(position) : position };
      });
      const bytes = batchOf([{ type: 'page', form, kind: kind.name, members }], { handleBits: 22 }, hilly);
      const found = itemsOf(bytes, hilly);
      const isBare = form === 'bare';
      expect(found).toMatchObject(
        members.map(({ handle, id, isAtRest }) => {
          return { kind: kind.name, handle, isBare, id: form === 'bound' ? id : 0, isAtRest: isAtRest && !isBare };
        }),
      );
      members.forEach(({ position }, i) => expectPlaced(found[i].position, kind, position, Detail.far));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a batch that is cut anywhere but after a padded item is malformed', () => {
  const whole = batchOf(EVERY_ITEM);
  const firstShared = EVERY_ITEM.indexOf(hit);
  const stops = EVERY_ITEM.map((_, count) => batchOf(EVERY_ITEM.slice(0, count)).length).slice(firstShared);
  for (let length = 0; length < whole.length; length++)
    if (!stops.includes(length)) expect(() => itemsOf(whole.subarray(0, length))).toThrow('cut short');
});

test.each([
  [{ ...page('bare', { handle: 1, position: at(0) }), kind: 'coin' }, 'the kind coin is not sent in this tier'],
  [{ ...mid, handle: 1, kind: 'coin' }, 'the kind coin is not sent in this tier'],
  [page('bound', { ...member(1), id: 0 }), "0 is not an entity's id"],
  [{ type: 'event', name: 'won', tick: TICK, data: {} }, 'the event won is reliable'],
])('an item that no aoi would write is malformed (%#)', (item, reason) => {
  expect(() => itemsOf(batchOf([item]))).toThrow(reason);
});

test('zeros are no records, with a context or without', () => {
  const zerosFrom = (start: number) =>
    Uint8Array.of(...batchOf([{ ...near, handle: 0 }]).subarray(0, start), ...Array(9).fill(0));
  // The header takes 91 bits, and the context 18.
  expect(() => itemsOf(zerosFrom(11))).toThrow('a record has no context');
  expect(() => itemsOf(zerosFrom(13))).toThrow('a gap is too long');
});

test('a damaged batch is malformed, or has only values that the game allows', () => {
  const whole = batchOf(EVERY_ITEM);
  const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const isAllowed = ({ handle = 0, position = at(0), components: { body, health } = {} }) =>
    handle >= 0 &&
    Object.values(position).every((metres) => Math.abs(metres) <= 83_886.08) &&
    (body?.pose ?? 0) <= 2 &&
    (health?.hp ?? 0) <= 100;
  fc.assert(
    fc.property(damage, (changes) => {
      let items;
      try {
        items = itemsOf(changes.reduce((bytes, [index, byte]) => bytes.with(index, byte), whole));
      } catch (error) {
        expect(error).toBeInstanceOf(MalformedError);
        return;
      }
      expect(items.filter((item) => !isAllowed(item))).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
