import { describe, expect, test } from 'vitest';
import { DefinitionError } from '../errors.ts';
import { q } from '../fields/q.ts';
import { command, component, effect, event, task, timer, transfer } from './declarations.ts';
import { defineGame, layoutOf } from './define-game.ts';

const position = q.vec3({ step: 0.01 });
const hp = q.uint({ max: 100 });
const body = component({ position }, { upTo: 'far' });

const regions = { columns: 2, rows: 1, sizeM: 100 };
const shout = event({}, { reliable: true, audience: { withinM: 51 } });

const layoutWith = (options = {}) =>
  layoutOf(defineGame({ entities: { player: { body } }, input: {}, step() {}, ...options }));
const player = (components: object) => ({ entities: { player: { body, ...components } } });
const many = (count: number, value: unknown) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, value]));

describe('a kind', () => {
  test('has the position first, then its components from the farthest reach to the shortest', () => {
    const kind = layoutWith({
      entities: {
        player: {
          secret: component({ hp }, { upTo: 'server' }),
          wallet: component({ payee: q.entity() }, { upTo: 'owner' }),
          body: component({ hp, position }, { upTo: 'mid' }),
          banner: component({ hp }, { upTo: 'far' }),
        },
      },
    }).player;
    expect(kind.components.map(({ name, at }) => `${name} ${at}`).join()).toBe('body 0,banner 4,wallet 5,secret 7');
    expect(kind.components[0].struct.members[0].name).toBe('position');
    // The banner goes no farther than the position does.
    expect(kind).toMatchObject({ countAt: [3, 2, 2, 0], maskAt: [7, 3, 3, 0], sentLanes: 7, referenceMask: 4 });
  });

  test('keeps that order when names are numbers, which JavaScript lists first', () => {
    const kind = layoutWith(player({ body: component({ position, 1: hp }), 2: component({ hp }) })).player;
    const lanes = new Int32Array(5);
    kind.struct.patch({ body: { position: { x: 1, y: 2, z: 3 }, 1: 4 }, 2: { hp: 5 } }, lanes, 0);
    expect([...lanes]).toEqual([100, 200, 300, 4, 5]);
    expect(kind.components.map(({ at }) => at)).toEqual([0, 4]);
  });

  test('is patched at any depth, and a misspelt name is refused', () => {
    const { struct } = layoutWith().player;
    const lanes = Int32Array.of(1, 2, 3);
    struct.patch({ body: { position: { x: undefined, y: 5 } } }, lanes, 0);
    expect([...lanes]).toEqual([1, 500, 3]);
    expect(() => struct.patch({ body: { postion: {} } }, lanes, 0)).toThrow('body.postion is not one of position');
  });

  test.each([
    [{ yaw: q.angle({ bits: 16 }) }, { yaw: 1 }, expect.closeTo(1, 2)],
    [{ rotation: q.quaternion() }, { rotation: { x: 0, y: Math.sin(1), z: 0, w: Math.cos(1) } }, expect.closeTo(2, 2)],
    [{ yaw: hp }, { yaw: 1 }, NaN],
  ])('faces where its yaw or rotation says (%#)', (fields, values, yaw) => {
    const kind = layoutWith(player({ body: component({ position, ...fields }) })).player;
    const lanes = new Int32Array(16);
    kind.struct.patch({ body: values }, lanes, 5);
    expect(kind.yaw(lanes, 5)).toEqual(yaw);
  });
});

test('default radii give way to those that a game sets, and rates become counts of sends', () => {
  const radii = (interest: object) => {
    const { near, mid, far } = layoutWith({ interest }).interest;
    return [near.radiusM, mid.radiusM, far.radiusM];
  };
  expect(radii({})).toEqual([50, 150, 250]);
  expect(radii({ far: { radiusM: 30 } })).toEqual([30, 30, 30]);
  expect(radii({ near: { radiusM: 400 } })).toEqual([400, 400, 400]);
  expect(layoutWith({ tickHz: 60, sendHz: 20 })).toMatchObject({
    ticksPerSend: 3,
    interest: { near: { everySends: 1 }, mid: { everySends: 2 }, far: { everySends: 10 } },
  });
});

test('names that every object inherits work as any other, and sections may be undefined', () => {
  const layout = layoutWith({
    entities: { player: { body }, constructor: { body, valueOf: component({ toString: hp, constructor: hp }) } },
    commands: { toString: command({ constructor: hp }) },
    events: undefined,
  });
  const views = layout.kinds.named('constructor').views({ lanes: Int32Array.of(0, 0, 0, 1, 2), base: 0 }, 2);
  expect(JSON.stringify(views.valueOf)).toBe('{"toString":1,"constructor":2}');
  expect([...layout.commands.named('toString').payload.store({ constructor: 3 })]).toEqual([3]);
  expect(() => layout.commands.named('constructor')).toThrow('no command "constructor"; it has toString');
});

