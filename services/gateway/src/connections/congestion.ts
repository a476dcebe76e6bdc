import type { Policy, RecentMax, Tally } from '@fraynet/transport';
import { IP_HEADER_BYTES } from './downstream.ts';

/** The least round trip is remembered for one to two of these. */
const BASE_PERIOD_MS = 10_000;
/** The rate of delivery is an average over about this long. */
const RATE_MEMORY_MS = 250;
/** The budget is set to empty a queue in this time, but always between these shares of what the link delivers. */
const DRAIN_MS = 400;
const LEAST_SHARE = 0.3;
const MOST_SHARE = 0.85;
/** A delay that a lower budget has not changed in this long and a round trip is not a queue of this connection's making. */
const TRIAL_MS = 600;
/** The budget doubles slowly between these multiples of what the link last took, and otherwise fast. */
const NEAR_FROM = 0.8;
const NEAR_TO = 1.3;
const SLOW_DOUBLING_MS = 2200;
const FAST_DOUBLING_MS = 650;
/** Noise is averaged over this many samples. `NOISE_MARGIN` times that average covers nearly all jitter. */
const NOISE_SAMPLES = 12;
const NOISE_MARGIN = 6;
/** A larger swing in the round trip is the peak of a queue, and not noise. */
const MAX_NOISE_MS = 50;
/** Loss is judged over the last few packets. */
const FEWEST_PACKETS = 8;
const REMEMBERED_PACKETS = 20;

/**
 * Finds what a link can take. A queue shows as round trips that all exceed the least of late, and a link with no queue
 * as heavy loss. Either sets the budget below what the link is delivering. Otherwise the budget grows.
 */
export class Congestion {
  /** Infinity while the link takes all that it is given. */
  budgetKbit = Infinity;
  isQueueEmpty = true;
  readonly #lagMs: RecentMax;
  #leastRttMs = Infinity;
  #earlierLeastRttMs = Infinity;
  #periodMs = 0;
  #lastRttMs: number | undefined;
  #lastStepMs = 0;
  #noiseMs = 0;
  #isDelayed = false;
  #deliveredKbit = 0;
  #capacityKbit = 0;
  #packets = 0;
  #lost = 0;
  /** While it drains a queue: the budget before, and the round trip when the present trial began. */
  #drain: { readonly fromKbit: number; trialRttMs: number; trialMs: number } | undefined;

  constructor(lagMs: RecentMax) {
    this.#lagMs = lagMs;
  }

  /** The extra delay above which the link is taken to have a queue. */
  toleranceMs({ congestionQueueMs }: Policy): number {
    return congestionQueueMs + NOISE_MARGIN * this.#noiseMs + Math.max(0, this.#lagMs.value);
  }

