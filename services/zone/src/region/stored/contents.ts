// Packs and unpacks entities with their timers and sessions, as checkpoints, commits and handoffs all carry them. Of an
// entity that an earlier commit had, a commit holds only the changed components, as columns. See store.proto.
import { bytesOf } from '@fraynet/bus';
import {
  MalformedError,
  shapeOf,
  type ComponentLayout,
  type EntityId,
  type Field,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import type { Contents, StoredCarried, StoredColumn, StoredRows, StoredSession } from '@fraynet/store';
import { GROUP_BITS, grown, SlotList } from '@fraynet/world';
import type { Ghosts } from '../borders/ghosts.ts';
import { EMPTY_LEDGER, isLedger } from '../effects/ledger.ts';
import { OWN, type Entities } from '../entities/entities.ts';
import type { PackedTimers, Timers } from '../entities/timers.ts';
import { FULL_ALLOWANCES, isAllowances, type Session, type Sessions, type SessionStart } from '../sessions/sessions.ts';
import type { TickState } from '../tick-state.ts';
import { parseJson } from './plain-entity.ts';
import { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import { ENTITY_NUMBERS, NO_BYTES, SLICE_ROWS, type Rows, type RowType, type Sliced } from './stored-rows.ts';

/** Which schema a region's data is in; see patches/. */
export type SchemaVersion = Pick<Contents, 'storageHash' | 'migration'>;

/** The parts of a region's state that contents are packed from and unpacked into. */
export interface Container {
  readonly layout: GameLayout;
  readonly version: SchemaVersion;
  readonly epoch: number;
  readonly time: TickState;
  readonly entities: Entities;
  readonly ghosts: Ghosts;
  readonly sessions: Sessions;
  readonly timers: Timers;
}

/** Where the entities of one kind are gathered. A checkpoint reuses them, since allocating costs more than filling. */
class KindBuffers {
  readonly slots = new SlotList();
  numbers = new Float64Array(0);
  lanes = new Int32Array(0);
}

const reusedBuffers = new WeakMap<Container, KindBuffers[]>();

/** Packs all the region's own entities. The result is valid until the next tick or the next call. */
export function packAll(state: Container, withLive: boolean): Contents {
  const { store, owners } = state.entities;
  const byKind = reusedBuffers.get(state) ?? state.layout.kinds.list.map(() => new KindBuffers());
  reusedBuffers.set(state, byKind);
  for (const { slots } of byKind) slots.length = 0;
  for (let slot = 0; slot < store.slotLimit; slot++)
    if (store.ids[slot] !== 0 && owners[slot] === OWN) byKind[store.kinds[slot]].slots.push(slot);
  const { byEntity, changed } = state.sessions;
  for (const session of changed) session.stored = undefined;
  const sessions: StoredSession[] = [];
  for (const session of byEntity.values())
    sessions.push(withLive ? packSession(session, true) : (session.stored ??= packSession(session, false)));
  return pack(state, byKind, state.timers.pack(), sessions, [...state.entities.dormant.values()]);
}

/** Packs some entities, timers and sessions: those of a handoff, or those that a commit holds whole. */
export function packSome(
  state: Container,
  ids: EntityId[],
  timerIds: number[],
  sessions: StoredSession[],
  dormant: StoredCarried[] = [],
): Contents {
  const { store } = state.entities;
  const byKind: KindBuffers[] = [];
  for (const slot of ids.flatMap((id) => store.slotOf(id) ?? []))
    (byKind[store.kinds[slot]] ??= new KindBuffers()).slots.push(slot);
  return pack(state, byKind, state.timers.pack(timerIds), sessions, dormant);
}

/** `byKind` may have holes. */
function pack(
  state: Container,
  byKind: readonly KindBuffers[],
  timers: PackedTimers,
  sessions: StoredSession[],
  dormant: StoredCarried[],
): Contents {
  const { layout, time, entities, version } = state;
  const timerTypes = timers.numbers.length > 0 ? layout.timers.list : [];
  const carrying = entities.hasCarried ? byKind.flatMap(({ slots }) => [...slots.items.subarray(0, slots.length)]) : [];
  return {
    tick: time.tick,
    tickHz: layout.tickHz,
    schemaHash: layout.hash,
    storageHash: version.storageHash,
    migration: version.migration,
    sessions,
    carried: carrying.flatMap((slot) => {
      const json = entities.carriedBy(entities.at(slot));
      return json === '' ? [] : { entity: entities.store.ids[slot], json, isUnfit: false };
    }),
    dormant,
    kinds: byKind.flatMap((buffers, i) => (buffers.slots.length ? packRows(state, layout.kinds.list[i], buffers) : [])),
    timerSorts: timerTypes.map(({ name, payload }) => ({ name, shape: shapeOf(payload.field), lanes: NO_BYTES })),
    timerF64s: bytesOf(timers.numbers),
    timerLanes: bytesOf(timers.lanes),
  };
}

function packRows({ entities }: Container, kind: KindLayout, buffers: KindBuffers): StoredRows {
  const { store, orders } = entities;
  const { laneCount } = kind.struct;
  const from = store.tables[kind.index].lanes;
  const slots = buffers.slots.items.subarray(0, buffers.slots.length);
  buffers.numbers = grown(buffers.numbers, ENTITY_NUMBERS * slots.length);
  buffers.lanes = grown(buffers.lanes, laneCount * slots.length);
  const numbers = buffers.numbers.subarray(0, ENTITY_NUMBERS * slots.length);
  const lanes = buffers.lanes.subarray(0, laneCount * slots.length);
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

/** With `withLive`, it includes what is under way with the session's client. */
export function packSession(session: Session, withLive: boolean): StoredSession {
  const { entity, login, generation, isNew, file, ledger, allowances } = session;
  const out = withLive ? new SnapshotWriter() : undefined;
  if (out) session.saveLive(out);
  return {
    entity: entity.id,
    account: login.account,
    session: login.session,
    data: login.data,
    generation,
    isNew,
    file: { stay: file.stay, serial: file.serial, era: 0, revision: 0, isVerified: false },
    ledger: ledger.nextId === 1 && ledger.received.length === 0 ? '' : JSON.stringify(ledger),
    allowances: allowances === FULL_ALLOWANCES ? '' : JSON.stringify(allowances),
    isUnsaved: session.saveTicket > session.savedTicket,
    live: out?.toBytes() ?? NO_BYTES,
    held: withLive ? session.queue.save() : [],
  };
}

/** One component of the entities of one kind that have changed it. It keeps its memory from commit to commit. */
class ColumnWriter {
  readonly #kind: KindLayout;
  readonly #component: ComponentLayout;
  #count = 0;
  #ids = new Float64Array(0);
  #lanes = new Int32Array(0);

  constructor(kind: KindLayout, component: ComponentLayout) {
    this.#kind = kind;
    this.#component = component;
  }

  add(id: number, rows: Int32Array, base: number): void {
    const { at, struct } = this.#component;
    const { laneCount } = struct;
    const index = this.#count++;
    if (index >= this.#ids.length) {
      this.#ids = grown(this.#ids, this.#count);
      this.#lanes = grown(this.#lanes, this.#ids.length * laneCount);
    }
    const lanes = this.#lanes;
    this.#ids[index] = id;
    for (let i = 0; i < laneCount; i++) lanes[index * laneCount + i] = rows[base + at + i];
  }

  /** Adds its column unless that is empty. It is valid until the next `add`. */
  takeInto(columns: StoredColumn[]): void {
    const { name, struct } = this.#component;
    const count = this.#count;
    this.#count = 0;
    if (count === 0) return;
    const lanes = bytesOf(this.#lanes.subarray(0, count * struct.laneCount));
    const entityF64s = bytesOf(this.#ids.subarray(0, count));
    columns.push({ kind: this.#kind.name, component: { name, shape: shapeOf(struct), lanes }, entityF64s });
  }
}

/** Finds the changed components of the entities that the last commit had. */
export class ChangedColumns {
  readonly #state: Container;
  /** By kind, and then by component. */
  readonly #writers: (ColumnWriter[] | undefined)[] = [];
  #sinceTick = -Infinity;
  /** An entity with this order or a higher one is newer than the last commit, and goes into the next one whole. */
  #newOrder = 0;

  constructor(state: Container) {
    this.#state = state;
  }

  get isEmpty(): boolean {
    return this.#state.entities.changedTick <= this.#sinceTick;
  }

  /** Counts all that the region holds as stored. */
  clear(): void {
    this.#sinceTick = this.#state.time.tick;
    this.#newOrder = this.#state.entities.nextOrder;
  }

  /** Valid until the next call. */
  take(): StoredColumn[] {
    const { store, owners, orders } = this.#state.entities;
    const sinceTick = this.#sinceTick;
    for (let slot = 0; slot < store.slotLimit; slot++) {
      if (store.groupTicks[slot >> GROUP_BITS] <= sinceTick) slot |= (1 << GROUP_BITS) - 1;
      else if (store.changedTicks[slot] > sinceTick && store.ids[slot] !== 0 && owners[slot] === OWN) {
        if (orders[slot] >= this.#newOrder) continue;
        const writers = this.#writers[store.kinds[slot]] ?? this.#addWriters(store.kindAt(slot));
        const rows = store.lanesAt(slot);
        for (let left = store.changedSince(slot, writers.length, sinceTick); left !== 0; left &= left - 1)
          writers[31 - Math.clz32(left & -left)].add(store.ids[slot], rows, store.bases[slot]);
      }
    }
    this.clear();
    const columns: StoredColumn[] = [];
    for (const writers of this.#writers) for (const writer of writers ?? []) writer.takeInto(columns);
    return columns;
  }

  #addWriters(kind: KindLayout): ColumnWriter[] {
    return (this.#writers[kind.index] = kind.components.map((component) => new ColumnWriter(kind, component)));
  }
}

/**
 * Adds entities and timers that are in this build's schema, as the `Translator` leaves them. Those of a handoff are the
 * youngest here. Returns the entities that are now in play. Throws `MalformedError`.
 */
export function* unpackEntities(state: Container, rows: Rows, isHandoff = false): Sliced<Set<EntityId>> {
  const { layout, entities, timers, time } = state;
  const kindOf = matcher(layout.kinds.list, ({ struct }) => struct);
  const timerOf = matcher(layout.timers.list, ({ payload }) => payload.field);
  const added = new Set<EntityId>();
  for (const [index, row] of rows.entities.toSorted((a, b) => a.order - b.order).entries()) {
    if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
    if (entities.owned(row.id)) continue;
    const kind = kindOf(row.type);
    state.ghosts.forget(row.id);
    entities.setCarried(entities.own(row.id, kind, row.lanes, isHandoff ? undefined : row.order), row.carried);
    added.add(row.id);
  }
  for (const [index, { id, dueTick, entity: owner, type, lanes }] of rows.timers.entries()) {
    if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
    const entity = added.has(owner) ? entities.owned(owner) : undefined;
    if (entity) timers.add({ id, dueTick: Math.max(dueTick, time.tick + 1), timer: timerOf(type), entity, lanes });
  }
  for (const dormant of rows.dormant) {
    entities.dormant.set(dormant.entity, dormant);
    entities.unstoredDormant.push(dormant);
  }
  return added;
}

/** Finds the game's own kind or timer for each stored one. */
function matcher<Own extends { readonly name: string }>(
  list: readonly Own[],
  fieldOf: (own: Own) => Field | undefined,
): (type: RowType) => Own {
  const found = new Map<RowType, Own>();
  return (type) => {
    const own = found.get(type) ?? list.find((own) => own.name === type.name && shapeOf(fieldOf(own)) === type.shape);
    if (!own) throw new MalformedError(`the stored ${type.name} is not as its schema says`);
    found.set(type, own);
    return own;
  };
}

/**
 * Adds the sessions of entities that the region owns. With `staleTick`, their clients may have had more than is
 * stored, so each begins a new era at that tick. Throws `MalformedError`.
 */
export function unpackSessions(state: Container, sessions: readonly StoredSession[], staleTick?: number): Session[] {
  return sessions.flatMap((stored) => {
    const entity = state.entities.owned(stored.entity);
    if (!entity || state.sessions.byEntity.has(entity.id)) return [];
    if (entity.kind !== state.layout.player.name) throw new MalformedError(`entity ${entity.id} is no player`);
    const { account, generation, data, isNew } = stored;
    const login = { account, session: stored.session, generation, data };
    const session = state.sessions.add({ login, isNew, ...recordFieldsOf(stored) }, entity);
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
  const allowances = stored.allowances === '' ? FULL_ALLOWANCES : parseJson(stored.allowances);
  if (!file || !isLedger(ledger) || !isAllowances(allowances))
    throw new MalformedError(`the session of entity ${stored.entity} is incomplete`);
  return { ledger, allowances, file: { stay: file.stay, serial: file.serial } };
}
