import { shapeOf } from './position.ts';
import { rebuilt, withLeaf, withoutLeaf, type Branch, type Leaf, type Stakes } from './room-tree.ts';
import { DEFAULT_RULES, ruleOf, ruleSetOf, type Rule, type Rules } from './rules.ts';

/** A limit rules rooms out for good, where a weight only makes them less likely. */
const LIMIT_STAKE = 4;
/** Stands for the stake of a limit of 0. */
const MAX_STAKE = 1e9;

/** The open rooms of one mode. Each shape has its own tree, so that a limit holds for all rooms of a box or for none. */
export class Pool {
  readonly #mode: string;
  readonly #trees = new Map<number, Branch>();
  #rules = DEFAULT_RULES;
  #stakes: Stakes;

  constructor(mode: string) {
    this.#mode = mode;
    this.#stakes = stakesOf(this.#rules, mode);
  }

  add(leaf: Leaf): void {
    const shape = shapeOf(leaf.position);
    this.#trees.set(shape, withLeaf(this.#trees.get(shape), leaf, this.#stakes));
  }

  remove(leaf: Leaf): void {
    const shape = shapeOf(leaf.position);
    const rest = withoutLeaf(this.#trees.get(shape), leaf);
    if (rest === undefined) this.#trees.delete(shape);
    else this.#trees.set(shape, rest);
  }

  /** The trees, sorted anew if these rules care about other axes than the last did. */
  treesFor(rules: Rules): Iterable<Branch> {
    if (rules === this.#rules) return this.#trees.values();
    this.#rules = rules;
    const stakes = stakesOf(rules, this.#mode);
    if (JSON.stringify(stakes) !== JSON.stringify(this.#stakes)) {
      this.#stakes = stakes;
      for (const [shape, tree] of this.#trees) this.#trees.set(shape, rebuilt(tree, stakes));
    }
    return this.#trees.values();
  }
}

/** Tickets of every region search the same trees, so each axis counts as it does in the region that minds it most. */
function stakesOf(rules: Rules, mode: string): Stakes {
  const sets = [...rules.keys()].map((region) => ruleSetOf(rules, mode, region));
  const stake = (criterion: string): number =>
    Math.max(
      ...sets.map((set) => {
        const weights = [...set.values()].reduce((sum, rule) => sum + rule.weight, 0);
        return stakeOf(ruleOf(set, criterion), weights);
      }),
    );
  return {
    axes: ['rating', 'disconnect-rate', 'country', 'distance', 'distance', 'distance', 'rtt'].map(stake),
    ageMs: stake('waiting') / 1000,
  };
}

function stakeOf(rule: Rule, weights: number): number {
  if (rule.minimum > 0) return MAX_STAKE;
  return Math.min(MAX_STAKE, LIMIT_STAKE / rule.limit + rule.weight / (weights || 1) / rule.half);
}
