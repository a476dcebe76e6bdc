import { createHash } from 'node:crypto';
import server, { bots } from '@fraynet/battle';
import { map, PERSON } from '@fraynet/battle/map';
import { NO_WATCHDOG, Strikes } from '@fraynet/cluster';
import { checkpointCodec } from '@fraynet/store';
import { Counters } from '@fraynet/telemetry';
import { VirtualCluster } from '@fraynet/testing';
import { TERRIBLE } from '@fraynet/transport/testing';
import { handlersOf } from '@fraynet/world';
import { Region } from '@fraynet/zone';
import { describe, expect, it, vi } from 'vitest';

const STILL = { move: { x: 0, y: 0 }, yaw: 0, fire: false };

/** Covers what the game can see and what clients are owed, but not what the zone notes of the store and of other regions. */
function played(state) {
  const { contents, randomLanes, nextSerial, nextTicket } = state.copy().checkpoint(true);
  const sessions = contents.sessions.map((session) => ({ ...session, file: null }));
  const bytes = checkpointCodec.encode({ contents: { ...contents, sessions }, randomLanes, nextSerial, nextTicket });
  return createHash('sha256').update(bytes).digest('hex');
}

/** The region of the battlefield, whose middle is at this x and z. */
const [BATTLE_REGION, MIDDLE_M] = [3, 567];

/** Token data that starts a player within `halfSideM` of a point, away from the NPCs on the battlefield. */
const around = (x, z, halfSideM = 0) => new Uint8Array(Int16Array.of(x, z, halfSideM).buffer);

const onGround = (x, z) => ({ x, y: map.groundAt(x, z), z });

function addBot(cluster, { holdsTrigger = false, stands = false, ...options } = {}) {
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
      return { ...input, move: stands ? STILL.move : input.move, fire: input.fire || holdsTrigger };
    },
    ...options,
  });
}

