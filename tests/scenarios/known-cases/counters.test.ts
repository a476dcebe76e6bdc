import { MAX_REGIONS } from '@fraynet/cluster';
import { viewDifferences } from '@fraynet/testing';
import { expect, it, vi } from 'vitest';
import { FeatureCluster, shuttle, STILL } from '../support/feature-cluster.ts';

// No setting starts a connection's or a session's counters anywhere but at 0, so these real classes are started higher.
const start = vi.hoisted(() => ({ at: 0, links: [] }));

vi.mock('../../../packages/transport/src/link/link.ts', async (original) => {
  const real = await original();
  class Link extends real.Link {
    open(options) {
      super.open({ ...options, firstSequence: options.firstSequence + start.at });
      start.links.push(this);
    }
  }
  return { ...real, Link };
});
vi.mock('../../../packages/client/src/session/reliable-messages.ts', async (original) => {
  const real = await original();
  class ReliableMessages extends real.ReliableMessages {
    constructor(layout, ports) {
      super(layout, ports, start.at);
    }
  }
  return { ...real, ReliableMessages };
});
vi.mock('../../../packages/replication/src/session-messages.ts', async (original) => {
  const real = await original();
  class SequenceFilter extends real.SequenceFilter {
    contiguous = start.at;
  }
  return { ...real, SequenceFilter };
});
vi.mock('../../../services/zone/src/region/sessions/message-queues.ts', async (original) => {
  const real = await original();
  class Outbox extends real.Outbox {
    acked = start.at;
  }
  return { ...real, Outbox };
});

const ROUNDS = 80;
const upTo = (count) => Array.from({ length: count }, (_, i) => i);

it.each([16, 31, 32])('nothing changes as ticks, packets, messages and entity ids pass 2^%i', async (bits) => {
  const edge = 2 ** bits;
  Object.assign(start, { at: edge - 60, links: [] });
  const firstSerial = edge / MAX_REGIONS - 40;
  const cluster = new FeatureCluster({
    rates: { regions: { columns: 2, rows: 1, sizeM: 1000 } },
    firstTick: edge - 100,
    firstSerial,
  });
  const link = { delayMs: 20, jitterMs: 40, loss: 0.1, duplicates: 0.1 };
  const player = cluster.joinAt(-3.5, 20, { account: 'ann', link, input: shuttle(4) });
  const { client } = player;
  const heard = { news: [], replies: [], spawns: [], despawns: [] };
  client.onEvent('news', ({ number }) => heard.news.push(number));
  client.onSpawn('crate', ({ id }) => heard.spawns.push(id));
  client.onDespawn('crate', ({ id }) => heard.despawns.push(id));
  const crates = [];
  const marker = cluster.inWorld((world) => world.spawn('spark', { body: { position: { x: -1, z: 25 } } }));
  const regionOfAnn = () => cluster.regions.find(({ entities }) => entities.owned(client.self.id));
  const counters = () => {
    const { outbox, commands } = regionOfAnn().sessions.byEntity.get(client.self.id);
    const packets = start.links.map(({ nextPacket }) => edge + ((nextPacket - edge) | 0));
    const entity = (crates.at(-1) ?? marker).id;
    return [client.stats.serverTick, outbox.acked, commands.contiguous, entity, ...packets];
  };
  expect(counters().map((count) => count < edge)).toEqual(Array(6).fill(true));

  for (const number of upTo(ROUNDS)) {
    client.commands.count({ number }).then((result) => heard.replies.push(result));
    cluster.inWorld(
      (world) => {
        world.emit('news', null, { number });
        crates.push(
          world.spawn('crate', { body: { position: { x: -1, z: 25 } }, look: { friend: crates.at(-1)?.id } }),
        );
        if (number >= 40) world.despawn(crates[number - 40]);
        for (const { body } of crates.slice(-40)) body.position.y += 0.05;
      },
      (world) => world.get(marker.id) !== undefined && world.owns(world.get(marker.id)),
    );
    await cluster.runAsync(20);
  }
  cluster.runUntil(() => client.self.body.position.x < -3);
  player.input = () => STILL;
  await cluster.runAsync(1500);

  expect(counters().map((count) => count > edge)).toEqual(Array(6).fill(true));
  expect([cluster.counted.get('ann'), heard.replies, heard.news]).toEqual(Array(3).fill(upTo(ROUNDS)));
  const ids = crates.map(({ id }) => id);
  const sorted = (list) => list.toSorted((a, b) => a - b);
  expect([sorted(heard.spawns), sorted(heard.despawns)]).toEqual([ids, ids.slice(0, -40)]);
  expect(viewDifferences(regionOfAnn(), player.core)).toEqual([]);
  expect(player.core).toMatchObject({ resumes: 0, drops: { duplicateReplies: 0, malformedBatches: 0 } });
  expect(player.core.handoffs).toBeGreaterThan(1);
  expect(cluster.logLines.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([]);
});
