import type { EntityId, Vec3 } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { measuredOf, type Measured } from '../report/figures.ts';
import { lanesAt, layout } from '../testing/track-game.ts';
import type { Holdings } from './held-bots.ts';
import { Measurements } from './measurements.ts';

const TICK_MS = 50;
const RISE_M_PER_TICK = 0.01;

interface Other {
  readonly x?: number;
  readonly z?: number;
  readonly isStill?: boolean;
  isMissing?: boolean;
  /** How far the viewer's data is behind, and how far off it draws the bot. */
  readonly ageTicks?: number;
  readonly offM?: number;
}

interface Held {
  readonly updatedTick: number;
  readonly drawnTick: number;
  readonly position: Vec3;
}

function holdingsOf(held: ReadonlyMap<EntityId, Held>): Holdings {
  return {
    size: held.size,
    updatedTick: (_, entity) => held.get(entity)?.updatedTick ?? -1,
    draw(_, entity, position) {
      Object.assign(position, held.get(entity)?.position);
      return held.get(entity)?.drawnTick ?? NaN;
    },
  };
}

/** A full client at the origin, among other bots that move by rising slowly. */
class Scene {
  readonly measurements: Measurements;
  yaw = 0;
  isAway = false;
  /** How late the server's states are. */
  lateMs = 0;
  readonly #others: readonly Other[];
  readonly #held = new Map<EntityId, Held>();
  #tick = 0;

