import { component, defineGame, layoutOf, q, Random } from '@fraynet/schema';
import { rayOf, type Placing } from '@fraynet/world';
import { expect, test } from 'vitest';
import { RegionState } from '../region-state.ts';

const body = component({ position: q.vec3({ step: 0.01 }) });
const layout = layoutOf(defineGame({ entities: { player: { body }, runner: { body } }, input: {}, step() {} }));

/** A crowd in a square of 30 m, in which some rest, and a few teleport or are replaced in each tick. */
function crowd(random: Random) {
  const state = new RegionState(layout, { region: 0, epoch: 1, tick: 100, seed: 1 });
  const { entities, history, time } = state;
  const anywhere = () => ({ x: 30 * random.next(), y: 0, z: 30 * random.next() });
  const spawn = () => entities.spawn(layout.kinds.named('runner'), { body: { position: anywhere() } });
  time.isRunning = true;
  const runners = Array.from({ length: 400 }, spawn);
  const tick = (): void => {
    entities.locateMoved();
    history.record(time.tick, time.tick++ - 15);
    runners.forEach((runner, i) => {
      const luck = random.next();
      if (luck < 0.01) runner.body.position = anywhere();
      else if (i % 4 > 0) runner.body.position[i % 2 ? 'x' : 'z'] += 0.2 * Math.sin(i + time.tick / 20);
      if (luck < 0.99) return;
      entities.despawn(runner);
      runners[i] = spawn();
    });
    entities.locateMoved();
  };
  return { state, runners, tick, anywhere };
}

test('narrowing a shot down loses none of those that it would have hit', () => {
  const random = new Random(1);
  const { state, tick, anywhere } = crowd(random);
  const { history, queries } = state;
  let [hits, placedOfAll, placedOfFew] = [0, 0, 0];
  for (let shot = 0; shot < 300; shot++) {
    if (shot % 5 === 0) tick();
    const toTick = state.tick - 10 * random.next();
    const ray = rayOf({
      origin: anywhere(),
      direction: { x: random.next() - 0.5, y: 0, z: 0.3 },
      rangeM: 30,
      radiusM: 0.5,
    });
    const placing = (count: () => void, narrow: Placing['narrow']): Placing => ({
      slackM: history.slackSince(toTick - 9),
      narrow,
      place: (slot, position) => (count(), history.readPosition(slot, toTick - (slot % 4) * 3, position), true),
    });
    const all = queries.find(
      ray,
      undefined,
      placing(
        () => placedOfAll++,
        () => undefined,
      ),
    );
    const few = placing(
      () => placedOfFew++,
      (...given) => history.narrow(...given, toTick - 9, toTick),
    );
    expect(queries.find(ray, undefined, few)).toEqual(all);
    hits += all.length;
  }
  expect(hits).toBeGreaterThan(1000);
  expect(placedOfFew / placedOfAll).toBeLessThan(0.7);
});

test('a position lies between two frames, stays put before a teleport, and is the first known before a spawn', () => {
  const state = new RegionState(layout, { region: 0, epoch: 1, tick: 100, seed: 1 });
  const { entities, history } = state;
  state.time.isRunning = true;
  history.record(100, 0);
  const runner = entities.spawn(layout.kinds.named('runner'), {});
  [1, 2, 50, 50].forEach((x, i) => {
    runner.body.position.x = x;
    entities.locateMoved();
    history.record(101 + i, 0);
  });
  const xAt = (tick: number): number => {
    const position = { x: 0, y: 0, z: 0 };
    history.readPosition(0, tick, position);
    return position.x;
  };
  expect([90, 100.5, 101.25, 102.9, 103, 200].map(xAt)).toEqual([1, 1, 1.25, 2, 50, 50]);
  expect([102.9, 103].map((tick) => history.isStillSince(0, tick))).toEqual([false, true]);
});
