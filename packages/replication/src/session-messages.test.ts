import { BitReader, command, event, MalformedError, q } from '@fraynet/schema';
import { MAX_MESSAGE_BYTES, MAX_RELIABLE_BYTES } from '@fraynet/transport';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  commandBody,
  eventBody,
  readCommand,
  readRestart,
  readSequence,
  readSync,
  readZoneMessage,
  refusalBody,
  replyBody,
  restartMessage,
  SequenceFilter,
  syncMessage,
  WIRE_VERSION,
  withSequence,
} from './session-messages.ts';
import { layoutWith } from './testing/layout-with.ts';

function gameWithBlobsOf(max: number) {
  const blob = q.bytes({ max });
  const layout = layoutWith({
    commands: { ping: command({}), put: command({ blob }, { returns: blob }) },
    events: { got: event({ blob }, { reliable: true }) },
  });
  const [put, got] = [layout.commands.named('put'), layout.events.named('got')];
  const bodies = {
    command: (bytes: Uint8Array) => commandBody(put, { blob: bytes }, 255),
    reply: (bytes: Uint8Array) => replyBody(2 ** 35 - 1, put, put.result.store(bytes)),
    event: (bytes: Uint8Array) => eventBody(got, 2 ** 32 + 1, got.payload.store({ blob: bytes })),
  };
  return { layout, put, got, bodies };
}

const { layout, put, got, bodies } = gameWithBlobsOf(MAX_MESSAGE_BYTES);
const blob = Uint8Array.of(1, 2, 3);
const reading = (bytes: Iterable<number>) => new BitReader().reset(Uint8Array.from(bytes));
const fromZone = (bytes: Iterable<number>) => readZoneMessage(reading(bytes), layout, 2 ** 32 - 9);

const SYNC = { entity: 2 ** 50, tick: 2 ** 40, owner: 3, era: 4, awaitsRestart: true, commands: 5 };

/** A reader that is past a command's distance from the last ordered one. */
function atCommand(body: Iterable<number>) {
  const input = reading(body);
  input.varuint();
  return input;
}

/** A reader that is past the mark of a sync or a restart. */
function atControl(message: Iterable<number>) {
  const input = reading(message);
  expect(readSequence(input)).toBeUndefined();
  return input;
}

test("no message starts with the zero of a gateway's notice", () => {
  const heads = [0, 125, 126, 2 ** 35 - 2].map((sequence) => withSequence(sequence, blob)[0]);
  expect(heads).toEqual([2, 127, 128, 128]);
  expect(() => readSequence(reading([0, 0]))).toThrow(MalformedError);
});

test.each([true, false])('a sync comes back (awaits a restart: %s)', (awaitsRestart) => {
  const sync = { ...SYNC, awaitsRestart };
  expect(readSync(atControl(syncMessage(layout, sync)), layout)).toEqual(sync);
});

test('a restart comes back, unless counting on from it would not be exact', () => {
  const restart = { era: 2, firstCommand: 2 ** 52, firstMessage: 16_384 };
  expect(readRestart(atControl(restartMessage(restart)))).toEqual(restart);
  for (const count of ['firstCommand', 'firstMessage']) {
    const message = restartMessage({ ...restart, [count]: 2 ** 52 + 1 });
    expect(() => readRestart(atControl(message))).toThrow('a count is too high');
  }
});

test('a sync or a restart that is cut anywhere is malformed, and so is a padded restart', () => {
  const sync = syncMessage(layout, SYNC);
  const restart = restartMessage({ era: 1, firstCommand: 300, firstMessage: 300 });
  for (let length = 1; length < sync.length; length++)
    expect(() => readSync(atControl(sync.subarray(0, length)), layout)).toThrow(MalformedError);
  for (let length = 1; length < restart.length; length++)
    expect(() => readRestart(atControl(restart.subarray(0, length)))).toThrow(MalformedError);
  expect(() => readRestart(atControl([...restart, 0]))).toThrow(MalformedError);
});

