import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { eventually, spawnScript, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { describe, expect, test } from 'vitest';
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES, type Bus } from './bus.ts';
import { EmbeddedBus } from './embedded-bus.ts';

const ADAPTERS = [
  {
    name: 'embedded',
    open: async () => new EmbeddedBus(),
    source: async () => 'new (await import("@fraynet/bus/adapters")).EmbeddedBus()',
  },
  {
    name: 'NATS',
    open: async () => (await testNatsClient((await testNatsServer()).url)).bus,
    source: async () =>
      `(await (await import('@fraynet/bus/adapters')).connectBus({ urls: ['${(await testNatsServer()).url}'], timeoutMs: 60000, log: console }, async () => {})).bus`,
  },
];

function inbox(bus: Bus, subject: string): Uint8Array[] {
  const messages: Uint8Array[] = [];
  bus.subscribe(subject, (bytes) => messages.push(bytes));
  return messages;
}

const firstBytes = (messages: Uint8Array[]): number[] => messages.map((bytes) => bytes[0]);

describe.each(ADAPTERS)('the $name bus', ({ open, source }) => {
  test('delivers in order to each subscriber of the subject, and only after publish returns', async () => {
    const bus = await open();
    const [first, second, other] = [inbox(bus, 'a.b'), inbox(bus, 'a.b'), inbox(bus, 'a')];
    const sent = Array.from({ length: 200 }, (_, index) => index);
    for (const value of sent) bus.publish('a.b', Uint8Array.of(value));
    expect(first).toEqual([]);

    await bus.flush();
    expect([first, second, other].map(firstBytes)).toEqual([sent, sent, []]);
  });

  test('a subscriber gets nothing from before it came or after it left', async () => {
    const bus = await open();
    const seen: number[] = [];
    bus.publish('a', Uint8Array.of(1));
    const unsubscribe = bus.subscribe('a', ([value]) => {
      seen.push(value);
      unsubscribe();
    });
    bus.publish('a', Uint8Array.of(2));
    bus.publish('a', Uint8Array.of(3));
    await bus.flush();
    expect(seen).toEqual([2]);
  });

  test('bytes that a subscriber keeps stay as they were, from none to the limit', async () => {
    const bus = await open();
    const messages = inbox(bus, 'a');
    const sizes = [0, 1, 300_000, MAX_MESSAGE_BYTES, 70_000, 300_000, 5];
    for (const [index, size] of sizes.entries()) bus.publish('a', new Uint8Array(size).fill(index));
    await bus.flush();
    expect(messages.map((bytes) => bytes.length)).toEqual(sizes);
    expect(messages.every((bytes, index) => bytes.every((byte) => byte === index))).toBe(true);
  });

  test('a message one byte over the limit throws, and the next arrives', async () => {
    const bus = await open();
    const messages = inbox(bus, 'a');
    expect(() => bus.publish('a', new Uint8Array(MAX_MESSAGE_BYTES + 1))).toThrow('over the limit');
    bus.publish('a', Uint8Array.of(7));
    await bus.flush();
    expect(firstBytes(messages)).toEqual([7]);
  });

  test('a backlog is bounded, and the bus recovers from it', async () => {
    const bus = await open();
    bus.subscribe('a', () => undefined);
    const bytes = new Uint8Array(MAX_MESSAGE_BYTES);
    for (let sent = 0; sent < MAX_BACKLOG_BYTES; sent += bytes.length) bus.publish('a', bytes);
    expect(bus.connected).toBe(false);
    await eventually(() => expect(bus.connected).toBe(true));
  });

  test('after closing, a publish is lost quietly', async () => {
    const bus = await open();
    const messages = inbox(bus, 'a');
    bus.publish('a', Uint8Array.of(1));
    await bus.close();
    bus.publish('a', Uint8Array.of(2));
    await bus.flush();
    expect(bus.connected).toBe(false);
    expect(firstBytes(messages)).toEqual([1]);
  });

  test('a subscriber that throws ends the process with its error', async () => {
    const child = spawnScript(`
      const bus = ${await source()};
      bus.subscribe('a', () => { throw new Error('broken ' + 'invariant'); });
      bus.publish('a', new Uint8Array(1));`);
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    expect(stderr).toContain('broken invariant');
    expect(code).toBe(1);
  });
});
