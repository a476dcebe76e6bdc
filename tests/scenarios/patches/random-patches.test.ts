// Random schemas and edits, through an upgrade, a rollback and an upgrade, with play before, between and after, and with
// old and new zones side by side. A model remembers what was last written to each field, whatever that is called by now.
import { Random } from '@fraynet/schema';
import { q, timer } from 'fraynet';
import { convert, rename } from 'fraynet/server';
import { afterAll, expect, it } from 'vitest';
import { clusterOf, count, onServer, version } from './versions.ts';

const SEEDS = Number(process.env.FRAYNET_PATCH_SEEDS ?? 20);
const KINDS = ['player', 'chest'];
const ITEMS = 3;

/** A field has a `size`, and holds a whole number up to that, which each sort shows in its own way. */
const names = (size) => Array.from({ length: size + 1 }, (_, i) => `choice${i}`);
const SORTS = {
  number: { field: (size, scale) => q.uint({ max: size * scale }), show: (n, scale) => n * scale },
  wide: { field: (size) => q.uint({ max: size * 2 ** 40 }), show: (n) => n * 2 ** 40 },
  float: { field: (size) => q.float({ step: 0.25, min: -size / 4, max: 0 }), show: (n) => -n / 4 + 0 },
  choice: { field: (size) => q.enum(names(size)), show: (n) => `choice${n}` },
  text: { field: (size) => q.string({ max: size }), show: (n) => 'x'.repeat(n) },
  bytes: { field: (size) => q.bytes({ max: size }), show: (n) => new Uint8Array(n).fill(n) },
  list: { field: (size) => q.array(q.bool(), { max: size }), show: (n) => Array(n).fill(true) },
};
const fieldOf = ({ sort, size, scale }) => SORTS[sort].field(size, scale);
const shownIn = ({ sort, scale }, n) => SORTS[sort].show(n, scale);
/** A field lies in its component, in a struct there, or in each item of an array there. */
const PLACES = { plain: '', nested: '.inner', items: '.items[]' };
const holderOf = ({ kind, component, place }) => `entities.${kind}.${component}${PLACES[place]}`;

function randomPatch(random) {
  const pick = (list) => list[Math.floor(random.next() * list.length)];
  let lastKey = 0;
  const newField = (components) => ({
    key: ++lastKey,
    name: `field${lastKey}`,
    kind: pick(KINDS),
    component: pick(components),
    place: pick(Object.keys(PLACES)),
    sort: pick([...Object.keys(SORTS), 'number']),
    size: 8,
    scale: 1,
  });
  const old = Array.from({ length: 8 }, () => newField(['a', 'b']));
  const steps = [];
  const edits = {
    keep: (field) => field,
    remove: () => [],
    add: (field) => [field, newField(['a', 'b', 'c'])],
    renameUndeclared: (field) => ({ ...field, key: ++lastKey, name: `field${lastKey}` }),
    rename: (field) => {
      steps.push(rename(`${holderOf(field)}.${field.name}`, `new${field.key}`));
      return { ...field, name: `new${field.key}` };
    },
    move: (field) => {
      if (field.place === 'items') return field;
      const moved = { ...field, component: 'c', place: 'plain' };
      steps.push(rename(`${holderOf(field)}.${field.name}`, `${holderOf(moved)}.${field.name}`));
      return moved;
    },
    widen: (field) => ({ ...field, size: 9 }),
    narrow: (field) => ({ ...field, size: 7 }),
    convert: (field) => {
      if (field.sort !== 'number') return field;
      const [scaled, { name }] = [{ ...field, scale: 100 }, field];
      const up = (values) => ({ [name]: 100 * values[name] });
      steps.push(convert(holderOf(field), { from: { [name]: fieldOf(field) }, to: { [name]: fieldOf(scaled) }, up }));
      return scaled;
    },
  };
  const next = old.flatMap((field) => pick(Object.values(edits))(field));
  const migrations = Object.fromEntries(steps.map((step, i) => [i + 1, step]));
  const all = [...next, ...old.filter(({ key }) => !next.some((field) => field.key === key))];
  // A new grid stops every zone first, and otherwise they change one by one.
  const columns = random.next() < 0.25 ? 3 : 2;
  return [
    { fields: old, columns: 2 },
    { fields: next, columns, migrations, hasTimer: true },
    { fields: all.map((field) => ({ ...field, size: 9 })), columns, migrations, hasTimer: true },
  ];
}

function serverOf(build, system) {
  const partsOf = (kind) => {
    const own = build.fields.filter((field) => field.kind === kind);
    const componentOf = (name) => {
      const at = (place) =>
        Object.fromEntries(
          own.filter((it) => it.component === name && it.place === place).map((it) => [it.name, fieldOf(it)]),
        );
      const items = q.array(q.struct({ slot: q.uint({ max: ITEMS }), ...at('items') }), { length: ITEMS });
      return [name, onServer({ ...at('plain'), inner: q.struct(at('nested')), items })];
    };
    const bells = onServer({ rung: count });
    return { bells, ...Object.fromEntries([...new Set(own.map(({ component }) => component))].map(componentOf)) };
  };
  const game = {
    regions: { columns: build.columns, rows: 1, sizeM: 100 },
    timers: build.hasTimer ? { bell: timer() } : {},
  };
  const server = {
    migrations: build.migrations,
    systems: [(world) => system(build, world)],
    timers: build.hasTimer ? { bell: (_world, { bells }) => void bells.rung++ } : {},
  };
  return version({ player: partsOf('player'), chest: partsOf('chest'), game, server });
}

