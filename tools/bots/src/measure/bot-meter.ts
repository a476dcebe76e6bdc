import type { Histogram } from './histogram.ts';
import { InputWaits } from './input-waits.ts';
import type { MeasuredTime } from './measured-time.ts';

/** IPv4 and UDP. */
const HEADER_BYTES = 28;

/** Counts what reaches one bot during the measured time. */
export class BotMeter {
  readonly isFull: boolean;
  readonly inputs: InputWaits;
  states = 0;
  wireBytes = 0;
  maxDatagramBytes = 0;
  events = 0;
  playedInputs = 0;
  /** The ticks that the zone ran for this bot, and how many of them lacked its input. */
  ticks = 0;
  missedInputs = 0;
  corrections = 0;
  readonly #time: MeasuredTime;
  readonly #last = { ms: -Infinity, tick: 0, missedInputs: 0, corrections: 0 };
  #longestClosedGapMs = 0;

  constructor(isFull: boolean, time: MeasuredTime, inputWaitsMs: Histogram) {
    this.isFull = isFull;
    this.#time = time;
    this.inputs = new InputWaits({
      record(waitMs) {
        if (time.isRunning) inputWaitsMs.record(waitMs);
      },
    });
  }

  get hasJoined(): boolean {
    return this.#last.tick > 0;
  }

  /** Once the measured time has ended. It includes the gap that was still open then. */
  get longestGapMs(): number {
    return Math.max(this.#longestClosedGapMs, this.#gapUntil(this.#time.endMs));
  }

  noteDatagram(payloadBytes: number): void {
    if (!this.#time.isRunning) return;
    this.wireBytes += payloadBytes + HEADER_BYTES;
    if (payloadBytes > this.maxDatagramBytes) this.maxDatagramBytes = payloadBytes;
  }

  noteInput(): void {
    if (this.#time.isRunning) this.playedInputs++;
  }

  noteEvent(): void {
    if (this.#time.isRunning) this.events++;
  }

  /** `missedInputs` and `corrections` are the client's totals since it joined. */
  noteState(tick: number, missedInputs: number, corrections: number, nowMs: number): void {
    const time = this.#time;
    const last = this.#last;
    this.inputs.noteState(tick, nowMs);
    if (time.isRunning) {
      this.states++;
      this.#longestClosedGapMs = Math.max(this.#longestClosedGapMs, this.#gapUntil(nowMs));
      this.ticks += this.hasJoined ? tick - last.tick : 0;
      this.missedInputs += missedInputs - last.missedInputs;
      this.corrections += corrections - last.corrections;
      last.ms = nowMs;
    }
    last.tick = tick;
    last.missedInputs = missedInputs;
    last.corrections = corrections;
  }

  #gapUntil(nowMs: number): number {
    return nowMs - Math.max(this.#last.ms, this.#time.startMs);
  }
}
