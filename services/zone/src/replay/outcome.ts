// What a tick came to. The checksums say whether two runs agree, and the rows say where they do not.
//
//   change   | entity (id) | kind | 0 if it stays, 1 if it is new, 2 if it has gone | lanes, against the last tick's |
//   act      | entity (id) | act | index | low 14 bits of its hash |
//
// An entity that is not there counts as all zeros. See row-io.ts for the numbers.
import type { RecordedTick } from '@fraynet/replay';
import { differs } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import { OWN } from '../region/entities.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Act, Witness } from '../region/witness.ts';
import { RowWriter } from './row-io.ts';

export const Presence = { stays: 0, isNew: 1, hasGone: 2 } as const;
/** Two bytes of a row. The checksum has the whole hash, so these only have to find the act. */
const ACT_HASH_MASK = 0x3fff;

export type Outcome = Pick<RecordedTick, 'checksum' | 'randomChecksum' | 'changeRows' | 'actRows'>;

/** Files hold what this gives, so it never changes. */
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
export class Outcomes implements Witness {
  readonly #state: RegionState;
  /** By slot. */
  readonly #shadows: (Shadow | undefined)[] = [];
  readonly #changes = new RowWriter();
  readonly #acts = new RowWriter();
  #entitySum = 0;
  #actHash = 0;
  #lastTick = -Infinity;

  /** Between ticks only. */
  constructor(state: RegionState) {
    this.#state = state;
    this.take();
  }

  act(act: Act, index: number, entity: EntityId, lanes: Int32Array | undefined, detail = 0): void {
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
