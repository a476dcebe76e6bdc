// What goes into each test vector. Add cases freely; one that is here may not change within a wire version.
import { TREASURE } from '@fraynet/samples';
import { toJson } from '@fraynet/schema';
import { defineMap } from '@fraynet/world/map';

export interface Case {
  readonly name: string;
  /** What a reader knows beside the bytes. */
  readonly context?: object;
  readonly given: unknown;
}

const treasure = toJson(TREASURE) as Record<string, unknown>;
const TIERED = ['heat', 'push', 'yaw', 'spin'];
/** These need rounding, clamping or wrapping, or lie at a limit. */
const AWKWARD: Record<string, unknown[]> = {
  count: [0, 1000],
  fortune: [0, 2 ** 40],
  level: [-2.5, 99],
  heat: [0, 33.25, 89.9],
  push: [{ x: 10, y: -0.045, z: -1.35 }],
  yaw: [3.1, -0.3, 7],
  spin: [
    { x: 0, y: 0, z: 0, w: 1 },
    { x: -0.8, y: 0.1, z: 0.5, w: 0.3 },
    { x: 1, y: -1, z: 1, w: -1 },
  ],
  stick: [
    { x: 0.25, y: -0.5 },
    { x: -3, y: 3 },
  ],
  isOpen: [false],
  label: [''],
  owner: [null],
  marks: [[], [1, 2, 3, 4]],
};

const fields = Object.entries(treasure).flatMap(([field, value]) =>
  [value, ...(AWKWARD[field] ?? [])].flatMap((given, index) =>
    (TIERED.includes(field) ? [0, 1, 2, 3] : [0]).map((detail) => {
      return { name: `${field} ${index + 1} at detail ${detail}`, context: { field, detail }, given };
    }),
  ),
);

/** Just past a wrap of the low 24 bits, which the reader's own tick has yet to reach. */
const TICK = 3 * 2 ** 24 + 2;
const context = { nearTick: TICK - 9 };
const origin = { x: 1310.6, y: 1.25, z: -327.7 };
const body = { position: origin, yaw: 1 };
const own = { type: 'own', tick: TICK, missedInputs: 0, inputTick: 0, slackMs: 0 };
const whole = { body: {}, motion: { heading: -1 }, bell: { chimes: 3 }, contents: treasure };
const turned = { body: { yaw: -2 } };
const near = { type: 'record', tier: 'near', kind: 'crate', windowM: 24, gapOrder: 2 };
const mid = { type: 'record', tier: 'mid', kind: 'player', windowM: 72, gapOrder: 0 };
const fired = { type: 'event', name: 'fired', tick: TICK, data: { by: 300 } };

/** An entity that is so far from the viewer. With no map, a y of 0 is on the ground. */
function placed(handle: number, dx: number, dz: number, y = 0, components = {}): object {
  return { handle, position: { x: origin.x + dx, y, z: origin.z + dz }, components };
}

function page(form: string, kind: string, ...members: object[]): object {
  return { type: 'page', form, kind, members };
}

function batch(name: string, items: object[], known = {}, handleBits = 7): Case {
  return { name, context: { ...context, ...known }, given: { tick: TICK, view: 200, handleBits, origin, items } };
}

/** Six heights around the viewer. The places below lie in both triangles of a cell, and beyond each edge. */
const ground = {
  heights: [0, 1.5, -2, 4, 0.3, 7.1],
  columns: 3,
  sizeM: { x: 40, z: 20 },
  centre: { ...origin, y: 0.7 },
};
const hills = defineMap({ ground });
const onHills = [
  [-5, -8],
  [-15, 6],
  [12, 3],
  [-23, 1],
  [21, 13],
  [3, -14],
].map(([dx, dz], i) => placed(i, dx, dz, hills.groundAt(origin.x + dx, origin.z + dz), turned));

