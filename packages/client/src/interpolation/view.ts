import { bitsFor, MalformedError, type Detail, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { Frame } from './frame.ts';
import { RemoteEntity } from './remote-entity.ts';
import { RemoteRows } from './tracks.ts';

/** When the server starts the view afresh, an entity that it has not named again within this time is gone. */
const ORPHAN_SECONDS = 3;

/** It is called only once `entities` has been read. */
export interface ViewListener {
  onSpawn(remote: RemoteEntity): void;
  onDespawn(remote: RemoteEntity): void;
}

/** The entities that a client holds, kept by records that may come late, twice or out of order. */
export class View {
  readonly remotes = new Map<EntityId, RemoteEntity>();
  readonly handles = new HandleTable();
  readonly frame: Frame;
  readonly #listener: ViewListener;
  /** By kind, once there has been an entity of it. */
  readonly #rows: (RemoteRows | undefined)[] = [];
  #entities: Map<EntityId, object> | undefined;
  #orphansGoTick = Infinity;

  constructor(layout: GameLayout, listener: ViewListener) {
    this.frame = new Frame(layout);
    this.#listener = listener;
  }

  /** What the game sees as `client.entities`. Until that is first read, no objects are made for the game. */
  get entities(): ReadonlyMap<EntityId, object> {
    return (this.#entities ??= new Map([...this.remotes].map(([id, { entity }]) => [id, entity])));
  }

  /** The server has started the view afresh, with other handles. Entities stay, so that the player sees no flicker. */
  restart(tick: number): void {
    this.handles.clear();
    this.#orphansGoTick = tick + ORPHAN_SECONDS * this.frame.layout.tickHz;
  }

  dropOrphans(tick: number): void {
    if (tick < this.#orphansGoTick) return;
    this.#orphansGoTick = Infinity;
    for (const remote of this.remotes.values()) if (remote.handle === undefined) this.#remove(remote);
  }

  record(
    tick: number,
    detail: Detail,
    handle: number,
    id: EntityId,
    kind: KindLayout,
    mask: number,
    lanes: Int32Array,
  ): void {
    const { handles } = this;
    handles.reserve(handle);
    if (tick <= handles.freedTickAt(handle)) return;
    const isUnbound = id !== 0 && handles.idAt(handle) !== id;
    const isNew = isUnbound && !this.remotes.has(id);
    if (isUnbound) {
      if (handles.remoteAt(handle) || (isNew && (mask & 1) === 0))
        throw new MalformedError(`handle ${handle} cannot be bound to entity ${id}`);
      handles.bind(handle, this.remotes.get(id) ?? new RemoteEntity(this.frame, this.#rowsOf(kind), id), tick);
    }
    const remote = handles.remoteAt(handle);
    if (!remote) return;
    if (remote.kind !== kind) throw new MalformedError(`entity ${remote.id} is not of the kind ${kind.name}`);
    remote.take(tick, detail, mask, lanes);
    handles.noteUpdated(handle, remote.updatedTick);
    if (!isNew) return;
    this.remotes.set(id, remote);
    if (!this.#entities) return;
    this.#entities.set(id, remote.entity);
    this.#listener.onSpawn(remote);
  }

  despawn(tick: number, handle: number): void {
    const { handles } = this;
    handles.reserve(handle);
    if (tick < handles.boundTickAt(handle)) return;
    handles.noteFreed(handle, tick);
    const remote = handles.remoteAt(handle);
    if (remote) this.#remove(remote);
  }

  #rowsOf(kind: KindLayout): RemoteRows {
    return (this.#rows[kind.index] ??= new RemoteRows(kind, this.frame.layout.tickHz));
  }

  #remove(remote: RemoteEntity): void {
    remote.release();
    this.handles.unbind(remote);
    this.remotes.delete(remote.id);
    if (this.#entities?.delete(remote.id)) this.#listener.onDespawn(remote);
  }
}

/** Far more than an aoi holds, and it bounds the memory that a malformed batch can claim. */
const MAX_HANDLES = 1 << 22;

// A row is a run of numbers.
const ID = 0;
const UPDATED_TICK = 1;
const BOUND_TICK = 2;
const FREED_TICK = 3;
const ROW_LENGTH = 4;

/** What each of the server's handles stands for. The numbers lie apart from the entities, so a crowd is quick to scan. */
export class HandleTable {
  readonly #remotes: (RemoteEntity | undefined)[] = [];
  #rows = new Float64Array(0);

  /** Makes room for `handle`, which every method but `idAt` needs. Throws `MalformedError`. */
  reserve(handle: number): void {
    if (handle < this.#remotes.length) return;
    if (handle >= MAX_HANDLES) throw new MalformedError(`handle ${handle} is over the limit of ${MAX_HANDLES - 1}`);
    const count = 2 ** bitsFor(handle);
    const rows = new Float64Array(count * ROW_LENGTH).fill(-1);
    rows.set(this.#rows);
    this.#rows = rows;
    while (this.#remotes.length < count) rows[(this.#remotes.push(undefined) - 1) * ROW_LENGTH + ID] = 0;
  }

  remoteAt(handle: number): RemoteEntity | undefined {
    return this.#remotes[handle];
  }

  /** 0 unless it is bound. */
  idAt(handle: number): EntityId {
    return handle < this.#remotes.length ? this.#rows[handle * ROW_LENGTH + ID] : 0;
  }

  updatedTickAt(handle: number): number {
    return this.#rows[handle * ROW_LENGTH + UPDATED_TICK];
  }

  boundTickAt(handle: number): number {
    return this.#rows[handle * ROW_LENGTH + BOUND_TICK];
  }

  /** Records up to this tick are about an entity that has gone. */
  freedTickAt(handle: number): number {
    return this.#rows[handle * ROW_LENGTH + FREED_TICK];
  }

  noteUpdated(handle: number, tick: number): void {
    this.#rows[handle * ROW_LENGTH + UPDATED_TICK] = tick;
  }

  noteFreed(handle: number, tick: number): void {
    this.#rows[handle * ROW_LENGTH + FREED_TICK] = Math.max(this.freedTickAt(handle), tick);
  }

  bind(handle: number, remote: RemoteEntity, tick: number): void {
    this.unbind(remote);
    remote.handle = handle;
    this.#remotes[handle] = remote;
    this.#rows[handle * ROW_LENGTH + ID] = remote.id;
    this.#rows[handle * ROW_LENGTH + BOUND_TICK] = tick;
  }

  unbind(remote: RemoteEntity): void {
    if (remote.handle === undefined) return;
    this.#remotes[remote.handle] = undefined;
    this.#rows[remote.handle * ROW_LENGTH + ID] = 0;
    remote.handle = undefined;
  }

  clear(): void {
    for (const remote of this.#remotes) if (remote) remote.handle = undefined;
    this.#remotes.length = 0;
    this.#rows = new Float64Array(0);
  }
}
