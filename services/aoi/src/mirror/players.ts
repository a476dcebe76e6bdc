import type { PlayerRow } from '@fraynet/bus';
import type { InputFeedback } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import { grown } from '@fraynet/world';

const NOBODY: readonly EntityId[] = [];

/** What the zones say of each player apart from its components, as columns by slot. A column is replaced when it grows. */
export class Players {
  /** The tick of the last state that had the player, or 0 if the slot holds no player. */
  ticks = new Float64Array(0);
  /** These four are as in a `PlayerRow`. */
  inputTicks = new Float64Array(0);
  slackMs = new Int32Array(0);
  missedInputs = new Int32Array(0);
  groups = new Int32Array(0);
  /** It changes whenever `promotedAt` does. */
  promotions = new Int32Array(0);
  /** By slot, for the few players that have any. */
  readonly #promoted = new Map<number, readonly EntityId[]>();

  has(slot: number): boolean {
    return slot >= 0 && slot < this.ticks.length && this.ticks[slot] !== 0;
  }

  /** The entities that the game, or the player's aim, has promoted for it. */
  promotedAt(slot: number): readonly EntityId[] {
    return this.#promoted.size === 0 ? NOBODY : (this.#promoted.get(slot) ?? NOBODY);
  }

  /** Fills in `out`, and returns it. */
  feedbackAt(slot: number, out: InputFeedback): InputFeedback {
    out.tick = this.ticks[slot];
    out.inputTick = this.inputTicks[slot];
    out.slackMs = this.slackMs[slot];
    out.missedInputs = this.missedInputs[slot];
    return out;
  }

  /** Takes a row of the state of `tick`. Returns whether the player's promoted entities have changed. */
  set(slot: number, tick: number, row: Readonly<PlayerRow>): boolean {
    if (slot >= this.ticks.length) this.#grow(slot + 1);
    this.ticks[slot] = tick;
    this.inputTicks[slot] = row.inputTick;
    this.slackMs[slot] = row.slackMs;
    this.missedInputs[slot] = row.missedInputs;
    this.groups[slot] = row.groups;
    if (sameItems(row.promoted, this.promotedAt(slot))) return false;
    if (row.promoted.length > 0) this.#promoted.set(slot, [...row.promoted]);
    else this.#promoted.delete(slot);
    this.promotions[slot]++;
    return true;
  }

  delete(slot: number): void {
    if (!this.has(slot)) return;
    this.ticks[slot] = this.promotions[slot] = 0;
    this.#promoted.delete(slot);
  }

  #grow(length: number): void {
    this.ticks = grown(this.ticks, length);
    this.inputTicks = grown(this.inputTicks, length);
    this.slackMs = grown(this.slackMs, length);
    this.missedInputs = grown(this.missedInputs, length);
    this.groups = grown(this.groups, length);
    this.promotions = grown(this.promotions, length);
  }
}

function sameItems(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