describe('the schema hash', () => {
  const base = { input: { lean: q.int({ min: -1, max: 1 }) }, commands: { buy: command({ hp }) } };
  const hashWith = (change: object) => layoutWith({ ...base, ...change }).hash;

  test('differs with anything that changes what the wire means', () => {
    const hashes = [
      {},
      { tickHz: 60 },
      { sendHz: 15 },
      { interest: { far: { radiusM: 900 } } },
      { input: { lean: q.int({ min: -1, max: 2 }) } },
      // The same bits, but a float is let go in a gap, which both sides must predict alike.
      { input: { lean: q.float({ step: 1, max: 1 }) } },
      { input: { lean: q.bool() } },
      { input: { lean: q.press() } },
      { commands: { sell: command({ hp }) } },
      { commands: { buy: command({ hp }, { returns: hp }) } },
      { events: { hit: event({}) } },
      { entities: { player: { body }, npc: { body } } },
      player({ health: component({ hp }) }),
      player({ health: component({ hp }, { upTo: 'mid' }) }),
      player({ body: component({ position: q.vec3({ step: 0.01, far: { step: 1 } }) }, { upTo: 'far' }) }),
    ].map(hashWith);
    expect(new Set(hashes).size).toBe(hashes.length);
    expect(hashes[0]).toMatch(/^[0-9a-f]{16}$/);
  });

  test('stays the same with what only the server knows', () => {
    const hashes = [
      { entities: { player: { brain: component({ hp }, { upTo: 'server' }), body } } },
      { timers: { respawn: timer({ hp }) }, tasks: { save: task({ hp }) } },
      { commands: { buy: command({ hp }, { perSecond: 1 }) } },
      { interest: { near: { count: 8 }, viewDegrees: 360 } },
    ].map(hashWith);
    expect(new Set(hashes)).toEqual(new Set([hashWith({})]));
  });
});

test.each([
  ['defineGame has an unknown key "tickRate"', { tickRate: 30 }],
  ['tickHz must be a whole number from 10 to 120, not 121', { tickHz: 121 }],
  ['sendHz must be a whole number from 10 to 120, not 5', { tickHz: 120, sendHz: 5 }],
  ['20 does not divide 30', { sendHz: 20 }],
  ['interest.far.radiusM must be a number from 1 to 10000, not "1km"', { interest: { far: { radiusM: '1km' } } }],
  ['interest.mid.radiusM must be a number from 90', { interest: { near: { radiusM: 90 }, mid: { radiusM: 80 } } }],
  ['interest.far has an unknown key "count"', { interest: { far: { count: 9 } } }],
  ['entities must be an object, not undefined', { entities: undefined }],
  ['needs a kind named player', { entities: { npc: { body } } }],
  ['entities has 257 kinds', { entities: { player: { body }, ...many(256, { body }) } }],
  ['entities.player.health must be made by component()', player({ health: { hp } })],
  ['entities.player.health must be an object, not undefined', player({ health: component(undefined) })],
  ['every entity has its own id', player({ id: component({ hp }) })],
  ['nothing can be named __proto__', player({ ['__proto__']: component({ hp }) })],
  ['has 30 components; the most is 29', player(many(29, component({ hp })))],
  ['named position, and has 0', player({ body: component({ position: hp }) })],
  ['named position, and has 2', player({ shadow: body })],
  ["cannot be upTo: 'server'", player({ body: component({ position }, { upTo: 'server' }) })],
  ['at most 880 fit a datagram', player({ bio: component({ text: q.string({ max: 880 }) }) })],
  ['input must be an object, not undefined', { input: undefined }],
  ['input can need 81 bytes', { input: { chat: q.string({ max: 80 }) } }],
  ['input can need 65 bytes', { input: many(257, q.bool()) }],
  ['step must be a function, not undefined', { step: undefined }],
  ['commands must be an object, not an array', { commands: [] }],
  ['commands: nothing can be named __proto__', { commands: { ['__proto__']: command({}) } }],
  ['commands.buy must be made by command()', { commands: { buy: event({}) } }],
  ['timers.wait: hp must be a field', { timers: { wait: timer({ hp: 5 }) } }],
  ['regions must be an object, not 4', { regions: 4 }],
  ['regions.columns must be', { regions: { ...regions, columns: 0 } }],
  ['events.shout is reliable and reaches 51 m, beyond regions.borderM of 50', { regions, events: { shout } }],
  ['effects.hit must be made by effect()', { effects: { hit: transfer({}) } }],
  ['effects.hit: hp must be a field', { effects: { hit: effect({ hp: 5 }) } }],
  ['transfers.pay must be made by transfer()', { transfers: { pay: effect() } }],
  ['transfers.pay must be an object, not undefined', { transfers: { pay: transfer() } }],
  ['make it reliable', { events: { map: event({ tiles: q.bytes({ max: 880 }) }) } }],
])('defineGame refuses with: %s', (text, options) => {
  expect(() => layoutWith(options)).toThrow(DefinitionError);
  expect(() => layoutWith(options)).toThrow(text);
});

