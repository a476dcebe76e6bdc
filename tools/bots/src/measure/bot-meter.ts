import { InputWaits, type WaitRecorder } from './input-waits.ts';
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
  #lastMs = -Infinity;
  #lastTick = 0;
  #lastMissedInputs = 0;
  #lastCorrections = 0;
  #longestClosedGapMs = 0;

  constructor(isFull: boolean, time: MeasuredTime, waits: WaitRecorder) {
    this.isFull = isFull;
    this.#time = time;
    this.inputs = new InputWaits(waits);
  }

  get hasJoined(): boolean {
    return this.#lastTick > 0;
  }

  /** Once the measured time has ended. It includes the gap that was still open then. */
  get longestGapMs(): number {
    return Math.max(this.#longestClosedGapMs, this.#gapUntil(this.#time.endMs));
  }

  clear(): void {
    this.states = this.wireBytes = this.maxDatagramBytes = this.events = this.playedInputs = 0;
    this.ticks = this.missedInputs = this.corrections = this.#longestClosedGapMs = 0;
  }

  noteDatagram(payloadBytes: number): void {
    if (this.#time.isOver) return;
    this.wireBytes += payloadBytes + HEADER_BYTES;
    if (payloadBytes > this.maxDatagramBytes) this.maxDatagramBytes = payloadBytes;
  }

  noteInput(): void {
    if (!this.#time.isOver) this.playedInputs++;
  }

  noteEvent(): void {
    if (!this.#time.isOver) this.events++;
  }

  /** `missedInputs` and `corrections` are the client's totals since it joined. */
  noteState(tick: number, missedInputs: number, corrections: number, nowMs: number): void {
    this.inputs.noteState(tick, nowMs);
    if (!this.#time.isOver) {
      this.states++;
      this.#longestClosedGapMs = Math.max(this.#longestClosedGapMs, this.#gapUntil(nowMs));
      this.ticks += this.hasJoined ? tick - this.#lastTick : 0;
      this.missedInputs += missedInputs - this.#lastMissedInputs;
      this.corrections += corrections - this.#lastCorrections;
      this.#lastMs = nowMs;
    }
    this.#lastTick = tick;
    this.#lastMissedInputs = missedInputs;
    this.#lastCorrections = corrections;
  }

  #gapUntil(nowMs: number): number {
    return nowMs - Math.max(this.#lastMs, this.#time.startMs);
  }
}
