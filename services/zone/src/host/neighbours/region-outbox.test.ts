import { MalformedRowsError, type RegionMessage } from '@fraynet/bus';
import { describe, expect, test } from 'vitest';
import { RegionOutbox } from './region-outbox.ts';

const [EAST, WEST] = [1, 2];
const CONTENTS = Uint8Array.of(1, 2, 3);

const effect = (name: string, tick = 0) => ({
  entity: 9,
  hops: 1,
  tick,
  effect: { name, shape: '[]', lanes: CONTENTS },
});
const handoff = (tick = 0) => ({ entity: 0, hops: 0, tick, handoff: { contents: CONTENTS, isStale: false } });

function send(outbox: RegionOutbox, region: number, storedTick = Infinity): RegionMessage[] {
  const sent: RegionMessage[] = [];
  outbox.send(region, storedTick, (message) => sent.push(message));
  return sent;
}

/** Sends, and gives a name for each message that leaves. */
const names = (outbox: RegionOutbox, region: number, storedTick?: number) =>
  send(outbox, region, storedTick).map(
    (message) => message.effect?.name ?? (message.handoff.isStale ? 'stale' : 'handoff'),
  );

test('a message leaves once, in order and with its serial, when the tick that made it is stored', () => {
  const outbox = new RegionOutbox();
  const { serial } = outbox.add(EAST, effect('a'), 10);
  outbox.add(WEST, effect('b'), 10);
  for (const name of ['c', 'd']) outbox.add(EAST, effect(name), 11);
  expect([send(outbox, EAST, 9), send(outbox, EAST, 10)]).toEqual([[], [{ ...effect('a'), serial }]]);
  expect([names(outbox, EAST, 11), names(outbox, EAST), names(outbox, WEST)]).toEqual([['c', 'd'], [], ['b']]);
});

test('serials rise, also in a region that has begun again with nothing stored', () => {
  const outbox = new RegionOutbox();
  const serials = [10, 10, 11, 5].map((tick, i) => outbox.add(i % 2 ? EAST : WEST, effect('a'), tick).serial);
  serials.push(new RegionOutbox().add(EAST, effect('a'), 12).serial);
  expect(serials).toEqual([...new Set(serials)].toSorted((a, b) => a - b));
  expect(outbox.lastSerial).toBe(serials[3]);
});

describe('a confirmation', () => {
  test("frees that region's messages up to its serial, and no other", () => {
    const outbox = new RegionOutbox();
    const [west, a, b] = [WEST, EAST, EAST].map((region, i) => outbox.add(region, effect('a', 10 + i), 10 + i).serial);
    const bytes = outbox.bytesFor(WEST);
    const left = () => [outbox.save().map(({ serial }) => serial), [...outbox.regions], outbox.bytesFor(EAST)];
    send(outbox, EAST);
    outbox.confirm(EAST, a - 1);
    expect([bytes > CONTENTS.length, left()]).toEqual([true, [[west, a, b], [WEST, EAST], 2 * bytes]]);
    outbox.confirm(EAST, a);
    expect(left()).toEqual([[west, b], [WEST, EAST], bytes]);
    expect(outbox.oldestTick).toBe(10);
    outbox.confirm(WEST, west);
    expect([outbox.oldestTick, outbox.isEmpty]).toEqual([12, false]);
    for (let times = 0; times < 2; times++) outbox.confirm(EAST, b);
    expect([left(), outbox.oldestTick, outbox.isEmpty]).toEqual([[[], [], 0], Infinity, true]);
  });

  test.each([
    ['less than', 12, ['d']],
    ['more than', 10, ['c', 'd']],
  ])('of %s was sent makes no message leave twice or never', (_, storedTick, rest) => {
    const outbox = new RegionOutbox();
    const entries = ['a', 'b', 'c', 'd'].map((name, i) => outbox.add(EAST, effect(name), 10 + i));
    send(outbox, EAST, storedTick);
    outbox.confirm(EAST, entries[1].serial);
    expect(names(outbox, EAST)).toEqual(rest);
  });
});

test('an account is on its way to where its last handoff goes, until that is confirmed', () => {
  const outbox = new RegionOutbox();
  const first = outbox.add(EAST, handoff(), 10, ['ada', 'bob']);
  const second = outbox.add(WEST, handoff(), 20, ['ada']);
  const places = () => ['ada', 'bob'].map((account) => outbox.regionOf(account));
  expect(places()).toEqual([WEST, EAST]);
  outbox.confirm(EAST, first.serial);
  expect(places()).toEqual([WEST, undefined]);
  outbox.confirm(WEST, second.serial);
  expect(places()).toEqual([undefined, undefined]);
});