function read(entity, { component, place, name }) {
  const part = entity[component];
  return place === 'items' ? part.items[1][name] : (place === 'nested' ? part.inner : part)[name];
}

function write(entity, { component, place, name }, value) {
  const part = entity[component];
  if (place === 'items')
    part.items = part.items.map((item, slot) => ({ ...item, slot, ...(slot === 1 && { [name]: value }) }));
  else (place === 'nested' ? part.inner : part)[name] = value;
}

const totals = { checked: 0, mixed: 0, refusedLogins: 0, refusedRegions: 0, finished: 0 };

it.each(Array.from({ length: SEEDS }, (_, i) => i + 1))(
  'every value ends as it was last written, or is refused by name (seed %i)',
  async (seed) => {
    const random = new Random(seed);
    const builds = randomPatch(random);
    /** By account or id, and then by the field's key. */
    const written = new Map();
    const [wrong, bells, seenBuilds] = [[], { set: 0 }, new Set()];
    let [isPlaying, isRecovering] = [false, false];
    let checkedOwners = new Set();

    function system(build, world) {
      seenBuilds.add(build);
      for (const entity of world.tick % 4 === 0 ? [...world.all('player'), ...world.all('chest')] : []) {
        const owner = world.playerOf(entity)?.account ?? entity.id;
        const values = written.get(owner) ?? written.set(owner, new Map()).get(owner);
        checkedOwners.add(owner);
        for (const field of build.fields.filter(({ kind }) => kind === entity.kind)) {
          const [found, expected] = [read(entity, field), shownIn(field, values.get(field.key) ?? 0)];
          if (String(found) !== String(expected)) wrong.push({ owner, field, found, expected });
          totals.checked++;
          if (!isPlaying || random.next() > 0.1) continue;
          values.set(field.key, Math.floor(random.next() * (field.size + 1)));
          write(entity, field, shownIn(field, values.get(field.key)));
        }
        if (isPlaying && random.next() < 0.3) entity.body.position.x = 160 * random.next() - 80;
        if (isPlaying && build.hasTimer && random.next() < 0.05)
          bells.set += Number(world.after(3, 'bell', entity) > 0);
      }
    }

    /** A refusal must name a field whose value is too large for some build, or that has been converted. */
    function onError({ cause, message }) {
      const isNamed = (field) => cause.field?.replace(/\[\d+\]/, '[]') === `${holderOf(field)}.${field.name}`;
      const values = written.get(cause.account ?? cause.entity);
      const isJust = (field) =>
        values.get(field.key) > field.size ||
        builds[1].fields.some((it) => it.key === field.key && it.scale !== field.scale);
      if (!builds.some(({ fields }) => fields.some((field) => isNamed(field) && isJust(field)))) wrong.push(message);
      if (cause.region === undefined) totals.refusedLogins++;
      else if (message.includes('take a region') && !isRecovering) throw new RangeError('a region is refused');
    }

    const servers = builds.map((build) => serverOf(build, system));
    const { cluster } = clusterOf(servers[0], { seed, zones: 2, onError });
    await cluster.arrange((world) => [-50, 50].map((x) => world.spawn('chest', { body: { position: { x } } })));
    const players = new Map();
    async function joinAll() {
      for (const account of ['ann', 'bob', 'cat']) {
        if (players.has(account)) continue;
        await cluster.join({ account }).then(
          (player) => void [players.set(account, player), player.client.closed.then(() => players.delete(account))],
          (error) => expect(error.message).toMatch(/does not fit this version|a region is refused/),
        );
      }
    }
    async function play() {
      await joinAll();
      seenBuilds.clear();
      isPlaying = true;
      await cluster.run(800);
      isPlaying = false;
      totals.mixed += Number(seenBuilds.size > 1);
      await cluster.run(1200);
      if (random.next() < 0.3) await cluster.killZone();
      for (const { client } of players.values()) if (random.next() < 0.5) client.close();
      await cluster.run(200);
    }

    try {
      await play();
      for (const server of [servers[1], servers[0], servers[1]]) {
        for (const zones of builds[1].columns === 2 ? [1, 2] : [2]) {
          await cluster.upgrade(server, { zones });
          await play();
        }
      }
      totals.finished++;
    } catch (error) {
      if (error.message !== 'a region is refused') throw error;
      totals.refusedRegions++;
    }

    // The last build has room for every field of the other two.
    [isPlaying, isRecovering] = [false, true];
    await cluster.upgrade(servers[2]);
    await joinAll();
    checkedOwners = new Set();
    await cluster.run(3500);
    const rung = KINDS.flatMap((kind) => cluster.all(kind)).reduce((sum, it) => sum + it.bells.rung, 0);
    expect([wrong.slice(0, 3), checkedOwners.size, rung]).toEqual([[], 5, bells.set]);
  },
);

afterAll(() => {
  // The seeds must between them have met each case.
  expect(Object.entries(totals).filter(([, count]) => count < 2)).toEqual([]);
});
