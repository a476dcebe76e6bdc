import { byAge, type OpenRoom } from './choice.ts';
import { COUNTRY, FIRST_SITE, UNREACHABLE_MS, type Position } from './position.ts';

/** The bounds of some rooms, from which the most that any of them can score follows. */
export interface Box {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly mostSeats: number;
  readonly oldest: OpenRoom;
  readonly newestMs: number;
  readonly size: number;
}

/** A room, as a box around one point. */
export class Leaf implements Box {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly mostSeats: number;
  readonly oldest: OpenRoom;
  readonly newestMs: number;
  readonly size = 1;
  readonly position: Position;

  constructor(room: OpenRoom, position: Position) {
    this.low = this.high = position.point;
    this.mostSeats = room.freeSeats;
    this.oldest = room;
    this.newestMs = room.openedMs;
    this.position = position;
  }
}

/** The rooms that sort before `pivot` along `axis` are on the left, and the others on the right. */
export class Fork implements Box {
  readonly low: number[] = [];
  readonly high: number[] = [];
  mostSeats = 0;
  oldest: OpenRoom;
  newestMs = 0;
  size = 0;
  left: Branch;
  right: Branch;
  readonly axis: number;
  readonly pivot: Leaf;
  readonly builtSize: number;

  constructor(left: Branch, right: Branch, axis: number, pivot: Leaf) {
    this.left = left;
    this.right = right;
    this.axis = axis;
    this.pivot = pivot;
    this.oldest = left.oldest;
    this.builtSize = left.size + right.size;
    this.fit();
  }

  fit(): void {
    const { left, right, low, high } = this;
    const axes = Math.max(left.low.length, right.low.length);
    for (let axis = 0; axis < axes; axis++) {
      low[axis] = Math.min(along(left.low, axis), along(right.low, axis));
      high[axis] = Math.max(along(left.high, axis), along(right.high, axis));
    }
    if (low.length > axes) low.length = high.length = axes;
    this.mostSeats = Math.max(left.mostSeats, right.mostSeats);
    this.oldest = byAge(left.oldest, right.oldest) < 0 ? left.oldest : right.oldest;
    this.newestMs = Math.max(left.newestMs, right.newestMs);
    this.size = left.size + right.size;
  }
}

export type Branch = Leaf | Fork;

/** How much a difference of 1 matters to a search: along each axis, with the last for every site, and in age. */
export interface Stakes {
  readonly axes: readonly number[];
  readonly ageMs: number;
}

const AGE = -1;
/** A fork with more than this share of its rooms on one side is built again, which keeps the depth logarithmic. */
const MAX_SHARE = 0.8;
/** Below this size, building again costs more than it saves. */
const MIN_REBUILT_SIZE = 32;

/** Adds a room to a k-d tree of rooms of one shape, and returns the root. */
export function withLeaf(root: Branch | undefined, leaf: Leaf, stakes: Stakes): Branch {
  if (root === undefined) return leaf;
  // The forks' axes were chosen for the rooms of that time, which are now the fewer.
  if (root instanceof Fork && root.size >= 2 * root.builtSize) return build(leavesOf(root, [leaf]), stakes);
  return insert(root, leaf, stakes);
}

function insert(branch: Branch, leaf: Leaf, stakes: Stakes): Branch {
  if (branch instanceof Leaf) return build([branch, leaf], stakes);
  const side = sideOf(branch, leaf);
  const size = branch.size + 1;
  if (size >= MIN_REBUILT_SIZE && branch[side].size >= MAX_SHARE * size) {
    return build(leavesOf(branch, [leaf]), stakes);
  }
  branch[side] = insert(branch[side], leaf, stakes);
  branch.fit();
  return branch;
}

export function withoutLeaf(branch: Branch | undefined, leaf: Leaf): Branch | undefined {
  if (!(branch instanceof Fork)) return undefined;
  const side = sideOf(branch, leaf);
  const rest = withoutLeaf(branch[side], leaf);
  if (rest === undefined) return side === 'left' ? branch.right : branch.left;
  branch[side] = rest;
  branch.fit();
  return branch;
}

export function rebuilt(branch: Branch, stakes: Stakes): Branch {
  return build(leavesOf(branch, []), stakes);
}

/** A point ends after the last site that it has. */
function along(point: readonly number[], axis: number): number {
  return axis < point.length ? point[axis] : UNREACHABLE_MS;
}

function compare(a: Leaf, b: Leaf, axis: number): number {
  return (axis === AGE ? 0 : along(a.low, axis) - along(b.low, axis)) || byAge(a.oldest, b.oldest);
}

function sideOf(fork: Fork, leaf: Leaf): 'left' | 'right' {
  return compare(leaf, fork.pivot, fork.axis) < 0 ? 'left' : 'right';
}

function leavesOf(branch: Branch, leaves: Leaf[]): Leaf[] {
  if (branch instanceof Fork) return leavesOf(branch.right, leavesOf(branch.left, leaves));
  leaves.push(branch);
  return leaves;
}

function build(leaves: Leaf[], stakes: Stakes): Branch {
  if (leaves.length === 1) return leaves[0];
  const axis = widestAxis(leaves, stakes);
  leaves.sort((a, b) => compare(a, b, axis));
  const middle = leaves.length >> 1;
  return new Fork(build(leaves.slice(0, middle), stakes), build(leaves.slice(middle), stakes), axis, leaves[middle]);
}

/** The axis along which the rooms differ in the way that matters most. Rooms that are all alike sort by age. */
function widestAxis(leaves: readonly Leaf[], stakes: Stakes): number {
  let widest = AGE;
  let most = 0;
  const axes = leaves.reduce((longest, leaf) => Math.max(longest, leaf.low.length), 0);
  for (let axis = AGE; axis < axes; axis++) {
    if (axis !== AGE && Number.isNaN(along(leaves[0].low, axis))) continue;
    let low = Infinity;
    let high = -Infinity;
    for (const leaf of leaves) {
      const value = axis === AGE ? leaf.newestMs : along(leaf.low, axis);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    const spread = axis === COUNTRY ? Math.sign(high - low) : high - low;
    const width = spread * (axis === AGE ? stakes.ageMs : stakes.axes[Math.min(axis, FIRST_SITE)]);
    if (width <= most) continue;
    widest = axis;
    most = width;
  }
  return widest;
}
