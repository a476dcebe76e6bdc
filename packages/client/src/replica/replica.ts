import { MISSED_INPUTS_MODULUS, type BatchVisitor, type EntityUpdate, type InputFeedback } from '@fraynet/replication';
import { Detail, readOnlyRow, type BitWriter, type EntityId, type EventLayout } from '@fraynet/schema';
import { DEFAULT_POLICY, type Policy } from '@fraynet/transport';
import { View, type ViewListener } from '../interpolation/view.ts';
import { Prediction, type PredictionPorts } from '../prediction/prediction.ts';
import { ViewClaimer } from '../prediction/view-claimer.ts';
import type { ClientPlace, ClientTable } from './client-table.ts';

/** A game loop that stops for this long has stalled. What is timed across that says nothing of the network. */
const STALL_MS = 400;
/** A view's number has 8 bits and wraps, so a difference with this bit set is negative. */
const HALF_OF_VIEWS = 0x80;
/** An input that is sent after a frame this long is late because of the game, so it does not move the input clock. */
const HITCH_MS = 100;
/** After a stall, the datagrams that had been waiting are read within this. */
const BACKLOG_MS = 50;
/** A region skips ticks once it is `catchUpMs` behind the timeline, so none is behind by that and this much more. */
const SLACK_MS = 500;

/** What the zone's first sync said, and when it came. */
export interface Welcome {
  readonly entity: EntityId;
  readonly tick: number;
  readonly nowMs: number;
}

export interface ReplicaPorts extends ViewListener, Omit<PredictionPorts, 'ownId' | 'smoothMs'> {
  /** After each new own state. */
  readonly onOwnState: ((tick: number, nowMs: number) => void) | undefined;
  rttMs(): number;
}

/**
 * A client's copy of the world. `readBatch` takes what the server sends. `update` runs the player's own entity up to
 * the present tick of the input clock, and `writeInputs` then writes the inputs that the server has yet to ack.
 */
