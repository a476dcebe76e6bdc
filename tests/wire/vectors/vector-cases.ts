// What goes into each test vector. Add cases freely; one that is here may not change within a wire version.
import { TREASURE } from '@fraynet/samples';
import { toJson } from '@fraynet/schema';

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
const spot = (dx: number, dz: number): object => ({ position: { x: origin.x + dx, y: 2, z: origin.z + dz } });
const body = { position: origin, yaw: 1 };
const own = { type: 'own', tick: TICK, missedInputs: 0, inputTick: 0, slackMs: 0 };
const crate = { type: 'record', handle: 37, id: 0, kind: 'crate' };
const whole = { motion: { heading: -1 }, bell: { chimes: 3 }, contents: treasure };

function batch(name: string, ...items: object[]): Case {
  return { name, context, given: { tick: TICK, view: 200, handleBits: 6, origin, items } };
}

const batches = [
  batch('an own state with no changes', { ...own, components: {} }),
  batch('a whole own state that is timed and late', {
    ...own,
    ...{ tick: TICK - 3, missedInputs: 4095, inputTick: TICK + 5, slackMs: -17 },
    components: { body, purse: { gold: 70 }, bag: treasure },
  }),
  batch(
    'bound records',
    { ...crate, form: 'near', id: 2 ** 35 + 7, components: { body: spot(-19, 12.34), ...whole } },
    { ...crate, form: 'far', handle: 63, id: 9, components: { body: spot(143, -100), contents: treasure } },
    { ...crate, form: 'promoted', handle: 0, id: 300, components: { body: spot(-1500, 900), ...whole } },
  ),
  batch(
    'anchors alone',
    { ...crate, form: 'near', kind: 'spark', components: { body: spot(23.9, -23.9) } },
    { ...crate, form: 'mid', kind: 'player', components: { body: { ...spot(-71, 0.04), yaw: -2 } } },
    { ...crate, form: 'far', kind: 'player', components: { body: { ...spot(0.3, 140), yaw: 3 } } },
  ),
  batch(
    'pairs, and a mask without the anchor',
    { ...crate, form: 'near', components: { body: spot(1, 1), motion: whole.motion } },
    { ...crate, form: 'mid', components: { body: spot(50, 1), bell: whole.bell } },
    { ...crate, form: 'far', components: { body: spot(100, 1), contents: treasure } },
    { ...crate, form: 'near', components: { bell: whole.bell } },
  ),
  batch(
    'a despawn and an event',
    { type: 'despawn', handle: 37 },
    { type: 'event', name: 'fired', tick: TICK - 15, data: { by: 300 } },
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
