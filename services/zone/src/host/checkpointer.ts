import { checkpointEncoder, type Checkpoint } from '@fraynet/proto';
import { livesAt } from '../region/id-counter.ts';
import type { Job, RunningJob } from '../storage/jobs.ts';
import type { RegionRecord } from '../storage/region-record.ts';
import type { ZoneParts } from '../zone-parts.ts';

const EVERY_MS = 1000;
const RETRY_MS = 250;

export interface Capture {
  readonly checkpoint: Partial<Checkpoint>;
  onCommit(): void;
}

/** Writes a region's checkpoints, one at a time. Only the copy is made in the tick; the rest is done off its thread. */
export class Checkpointer {
  /** Set once another zone has taken the region, or once the last checkpoint is committed. */
  outcome: 'fenced' | 'released' | undefined;
  /** When the newest checkpoint that is committed was taken. */
  committedMs = -Infinity;
  readonly #zone: ZoneParts;
  readonly #record: RegionRecord;
  readonly #encode = checkpointEncoder();
  #job: RunningJob | undefined;
  #dueMs = -Infinity;
  #retryMs = -Infinity;
  #last: Uint8Array | undefined;
  #hasSwept = false;
  /** Zero until a checkpoint has been taken of a region that has run. */
  #lives = 0;

  constructor(zone: ZoneParts, record: RegionRecord) {
    this.#zone = zone;
    this.#record = record;
  }

  get isBusy(): boolean {
    return this.#job?.isOver === false;
  }

  /** Whether the store has been taking checkpoints as they fall due. */
  get isHealthy(): boolean {
    return this.#zone.nowMs - this.committedMs < 2 * EVERY_MS && this.#retryMs < this.committedMs;
  }

  /** Call between ticks. */
  update(isUrgent: boolean, capture: () => Capture): void {
    const { nowMs, jobs, layout } = this.#zone;
    if (this.isBusy || this.outcome || nowMs < this.#retryMs || (nowMs < this.#dueMs && !isUrgent)) return;
    // Each region has its own part of the second, so that a zone does not copy them all in one tick.
    const phaseMs = (this.#record.region / layout.regions.count) * EVERY_MS;
    this.#dueMs = (Math.floor((nowMs - phaseMs) / EVERY_MS) + 1) * EVERY_MS + phaseMs;
    const taken = capture();
    if (taken.checkpoint.hasStarted) this.#lives = livesAt(taken.checkpoint.nextSerial ?? 0);
    this.#job = jobs.start(this.#commit(this.#encode(taken.checkpoint), false, () => taken.onCommit()));
  }

  /** Call it until there is an outcome, and never run the region again: even a write that seemed to fail may count. */
  release(capture: () => Capture): void {
    const { nowMs, jobs } = this.#zone;
    if (this.isBusy) return;
    this.#last ??= this.#encode(capture().checkpoint);
    if (this.outcome || nowMs < this.#retryMs) return;
    this.#job = jobs.start(this.#commit(this.#last, true, () => (this.outcome = 'released')));
  }

  stop(): void {
    this.#job?.cancel();
  }

  *#commit(bytes: Uint8Array, isLast: boolean, onCommit: () => void): Job {
    const zone = this.#zone;
    const takenMs = zone.nowMs;
    try {
      if (!(yield* this.#record.commit(bytes, isLast))) {
        this.outcome = 'fenced';
        return;
      }
    } catch (error) {
      this.#retryMs = this.#dueMs = zone.nowMs + RETRY_MS;
      zone.storeFaults.report(error, 'write a checkpoint', { region: this.#record.region }, zone.nowMs);
      return;
    }
    this.committedMs = takenMs;
    zone.counters.add('checkpoints');
    zone.counters.add('checkpoint_bytes', bytes.length);
    onCommit();
    if (!this.#hasSwept && this.#lives > 0) zone.jobs.start(this.#sweep());
  }

  *#sweep(): Job {
    const zone = this.#zone;
    this.#hasSwept = true;
    try {
      yield* this.#record.notePast(this.#lives);
      yield* this.#record.sweep();
    } catch (error) {
      this.#hasSwept = false;
      zone.storeFaults.report(error, 'delete old checkpoints', { region: this.#record.region }, zone.nowMs);
    }
  }
}
