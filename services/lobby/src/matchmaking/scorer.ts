import type { CriterionScore } from './choice.ts';
import {
  COUNTRY,
  DISCONNECT_RATE,
  EARTH_RADIUS_KM,
  FIRST_SITE,
  RATING,
  UNREACHABLE_MS,
  X,
  Y,
  Z,
  type Position,
} from './position.ts';
import { Leaf, type Box } from './room-tree.ts';
import { limitAfter, minimumAfter, ruleOf, type Rule, type RuleSet } from './rules.ts';

/**
 * Scores rooms for one ticket by the built-in criteria. A box gets a total that none of its rooms exceeds, and is
 * refused only if they all are. Both go through the same arithmetic, so rounding cannot put a room above its box.
 */
export class Scorer {
  /** Of the last box scored: the first criterion that is beyond its limit. */
  refusedBy: string | undefined;
  /** Of the last box scored. */
  waitedSeconds = 0;
  #lines: CriterionScore[] | undefined;
  readonly #ticket: Position;
  readonly #nowMs: number;
  readonly #rating: Rule;
  readonly #disconnectRate: Rule;
  readonly #distance: Rule;
  readonly #rtt: Rule;
  readonly #country: Rule;
  readonly #waiting: Rule;

  constructor(ticket: Position, rules: RuleSet, nowMs: number) {
    this.#ticket = ticket;
    this.#nowMs = nowMs;
    this.#rating = ruleOf(rules, 'rating');
    this.#disconnectRate = ruleOf(rules, 'disconnect-rate');
    this.#distance = ruleOf(rules, 'distance');
    this.#rtt = ruleOf(rules, 'rtt');
    this.#country = ruleOf(rules, 'country');
    this.#waiting = ruleOf(rules, 'waiting');
  }

  score(box: Box): number {
    this.refusedBy = undefined;
    // Another lobby's clock may be ahead.
    const seconds = (this.waitedSeconds = Math.max(0, this.#nowMs - box.oldest.openedMs) / 1000);
    const rttMs = this.#rttMs(box);
    return (
      this.#difference('rating', this.#rating, this.#gap(box, RATING)) +
      this.#difference('disconnect-rate', this.#disconnectRate, this.#gap(box, DISCONNECT_RATE)) +
      this.#difference('distance', this.#distance, Number.isNaN(rttMs) ? this.#distanceKm(box) : NaN) +
      this.#difference('rtt', this.#rtt, rttMs) +
      this.fit('country', this.#country, 1 - Math.sign(this.#gap(box, COUNTRY))) +
      this.#line('waiting', this.#waiting, seconds, null, 1 - closeness(this.#waiting, seconds))
    );
  }

  /** Adds a criterion that runs from 0 to 1 to the last box scored, and returns its score. NaN leaves it out. */
  fit(name: string, rule: Rule, value: number): number {
    const minimum = minimumAfter(rule, this.waitedSeconds);
    if (value < minimum) this.refusedBy ??= name;
    return this.#line(name, rule, value, rule.minimum > 0 ? minimum : null, value);
  }

  /** The criteria that are scored while `score` runs. */
  explain(score: () => void): CriterionScore[] {
    const lines: CriterionScore[] = (this.#lines = []);
    score();
    this.#lines = undefined;
    return lines;
  }

  #difference(name: string, rule: Rule, value: number): number {
    if (Number.isNaN(value) && this.#lines === undefined) return 0;
    const limit = limitAfter(rule, this.waitedSeconds);
    if (value > limit) this.refusedBy ??= name;
    return this.#line(name, rule, value, limit, closeness(rule, value));
  }

  #line(name: string, { weight }: Rule, value: number, limit: number | null, share: number): number {
    const score = weight * share || 0;
    this.#lines?.push({
      name,
      value: Number.isNaN(value) ? null : value,
      limit: limit === Infinity ? null : limit,
      weight,
      score,
    });
    return score;
  }

  #gap(box: Box, axis: number): number {
    const value = this.#ticket.point[axis];
    return Math.max(0, box.low[axis] - value, value - box.high[axis]);
  }

  #distanceKm(box: Box): number {
    const x = this.#gap(box, X);
    if (Number.isNaN(x)) return NaN;
    const y = this.#gap(box, Y);
    const z = this.#gap(box, Z);
    const diameterKm = 2 * EARTH_RADIUS_KM;
    return diameterKm * Math.asin(Math.min(1, Math.sqrt(x * x + y * y + z * z) / diameterKm));
  }

  /** The worst player's round trip, at the site where that is least. */
  #rttMs(box: Box): number {
    const { point, rttMs } = this.#ticket;
    if (rttMs === undefined || box.low.length === FIRST_SITE) return NaN;
    let least = UNREACHABLE_MS;
    if (box instanceof Leaf) {
      for (const [site, ms] of rttMs) {
        if (ms < least) least = Math.min(least, Math.max(ms, box.position.rttMs?.get(site) ?? least));
      }
      return least;
    }
    const axes = Math.min(point.length, box.low.length);
    for (let axis = FIRST_SITE; axis < axes; axis++) least = Math.min(least, Math.max(point[axis], box.low[axis]));
    return least;
  }
}

function closeness({ half }: Rule, value: number): number {
  return half / (half + value);
}
