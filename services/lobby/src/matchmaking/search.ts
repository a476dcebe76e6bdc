// Finds a ticket's best room, and explains the choice. `Search` walks the trees, and `Scorer` scores what it meets.
import {
  byAge,
  COUNTRY,
  DISCONNECT_RATE,
  EARTH_RADIUS_KM,
  FIRST_SITE,
  Fork,
  Leaf,
  RATING,
  UNREACHABLE_MS,
  X,
  Y,
  Z,
  type Branch,
  type OpenRoom,
  type Position,
} from './room-tree.ts';
import { limitAfter, minimumAfter, ruleOf, type Rule, type RuleSet } from './rules.ts';

/**
 * With many criteria, or with a game's own, no index can rule out enough rooms. After scoring this many rooms and
 * boxes, the likeliest first, a search ends the descent that it is in and takes the best room so far.
 */
export const MAX_EXAMINED = 256;

interface CriterionScore {
  readonly name: string;
  /** Null if the criterion was left out. */
  readonly value: number | null;
  /** The limit as the room's waiting has widened it. It is a minimum for `country` and for the game's own criteria. */
  readonly limit: number | null;
  readonly weight: number;
  /** From 0 to the weight. */
  readonly score: number;
}

interface RefusedRoom {
  readonly room: string;
  readonly criterion: string;
  readonly value: number;
  readonly limit: number;
}

/** Where a ticket goes and why. It is plain JSON, which is stored with the player. */
export interface Choice {
  /** Null means a new room, with a total of 0 and no criteria. */
  readonly room: string | null;
  readonly total: number;
  readonly criteria: readonly CriterionScore[];
  /** For a new room, why the nearest room that the search met would not do. Null if no room had the slots. */
  readonly refused: RefusedRoom | null;
  /** How many rooms, and boxes of rooms, were scored. */
  readonly examined: number;
  /** False if the search stopped at its limit, so that a better room may exist. */
  readonly isExact: boolean;
}

interface GameCriterion {
  readonly name: string;
  readonly rule: Rule;
  /** From 0 to 1. */
  readonly valueFor: (room: OpenRoom) => number;
}

interface Candidate {
  readonly branch: Branch;
  readonly total: number;
  /** The values of the game's own criteria, once they have been asked for. */
  readonly values: readonly number[] | undefined;
}

/** One branch-and-bound search for a ticket's best room. */
export class Search {
  readonly #scorer: Scorer;
  readonly #criteria: readonly GameCriterion[];
  readonly #slots: number;
  readonly #olderThan: OpenRoom | undefined;
  /** The branches that are left for later, sorted with the likeliest last. */
  readonly #pending: Candidate[] = [];
  #best: Candidate | undefined;
  #nearestRefused: Candidate | undefined;
  #examined = 0;

  constructor(scorer: Scorer, criteria: readonly GameCriterion[], slots: number, olderThan?: OpenRoom) {
    this.#scorer = scorer;
    this.#criteria = criteria;
    this.#slots = slots;
    this.#olderThan = olderThan;
  }

  run(trees: Iterable<Branch>): Choice {
    for (const tree of trees) this.#defer(this.#admit(tree));
    let next = this.#pending.pop();
    for (; this.#mayWin(next) && this.#examined < MAX_EXAMINED; next = this.#pending.pop()) this.#descend(next);
    const isExact = !this.#mayWin(next);
    const best = this.#best;
    return {
      room: best?.branch.oldest.id ?? null,
      total: best?.total ?? 0,
      criteria: best ? this.#explain(best) : [],
      refused: best ? null : this.#refusal(),
      examined: this.#examined,
      isExact,
    };
  }

  #mayWin(candidate: Candidate | undefined): candidate is Candidate {
    return candidate !== undefined && beats(candidate, this.#best);
  }

  /** Follows the likelier side down to a room, and leaves the other sides for later. */
  #descend(start: Candidate): void {
    let next: Candidate | undefined = start;
    while (this.#mayWin(next)) {
      const { branch }: Candidate = next;
      if (branch instanceof Leaf) {
        this.#judge(branch);
        return;
      }
      const left = this.#admit(branch.left);
      const right = this.#admit(branch.right);
      const isLeft = left !== undefined && beats(left, right);
      this.#defer(isLeft ? right : left);
      next = isLeft ? left : right;
    }
  }

  #defer(candidate: Candidate | undefined): void {
    if (!this.#mayWin(candidate)) return;
    const pending = this.#pending;
    let at = pending.length;
    for (; at > 0 && beats(pending[at - 1], candidate); at--) pending[at] = pending[at - 1];
    pending[at] = candidate;
  }

