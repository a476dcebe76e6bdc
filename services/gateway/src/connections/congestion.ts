import type { Policy, RecentMax, Slot, Tally } from '@fraynet/transport';
import { CONGESTION, Flag, hasFlag, setFlag } from './connection-slot.ts';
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

// What it keeps in a connection's slot. All are floats.
const BUDGET_KBIT = CONGESTION;
const LEAST_RTT_MS = CONGESTION + 2;
const EARLIER_LEAST_RTT_MS = CONGESTION + 4;
const PERIOD_MS = CONGESTION + 6;
/** Negative until there has been a sample. */
const LAST_RTT_MS = CONGESTION + 8;
const LAST_STEP_MS = CONGESTION + 10;
const NOISE_MS = CONGESTION + 12;
const DELIVERED_KBIT = CONGESTION + 14;
const CAPACITY_KBIT = CONGESTION + 16;
const PACKETS = CONGESTION + 18;
const LOST = CONGESTION + 20;
/** While it drains a queue: the budget before, the round trip when the present trial began, and the time since. */
const DRAIN_FROM_KBIT = CONGESTION + 22;
const TRIAL_RTT_MS = CONGESTION + 24;
const TRIED_MS = CONGESTION + 26;

/**
 * Finds what a link can take. A queue shows as round trips that all exceed the least of late, and a link with no queue
 * as heavy loss. Either sets the budget below what the link is delivering. Otherwise the budget grows.
 */
export class Congestion {
  readonly #slot: Slot;
  readonly #lagMs: RecentMax;

  constructor(slot: Slot, lagMs: RecentMax) {
    this.#slot = slot;
    this.#lagMs = lagMs;
  }

  /** Fills in a new connection's slot. */
  start(): void {
    for (const offset of [BUDGET_KBIT, LEAST_RTT_MS, EARLIER_LEAST_RTT_MS]) this.#slot.setFloat(offset, Infinity);
    this.#slot.setFloat(LAST_RTT_MS, -1);
  }

  /** Infinity while the link takes all that it is given. */
  get budgetKbit(): number {
    return this.#slot.float(BUDGET_KBIT);
  }

  get isQueueEmpty(): boolean {
    return !hasFlag(this.#slot, Flag.hasQueue);
  }

  /** The extra delay above which the link is taken to have a queue. */
  toleranceMs({ congestionQueueMs }: Policy): number {
    return congestionQueueMs + NOISE_MARGIN * this.#slot.float(NOISE_MS) + Math.max(0, this.#lagMs.value);
  }

  /** Takes what acks have said in the last `elapsedMs`. */
  sample(tally: Readonly<Tally>, ceilingKbit: number, policy: Policy, elapsedMs: number): void {
    const slot = this.#slot;
    const { leastRttMs: rttMs, delivered, deliveredBytes } = tally;
    const kbit = (8 * (deliveredBytes + delivered * IP_HEADER_BYTES)) / elapsedMs;
    const deliveredKbit = kbit + (slot.float(DELIVERED_KBIT) - kbit) * Math.exp(-elapsedMs / RATE_MEMORY_MS);
    const isDraining = hasFlag(slot, Flag.draining);
    slot.setFloat(DELIVERED_KBIT, deliveredKbit);
    if (isDraining) slot.setFloat(TRIED_MS, slot.float(TRIED_MS) + elapsedMs);
    if (rttMs === Infinity) return;
    this.#measureNoise(rttMs);
    const queueMs = rttMs - this.#baseRttMs(rttMs, elapsedMs);
    const toleranceMs = this.toleranceMs(policy);
    const isLossy = this.#judgeLoss(tally, policy);
    const wasDelayed = hasFlag(slot, Flag.delayed);
    setFlag(slot, Flag.hasQueue, queueMs >= toleranceMs / 2);
    setFlag(slot, Flag.delayed, queueMs >= toleranceMs);
    let budgetKbit = Math.min(this.budgetKbit, ceilingKbit);
    if (queueMs >= toleranceMs) {
      // On a jittery link, one late sample says little.
      if (!wasDelayed && toleranceMs > 1.5 * policy.congestionQueueMs) return;
      if (!isDraining) this.#beginDrain(budgetKbit, kbit);
      budgetKbit = this.#drainQueue(queueMs);
      if (this.#isRoutesDelay(rttMs, toleranceMs + queueMs / 4))
        budgetKbit = Math.max(budgetKbit, slot.float(DRAIN_FROM_KBIT) / 2);
    } else if (isDraining) {
      budgetKbit = Math.min(slot.float(DRAIN_FROM_KBIT), MOST_SHARE * slot.float(CAPACITY_KBIT));
      setFlag(slot, Flag.draining, false);
    } else if (isLossy) {
      slot.setFloat(CAPACITY_KBIT, deliveredKbit);
      budgetKbit = Math.min(budgetKbit, MOST_SHARE * deliveredKbit);
    } else {
      budgetKbit = this.#grownKbit(ceilingKbit, elapsedMs);
    }
    slot.setFloat(BUDGET_KBIT, Math.max(budgetKbit, policy.minBudgetKbit));
  }

  /** A queue moves the round trip one way for a while, so only a step that is taken straight back is noise. */
  #measureNoise(rttMs: number): void {
    const slot = this.#slot;
    const stepMs = slot.float(LAST_RTT_MS) < 0 ? 0 : rttMs - slot.float(LAST_RTT_MS);
    const lastStepMs = slot.float(LAST_STEP_MS);
    const undoneMs = stepMs * lastStepMs < 0 ? Math.min(Math.abs(stepMs), Math.abs(lastStepMs)) : 0;
    const noiseMs = slot.float(NOISE_MS);
    slot.setFloat(NOISE_MS, noiseMs + (Math.min(undoneMs, MAX_NOISE_MS) - noiseMs) / NOISE_SAMPLES);
    slot.setFloat(LAST_RTT_MS, rttMs);
    slot.setFloat(LAST_STEP_MS, stepMs);
  }

  #grownKbit(ceilingKbit: number, elapsedMs: number): number {
    const { budgetKbit } = this;
    if (budgetKbit === Infinity) return budgetKbit;
    const capacityKbit = this.#slot.float(CAPACITY_KBIT);
    const isNear = budgetKbit > NEAR_FROM * capacityKbit && budgetKbit < NEAR_TO * capacityKbit;
    const grownKbit =
      budgetKbit * 2 ** (elapsedMs / (isNear || !this.isQueueEmpty ? SLOW_DOUBLING_MS : FAST_DOUBLING_MS));
    return grownKbit < ceilingKbit ? grownKbit : Infinity;
  }

