import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { viewDifferences } from '@fraynet/testing';
import { Link, PacketType } from '@fraynet/transport';
import { expect, it, vi } from 'vitest';
import { FeatureCluster, kbitDown } from '../support/feature-cluster.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const STALL_MS = 5000;
/** A socket gives up a backlog a read at a time, and timers run in between. */
const MESSAGES_PER_MS = 5;

const FIRST_UNORDERED_FRAGMENT = 0xe0;
const FRAGMENT_BYTES = 180;

async function stillHeld(references) {
  await nextTurn();
  collectGarbage();
  return references.filter((reference) => reference.deref()).length;
}

/** Leaves a process's bus messages unread for a while. Returns weak references to them. */
function holdBus(cluster, process, isBacklogLost) {
  const { core } = process;
  const backlog = [];
  const held = [];
  core.receiveBus = (bytes) => {
    backlog.push(bytes.slice());
    held.push(new WeakRef(backlog.at(-1).buffer));
  };
  const read = () => {
    for (const bytes of backlog.splice(0, MESSAGES_PER_MS))
      process.deliver(() => Object.getPrototypeOf(core).receiveBus.call(core, bytes, process.nowMs));
    if (backlog.length > 0) cluster.scheduler.after(1, read);
    else delete core.receiveBus;
  };
  cluster.scheduler.after(STALL_MS + 2, () => {
    if (isBacklogLost) backlog.length = 0;
    read();
  });
  return held;
}

it.each([
  { role: 'aois', how: 'runs on' },
  { role: 'aois', how: 'loses its backlog', isBacklogLost: true },
  { role: 'gateways', how: 'runs on' },
  { role: 'gateways', how: 'is paused', isPaused: true },
])(
  'one of the $role that reads no bus for 5 s and $how skips to the present',
  async ({ role, isPaused, isBacklogLost }) => {
    const cluster = new FeatureCluster();
    const crates = cluster.spawnCrates(cluster.scatter(10, 40));
    cluster.systems.push(({ tick }) => crates.forEach(({ body }) => (body.position.y = (tick % 50) / 10)));
    const player = cluster.joinAt(0, 0, { frameMs: 33 });
    cluster.run(1000);
    const [process] = cluster[role];
    const held = holdBus(cluster, process, isBacklogLost);
    // By default a client gives up on a lone gateway after just this much silence.
    if (isPaused) player.core.connection.setSilenceSeconds(10);
    if (isPaused) process.status = 'paused';
    cluster.run(STALL_MS);
    process.status = 'running';

    const resumedMs = cluster.nowMs;
    const agesTicks = [];
    for (let seenTick = player.core.replica.serverTick; cluster.nowMs < resumedMs + 2000; cluster.run(1)) {
      if (player.core.replica.serverTick === seenTick) continue;
      seenTick = player.core.replica.serverTick;
      agesTicks.push(cluster.region.time.tick - seenTick);
    }
    expect(agesTicks.length).toBeGreaterThan(45);
    expect(Math.max(...agesTicks)).toBeLessThanOrEqual(5);
    expect(kbitDown(player, resumedMs, cluster.nowMs)).toBeLessThanOrEqual(256);

    cluster.systems.length = 0;
    cluster.run(500);
    expect(viewDifferences(cluster.region, player.core)).toEqual([]);
    expect(held.length).toBeGreaterThan(150);
    expect(await stillHeld(held)).toBe(0);
  },
);

it.each([0, 1])(
  '10,000 first fragments from number %i on hold capped memory, until their sender goes',
  async (first) => {
    const cluster = new FeatureCluster();
    const seen = vi.spyOn(Link.prototype, 'open');
    const player = cluster.joinAt(0, 0);
    // The gateway is the first to know that the handshake is complete.
    const [gatewayEnd, clientEnd] = seen.mock.contexts.map((link) => new WeakRef(link));
    seen.mockRestore();

    let mostBytes = 0;
    for (let fragment = first; fragment < 10_000; cluster.run(3)) {
      const link = clientEnd.deref();
      let at = link.begin(PacketType.payload);
      for (const end = fragment + 5; fragment < end; fragment++, at += 4 + FRAGMENT_BYTES)
        link.batch.bytes.set([FIRST_UNORDERED_FRAGMENT, FRAGMENT_BYTES, fragment, fragment >> 8], at);
      link.finish(at);
      mostBytes = Math.max(mostBytes, gatewayEnd.deref().heldBytes);
    }
    expect(mostBytes).toBe(first === 0 ? FRAGMENT_BYTES : Math.floor((128 * 1024) / FRAGMENT_BYTES) * FRAGMENT_BYTES);

    player.client.close();
    cluster.run(1000);
    expect(await stillHeld([gatewayEnd])).toBe(0);
    expect(cluster.gateways[0].core.gauges().connections).toBe(0);
  },
);
