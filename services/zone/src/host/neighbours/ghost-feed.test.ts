import { component, defineGame, layoutOf, q, Random } from '@fraynet/schema';
import { expect, test } from 'vitest';
import { RegionState } from '../../region/region-state.ts';
import { GhostFeed } from './ghost-feed.ts';

const parts = { body: component({ position: q.vec3({ step: 1 }) }), look: component({ paint: q.uint({ max: 999 }) }) };
const regions = { columns: 2, rows: 1, sizeM: 500, borderM: 20 };
const layout = layoutOf(defineGame({ regions, entities: { player: parts, crate: parts }, input: {}, step() {} }));
const stateOf = (region: number) => new RegionState(layout, { region, epoch: 1, tick: 1000, seed: 1 });

/** The west region lists its crates for the east one, over a bus on which `delaysOf` gives each message's copies. */
class Pair {
  west = stateOf(0);
  east = stateOf(1);
  feed = new GhostFeed(this.west, 1);
  delaysOf = (): number[] => [0];
  #ack = 0;
  #underWay: { dueTick: number; arrive(): void }[] = [];

  get crates() {
    return [...this.west.entities.byKind[1]];
  }

  spawn(x: number) {
    return this.west.entities.spawn(layout.kinds.named('crate'), { body: { position: { x } } });
  }

  /** Returns the tick's list. */
  tick(act = (): unknown => undefined) {
    const tick = (this.east.time.tick = ++this.west.time.tick);
    this.east.ghosts.expire(tick);
    this.west.time.isRunning = true;
    act();
    this.west.time.isRunning = false;
    this.west.entities.locateMoved();
    const list = { from: 0, tick, despawned: this.west.takeDespawned(), ...this.feed.next(Infinity) };
    if (this.feed.hasNews) this.#send(() => this.#receive(list));
    const ack = this.#ack;
    this.#send(() => (this.feed.ackedTick = ack));
    const due = this.#underWay.filter(({ dueTick }) => dueTick <= tick);
    this.#underWay = this.#underWay.filter(({ dueTick }) => dueTick > tick);
    for (const { arrive } of due) arrive();
    return list;
  }

  run(ticks: number): void {
    for (let i = 0; i < ticks; i++) this.tick();
  }

  expectAgreement(): void {
    const shown = (entities) => entities.map(({ id, body, look }) => [id, body.position.x, look.paint]).sort();
    const near = this.crates.filter(({ body }) => body.position.x >= -layout.regions.ghostM);
    expect(shown([...this.east.ghosts.all()].map(({ entity }) => entity))).toEqual(shown(near));
  }

  #send(arrive: () => void): void {
    for (const delay of this.delaysOf()) this.#underWay.push({ dueTick: this.west.tick + delay, arrive });
  }

  #receive(list): void {
    const { ghosts } = this.east;
    if (ghosts.isOvertaken(list)) return;
    this.#ack = ghosts.applyRows(list, undefined) ? list.tick : 0;
    ghosts.applyNews(list);
  }
}

function restingPair(): Pair {
  const pair = new Pair();
  pair.tick(() => Array.from({ length: 100 }, (_, i) => pair.spawn(-i / 2)));
  pair.run(5);
  return pair;
}

test('a list has no row for a ghost at rest, and the ghost stays', () => {
  const pair = restingPair();
  pair.run(200);
  expect(pair.tick()).toMatchObject({ ghosts: { length: 0 }, ghostsLeft: [] });
  expect(pair.tick(() => (pair.crates[3].look.paint = 7)).ghosts.length).toBeLessThan(32);
  pair.expectAgreement();
});

test.each([
  ['a long silence', (pair) => ((pair.delaysOf = () => []), pair.run(100), expect(pair.east.ghosts.size).toBe(0))],
  ['a new owner of the neighbour', (pair) => (pair.east = stateOf(1))],
  ['a new owner of the region', (pair) => (pair.feed = new GhostFeed(pair.west, 1))],
])('ghosts at rest are listed again after %s', (_, mishap) => {
  const pair = restingPair();
  mishap(pair);
  pair.delaysOf = () => [0];
  pair.tick(() => (pair.crates[0].body.position.x = -100));
  pair.run(10);
  pair.expectAgreement();
});

test.each([1, 2, 3, 4, 5, 6])('ghosts come right after lists and acks are lost, doubled and late (seed %i)', (seed) => {
  const random = new Random(seed);
  const below = (limit: number) => Math.floor(random.next() * limit);
  const pair = restingPair();
  for (let round = 0; round < 20; round++) {
    pair.delaysOf = () => Array.from({ length: below(3) }, () => below(round % 2 ? 8 : 2));
    for (let i = below(50); i > 0; i--) {
      pair.tick(() => {
        const crate = pair.crates[below(pair.crates.length)];
        if (i % 3 === 0) crate.look.paint = below(999);
        else if (i % 3 === 1) crate.body.position.x = -below(50);
        else pair.west.entities.despawn(crate);
        if (!crate.alive) pair.spawn(-below(50));
      });
    }
    pair.delaysOf = () => [1];
    pair.run(25);
    pair.expectAgreement();
  }
});
