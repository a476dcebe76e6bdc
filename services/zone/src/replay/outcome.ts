// The outcome of a tick. The checksums say whether two runs agree, and the rows say where they do not.
//
//   change   | entity (id) | kind | 0 if it stays, 1 if it is new, 2 if it has gone | lanes, against the last tick's |
//   act      | entity (id) | act | index | low 14 bits of its hash |
//
// An entity that is not there counts as all zeros. See packages/replay/src/rows.ts for the numbers.
import { RowReader, RowWriter, type RecordedTick } from '@fraynet/replay';
import { differs, itemAt } from '@fraynet/replication';
import { isRecord, toJson, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { OWN } from '../region/entities/entities.ts';
import type { RegionState } from '../region/region-state.ts';
import { Act } from '../region/tick-state.ts';

const Presence = { stays: 0, isNew: 1, hasGone: 2 } as const;
/** A row keeps only two bytes of an act's hash. The checksum has all of it, so these only have to find the act. */
const ACT_HASH_MASK = 0x3fff;
const MAX_SHOWN_CHARACTERS = 200;

type Outcome = Pick<RecordedTick, 'checksum' | 'randomChecksum' | 'changeRows' | 'actRows'>;

/** Replay files hold the results of this function, so it must never change. */
function mix(hash: number, word: number): number {
  let mixed = Math.imul(hash ^ word, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35);
  return mixed ^ (mixed >>> 13);
}

function mixWide(hash: number, value: number): number {
  return mix(mix(hash, value | 0), (value / 2 ** 32) | 0);
}

/** An entity as it was after the last tick. */
interface Shadow {
  readonly id: EntityId;
  readonly life: number;
  readonly kind: number;
  readonly hash: number;
  readonly lanes: Int32Array;
}

/**
 * Follows a region from tick to tick. The entities' checksum is a sum, with a term for each entity and for each lane
 * that is not zero. So it does not depend on their order, and only what has changed is hashed again.
 */
export class Outcomes {
  readonly #state: RegionState;
  /** By slot. */
  readonly #shadows: (Shadow | undefined)[] = [];
  readonly #changes = new RowWriter();
  readonly #acts = new RowWriter();
  #entitySum = 0;
  #actHash = 0;
  #lastTick = -Infinity;

  /** Call between ticks. */
  constructor(state: RegionState) {
    this.#state = state;
    state.onAct = this.#noteAct.bind(this);
    this.take();
  }

  #noteAct(act: Act, index: number, entity: EntityId, lanes: Int32Array | undefined, detail = 0): void {
    let hash = mixWide(mixWide(mix(act + 1, index << 8), entity), detail);
    if (lanes) for (let i = 0; i < lanes.length; i++) hash = mix(hash, lanes[i]);
    this.#actHash = mix(this.#actHash, hash);
    const acts = this.#acts;
    acts.id(entity);
    acts.whole(act);
    acts.whole(index);
    acts.whole(hash & ACT_HASH_MASK);
  }

  /** Call after each tick. */
  take(): Outcome {
    const { entities, time, random } = this.#state;
    const { store, owners, lives } = entities;
    const shadows = this.#shadows;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      const life = owners[slot] === OWN ? lives[slot] : 0;
      const known = shadows[slot];
      if (known?.life === life) {
        if (store.changedTicks[slot] > this.#lastTick)
          this.#note(known, Presence.stays, store.lanesAt(slot), store.bases[slot]);
        continue;
      }
      if (known) this.#note(known, Presence.hasGone, new Int32Array(known.lanes.length), 0);
      const shadow = (shadows[slot] = life === 0 ? undefined : this.#shadowOf(slot));
      if (shadow) this.#note(shadow, Presence.isNew, store.lanesAt(slot), store.bases[slot]);
    }
    const checksum = (this.#entitySum + this.#actHash) >>> 0;
    this.#lastTick = time.tick;
    this.#actHash = 0;
    const randomChecksum = random.state.reduce(mix, 0) >>> 0;
    return { checksum, randomChecksum, changeRows: this.#changes.take(), actRows: this.#acts.take() };
  }

  #shadowOf(slot: number): Shadow {
    const { store, lives } = this.#state.entities;
    const { index: kind, struct } = store.kindAt(slot);
    const id = store.ids[slot];
    return { id, life: lives[slot], kind, hash: mixWide(mix(1, ~kind), id), lanes: new Int32Array(struct.laneCount) };
  }

  #note({ id, kind, hash, lanes: before }: Shadow, presence: number, lanes: Int32Array, at: number): void {
    if (presence === Presence.stays && !differs(lanes, at, before, 0, before.length)) return;
    const changes = this.#changes;
    changes.id(id);
    changes.whole(kind);
    changes.whole(presence);
    changes.lanes(lanes, at, before.length, before);
    let sum = this.#entitySum;
    if (presence !== Presence.stays) sum = (sum + (presence === Presence.isNew ? hash : -hash)) | 0;
    for (let i = 0; i < before.length; i++) {
      const lane = lanes[at + i];
      if (lane === before[i]) continue;
      const laneHash = mix(hash, i);
      sum = (sum + (lane === 0 ? 0 : mix(laneHash, lane)) - (before[i] === 0 ? 0 : mix(laneHash, before[i]))) | 0;
      before[i] = lane;
    }
    this.#entitySum = sum;
  }
}

/** Where a replay first departs from its recording. */
export interface Difference {
  readonly region: number;
  readonly tick: number;
  /** Of those that differ, the one with the lowest id. Undefined if the tick differs in something else. */
  readonly entity?: { readonly id: EntityId; readonly kind?: string; readonly account?: string };
  /** A field's path, such as `body.position.x`, or what else differs. */
  readonly what: string;
  readonly recorded: string;
  readonly replayed: string;
  /** How many entities differ in their components. */
  readonly entities: number;
}

type Finding = Omit<Difference, 'region' | 'tick' | 'entities'>;

/** The recorded changes to an entity minus the replayed ones. Both began from the same state, so it should be zero. */
interface Surplus {
  readonly kind: KindLayout;
  presence: number;
  readonly lanes: Int32Array;
}

/** Call straight after the tick. Undefined if the outcomes agree. Throws `MalformedError`. */
export function findDifference(state: RegionState, recorded: Outcome, replayed: Outcome): Difference | undefined {
  if (recorded.checksum === replayed.checksum && recorded.randomChecksum === replayed.randomChecksum) return undefined;
  const surpluses = new Map<EntityId, Surplus>();
  addChanges(state.layout, surpluses, recorded.changeRows, 1);
  addChanges(state.layout, surpluses, replayed.changeRows, -1);
  const unlike = [...surpluses]
    .filter(([, { presence, lanes }]) => presence !== 0 || lanes.some((lane) => lane !== 0))
    .sort(([a], [b]) => a - b);
  const finding =
    unlike.length > 0
      ? inEntity(state, ...unlike[0])
      : (inActs(state, recorded.actRows, replayed.actRows) ?? inChecksums(recorded, replayed));
  return { region: state.region, tick: state.time.tick, ...finding, entities: unlike.length };
}

function addChanges(layout: GameLayout, surpluses: Map<EntityId, Surplus>, bytes: Uint8Array, sign: number): void {
  for (const rows = new RowReader(bytes); !rows.isDone;) {
    const id = rows.id();
    const kind = itemAt(layout.kinds.list, rows.whole(), 'kind');
    const presence = rows.whole(Presence.hasGone);
    const fresh = { kind, presence: 0, lanes: new Int32Array(kind.struct.laneCount) };
    const surplus = surpluses.get(id) ?? fresh;
    surpluses.set(id, surplus);
    if (surplus.kind !== kind) surplus.presence = NaN;
    if (presence !== Presence.stays) surplus.presence += presence === Presence.isNew ? sign : -sign;
    rows.lanes((surplus.kind === kind ? surplus : fresh).lanes, 0, kind.struct.laneCount, sign);
  }
}

function nameOf({ entities, sessions }: RegionState, id: EntityId): NonNullable<Difference['entity']> {
  return { id, kind: entities.get(id)?.kind, account: sessions.byEntity.get(id)?.account };
}

function inEntity(state: RegionState, id: EntityId, { kind, presence, lanes }: Surplus): Finding {
  const own = state.entities.owned(id);
  const entity = { ...nameOf(state, id), kind: own?.kind ?? kind.name };
  if (Number.isNaN(presence))
    return { entity, what: 'its kind', recorded: kind.name, replayed: own?.kind ?? 'another' };
  if (!own || presence !== 0)
    return { entity, what: 'whether it exists', recorded: own ? 'no' : 'yes', replayed: own ? 'yes' : 'no' };
  const replayed = state.entities.lanesOf(own);
  const recorded = lanes.map((lane, i) => lane + replayed[i]);
  return { entity, ...inValues('', kind.struct.load(recorded, 0), kind.struct.load(replayed, 0)) };
}

/** Goes down to the first field that differs. */
function inValues(path: string, recorded: unknown, replayed: unknown): Finding {
  const textOf = (value: unknown): string => JSON.stringify(toJson(value));
  const [a, b] = [toJson(recorded), toJson(replayed)];
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
    const i = a.findIndex((item, at) => textOf(item) !== textOf(b[at]));
    if (i >= 0) return inValues(`${path}[${i}]`, a[i], b[i]);
  } else if (isRecord(a) && isRecord(b) && !Array.isArray(a)) {
    const name = Object.keys(a).find((key) => textOf(a[key]) !== textOf(b[key]));
    if (name !== undefined) return inValues(path === '' ? name : `${path}.${name}`, a[name], b[name]);
  }
  const shown = (value: unknown): string => textOf(value).slice(0, MAX_SHOWN_CHARACTERS);
  return { what: path === '' ? 'its components' : path, recorded: shown(a), replayed: shown(b) };
}

