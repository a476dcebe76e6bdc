// Random worlds, watched through bad links on thin budgets. What a viewer may get is worked out from the zone's state
// alone. A seed that fails is not pinned here: its cause gets a test in views.test.ts.
import { createHash } from 'node:crypto';
import { BitReader, BitWriter, Detail, loadWide, Random, storeWide } from '@fraynet/schema';
import { EVERYONE_GROUP, VISIBLE_TO_ALL } from '@fraynet/world';
import { expect, test } from 'vitest';
import { OVERHEAD_BYTES, placeOf, Stage } from './testing/stage.ts';

const SEEDS = Array.from({ length: 8 }, (_, i) => i + 1);
const KINDS = ['crate', 'crate', 'scout', 'scout', 'missile', 'boulder', 'spark'];
const HYSTERESIS = 1.1;
/** The first viewer is never in this group. */
const RIVALS = 2;

class RandomWorld extends Stage {
  /** It may give the rivals new orders. */
  whisper = undefined;
  #random;
  #sideM;
  /** Those that are moving, with their steps. */
  #walks = new Map();

  constructor(seed) {
    const near = { radiusM: 20, count: [6, 0, 20][seed % 3], hz: seed % 5 === 0 ? 15 : 30 };
    const tiers = { near, mid: { radiusM: 45, count: 16 }, far: { radiusM: 90, hz: 3 } };
    super({ ...tiers, allAroundM: 25, viewDegrees: seed % 2 === 0 ? 360 : 140 });
    this.#random = new Random(seed);
    this.#sideM = this.#pick([60, 150, 300]);
    this.maxBatchBytes = this.#pick([300, 1000]);
    for (let i = 0; i < 4; i++) this.#changeLink(this.watch(this.#place()));
    for (let i = 0; i < 150; i++) this.#spawn();
  }