  /** Takes what acks have said in the last `elapsedMs`. */
  sample(tally: Readonly<Tally>, ceilingKbit: number, policy: Policy, elapsedMs: number): void {
    const { leastRttMs: rttMs, delivered, deliveredBytes } = tally;
    const kbit = (8 * (deliveredBytes + delivered * IP_HEADER_BYTES)) / elapsedMs;
    this.#deliveredKbit += (kbit - this.#deliveredKbit) * (1 - Math.exp(-elapsedMs / RATE_MEMORY_MS));
    if (this.#drain) this.#drain.trialMs += elapsedMs;
    if (rttMs === Infinity) return;
    this.#measureNoise(rttMs);
    const queueMs = rttMs - this.#baseRttMs(rttMs, elapsedMs);
    const toleranceMs = this.toleranceMs(policy);
    const isLossy = this.#judgeLoss(tally, policy);
    this.isQueueEmpty = queueMs < toleranceMs / 2;
    const budgetKbit = Math.min(this.budgetKbit, ceilingKbit);
    const wasDelayed = this.#isDelayed;
    this.#isDelayed = queueMs >= toleranceMs;
    if (this.#isDelayed) {
      // On a jittery link, one late sample says little.
      if (!wasDelayed && toleranceMs > 1.5 * policy.congestionQueueMs) return;
      // The average still includes the time before the link slowed down, so it is too high.
      if (!this.#drain) this.#deliveredKbit = Math.min(this.#deliveredKbit, kbit / MOST_SHARE);
      this.#drainQueue(queueMs, budgetKbit);
      this.#testDelay(rttMs, toleranceMs + queueMs / 4);
    } else if (this.#drain) {
      this.budgetKbit = Math.min(this.#drain.fromKbit, MOST_SHARE * this.#capacityKbit);
      this.#drain = undefined;
    } else if (isLossy) {
      this.#capacityKbit = this.#deliveredKbit;
      this.budgetKbit = Math.min(budgetKbit, MOST_SHARE * this.#capacityKbit);
    } else {
      this.#grow(ceilingKbit, elapsedMs);
    }
    this.budgetKbit = Math.max(this.budgetKbit, policy.minBudgetKbit);
  }

  /** A queue moves the round trip one way for a while, so only a step that is taken straight back is noise. */
  #measureNoise(rttMs: number): void {
    const stepMs = rttMs - (this.#lastRttMs ?? rttMs);
    const undoneMs = stepMs * this.#lastStepMs < 0 ? Math.min(Math.abs(stepMs), Math.abs(this.#lastStepMs)) : 0;
    this.#noiseMs += (Math.min(undoneMs, MAX_NOISE_MS) - this.#noiseMs) / NOISE_SAMPLES;
    this.#lastRttMs = rttMs;
    this.#lastStepMs = stepMs;
  }

  #grow(ceilingKbit: number, elapsedMs: number): void {
    const { budgetKbit } = this;
    const isNear = budgetKbit > NEAR_FROM * this.#capacityKbit && budgetKbit < NEAR_TO * this.#capacityKbit;
    const grownKbit =
      budgetKbit * 2 ** (elapsedMs / (isNear || !this.isQueueEmpty ? SLOW_DOUBLING_MS : FAST_DOUBLING_MS));
    this.budgetKbit = grownKbit < ceilingKbit ? grownKbit : Infinity;
  }

  #baseRttMs(rttMs: number, elapsedMs: number): number {
    this.#periodMs += elapsedMs;
    if (this.#periodMs >= BASE_PERIOD_MS) {
      this.#earlierLeastRttMs = this.#leastRttMs;
      this.#leastRttMs = Infinity;
      this.#periodMs = 0;
    }
    this.#leastRttMs = Math.min(this.#leastRttMs, rttMs);
    return Math.min(this.#leastRttMs, this.#earlierLeastRttMs);
  }

  /** Whether the loss is over the threshold, by more than chance would make it. */
  #judgeLoss({ delivered, lost }: Readonly<Tally>, { congestionLossPercent }: Policy): boolean {
    const packets = (this.#packets += delivered + lost);
    this.#lost += lost;
    const isLossy =
      packets >= FEWEST_PACKETS && this.#lost >= (packets * congestionLossPercent) / 100 + Math.sqrt(packets) / 2;
    const kept = isLossy ? 0 : Math.min(1, REMEMBERED_PACKETS / packets);
    this.#packets *= kept;
    this.#lost *= kept;
    return isLossy;
  }

  #drainQueue(queueMs: number, budgetKbit: number): void {
    this.#drain ??= { fromKbit: budgetKbit, trialRttMs: Infinity, trialMs: 0 };
    const share = Math.min(Math.max(1 - queueMs / DRAIN_MS, LEAST_SHARE), MOST_SHARE);
    this.#capacityKbit = this.#deliveredKbit;
    this.budgetKbit = Math.min(this.#drain.fromKbit, share * this.#capacityKbit);
  }

  /** A delay that stays within `marginMs` throughout a trial is the route's own, and becomes the base. */
  #testDelay(rttMs: number, marginMs: number): void {
    const drain = this.#drain;
    if (!drain) return;
    if (Math.abs(rttMs - drain.trialRttMs) >= marginMs) {
      drain.trialRttMs = rttMs;
      drain.trialMs = 0;
    } else if (drain.trialMs >= TRIAL_MS + rttMs) {
      this.#leastRttMs = this.#earlierLeastRttMs = rttMs;
      this.budgetKbit = Math.max(this.budgetKbit, drain.fromKbit / 2);
      this.#capacityKbit = 0;
      this.#drain = undefined;
    }
  }
}
