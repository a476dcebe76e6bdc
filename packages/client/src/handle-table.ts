import { bitsFor, MalformedError, type EntityId } from '@fraynet/schema';
import type { RemoteEntity } from './remote-entity.ts';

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
