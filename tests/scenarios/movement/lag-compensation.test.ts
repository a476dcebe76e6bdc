import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster } from '../support/feature-cluster.ts';
import { deadAfterPeek, PEEK_HZ, victimWindowMs } from '../support/peek.ts';
import { aimedAt, REST, RUN_SPEED, ShootingCluster, WALL_Z } from '../support/shooting-cluster.ts';

const hitShare = (shots) => shots.filter(({ hits, at }) => hits.includes(at)).length / shots.length;
const CIRCLING = { heading: Math.PI / 2, turn: 1 };

/** Keeps the crosshair on the drawn position of whatever `pick` gives, and fires on every fourth frame. */
function snipe(player, pick, more = () => ({})) {
  let frame = 0;
  player.input = (client) => {
    const target = pick(client, frame % 4 === 0);
    const fire = ++frame % 4 === 0;
    return target ? { ...aimedAt(client.self, target.body.position), ...more(), fire, at: target.id } : REST;
  };
}

/** A player who shoots at a lone runner 20 m off for some seconds, once all has settled. */
function duel({ link, seconds = 5, prepare = () => undefined, from = [0, -20], frameMs, blockMs, ...options }) {
  const cluster = new ShootingCluster(options);
  const [id] = cluster.spawnRunners([{ x: 0, z: 5, ...CIRCLING }]);
  const player = cluster.joinAt(...from, { link, frameMs, blockMs });
  prepare(player, cluster);
  cluster.run(3000);
  snipe(player, (client) => client.entities.get(id));
  cluster.run(1000 * seconds);
  return { cluster, player, shots: cluster.shots, id };
}

describe('at 100 ms, inside a crowd of 1,000', () => {
  it('99% of the shots at a drawn position hit, in each tier', () => {
    const cluster = new ShootingCluster();
    const spread = (sizeM) => (cluster.random.next() - 0.5) * sizeM;
    cluster.spawnRunners(
      Array.from({ length: 1000 }, () => ({ x: spread(100), z: spread(100), heading: spread(7), turn: 1 + spread(1) })),
    );
    const player = cluster.joinAt(0, 0, { link: { delayMs: 50 } });
    cluster.run(5000);
    const pickIn = (client, tier) => {
      const inTier = [...client.entities.values()].filter(
        ({ net, body: { position } }) =>
          net.tier === tier && (tier === 'far' || !net.isStale) && Math.hypot(position.x, position.z) > 2,
      );
      return inTier[Math.floor(cluster.random.next() * inTier.length)];
    };
    const shares = {};
    for (const tier of ['near', 'mid']) {
      let target;
      snipe(player, (client, isDue) => (target = isDue ? pickIn(client, tier) : target));
      cluster.run(20_000);
      shares[tier] = hitShare(cluster.shots.splice(0).filter(({ at }) => at !== null));
    }
    const promoted = [];
    for (let round = 0; round < 8; round++) {
      const target = pickIn(player.client, 'far');
      player.client.aimAt(target.id);
      snipe(player, () => target);
      cluster.runUntil(() => target.net.tier === 'near', 500);
      cluster.runUntil(() => player.client.stats.serverTick - target.net.drawnTick < 3, 2500);
      cluster.run(200);
      cluster.shots.length = 0;
      cluster.run(1500);
      promoted.push(...cluster.shots);
    }
    shares.far = hitShare(promoted);
    for (const share of Object.values(shares)) expect(share).toBeGreaterThanOrEqual(0.99);
  }, 60_000);
});

