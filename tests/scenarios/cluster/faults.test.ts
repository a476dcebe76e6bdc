import { viewDifferences } from '@fraynet/testing';
import { CLEAN, TERRIBLE } from '@fraynet/transport/testing';
import { describe, expect, it } from 'vitest';
import { FeatureCluster, kbitDown, LARGEST_MESSAGE_BYTES, STILL } from '../support/feature-cluster.ts';

// TERRIBLE is 25% loss, 25% duplicates, reordering, and 500 ms there and back.
const BUS_LOSS = 0.1;
const SEEDS = Array.from({ length: Number(process.env.FRAYNET_TEST_SEEDS ?? 5) }, (_, i) => i + 1);
const RATES = [{ tickHz: 60, sendHz: 15 }, {}, { tickHz: 20 }];
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

function calm(cluster) {
  cluster.bus.loss = 0;
  for (const player of cluster.players) player.link = CLEAN;
}

describe.each(SEEDS)('on terrible links and a lossy bus, with seed %i', (seed) => {
  it('reliable messages arrive exactly once, and in order unless they ask not to', async () => {
    const cluster = new FeatureCluster({ seed, gateways: 2, aois: 2 });
    cluster.bus.loss = BUS_LOSS;
    const players = upTo(3).map((i) => {
      const { client } = cluster.joinAt(i, 0, { link: TERRIBLE, account: `p${i}` });
      const heard = { news: [], gossip: [], replies: [], unorderedReplies: [] };
      client.onEvent('news', ({ number }) => heard.news.push(number));
      client.onEvent('gossip', ({ number }) => heard.gossip.push(number));
      return { client, heard };
    });

    for (let number = 0; number < 200; number++) {
      cluster.inWorld((world) => {
        world.emit('news', null, { number });
        world.emit('gossip', null, { number });
      });
      for (const { client, heard } of players) {
        client.commands.count({ number }).then((result) => heard.replies.push(result));
        client.commands
          .countAnyhow({ number: 1000 + number })
          .then((result) => heard.unorderedReplies.push(result - 1000));
      }
      await cluster.runAsync(60);
    }
    await cluster.runAsync(15_000);

    for (const [i, { heard }] of players.entries()) {
      const ran = cluster.counted.get(`p${i}`)!;
      expect(ran.filter((number) => number < 1000)).toEqual(upTo(200));
      expect(ran.filter((number) => number >= 1000).sort((a, b) => a - b)).toEqual(
        upTo(200).map((number) => 1000 + number),
      );
      expect(heard.news).toEqual(upTo(200));
      expect(heard.replies).toEqual(upTo(200));
      expect(heard.gossip).not.toEqual(upTo(200));
      expect(heard.gossip.toSorted((a, b) => a - b)).toEqual(upTo(200));
      expect(heard.unorderedReplies.toSorted((a, b) => a - b)).toEqual(upTo(200));
      expect(cluster.players[i].core.drops.duplicateReplies).toBe(0);
    }
    // The zone has kept each message until the client's own ack, and no longer.
    for (const session of cluster.region.sessions.byEntity.values()) expect(session.outbox.acked).toBe(4 * 200);
  });

  it("once the faults stop, every view equals the server's quantized state", () => {
    // Counters start just short of where a narrower one would wrap.
    const start = [1, 2 ** 16 - 200, 2 ** 24 - 200, 2 ** 32 - 200][seed % 4];
    const cluster = new FeatureCluster({
      seed,
      rates: RATES[seed % 3],
      gateways: 2,
      aois: 2,
      firstTick: start,
      firstSerial: start,
    });
    cluster.spawnCrates([...cluster.scatter(200, 60), ...cluster.scatter(200, 700)]);
    cluster.bus.loss = BUS_LOSS;
    const players = upTo(4).map((i) =>
      cluster.joinAt(20 * i, 0, {
        link: TERRIBLE,
        input: () => ({
          move: { x: Math.sin(i + cluster.nowMs / 2000), y: 1 },
          yaw: (i * cluster.nowMs) / 3000,
          jump: true,
        }),
      }),
    );
    cluster.systems.push((world) => {
      const crates = [...world.all('crate')];
      const pick = (list) => list[Math.floor(world.random() * list.length)];
      const metres = (side) => (world.random() - 0.5) * side;
      for (const { body } of crates.slice(0, 120)) body.position.x += metres(2);
      pick(crates).look.name = `renamed at ${world.tick}`;
      pick(crates).look.friend = pick(crates).id;
      pick(crates).pose.rotation = { x: metres(2), y: metres(2), z: metres(2), w: 1 };
      pick(crates).body.position = { x: metres(300), y: metres(10), z: metres(300) };
      pick(crates).cloak.worn = pick(['none', 'none', 'partly', 'fully']);
      world.despawn(pick(crates));
      world.spawn('crate', { body: { position: { x: metres(200), z: metres(200) } } });
      if (world.random() < 0.05) {
        const { entity } = pick([...world.players]);
        entity.cloak.seer = !entity.cloak.seer;
        entity.cloak.watching = pick(crates).id;
        entity.purse.rival = pick(crates).id;
        if (world.random() < 0.3) entity.body.position = { x: metres(400), y: 0, z: metres(400) };
      }
    });
    cluster.run(12_000);
    expect(viewDifferences(cluster.region, players[0].core)).not.toEqual([]);
    expect(cluster.counters.total('batches_repaired')).toBeGreaterThan(100);

    // The world comes to rest while batches are still being lost, so the last changes too must be repaired.
    cluster.systems.length = 0;
    for (const player of players) player.input = () => STILL;
    cluster.run(300);
    calm(cluster);
    // A viewer takes up to 4 s to forget the directions that it has faced, and tiers shift until then.
    cluster.run(8000);
    for (const player of players) {
      expect(viewDifferences(cluster.region, player.core)).toEqual([]);
      expect(player.client.entities.size).toBeGreaterThan(0);
      expect(player.core.drops.malformedBatches).toBe(0);
    }
    expect(cluster.logLines.filter(({ level }) => level === 'error')).toEqual([]);
  });

  it('an entity that despawns is gone for good, though its handle is used again', () => {
    const cluster = new FeatureCluster({ seed });
    cluster.bus.loss = BUS_LOSS;
    const { client } = cluster.joinAt(0, 0, { link: { ...TERRIBLE, jitterMs: 200 } });
    const story = new Map();
    client.onSpawn('crate', ({ id }) => story.set(id, `${story.get(id) ?? ''}+`));
    client.onDespawn('crate', ({ id }) => story.set(id, `${story.get(id) ?? ''}-`));
    cluster.systems.push((world) => {
      const crates = [...world.all('crate')];
      if (crates.length === 20) world.despawn(crates[0]);
      const crate = world.spawn('crate');
      crate.look.name = String(crate.id);
      for (const { body } of crates) body.position.x += 0.1;
    });
    for (let frames = 0; frames < 600; frames++) {
      cluster.run(16);
      for (const entity of client.entities.values())
        expect([undefined, String(entity.id)]).toContain(entity.look?.name);
    }
    cluster.systems.length = 0;
    cluster.inWorld((world) => world.all('crate').forEach((crate) => world.despawn(crate)));
    calm(cluster);
    cluster.run(3000);
    expect(story.size).toBeGreaterThan(40);
    expect(new Set(story.values())).toEqual(new Set(['+-']));
  });
});

