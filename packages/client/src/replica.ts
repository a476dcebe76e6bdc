import { MISSED_INPUTS_MODULUS, type BatchReader, type BatchVisitor, type InputFeedback } from '@fraynet/replication';
import {
  Detail,
  readOnlyRow,
  type BitWriter,
  type EntityId,
  type EventLayout,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import { InputClock } from './input-clock.ts';
import { OwnInputs } from './own-inputs.ts';
import { Prediction } from './prediction.ts';
import { Scratch } from './scratch.ts';
import { Timeline, type TimelineOptions } from './timeline.ts';
import { View, type ViewListener } from './view.ts';

const SNAP_DRAWN_MS = 250;
const ARRIVALS: TimelineOptions = {
  windowSeconds: 2,
  worst: 'highest',
  snapAheadMs: SNAP_DRAWN_MS,
  snapBackMs: SNAP_DRAWN_MS,
};

export interface ReplicaPorts extends ViewListener {
  onEvent(event: EventLayout, data: unknown, tick: number): void;
  /** After each new own state. */
  onOwnState(tick: number, nowMs: number): void;
  onError(error: unknown): void;
  rttMs(): number;
}

export interface Welcome {
  readonly entity: EntityId;
  readonly tick: number;
  readonly nowMs: number;
}

/** A client's copy of the world: what batches tell it, its own entity ahead of them, and the clocks for both. */
export class Replica implements BatchVisitor {
  readonly view: View;
  readonly inputs: OwnInputs;
  /** Undefined in a light client, which reads only its own state and shows that as it comes. */
  readonly prediction: Prediction | undefined;
  readonly entity: EntityId;
  /** What the game sees as `client.self`. */
  readonly self: object;
  /** The newest own state, and its tick; 0 until there is one. */
  readonly serverLanes: Int32Array;
  serverTick = 0;
  missedInputs = 0;
  readonly #layout: GameLayout;
  readonly #ports: ReplicaPorts;
  readonly #reader: BatchReader;
  readonly #clock: InputClock;
  readonly #arrivals: Timeline;
  /** The view that the server is sending, and the newest tick that it has named, with when that came. */
  #viewNumber: number | undefined;
  #newestTick: number;
  #newestMs: number;
  #nowMs = 0;
  /** The zone has the inputs up to this tick, or is past them. */
  #ackedTick = 0;

  constructor(layout: GameLayout, welcome: Welcome, isLight: boolean, ports: ReplicaPorts) {
    const { player } = layout;
    this.#layout = layout;
    this.#ports = ports;
    this.#newestTick = welcome.tick;
    this.#newestMs = welcome.nowMs;
    this.#reader = Scratch.of(layout).batches;
    this.view = new View(layout, ports);
    this.inputs = new OwnInputs(layout);
    this.prediction = isLight ? undefined : new Prediction(layout, this.inputs.ring, (error) => ports.onError(error));
    this.serverLanes = new Int32Array(player.sentLanes);
    this.entity = welcome.entity;
    const shown = readOnlyRow(this.prediction?.drawn ?? this.serverLanes, 'client.self');
    this.self = Object.freeze({
      id: this.entity,
      kind: player.name,
      ...player.views(shown, player.countAt[Detail.owner]),
    });
    this.#clock = new InputClock(layout, this.inputs.ring.size);
    this.#arrivals = new Timeline(layout, ARRIVALS);
  }

  get hasOwnState(): boolean {
    return this.serverTick > 0;
  }

  /** When the next tick is due. */
  get nextTickMs(): number {
    return this.#clock.reachedMs(this.inputs.tick + 1);
  }

  /** Roughly the server's tick, which is all that restoring a tick from its low bits needs. */
  roughTick(nowMs: number): number {
    return this.#newestTick + Math.round((nowMs - this.#newestMs) / this.#layout.tickMs);
  }

  /** Throws `MalformedError`. */
  readBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (overflow && !this.prediction) return;
    const reader = this.#reader;
    reader.open(bytes, start, end, this.roughTick(nowMs));
    if (reader.view !== this.#viewNumber) {
      // A batch of the view before this one has been overtaken.
      if (this.#viewNumber !== undefined && reader.tick < this.#newestTick) return;
      this.#viewNumber = reader.view;
      this.view.restart(reader.tick);
    }
    if (reader.tick > this.#newestTick) {
      this.#newestTick = reader.tick;
      this.#newestMs = nowMs;
    }
    this.#nowMs = nowMs;
    // Own state comes first in its batch.
    reader.next(this);
    if (!this.prediction) return;
    while (reader.next(this));
    this.view.dropOrphans(reader.tick);
  }

  /** Runs the ticks that are due, and begins a frame. Returns whether it is time to send inputs. */
  update(nowMs: number, input: unknown): boolean {
    const { inputs, prediction } = this;
    const { ticksPerSend } = this.#layout;
    inputs.give(input);
    if (!this.hasOwnState) return false;
    const tickTime = this.#clock.advance(nowMs);
    const lastTick = inputs.tick;
    inputs.advanceTo(Math.floor(tickTime));
    if (prediction) {
      prediction.runTo(inputs.tick);
      prediction.draw(Math.min(1, Math.max(0, tickTime - inputs.tick)));
      this.view.frame.begin(this.#arrivals.advance(nowMs));
    }
    return Math.floor(inputs.tick / ticksPerSend) > Math.floor(lastTick / ticksPerSend);
  }

  /** Writes the inputs that the zone has not acked, or only the count of messages received. */
  writeInputs(out: BitWriter, received: number, withInputs: boolean): void {
    const { tick, ring, codec } = this.inputs;
    const count = withInputs ? Math.min(tick - this.#ackedTick, codec.maxCount) : 0;
    codec.write(out, received, ring, tick, count);
    if (count > 0) this.#clock.noteSent(tick);
  }

  /** Takes the components in `mask`; the others are as the server last sent them. */
  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void {
    const { tick } = this.#reader;
    if (tick <= this.serverTick) return;
    const { player, tickMs } = this.#layout;
    const nowMs = this.#nowMs;
    for (let i = 0; mask >> i !== 0; i++) {
      const { at, struct } = player.components[i];
      if (mask & (1 << i))
        for (let lane = at; lane < at + struct.laneCount; lane++) this.serverLanes[lane] = lanes[lane];
    }
    // A clock that the server has overtaken sends no inputs, so no feedback would ever come to correct it.
    if (!this.hasOwnState || nowMs < this.#clock.dueMs(tick)) this.#clock.start(tick, this.#ports.rttMs(), nowMs);
    if (!this.hasOwnState) this.#arrivals.start(nowMs - tick * tickMs, nowMs);
    this.serverTick = tick;
    this.inputs.skipTo(tick);
    this.#ackedTick = Math.max(this.#ackedTick, tick, Math.min(feedback.inputTick, this.inputs.tick));
    this.#clock.takeFeedback(feedback);
    this.missedInputs += (feedback.missedInputs - this.missedInputs) & (MISSED_INPUTS_MODULUS - 1);
    if (this.prediction) {
      this.prediction.check(tick, this.serverLanes);
      this.#arrivals.observe(nowMs - tick * tickMs);
    }
    this.#ports.onOwnState(tick, nowMs);
  }

  record(detail: Detail, handle: number, id: EntityId, kind: KindLayout, mask: number, lanes: Int32Array): void {
    this.view.record(this.#reader.tick, detail, handle, id, kind, mask, lanes);
  }

  despawn(handle: number): void {
    this.view.despawn(this.#reader.tick, handle);
  }

  event(event: EventLayout, tick: number, data: unknown): void {
    this.#ports.onEvent(event, data, tick);
  }
}
