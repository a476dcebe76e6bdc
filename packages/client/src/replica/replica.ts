import { MISSED_INPUTS_MODULUS, type BatchVisitor, type InputFeedback } from '@fraynet/replication';
import {
  Detail,
  readOnlyRow,
  type BitWriter,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { View, type ViewListener } from '../interpolation/view.ts';
import { Prediction, type PredictionPorts } from '../prediction/prediction.ts';
import { Sightings } from '../prediction/view-claimer.ts';
import type { ClientPlace, ClientTable } from './client-table.ts';

/** A game loop that stops for this long has stalled. What is timed across that says nothing of the network. */
const STALL_MS = 400;
/** A gateway counts a connection's views up, in 8 bits. */
const HALF_OF_VIEWS = 0x80;
/** An input that is sent after a frame this long is late by the game's doing, and must not grow its buffer. */
const HITCH_MS = 100;
/** After a stall, the datagrams that had been waiting are read within this. */
const BACKLOG_MS = 50;
/** A region that is further behind the timeline than `catchUpMs` skips ticks, so none is this much further behind. */
const SLACK_MS = 500;

export interface ReplicaPorts extends ViewListener, Omit<PredictionPorts, 'ownId' | 'smoothMs'> {
  /** After each new own state. */
  readonly onOwnState: ((tick: number, nowMs: number) => void) | undefined;
  rttMs(): number;
}

/** A client's copy of the world: what batches tell it, its own entity ahead of them, and the clocks for both. */
export class Replica implements BatchVisitor {
  readonly #table: ClientTable;
  readonly #slot: number;
  readonly #onOwnState: ReplicaPorts['onOwnState'];
  /** The view that the server is sending. */
  #viewNumber: number | undefined;
  #passedTick = -Infinity;
  /** Undefined in a light client, which reads only its own state and shows that as it comes. */
  readonly prediction: Prediction | undefined;
  readonly sightings: Sightings | undefined;
  policy: Policy = DEFAULT_POLICY;
  /** When the game last called `update`, and when it first did after a stall. */
  #updatedMs = -Infinity;
  #wokenMs = -Infinity;
  #hasHitched = false;
  readonly view: View;
  /** What the game sees as `client.self`. */
  readonly self: object;
  /** The newest own state. */
  readonly serverLanes: Int32Array;
  readonly #ports: ReplicaPorts;

  constructor({ table, slot }: ClientPlace, welcome: Welcome, isLight: boolean, ports: ReplicaPorts) {
    const { layout, states, inputs, clocks } = table;
    const { player } = layout;
    if (!(slot >= 0 && slot < table.slots)) throw new RangeError(`a table of ${table.slots} has no slot ${slot}`);
    states.start(slot, welcome);
    inputs.clear(slot);
    clocks.clear(slot);
    this.#table = table;
    this.#slot = slot;
    this.#onOwnState = ports.onOwnState;
    this.#ports = ports;
    this.view = new View(layout, ports);
    const more = { ownId: () => states.entity(slot), smoothMs: () => this.policy.smoothMs };
    this.prediction = isLight
      ? undefined
      : new Prediction({ ring: inputs.ring, slot }, this.view, { ...ports, ...more });
    this.sightings = this.prediction && new Sightings(this.view, this.prediction.own);
    this.serverLanes = states.lanes.subarray(states.baseOf(slot), states.baseOf(slot + 1));
    const shown = {
      ...readOnlyRow(this.prediction?.own.drawn ?? states.lanes, 'client.self'),
      base: isLight ? states.baseOf(slot) : 0,
    };
    this.self = Object.freeze({
      get id(): EntityId {
        return states.entity(slot);
      },
      kind: player.name,
      ...player.views(shown, player.countAt[Detail.owner]),
    });
  }

  get entity(): EntityId {
    return this.#table.states.entity(this.#slot);
  }

  /** It changes only if a crash has lost a player who had just joined. */
  set entity(entity: EntityId) {
    this.#table.states.setEntity(this.#slot, entity);
  }

  /** The tick of the newest own state; 0 until there is one. */
  get serverTick(): number {
    return this.#table.states.tick(this.#slot);
  }

  get hasOwnState(): boolean {
    return this.serverTick > 0;
  }

  get missedInputs(): number {
    return this.#table.states.missedInputs(this.#slot);
  }

  /** The newest tick that has an input, or that the server has passed. */
  get tick(): number {
    return this.#table.inputs.tick(this.#slot);
  }

  /** When the next tick is due. */
  get nextTickMs(): number {
    return this.#table.clocks.timelines.reachedMs(this.#slot, this.tick + 1);
  }

  roughTick(nowMs: number): number {
    return this.#table.states.roughTick(this.#slot, nowMs);
  }

  /** Another gateway numbers its views afresh. */
  expectNewView(nowMs: number): void {
    this.#viewNumber = undefined;
    this.#passedTick = this.roughTick(nowMs - this.policy.catchUpMs - SLACK_MS);
  }

  /**
   * Whether a region's tick is one that every region had passed before this connection began. The timeline steps back
   * only when no zone or gateway is left to carry it. This copy would then ignore states, and send inputs too early.
   */
  isAheadOf(regionTick: number): boolean {
    return regionTick <= this.#passedTick;
  }

  /** Throws `MalformedError`. */
  readBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (overflow && !this.prediction) return;
    const { states, scratch } = this.#table;
    const reader = scratch.batches;
    const newestTick = states.newestTick(this.#slot);
    reader.open(bytes, start, end, this.roughTick(nowMs));
    if (reader.view !== this.#viewNumber) {
      // Ticks cannot tell which view is the earlier, as one aoi may be behind another. They only rule out a wrap.
      const isEarlier = this.#viewNumber !== undefined && ((reader.view - this.#viewNumber) & HALF_OF_VIEWS) !== 0;
      if (isEarlier && reader.tick < newestTick + this.#table.layout.tickHz) return;
      this.#viewNumber = reader.view;
      this.view.restart(reader.tick);
    }
    if (reader.tick > newestTick) states.noteNewest(this.#slot, reader.tick, nowMs);
    scratch.batchMs = nowMs;
    const lastTick = this.serverTick;
    try {
      // Own state comes first in its batch.
      while (reader.next(this) && this.prediction);
      if (this.prediction) this.view.dropOrphans(reader.tick);
    } finally {
      this.prediction?.noteBatch();
      // A replay for each of a backlog of batches would make the next backlog longer, so it waits for the next frame.
      if (nowMs - this.#updatedMs >= STALL_MS) this.prediction?.reconcile();
      if (this.serverTick > lastTick) this.#onOwnState?.(this.serverTick, nowMs);
    }
  }

  /** Runs the ticks that are due, and begins a frame. Returns whether it is time to send inputs. */
  update(nowMs: number, input: unknown): boolean {
    const { inputs, clocks, arrivals, layout } = this.#table;
    const { prediction } = this;
    const slot = this.#slot;
    inputs.give(slot, input);
    if (!this.hasOwnState) return false;
    if (nowMs - this.#updatedMs >= STALL_MS) this.#wokenMs = nowMs;
    // A light client is one of a crowd on a busy thread, whose hitches are as steady as jitter.
    this.#hasHitched = nowMs - this.#updatedMs >= (prediction ? HITCH_MS + layout.tickMs : STALL_MS);
    this.#updatedMs = nowMs;
    const tickTime = clocks.timelines.advance(slot, nowMs);
    const lastTick = inputs.tick(slot);
    inputs.advanceTo(slot, Math.floor(tickTime));
    const tick = inputs.tick(slot);
    if (prediction) {
      prediction.reconcile();
      prediction.runTo(tick);
      prediction.draw(tickTime);
      if (tick > lastTick) this.sightings?.note(tick, inputs.hasPress(slot, tick));
      this.view.frame.begin(arrivals.advance(slot, nowMs));
    }
    return Math.floor(tick / layout.ticksPerSend) > Math.floor(lastTick / layout.ticksPerSend);
  }

  /** Writes the inputs that the zone has not acked, or only the count of messages received. */
  writeInputs(out: BitWriter, received: number, withInputs: boolean): void {
    const { inputs, clocks } = this.#table;
    const count = inputs.write(this.#slot, out, received, withInputs, this.sightings);
    if (count > 0 && !this.#hasHitched) clocks.noteSent(this.#slot, this.tick);
  }

  /** Takes the components in `mask`; the others are as the server last sent them. */
  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void {
    const { states, inputs, clocks, arrivals, scratch, layout } = this.#table;
    const slot = this.#slot;
    const { tick } = feedback;
    if (tick <= this.serverTick) return;
    const nowMs = scratch.batchMs;
    const isFirst = !this.hasOwnState;
    states.take(slot, tick, feedback.missedInputs, mask, lanes);
    // A clock that the server has overtaken sends no inputs, so no feedback would ever come to correct it.
    const isAfresh = isFirst || nowMs < clocks.dueMs(slot, tick);
    if (isAfresh) clocks.start(slot, tick, this.#ports.rttMs(), nowMs);
    inputs.ack(slot, tick, feedback.inputTick);
    clocks.takeFeedback(slot, feedback, this.policy.maxBufferMs);
    if (this.prediction) {
      this.prediction.takeOwn(tick, this.serverLanes);
      const originMs = nowMs - tick * layout.tickMs;
      const isTimely = nowMs - this.#updatedMs < STALL_MS && nowMs - this.#wokenMs >= BACKLOG_MS;
      if (isAfresh) arrivals.start(slot, originMs, nowMs);
      if (isAfresh || isTimely) arrivals.observe(slot, originMs, this.policy.maxBufferMs);
    }
  }

  record(detail: Detail, handle: number, id: EntityId, kind: KindLayout, mask: number, lanes: Int32Array): void {
    this.view.record(this.#table.scratch.batches.tick, detail, handle, id, kind, mask, lanes);
    const remote = kind.isPredicted ? this.view.handles.remoteAt(handle) : undefined;
    if (remote) this.prediction?.takeOther(remote);
  }

  despawn(handle: number): void {
    this.view.despawn(this.#table.scratch.batches.tick, handle);
  }

  event(event: EventLayout, tick: number, data: unknown): void {
    if (event.predicted && this.prediction) this.prediction.events.confirm(event, data, tick);
    else this.#ports.onEvent(event, data, tick);
  }
}

// A slot's row:  | entity | tick of its state | missed inputs | newest tick that any batch has named | when that came |
//                | the zone's own count of missed inputs |
const ENTITY = 0;
const TICK = 1;
const MISSED_INPUTS = 2;
const NEWEST_TICK = 3;
const NEWEST_MS = 4;
const ZONE_MISSED = 5;
const ROW_LENGTH = 6;

export interface Welcome {
  readonly entity: EntityId;
  readonly tick: number;
  readonly nowMs: number;
}

/** For each slot, what the server has last said of the player's own entity, and of the time. */
export class OwnStates {
  /** A slot's state starts at `baseOf(slot)`. */
  readonly lanes: Int32Array;
  readonly #layout: GameLayout;
  readonly #rows: Float64Array;

  constructor(layout: GameLayout, slots: number) {
    this.lanes = new Int32Array(slots * layout.player.sentLanes);
    this.#layout = layout;
    this.#rows = new Float64Array(slots * ROW_LENGTH);
  }

  start(slot: number, { entity, tick, nowMs }: Welcome): void {
    this.lanes.fill(0, this.baseOf(slot), this.baseOf(slot + 1));
    this.#rows.fill(0, slot * ROW_LENGTH, (slot + 1) * ROW_LENGTH);
    this.setEntity(slot, entity);
    this.noteNewest(slot, tick, nowMs);
  }

  setEntity(slot: number, entity: EntityId): void {
    this.#rows[slot * ROW_LENGTH + ENTITY] = entity;
  }

  baseOf(slot: number): number {
    return slot * this.#layout.player.sentLanes;
  }

  entity(slot: number): EntityId {
    return this.#rows[slot * ROW_LENGTH + ENTITY];
  }

  /** 0 until there is a state. */
  tick(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + TICK];
  }

  missedInputs(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + MISSED_INPUTS];
  }

  newestTick(slot: number): number {
    return this.#rows[slot * ROW_LENGTH + NEWEST_TICK];
  }

  /** Roughly the server's tick, which is all that restoring a tick from its low bits needs. */
  roughTick(slot: number, nowMs: number): number {
    const elapsedMs = nowMs - this.#rows[slot * ROW_LENGTH + NEWEST_MS];
    return this.newestTick(slot) + Math.round(elapsedMs / this.#layout.tickMs);
  }

  noteNewest(slot: number, tick: number, nowMs: number): void {
    this.#rows[slot * ROW_LENGTH + NEWEST_TICK] = tick;
    this.#rows[slot * ROW_LENGTH + NEWEST_MS] = nowMs;
  }

  /** Takes the components in `mask`, and the low bits of the zone's count of missed inputs. */
  take(slot: number, tick: number, missedInputs: number, mask: number, lanes: Int32Array): void {
    const { components } = this.#layout.player;
    const own = this.lanes;
    const base = this.baseOf(slot);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { at, struct } = components[31 - Math.clz32(left & -left)];
      for (let lane = at, end = at + struct.laneCount; lane < end; lane++) own[base + lane] = lanes[lane];
    }
    const row = slot * ROW_LENGTH;
    this.#rows[row + TICK] = tick;
    const more = (missedInputs - this.#rows[row + ZONE_MISSED]) & (MISSED_INPUTS_MODULUS - 1);
    this.#rows[row + ZONE_MISSED] = missedInputs;
    // The zone counts from zero again after a crash.
    if (more < MISSED_INPUTS_MODULUS / 2) this.#rows[row + MISSED_INPUTS] += more;
  }
}