  stir() {
    const things = [...this.things.values()];
    const sometimes = (chance, act) => this.#random.next() < chance && act(this.#pick(things));
    for (const [thing, step] of this.#walks) {
      const { x, y, z } = placeOf(thing);
      this.move(thing, { x: x + step.x, y: step.y && y + step.y, z: z + step.z });
      if (this.#random.next() < 0.03) this.#walks.delete(thing);
    }
    for (let i = 0; i < 2; i++) sometimes(0.8, (thing) => this.#walk(thing));
    for (let i = 0; i < 4; i++) sometimes(0.8, (thing) => this.#change(thing, this.#pick(things)));
    sometimes(0.2, (thing) => this.move(thing, this.#place()));
    sometimes(0.3, (thing) => this.#show(thing));
    sometimes(0.1, (thing) => this.touch(Object.assign(thing, { weight: this.#pick([1 / 8, 0.5, 1, 1.5, 8]) })));
    sometimes(0.3, (thing) => this.bang(thing, this.#pick(things)));
    const watcher = this.#pick(this.watchers);
    sometimes(0.1, () => this.#walk(watcher.self));
    sometimes(0.01, () => this.move(watcher.self, this.#place()));
    sometimes(0.1, () => this.set(watcher.self, { body: { yaw: this.#within(6) } }));
    sometimes(0.05, (thing) => (watcher.promoted = this.#pick([[], [thing.id], [thing.id, this.#pick(things).id]])));
    sometimes(0.03, () => this.#regroup(watcher));
    sometimes(0.03, () => this.#changeLink(watcher));
    sometimes(0.3, () => this.#spawn());
    sometimes(0.3, (thing) => thing.kind.name !== 'player' && (this.despawn(thing), this.#walks.delete(thing)));
    this.whisper?.();
  }

  #pick(items) {
    return items[Math.floor(this.#random.next() * items.length)];
  }

  #within(span) {
    return (this.#random.next() - 0.5) * span;
  }

  #place() {
    const y = this.#pick([undefined, undefined, this.#within(0.4), this.#within(30)]);
    return { x: this.#within(this.#sideM), y, z: this.#within(this.#sideM) };
  }

  #spawn() {
    const thing = this.spawn(this.#pick(KINDS), this.#place());
    if (this.#random.next() < 0.2) this.#show(thing);
    for (let i = 0; i < 3; i++) this.#change(thing, this.#pick([...this.things.values()]));
  }

  #walk(thing) {
    const span = this.#pick([0.03, 0.5, 1.5]);
    const y = this.#pick([undefined, undefined, this.#within(span)]);
    this.#walks.set(thing, { x: this.#within(span), y, z: this.#within(span) });
  }

  #show(thing) {
    thing.visibleTo = this.#pick([VISIBLE_TO_ALL, VISIBLE_TO_ALL, 0, 1 << 1, 1 << RIVALS]);
    this.touch(thing);
  }

  #regroup(watcher) {
    const groups = watcher === this.watchers[0] ? [0, 1 << 1] : [0, 1 << 1, 1 << RIVALS, (1 << 1) | (1 << RIVALS)];
    watcher.groups = EVERYONE_GROUP | this.#pick(groups);
  }

  #changeLink(watcher) {
    watcher.loss = this.#pick([0, 0.1, 0.4]);
    watcher.jitterTicks = this.#pick([0, 2, 12]);
    watcher.skips = this.#pick([0, 0, 0, 1, 4]);
    watcher.budgetBytes = this.#pick([40, 100, 250, 1000, 4000]);
  }

  /** Gives every field of one component, but a position, a new value. */
  #change(thing, other) {
    const { name, struct } = this.#pick(thing.kind.components);
    const number = Math.floor(this.#random.next() * 1000);
    const [sine, cosine] = [Math.sin(number), Math.cos(number)];
    const values = {
      ...{ yaw: number, rotation: { x: 0, y: sine, z: 0, w: cosine }, size: number / 100, speed: number },
      ...{ friend: other.id, owner: other.id, target: other.id },
      ...{ name: 'x'.repeat(number % 150), team: number % 3, code: number },
    };
    const fields = struct.members.filter((field) => field.name in values);
    this.set(thing, { [name]: Object.fromEntries(fields.map((field) => [field.name, values[field.name]])) });
  }
}

const isShown = (thing, { groups }) => (thing.visibleTo & groups) !== 0;

function distanceM(thing, { self }) {
  const [a, b] = [placeOf(thing), placeOf(self)];
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

function isFaced({ layout }, thing, watcher) {
  const [a, b] = [placeOf(thing), placeOf(watcher.self)];
  const offAxis = Math.acos(Math.cos(Math.atan2(a.x - b.x, a.z - b.z) - layout.player.yaw(watcher.self.lanes, 0)));
  const { allAroundM, viewDegrees } = layout.interest;
  return distanceM(thing, watcher) <= allAroundM || offAxis <= (viewDegrees * Math.PI) / 360;
}

const out = new BitWriter();

/** The entity's row as a viewer may read it at one detail, with its height rounded and not grounded. */
function rowFor({ things }, thing, watcher, detail) {
  const row = thing.lanes.slice();
  for (const { struct, at, references, groupAt } of thing.kind.components) {
    for (const lane of references) {
      const target = things.get(loadWide(row, lane));
      if (!target || !(target === watcher.self || isShown(target, watcher))) storeWide(0, row, lane);
    }
    if (groupAt !== undefined && (watcher.groups & (1 << row[groupAt])) === 0) row.fill(0, at, at + struct.laneCount);
    struct.write(out.reset(), row, at, detail);
    struct.read(new BitReader().reset(out.toBytes()), row, at, detail);
  }
  return row;
}

/** The names of the position, and of the components in `mask`, that are right at none of the details. */
function wrongParts(stage, thing, watcher, { lanes, mask }, details) {
  const { axes, components } = thing.kind;
  const rows = details.map((detail) => rowFor(stage, thing, watcher, detail));
  const place = placeOf({ kind: thing.kind, lanes });
  const isOnGround = lanes[1] === axes[1].toLane(stage.layout.groundAt(place.x, place.z), 'clamp');
  const isPlaced = rows.some((row, i) => {
    const isGrounded = isOnGround && Math.abs(place.y - placeOf(thing).y) <= axes[1].stepAt(details[i]) / 2 + 1e-9;
    return row[0] === lanes[0] && row[2] === lanes[2] && (row[1] === lanes[1] || isGrounded);
  });
  const wrong = components.filter(({ index, at, struct }) => {
    const isSame = (row) =>
      row.every((lane, i) => i < Math.max(at, 3) || i >= at + struct.laneCount || lane === lanes[i]);
    return mask & (1 << index) && !rows.some(isSame);
  });
  return [...(isPlaced ? [] : ['position']), ...wrong.map(({ name }) => name)];
}

/** What the last send held that the viewer may not have, or that is not true. */
function faultsOfSend(stage, watcher) {
  const { ids } = stage.views.mirror.store;
  const faults = [];
  watcher.forEachUpdate((update) => {
    const thing = stage.things.get(ids[update.handle]);
    const fail = (what) => faults.push(`${watcher.self.id} is sent ${what} of ${thing?.id}, detail ${update.detail}`);
    if (!thing || (update.id !== 0 && update.id !== thing.id)) return fail('the wrong id');
    if (!isShown(thing, watcher)) fail('the hidden state');
    const isInReach = distanceM(thing, watcher) <= HYSTERESIS * stage.layout.interest.far.radiusM + 1e-9;
    if (!isInReach && !(update.detail === Detail.near && watcher.promoted.includes(thing.id)))
      fail('the distant state');
    for (const part of wrongParts(stage, thing, watcher, update, [update.detail])) fail(`the wrong ${part}`);
  });
  if (watcher.sent.some(({ length }) => length > stage.maxBatchBytes)) faults.push('a batch is too large');
  return faults;
}

/** How a view of a world at rest differs from it. */
function faultsOfView(stage, watcher) {
  const { interest } = stage.layout;
  const faults = [];
  const fail = (id, what) => faults.push(`for ${watcher.self.id}, ${id} ${what}`);
  for (const id of watcher.view.remotes.keys()) if (!stage.things.has(id)) fail(id, 'is gone, but held');
  for (const thing of stage.things.values()) {
    const { id, kind } = thing;
    const remote = watcher.view.remotes.get(id);
    const isPromoted = watcher.promoted.includes(id);
    const isAllowed = thing !== watcher.self && isShown(thing, watcher);
    if (isAllowed && isPromoted && remote?.detail !== Detail.near) fail(id, 'is promoted, but not near');
    if (!remote) {
      const isInView = distanceM(thing, watcher) < interest.far.radiusM && isFaced(stage, thing, watcher);
      if (isAllowed && isInView && kind.countAt[Detail.far] > 0) fail(id, 'is in view, but not held');
      continue;
    }
    const { detail, newest } = remote;
    const tier = watcher.tierOf(thing);
    if (!isAllowed) fail(id, 'is hidden, but held');
    if (!isPromoted && distanceM(thing, watcher) > HYSTERESIS * interest[tier].radiusM) fail(id, `is beyond ${tier}`);
    // An entity that falls to the far tier keeps its finer values until a page brings others.
    const details = detail === Detail.far ? [Detail.far, Detail.mid, Detail.near] : [detail];
    for (const part of wrongParts(stage, thing, watcher, { lanes: newest, mask: kind.maskAt[detail] }, details))
      fail(id, `has the wrong ${part} in ${tier}`);
    if (kind.components.some(({ name, index }) => index < kind.countAt[detail] !== Boolean(remote.entity[name])))
      fail(id, `shows other components than ${tier} has`);
    if ([0, 1, 2].some((axis) => Math.abs(remote.lanes[axis] - newest[axis]) > 1e-6))
      fail(id, `is drawn away from its place in ${tier}`);
  }
  return [...faults, ...faultsOfTiers(stage, watcher)];
}

/** No tier is over its count, and none leaves out an entity that should have won a place. */
function faultsOfTiers(stage, watcher) {
  const others = [...stage.things.values()].filter((one) => one !== watcher.self && !watcher.promoted.includes(one.id));
  const detailOf = ({ id }) => watcher.view.remotes.get(id)?.detail ?? Infinity;
  const rankOf = (thing) => distanceM(thing, watcher) / thing.weight;
  return ['near', 'mid'].flatMap((tier) => {
    const { count, radiusM } = stage.layout.interest[tier];
    const members = others.filter((thing) => detailOf(thing) === Detail[tier]);
    const edge = members.length < count ? Infinity : Math.max(...members.map(rankOf)) / HYSTERESIS - 0.01;
    const wronged = others
      .filter((thing) => detailOf(thing) > Detail[tier] && thing.kind.countAt[Detail[tier]] > 0)
      .filter((thing) => isShown(thing, watcher) && isFaced(stage, thing, watcher))
      .filter((thing) => distanceM(thing, watcher) < radiusM && rankOf(thing) < edge);
    const faults = wronged.map(({ id }) => `for ${watcher.self.id}, ${id} has no place in ${tier}`);
    return members.length > count ? [`${watcher.self.id} has ${members.length} in ${tier}`] : faults;
  });
}

test.each(SEEDS)('no batch holds what its viewer may not have, and at rest every view is right: seed %i', (seed) => {
  const world = new RandomWorld(seed);
  const check = (faultsOf) => {
    const faults = world.watchers.flatMap((watcher) => faultsOf(world, watcher));
    if (faults.length > 0) throw new Error(`at tick ${world.tick}: ${faults.join('; ')}`);
  };
  const usedSlots = new Set();
  const run = (ticks, act) => {
    for (let i = 0; i < ticks; i++) {
      world.run(1, act);
      check(faultsOfSend);
      world.views.mirror.store.ids.forEach((id, slot) => id !== 0 && usedSlots.add(slot));
    }
  };
  for (let round = 0; round < 3; round++) {
    run(120, () => world.stir());
    run(30);
    for (const watcher of world.watchers)
      Object.assign(watcher, { loss: 0, skips: 0, budgetBytes: Math.max(250, watcher.budgetBytes) });
    run(300);
    check(faultsOfView);
  }
  expect(usedSlots.size, 'handles have been used again').toBeLessThan(Math.max(...world.things.keys()));
});

test.each(SEEDS.slice(0, SEEDS.length / 2))('not a bit tells when a withheld component changes: seed %i', (seed) => {
  const [calm, busy] = [false, true].map((hasSecrets) => {
    const world = new RandomWorld(seed);
    const random = new Random(seed);
    const hashes = world.watchers.map(() => createHash('sha256'));
    world.whisper = () => {
      // When others look at an entity can decide whether a record repeats its tail. On good links, that does not vary.
      for (const watcher of world.watchers.slice(1))
        Object.assign(watcher, { groups: watcher.groups | (1 << RIVALS), budgetBytes: 9000, loss: 0, jitterTicks: 0 });
      for (const thing of hasSecrets ? world.things.values() : [])
        for (const { name, groupAt } of thing.kind.components)
          if (groupAt !== undefined && thing.lanes[groupAt] === RIVALS && random.next() < 0.2)
            world.set(thing, { [name]: { code: world.tick } });
    };
    for (let i = 0; i < 300; i++) {
      world.run(1, () => world.stir());
      world.watchers.forEach(({ sent }, i) => sent.forEach((bytes) => hashes[i].update(bytes)));
    }
    return hashes.map((hash) => hash.digest('hex'));
  });
  expect(busy[0]).toBe(calm[0]);
  expect(busy, 'the rivals are told').not.toEqual(calm);
});

test.each([100, 250, 1500])('a budget of %i bytes a send holds over time', (budgetBytes) => {
  const world = new RandomWorld(2);
  const [watcher] = world.watchers;
  let spentBytes = 0;
  world.run(300, () => {
    spentBytes += watcher.sentBytes + OVERHEAD_BYTES * watcher.sent.length;
    world.stir();
    Object.assign(watcher, { budgetBytes, skips: 0 });
  });
  // A send may overdraw by an item for each section, which later sends pay back.
  expect(spentBytes).toBeLessThan(300 * budgetBytes + world.maxBatchBytes);
});