describe('a shot at the drawn position', () => {
  it.each([
    ['at 20 ms', { link: { delayMs: 10 } }],
    ['at 240 ms', { link: { delayMs: 120 } }],
    ['with jitter and loss', { link: { delayMs: 40, jitterMs: 20, loss: 0.05 } }],
    ['at 15 frames a second', { link: { delayMs: 50 }, frameMs: 66 }],
    ['at 15 frames a second that block all else', { link: { delayMs: 50 }, frameMs: 66, blockMs: 62 }],
    ['at 60 ticks and 15 sends', { link: { delayMs: 50 }, tickHz: 60, sendHz: 15 }],
    ['in the mid tier', { link: { delayMs: 50 }, from: [0, -100] }],
    ['across borders', { link: { delayMs: 50 }, regions: { columns: 2, rows: 2, sizeM: 500 }, zones: 4 }],
  ])('hits %s', (_, options) => {
    const { shots } = duel({ ...options, seconds: 7 });
    expect(shots.length).toBeGreaterThan(20);
    expect(hitShare(shots)).toBe(1);
  });

  it("is rewound by the near tier's delay if the target's weight wins it a place there", () => {
    const rewoundM = (weight: number) => {
      const cluster = new ShootingCluster({ weight: ({ body }) => (body.position.z > 20 ? weight : 1) });
      const around = Array.from({ length: 40 }, (_, i) => ({ x: i / 10 - 2, z: -8, heading: i, turn: 5 }));
      const [id] = cluster.spawnRunners([{ x: 0, z: 30, ...CIRCLING, turn: 2 }, ...around]);
      cluster.joinAt(0, 0);
      cluster.run(1000);
      return cluster.inWorld((world) => {
        const [seen, { position }] = [
          world.seenBy([...world.players][0]).positionOf(world.get(id)),
          world.get(id).body,
        ];
        return Math.hypot(seen.x - position.x, seen.z - position.z);
      });
    };
    // The mid tier is drawn 133 ms later than the near one.
    expect((rewoundM(1) - rewoundM(8)) / RUN_SPEED).toBeCloseTo(0.133, 1);
  });

  it('is judged to within a few centimetres of it', () => {
    const { cluster, player, id } = duel({ link: { delayMs: 50 }, seconds: 0, frameMs: 34 });
    const drawn = [];
    player.input = ({ entities }) => (
      drawn.push({ ...entities.get(id).body.position }),
      { ...REST, fire: true, at: id }
    );
    cluster.run(3000);
    const errorsM = cluster.shots.map(({ seenAt }, i) => Math.hypot(seenAt.x - drawn[i].x, seenAt.z - drawn[i].z));
    expect(errorsM.length).toBeGreaterThan(50);
    expect(Math.max(...errorsM)).toBeLessThan(0.03);
  });

  it('hits while its region moves to another zone', () => {
    const { cluster, shots } = duel({ link: { delayMs: 50 }, zones: 2, seconds: 1 });
    cluster.zones.find(({ core }) => core.states.length > 0).drain();
    cluster.run(2000);
    expect(cluster.counters.total('regions_released')).toBe(1);
    expect(hitShare(shots)).toBe(1);
  });

  it('hits as a sphere and a cone, from a command', () => {
    const { cluster, player, id } = duel({ link: { delayMs: 80 }, seconds: 0 });
    player.input = () => REST;
    for (let i = 0; i < 20; i++) {
      const { x, z } = player.client.entities.get(id).body.position;
      void player.client.commands.blast({ x, z, at: id });
      cluster.run(310);
    }
    expect([cluster.shots.length, hitShare(cluster.shots)]).toEqual([20, 1]);
  });

  it('is rewound by no more than 250 ms of network delay, unless an operator allows more', () => {
    const { cluster, shots } = duel({ link: { delayMs: 215 }, seconds: 7 });
    expect(hitShare(shots)).toBeLessThan(0.5);
    cluster.zones[0].core.configure({ maxRewindMs: 450 });
    cluster.run(1000);
    shots.length = 0;
    cluster.run(3000);
    expect(hitShare(shots)).toBe(1);
  });
});

