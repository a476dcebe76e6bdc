// Shows that the specification and the exported schema are enough, by a decoder that has nothing else.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { componentsOf } from '@fraynet/replication/testing';
import { everyFieldServer as server, TREASURE } from '@fraynet/samples';
import { VirtualCluster } from '@fraynet/testing';
import { describe, expect, it } from 'vitest';
import { readBatch } from './foreign/batch.ts';
import { whole } from './foreign/bits.ts';
import { quantize, readLanes, struct, valueOf, zeros } from './foreign/fields.ts';
import * as lobby from './foreign/lobby.ts';
import { readFromClient, readInputs, readToClient } from './foreign/messages.ts';
import { World } from './foreign/world.ts';
import { plain, VECTORS_PATH } from './vectors/vectors.ts';
import { batches } from './vectors/world-codecs.ts';

const { schema, ...sections } = JSON.parse(readFileSync(VECTORS_PATH, 'utf8'));
const { rollback } = schema.lobby.modes[0];
const typeOf = (field) => schema.kinds[1].components[1].fields.find(({ name }) => name === field);
const bytesOf = ({ hex }) => Buffer.from(hex, 'hex');

it('the decoder imports nothing from outside its folder', () => {
  const dir = join(import.meta.dirname, 'foreign');
  const sources = readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8'));
  const imported = [...sources.join('').matchAll(/(?:from |import\(?\s*)'(.*)'/g)].map(([, path]) => path);
  expect(imported).not.toEqual([]);
  expect(imported.filter((path) => !/^\.\/\w+\.ts$/.test(path))).toEqual([]);
});

describe('the vectors', () => {
  const inBits = (read) => (vector) => whole(bytesOf(vector), (bits) => read(bits, vector.context));
  const decoders = {
    varuints: inBits((bits) => bits.varuint()),
    fields: inBits((bits, { field, detail }) => {
      const lanes = readLanes(bits, typeOf(field), detail);
      return { lanes, value: valueOf(typeOf(field), lanes) };
    }),
    batches: (vector) => readBatch(schema, bytesOf(vector), vector.context),
    inputs: inBits((bits, { nearTick }) => readInputs(bits, schema, nearTick)),
    fromClient: inBits((bits) => readFromClient(bits, schema)),
    toClient: inBits((bits, { nearTick, command }) => readToClient(bits, schema, nearTick, command)),
    parcels: inBits((bits, { isReliable }) => lobby.readParcels(bits, isReliable)),
    random: ({ given }) => lobby.randomNumbers(given, 4),
    datagrams: inBits((bits) => lobby.readDatagram(bits, rollback)),
    snapshots: inBits((bits) => lobby.readSnapshot(bits, rollback)),
    recordings: inBits((bits) => lobby.readRecording(bits, rollback)),
  };

  it.each(Object.keys(sections))('it decodes the %s', (section) => {
    for (const vector of sections[section])
      expect(plain(decoders[section](vector)), vector.name).toEqual(vector.decoded);
  });

  it('it quantizes each field to the same lanes', () => {
    for (const { name, context, given, decoded } of sections.fields.filter(({ context }) => context.detail === 0))
      expect(plain(quantize(typeOf(context.field), given)), name).toEqual(decoded.lanes);
  });

  it("it comes to each tick's checksum", () => {
    const type = struct(rollback.input);
    let checksum = 0;
    for (const vector of sections.snapshots) {
      const inputs = vector.given.rows.at(-1) ?? Array(8).fill(null);
      const seats = inputs.reduce((mask, input, seat) => mask | (input ? 1 << seat : 0), 0);
      const row = [seats, ...inputs.flatMap((input) => (input ? quantize(type, input) : zeros(type)))];
      checksum = whole(bytesOf(vector), (bits) => lobby.checksumOf(bits, rollback, row, checksum));
      expect(checksum, vector.name).toBe(vector.decoded.checksum);
    }
  });
});

/** Calls `after` with the arguments of each call of a method. */
function tap(object, method: string, after: (...args) => void): void {
  const original = object[method].bind(object);
  object[method] = (...args) => {
    original(...args);
    after(...args);
  };
}

it('it holds the same world as a client on a bad link, through a new view, a resume and a border', () => {
  const cluster = new VirtualCluster({ server, gateways: 2, aois: 2, firstTick: 2 ** 24 - 200 });
  const roam =
    (phase) =>
    ({ self }) => {
      const turn = phase + cluster.nowMs / 1500;
      const move = { x: 10 * Math.cos(turn) - self.body.position.x, y: Math.sin(turn) };
      return { move, yaw: turn, fire: cluster.random.next() < 0.1, item: 1 };
    };
  const player = cluster.connect({ input: roam(1), link: { delayMs: 30, jitterMs: 60, loss: 0.1, duplicates: 0.05 } });
  const { core } = player;
  const world = new World(schema);
  const seen = new Set();
  let resumes = 0;

  tap(core, 'onMessage', (bytes) => {
    if (bytes[0] === 0) return;
    const message = whole(bytes, (bits) => readToClient(bits, schema, world.newestTick, 'pack'));
    if (message.type === 'sync') world.newestTick ||= message.tick;
    if (message.type === 'event')
      expect(message.data).toMatchObject({ label: TREASURE.label, fortune: TREASURE.fortune });
    seen.add(`reliable ${message.type}`);
  });
  tap(core, 'onBatch', (payload, start, end) => {
    const { replica, layout } = core;
    if (!replica) return;
    if (resumes !== core.resumes) world.reconnect();
    resumes = core.resumes;
    const bytes = payload.subarray(start, end);
    const handles = Object.fromEntries([...world.entities].map(([id, { handle }]) => [handle, id]));
    const context = { nearTick: world.newestTick, handles };
    const batch = readBatch(schema, bytes, context);
    expect(plain(batch)).toEqual(plain(batches.decode(bytes, context)));
    world.take(batch);
    for (const { type, detail = '', isBare } of batch.items) seen.add(isBare ? 'bare page' : `${type}${detail}`);

    expect(plain(world.own)).toEqual(plain(componentsOf(layout.player, layout.player.maskAt[0], replica.serverLanes)));
    expect([...world.entities.keys()].sort()).toEqual([...replica.view.remotes.keys()].sort());
    for (const [id, { kind, detail, handle, newest }] of replica.view.remotes) {
      const entity = world.entities.get(id);
      expect([entity.detail, entity.handle]).toEqual([detail, handle]);
      const { position, body, ...others } = entity.parts;
      const held = { body: { position, ...body }, ...others };
      expect(plain(componentsOf(kind, kind.maskAt[1], newest))).toMatchObject(plain(held));
    }
  });

  cluster.runUntil(() => core.isInWorld);
  cluster.join({ input: roam(4), gateway: 1 });
  // This one runs off, and so falls from tier to tier.
  cluster.join({ input: () => ({ move: { x: 0, y: -1 }, yaw: 0, fire: false, item: 0 }), gateway: 1 });
  void player.client.commands.pack(TREASURE);
  const busyAoi = cluster.aois.find((aoi) => aoi.core.gauges().viewers > 0);
  for (const victim of [busyAoi, cluster.gateways[0]]) {
    cluster.run(4000);
    victim.status = 'killed';
  }
  cluster.run(6000);

  expect([...seen].sort()).toEqual([
    'bare page',
    'demotion',
    'despawn',
    'event',
    'own',
    'reliable event',
    'reliable reply',
    'reliable sync',
    'update1',
    'update2',
    'update3',
  ]);
  expect([core.resumes, core.handoffs > 0, core.drops.malformedBatches]).toEqual([1, true, 0]);
  expect(world.newestTick).toBeGreaterThan(2 ** 24);
});
