import type { ViewerReport } from '@fraynet/proto';

/** How many batches may await a report. Past that, the oldest count as lost. */
const RING_BATCHES = 1024;
const FIRST_RING_BATCHES = 8;
/** A report has room for this many verdicts, so it moves on by no more. */
const REPORT_BATCHES = 64;

const Status = { lost: 0, delivered: 1, inFlight: 2 } as const;

/** Puts the verdicts on a view's batches in order. Batch numbers wrap at 2^32, and are kept as signed integers. */
export class BatchVerdicts {
  /** A ring that doubles as needed, since a small one stays in the processor's cache. */
  #statuses = new Array<number>(FIRST_RING_BATCHES).fill(Status.lost);
  #next = 0;
  #resolved = 0;
  #deliveredLow = 0;
  #deliveredHigh = 0;

  reset(): void {
    this.#next = this.#resolved = this.#deliveredLow = this.#deliveredHigh = 0;
  }

  /** Notes a batch's arrival, or returns false if a later one has come. It and any it skips are lost unless `sent`. */
  arrive(batch: number): boolean {
    const skipped = (batch - this.#next) | 0;
    if (skipped < 0) return false;
    if (skipped >= RING_BATCHES) {
      this.reset();
      this.#next = this.#resolved = batch | 0;
    }
    while (((batch - this.#next) | 0) >= 0) {
      if (((this.#next - this.#resolved) | 0) === this.#statuses.length) this.#makeRoom();
      this.#statuses[this.#slotOf(this.#next)] = Status.lost;
      this.#next = (this.#next + 1) | 0;
    }
    return true;
  }

  sent(batch: number): void {
    this.#statuses[this.#slotOf(batch)] = Status.inFlight;
  }

  settle(batch: number, delivered: boolean): void {
    if (((batch - this.#resolved) | 0) >= 0)
      this.#statuses[this.#slotOf(batch)] = delivered ? Status.delivered : Status.lost;
  }

  writeTo(report: ViewerReport): void {
    for (let i = 0; i < REPORT_BATCHES && this.#resolved !== this.#next; i++) {
      if (this.#statuses[this.#slotOf(this.#resolved)] === Status.inFlight) break;
      this.#resolveOldest();
    }
    report.resolved = this.#resolved >>> 0;
    report.deliveredLow = this.#deliveredLow;
    report.deliveredHigh = this.#deliveredHigh;
  }

  #resolveOldest(): void {
    const delivered = this.#statuses[this.#slotOf(this.#resolved)] === Status.delivered;
    this.#deliveredHigh = (this.#deliveredHigh << 1) | (this.#deliveredLow >>> 31);
    this.#deliveredLow = (this.#deliveredLow << 1) | (delivered ? 1 : 0);
    this.#resolved = (this.#resolved + 1) | 0;
  }

  #makeRoom(): void {
    if (this.#statuses.length === RING_BATCHES) this.#resolveOldest();
    // With the ring repeated, each batch is in its slot under the wider mask as well.
    else this.#statuses = this.#statuses.concat(this.#statuses);
  }

  #slotOf(batch: number): number {
    return batch & (this.#statuses.length - 1);
  }
}
