// Matchmaking: keeps the open rooms of each mode, and chooses among them for a player or a party.
import type { HandlerGuard } from '@fraynet/cluster';
import type { Criterion, Profile } from '@fraynet/rooms';
import type { LogFields } from '@fraynet/telemetry';
import { findName } from '@fraynet/text';
import {
  Leaf,
  Positions,
  rebuilt,
  shapeOf,
  withLeaf,
  withoutLeaf,
  type AxisWeights,
  type Branch,
  type OpenRoom,
} from './room-tree.ts';
import { BUILT_IN_RULES, DEFAULT_RULES, ruleOf, ruleSetOf, type Rule, type Rules } from './rules.ts';
import { Scorer, Search, type Choice } from './search.ts';

const RESERVED_NAMES = [...BUILT_IN_RULES.keys(), 'modes', 'regions'];
/** In sorting the trees a limit counts this much more than a weight, since it rules rooms out altogether. */
const LIMIT_WEIGHT = 4;
/** A limit of 0 would give its axis an infinite weight, so it gets this. */
const MAX_AXIS_WEIGHT = 1e9;

/** A ticket is a player or a party that asks for a room. The first profile's region chooses the rules. */
export interface Ticket {
  /** The account that asks, to be named in the log if a criterion fails. */
  readonly account?: string;
  readonly mode: string;
  readonly profiles: readonly Profile[];
}

type Guard = Pick<HandlerGuard, 'call' | 'batch'>;

const UNGUARDED: Guard = { call: (_name, _fields, handler) => handler(), batch: (work) => work() };

/** The open rooms of one mode. */
interface Pool {
  /** Each shape of position has its own tree, so that a limit holds for all the rooms of a box or for none. */
  readonly trees: Map<number, Branch>;
  /** The rules of the last search, and the weights by which the trees are sorted. */
  rules: Rules;
  weights: AxisWeights;
}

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
    const { trees, weights } = this.#poolOf(mode);
    const shape = shapeOf(leaf.position);
    trees.set(shape, withLeaf(trees.get(shape), leaf, weights));
    this.#leaves.set(id, leaf);
  }

  delete(id: string): void {
    const leaf = this.#leaves.get(id);
    if (leaf === undefined) return;
    this.#leaves.delete(id);
    const { trees } = this.#poolOf(leaf.oldest.mode);
    const shape = shapeOf(leaf.position);
    const rest = withoutLeaf(trees.get(shape), leaf);
    if (rest) trees.set(shape, rest);
    else trees.delete(shape);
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
    const trees = this.#treesFor(mode, rules);
    const search = (): Choice =>
      new Search(new Scorer(position, set, nowMs), criteria, profiles.length, options?.olderThan).run(trees);
    return criteria.length === 0 ? search() : this.#guard.batch(search);
  }

  #poolOf(mode: string): Pool {
    let pool = this.#pools.get(mode);
    pool ??= { trees: new Map(), rules: DEFAULT_RULES, weights: axisWeightsOf(DEFAULT_RULES, mode) };
    this.#pools.set(mode, pool);
    return pool;
  }

  /** The trees are sorted again if these rules weigh the axes differently from the last. */
  #treesFor(mode: string, rules: Rules): Branch[] {
    const pool = this.#poolOf(mode);
    const weights = rules === pool.rules ? pool.weights : axisWeightsOf(rules, mode);
    if (weights !== pool.weights && JSON.stringify(weights) !== JSON.stringify(pool.weights))
      for (const [shape, tree] of pool.trees) pool.trees.set(shape, rebuilt(tree, weights));
    pool.rules = rules;
    pool.weights = weights;
    return [...pool.trees.values()];
  }

  #ask(name: string, fields: LogFields, criterion: () => unknown): number {
    try {
      const value = this.#guard.call(`criteria.${name}`, fields, criterion);
      if (typeof value === 'number' && !Number.isNaN(value)) return Math.min(1, Math.max(0, value));
      // If the promise rejects, that must not be reported as a second failure.
      if (value instanceof Promise) value.catch(() => undefined);
      const found = typeof value === 'number' ? 'NaN' : `a value of type ${typeof value}`;
      throw new Error(`the criterion ${name} returned ${found}; it must return a number from 0 to 1, at once`);
    } catch (error) {
      this.#onError(name, error);
      return 0;
    }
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
