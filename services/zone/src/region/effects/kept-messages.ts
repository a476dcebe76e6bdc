import type { RegionMessage } from '@fraynet/bus';
import { regionMessageCodec, type StoredKeptMessage } from '@fraynet/store';
import { KeyChanges } from '../stored/key-changes.ts';
import { BacklogError } from '../tick-state.ts';

/** While a region keeps this many for one handler and one target, the game cannot make more of those there. */
const MAX_FOR_A_TARGET = 256;
/** Past this, the game can make no more in the region, and messages from other regions wait with their senders. */
const MAX_KEPT = 1 << 18;
/** The `dueTick` of a message that waits until its player has been found. */
export const UNTIL_FOUND = 0;

interface Kept {
  readonly id: number;
  readonly message: RegionMessage;
  readonly dueTick: number;
  /** How often its handler has thrown. */
  readonly failures: number;
}

/** The name of the handler that runs an effect or takes a task's outcome. */
export function handlerOf({ effect, taskDone }: RegionMessage): string {
  return effect ? `effects.${effect.name}` : `tasks.${taskDone?.name ?? ''}.done`;
}

export type Target = Pick<RegionMessage, 'entity' | 'account'>;

function keyOf(handler: string, { entity, account }: Target): string {
  return account ? `${handler} for ${account}` : `${handler} on ${entity}`;
}

/** The effects and tasks' outcomes that a region could not run yet. They are part of its stored state. */
export class KeptMessages {
  readonly changes = new KeyChanges();
  readonly #all = new Map<number, Kept>();
  /** Those that wait for a player, by account. */
  readonly #byAccount = new Map<string, Kept[]>();
  /** By handler and target. */
  readonly #counts = new Map<string, number>();
  #nextId = 1;
  #firstDueTick = Infinity;

  get size(): number {
    return this.#all.size;
  }

  get isFull(): boolean {
    return this.#all.size >= MAX_KEPT;
  }

  /** The accounts that are waited for. */
  get accounts(): ReadonlyMap<string, unknown> {
    return this.#byAccount;
  }

  /** Throws if too much is kept for the handler, so that the game is refused before it parts with anything. */
  checkRoom(handler: string, target: Target): void {
    if (this.#all.size === 0) return;
    if (this.isFull) throw new BacklogError(`this region keeps ${MAX_KEPT} effects and outcomes that have yet to run`);
    if ((this.#counts.get(keyOf(handler, target)) ?? 0) < MAX_FOR_A_TARGET) return;
    throw new BacklogError(
      `${MAX_FOR_A_TARGET} calls of ${handler} for entity ${target.entity} have yet to run; see the log for why`,
    );
  }

  add(message: RegionMessage, dueTick: number, failures: number): void {
    // Encoding makes a copy, where a view would keep the whole bus message alive.
    this.load([{ id: this.#nextId, message: regionMessageCodec.encode(message), dueTick, failures }]);
  }

  takeDue(tick: number): Kept[] {
    if (tick < this.#firstDueTick) return [];
    const timed = [...this.#all.values()].filter(({ dueTick }) => dueTick !== UNTIL_FOUND);
    const later = timed.filter(({ dueTick }) => dueTick > tick);
    this.#firstDueTick = later.reduce((first, { dueTick }) => Math.min(first, dueTick), Infinity);
    return this.#remove(timed.filter(({ dueTick }) => dueTick <= tick));
  }

  takeFor(account: string): Kept[] {
    const waiting = this.#byAccount.get(account) ?? [];
    this.#byAccount.delete(account);
    return this.#remove(waiting);
  }

  /** All of them, or those with the given ids. */
  save(ids: Iterable<number> = this.#all.keys()): StoredKeptMessage[] {
    const chosen = [...ids].flatMap((id) => this.#all.get(id) ?? []);
    return chosen.map((kept) => ({ ...kept, message: regionMessageCodec.encode(kept.message) }));
  }

  /** Throws `MalformedRowsError`. */
  load(stored: readonly StoredKeptMessage[]): void {
    for (const { id, message: bytes, dueTick, failures } of stored) {
      const kept = { id, message: regionMessageCodec.decode(new Uint8Array(bytes)), dueTick, failures };
      const { account = '' } = kept.message;
      this.#nextId = Math.max(this.#nextId, id + 1);
      this.#all.set(id, kept);
      this.changes.noteAdded(id);
      this.#count(kept.message, 1);
      if (dueTick !== UNTIL_FOUND) this.#firstDueTick = Math.min(this.#firstDueTick, dueTick);
      else if (!this.#byAccount.get(account)?.push(kept)) this.#byAccount.set(account, [kept]);
    }
  }

  #remove(chosen: Kept[]): Kept[] {
    for (const { id, message } of chosen) {
      this.#all.delete(id);
      this.changes.noteRemoved(id);
      this.#count(message, -1);
    }
    return chosen;
  }

  #count(message: RegionMessage, more: number): void {
    const key = keyOf(handlerOf(message), message);
    const count = (this.#counts.get(key) ?? 0) + more;
    if (count > 0) this.#counts.set(key, count);
    else this.#counts.delete(key);
  }
}