const batches = [
  batch('no items', []),
  batch('an own state with no changes', [{ ...own, components: {} }]),
  batch('a whole own state that is timed and late', [
    {
      ...own,
      ...{ tick: TICK - 3, missedInputs: 4095, inputTick: TICK + 5, slackMs: -17 },
      components: { body, purse: { gold: 70 }, bag: treasure },
    },
  ]),
  batch('a despawn and a demotion', [
    { type: 'despawn', handle: 37 },
    { type: 'demotion', handle: 127 },
  ]),
  batch('a position, an anchor, a pair and a mask in one context', [
    { ...near, ...placed(0, 23.9, -23.9) },
    { ...near, ...placed(1, 1, 1, 0, { body: {} }) },
    { ...near, ...placed(9, -2, 5, 0, { body: {}, motion: whole.motion }) },
    { ...near, ...placed(100, 0, 0, 0, { bell: whole.bell }) },
  ]),
  batch('a context for each tier, kind and height, and a gap that wraps', [
    { ...near, kind: 'spark', ...placed(90, 3, 4, 2) },
    { ...near, kind: 'player', ...placed(127, 3, 4, -2, turned) },
    { ...mid, ...placed(5, -71, 0.04, 0, turned) },
    { ...mid, ...placed(6, 50, 9, 9.9) },
    { ...mid, kind: 'crate', ...placed(4, 50, 1, 0, { body: {}, bell: whole.bell }) },
  ]),
  batch('bound records', [
    { ...near, id: 2 ** 35 + 7, ...placed(37, -19, 12.34, 2, whole) },
    { ...mid, id: 9, ...placed(63, 43, -30, 0, turned) },
  ]),
  batch('wide windows, up to the whole world', [
    { ...near, ...placed(1, -100, 90, 2) },
    { ...near, ...placed(2, 1, 1, 2) },
    { ...near, id: 300, ...placed(3, -1810.6, 1827.7, 1500, whole) },
    { ...near, kind: 'player', ...placed(4, -3310.6, 2327.7) },
  ]),
  batch('bare pages of one, some and all of a chunk', [
    page('bare', 'player', placed(31, 0.3, 140, 0, turned)),
    page('bare', 'player', placed(32, 90, -40, 3, turned), placed(63, 90, 100, 0, turned)),
    page('bare', 'player', ...Array.from({ length: 32 }, (_, i) => placed(96 + i, 70 + i, -3 * i, 0, turned))),
  ]),
  batch('whole pages', [
    page('whole', 'crate', { isAtRest: true, ...placed(70, 100, 1, 12, { contents: treasure }) }),
    page('whole', 'player', placed(1, 80, 80, 0, turned), { isAtRest: true, ...placed(2, -80, 81, 0, turned) }),
  ]),
  batch('a bound page whose ids rise, fall and keep step', [
    page(
      'bound',
      'player',
      ...[300, 2 ** 35 + 7, 9, 1033, 2057].map((id, i) => ({ id, ...placed(40 + 2 * i, 100, i, i, turned) })),
    ),
  ]),
  batch(
    'handles that are narrower than a chunk',
    [{ ...near, ...placed(1, 1, 1) }, page('bare', 'crate', placed(6, 99, 0))],
    {},
    3,
  ),
  batch(
    'records and a page on the ground of a map',
    [
      ...onHills.map((entity) => ({ ...near, kind: 'player', ...entity })),
      { ...near, kind: 'player', ...placed(6, 0, 0) },
      page('bare', 'player', ...onHills),
    ],
    { ground },
  ),
  batch(
    'events by id and by handle',
    [
      { ...fired, tick: TICK - 15 },
      { ...fired, isByHandle: true },
      { ...fired, isByHandle: true, tick: TICK - 1, data: { by: null } },
    ],
    { handles: { 0: 300 } },
  ),
];

const rest = { move: { x: 0, y: 0 }, yaw: 0, fire: false, item: 0 };
const run = { move: { x: 1, y: 1 }, yaw: -1, fire: false, item: 5 };
const shot = { tick: TICK - 1, lagMs: 1023, marks: [300, 9].map((id) => ({ id, delayMs: 67 })) };
const claim = { lagMs: 140, midDelayMs: 200, aim: 300, shots: [shot] };

