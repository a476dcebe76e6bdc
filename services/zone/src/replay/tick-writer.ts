import type { Handoff } from '@fraynet/bus';
import { ticksCodec, type RecordedArrival, type Step } from '@fraynet/replay';
import type { InputMessage } from '@fraynet/replication';
import type { EntityId } from '@fraynet/schema';
import type { Policy } from '@fraynet/transport';
import type { Arrival } from '../region/arrival.ts';
import type { GhostNews } from '../region/ghosts.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Recording, Stops } from '../region/witness.ts';
import { writeGhost } from './ghost-rows.ts';
import { writeInputs } from './input-rows.ts';
import { Outcomes } from './outcome.ts';
import { recordedArrival } from './recorded-arrivals.ts';
import { RowWriter } from './row-io.ts';

/** Reached only by a region that goes on hearing from others and does not tick. */
const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const STEP_OVERHEAD_BYTES = 256;

export interface TickListener {
  /** `bytes` are a `Ticks` that holds the tick which has just run. */
  onTick(bytes: Uint8Array): void;
  /** No later tick is of use. */
  onSpoiled(why: string): void;
}

/** Gathers what enters a region, and encodes it with each tick's outcome. */
export class TickWriter implements Recording {
  readonly outcomes: Outcomes;
  readonly #state: RegionState;
  readonly #listener: TickListener;
  readonly #inputRows = new RowWriter();
  readonly #ghostRows = new RowWriter();
  readonly #ghostBefore: Int32Array;
  #steps: Step[] = [];
  #stepBytes = 0;
  #arrivals: RecordedArrival[] = [];

  constructor(state: RegionState, listener: TickListener) {
    this.#state = state;
    this.#listener = listener;
    this.outcomes = new Outcomes(state);
    this.#ghostBefore = new Int32Array(Math.max(...state.layout.kinds.list.map(({ struct }) => struct.laneCount)));
  }

  inputs(entity: EntityId, message: InputMessage, fromTick: number, waitedMs: number): void {
    writeInputs(this.#inputRows, this.#state, entity, message, fromTick, waitedMs);
    if (this.#inputRows.length > MAX_WAITING_BYTES) this.#endInputs();
  }

  beforeGhost(slot: number): void {
    const { store } = this.#state.entities;
    const lanes = store.lanesAt(slot);
    const base = store.bases[slot];
    for (let i = store.kindAt(slot).struct.laneCount - 1; i >= 0; i--) this.#ghostBefore[i] = lanes[base + i];
  }

  afterGhost(slot: number): void {
    writeGhost(this.#ghostRows, this.#state.entities.store, slot, this.#ghostBefore);
  }

  ghosts({ from, tick, players, despawned }: GhostNews): void {
    const rows = this.#ghostRows.take();
    const recorded = players.map(({ entity, account, loginEpoch }) => ({ entity, account, stay: loginEpoch }));
    this.#add({ ghosts: { from, tick, rows, players: recorded, despawned } }, rows.length);
  }

  adopted({ contents, isStale }: Handoff): void {
    this.#add({ parcel: { contents: new Uint8Array(contents), isStale } }, contents.length);
  }

  handoff(region: number, entities: readonly EntityId[]): void {
    this.#add({ handoff: { region, entities: [...entities] } });
  }

  reconnect(entity: EntityId, generation: number): void {
    this.#add({ reconnect: { entity, generation } });
  }

  policy(policy: Policy): void {
    this.#add({ policy: JSON.stringify(policy) });
  }

  beforeTick(arrivals: readonly Arrival[]): void {
    this.#guard(() => {
      this.#endInputs();
      this.#arrivals = arrivals.map((arrival) => recordedArrival(arrival, this.#state.tasks));
    });
  }

  afterTick(stops: Stops): void {
    this.#guard(() => {
      const tick = { tick: this.#state.time.tick, steps: this.#steps, arrivals: this.#arrivals, ...stops };
      this.#steps = [];
      this.#stepBytes = 0;
      this.#listener.onTick(ticksCodec.encode({ ticks: [{ ...tick, ...this.outcomes.take() }] }));
    });
  }

  spoil(why: string): void {
    this.#listener.onSpoiled(why);
  }

  /** A fault of the recording must cost no more than the recording. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.spoil(`a tick could not be encoded: ${String(error)}`);
    }
  }

  #add(step: Step, bytes = 0): void {
    this.#endInputs();
    this.#push(step, bytes);
  }

  #endInputs(): void {
    const { length } = this.#inputRows;
    if (length > 0) this.#push({ inputRows: this.#inputRows.take() }, length);
  }

  #push(step: Step, bytes: number): void {
    this.#steps.push(step);
    this.#stepBytes += STEP_OVERHEAD_BYTES + bytes;
    if (this.#stepBytes > MAX_WAITING_BYTES) this.spoil(`over ${MAX_WAITING_BYTES} bytes came between two ticks`);
  }
}
