// Fits each connection's budget to its link: the throttle, and the watch for a link that is stuck.
import {
  blankTally,
  LossMeter,
  skipsFor,
  type Limits,
  type Link,
  type Policy,
  type RecentMax,
} from '@fraynet/transport';
import { Congestion } from './congestion.ts';
import { Flag, hasFlag, PATIENCE_MS, setFlag } from './connection-slot.ts';
import { BudgetPlan, type Downstream } from './downstream.ts';

/** A congested link is looked at this often. */
const SAMPLE_MS = 110;
/** A client's silence of up to this long is taken for a slow frame, and not for a blocked link. */
const BUSY_MS = 300;
/** How late an ack may be, until some have been timed. */
const FIRST_PATIENCE_MS = 1000;
/** On a far link that loses a quarter of its packets, fewer losses in a row than this are only bad luck. */
const UNLUCKY_LOSSES = 8;
/** A client that is alive sends at least twice in this time. */
const ALIVE_MS = 500;

const tally = blankTally();

export interface ThrottleHost {
  /** The plan of a client that gets the gateway's whole budget. */
  readonly plan: BudgetPlan;
  /** How long the gateway has lately left its socket unread. Its sends were as late, which is no fault of any link. */
  readonly lagMs: RecentMax;
}

/** Gives a connection its plan: the least of the gateway's budget, what the client asked for, and what its link takes. */
export class Throttle {
  readonly loss = new LossMeter();
  isHolding = false;
  readonly #link: Link;
  readonly #downstream: Downstream;
  readonly #wholePlan: BudgetPlan;
  readonly #congestion: Congestion;
  #ownPlan: BudgetPlan | undefined;
  #limits: Limits = {};
  #sampledMs: number;
  #calmAckMs = FIRST_PATIENCE_MS;

  constructor(link: Link, downstream: Downstream, host: ThrottleHost, nowMs: number) {
    this.#link = link;
    this.#downstream = downstream;
    this.#wholePlan = host.plan;
    this.#congestion = new Congestion(host.lagMs);
    this.#sampledMs = nowMs;
    this.#patienceMs = FIRST_PATIENCE_MS;
  }

  /** Whether the link is what limits the budget. While it is, call `adjust` on every tick. */
  get isCongested(): boolean {
    return hasFlag(this.#link, Flag.congested);
  }

  limit(limits: Limits, policy: Policy): void {
    this.#limits = limits;
    this.#plan(policy);
  }

  /** Call a few times a second, and at once when acks are overdue. The client was last heard `silentMs` ago. */
  adjust(policy: Policy, silentMs: number, nowMs: number): void {
    const link = this.#link;
    const elapsedMs = nowMs - this.#sampledMs;
    if (elapsedMs >= SAMPLE_MS) {
      this.#sampledMs = nowMs;
      link.takeTally(tally);
      this.loss.add(tally.lost, tally.lost + tally.delivered, elapsedMs);
      this.#congestion.sample(tally, this.#ceilingKbit, policy, elapsedMs);
      if (tally.delivered > 0 && this.#congestion.isQueueEmpty) this.#calmAckMs = link.usualAckMs;
      this.#patienceMs = Math.ceil(this.#calmAckMs + this.#congestion.toleranceMs(policy));
    }
    // A client that sends nothing may only be busy. One that sends, and yet does not ack, is not getting its packets.
    this.isHolding = link.isOverdue(this.#patienceMs + Math.min(silentMs, BUSY_MS), nowMs);
    this.#plan(policy);
  }

  /** Once acks are later than this, it holds the connection to the least budget until they come. */
  get #patienceMs(): number {
    return this.#link.page.ints[this.#link.at + PATIENCE_MS];
  }

  set #patienceMs(patienceMs: number) {
    this.#link.page.ints[this.#link.at + PATIENCE_MS] = patienceMs;
  }

  get #ceilingKbit(): number {
    return Math.min(this.#wholePlan.budgetKbit, this.#limits.budgetKbit ?? Infinity);
  }

  #plan(policy: Policy): void {
    const whole = this.#wholePlan;
    const linkKbit = Math.max(policy.minBudgetKbit, this.isHolding ? 0 : Math.round(this.#congestion.budgetKbit));
    const budgetKbit = Math.min(this.#ceilingKbit, linkKbit);
    const { sendHz } = this.#limits;
    const skips = skipsFor(
      { sendHz, budgetKbit: budgetKbit < whole.budgetKbit ? budgetKbit : undefined },
      whole.sendHz,
    );
    setFlag(this.#link, Flag.congested, this.isHolding || linkKbit < this.#ceilingKbit);
    if (budgetKbit === whole.budgetKbit && skips === 0) {
      this.#downstream.plan = whole;
      return;
    }
    const own = (this.#ownPlan ??= new BudgetPlan(budgetKbit, whole.maxDatagramBytes));
    own.setBudget(budgetKbit);
    own.setSendHz(whole.sendHz, skips);
    this.#downstream.plan = own;
  }
}

/** Measures how long a client has been alive, yet has acked none of the reliable data that waits for it. */
export class BottleneckWatch {
  readonly #link: Link;
  #deliveries = 0;
  #wasWaiting = false;
  #stuckMs = 0;
  #reviewedMs: number;

  /** All times are on the awake clock. */
  constructor(link: Link, awakeMs: number) {
    this.#link = link;
    this.#reviewedMs = awakeMs;
  }

  /** Returns how long the client has been stuck, or 0 if ordinary packet loss may explain it. */
  review(silentMs: number, acksNothing: boolean, awakeMs: number): number {
    const { deliveries, lossesInARow } = this.#link.reliableProgress;
    const isStuck = this.#wasWaiting && deliveries === this.#deliveries && silentMs < ALIVE_MS;
    this.#stuckMs = isStuck ? this.#stuckMs + awakeMs - this.#reviewedMs : 0;
    this.#deliveries = deliveries;
    this.#wasWaiting = this.#link.backlogBytes > 0;
    this.#reviewedMs = awakeMs;
    return acksNothing || lossesInARow >= UNLUCKY_LOSSES ? this.#stuckMs : 0;
  }
}