  /** The game's criteria are asked last, and only about a room that could still win. */
  #judge(branch: Leaf): void {
    const values = this.#criteria.map((criterion) => criterion.valueFor(branch.oldest));
    const judged = { branch, total: this.#total(branch, values), values };
    if (this.#scorer.refusedBy !== undefined) this.#refuse(judged);
    else if (beats(judged, this.#best)) this.#best = judged;
  }

  #admit(branch: Branch): Candidate | undefined {
    const candidate = this.#examine(branch);
    if (candidate === undefined || this.#scorer.refusedBy === undefined) return candidate;
    this.#refuse(candidate);
    return undefined;
  }

  #examine(branch: Branch): Candidate | undefined {
    if (branch.mostFreeSlots < this.#slots) return undefined;
    if (this.#olderThan && byAge(branch.oldest, this.#olderThan) >= 0) return undefined;
    this.#examined++;
    return { branch, total: this.#total(branch), values: undefined };
  }

  /** Until they are asked, the game's criteria are taken to give full marks. */
  #total(branch: Branch, values?: readonly number[]): number {
    let total = this.#scorer.score(branch);
    for (let i = 0; i < this.#criteria.length; i++) {
      total += this.#scorer.fit(this.#criteria[i].name, this.#criteria[i].rule, values?.[i] ?? 1);
    }
    return total;
  }

  /** Remembers the nearest miss: best a room that reached the game's criteria, then any room, and then a box. */
  #refuse(candidate: Candidate): void {
    const nearest = this.#nearestRefused;
    const lead = nearest === undefined ? 1 : stageOf(candidate) - stageOf(nearest);
    if (lead > 0 || (lead === 0 && beats(candidate, nearest))) this.#nearestRefused = candidate;
  }

  #explain({ branch, values }: Candidate): CriterionScore[] {
    return this.#scorer.explain(() => this.#total(branch, values));
  }

  #refusal(): RefusedRoom | null {
    let nearest = this.#nearestRefused;
    while (nearest?.branch instanceof Fork) {
      const left = this.#examine(nearest.branch.left);
      const right = this.#examine(nearest.branch.right);
      nearest = left && beats(left, right) ? left : right;
    }
    if (nearest === undefined) return null;
    const line = this.#explain(nearest).find(({ name }) => name === this.#scorer.refusedBy);
    if (line?.value == null || line.limit === null) throw new Error('a room of a refused box is within every limit');
    return { room: nearest.branch.oldest.id, criterion: line.name, value: line.value, limit: line.limit };
  }
}

function beats(a: Candidate, b: Candidate | undefined): boolean {
  return b === undefined || a.total > b.total || (a.total === b.total && byAge(a.branch.oldest, b.branch.oldest) < 0);
}

function stageOf({ branch, values }: Candidate): number {
  if (values !== undefined) return 2;
  return branch instanceof Leaf ? 1 : 0;
}

/**
 * Scores rooms for one ticket by the built-in criteria. A box gets a total that none of its rooms exceeds, and is
 * refused only if they all are. Both go through the same arithmetic, so rounding cannot put a room above its box.
 */
export class Scorer {
  /** The first criterion that was beyond its limit in the last box scored. */
  refusedBy: string | undefined;
  /** How long the oldest room of the last box scored has waited. */
  #waitedSeconds = 0;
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

  score(box: Branch): number {
    this.refusedBy = undefined;
    // Another lobby's clock may be ahead.
    const seconds = (this.#waitedSeconds = Math.max(0, this.#nowMs - box.oldest.openedMs) / 1000);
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
    const minimum = minimumAfter(rule, this.#waitedSeconds);
    if (value < minimum) this.refusedBy ??= name;
    return this.#line(name, rule, value, rule.minimum > 0 ? minimum : null, value);
  }

  /** Runs `score`, and returns a line for each criterion that it scored. */
  explain(score: () => void): CriterionScore[] {
    const lines: CriterionScore[] = (this.#lines = []);
    score();
    this.#lines = undefined;
    return lines;
  }

  #difference(name: string, rule: Rule, value: number): number {
    if (Number.isNaN(value) && this.#lines === undefined) return 0;
    const limit = limitAfter(rule, this.#waitedSeconds);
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

  #gap(box: Branch, axis: number): number {
    const value = this.#ticket.point[axis];
    return Math.max(0, box.low[axis] - value, value - box.high[axis]);
  }

  #distanceKm(box: Branch): number {
    const x = this.#gap(box, X);
    if (Number.isNaN(x)) return NaN;
    const y = this.#gap(box, Y);
    const z = this.#gap(box, Z);
    const diameterKm = 2 * EARTH_RADIUS_KM;
    return diameterKm * Math.asin(Math.min(1, Math.sqrt(x * x + y * y + z * z) / diameterKm));
  }

  /** The worst player's round trip, at the site where that is least. */
  #rttMs(box: Branch): number {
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
