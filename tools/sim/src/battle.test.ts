import { createHash } from 'node:crypto';
import server, { bots } from '@fraynet/battle';
import { Counters } from '@fraynet/platform';
import { layoutOf } from '@fraynet/schema';
import { TERRIBLE } from '@fraynet/transport/testing';
import { handlersOf } from '@fraynet/world';
import { Region, RegionState } from '@fraynet/zone';
import { describe, expect, it, vi } from 'vitest';
import { VirtualCluster } from './virtual-cluster.ts';

const STILL = { move: { x: 0, y: 0 }, yaw: 0, fire: false };
const layout = layoutOf(server.game);
const checksum = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Token data that starts a player within `halfSideM` of a point, away from the NPCs on the battlefield. */
const around = (x, z, halfSideM = 0) => new Uint8Array(Int16Array.of(x, z, halfSideM).buffer);

function addBot(cluster, { holdsTrigger = false, ...options } = {}) {
  let next;
  let tick;
  let input = STILL;
  return cluster.connect({
    data: bots.battle.tokenData,
    isLight: true,
    onJoin(client) {
      const command = (name, data) => client.commands[name](data).catch(() => undefined);
      next = bots.battle.start({ self: client.self, random: () => cluster.random.next(), command });
    },
    input(client) {
      if (client.stats.tick !== tick) input = next();
      tick = client.stats.tick;
      return { ...input, fire: input.fire || holdsTrigger };
    },
    ...options,
  });
}

describe('a zone that is serialized in mid-battle', () => {
  it.each([1, 2, 3])('and restored reaches the same checksums as one that ran on, with seed %i', (seed) => {
    const cluster = new VirtualCluster({ server, seed });
    for (let i = 0; i < 30; i++)
      addBot(cluster, { data: around(63, 63, 4), holdsTrigger: true, link: i % 3 === 0 ? TERRIBLE : undefined });
    cluster.run(6000 + 111 * seed);
    const snapshot = cluster.region.snapshot();

    // From here on, note all that enters the running region, and what it comes to after each tick.
    const calls = [];
    const checksums = [];
    const { tick, receiveInputs } = Region.prototype;
    const spies = [
      vi.spyOn(Region.prototype, 'receiveInputs').mockImplementation(function (...args) {
        calls.push((region) => region.receiveInputs(...args));
        receiveInputs.apply(this, args);
      }),
      vi.spyOn(Region.prototype, 'tick').mockImplementation(function (...args) {
        calls.push((region) => (region.tick(...args), checksum(region.state.snapshot())));
        tick.apply(this, args);
        checksums.push(checksum(this.state.snapshot()));
      }),
    ];
    const deaths = () =>
      [...cluster.region.sessions.bySeat.values()].reduce((sum, { entity }) => sum + entity.score.deaths, 0);
    const deathsBefore = deaths();
    cluster.run(2000);
    cluster.players[1].client.close();
    addBot(cluster);
    cluster.run(6000);
    for (const spy of spies) spy.mockRestore();
    expect(deaths()).toBeGreaterThan(deathsBefore);

    const ignore = () => undefined;
    const output = {
      accept: ignore,
      close: ignore,
      message: ignore,
      event: ignore,
      runTask: ignore,
      counters: new Counters(),
    };
    const restored = new Region(RegionState.restore(layout, snapshot), handlersOf(server), output);
    expect(checksum(restored.state.snapshot())).toBe(checksum(snapshot));
    expect(calls.flatMap((call) => call(restored) ?? [])).toEqual(checksums);
    expect(new Set(checksums).size).toBe(240);
  });

  it('is not restored from a snapshot that is cut short', () => {
    const snapshot = new VirtualCluster({ server }).region.snapshot();
    expect(() => RegionState.restore(layout, snapshot.subarray(0, -1))).toThrow('cut short');
  });
});

describe('the battle example', () => {
  it('has shots that hurt, kill and are told of, and the dead come back', () => {
    const cluster = new VirtualCluster({ server });
    const shooter = cluster.join({ data: around(900, 900), input: () => STILL });
    const victim = cluster.join({ data: around(900, 910), input: () => STILL });
    const { self } = victim.client;
    const heard = { damage: 0, killers: [] };
    victim.client.onEvent('damaged', ({ amount }) => (heard.damage += amount));
    victim.client.onEvent('died', ({ by }) => heard.killers.push(by));
    shooter.input = () => ({ ...STILL, fire: true });
    cluster.runUntil(() => self.action.current === 'dead', 20_000);
    shooter.input = () => STILL;
    cluster.run(200);

    expect(heard).toEqual({ damage: 1000, killers: [shooter.client.self.id] });
    expect(shooter.client.self.score).toEqual({ kills: 1, deaths: 0 });
    expect(shooter.client.entities.get(self.id)).toMatchObject({
      attributes: { health: 0 },
      action: { current: 'dead' },
    });
    cluster.run(3000);
    expect(self).toMatchObject({ attributes: { health: 1000 }, action: { current: 'none' }, score: { deaths: 1 } });
  });

  it('has 13 equipment slots, which a command changes for all to see', async () => {
    const cluster = new VirtualCluster({ server });
    const [wearer, watcher] = [900, 910].map((z) => cluster.join({ data: around(900, z), input: () => STILL }).client);
    const worn = wearer.self.equipment.slots;
    const reply = wearer.commands.equip({ slot: 12, item: { id: 7, type: 'shield' } });
    cluster.run(300);
    expect(await reply).toBe(worn[12].id);
    expect(watcher.entities.get(wearer.self.id).equipment.slots).toEqual([
      ...worn.slice(0, 12),
      { id: 7, type: 'shield' },
    ]);
  });

  it('has NPCs that wander', () => {
    const cluster = new VirtualCluster({ server });
    const { client } = cluster.join({ data: around(63, 63), input: () => STILL });
    cluster.run(1000);
    const npcs = [...client.entities.values()].map((npc) => ({ npc, from: { ...npc.body.position } }));
    cluster.run(5000);
    const moved = npcs.filter(
      ({ npc: { body }, from }) => Math.hypot(body.position.x - from.x, body.position.z - from.z) > 1,
    );
    expect(moved.length).toBeGreaterThan(10);
  });

  it('has bots that run at 5 m/s inside their square, and turn about half of the time', () => {
    const cluster = new VirtualCluster({ server });
    for (let i = 0; i < 20; i++) addBot(cluster);
    cluster.run(2000);
    const bodies = [...cluster.region.sessions.bySeat.values()].map(({ entity }) => entity.body);
    const totals = { ticks: 0, metres: 0, turning: 0, reachM: 0 };
    for (let ticks = 0; ticks < 900; ticks++) {
      const before = bodies.map(({ position, yaw }) => ({ ...position, yaw }));
      const { tick } = cluster.region.time;
      cluster.runUntil(() => cluster.region.time.tick > tick);
      bodies.forEach(({ position: { x, z }, yaw }, i) => {
        totals.ticks++;
        totals.metres += Math.hypot(x - before[i].x, z - before[i].z);
        totals.turning += Number(yaw !== before[i].yaw);
        totals.reachM = Math.max(totals.reachM, Math.abs(x - 63), Math.abs(z - 63));
      });
    }
    expect((30 * totals.metres) / totals.ticks).toBeCloseTo(5, 1);
    expect(totals.turning / totals.ticks).toBeCloseTo(0.5, 1);
    expect(totals.reachM).toBeLessThan(52);
  });
});
