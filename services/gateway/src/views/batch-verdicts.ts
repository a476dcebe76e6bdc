import type { ViewerReport } from '@fraynet/bus';
import type { Slot } from '@fraynet/transport';
import { LONG_VERDICTS_REF, VERDICTS } from '../connections/connection-slot.ts';

/** How many batches may await a report. Past that, the oldest count as lost. */
const RING_BATCHES = 1024;
/** As many as one integer holds, at two bits each. */
const SHORT_RING_BATCHES = 16;
/** A report has room for this many verdicts, so it moves on by no more. */
const REPORT_BATCHES = 64;

const Status = { lost: 0, delivered: 1, inFlight: 2 } as const;

/*
 *   0          1      2            3               4                5
 *   | resolved | next | short ring | delivered low | delivered high |
 */
/** Every batch before this one has been reported. */
const RESOLVED = VERDICTS;
const NEXT = VERDICTS + 1;
const SHORT_RING = VERDICTS + 2;
const DELIVERED_LOW = VERDICTS + 3;
const DELIVERED_HIGH = VERDICTS + 4;

/**
 * Keeps the verdict on each of a view's batches (delivered or lost) until a report has told the aoi, in order. Batch
 * numbers wrap at 2^32, and are kept as signed integers.
 */
export class BatchVerdicts {
  readonly #slot: Slot;

  constructor(slot: Slot) {
    this.#slot = slot;
  }

  /** Forgets all batches, and takes `first` to be the next. */
  reset(first = 0): void {
    const { page, at } = this.#slot;
    page.ints[at + RESOLVED] = page.ints[at + NEXT] = first;
    page.ints[at + DELIVERED_LOW] = page.ints[at + DELIVERED_HIGH] = 0;
  }

  /** Notes a batch from the aoi, or returns false if a later one has come. It counts as lost until `sent` is called. */
  arrive(batch: number): boolean {
    const { at } = this.#slot;
    const { ints } = this.#slot.page;
    const skipped = (batch - ints[at + NEXT]) | 0;
    if (skipped < 0) return false;
    if (skipped >= RING_BATCHES) this.reset(batch);
    while (((batch - ints[at + NEXT]) | 0) >= 0) {
      const waiting = this.#waiting();
      if (waiting === RING_BATCHES) this.#resolveOldest(this.#statusOf(ints[at + RESOLVED]));
      else if (waiting === SHORT_RING_BATCHES && !this.#longRing()) this.#moveToRing(new Uint8Array(RING_BATCHES));
      this.#setStatus(ints[at + NEXT]++, Status.lost);
    }
    return true;
  }

  sent(batch: number): void {
    this.#setStatus(batch, Status.inFlight);
  }

  settle(batch: number, delivered: boolean): void {
    const { page, at } = this.#slot;
    if (((batch - page.ints[at + RESOLVED]) | 0) >= 0)
      this.#setStatus(batch, delivered ? Status.delivered : Status.lost);
  }

  writeTo(report: ViewerReport): void {
    const { at } = this.#slot;
    const { ints } = this.#slot.page;
    for (let left = Math.min(this.#waiting(), REPORT_BATCHES); left > 0; left--) {
      const status = this.#statusOf(ints[at + RESOLVED]);
      if (status === Status.inFlight) break;
      this.#resolveOldest(status);
    }
    if (this.#longRing() && this.#waiting() <= SHORT_RING_BATCHES / 2) this.#moveToRing(undefined);
    report.resolved = ints[at + RESOLVED] >>> 0;
    report.deliveredLow = ints[at + DELIVERED_LOW];
    report.deliveredHigh = ints[at + DELIVERED_HIGH];
  }

  /** How many batches have not been reported. */
  #waiting(): number {
    const { page, at } = this.#slot;
    return (page.ints[at + NEXT] - page.ints[at + RESOLVED]) | 0;
  }

  #resolveOldest(status: number): void {
    const { at } = this.#slot;
    const { ints } = this.#slot.page;
    ints[at + DELIVERED_HIGH] = (ints[at + DELIVERED_HIGH] << 1) | (ints[at + DELIVERED_LOW] >>> 31);
    ints[at + DELIVERED_LOW] = (ints[at + DELIVERED_LOW] << 1) | (status === Status.delivered ? 1 : 0);
    ints[at + RESOLVED]++;
  }

  /** It takes the short ring's place while that is too small. */
  #longRing(): Uint8Array | undefined {
    return this.#slot.ref(LONG_VERDICTS_REF) as Uint8Array | undefined;
  }

  #moveToRing(longRing: Uint8Array | undefined): void {
    const oldest = this.#slot.page.ints[this.#slot.at + RESOLVED];
    const statuses = Array.from({ length: this.#waiting() }, (_, i) => this.#statusOf(oldest + i));
    this.#slot.setRef(LONG_VERDICTS_REF, longRing);
    statuses.forEach((status, i) => this.#setStatus(oldest + i, status));
  }

  #statusOf(batch: number): number {
    const { page, at } = this.#slot;
    const longRing = this.#longRing();
    return longRing ? longRing[batch & (RING_BATCHES - 1)] : (page.ints[at + SHORT_RING] >> shiftOf(batch)) & 3;
  }

  #setStatus(batch: number, status: number): void {
    const { page, at } = this.#slot;
    const longRing = this.#longRing();
    const shift = shiftOf(batch);
    if (longRing) longRing[batch & (RING_BATCHES - 1)] = status;
    else page.ints[at + SHORT_RING] = (page.ints[at + SHORT_RING] & ~(3 << shift)) | (status << shift);
  }
}

function shiftOf(batch: number): number {
  return 2 * (batch & (SHORT_RING_BATCHES - 1));
}