const inputs = [
  { name: 'an ack alone', context, given: { received: 300, newestTick: 0, inputs: [], claim: null } },
  { name: 'no claim', context, given: { received: 0, newestTick: TICK, inputs: [rest, run, run], claim: null } },
  {
    name: 'a press and its shot',
    context,
    given: { received: 5, newestTick: TICK, inputs: [run, { ...run, fire: true }, rest], claim },
  },
];

const fromClient = [
  { name: 'a greeting', given: { type: 'greeting', hash: '0123456789abcdef', mapCode: 200_000_001 } },
  { name: 'a command', given: { type: 'command', sequence: 126, followsBy: 2, name: 'pack', data: treasure } },
  { name: 'an empty command', given: { type: 'command', sequence: 0, followsBy: 0, name: 'wave', data: {} } },
  { name: 'a restart', given: { type: 'restart', era: 9000, firstCommand: 127, firstMessage: 16_400 } },
];

const sync = { type: 'sync', entity: 2 ** 35 + 1, tick: TICK, owner: 4, era: 0, awaitsRestart: false, commands: 126 };
const reply = { type: 'reply', sequence: 3, command: 126, status: 'ok' };

const toClient = [
  { name: 'a mismatch', context, given: { type: 'mismatch', detail: 'another map' } },
  { name: 'a sync', context, given: sync },
  { name: 'a sync after a crash', context, given: { ...sync, era: 9000, awaitsRestart: true, commands: 0 } },
  { name: 'a reply', context: { ...context, command: 'pack' }, given: { ...reply, result: 731 } },
  { name: 'a reply with no result', context: { ...context, command: 'wave' }, given: reply },
  { name: 'a refusal', context: { ...context, command: 'pack' }, given: { ...reply, status: 'rate-limited' } },
  { name: 'an event', context, given: { type: 'event', sequence: 200, name: 'packed', tick: TICK, data: treasure } },
];

const hello = { end: 0, text: '{"type":"hello","hash":"0123456789abcdef","cursor":0}' };
const loose = { end: 0, text: '{"count":1,"group":"7","name":"motto","value":"⚔"}' };

const SEED = 0xdeadbeef;
const pulls = [1, 1, -3].map((pull) => ({ pull, shout: pull < 0 }));
const datagram = {
  ...{ seed: SEED, since: 1, epoch: 2, tick: 400, completeTick: 396 },
  acks: [400, null, 397, null, null, null, null, 396],
  newest: { firstTick: 390, checksums: [0xffffffff] },
  probe: { firstTick: 0, checksums: [] },
  runs: [
    { newestTick: 400, inputs: pulls },
    { newestTick: 0, inputs: [] },
  ],
};
const search = {
  probe: { firstTick: 128, checksums: [1, 2, 3] },
  runs: datagram.runs.with(1, { newestTick: 250, inputs: pulls }),
};
const rows = pulls.map((input, tick) => [input, null, tick < 2 ? pulls[0] : null, null, null, null, null, null]);
const match = { seed: SEED, settings: { ticks: 3 }, rows };

export const CASES = {
  varuints: [0, 127, 128, 300, 2 ** 32, 2 ** 53 - 1].map((given) => ({ name: String(given), given })),
  fields,
  batches,
  inputs,
  fromClient,
  toClient,
  parcels: [
    { name: 'a reliable parcel', context: { isReliable: true }, given: [hello] },
    { name: 'a lobby frame', context: { isReliable: false }, given: [loose, { end: 3, text: 'x'.repeat(260) }] },
  ],
  random: [0, SEED, 2 ** 52 + 3].map((given) => ({ name: `the first words of seed ${given}`, given })),
  datagrams: [
    { name: 'in play', given: datagram },
    { name: 'with a probe and older inputs', given: { ...datagram, ...search } },
  ],
  snapshots: [0, 1, 2, 3].map((tick) => ({ name: `tick ${tick}`, given: { ...match, rows: rows.slice(0, tick) } })),
  recordings: [{ name: 'the same match', given: match }],
} satisfies Record<string, readonly Case[]>;
