import { LONG_SECONDS, type Counters, type Histogram, type Tally } from '@fraynet/telemetry';
import type { TierTable } from '../viewers/tier-table.ts';
import { SWEEP_IS_OVER, type Viewer } from '../viewers/viewer.ts';

/** Each viewer's ages are measured on one send in this many, a power of two. */
const SAMPLE_SENDS = 32;
const TIER_NAMES = ['near', 'mid', 'far'] as const;

export interface TierMetrics {
  /** How many the gateway that is being written has had so far. */
  records: number;
  readonly bytes: Tally;
  readonly ageSeconds: Histogram;
}

/** Measures how fresh the views are, and what their bytes are spent on. */
export class SendMetrics {
  /** These count the headers with own state, and the despawns with the events. */
  readonly ownBytes: Tally;
  readonly eventBytes: Tally;
  /** Near, mid and far. */
  readonly tiers: readonly TierMetrics[];
  readonly #counters: Counters;
  readonly #tickSeconds: number;
  #sends = 0;

  constructor(counters: Counters, tickMs: number) {
    this.#counters = counters;
    this.#tickSeconds = tickMs / 1000;
    this.ownBytes = counters.tally('tier_bytes', { tier: 'own' });
    this.eventBytes = counters.tally('tier_bytes', { tier: 'events' });
    this.tiers = TIER_NAMES.map((tier) => ({
      records: 0,
      bytes: counters.tally('tier_bytes', { tier }),
      ageSeconds: counters.histogram('update_age_seconds', LONG_SECONDS, { tier }),
    }));
  }

  /** Measures the age of the stalest entity in each tier of the selected viewer. Call it before the viewer's send. */
  sampleAges(viewer: Viewer, { near, mid }: TierTable, tick: number): void {
    if (((viewer.row + this.#sends) & (SAMPLE_SENDS - 1)) !== 0 || !this.#counters.isDetailed) return;
    this.#observe(0, near.greatestAge(tick));
    this.#observe(1, mid.greatestAge(tick));
    if (viewer.farCount === 0 || viewer.sweepTick < 0) return;
    // The entity at the cursor was last visited about one sweep ago.
    const lastSweepTicks = viewer.farCursor === SWEEP_IS_OVER ? 0 : viewer.sweepTick - viewer.lastSweepTick;
    this.#observe(2, Math.max(tick - viewer.sweepTick, lastSweepTicks));
  }

  /** Moves each tier's count of records into `out`. */
  takeRecordCounts(out: number[]): void {
    this.tiers.forEach((tier, i) => {
      out[i] = tier.records;
      tier.records = 0;
    });
    this.#counters.add('near_records', out[0]);
    this.#counters.add('mid_records', out[1]);
    this.#counters.add('far_records', out[2]);
  }

  /** Takes the counts of events, and leaves zeros. */
  endSend(events: { sent: number; dropped: number }): void {
    this.#sends = (this.#sends + 1) % SAMPLE_SENDS;
    // With no gateway, this is what makes the counters of records appear.
    this.takeRecordCounts([]);
    this.#counters.add('sends');
    this.#counters.add('events_sent', events.sent);
    if (events.dropped > 0) this.#counters.drop('event-over-budget', events.dropped);
    events.sent = events.dropped = 0;
  }

  #observe(tier: number, ticks: number): void {
    if (ticks >= 0) this.tiers[tier].ageSeconds.observe(ticks * this.#tickSeconds);
  }
}
