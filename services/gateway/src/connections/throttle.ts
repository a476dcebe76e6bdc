// Fits each connection's budget to its link: the throttle, and the watch for a link that is stuck.
import {
  blankTally,
  addLoss,
  lossPercent,
  MAX_BUDGET_KBIT,
  skipsFor,
  type Limits,
  type Link,
  type Policy,
  type RecentMax,
} from '@fraynet/transport';
import { Congestion } from './congestion.ts';
import { Flag, hasFlag, PATIENCE_MS, setFlag, THROTTLE } from './connection-slot.ts';
import { BudgetPlan, type Downstream } from './downstream.ts';

/** A congested link is looked at this often. */
const SAMPLE_MS = 110;
/** A client's silence of up to this long is taken for a slow frame, and not for a blocked link. */
const BUSY_MS = 300;
/** How late an ack may be, until some have been timed. */
const FIRST_PATIENCE_MS = 1000;
/**
 * Fewer losses in a row than this may be only bad luck. A link that loses a quarter of its packets and reorders others
 * has more than that go unacked, since a packet whose batch was overtaken is not acked either.
 */
const UNLUCKY_LOSSES = 16;
/** A client that is alive sends at least twice in this time. */
const ALIVE_MS = 500;

/*
 *   0         2          4      8              9            10
 *   | sampled | calm ack | loss | asked budget | asked rate |        the last two are integers, and 0 for no limit
 */
const SAMPLED_MS = THROTTLE;
const CALM_ACK_MS = THROTTLE + 2;
const LOSS = THROTTLE + 4;
const ASKED_KBIT = THROTTLE + 8;
const ASKED_HZ = THROTTLE + 9;

export interface ThrottleHost {
  /** The plan of a client that gets the gateway's whole budget. */
  readonly plan: BudgetPlan;
  /** How long the gateway has lately left its socket unread. Its sends were as late, which is no fault of any link. */
  readonly lagMs: RecentMax;
}

/** Gives a connection its plan: the least of the gateway's budget, what the client asked for, and what its link takes. */
export class Throttle {
  readonly #link: Link;
  readonly #downstream: Downstream;
  readonly #wholePlan: BudgetPlan;
  readonly #congestion: Congestion;
  readonly #tally = blankTally();

  constructor(link: Link, downstream: Downstream, host: ThrottleHost) {
    this.#link = link;
    this.#downstream = downstream;
    this.#wholePlan = host.plan;
    this.#congestion = new Congestion(link, host.lagMs);
  }

  /** Fills in a new connection's slot. */
  start(nowMs: number): void {
    this.#link.setFloat(SAMPLED_MS, nowMs);
    this.#link.setFloat(CALM_ACK_MS, FIRST_PATIENCE_MS);
    this.#link.setInt(PATIENCE_MS, FIRST_PATIENCE_MS);
    this.#congestion.start();
  }