  #baseRttMs(rttMs: number, elapsedMs: number): number {
    const slot = this.#slot;
    const periodMs = slot.float(PERIOD_MS) + elapsedMs;
    const isOver = periodMs >= BASE_PERIOD_MS;
    if (isOver) slot.setFloat(EARLIER_LEAST_RTT_MS, slot.float(LEAST_RTT_MS));
    slot.setFloat(PERIOD_MS, isOver ? 0 : periodMs);
    slot.setFloat(LEAST_RTT_MS, isOver ? rttMs : Math.min(slot.float(LEAST_RTT_MS), rttMs));
    return Math.min(slot.float(LEAST_RTT_MS), slot.float(EARLIER_LEAST_RTT_MS));
  }

  /** Whether the loss is over the threshold, by more than chance would make it. */
  #judgeLoss(tally: Readonly<Tally>, { congestionLossPercent }: Policy): boolean {
    const slot = this.#slot;
    const packets = slot.float(PACKETS) + tally.delivered + tally.lost;
    const lost = slot.float(LOST) + tally.lost;
    const isLossy =
      packets >= FEWEST_PACKETS && lost >= (packets * congestionLossPercent) / 100 + Math.sqrt(packets) / 2;
    const kept = isLossy ? 0 : Math.min(1, REMEMBERED_PACKETS / packets);
    slot.setFloat(PACKETS, packets * kept);
    slot.setFloat(LOST, lost * kept);
    return isLossy;
  }

  #beginDrain(budgetKbit: number, latestKbit: number): void {
    const slot = this.#slot;
    setFlag(slot, Flag.draining, true);
    slot.setFloat(DRAIN_FROM_KBIT, budgetKbit);
    slot.setFloat(TRIAL_RTT_MS, Infinity);
    // The average still includes the time before the link slowed down, so it is too high.
    slot.setFloat(DELIVERED_KBIT, Math.min(slot.float(DELIVERED_KBIT), latestKbit / MOST_SHARE));
  }

  /** Returns the budget that empties the queue. */
  #drainQueue(queueMs: number): number {
    const slot = this.#slot;
    const share = Math.min(Math.max(1 - queueMs / DRAIN_MS, LEAST_SHARE), MOST_SHARE);
    slot.setFloat(CAPACITY_KBIT, slot.float(DELIVERED_KBIT));
    return Math.min(slot.float(DRAIN_FROM_KBIT), share * slot.float(CAPACITY_KBIT));
  }

  /** A delay that stays within `marginMs` throughout a trial is the route's own. It becomes the base, ending the drain. */
  #isRoutesDelay(rttMs: number, marginMs: number): boolean {
    const slot = this.#slot;
    if (Math.abs(rttMs - slot.float(TRIAL_RTT_MS)) >= marginMs) {
      slot.setFloat(TRIAL_RTT_MS, rttMs);
      slot.setFloat(TRIED_MS, 0);
    }
    if (slot.float(TRIED_MS) < TRIAL_MS + rttMs) return false;
    slot.setFloat(LEAST_RTT_MS, rttMs);
    slot.setFloat(EARLIER_LEAST_RTT_MS, rttMs);
    slot.setFloat(CAPACITY_KBIT, 0);
    setFlag(slot, Flag.draining, false);
    return true;
  }
}
