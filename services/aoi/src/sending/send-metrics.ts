import type { GameLayout, Tier } from '@fraynet/schema';
import { LONG_SECONDS, type Counters, type Histogram, type Tally } from '@fraynet/telemetry';
import type { Viewer } from '../viewers/viewer.ts';

/** Each viewer's ages are measured on one send in this many, a power of two. */
const SAMPLE_SENDS = 32;

export interface TierMetrics {
  /** How many this send has had so far. */
  records: number;
  readonly bytes: Tally;
  readonly ageSeconds: Histogram;
}

/** Measures how fresh the views are, and what their bytes are spent on. */
export class SendMetrics {
  /** These count the headers with own state, and the despawns and demotions with the events. */
  readonly ownBytes: Tally;
  readonly eventBytes: Tally;
  readonly near: TierMetrics;
  readonly mid: TierMetrics;
  readonly far: TierMetrics;
  readonly #counters: Counters;
  readonly #layout: GameLayout;
  #sends = 0;

  constructor(counters: Counters, layout: GameLayout) {
    const metricsOf = (tier: Tier): TierMetrics => ({
      records: 0,
      bytes: counters.tally('tier_bytes', { tier }),
      ageSeconds: counters.histogram('update_age_seconds', LONG_SECONDS, { tier }),
    });
    this.#counters = counters;
    this.#layout = layout;
    this.ownBytes = counters.tally('tier_bytes', { tier: 'own' });
    this.eventBytes = counters.tally('tier_bytes', { tier: 'events' });
    this.near = metricsOf('near');
    this.mid = metricsOf('mid');
    this.far = metricsOf('far');
  }

  /** Measures the age of the stalest entity in each of a viewer's tiers. Call it before the viewer's send. */
  sampleAges({ connection, near, mid, sweep, skipped }: Viewer, tick: number): void {
    if (((connection + this.#sends) & (SAMPLE_SENDS - 1)) !== 0 || !this.#counters.isDetailed) return;
    this.#observe(this.near, near.greatestAge(tick));
    this.#observe(this.mid, mid.greatestAge(tick));
    // The chunk that the sweep comes to next was last visited about one sweep ago.
    const sweepSends = Math.max(sweep.sends, sweep.lastSends);
    if (sweep.sendsSinceFar <= sweepSends)
      this.#observe(this.far, sweepSends * (skipped + 1) * this.#layout.ticksPerSend);
  }

  /** Takes the counts of records and of events, and leaves zeros. */
  endSend(events: { sent: number; dropped: number }): void {
    const { near, mid, far } = this;
    const counters = this.#counters;
    this.#sends = (this.#sends + 1) % SAMPLE_SENDS;
    counters.add('sends');
    counters.add('near_records', near.records);
    counters.add('mid_records', mid.records);
    counters.add('far_records', far.records);
    counters.add('events_sent', events.sent);
    if (events.dropped > 0) counters.drop('event-over-budget', events.dropped);
    near.records = mid.records = far.records = events.sent = events.dropped = 0;
  }

  #observe({ ageSeconds }: TierMetrics, ticks: number): void {
    if (ticks >= 0) ageSeconds.observe((ticks * this.#layout.tickMs) / 1000);
  }
}