test('a command goes to the zone behind its sequence', () => {
  const input = reading(withSequence(300, bodies.command(blob)));
  expect([readSequence(input), input.varuint()]).toEqual([300, 255]);
  expect(readCommand(input, layout)).toEqual({ command: put, data: { blob } });
  expect(() => commandBody(put, { blob: 'text' }, 0)).toThrow('put.blob must be a Uint8Array, not "text"');
});

test('a reply, a refusal and an event come back', () => {
  expect(fromZone(refusalBody(7, 'rate-limited'))).toEqual({ type: 'reply', command: 7, status: 'rate-limited' });
  expect(fromZone(bodies.event(blob))).toEqual({ type: 'event', event: got, tick: 2 ** 32 + 1, data: { blob } });
  const reply = reading(bodies.reply(blob));
  expect(readZoneMessage(reply, layout, 0)).toEqual({ type: 'reply', command: 2 ** 35 - 1, status: 'ok' });
  expect(put.result.read(reply)).toEqual(blob);
});

test('a sync from another game or another wire version names both sides', () => {
  const other = layoutWith({});
  expect(readSync(atControl(syncMessage(other, SYNC)), layout)).toBe(
    `the server's game has the schema ${other.hash}, and this client's has ${layout.hash}`,
  );
  expect(readSync(atControl([1, 99]), layout)).toBe(
    `the server speaks wire version 99, and this client ${WIRE_VERSION}`,
  );
});

test('a message that is cut, padded or of no known sort is malformed', () => {
  for (const bytes of [bodies.command(blob).subarray(0, -1), [...bodies.command(blob), 0], [0, 2], [0], []]) {
    expect(() => readCommand(atCommand(bytes), layout)).toThrow(MalformedError);
  }
  for (const bytes of [bodies.event(blob).subarray(0, -1), [...bodies.event(blob), 0], [2], [0, 0, 6], []]) {
    expect(() => fromZone(bytes)).toThrow(MalformedError);
  }
});

describe('at the limit of 256 KiB', () => {
  const roomy = gameWithBlobsOf(1 << 20);

  test('a command of exactly that size arrives whole', () => {
    const full = new Uint8Array(MAX_MESSAGE_BYTES).map((_, i) => i % 251);
    const { data } = readCommand(atCommand(bodies.command(full)), layout);
    expect(Buffer.compare(data.blob, full)).toBe(0);
  });

  test.each(['command', 'reply', 'event'])('a full %s fits the transport, and one byte more is refused', (sort) => {
    for (const body of [bodies[sort], roomy.bodies[sort]]) {
      const message = withSequence(2 ** 35 - 3, body(new Uint8Array(MAX_MESSAGE_BYTES)));
      expect(message.length).toBeLessThanOrEqual(MAX_RELIABLE_BYTES);
    }
    const before = bodies[sort](blob);
    const over = new Uint8Array(MAX_MESSAGE_BYTES + 1);
    expect(() => bodies[sort](over)).toThrow('is 262145 bytes long, over its limit of 262144');
    expect(() => roomy.bodies[sort](over)).toThrow(
      'comes to 262145 bytes, and a message holds 262144; send it in parts',
    );
    expect(bodies[sort](blob)).toEqual(before);
  });
});

test('each message is admitted once in any order, and only those beyond a gap are remembered', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(15), { maxLength: 80, size: 'max' }), (arrivals) => {
      const filter = new SequenceFilter();
      const isFirst = arrivals.map((sequence, i) => arrivals.indexOf(sequence) === i);
      expect(arrivals.map((sequence) => filter.admit(sequence))).toEqual(isFirst);
      let gap = 0;
      while (arrivals.includes(gap)) gap++;
      expect(filter.contiguous).toBe(gap);
      expect(filter.ahead).toEqual(new Set(arrivals.filter((sequence) => sequence > gap)));
    }),
    { seed: 1 },
  );
});