export class Replica implements BatchVisitor {
  /** The player's own. It changes only if a crash has lost a player who had just joined. */
  entity: EntityId = 0;
  /** The tick of the newest own state; 0 until there is one. */
  serverTick = 0;
  missedInputs = 0;
  /** The low bits of the zone's own count of missed inputs. */
  #zoneMissed = 0;
  /** The newest tick that any batch has named, and when that came. */
  #newestTick = 0;
  #newestMs = -Infinity;
  readonly #table: ClientTable;
  readonly #slot: number;
  readonly #onOwnState: ReplicaPorts['onOwnState'];
  /** The view that the server is sending. */
  #viewNumber: number | undefined;
  /** Every region had passed this tick before the present connection began. */
  #passedTick = -Infinity;
  /** Undefined in a light client, which reads only its own state and shows that as it comes. */
  readonly prediction: Prediction | undefined;
  readonly claimer: ViewClaimer | undefined;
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
    const { layout, ownLanes, inputs, clocks } = table;
    const { player } = layout;
    if (!(slot >= 0 && slot < table.slots)) throw new RangeError(`a table of ${table.slots} has no slot ${slot}`);
    this.entity = welcome.entity;
    this.#newestTick = welcome.tick;
    this.#newestMs = welcome.nowMs;
    inputs.clear(slot);
    clocks.clear(slot);
    this.#table = table;
    this.#slot = slot;
    this.#onOwnState = ports.onOwnState;
    this.#ports = ports;
    this.view = new View(layout, ports);
    this.serverLanes = ownLanes.subarray(table.baseOf(slot), table.baseOf(slot + 1)).fill(0);
    const ownId = (): EntityId => this.entity;
    const predictionPorts = { ...ports, ownId, smoothMs: () => this.policy.smoothMs };
    this.prediction = isLight ? undefined : new Prediction(inputs.ring, slot, this.view, predictionPorts);
    this.claimer = this.prediction && new ViewClaimer(this.view, this.prediction.own);
    const drawn = readOnlyRow(this.prediction?.own.drawn ?? ownLanes, 'client.self');
    this.self = Object.freeze({
      get id(): EntityId {
        return ownId();
      },
      kind: player.name,
      ...player.views({ ...drawn, base: isLight ? table.baseOf(slot) : 0 }, player.countAt[Detail.owner]),
    });
  }

  get hasOwnState(): boolean {
    return this.serverTick > 0;
  }

  /** The newest tick that has an input, or that the server has passed. */
  get tick(): number {
    return this.#table.inputs.tick(this.#slot);
  }

  /** When the next tick is due. */
  get nextTickMs(): number {
    return this.#table.clocks.reachedMs(this.#slot, this.tick + 1);
  }

  /** Roughly the server's tick, which is all that restoring a tick from its low bits needs. */
  roughTick(nowMs: number): number {
    return this.#newestTick + Math.round((nowMs - this.#newestMs) / this.#table.layout.tickMs);
  }

  /** Call when the session has moved to a new connection, whose gateway numbers its views from the start. */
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
    const { layout, scratch } = this.#table;
    const reader = scratch.batches;
    reader.open(bytes, start, end, this.roughTick(nowMs));
    if (reader.view !== this.#viewNumber) {
      // Ticks cannot tell which view is the earlier, as one aoi may be behind another. They only rule out a wrap.
      const isEarlier = this.#viewNumber !== undefined && ((reader.view - this.#viewNumber) & HALF_OF_VIEWS) !== 0;
      if (isEarlier && reader.tick < this.#newestTick + layout.tickHz) return;
      this.#viewNumber = reader.view;
      this.view.restart(reader.tick);
    }
    if (reader.tick > this.#newestTick) {
      this.#newestTick = reader.tick;
      this.#newestMs = nowMs;
    }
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
    // A light client shares a busy thread with many others, so its long frames are regular and are treated as jitter.
    this.#hasHitched = nowMs - this.#updatedMs >= (prediction ? HITCH_MS + layout.tickMs : STALL_MS);
    this.#updatedMs = nowMs;
    const tickTime = clocks.advance(slot, nowMs);
    const lastTick = inputs.tick(slot);
    inputs.advanceTo(slot, Math.floor(tickTime));
    const tick = inputs.tick(slot);
    if (prediction) {
      prediction.reconcile();
      prediction.runTo(tick);
      prediction.draw(tickTime);
      if (tick > lastTick) this.claimer?.note(tick, inputs.hasPress(slot, tick));
      this.view.frame.begin(arrivals.advance(slot, nowMs));
    }
    return Math.floor(tick / layout.ticksPerSend) > Math.floor(lastTick / layout.ticksPerSend);
  }

  /** Writes the inputs that the zone has not acked, or only the count of messages received. */
  writeInputs(out: BitWriter, received: number, withInputs: boolean): void {
    const { inputs, clocks } = this.#table;
    const count = inputs.write(this.#slot, out, received, withInputs, this.claimer);
    if (count > 0 && !this.#hasHitched) clocks.noteSent(this.#slot, this.tick);
  }

  /** Takes the components in `mask`; the others are as the server last sent them. */
  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void {
    const { inputs, clocks, arrivals, scratch, layout } = this.#table;
    const slot = this.#slot;
    const { tick } = feedback;
    if (tick <= this.serverTick) return;
    const nowMs = scratch.batchMs;
    const isFirst = !this.hasOwnState;
    this.#takeState(feedback, mask, lanes);
    // A clock that the server has overtaken sends no inputs, so no feedback would ever come to correct it.
    const isAfresh = isFirst || nowMs < clocks.dueMs(slot, tick);
    if (isAfresh) clocks.startFromState(slot, tick, this.#ports.rttMs(), nowMs);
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

  entityUpdate(update: Readonly<EntityUpdate>): void {
    const remote = this.view.take(this.#table.scratch.batches.tick, update);
    if (remote?.kind.isPredicted) this.prediction?.takeOther(remote);
  }

  demote(handle: number): void {
    const { tick } = this.#table.scratch.batches;
    this.view.remoteSince(tick, handle)?.demote(tick);
  }

  entityAt(handle: number): EntityId | undefined {
    return this.view.remoteSince(this.#table.scratch.batches.tick, handle)?.id;
  }

  despawn(handle: number): void {
    this.view.despawn(this.#table.scratch.batches.tick, handle);
  }

  event(event: EventLayout, tick: number, data: unknown): void {
    if (event.predicted && this.prediction) this.prediction.events.confirm(event, data, tick);
    else this.#ports.onEvent(event, data, tick);
  }

  #takeState({ tick, missedInputs }: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void {
    const { ownLanes, layout } = this.#table;
    const base = this.#table.baseOf(this.#slot);
    for (let left = mask; left !== 0; left &= left - 1) {
      const { at, struct } = layout.player.components[31 - Math.clz32(left & -left)];
      for (let lane = at, end = at + struct.laneCount; lane < end; lane++) ownLanes[base + lane] = lanes[lane];
    }
    this.serverTick = tick;
    const more = (missedInputs - this.#zoneMissed) & (MISSED_INPUTS_MODULUS - 1);
    this.#zoneMissed = missedInputs;
    // A step back means that the zone has crashed, and counts from zero again.
    if (more < MISSED_INPUTS_MODULUS / 2) this.missedInputs += more;
  }
}
