import type { BatchVisitor, InputFeedback } from '@fraynet/replication';
import { Detail, readOnlyRow, type BitWriter, type EntityId, type EventLayout, type KindLayout } from '@fraynet/schema';
import type { ClientPlace, ClientTable } from './client-table.ts';
import type { Welcome } from './own-states.ts';
import { Prediction, type PredictionPorts } from './prediction.ts';
import { View, type ViewListener } from './view.ts';

export interface ReplicaPorts extends ViewListener, Omit<PredictionPorts, 'ownId'> {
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
  /** Undefined in a light client, which reads only its own state and shows that as it comes. */
  readonly prediction: Prediction | undefined;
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
    const ownId = (): EntityId => states.entity(slot);
    this.prediction = isLight ? undefined : new Prediction({ ring: inputs.ring, slot }, this.view, { ...ports, ownId });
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
  expectNewView(): void {
    this.#viewNumber = undefined;
  }

  /** Throws `MalformedError`. */
  readBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (overflow && !this.prediction) return;
    const { states, scratch } = this.#table;
    const reader = scratch.batches;
    const newestTick = states.newestTick(this.#slot);
    reader.open(bytes, start, end, this.roughTick(nowMs));
    if (reader.view !== this.#viewNumber) {
      // A batch of the view before this one has been overtaken.
      if (this.#viewNumber !== undefined && reader.tick < newestTick) return;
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
      this.prediction?.reconcile();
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
    const tickTime = clocks.timelines.advance(slot, nowMs);
    const lastTick = inputs.tick(slot);
    inputs.advanceTo(slot, Math.floor(tickTime));
    const tick = inputs.tick(slot);
    if (prediction) {
      prediction.runTo(tick);
      prediction.draw(tickTime);
      this.view.frame.begin(arrivals.advance(slot, nowMs));
    }
    return Math.floor(tick / layout.ticksPerSend) > Math.floor(lastTick / layout.ticksPerSend);
  }

  /** Writes the inputs that the zone has not acked, or only the count of messages received. */
  writeInputs(out: BitWriter, received: number, withInputs: boolean): void {
    const { inputs, clocks } = this.#table;
    if (inputs.write(this.#slot, out, received, withInputs) > 0) clocks.noteSent(this.#slot, this.tick);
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
    if (isFirst || nowMs < clocks.dueMs(slot, tick)) clocks.start(slot, tick, this.#ports.rttMs(), nowMs);
    inputs.ack(slot, tick, feedback.inputTick);
    clocks.takeFeedback(slot, feedback);
    if (this.prediction) {
      this.prediction.takeOwn(tick, this.serverLanes);
      if (isFirst) arrivals.start(slot, nowMs - tick * layout.tickMs, nowMs);
      arrivals.observe(slot, nowMs - tick * layout.tickMs);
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
