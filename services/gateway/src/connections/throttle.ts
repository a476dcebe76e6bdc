import { blankTally, LossMeter, skipsFor, type Limits, type Link, type Policy } from '@fraynet/transport';
import type { LagMeter } from '../lag-meter.ts';
import { BudgetPlan } from './budget-plan.ts';
import { Congestion } from './congestion.ts';
import type { Downstream } from './downstream.ts';

/** A congested link is looked at this often. */
const SAMPLE_MS = 110;
/** The longest silence that is put down to a slow frame. */
const BUSY_MS = 300;
/** Until acks have been timed. */
const FIRST_PATIENCE_MS = 1000;

const tally = blankTally();

/** Gives a connection its plan: the least of the gateway's budget, what the client asked for, and what its link takes. */
export class Throttle {
  readonly loss = new LossMeter();
  /** Once acks are later than this, it holds the connection to the least budget until they come. */
  patienceMs = FIRST_PATIENCE_MS;
  isHolding = false;
  /** Whether its link is what limits it. Then `adjust` is due on every tick. */
  isCongested = false;
  readonly #link: Link;
  readonly #downstream: Downstream;
  readonly #wholePlan: BudgetPlan;
  readonly #congestion: Congestion;
  #ownPlan: BudgetPlan | undefined;
  #limits: Limits = {};
  #sampledMs: number;
  #calmAckMs = FIRST_PATIENCE_MS;

  constructor(link: Link, downstream: Downstream, gateway: { plan: BudgetPlan; lag: LagMeter }, nowMs: number) {
    this.#link = link;
    this.#downstream = downstream;
    this.#wholePlan = gateway.plan;
    this.#congestion = new Congestion(gateway.lag);
    this.#sampledMs = nowMs;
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
      this.patienceMs = Math.ceil(this.#calmAckMs + this.#congestion.toleranceMs(policy)) | 0;
    }
    // A client that sends nothing may only be busy. One that sends, and yet does not ack, is not getting its packets.
    this.isHolding = link.isOverdue(this.patienceMs + Math.min(silentMs, BUSY_MS), nowMs);
    this.#plan(policy);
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
    this.isCongested = this.isHolding || linkKbit < this.#ceilingKbit;
    if (budgetKbit === whole.budgetKbit && skips === 0) {
      this.#downstream.follow(whole);
      return;
    }
    const own = (this.#ownPlan ??= new BudgetPlan(budgetKbit, whole.maxDatagramBytes));
    own.setBudget(budgetKbit);
    own.setSendHz(whole.sendHz, skips);
    this.#downstream.follow(own);
  }
}
