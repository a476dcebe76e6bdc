import { ANCHOR, type EntityUpdate } from '@fraynet/replication';
import { Detail, MalformedError, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { Frame } from './frame.ts';
import { RemoteEntity } from './remote-entity.ts';
import { Tracks } from './tracks.ts';

/** When the server starts the view afresh, an entity that it has not named again within this time is gone. */
const ORPHAN_SECONDS = 3;
/** Far more than an aoi holds. It bounds the memory that a malformed batch can claim. */
const MAX_HANDLES = 1 << 22;

/** It is called only once `entities` has been read. */
export interface ViewListener {
  onSpawn(remote: RemoteEntity): void;
  onDespawn(remote: RemoteEntity): void;
}

/**
 * The other entities that a client holds. The server names each by a handle, which it reuses after a despawn. Records
 * and despawns may come late, twice or out of order, so each handle remembers when it was last bound and last freed.
 */
export class View {
  readonly remotes = new Map<EntityId, RemoteEntity>();
  readonly frame: Frame;
  /** For a tool that keeps its own index: called after each record, and with zeros when a handle loses its entity. */
  onHandle: ((handle: number, id: EntityId, updatedTick: number) => void) | undefined;
  /** By handle: its entity, the tick of the record that bound it, and the tick of its last despawn. */
  readonly #bound: (RemoteEntity | undefined)[] = [];
  readonly #boundTicks: number[] = [];
  readonly #freedTicks: number[] = [];
  readonly #listener: ViewListener;
  /** By kind, once there has been an entity of it. */
  readonly #tracks: (Tracks | undefined)[] = [];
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

  remoteAt(handle: number): RemoteEntity | undefined {
    return this.#bound[handle];
  }

  /** The server has started the view afresh, with other handles. Entities stay, so that the player sees no flicker. */
  restart(tick: number): void {
    for (const remote of this.remotes.values()) this.#unbind(remote);
    this.#bound.length = this.#boundTicks.length = this.#freedTicks.length = 0;
    this.#orphansGoTick = tick + ORPHAN_SECONDS * this.frame.layout.tickHz;
  }

  dropOrphans(tick: number): void {
    if (tick < this.#orphansGoTick) return;
    this.#orphansGoTick = Infinity;
    for (const remote of this.remotes.values()) if (remote.handle === undefined) this.#remove(remote);
  }

  /** The entity of a handle, unless that was bound after `tick`. */
  remoteSince(tick: number, handle: number): RemoteEntity | undefined {
    const remote = handle < this.#bound.length ? this.#bound[handle] : undefined;
    return remote && tick >= this.#boundTicks[handle] ? remote : undefined;
  }

  /** Returns the entity, if the update was taken. */
  take(tick: number, update: Readonly<EntityUpdate>): RemoteEntity | undefined {
    const { handle, id, kind, mask } = update;
    if (update.isBare && this.remoteSince(tick, handle)?.detail !== Detail.far) return undefined;
    this.#reserve(handle);
    // A record from before the handle's last despawn is about an entity that has gone.
    if (tick <= this.#freedTicks[handle]) return undefined;
    let remote = this.#bound[handle];
    const isUnbound = id !== 0 && remote?.id !== id;
    const isNew = isUnbound && !this.remotes.has(id);
    if (isUnbound) {
      if (remote || (isNew && (mask & ANCHOR) === 0))
        throw new MalformedError(`handle ${handle} cannot be bound to entity ${id}`);
      remote = this.remotes.get(id) ?? new RemoteEntity(this.frame, this.#tracksOf(kind), id);
      this.#unbind(remote);
      remote.bind(handle);
      this.#bound[handle] = remote;
      this.#boundTicks[handle] = tick;
    }
    if (!remote) return undefined;
    if (remote.kind !== kind) throw new MalformedError(`entity ${remote.id} is not of the kind ${kind.name}`);
    remote.take(tick, update);
    this.onHandle?.(handle, remote.id, remote.updatedTick);
    if (isNew) this.#add(remote);
    return remote;
  }

  despawn(tick: number, handle: number): void {
    this.#reserve(handle);
    // A despawn from before the handle was last bound is about the entity that had it earlier.
    if (tick < this.#boundTicks[handle]) return;
    this.#freedTicks[handle] = Math.max(this.#freedTicks[handle], tick);
    const remote = this.#bound[handle];
    if (remote) this.#remove(remote);
  }

  #reserve(handle: number): void {
    if (handle >= MAX_HANDLES) throw new MalformedError(`handle ${handle} is over the limit of ${MAX_HANDLES - 1}`);
    while (this.#bound.length <= handle) {
      this.#bound.push(undefined);
      this.#boundTicks.push(-1);
      this.#freedTicks.push(-1);
    }
  }

  #unbind(remote: RemoteEntity): void {
    if (remote.handle === undefined) return;
    this.#bound[remote.handle] = undefined;
    this.onHandle?.(remote.handle, 0, 0);
    remote.handle = undefined;
  }

  #tracksOf(kind: KindLayout): Tracks {
    return (this.#tracks[kind.index] ??= new Tracks(kind, this.frame.layout.tickHz));
  }

  #add(remote: RemoteEntity): void {
    this.remotes.set(remote.id, remote);
    if (!this.#entities) return;
    this.#entities.set(remote.id, remote.entity);
    this.#listener.onSpawn(remote);
  }

  #remove(remote: RemoteEntity): void {
    remote.release();
    this.#unbind(remote);
    this.remotes.delete(remote.id);
    if (this.#entities?.delete(remote.id)) this.#listener.onDespawn(remote);
  }
}