describe('a forged view', () => {
  /** How far behind its true position the zone takes the runner to be, in milliseconds of running. */
  function rewoundMs(forge, from = undefined) {
    const prepare = ({ core: { replica } }) => {
      const note = replica.claimer.note.bind(replica.claimer);
      replica.claimer.note = (tick, hasPress) => {
        note(tick, hasPress);
        const { shots } = replica.claimer;
        if (hasPress) shots.push(forge(shots.pop()));
      };
    };
    const { cluster, id } = duel({ link: { delayMs: 50 }, prepare, from, seconds: 1 });
    const count = cluster.shots.length;
    cluster.runUntil(() => cluster.shots.length > count);
    const { x, z } = cluster.region.entities.get(id).body.position;
    const { seenAt } = cluster.shots[count];
    return (1000 * Math.hypot(seenAt.x - x, seenAt.z - z)) / RUN_SPEED;
  }
  const withMarks = (delayMs) => (shot) => ({ ...shot, marks: shot.marks.map(({ id }) => ({ id, delayMs })) });

  it.each([
    ['a lag of a second', (shot) => ({ ...shot, lagMs: 1000 })],
    ['a lag that the limit would allow', (shot) => ({ ...shot, lagMs: 290 })],
    ['no lag', (shot) => ({ ...shot, lagMs: 0 })],
    ['a target in the far tier', withMarks(1000)],
    ['a target in the present', withMarks(0)],
  ])('of %s is judged as the honest one is', (_name, forge) => {
    expect(Math.abs(rewoundMs(forge) - rewoundMs((shot) => shot))).toBeLessThan(20);
  });

  it("of a target at the mid tier's edge gains under three ticks", () => {
    expect(rewoundMs(withMarks(1000), [0, -138]) - rewoundMs((shot) => shot, [0, -138])).toBeLessThan(3000 / 30);
  });

  it('that stays just credible gains under two ticks', () => {
    const forge = (shot) => withMarks(1000)({ ...shot, lagMs: shot.lagMs + 60 });
    expect(rewoundMs(forge) - rewoundMs((shot) => shot)).toBeLessThan(2000 / 30);
  });
});

describe('a target that has just reached cover', () => {
  function shootAtLastSight(delayMs) {
    const cluster = new ShootingCluster({ hasWall: true });
    const shooter = cluster.joinAt(0, 0, { link: { delayMs }, frameMs: 4 });
    cluster.run(3000);
    const [id] = cluster.spawnRunners([{ x: 8, z: WALL_Z + 2, heading: -Math.PI / 2, turn: 0 }]);
    let presses = 0;
    shooter.input = ({ self, entities }) => {
      const at = entities.get(id)?.body.position;
      return at
        ? { ...aimedAt(self, at), at: id, fire: (at.x < 0.5 && presses++ === 0) || (at.x < -2 && at.x > -2.1) }
        : REST;
    };
    cluster.run(3000);
    return cluster.shots.map(({ hits }) => hits.length);
  }

  it('is hit from 100 ms away, and not from 140', () => {
    expect([shootAtLastSight(50)[0], shootAtLastSight(70)[0]]).toEqual([1, 0]);
  });

  it('is never hit through it', () => {
    expect(shootAtLastSight(10).slice(1)).toEqual(expect.toSatisfy((hits) => hits.length > 0 && !hits.includes(1)));
  });
});

describe('above 450 ms', () => {
  it('shots are refused, and a long stay ends in a kick', () => {
    const { cluster, player, shots } = duel({ link: { delayMs: 240 }, policy: { lagKickSeconds: 10 }, seconds: 3 });
    expect(new Set(shots.map(({ refusal, hits }) => `${refusal} ${hits.length}`))).toEqual(new Set(['lagging 0']));
    expect(player.core.isInWorld).toBe(true);
    cluster.run(6000);
    expect(player.core.disconnect).toEqual({ reason: 'lagging', detail: 'the round trip was over 450 ms for 10 s' });
  });

  it('a short stay is forgiven', () => {
    const { cluster, player, shots } = duel({ link: { delayMs: 240 }, policy: { lagKickSeconds: 10 }, seconds: 2 });
    player.link = { delayMs: 30 };
    cluster.run(12_000);
    expect([player.core.isInWorld, shots.at(-1).hits.length]).toEqual([true, 1]);
  });
});

