import type { AwakeClock } from '@fraynet/cluster';
import { FAREWELL_MS } from './lifecycle.ts';

/** A drain waits this long for clients to move, and then `FAREWELL_MS` for the zones to confirm that the rest have left. */
const MOVE_MS = 20_000;

/** How far a gateway has come in stopping: first its clients move away, then it ends the connections that are left. */
export class Drain {
  readonly #awake: AwakeClock;
  #step: 'none' | 'moving' | 'farewell' = 'none';
  /** When it gives up on its present step, on the awake clock. */
  #deadlineMs = Infinity;

  constructor(awake: AwakeClock) {
    this.#awake = awake;
  }

  get hasBegun(): boolean {
    return this.#step !== 'none';
  }

  get hasEndedAll(): boolean {
    return this.#step === 'farewell';
  }

  get isOverdue(): boolean {
    return this.#awake.ms >= this.#deadlineMs;
  }

  begin(): void {
    this.#step = 'moving';
    this.#deadlineMs = this.#awake.ms + MOVE_MS;
  }

  beginFarewell(): void {
    if (this.hasEndedAll) return;
    this.#step = 'farewell';
    this.#deadlineMs = this.#awake.ms + FAREWELL_MS;
  }
}