test("after the receiver's crash, what is unconfirmed leaves again, and a handoff that had left is stale", () => {
  const outbox = new RegionOutbox();
  const confirmed = outbox.add(EAST, effect('a'), 10);
  outbox.add(EAST, effect('b'), 10);
  const { serial } = outbox.add(EAST, handoff(10), 10);
  outbox.add(EAST, handoff(11), 11);
  outbox.add(WEST, effect('c'), 10);
  for (const region of [EAST, WEST]) send(outbox, region, 10);
  outbox.confirm(EAST, confirmed.serial);
  outbox.rewind(EAST);
  expect(send(outbox, EAST, 10)).toMatchObject([
    effect('b'),
    { serial, tick: 10, handoff: { contents: CONTENTS, isStale: true } },
  ]);
  expect([names(outbox, EAST), names(outbox, WEST)]).toEqual([['handoff'], []]);
});

describe('taking back', () => {
  test('spares what was sent, and makes the rest wait for a commit that lacks what was taken', () => {
    const outbox = new RegionOutbox();
    outbox.add(EAST, handoff(), 10, ['bob']);
    send(outbox, EAST);
    const late = outbox.add(EAST, handoff(), 11, ['ada']);
    outbox.add(EAST, effect('a'), 12);
    outbox.changes.take();
    expect(outbox.takeBack(EAST, ({ message }) => 'handoff' in message, 20)).toEqual([late]);
    expect([outbox.regionOf('ada'), outbox.regionOf('bob')]).toEqual([undefined, EAST]);
    expect(outbox.changes.take()).toEqual({ removed: [late.serial], written: [] });
    expect([names(outbox, EAST, 19), names(outbox, EAST, 20)]).toEqual([[], ['a']]);
  });

  test('all that there is leaves nothing, and its serial is not given again', () => {
    const outbox = new RegionOutbox();
    const entry = outbox.add(EAST, handoff(), 10);
    expect([WEST, EAST].map((region) => outbox.takeBack(region, () => true, 11))).toEqual([[], [entry]]);
    expect([outbox.isEmpty, [...outbox.regions], outbox.changes.isEmpty]).toEqual([true, [], true]);
    expect(outbox.add(EAST, handoff(), 10).serial).toBeGreaterThan(entry.serial);
  });
});

describe('in the store', () => {
  test('a commit has only the messages that have come or gone since the last', () => {
    const outbox = new RegionOutbox();
    const a = outbox.add(EAST, effect('a'), 10).serial;
    expect(outbox.changes.take()).toEqual({ removed: [], written: [a] });
    const [b, c] = ['b', 'c'].map((name) => outbox.add(EAST, effect(name), 11).serial);
    outbox.confirm(EAST, a);
    expect(outbox.changes.take()).toEqual({ removed: [a], written: [b, c] });
    expect(outbox.save([a, c])).toMatchObject([{ serial: c, region: EAST }]);
  });

  test.each([
    ['a release', false, 'handoff'],
    ['a crash', true, 'stale'],
  ])('messages outlive %s, and may leave at once, in the order of their serials', (_, hasCrashed, name) => {
    const [old, next] = [new RegionOutbox(), new RegionOutbox()];
    old.add(EAST, effect('a'), 10);
    const { serial } = old.add(EAST, handoff(), 11, ['ada']);
    old.confirm(WEST, old.add(WEST, effect('b'), 12).serial);
    const stored = old.save().reverse();
    next.load(stored, old.lastSerial, hasCrashed);
    for (const { message } of stored) message.fill(0);
    expect([next.regionOf('ada'), next.bytesFor(EAST), next.changes.isEmpty]).toEqual([EAST, old.bytesFor(EAST), true]);
    expect(names(next, EAST, 0)).toEqual(['a', name]);
    next.rewind(EAST);
    const again = send(next, EAST)[1];
    expect([again.serial, [...again.handoff.contents]]).toEqual([serial, [...CONTENTS]]);
    expect(next.add(WEST, effect('c'), 1).serial).toBe(old.lastSerial + 1);
  });

  test('a damaged message is refused', () => {
    const stored = [{ serial: 1, region: EAST, message: Uint8Array.of(0x2a, 9, 1), accounts: [] }];
    expect(() => new RegionOutbox().load(stored, 1, false)).toThrow(MalformedRowsError);
  });
});
