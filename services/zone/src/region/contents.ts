// Entities with their timers and sessions, as checkpoints, commits and handoffs all carry them; see store.proto.
import {
  bytesOf,
  lanesOf,
  wholeNumbersOf,
  type Contents,
  type StoredRows,
  type StoredSession,
  type StoredValue,
} from '@fraynet/proto';
import {
  MalformedError,
  Migration,
  shapeOf,
  type EntityId,
  type GameLayout,
  type KindLayout,
  type Named,
  type OnLoss,
} from '@fraynet/schema';
import { grown, SlotList } from '@fraynet/world';
import { OWN, type Entities, type EntityHandle } from './entities.ts';
import type { Ghosts } from './ghosts.ts';
import { EMPTY_LEDGER, isLedger } from './ledger.ts';
import { isAllowances, type Session } from './session.ts';
import type { Sessions } from './sessions.ts';
import type { Sliced } from './sliced.ts';
import { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import type { TickState } from './tick-state.ts';
import { TIMER_NUMBERS, type PackedTimers } from './timer-rows.ts';
import type { Timers } from './timers.ts';

/** An entity's id, a count that only version 1 used, and its order. */
export const ENTITY_NUMBERS = 3;
/** A restore lets the zone's other regions run after each so many entities or timers. */
const SLICE = 512;
const NO_BYTES = new Uint8Array(0);

/** The parts of a region's state that contents are packed from and unpacked into. */
export interface Container {
  readonly layout: GameLayout;
  readonly epoch: number;
  readonly onLoss: OnLoss;
  readonly time: TickState;
  readonly entities: Entities;
  readonly ghosts: Ghosts;
  readonly sessions: Sessions;
  readonly timers: Timers;
}

/** Where the entities of one kind are gathered. A large region would spend longer getting new memory than filling it. */
class KindRoom {
  readonly slots = new SlotList();
  numbers = new Float64Array(0);
  lanes = new Int32Array(0);
}

const rooms = new WeakMap<Container, KindRoom[]>();

/**
 * The region's own entities, valid until it goes on or this is called again. With `withLive`, sessions include what is
 * under way with their clients.
 */
export function packAll(state: Container, withLive: boolean): Contents {
  const { store, owners } = state.entities;
  const byKind = rooms.get(state) ?? state.layout.kinds.list.map(() => new KindRoom());
  rooms.set(state, byKind);
  for (const { slots } of byKind) slots.length = 0;
  for (let slot = 0; slot < store.slotLimit; slot++)
    if (store.ids[slot] !== 0 && owners[slot] === OWN) byKind[store.kinds[slot]].slots.push(slot);
  return pack(state, byKind, state.timers.pack(), [...state.sessions.byEntity.values()], withLive);
}

/** Entities that are handed off, with all that goes with them. */
export function packLeaving(state: Container, leaving: readonly EntityHandle[]): Contents {
  const { timers, sessions } = state;
  const theirTimers = timers.pack(leaving.flatMap((entity) => timers.idsOf(entity)));
  const theirSessions = leaving.flatMap(({ id }) => sessions.byEntity.get(id) ?? []);
  const ids = leaving.map(({ id }) => id);
  return pack(state, roomsOf(state, ids), theirTimers, theirSessions, true);
}

/** The entities, timers and sessions that a commit holds whole. */
export function packWritten(state: Container, entities: EntityId[], timers: number[], sessions: Session[]): Contents {
  return pack(state, roomsOf(state, entities), state.timers.pack(timers), sessions, false);
}

function roomsOf({ entities: { store } }: Container, ids: readonly EntityId[]): (KindRoom | undefined)[] {
  const byKind: (KindRoom | undefined)[] = [];
  for (const slot of ids.flatMap((id) => store.slotOf(id) ?? []))
    (byKind[store.kinds[slot]] ??= new KindRoom()).slots.push(slot);
  return byKind;
}

function pack(
  state: Container,
  byKind: readonly (KindRoom | undefined)[],
  timers: PackedTimers,
  sessions: readonly Session[],
  withLive: boolean,
): Contents {
  const { layout, time } = state;
  return {
    tick: time.tick,
    tickHz: layout.tickHz,
    schemaHash: layout.hash,
    kinds: byKind.flatMap((room, i) => (room?.slots.length ? packRows(state, layout.kinds.list[i], room) : [])),
    timerSorts: (timers.numbers.length > 0 ? layout.timers.list : []).map(({ name, payload }) => ({
      name,
      shape: shapeOf(payload.field),
      lanes: NO_BYTES,
    })),
    timerF64s: bytesOf(timers.numbers),
    timerLanes: bytesOf(timers.lanes),
    sessions: sessions.map((session) => packSession(session, withLive)),
  };
}

function packRows({ entities }: Container, kind: KindLayout, room: KindRoom): StoredRows {
  const { store, orders } = entities;
  const { laneCount } = kind.struct;
  const from = store.tables[kind.index].lanes;
  const slots = room.slots.items.subarray(0, room.slots.length);
  const numbers = (room.numbers = grown(room.numbers, ENTITY_NUMBERS * slots.length)).subarray(
    0,
    ENTITY_NUMBERS * slots.length,
  );
  const lanes = (room.lanes = grown(room.lanes, laneCount * slots.length)).subarray(0, laneCount * slots.length);
  for (let i = 0, runStart = 0; i < slots.length; i++) {
    const slot = slots[i];
    numbers[ENTITY_NUMBERS * i] = store.ids[slot];
    numbers[ENTITY_NUMBERS * i + 2] = orders[slot];
    // Rows mostly lie in the order of their slots, so long runs of them are copied at once.
    const end = store.bases[slot] + laneCount;
    if (i + 1 < slots.length && store.bases[slots[i + 1]] === end) continue;
    lanes.set(from.subarray(store.bases[slots[runStart]], end), laneCount * runStart);
    runStart = i + 1;
  }
  return { value: { name: kind.name, shape: shapeOf(kind.struct), lanes: bytesOf(lanes) }, f64s: bytesOf(numbers) };
}

function packSession(session: Session, withLive: boolean): StoredSession {
  const { entity, login, generation, isNew, file, ledger, allowances } = session;
  const out = withLive ? new SnapshotWriter() : undefined;
  if (out) session.saveLive(out);
  return {
    ...login,
    entity: entity.id,
    generation,
    isNew,
    file: { ...file, era: 0, revision: 0, isVerified: false },
    ledger: ledger.nextId === 1 && ledger.received.length === 0 ? '' : JSON.stringify(ledger),
    allowances: Object.keys(allowances).length === 0 ? '' : JSON.stringify(allowances),
    isUnsaved: session.saveTicket > session.savedTicket,
    live: out?.toBytes() ?? NO_BYTES,
    held: withLive ? session.queue.save() : [],
  };
}

export interface Unpacking {
  /** Whether they come from another region, and so are the youngest here. */
  readonly isHandoff?: boolean;
  /** For version 1, whose checkpoints may hold outdated copies: whether to take one with that count of handoffs. */
  readonly admit?: (id: EntityId, handoffs: number) => boolean;
}

/** Adds the entities and the timers. Returns the entities. Throws `MalformedError` or `MalformedRowsError`. */
export function* unpackEntities(
  state: Container,
  contents: Contents,
  { isHandoff = false, admit }: Unpacking = {},
): Sliced<Set<EntityId>> {
  const added = new Set<EntityId>();
  if (contents.tickHz === 0) throw new MalformedError('the contents have no tick rate');
  const rows = contents.kinds.flatMap((stored) => readRows(state, stored)).sort((a, b) => a.order - b.order);
  for (const [index, { id, kind, migration, stored, at, order, handoffs }] of rows.entries()) {
    if (index % SLICE === SLICE - 1) yield;
    if (admit?.(id, handoffs) === false || state.entities.owned(id)) continue;
    state.ghosts.forget(id);
    state.entities.own(id, kind, migration.convert(stored, at), isHandoff ? undefined : order);
    added.add(id);
  }
  yield* unpackTimers(state, contents, isHandoff ? added : undefined);
  return added;
}

/**
 * Adds the sessions of entities that the region owns. With `staleTick` they may have been further on than this, and
 * begin a new era at that tick. Throws `MalformedError`.
 */
export function unpackSessions(state: Container, sessions: readonly StoredSession[], staleTick?: number): Session[] {
  return sessions.flatMap((stored) => {
    const entity = state.entities.owned(stored.entity);
    if (!entity || state.sessions.byEntity.has(entity.id)) return [];
    const session = unpackSession(state, stored, entity);
    if (staleTick === undefined) {
      session.queue.load(stored.held);
      session.loadLive(new SnapshotReader(stored.live));
    } else {
      session.beginEra(state.epoch, staleTick);
      session.heardTick = staleTick;
      if (stored.isUnsaved) session.wantSave();
    }
    return session;
  });
}

interface ReadRow {
  readonly id: EntityId;
  readonly handoffs: number;
  readonly order: number;
  readonly kind: KindLayout;
  readonly migration: Migration;
  readonly stored: Int32Array;
  readonly at: number;
}

function readRows({ layout, onLoss }: Container, { value, f64s }: StoredRows): ReadRow[] {
  if (!value) throw new MalformedError('some entities have no kind');
  const kind = layout.kinds.find(value.name);
  if (!kind) onLoss(`entities.${value.name}`);
  if (!kind) return [];
  const migration = new Migration(value.shape, kind.struct, (path) => onLoss(`entities.${kind.name}${path}`));
  const numbers = wholeNumbersOf(f64s, ENTITY_NUMBERS);
  const count = numbers.length / ENTITY_NUMBERS;
  const stored = lanesOf(value.lanes, count * migration.laneCount);
  return Array.from({ length: count }, (_, i) => {
    const at = ENTITY_NUMBERS * i;
    if (numbers[at] === 0) throw new MalformedError('an entity has no id');
    return {
      id: numbers[at],
      handoffs: numbers[at + 1],
      order: numbers[at + 2],
      kind,
      migration,
      stored,
      at: i * migration.laneCount,
    };
  });
}

/** A handoff's timers count from its own tick, and any others from the region's. */
function* unpackTimers(
  state: Container,
  contents: Contents,
  handedOff: ReadonlySet<EntityId> | undefined,
): Sliced<void> {
  const fromTick = handedOff ? contents.tick : state.time.tick;
  const sortOf = ({ name, shape }: StoredValue): { name: string; timer: Named | undefined; migration: Migration } => {
    const timer = state.layout.timers.find(name);
    const onLoss = (path: string): void => state.onLoss(`timers.${name}${path}`);
    // For a timer that the game no longer has, any field serves to count the lanes.
    return { name, timer, migration: new Migration(shape, timer?.payload.field ?? state.layout.input, onLoss) };
  };
  const sorts = contents.timerSorts.map(sortOf);
  const numbers = wholeNumbersOf(contents.timerF64s, TIMER_NUMBERS);
  const stored = lanesOf(contents.timerLanes);
  for (let at = 0, laneAt = 0; at < numbers.length; at += TIMER_NUMBERS) {
    if ((at / TIMER_NUMBERS) % SLICE === SLICE - 1) yield;
    const sort = sorts.at(numbers[at + 3]);
    if (!sort) throw new MalformedError(`there is no timer number ${numbers[at + 3]}`);
    const { name, timer, migration } = sort;
    const entity = handedOff?.has(numbers[at + 2]) === false ? undefined : state.entities.owned(numbers[at + 2]);
    const leftTicks = Math.round(((numbers[at + 1] - fromTick) * state.layout.tickHz) / contents.tickHz);
    const dueTick = Math.max(fromTick + leftTicks, state.time.tick + 1);
    if (!timer) state.onLoss(`timers.${name}`);
    else if (entity)
      state.timers.add({ id: numbers[at], dueTick, timer, entity, lanes: migration.convert(stored, laneAt).slice() });
    laneAt += migration.laneCount;
  }
}

function unpackSession(state: Container, stored: StoredSession, entity: EntityHandle): Session {
  const { account, generation, data, isNew, file } = stored;
  const ledger = stored.ledger === '' ? EMPTY_LEDGER : parseJson(stored.ledger);
  const allowances = stored.allowances === '' ? {} : parseJson(stored.allowances);
  if (!file || !isLedger(ledger) || !isAllowances(allowances) || entity.kind !== state.layout.player.name)
    throw new MalformedError(`the session of entity ${entity.id} is incomplete`);
  const login = { account, session: stored.session, generation, data };
  return state.sessions.add(
    { login, isNew, ledger, allowances, file: { stay: file.stay, serial: file.serial } },
    entity,
  );
}

/** Undefined if it is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
