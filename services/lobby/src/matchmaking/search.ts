import { byAge, type Choice, type CriterionScore, type OpenRoom, type Refusal } from './choice.ts';
import { Fork, Leaf, type Branch } from './room-tree.ts';
import type { Rule } from './rules.ts';
import type { Scorer } from './scorer.ts';

/**
 * With many criteria, or with a game's own, no index can rule out enough rooms. After scoring this many rooms and
 * boxes, the likeliest first, a search ends the descent that it is in and takes the best room so far.
 */
export const MAX_EXAMINED = 256;

export interface GameCriterion {
  readonly name: string;
  readonly rule: Rule;
  /** From 0 to 1. */
  readonly valueFor: (room: OpenRoom) => number;
}

interface Candidate {
  readonly branch: Branch;
  readonly total: number;
  /** Of the game's criteria, once they have been asked. */
  readonly values: readonly number[] | undefined;
}

/** One branch-and-bound search for a ticket's best room. */
export class Search {
  readonly #scorer: Scorer;
  readonly #criteria: readonly GameCriterion[];
  readonly #seats: number;
  readonly #olderThan: OpenRoom | undefined;
  /** Sorted, with the likeliest last. */
  readonly #pending: Candidate[] = [];
  #best: Candidate | undefined;
  #nearestRefused: Candidate | undefined;
  #examined = 0;

  constructor(scorer: Scorer, criteria: readonly GameCriterion[], seats: number, olderThan?: OpenRoom) {
    this.#scorer = scorer;
    this.#criteria = criteria;
    this.#seats = seats;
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
    if (branch.mostSeats < this.#seats) return undefined;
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

  /** A room that was asked about came nearer than one that was not, and that nearer than a box. */
  #refuse(candidate: Candidate): void {
    const nearest = this.#nearestRefused;
    const lead = nearest === undefined ? 1 : stageOf(candidate) - stageOf(nearest);
    if (lead > 0 || (lead === 0 && beats(candidate, nearest))) this.#nearestRefused = candidate;
  }

  #explain({ branch, values }: Candidate): CriterionScore[] {
    return this.#scorer.explain(() => this.#total(branch, values));
  }

  #refusal(): Refusal | null {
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