describe('aiming', () => {
  function aimAtRunner(z) {
    const cluster = new ShootingCluster();
    const [id] = cluster.spawnRunners([{ x: 0, z, ...CIRCLING }]);
    const { client } = cluster.joinAt(0, 0);
    cluster.run(2000);
    client.aimAt(id);
    cluster.run(300);
    return { cluster, client, tier: () => client.entities.get(id)?.net.tier };
  }

  it('promotes a far entity until a moment after it stops', () => {
    const { cluster, client, tier } = aimAtRunner(200);
    client.aimAt(null);
    cluster.run(800);
    expect(tier()).toBe('near');
    cluster.run(1500);
    expect(tier()).toBe('far');
    expect(() => client.aimAt({ id: 3 })).toThrow("aimAt takes an entity's id or null, not an object");
  });

  it.each([-100, 400])('reveals nothing that is out of sight (z = %i)', (z) => {
    expect(aimAtRunner(z).tier()).toBeUndefined();
  });
});

it('shots through heavy jitter leave from where the zone has their player, each once', () => {
  // On this link, about one seed in twelve loses a shot.
  const cluster = new ShootingCluster({ seed: 2, policy: { maxBufferMs: 0, rejectRttMs: 1000 } });
  const player = cluster.joinAt(0, 0, { link: { delayMs: 20, jitterMs: 200 }, frameMs: 10 });
  cluster.run(2000);
  const path = new Map();
  let frame = 0;
  player.input = () => ({ ...REST, strafe: 1, fire: ++frame % 50 === 0 && frame <= 2000 });
  for (let ms = 0; ms < 21_000; ms += 10) {
    cluster.run(10);
    path.set(cluster.region.time.tick, cluster.region.entities.get(player.client.self.id).body.position.x);
  }
  expect(player.client.stats.missedInputs).toBeGreaterThan(50);
  expect(cluster.shots).toHaveLength(40);
  expect(cluster.shots.map(({ from }) => from.x)).toEqual(cluster.shots.map(({ tick }) => path.get(tick)));
});

describe("the peeker's advantage", () => {
  /** As docs/guide/05-combat.md states it. */
  const FIXED_MS = 33;
  /** Rounded up, since a window is measured in whole milliseconds. */
  const TICK_MS = Math.ceil(1000 / PEEK_HZ);

  it.each([20, 50, 100, 200])("leaves a victim at %i ms the same window, whatever the peeker's delay", (rttMs) => {
    const windowsMs = [20, 150, 400].map((peekerMs) => victimWindowMs({ rttMs: peekerMs, reactionMs: 300 }, rttMs));
    for (const windowMs of windowsMs)
      expect(Math.abs(windowMs - (300 - rttMs - FIXED_MS))).toBeLessThanOrEqual(TICK_MS);
  });

  it.each([20, 400])('lets a quick victim win at 50 ms and not at 200, against a peeker at %i', (rttMs) => {
    const deadAt = (victimMs) => deadAfterPeek({ rttMs, reactionMs: 300 }, { rttMs: victimMs, reactionMs: 150 });
    // The loser's shot was fired, but arrived after its death.
    expect([deadAt(50), deadAt(200)]).toEqual([['peeker'], ['victim']]);
  });
});

it.each([
  { name: 'false', canAct: () => false, errors: 0 },
  { name: 'anything but a boolean', canAct: () => 0, errors: 1 },
])('a player for whom canAct gives $name presses nothing, and a command of its sees nobody', ({ canAct, errors }) => {
  const refusals = [];
  const rare = (world, player) => void refusals.push(world.seenBy(player).refusal);
  const cluster = new FeatureCluster({ handlers: { canAct, commands: { rare } } });
  const player = cluster.joinAt(0, 0, { input: () => ({ ...EAST, jump: true }) });
  void player.client.commands.rare();
  cluster.run(500);
  expect([cluster.entityOf(player).jumps.count, refusals]).toEqual([0, ['cannot-act']]);
  expect(cluster.entityOf(player).body.position.x).toBeGreaterThan(1);
  expect(cluster.logLines.filter(({ fields }) => fields.handler === 'canAct')).toHaveLength(errors);
});
