// Entities with their timers and sessions, as checkpoints, commits and handoffs all carry them; see store.proto.
import { bytesOf } from '@fraynet/bus';
import { MalformedError, shapeOf, type EntityId, type Field, type GameLayout, type KindLayout } from '@fraynet/schema';
import type { Contents, StoredCarried, StoredRows, StoredSession } from '@fraynet/store';
import { grown, SlotList } from '@fraynet/world';
import type { Ghosts } from '../borders/ghosts.ts';
import { EMPTY_LEDGER, isLedger } from '../effects/ledger.ts';
import { OWN, type Carried, type Entities, type EntityHandle } from '../entities/entities.ts';
import type { PackedTimers, Timers } from '../entities/timers.ts';
import { isAllowances, type Session, type Sessions, type SessionStart } from '../sessions/sessions.ts';
import type { TickState } from '../tick-state.ts';
import { parseJson } from './plain-entity.ts';
import { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import { ENTITY_NUMBERS, SLICE_ROWS, type Rows, type RowType, type Sliced } from './stored-rows.ts';

const NO_BYTES = new Uint8Array(0);

/** Which schema a region's data is in; see stored-schema.ts. */
export type SchemaVersion = Pick<Contents, 'storageHash' | 'migration'>;

/** The parts of a region's state that contents are packed from and unpacked into. */
export interface Container {
  readonly layout: GameLayout;
  readonly version: SchemaVersion;
  readonly epoch: number;
  readonly time: TickState;
  readonly entities: Entities;
  readonly carried: Carried;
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
  const dormant = [...state.carried.dormant.values()];
  return { ...pack(state, byKind, state.timers.pack(), [...state.sessions.byEntity.values()], withLive), dormant };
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
  const dormant = state.carried.takeUnstored();
  return { ...pack(state, roomsOf(state, entities), state.timers.pack(timers), sessions, false), dormant };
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
    ...state.version,
    carried: state.carried.hasTexts ? byKind.flatMap((room) => (room ? packCarried(state, room) : [])) : [],
    dormant: [],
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

function packCarried({ entities, carried }: Container, { slots }: KindRoom): StoredCarried[] {
  return [...slots.items.subarray(0, slots.length)].flatMap((slot) => {
    const json = carried.of(entities.at(slot));
    return json === '' ? [] : { entity: entities.store.ids[slot], json, isUnfit: false };
  });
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

/**
 * Adds entities and timers that are in this build's schema, as the `Translator` leaves them. Those of a handoff are the
 * youngest here. Returns the entities that are now in play. Throws `MalformedError`.
 */
export function* unpackEntities(state: Container, rows: Rows, isHandoff = false): Sliced<Set<EntityId>> {
  const { layout, entities, carried, timers, time } = state;
  const kindOf = matcher(
    (name) => layout.kinds.find(name),
    ({ struct }) => struct,
  );
  const timerOf = matcher(
    (name) => layout.timers.find(name),
    ({ payload }) => payload.field,
  );
  const added = new Set<EntityId>();
  for (const [index, row] of rows.entities.toSorted((a, b) => a.order - b.order).entries()) {
    if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
    if (entities.owned(row.id)) continue;
    const kind = kindOf(row.type);
    state.ghosts.forget(row.id);
    carried.set(entities.own(row.id, kind, row.lanes, isHandoff ? undefined : row.order), row.carried);
    added.add(row.id);
  }
  for (const [index, { id, dueTick, entity: owner, type, lanes }] of rows.timers.entries()) {
    if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
    const entity = added.has(owner) ? entities.owned(owner) : undefined;
    if (entity) timers.add({ id, dueTick: Math.max(dueTick, time.tick + 1), timer: timerOf(type), entity, lanes });
  }
  for (const dormant of rows.dormant) carried.addDormant(dormant);
  return added;
}

/** Finds the game's own kind or timer for each stored one. */
function matcher<Own>(
  find: (name: string) => Own | undefined,
  fieldOf: (own: Own) => Field | undefined,
): (sort: RowType) => Own {
  const found = new Map<RowType, Own>();
  return (sort) => {
    const known = found.get(sort);
    if (known) return known;
    const own = find(sort.name);
    if (!own || shapeOf(fieldOf(own)) !== sort.shape)
      throw new MalformedError(`the stored ${sort.name} is not as its schema says`);
    found.set(sort, own);
    return own;
  };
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

/** What a session has in common with its saved record. Throws `MalformedError`. */
export function recordFieldsOf(stored: StoredSession): Pick<SessionStart, 'ledger' | 'allowances' | 'file'> {
  const { file } = stored;
  const ledger = stored.ledger === '' ? EMPTY_LEDGER : parseJson(stored.ledger);
  const allowances = stored.allowances === '' ? {} : parseJson(stored.allowances);
  if (!file || !isLedger(ledger) || !isAllowances(allowances))
    throw new MalformedError(`the session of entity ${stored.entity} is incomplete`);
  return { ledger, allowances, file: { stay: file.stay, serial: file.serial } };
}

function unpackSession(state: Container, stored: StoredSession, entity: EntityHandle): Session {
  const { account, session, generation, data, isNew } = stored;
  if (entity.kind !== state.layout.player.name) throw new MalformedError(`entity ${entity.id} is no player`);
  return state.sessions.add(
    { login: { account, session, generation, data }, isNew, ...recordFieldsOf(stored) },
    entity,
  );
}
