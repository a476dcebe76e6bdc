import type { ViewerReport } from '@fraynet/bus';
import type { Slot } from '@fraynet/transport';
import {
  AOI_REF,
  BATCH_TICK,
  BATCHES_IN_TICK,
  ENTITY,
  Flag,
  hasFlag,
  SERVED_AWAKE_MS,
  setFlag,
  TRACES,
  VIEW_NUMBER,
} from '../connections/connection-slot.ts';
import type { Aoi } from './aoi-pool.ts';
import { BatchVerdicts } from './batch-verdicts.ts';

const MAX_BATCHES_PER_SEND = 32;
/** A login may first reach any region, which hands it on. A change of region this soon after is taken for that. */
const ARRIVAL_MS = 2000;
/** A move starts a view afresh, so a viewer is moved only after this long in one region. */
const SETTLED_MS = 60_000;

/** What a connection is shown of the world: which aoi makes its batches, and what became of them. */
export class View {
  readonly verdicts: BatchVerdicts;
  readonly #slot: Slot;

  constructor(slot: Slot) {
    this.#slot = slot;
    this.verdicts = new BatchVerdicts(slot);
  }

  /** It changes whenever the view starts afresh; see `ViewerReport.view`. */
  get number(): number {
    return this.#slot.int(VIEW_NUMBER);
  }

  /** Whether the zone has put the player in the world. */
  get accepted(): boolean {
    return hasFlag(this.#slot, Flag.accepted);
  }

  /** Whether the client has sent an unreliable message, which shows that it can read batches. */
  get wanted(): boolean {
    return hasFlag(this.#slot, Flag.wanted);
  }

  /** Whether no aoi has sent it a batch for a good while. */
  get isStarved(): boolean {
    return hasFlag(this.#slot, Flag.starved);
  }

  set isStarved(isStarved: boolean) {
    setFlag(this.#slot, Flag.starved, isStarved);
  }

  get aoi(): Aoi | undefined {
    return this.#slot.ref(AOI_REF) as Aoi | undefined;
  }

  set aoi(aoi: Aoi | undefined) {
    this.#slot.setRef(AOI_REF, aoi);
  }

  /** The player's entity, or 0 until it is known. */
  get entity(): number {
    return this.#slot.float(ENTITY);
  }

  set entity(entity: number) {
    this.#slot.setFloat(ENTITY, entity);
  }

  /** How many traces of the player's inputs await a batch. */
  get traces(): number {
    return this.#slot.int(TRACES);
  }

  set traces(count: number) {
    this.#slot.setInt(TRACES, count);
  }

  /** When the last batch came, or the aoi was chosen. */
  get servedAwakeMs(): number {
    return this.#slot.float(SERVED_AWAKE_MS);
  }

  set servedAwakeMs(awakeMs: number) {
    this.#slot.setFloat(SERVED_AWAKE_MS, awakeMs);
  }

  /** Returns whether the player had another entity before. */
  accept(entity: number): boolean {
    const isOther = this.accepted && this.entity !== entity;
    setFlag(this.#slot, Flag.accepted, true);
    this.entity = entity;
    return isOther;
  }

  /** Whether the client has been sent a later tick. It would then ack a batch of this tick, but ignore its contents. */
  hasPassed(tick: number): boolean {
    return tick < this.#slot.float(BATCH_TICK);
  }

  /** Counts a batch of this tick, and returns whether it is within one send's limit. */
  admits(tick: number): boolean {
    const { at } = this.#slot;
    const { ints, floats } = this.#slot.page;
    if (tick !== floats[(at + BATCH_TICK) >> 1]) ints[at + BATCHES_IN_TICK] = 0;
    floats[(at + BATCH_TICK) >> 1] = tick;
    return ++ints[at + BATCHES_IN_TICK] <= MAX_BATCHES_PER_SEND;
  }

  /** Fills in all but the connection, the skips and the budget. */
  writeTo(report: ViewerReport): void {
    report.view = this.number;
    report.entity = this.entity;
    this.verdicts.writeTo(report);
  }

  /** Takes a new number, so that the next aoi starts from nothing and the last one's batches are ignored. */
  restart(): void {
    this.#slot.setInt(VIEW_NUMBER, (this.number + 1) & 0xff);
    this.verdicts.reset();
  }
}

/** How long a viewer has been in its region, and so when it is worth moving to that region's aoi. */
export class RegionDwell {
  #region: number | undefined;
  #arrivingUntilMs: number | undefined;
  #dueMs = Infinity;
  #waitMs = SETTLED_MS;

  /** Call whenever the viewer is given an aoi. One that `isStray` is due soon, and then after ever longer waits. */
  begin(region: number | undefined, awakeMs: number, isStray = false): void {
    this.#region = region;
    this.#arrivingUntilMs ??= awakeMs + ARRIVAL_MS;
    this.#waitMs = isStray ? ARRIVAL_MS : SETTLED_MS;
    this.#dueMs = awakeMs + this.#waitMs;
  }

  /** Notes where the viewer is. Once it has returned true, it does not again for a while. */
  isDue(region: number, awakeMs: number): boolean {
    if (region !== this.#region) {
      const isArrival = awakeMs < (this.#arrivingUntilMs ?? 0);
      this.#region = region;
      this.#arrivingUntilMs = 0;
      this.#dueMs = isArrival ? awakeMs : awakeMs + SETTLED_MS;
    }
    if (awakeMs < this.#dueMs) return false;
    this.#waitMs = Math.min(2 * this.#waitMs, SETTLED_MS);
    this.#dueMs = awakeMs + this.#waitMs;
    return true;
  }
}
