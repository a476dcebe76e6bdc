import { BEACON_MS, Phase, processSubject, ZONES_SUBJECT, type Muster, type MusterAnswer } from '@fraynet/proto';
import type { RegionState } from '../region/region-state.ts';
import type { ZoneParts } from '../zone-parts.ts';

/*
 * A checkpoint may hold entities that were handed off after it. So before a restored region runs, it asks every other
 * which handoffs it knows of. Each first shuts out all earlier epochs, so that nothing more can come from the lost
 * history, and then commits a checkpoint, so that its answer stays true whatever becomes of it.
 */

/** The asking side. */
export class MusterCall {
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  readonly #answered = new Set<number>();
  #epochs: number[] = [];
  #round = 0;
  #repeatMs = -Infinity;

  constructor(zone: ZoneParts, state: RegionState) {
    this.#zone = zone;
    this.#state = state;
  }

  /** Returns true once all have answered. Any change of owner meanwhile starts it again. */
  update(): boolean {
    const { directory, bus, nowMs, layout } = this.#zone;
    const { region: own } = this.#state;
    const epochs = Array.from({ length: layout.regions.count }, (_, region) => directory.epochOf(region));
    if (epochs.some((epoch, region) => epoch !== this.#epochs[region])) {
      this.#epochs = epochs;
      this.#round++;
      this.#answered.clear();
      this.#repeatMs = -Infinity;
    }
    const isAccountedFor = (_epoch: number, region: number): boolean =>
      region === own || this.#answered.has(region) || directory.get(region)?.phase === Phase.broken;
    if (epochs.every(isAccountedFor)) return true;
    if (nowMs >= this.#repeatMs) {
      this.#repeatMs = nowMs + BEACON_MS;
      bus.publish(ZONES_SUBJECT, { muster: { region: own, round: this.#round, epochs } });
    }
    return false;
  }

  /** Throws `MalformedRowsError`. */
  receive({ askerEpoch, round, from, epoch, arrivalF64s }: MusterAnswer): void {
    const { directory, busClock } = this.#zone;
    if (askerEpoch !== this.#state.epoch || round !== this.#round || !directory.admits(from, epoch, busClock.ms))
      return;
    this.#state.arrivals.merge(arrivalF64s);
    if (epoch === this.#epochs[from]) this.#answered.add(from);
  }
}

interface Debt {
  readonly zone: string;
  readonly askerEpoch: number;
  readonly round: number;
  answer: Uint8Array | undefined;
}

/** The answering side. */
export class MusterDebts {
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  /** By asking region. */
  readonly #debts = new Map<number, Debt>();

  constructor(zone: ZoneParts, state: RegionState) {
    this.#zone = zone;
    this.#state = state;
  }

  get wantsCheckpoint(): boolean {
    for (const { answer } of this.#debts.values()) if (!answer) return true;
    return false;
  }

  /** Call once the directory has taken in the muster's epochs. */
  receive(zone: string, { region, round, epochs }: Muster): void {
    const askerEpoch = epochs[region];
    const debt = this.#debts.get(region);
    if (debt?.askerEpoch === askerEpoch && debt.round === round) this.#answer(region, debt);
    else this.#debts.set(region, { zone, askerEpoch, round, answer: undefined });
  }

  /** Call as a checkpoint is taken, and call what this returns once that is committed. */
  noteCheckpoint(arrivalF64s: Uint8Array): () => void {
    const open = [...this.#debts].filter(([, { answer }]) => !answer);
    // An asker that was answered before the last checkpoint, and asks again, can wait for another.
    for (const [region, { answer }] of this.#debts) if (answer && open.length === 0) this.#debts.delete(region);
    return () => {
      for (const [region, debt] of open) {
        debt.answer = arrivalF64s;
        this.#answer(region, debt);
      }
    };
  }

  #answer(region: number, { zone, askerEpoch, round, answer }: Debt): void {
    if (!answer) return;
    const { region: from, epoch } = this.#state;
    const musterAnswer = { region, askerEpoch, round, from, epoch, arrivalF64s: answer };
    this.#zone.bus.publish(processSubject(zone), { musterAnswer });
  }
}