interface ActRow {
  readonly entity: EntityId;
  readonly text: string;
  readonly hash: number;
}

function readActs({ timers, events, effects, tasks, commands }: GameLayout, bytes: Uint8Array): ActRow[] {
  const sorts = {
    [Act.timer]: ['set the timer', timers],
    [Act.cancel]: ['cancelled the timer', timers],
    [Act.event]: ['emitted the event', events],
    [Act.effect]: ['sent the effect', effects],
    [Act.task]: ['started the task', tasks],
    [Act.reply]: ['answered the command', commands],
  } as const;
  const acts: ActRow[] = [];
  for (const rows = new RowReader(bytes); !rows.isDone;) {
    const entity = rows.id();
    const [verb, { names }] = sorts[rows.whole(Act.reply) as Act];
    const text = `${verb} ${itemAt(names, rows.whole(), 'name')}${entity === 0 ? '' : ` for entity ${entity}`}`;
    acts.push({ entity, text, hash: rows.whole() });
  }
  return acts;
}

function inActs(state: RegionState, recordedRows: Uint8Array, replayedRows: Uint8Array): Finding | undefined {
  const [recorded, replayed] = [recordedRows, replayedRows].map((rows) => readActs(state.layout, rows));
  for (let i = 0; i < Math.max(recorded.length, replayed.length); i++) {
    const [a, b] = [recorded.at(i), replayed.at(i)];
    if (a?.text === b?.text && a?.hash === b?.hash) continue;
    // Where one run did more, the act that it added is the one to name.
    const id = (replayed.length > recorded.length ? b : a)?.entity ?? 0;
    return {
      entity: id === 0 ? undefined : nameOf(state, id),
      what: 'what the game did',
      recorded: a?.text ?? 'nothing more',
      replayed: a?.text === b?.text ? 'the same, with other data or another delay' : (b?.text ?? 'nothing more'),
    };
  }
  return undefined;
}

function inChecksums(recorded: Outcome, replayed: Outcome): Finding {
  const hex = (checksum: number): string => checksum.toString(16).padStart(8, '0');
  if (recorded.checksum !== replayed.checksum)
    return { what: 'the checksum', recorded: hex(recorded.checksum), replayed: hex(replayed.checksum) };
  const what = 'how often world.random() was called';
  return { what, recorded: `state ${hex(recorded.randomChecksum)}`, replayed: `state ${hex(replayed.randomChecksum)}` };
}
