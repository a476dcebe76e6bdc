import { BitReader, command, event, MalformedError, q } from '@fraynet/schema';
import { MAX_MESSAGE_BYTES, MAX_RELIABLE_BYTES } from '@fraynet/transport';
import { describe, expect, test } from 'vitest';
import {
  commandBody,
  eventBody,
  readCommand,
  readZoneMessage,
  refusalBody,
  replyBody,
  welcomeBody,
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
    command: (bytes: Uint8Array) => commandBody(put, { blob: bytes }),
    reply: (bytes: Uint8Array) => replyBody(2 ** 35 - 1, put, put.result.store(bytes)),
    event: (bytes: Uint8Array) => eventBody(got, 2 ** 32 + 1, got.payload.store({ blob: bytes })),
  };
  return { layout, put, got, bodies };
}

const { layout, put, got, bodies } = gameWithBlobsOf(MAX_MESSAGE_BYTES);
const blob = Uint8Array.of(1, 2, 3);
const reading = (bytes: Iterable<number>) => new BitReader().reset(Uint8Array.from(bytes));
const fromZone = (bytes: Iterable<number>) => readZoneMessage(reading(bytes), layout, 2 ** 32 - 9);

test('a command goes to the zone behind its sequence', () => {
  const input = reading(withSequence(300, bodies.command(blob)));
  expect(input.varuint()).toBe(300);
  expect(readCommand(input, layout)).toEqual({ command: put, data: { blob } });
  expect(() => commandBody(put, { blob: 'text' })).toThrow('put.blob must be a Uint8Array, not "text"');
});

test('a welcome, a reply, a refusal and an event come back', () => {
  expect(fromZone(welcomeBody(layout, 2 ** 50, 2 ** 40))).toEqual({ type: 'welcome', entity: 2 ** 50, tick: 2 ** 40 });
  expect(fromZone(refusalBody(7, 'rate-limited'))).toEqual({ type: 'reply', command: 7, status: 'rate-limited' });
  expect(fromZone(bodies.event(blob))).toEqual({ type: 'event', event: got, tick: 2 ** 32 + 1, data: { blob } });
  const reply = reading(bodies.reply(blob));
  expect(readZoneMessage(reply, layout, 0)).toEqual({ type: 'reply', command: 2 ** 35 - 1, status: 'ok' });
  expect(put.result.read(reply)).toEqual(blob);
});

test('a welcome from another game or another wire version names both sides', () => {
  const other = layoutWith({});
  expect(fromZone(welcomeBody(other, 1, 1))).toEqual({
    type: 'mismatch',
    detail: `the server's game has the schema ${other.hash}, and this client's has ${layout.hash}`,
  });
  expect(fromZone([0, 99]).detail).toBe(`the server speaks wire version 99, and this client ${WIRE_VERSION}`);
});

test('a message that is cut, padded or of no known sort is malformed', () => {
  for (const bytes of [bodies.command(blob).subarray(0, -1), [...bodies.command(blob), 0], [2], []]) {
    expect(() => readCommand(reading(bytes), layout)).toThrow(MalformedError);
  }
  for (const bytes of [bodies.event(blob).subarray(0, -1), [...bodies.event(blob), 0], [3], [1, 0, 4], []]) {
    expect(() => fromZone(bytes)).toThrow(MalformedError);
  }
});

describe('at the limit of 256 KiB', () => {
  const loose = gameWithBlobsOf(1 << 20);

  test('a command of exactly that size arrives whole', () => {
    const full = new Uint8Array(MAX_MESSAGE_BYTES).map((_, i) => i % 251);
    const { data } = readCommand(new BitReader().reset(bodies.command(full)), layout);
    expect(Buffer.compare(data.blob, full)).toBe(0);
  });

  test.each(['command', 'reply', 'event'])('a full %s fits the transport, and one byte more is refused', (sort) => {
    for (const body of [bodies[sort], loose.bodies[sort]]) {
      const message = withSequence(2 ** 35 - 1, body(new Uint8Array(MAX_MESSAGE_BYTES)));
      expect(message.length).toBeLessThanOrEqual(MAX_RELIABLE_BYTES);
    }
    const before = bodies[sort](blob);
    const over = new Uint8Array(MAX_MESSAGE_BYTES + 1);
    expect(() => bodies[sort](over)).toThrow('is 262145 bytes long, over its limit of 262144');
    expect(() => loose.bodies[sort](over)).toThrow(
      'comes to 262145 bytes, and a message holds 262144; send it in parts',
    );
    expect(bodies[sort](blob)).toEqual(before);
  });
});
