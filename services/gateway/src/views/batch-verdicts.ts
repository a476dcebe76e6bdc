import type { ViewerReport } from '@fraynet/bus';

/** How many batches may await a report. Past that, the oldest count as lost. */
const RING_BATCHES = 1024;
/** As many as one integer holds, at two bits each. */
const SHORT_RING_BATCHES = 16;
/** A report has room for this many verdicts, so it moves on by no more. */
const REPORT_BATCHES = 64;

const Status = { lost: 0, delivered: 1, inFlight: 2 } as const;

/**
 * Keeps the verdict on each of a view's batches (delivered or lost) until a report has told the aoi, in order. Batch
 * numbers wrap at 2^32, and are kept as signed integers.
 */
export class BatchVerdicts {
  /** Every batch before this one has been reported. */
  resolved = 0;
  #next = 0;
  #shortRing = 0;
  /** Takes the short ring's place while that is too small. */
  #longRing: Uint8Array | undefined;
  #deliveredLow = 0;
  #deliveredHigh = 0;

  reset(): void {
    this.#next = this.resolved = this.#deliveredLow = this.#deliveredHigh = 0;
  }

  /** Notes a batch from the aoi, or returns false if a later one has come. It counts as lost until `sent` is called. */
  arrive(batch: number): boolean {
    const skipped = (batch - this.#next) | 0;
    if (skipped < 0) return false;
    if (skipped >= RING_BATCHES) {
      this.reset();
      this.#next = this.resolved = batch | 0;
    }
    while (((batch - this.#next) | 0) >= 0) {
      const waiting = (this.#next - this.resolved) | 0;
      if (waiting === RING_BATCHES) this.#resolveOldest();
      else if (waiting === SHORT_RING_BATCHES) this.#longRing ??= this.#lengthened();
      this.#setStatus(this.#next, Status.lost);
      this.#next = (this.#next + 1) | 0;
    }
    return true;
  }

  sent(batch: number): void {
    this.#setStatus(batch, Status.inFlight);
  }

  settle(batch: number, delivered: boolean): void {
    if (((batch - this.resolved) | 0) >= 0) this.#setStatus(batch, delivered ? Status.delivered : Status.lost);
  }

  writeTo(report: ViewerReport): void {
    for (let i = 0; i < REPORT_BATCHES && this.resolved !== this.#next; i++) {
      if (this.#statusOf(this.resolved) === Status.inFlight) break;
      this.#resolveOldest();
    }
    if (this.#longRing && ((this.#next - this.resolved) | 0) <= SHORT_RING_BATCHES / 2) this.#shorten(this.#longRing);
    report.resolved = this.resolved >>> 0;
    report.deliveredLow = this.#deliveredLow;
    report.deliveredHigh = this.#deliveredHigh;
  }

  #resolveOldest(): void {
    const delivered = this.#statusOf(this.resolved) === Status.delivered;
    this.#deliveredHigh = (this.#deliveredHigh << 1) | (this.#deliveredLow >>> 31);
    this.#deliveredLow = (this.#deliveredLow << 1) | (delivered ? 1 : 0);
    this.resolved = (this.resolved + 1) | 0;
  }

  #lengthened(): Uint8Array {
    const ring = new Uint8Array(RING_BATCHES);
    for (let batch = this.resolved; batch !== this.#next; batch = (batch + 1) | 0) {
      ring[batch & (RING_BATCHES - 1)] = this.#statusOf(batch);
    }
    return ring;
  }

  #shorten(ring: Uint8Array): void {
    this.#longRing = undefined;
    for (let batch = this.resolved; batch !== this.#next; batch = (batch + 1) | 0) {
      this.#setStatus(batch, ring[batch & (RING_BATCHES - 1)]);
    }
  }

  #statusOf(batch: number): number {
    return this.#longRing ? this.#longRing[batch & (RING_BATCHES - 1)] : (this.#shortRing >> shiftOf(batch)) & 3;
  }

  #setStatus(batch: number, status: number): void {
    if (this.#longRing) this.#longRing[batch & (RING_BATCHES - 1)] = status;
    else this.#shortRing = (this.#shortRing & ~(3 << shiftOf(batch))) | (status << shiftOf(batch));
  }
}

function shiftOf(batch: number): number {
  return 2 * (batch & (SHORT_RING_BATCHES - 1));
}