test.each([
  ['component: upTo must be one of', () => component({}, { upTo: 'all' })],
  ['component has an unknown key "upto"', () => component({}, { upto: 'far' })],
  ['command: returns must be a field', () => command({}, { returns: { hp } })],
  ['command: perSecond must be', () => command({}, { perSecond: 0 })],
  ['event: audience, unless it is { withinM }, must be', () => event({}, { audience: 'all' })],
  ['event: audience.withinM must be', () => event({}, { audience: {} })],
  ['task: returns must be a field', () => task({}, { returns: null })],
])('a declaration refuses with: %s', (text, declare) => {
  expect(declare).toThrow(DefinitionError);
  expect(declare).toThrow(text);
});

test('an event may reach beyond the border if it is unreliable, or if there is one region', () => {
  const whisper = event({}, { audience: { withinM: 51 } });
  expect(layoutWith({ regions, events: { whisper } }).events.names).toEqual(['whisper']);
  expect(layoutWith({ events: { shout } }).events.names).toEqual(['shout']);
});

test.each([
  ['regions', { regions }, ['clusterHash', 'viewHash']],
  ["a server's component", player({ brain: component({ hp }, { upTo: 'server' }) }), []],
  ['a sent component', player({ health: component({ hp }) }), ['hash', 'clusterHash', 'viewHash']],
  ['effects and transfers', { effects: { hit: effect({ hp }) }, transfers: { pay: transfer({ hp }) } }, []],
])('adding %s changes only the hashes that cover it', (_, options, changed) => {
  expect(hashesThatDiffer({}, options)).toEqual(changed);
});

function hashesThatDiffer(one, other) {
  const [before, after] = [layoutWith(one), layoutWith(other)];
  return ['hash', 'clusterHash', 'viewHash'].filter((name) => before[name] !== after[name]);
}

const team = q.uint({ max: 2 });
const intel = (options) => player({ intel: component({ team, squad: team }, options) });
const ping = (options) => ({ events: { ping: event({}, options) } });
const controls = (privateInput, predict = ['player']) => ({ input: { a: team, b: team }, predict, privateInput });

test.each([
  ['whether a component has onlyFor', intel({}), intel({ onlyFor: 'team' }), ['viewHash']],
  ['the field that onlyFor names', intel({ onlyFor: 'squad' }), intel({ onlyFor: 'team' }), ['viewHash']],
  ['an audience', ping({ audience: 'everyone' }), ping({ audience: 'owner' }), ['viewHash']],
  ["an audience's radius", ping({}), ping({ audience: { withinM: 5 } }), ['viewHash']],
  ['reliable', ping({}), ping({ reliable: true }), ['viewHash']],
  ['the private input', controls(['a']), controls(['b']), ['viewHash']],
  ['only the order of privateInput', controls(['a', 'b']), controls(['b', 'a']), []],
  ['a private input that nobody is sent', controls([], []), controls(['a'], []), []],
  ['whether an event is predicted', ping({}), ping({ predicted: true }), []],
])('a change to %s leaves clients and zones compatible', (_, before, after, changed) => {
  expect(hashesThatDiffer(before, after)).toEqual(changed);
});

test.each([
  [['c'], 'privateInput names "c", which is not one of the fields a, b'],
  ['a', 'privateInput must be an array'],
])('a wrong privateInput is named: %j', (names, text) => {
  expect(() => layoutWith(controls(names))).toThrow(text);
});

test('a name is text of up to 64 characters, and changes no hash', () => {
  expect([layoutWith({}).name, layoutWith({ name: 'Cafe\u0301' }).name]).toEqual(['', 'Café']);
  expect(hashesThatDiffer({}, { name: 'other' })).toEqual([]);
  for (const name of ['', 'x'.repeat(65), 7])
    expect(() => layoutWith({ name })).toThrow('name must be text of 1 to 64');
});
