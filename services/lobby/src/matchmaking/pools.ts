// Matchmaking: keeps the open rooms of each mode, and chooses among them for a player or a party.
import type { HandlerGuard } from '@fraynet/cluster';
import type { Criterion, Profile } from '@fraynet/rooms';
import type { LogFields } from '@fraynet/telemetry';
import { findName } from '@fraynet/text';
import { Leaf, Positions, rebuilt, shapeOf, withLeaf, withoutLeaf } from './room-tree.ts';
import type { AxisWeights, Branch, OpenRoom } from './room-tree.ts';
import { BUILT_IN_RULES, DEFAULT_RULES, ruleOf, ruleSetOf, type Rule, type Rules } from './rules.ts';
import { Scorer, Search, type Choice } from './search.ts';

const RESERVED_NAMES = [...BUILT_IN_RULES.keys(), 'modes', 'regions'];
/** In sorting the trees a limit counts this much more than a weight, since it rules rooms out altogether. */
const LIMIT_WEIGHT = 4;
/** A limit of 0 would give its axis an infinite weight, so it gets this. */
const MAX_AXIS_WEIGHT = 1e9;

/** A player or a party. The first profile is the leader's, whose region chooses the rules. */
export interface Ticket {
  /** The account that asks, to be named in the log if a criterion fails. */
  readonly account?: string;
  readonly mode: string;
  readonly profiles: readonly Profile[];
}

type Guard = Pick<HandlerGuard, 'call' | 'batch'>;

const UNGUARDED: Guard = { call: (_name, _fields, handler) => handler(), batch: (work) => work() };

/** The open rooms, in one pool for each mode. The caller bounds the rooms and modes. */
export class Pools {
  readonly #criteria: readonly (readonly [string, Criterion])[];
  readonly #onError: (criterion: string, error: unknown) => void;
  readonly #guard: Guard;
  readonly #pools = new Map<string, Pool>();
  readonly #leaves = new Map<string, Leaf>();
  readonly #positions = new Positions();

  constructor(
    criteria: Readonly<Record<string, Criterion>>,
    onError: (criterion: string, error: unknown) => void,
    guard = UNGUARDED,
  ) {
    const taken = Object.keys(criteria).find((name) => findName(name, RESERVED_NAMES));
    if (taken !== undefined) throw new Error(`the matchmaking file has its own key "${taken}"; rename that criterion`);
    this.#criteria = Object.entries(criteria);
    this.#onError = onError;
    this.#guard = guard;
  }

  /** Adds or replaces a room. One with no free slot is dropped. */
  set({ id, mode, freeSlots, openedMs, profiles }: OpenRoom): void {
    this.delete(id);
    if (freeSlots <= 0) return;
    const leaf = new Leaf({ id, mode, freeSlots, openedMs, profiles: [...profiles] }, this.#positions.of(profiles));
    const pool = this.#pools.get(mode) ?? new Pool(mode);
    pool.add(leaf);
    this.#pools.set(mode, pool);
    this.#leaves.set(id, leaf);
  }

  delete(id: string): void {
    const leaf = this.#leaves.get(id);
    if (leaf === undefined) return;
    this.#leaves.delete(id);
    this.#pools.get(leaf.oldest.mode)?.remove(leaf);
  }

  clear(): void {
    this.#pools.clear();
    this.#leaves.clear();
  }

  /**
   * The room with the highest total, of those that have slots for the whole ticket and are within every limit. Ties go
   * to the older room, then to the lower id. With `olderThan`, only rooms that come before it in that order count.
   */
  choose({ account, mode, profiles }: Ticket, rules: Rules, nowMs: number, options?: { olderThan?: OpenRoom }): Choice {
    const set = ruleSetOf(rules, mode, profiles.at(0)?.region);
    const fields = { account };
    const criteria = this.#criteria
      .map(([name, criterion]) => ({
        name,
        rule: ruleOf(set, name),
        valueFor: (room: OpenRoom) => this.#ask(name, fields, () => criterion(profiles, room.profiles)),
      }))
      .filter(({ rule }) => rule.weight > 0 || rule.minimum > 0);
    const position = this.#positions.of(profiles);
    const trees = [...(this.#pools.get(mode)?.treesFor(rules) ?? [])];
    const search = (): Choice =>
      new Search(new Scorer(position, set, nowMs), criteria, profiles.length, options?.olderThan).run(trees);
    return criteria.length === 0 ? search() : this.#guard.batch(search);
  }

  #ask(name: string, fields: LogFields, criterion: () => unknown): number {
    try {
      const value = this.#guard.call(`criteria.${name}`, fields, criterion);
      if (typeof value === 'number' && !Number.isNaN(value)) return Math.min(1, Math.max(0, value));
      // Its failure is not reported a second time.
      if (value instanceof Promise) value.catch(() => undefined);
      const found = typeof value === 'number' ? 'NaN' : `a value of type ${typeof value}`;
      throw new Error(`the criterion ${name} returned ${found}; it must return a number from 0 to 1, at once`);
    } catch (error) {
      this.#onError(name, error);
      return 0;
    }
  }
}

/** The open rooms of one mode. Each shape has its own tree, so that a limit holds for all rooms of a box or for none. */
class Pool {
  readonly #mode: string;
  readonly #trees = new Map<number, Branch>();
  #rules = DEFAULT_RULES;
  #weights: AxisWeights;

  constructor(mode: string) {
    this.#mode = mode;
    this.#weights = axisWeightsOf(this.#rules, mode);
  }

  add(leaf: Leaf): void {
    const shape = shapeOf(leaf.position);
    this.#trees.set(shape, withLeaf(this.#trees.get(shape), leaf, this.#weights));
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
    const weights = axisWeightsOf(rules, this.#mode);
    if (JSON.stringify(weights) !== JSON.stringify(this.#weights)) {
      this.#weights = weights;
      for (const [shape, tree] of this.#trees) this.#trees.set(shape, rebuilt(tree, weights));
    }
    return this.#trees.values();
  }
}

/** Tickets of every region search the same trees, so each axis counts as it does in the region that minds it most. */
function axisWeightsOf(rules: Rules, mode: string): AxisWeights {
  const sets = [...rules.keys()].map((region) => ruleSetOf(rules, mode, region));
  const weightOf = (criterion: string): number =>
    Math.max(
      ...sets.map((set) => {
        const totalWeight = [...set.values()].reduce((sum, rule) => sum + rule.weight, 0);
        return axisWeightOf(ruleOf(set, criterion), totalWeight);
      }),
    );
  return {
    axes: ['rating', 'disconnect-rate', 'country', 'distance', 'distance', 'distance', 'rtt'].map(weightOf),
    ageMs: weightOf('waiting') / 1000,
  };
}

function axisWeightOf(rule: Rule, totalWeight: number): number {
  if (rule.minimum > 0) return MAX_AXIS_WEIGHT;
  return Math.min(MAX_AXIS_WEIGHT, LIMIT_WEIGHT / rule.limit + rule.weight / (totalWeight || 1) / rule.half);
}
