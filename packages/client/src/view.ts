import { MalformedError, type Detail, type EntityId, type GameLayout, type KindLayout } from '@fraynet/schema';
import { Frame } from './frame.ts';
import { RemoteEntity } from './remote-entity.ts';

/** When the server starts the view afresh, an entity that it has not named again within this time is gone. */
const ORPHAN_SECONDS = 3;

interface Handle {
  remote: RemoteEntity | undefined;
  boundTick: number;
  /** Records up to this tick are about an entity that has gone. */
  freedTick: number;
}

export interface ViewListener {
  onSpawn(remote: RemoteEntity): void;
  onDespawn(remote: RemoteEntity): void;
}

/** The entities that a client holds, kept by records that may come late, twice or out of order. */
export class View {
  /** What the game sees as `client.entities`. */
  readonly entities = new Map<EntityId, object>();
  readonly remotes = new Map<EntityId, RemoteEntity>();
  readonly frame: Frame;
  readonly #listener: ViewListener;
  readonly #handles = new Map<number, Handle>();
  readonly #handleOf = new Map<RemoteEntity, Handle>();
  #orphansGoTick = Infinity;

  constructor(layout: GameLayout, listener: ViewListener) {
    this.frame = new Frame(layout);
    this.#listener = listener;
  }

  /** The server has started the view afresh, with other handles. Entities stay, so that the player sees no flicker. */
  restart(tick: number): void {
    this.#handles.clear();
    this.#handleOf.clear();
    this.#orphansGoTick = tick + ORPHAN_SECONDS * this.frame.layout.tickHz;
  }

  dropOrphans(tick: number): void {
    if (tick < this.#orphansGoTick) return;
    this.#orphansGoTick = Infinity;
    for (const remote of this.remotes.values()) if (!this.#handleOf.has(remote)) this.#remove(remote);
  }

  record(
    tick: number,
    detail: Detail,
    number: number,
    id: EntityId,
    kind: KindLayout,
    mask: number,
    lanes: Int32Array,
  ): void {
    const handle = this.#handle(number);
    if (tick <= handle.freedTick) return;
    const isNew = id !== 0 && !this.remotes.has(id);
    if (id !== 0 && handle.remote?.id !== id) {
      if (handle.remote || (isNew && (mask & 1) === 0))
        throw new MalformedError(`handle ${number} cannot be bound to entity ${id}`);
      this.#bind(handle, this.remotes.get(id) ?? new RemoteEntity(this.frame, kind, id), tick);
    }
    const { remote } = handle;
    if (!remote) return;
    if (remote.kind !== kind) throw new MalformedError(`entity ${remote.id} is not of the kind ${kind.name}`);
    remote.take(tick, detail, mask, lanes);
    if (!isNew) return;
    this.remotes.set(id, remote);
    this.entities.set(id, remote.entity);
    this.#listener.onSpawn(remote);
  }

  despawn(tick: number, number: number): void {
    const handle = this.#handle(number);
    if (tick < handle.boundTick) return;
    handle.freedTick = Math.max(handle.freedTick, tick);
    if (handle.remote) this.#remove(handle.remote);
  }

  #handle(number: number): Handle {
    let handle = this.#handles.get(number);
    if (!handle) this.#handles.set(number, (handle = { remote: undefined, boundTick: -1, freedTick: -1 }));
    return handle;
  }

  #bind(handle: Handle, remote: RemoteEntity, tick: number): void {
    this.#unbind(remote);
    this.#handleOf.set(remote, handle);
    handle.remote = remote;
    handle.boundTick = tick;
  }

  #unbind(remote: RemoteEntity): void {
    const handle = this.#handleOf.get(remote);
    if (handle) handle.remote = undefined;
    this.#handleOf.delete(remote);
  }

  #remove(remote: RemoteEntity): void {
    this.#unbind(remote);
    this.remotes.delete(remote.id);
    this.entities.delete(remote.id);
    this.#listener.onDespawn(remote);
  }
}
