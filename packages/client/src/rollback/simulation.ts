import { differs } from '@fraynet/replication';
import { Frame, newRow, type Emitted, type RollbackLayout } from '@fraynet/rooms/rollback';
import { PredictedEvents, type EventPorts } from '../prediction/predicted-events.ts';
import type { InputHistory } from './input-history.ts';
import type { MatchStats } from './match.ts';

interface SimulationPorts extends EventPorts {
  /** Is called for each confirmed tick, once and in order. The frames are reused afterwards. */
  onConfirmed(frame: Frame, before: Frame): void;
}

/** The frames from the confirmed tick to the predicted one, which are run again from the first whose inputs change. */
export class Simulation {
  confirmed: Frame;
  predicted: Frame;
  readonly #layout: RollbackLayout;
  readonly #ports: SimulationPorts;
  readonly #stats: MatchStats;
  /** The predicted frames, oldest first. */
  readonly #frames: Frame[] = [];
  readonly #spare: Frame[] = [];
  readonly #row: Int32Array;
  readonly #events: PredictedEvents;
  readonly #fired = new WeakSet<Emitted>();

  constructor(layout: RollbackLayout, first: Frame, ports: SimulationPorts, stats: MatchStats) {
    this.#layout = layout;
    this.#ports = ports;
    this.#stats = stats;
    this.confirmed = this.predicted = first;
    this.#row = newRow(layout);
    this.#events = new PredictedEvents({ tickMs: layout.tickMs, ticksPerSend: 1 }, ports);
  }

  /** Returns whether the predicted state may have changed. */
  advance(history: InputHistory): boolean {
    const frames = this.#frames;
    const row = this.#row;
    let hasStepped = false;
    let before = this.confirmed;
    while (before.tick < history.tick) {
      const index = before.tick - this.confirmed.tick;
      history.fillRow(before.tick + 1, before.row, row);
      if (index < frames.length && differs(row, 0, frames[index].row, 0, row.length)) {
        this.#stats.rollbacks++;
        this.#stats.replayedTicks += frames.length - index;
        this.#spare.push(...frames.splice(index));
        this.#events.rollBack(before.tick);
      }
      if (index === frames.length) {
        frames.push(this.#step(before));
        hasStepped = true;
      }
      before = frames[index];
      if (before.tick <= history.confirmedTick) this.#confirm(before);
    }
    this.predicted = before;
    this.#events.settle(this.confirmed.tick, before.tick);
    return hasStepped;
  }

  /** Goes back to the confirmed tick for good, and cancels the events after it. */
  stop(): void {
    this.predicted = this.confirmed;
    this.#events.rollBack(this.confirmed.tick);
    this.#events.settle(this.confirmed.tick, Infinity);
  }

  #step(before: Frame): Frame {
    const frame = this.#spare.pop() ?? new Frame(this.#layout);
    frame.step(before, this.#row);
    for (const emitted of frame.events)
      if (emitted.event.predicted && this.#events.predict(emitted.event, emitted.lanes, frame.tick))
        this.#fired.add(emitted);
    return frame;
  }

  #confirm(frame: Frame): void {
    for (const emitted of frame.events) {
      const { event, lanes } = emitted;
      if (!this.#fired.has(emitted)) this.#ports.onEvent(event, event.payload.load(lanes), frame.tick);
    }
    if (frame.tick !== this.confirmed.tick + 1)
      throw new Error(`tick ${frame.tick} cannot be confirmed after tick ${this.confirmed.tick}`);
    this.#ports.onConfirmed(frame, this.confirmed);
    this.#spare.push(this.confirmed);
    this.#frames.shift();
    this.confirmed = frame;
  }
}