  constructor(others: readonly Other[], bystanders = 0) {
    this.#others = others;
    this.measurements = new Measurements(layout, others.length + 1, bystanders);
    this.measurements.views.watch(others.length, 0, () => (this.isAway ? undefined : holdingsOf(this.#held)));
  }

  run(ticks: number): this {
    const { truth, views } = this.measurements;
    for (let i = 0; i < ticks; i++) {
      const tick = ++this.#tick;
      truth.put(this.#others.length, 1, tick, lanesAt({}, this.yaw));
      this.#others.forEach((other, bot) => {
        truth.put(bot, bot + 2, tick, lanesAt(positionOf(other, tick)));
        if (other.isMissing) this.#held.delete(bot + 2);
        else this.#held.set(bot + 2, heldAt(other, tick));
      });
      const nowMs = tick * TICK_MS + this.lateMs;
      truth.noteArrival(tick, nowMs);
      // The second call is in the same tick, and must take no sample.
      views.update(nowMs + 10);
      views.update(nowMs + 13);
    }
    return this;
  }

  measure(ticks: number): Measured {
    this.measurements.time.start(this.#tick * TICK_MS);
    this.run(ticks);
    this.measurements.time.stop(this.#tick * TICK_MS);
    return measuredOf([this.measurements.samples()]);
  }
}

function positionOf({ x = 0, z = 0, isStill }: Other, tick: number): Vec3 {
  return { x, y: isStill ? 0 : tick * RISE_M_PER_TICK, z };
}

function heldAt(other: Other, tick: number): Held {
  const updatedTick = tick - (other.ageTicks ?? 0);
  const drawnTick = updatedTick - 1.5;
  const position = positionOf(other, drawnTick);
  position.x += other.offM ?? 0;
  return { updatedTick, drawnTick, position };
}

test('ages and errors are grouped by rank of true distance', () => {
  const tiers = [
    { count: 110, ageTicks: 6, offM: 0.5 },
    { count: 84, ageTicks: 3, offM: 0.1 },
    { count: 16, ageTicks: 0, offM: 0 },
  ];
  const farthestFirst = tiers.flatMap((tier) => Array.from({ length: tier.count }, () => tier));
  const figures = new Scene(farthestFirst.map((tier, i) => ({ ...tier, z: 220 - i }))).run(30).measure(19);
  expect(figures.updateAgeMs).toEqual({
    closest16: { p50: 10, p99: 10 },
    closest100: { p50: 160, p99: 160 },
    all: { p50: 310, p99: 310 },
  });
  expect(figures.positionErrorM).toEqual({
    closest16: { p50: 0, p99: 0 },
    closest100: { p50: 0.1, p99: 0.1 },
    all: { p50: 0.5, p99: 0.5 },
  });
  expect(figures.visible.p50).toBe(210);
  expect(figures.viewSamples).toEqual({ total: 19 * 210, missing: 0, positions: 210, withoutTruth: 0, despawns: 0 });
});

test.each([
  [16, 'closest16'],
  [100, 'closest100'],
] as const)('the bot of rank %i is the last of %s', (rank, group) => {
  const withLate = (lateRank: number): Measured => {
    // Those that stand still take no sample, but keep their rank.
    const others = Array.from({ length: 120 }, (_, i) => ({ z: i + 1, isStill: i + 1 !== lateRank, ageTicks: 2 }));
    return new Scene(others).run(10).measure(1);
  };
  expect(withLate(rank).updateAgeMs[group].p99).toBe(110);
  expect(withLate(rank + 1).updateAgeMs[group].p99).toBeNull();
});

test('a server that runs late ages its data, even though each state is new when it comes', () => {
  const scene = new Scene([{ z: 5 }]).run(10);
  scene.lateMs = 200;
  expect(scene.measure(10).updateAgeMs.all).toEqual({ p50: 210, p99: 210 });
});

test('a missing bot ages from when it came into view, also before the measured time', () => {
  const figures = new Scene([{ z: 5, isMissing: true }]).run(4).measure(4);
  expect(figures.updateAgeMs.closest16).toEqual({ p50: 250, p99: 350 });
  expect(figures.positionErrorM.all.p50).toBeNull();
  expect(figures.viewSamples).toEqual({ total: 4, missing: 4, positions: 0, withoutTruth: 0, despawns: 0 });
});

test('a missing bot starts again from 0 when the viewer turns away and back', () => {
  const scene = new Scene([{ x: 100, isMissing: true }]);
  scene.yaw = Math.PI / 2;
  scene.run(20).yaw = -Math.PI / 2;
  scene.run(1).yaw = Math.PI / 2;
  expect(scene.measure(3).updateAgeMs.all).toEqual({ p50: 50, p99: 100 });
});

test.each([
  ['close behind', { z: -49 }, 1],
  ['far behind', { z: -51 }, 0],
  ['just inside the cone', { x: 100, z: 2 }, 1],
  ['just outside the cone', { x: 100, z: -2 }, 0],
  ['just in range', { z: 249 }, 1],
  ['out of range', { z: 251 }, 0],
  ['standing still', { z: 5, isStill: true }, 0],
])('a bot that is %s', (_, other, samples) => {
  expect(new Scene([other]).run(5).measure(1).viewSamples.total).toBe(samples);
});

test('a bot that has left the world is not expected', () => {
  const measurements = new Measurements(layout, 2);
  measurements.views.watch(0, 0, () => holdingsOf(new Map()));
  for (const tick of [1, 2]) for (const bot of [0, 1]) measurements.truth.put(bot, bot + 1, tick, lanesAt({ x: tick }));
  measurements.time.start(0);
  measurements.views.update(100);
  measurements.truth.remove(1);
  measurements.views.update(150);
  expect(measurements.views.samples().views.missing).toBe(1);
});

test('data that is older than the history has an age, and is counted as having no error', () => {
  const figures = new Scene([{ z: 5, ageTicks: 300 }]).run(400).measure(19);
  expect(figures.updateAgeMs.all.p50).toBeCloseTo(15_010, -1);
  expect(figures.viewSamples).toEqual({ total: 19, missing: 0, positions: 0, withoutTruth: 1, despawns: 0 });
});

test('a bot that vanishes while it is in sight is one despawn', () => {
  const [near, behind] = [
    { z: 5, isMissing: false },
    { z: -100, isMissing: false },
  ];
  const scene = new Scene([near, behind, { z: 6, isMissing: true }]).run(5);
  near.isMissing = behind.isMissing = true;
  expect(scene.measure(5).viewSamples).toMatchObject({ missing: 10, despawns: 1 });
});

test('a viewer that joins again has lost nothing, and waits for each bot from then', () => {
  const other = { z: 5, isMissing: false };
  const scene = new Scene([other]).run(5);
  scene.isAway = other.isMissing = true;
  scene.run(10).isAway = false;
  expect(scene.measure(3)).toMatchObject({ updateAgeMs: { all: { p99: 100 } }, viewSamples: { despawns: 0 } });
});

test("other workers' bots take up ranks, and give no samples", () => {
  const among = (closer: number): Measured => {
    const scene = new Scene([{ z: 30 }], 20);
    const worker = new Measurements(layout, 20).truth;
    for (let bot = 0; bot < 20; bot++) worker.put(bot, 100 + bot, 1, lanesAt({ z: 1 + bot }));
    scene.measurements.truth.putBystanders(worker.ownPlaces());
    for (let bot = closer; bot < 20; bot++) worker.remove(bot);
    scene.measurements.truth.putBystanders(worker.ownPlaces());
    return scene.run(5).measure(1);
  };
  expect(among(15)).toMatchObject({ updateAgeMs: { closest16: { p50: 10 } }, viewSamples: { total: 1 } });
  expect(among(16)).toMatchObject({ updateAgeMs: { closest16: { p50: null } }, viewSamples: { total: 1 } });
});