  /** Whether the link is what limits the budget. */
  get isCongested(): boolean {
    return hasFlag(this.#link, Flag.congested);
  }

  /** Whether acks are so late that it holds the connection to the least budget until they come. */
  get isHolding(): boolean {
    return hasFlag(this.#link, Flag.holding);
  }

  get lossPercent(): number {
    return lossPercent(this.#link.page, this.#link.at + LOSS);
  }

  limit({ budgetKbit = 0, sendHz = 0 }: Limits, policy: Policy): void {
    this.#link.setInt(ASKED_KBIT, Math.min(budgetKbit, MAX_BUDGET_KBIT));
    this.#link.setInt(ASKED_HZ, sendHz);
    this.#plan(policy);
  }

  /** Whether `adjust` is due on this tick, and cannot wait for the next review. */
  isUrgent(nowMs: number): boolean {
    return this.isCongested || this.#link.isOverdue(this.#link.int(PATIENCE_MS), nowMs);
  }

  /** Call a few times a second. The client was last heard `silentMs` ago. */
  adjust(policy: Policy, silentMs: number, nowMs: number): void {
    const link = this.#link;
    const congestion = this.#congestion;
    const tally = this.#tally;
    const elapsedMs = nowMs - link.float(SAMPLED_MS);
    if (elapsedMs >= SAMPLE_MS) {
      link.setFloat(SAMPLED_MS, nowMs);
      link.takeTally(tally);
      addLoss(link.page, link.at + LOSS, tally.lost, tally.lost + tally.delivered, elapsedMs);
      congestion.sample(tally, this.#ceilingKbit(), policy, elapsedMs);
      if (tally.delivered > 0 && congestion.isQueueEmpty) link.setFloat(CALM_ACK_MS, link.usualAckMs);
      link.setInt(PATIENCE_MS, Math.ceil(link.float(CALM_ACK_MS) + congestion.toleranceMs(policy)));
    }
    // A client that sends nothing may only be busy. One that sends, and yet does not ack, is not getting its packets.
    setFlag(link, Flag.holding, link.isOverdue(link.int(PATIENCE_MS) + Math.min(silentMs, BUSY_MS), nowMs));
    this.#plan(policy);
  }

  #ceilingKbit(): number {
    const { budgetKbit } = this.#wholePlan;
    return Math.min(budgetKbit, this.#link.int(ASKED_KBIT) || budgetKbit);
  }

  #plan(policy: Policy): void {
    const whole = this.#wholePlan;
    const downstream = this.#downstream;
    const linkKbit = Math.max(policy.minBudgetKbit, this.isHolding ? 0 : Math.round(this.#congestion.budgetKbit));
    const budgetKbit = Math.min(this.#ceilingKbit(), linkKbit) | 0;
    const sendHz = this.#link.int(ASKED_HZ) || undefined;
    const skips = skipsFor(
      { sendHz, budgetKbit: budgetKbit < whole.budgetKbit ? budgetKbit : undefined },
      whole.sendHz,
    );
    setFlag(this.#link, Flag.congested, this.isHolding || linkKbit < this.#ceilingKbit());
    if (budgetKbit === whole.budgetKbit && skips === 0) {
      downstream.plan = whole;
      return;
    }
    if (downstream.plan === whole) downstream.plan = new BudgetPlan(budgetKbit, whole.maxDatagramBytes);
    downstream.plan.setBudget(budgetKbit);
    downstream.plan.setSendHz(whole.sendHz, skips);
  }
}

/** Whether reliable data waits for the client, or did at the last review. */
export function isWaiting(link: Link): boolean {
  return link.backlogBytes > 0 || hasFlag(link, Flag.hadBacklog);
}

/** Measures how long a client has been alive, yet has acked none of the reliable data that waits for it. */
export class BottleneckWatch {
  readonly #link: Link;
  #deliveries = 0;
  #stuckMs = 0;
  #reviewedMs: number;

  /** All times are on the awake clock. */
  constructor(link: Link, awakeMs: number) {
    this.#link = link;
    this.#reviewedMs = awakeMs;
  }

  /**
   * Call at each review at which `isWaiting` holds. Returns how long the client has been stuck, or 0 if ordinary packet
   * loss may explain it.
   */
  review(silentMs: number, acksNothing: boolean, awakeMs: number): number {
    const { deliveries, lossesInARow } = this.#link.reliableProgress;
    const isStuck = hasFlag(this.#link, Flag.hadBacklog) && deliveries === this.#deliveries && silentMs < ALIVE_MS;
    this.#stuckMs = isStuck ? this.#stuckMs + awakeMs - this.#reviewedMs : 0;
    this.#deliveries = deliveries;
    setFlag(this.#link, Flag.hadBacklog, this.#link.backlogBytes > 0);
    this.#reviewedMs = awakeMs;
    return acksNothing || lossesInARow >= UNLUCKY_LOSSES ? this.#stuckMs : 0;
  }
}