describe('the largest message', () => {
  const bytes = new Uint8Array(LARGEST_MESSAGE_BYTES).map((_, i) => i * 7 + (i >> 9));

  it('goes there and back through the faults, inside the budget, while own state flows', async () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0, { link: TERRIBLE });
    cluster.bus.loss = BUS_LOSS;
    let echoed;
    player.client.commands.echo({ bytes }).then((result) => (echoed = result));
    for (let seconds = 0; !echoed && seconds < 120; seconds++) {
      const { serverTick } = player.client.stats;
      await cluster.runAsync(1000);
      expect(player.client.stats.serverTick).toBeGreaterThan(serverTick);
    }
    expect(Buffer.compare(echoed, bytes)).toBe(0);
    expect(Math.max(...player.received.map((datagram) => datagram.bytes))).toBeLessThanOrEqual(1024);
    expect(kbitDown(player, cluster.nowMs - 8000, cluster.nowMs)).toBeLessThanOrEqual(256);
  });

  it('with one byte more gets an error on either side, and the next message still arrives', async () => {
    const cluster = new FeatureCluster();
    const player = cluster.joinAt(0, 0);
    const tooLarge = new Uint8Array(LARGEST_MESSAGE_BYTES + 1);
    const blobs = [];
    player.client.onEvent('blob', (blob) => blobs.push(blob.bytes.length));

    await expect(player.client.commands.echo({ bytes: tooLarge })).rejects.toThrow(
      'echo.bytes is 262145 bytes long, over its limit of 262144',
    );
    const next = player.client.commands.count({ number: 5 });
    cluster.inWorld((world) => {
      expect(() => world.emit('blob', cluster.entityOf(player), { bytes: tooLarge })).toThrow(
        'over its limit of 262144',
      );
      world.emit('blob', cluster.entityOf(player), { bytes: new Uint8Array(3) });
    });
    cluster.run(200);
    expect(await next).toBe(5);
    expect(blobs).toEqual([3]);
  });
});

it('gives the same run, datagram for datagram, from the same seed', () => {
  const run = (seed) => {
    const cluster = new FeatureCluster({ seed });
    cluster.spawnCrates(cluster.scatter(100, 100));
    cluster.bus.loss = BUS_LOSS;
    const player = cluster.joinAt(0, 0, { link: TERRIBLE });
    cluster.run(3000);
    return [player.received, player.sent, cluster.region.checkpoint(true)];
  };
  expect(run(7)).toEqual(run(7));
  expect(run(7)).not.toEqual(run(8));
});
