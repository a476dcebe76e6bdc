import {
  BatchReader,
  InputCodec,
  MISSED_INPUTS_MODULUS,
  type BatchVisitor,
  type InputFeedback,
} from '@fraynet/replication';
import type { BitWriter, Detail, EntityId, EventLayout, GameLayout, KindLayout } from '@fraynet/schema';
import { InputClock } from './input-clock.ts';
import { OwnEntity } from './own-entity.ts';
import { Prediction } from './prediction.ts';
import { Timeline } from './timeline.ts';
import { View, type ViewListener } from './view.ts';

const SNAP_DRAWN_MS = 250;

export interface ReplicaPorts extends ViewListener {
  onEvent(event: EventLayout, data: unknown, tick: number): void;
  /** After each new own state. */
  onOwnState(tick: number, nowMs: number): void;
  onError(error: unknown): void;
  rttMs(): number;
}

/** A client's copy of the world: what batches tell it, its own entity ahead of them, and the clocks for both. */
export class Replica implements BatchVisitor {
  readonly view: View;
  readonly prediction: Prediction;
  readonly self: OwnEntity;
  missedInputs = 0;
  readonly #layout: GameLayout;
  readonly #ports: ReplicaPorts;
  readonly #readsOthers: boolean;
  readonly #reader: BatchReader;
  readonly #codec: InputCodec;
  readonly #clock: InputClock;
  readonly #arrivals: Timeline;
  /** The view that the server is sending, and the newest tick that it has named, with when that came. */
  #viewNumber: number | undefined;
  #newestTick: number;
  #newestMs: number;
  #nowMs = 0;
  #drawnMs = NaN;
  #sentTick = 0;

  constructor(
    layout: GameLayout,
    welcome: { entity: EntityId; tick: number; nowMs: number },
    readsOthers: boolean,
    ports: ReplicaPorts,
  ) {
    const { tickMs, sendHz } = layout;
    this.#layout = layout;
    this.#ports = ports;
    this.#readsOthers = readsOthers;
    this.#newestTick = welcome.tick;
    this.#newestMs = welcome.nowMs;
    this.#reader = new BatchReader(layout);
    this.#codec = new InputCodec(layout);
    this.view = new View(layout, ports);
    this.prediction = new Prediction(layout, this.#codec, (error) => ports.onError(error));
    this.self = new OwnEntity(layout.player, welcome.entity);
    this.#clock = new InputClock(layout, this.prediction.inputs.size);
    this.#arrivals = new Timeline({
      tickMs,
      sendHz,
      worst: 'highest',
      snapAheadMs: SNAP_DRAWN_MS,
      snapBackMs: SNAP_DRAWN_MS,
    });
  }

  get hasOwnState(): boolean {
    return this.prediction.serverTick > 0;
  }

  /** When the next tick is due. */
  get nextTickMs(): number {
    return this.#clock.dueMs(this.prediction.tick + 1);
  }

  /** Roughly the server's tick, which is all that restoring a tick from its low bits needs. */
  roughTick(nowMs: number): number {
    return this.#newestTick + Math.round((nowMs - this.#newestMs) / this.#layout.tickMs);
  }

  /** Throws `MalformedError`. */
  readBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, nowMs: number): void {
    if (overflow && !this.#readsOthers) return;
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
    while (reader.next(this) && this.#readsOthers);
    this.view.dropOrphans(reader.tick);
  }

  /** Predicts the ticks that are due and draws everything. Returns whether it is time to send inputs. */
  update(nowMs: number, input: unknown): boolean {
    const { prediction } = this;
    const { tickMs, ticksPerSend } = this.#layout;
    prediction.setInput(input);
    if (!this.hasOwnState) return false;
    const tickTime = this.#clock.advance(nowMs);
    const lastTick = prediction.tick;
    prediction.advanceTo(Math.floor(tickTime));
    this.self.draw(prediction, Math.min(1, Math.max(0, tickTime - prediction.tick)));
    if (this.#readsOthers) this.view.draw(this.#arrivals.advance(nowMs), Math.max(0, nowMs - this.#drawnMs) / tickMs);
    this.#drawnMs = nowMs;
    return Math.floor(prediction.tick / ticksPerSend) > Math.floor(lastTick / ticksPerSend);
  }

  /** Writes the inputs that the server has not passed yet, or only the count of messages received. */
  writeInputs(out: BitWriter, received: number, withInputs: boolean): void {
    const { tick, serverTick, inputs } = this.prediction;
    const count = withInputs ? Math.min(tick - serverTick, this.#codec.maxCount) : 0;
    this.#codec.write(out, received, inputs, tick, count);
    if (count === 0) return;
    this.#clock.noteSent(
      tick,
      this.#sentTick === 0 ? this.#layout.ticksPerSend : Math.min(count, tick - this.#sentTick),
    );
    this.#sentTick = tick;
  }

  own(feedback: Readonly<InputFeedback>, mask: number, lanes: Int32Array): void {
    const { tick } = this.#reader;
    const nowMs = this.#nowMs;
    if (tick <= this.prediction.serverTick) return;
    const isFirst = !this.hasOwnState;
    const arrivalOriginMs = nowMs - tick * this.#layout.tickMs;
    this.prediction.takeState(tick, mask, lanes);
    // A clock that the server has overtaken sends no inputs, so no feedback would ever come to correct it.
    if (isFirst || nowMs < this.#clock.dueMs(tick)) this.#clock.start(tick, this.#ports.rttMs(), nowMs);
    if (isFirst) {
      this.#arrivals.start(arrivalOriginMs, nowMs);
      this.#drawnMs = nowMs;
    }
    // A client that is not being updated still shows what the server says.
    if (this.prediction.tick === tick) this.self.draw(this.prediction, 1);
    this.#clock.takeFeedback(feedback);
    if (this.#readsOthers) this.#arrivals.observe(arrivalOriginMs);
    this.missedInputs += (feedback.missedInputs - this.missedInputs) & (MISSED_INPUTS_MODULUS - 1);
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
