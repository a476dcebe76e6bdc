import { LONG_SECONDS, type Counters, type Histogram, type Tally } from '@fraynet/telemetry';

/** A packet that is this many behind the newest counts as lost, whether or not it comes. */
const WINDOW_PACKETS = 32;
const BURST_PACKETS = [1, 2, 3, 5, 10, 30];

/** What all of a gateway's probes have seen. */
export class ProbeMetrics {
  readonly inOrder: Tally;
  readonly reordered: Tally;
  readonly lost: Tally;
  readonly bursts: Histogram;
  readonly gaps: Histogram;

  constructor(counters: Counters) {
    this.inOrder = counters.tally('probe_packets', { outcome: 'in-order' });
    this.reordered = counters.tally('probe_packets', { outcome: 'reordered' });
    this.lost = counters.tally('probe_packets', { outcome: 'lost' });
    this.bursts = counters.histogram('probe_burst_packets', BURST_PACKETS);
    this.gaps = counters.histogram('probe_gap_seconds', LONG_SECONDS);
  }
}

/** Measures the way up from one client, by the sequence numbers and times of its packets. It sends nothing. */
export class UplinkProbe {
  readonly #metrics: ProbeMetrics;
  #newest: number | undefined;
  /** Bit N is set if the packet N before the newest has come. Those from before the probe are taken to have. */
  #seen = -1;
  #lastMs = 0;
  #received = 0;
  #reordered = 0;
  #lost = 0;
  #burst = 0;
  #longestBurst = 0;
  #longestGapMs = 0;

  constructor(metrics: ProbeMetrics) {
    this.#metrics = metrics;
  }

  get facts(): Record<string, number> {
    const percentOf = (count: number): number => (100 * count) / Math.max(1, this.#received + this.#lost);
    return {
      upPackets: this.#received,
      upLossPercent: percentOf(this.#lost),
      upReorderedPercent: percentOf(this.#reordered),
      upLongestBurst: this.#longestBurst,
      upLongestGapMs: Math.round(this.#longestGapMs),
    };
  }

  /** Takes the low 32 bits of an authentic packet's sequence, which is no duplicate. */
  note(sequence: number, nowMs: number): void {
    const metrics = this.#metrics;
    const ahead = this.#newest === undefined ? 1 : (sequence - this.#newest) | 0;
    if (this.#newest !== undefined) {
      metrics.gaps.observe((nowMs - this.#lastMs) / 1000);
      this.#longestGapMs = Math.max(this.#longestGapMs, nowMs - this.#lastMs);
    }
    this.#lastMs = nowMs;
    if (ahead <= -WINDOW_PACKETS) return;
    this.#received++;
    if (ahead > 0) {
      this.#slide(ahead);
      this.#newest = sequence;
      metrics.inOrder.count++;
    } else {
      this.#reordered++;
      metrics.reordered.count++;
    }
    this.#seen |= 1 << Math.max(0, -ahead);
  }

  #slide(packets: number): void {
    for (let i = 0; i < Math.min(packets, WINDOW_PACKETS); i++) {
      if (this.#seen < 0) this.#endBurst();
      else this.#lose(1);
      this.#seen <<= 1;
    }
    if (packets > WINDOW_PACKETS) this.#lose(packets - WINDOW_PACKETS);
  }

  #lose(packets: number): void {
    this.#lost += packets;
    this.#metrics.lost.count += packets;
    this.#burst += packets;
    this.#longestBurst = Math.max(this.#longestBurst, this.#burst);
  }

  #endBurst(): void {
    if (this.#burst > 0) this.#metrics.bursts.observe(this.#burst);
    this.#burst = 0;
  }
}
