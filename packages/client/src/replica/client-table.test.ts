import { InputCodec, InputMessage } from '@fraynet/replication';
import { writeBatch } from '@fraynet/replication/testing';
import { BitReader, BitWriter, component, defineGame, layoutOf, q } from '@fraynet/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClientTable, type ClientPlace } from './client-table.ts';
import { Replica, type ReplicaPorts } from './replica.ts';

const layout = layoutOf(
  defineGame({
    tickHz: 20,
    entities: { player: { body: component({ position: q.vec3({ step: 1 }) }, { upTo: 'far' }) } },
    input: { speed: q.uint({ max: 9 }), fire: q.press() },
    step({ body }, { speed }) {
      body.position.x += speed;
    },
  }),
);
const ignore = (): void => undefined;
const ports: ReplicaPorts = {
  onSpawn: ignore,
  onDespawn: ignore,
  onEvent: ignore,
  onOwnState: undefined,
  onError: (error) => expect.unreachable(String(error)),
  onCancel: ignore,
  rttMs: () => 20,
};

const frames = fc.array(
  fc.record({
    ticks: fc.nat(3),
    speed: fc.nat(9),
    fire: fc.boolean(),
    hearsState: fc.boolean(),
    slackMs: fc.integer({ min: -80, max: 80 }),
  }),
  { minLength: 20, maxLength: 60, size: 'max' },
);
type Frames = typeof frames extends fc.Arbitrary<infer Value> ? Value : never;

/** Joins at tick 1,000, and after each frame yields all that the client shows and sends. */
function* play(place: ClientPlace, isLight: boolean, story: Frames): Generator<unknown, void> {
  const message = new InputMessage(layout);
  let tick = 1000;
  const replica = new Replica(place, { entity: 7, tick, nowMs: 50 * tick }, isLight, ports);
  for (const { ticks, speed, fire, hearsState, slackMs } of story) {
    tick += ticks;
    if (hearsState) {
      const position = { x: slackMs, y: 0, z: speed };
      const feedback = { tick, inputTick: message.newestTick, slackMs, missedInputs: tick - 1000 };
      const own = { type: 'own' as const, ...feedback, components: { body: { position } } };
      const batch = writeBatch(layout, { tick, view: 0, handleBits: 1, origin: position, items: [own] });
      replica.readBatch(batch, 0, batch.length, false, 50 * tick);
    }
    const out = new BitWriter();
    replica.writeInputs(out, 0, replica.update(50 * tick, { speed, fire }));
    const sent = out.toBytes();
    new InputCodec(layout).read(new BitReader().reset(sent), tick, message);
    yield [JSON.stringify(replica.self), replica.serverTick, replica.missedInputs, replica.nextTickMs, sent];
  }
}

function alone(isLight: boolean, story: Frames): unknown[] {
  return [...play({ table: new ClientTable(layout, 1), slot: 0 }, isLight, story)];
}

test.each([true, false])('a client among others acts as it does alone (light: %s)', (isLight) => {
  fc.assert(
    fc.property(frames, frames, frames, (before, story, after) => {
      const table = new ClientTable(layout, 3);
      const others = [play({ table, slot: 0 }, false, before), play({ table, slot: 2 }, true, after)];
      const seen = [];
      for (const frame of play({ table, slot: 1 }, isLight, story)) {
        seen.push(frame);
        for (const other of others) other.next();
      }
      expect(seen).toEqual(alone(isLight, story));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([true, false])('a client finds nothing of the last one in its slot (light: %s)', (isLight) => {
  fc.assert(
    fc.property(frames, frames, (earlier, story) => {
      const place = { table: new ClientTable(layout, 2), slot: 1 };
      Array.from(play(place, false, earlier));
      expect([...play(place, isLight, story)]).toEqual(alone(isLight, story));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a slot outside the table is refused', () => {
  const place = { table: new ClientTable(layout, 2), slot: 2 };
  expect(() => play(place, true, []).next()).toThrow('a table of 2 has no slot 2');
});