describe('a zone that is serialized in mid-battle', () => {
  it.each([1, 2, 3])('and restored reaches the same checksums as one that ran on, with seed %i', (seed) => {
    const cluster = new VirtualCluster({ server, seed });
    for (let i = 0; i < 30; i++)
      addBot(cluster, {
        data: around(MIDDLE_M, MIDDLE_M, 4),
        holdsTrigger: true,
        stands: i % 2 === 0,
        link: i % 3 === 0 ? TERRIBLE : undefined,
      });
    cluster.run(6000 + 111 * seed);
    const running = cluster.regions[BATTLE_REGION];
    const { tick: firstTick } = running.time;
    cluster.runUntil(() => running.time.tick > firstTick);
    const copy = running.copy();

    // From here on, note all that enters the running region, and what it comes to after each tick.
    const calls = [];
    const checksums = [];
    const spies = ['receiveInputs', 'adopt', 'handOff', 'beginTick'].map((name) => {
      const original = Region.prototype[name];
      return vi.spyOn(Region.prototype, name).mockImplementation(function (...args) {
        if (this.state !== running) return original.apply(this, args);
        // The region is as its last tick left it, but for the inputs that have come since.
        if (name === 'beginTick') checksums.push(played(running));
        const leaving = name === 'handOff' ? args[1].map(({ id }) => id) : [];
        calls.push((region) => {
          const checksum = name === 'beginTick' ? [played(region.state)] : [];
          const own = leaving.map((id) => region.state.entities.owned(id));
          if (name === 'handOff') region.handOff(args[0], own);
          else region[name === 'beginTick' ? 'tick' : name](...args);
          return checksum;
        });
        return original.apply(this, args);
      });
    });
    const deaths = () =>
      [...running.sessions.byEntity.values()].reduce((sum, { entity }) => sum + entity.score.deaths, 0);
    const deathsBefore = deaths();
    cluster.run(2000);
    cluster.players[1].client.close();
    addBot(cluster);
    cluster.run(6000);
    for (const spy of spies) spy.mockRestore();
    expect(deaths()).toBeGreaterThan(deathsBefore);

    const ignore = () => undefined;
    const outputs = ['joined', 'left', 'message', 'event', 'regionMessage'].map((name) => [name, ignore]);
    const restored = new Region(copy, handlersOf(server), {
      ...Object.fromEntries(outputs),
      counters: new Counters(),
      watchdog: NO_WATCHDOG,
      strikes: new Strikes(),
    });
    expect(calls.flatMap((call) => call(restored))).toEqual(checksums);
    expect(new Set(checksums).size).toBe(240);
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

  it.each([
    ['cover', MIDDLE_M, (from, to) => !map.fits(onGround((from.x + to.x) / 2, (from.z + to.z) / 2), PERSON)],
    ['a hill', -1000, (from, to) => map.groundAt(from.x, from.z + 20) > (from.y + to.y) / 2 + 1.4],
  ])('has shots that %s stops', (what, nearM, isBetween) => {
    const apartM = what === 'cover' ? 6 : 38;
    const lanes = Array.from({ length: 200 * 200 }, (_, i) => [nearM + (i % 200), nearM + Math.floor(i / 200)]);
    const [x, z] = lanes.find(([x, z]) => {
      const [from, to] = [onGround(x, z), onGround(x, z + apartM)];
      return isBetween(from, to) && [from, to].every((place) => map.fits(place, { ...PERSON, radiusM: 1 }));
    });
    const cluster = new VirtualCluster({ server });
    const { self } = cluster.join({ data: around(x, z + apartM), input: () => STILL }).client;
    const shooter = cluster.join({ data: around(x, z), input: () => ({ ...STILL, fire: true }) }).client;
    cluster.run(1500);
    expect(shooter.self.body.position).toMatchObject({ x, z });
    expect(shooter.self.action.current).toBe('shooting');
    expect(self.attributes.health).toBe(1000);
  });

  it('keeps players and NPCs on the ground and out of cover, and never corrects a player', () => {
    const cluster = new VirtualCluster({ server });
    // These run straight on, and so into cover, from all over one piece of it.
    const clients = [0, 1, 2, 3, 4, 5, 6, 7].map((yaw) => {
      const input = () => ({ ...STILL, move: { x: 0, y: 1 }, yaw });
      return cluster.join({ data: around(MIDDLE_M + 7, MIDDLE_M + 7, 2), input }).client;
    });
    let touches = 0;
    cluster.run(1000);
    const before = clients.map(({ stats }) => stats.corrections);
    for (let ms = 0; ms < 6000; ms += 100) {
      cluster.run(100);
      const places = cluster.regions.flatMap(({ entities }) => entities.byKind.flatMap((kind) => [...kind]));
      const strays = places
        .map(({ body }) => ({ ...body.position }))
        .filter((place) => !map.fits(place, PERSON) || place.y > map.groundAt(place.x, place.z) + 0.01);
      expect(strays).toEqual([]);
      touches += places.filter(({ body }) => !map.fits(body.position, { ...PERSON, radiusM: 0.45 })).length;
    }
    expect(touches).toBeGreaterThan(0);
    expect(clients.map(({ stats }) => stats.corrections)).toEqual(before);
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
    const { client } = cluster.join({ data: around(MIDDLE_M, MIDDLE_M), input: () => STILL });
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
    const region = cluster.regions[BATTLE_REGION];
    const bodies = [...region.sessions.byEntity.values()].map(({ entity }) => entity.body);
    const totals = { ticks: 0, metres: 0, turning: 0, reachM: 0 };
    for (let ticks = 0; ticks < 900; ticks++) {
      const before = bodies.map(({ position, yaw }) => ({ ...position, yaw }));
      const { tick } = region.time;
      cluster.runUntil(() => region.time.tick > tick);
      bodies.forEach(({ position: { x, z }, yaw }, i) => {
        totals.ticks++;
        totals.metres += Math.hypot(x - before[i].x, z - before[i].z);
        totals.turning += Number(yaw !== before[i].yaw);
        totals.reachM = Math.max(totals.reachM, Math.abs(x - MIDDLE_M), Math.abs(z - MIDDLE_M));
      });
    }
    expect((30 * totals.metres) / totals.ticks).toBeCloseTo(5, 1);
    expect(totals.turning / totals.ticks).toBeCloseTo(0.5, 1);
    expect(totals.reachM).toBeLessThan(52);
  });
});
