// An index of open rooms. The profiles of a room's players are summed up as a point, and the points are kept in a k-d
// tree. Each branch knows the box around its rooms, from which a search can tell the most that any of them could score.
import type { Profile } from '@fraynet/rooms';

export interface OpenRoom {
  readonly id: string;
  readonly mode: string;
  readonly freeSlots: number;
  readonly openedMs: number;
  readonly profiles: readonly Profile[];
}

/** Negative if `a` is the older. Ids order the rooms of one millisecond, so no two can each merge into the other. */
export function byAge(a: OpenRoom, b: OpenRoom): number {
  return a.openedMs - b.openedMs || (a.id < b.id ? -1 : Number(a.id > b.id));
}

// These are the axes of a point. Where none of the players has a value for an axis, the point has NaN.
export const RATING = 0;
export const DISCONNECT_RATE = 1;
export const COUNTRY = 2;
/** Three axes from the centre of the Earth, in km. They have no seam at the date line or the poles. */
export const X = 3;
export const Y = 4;
export const Z = 5;
/** Then come the round trips, one axis for each site. A point has at least one of them if any player measured any. */
export const FIRST_SITE = 6;

export const EARTH_RADIUS_KM = 6371;
/** Stands for the round trip to a site that a player has not measured, and for any that is longer. */
export const UNREACHABLE_MS = 1000;
/** Further sites share these axes, which makes bounds looser and changes no score. */
const MAX_SITE_AXES = 16;

export interface Position {
  readonly point: readonly number[];
  /** The worst round trip among the players, to each site that they all measured. Absent if none measured any. */
  readonly rttMs: ReadonlyMap<string, number> | undefined;
}

/** Makes positions whose sites lie on the same axes. */
export class Positions {
  readonly #siteAxes = new Map<string, number>();

  of(profiles: readonly Profile[]): Position {
    const point = [
      mean(profiles, 'rating'),
      mean(profiles, 'disconnectRate'),
      commonestCountry(profiles),
      ...centre(profiles),
    ];
    const rttMs = worstRtts(profiles);
    if (rttMs === undefined) return { point, rttMs };
    point.push(UNREACHABLE_MS);
    for (const [site, ms] of rttMs) {
      const axis = this.#axisOf(site);
      while (point.length <= axis) point.push(UNREACHABLE_MS);
      point[axis] = Math.min(point[axis], ms);
    }
    return { point, rttMs };
  }

  #axisOf(site: string): number {
    const axes = this.#siteAxes;
    if (!axes.has(site) && axes.size < MAX_SITE_AXES) axes.set(site, axes.size);
    return FIRST_SITE + (axes.get(site) ?? hashOf(site) % MAX_SITE_AXES);
  }
}

/** Positions have the same shape if they have values for the same criteria. There are 32 shapes. */
export function shapeOf({ point, rttMs }: Position): number {
  let shape = Number(rttMs !== undefined);
  for (let axis = RATING; axis <= X; axis++) shape = shape * 2 + Number(Number.isNaN(point[axis]));
  return shape;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) >>> 0;
  return hash;
}

function mean(profiles: readonly Profile[], field: 'rating' | 'disconnectRate'): number {
  let sum = 0;
  let count = 0;
  for (const { [field]: value } of profiles) {
    if (value === undefined) continue;
    sum += value;
    count++;
  }
  return sum / count;
}

/** Returns the country's code as a number. Of countries that tie, it is the first to reach that count. */
function commonestCountry(profiles: readonly Profile[]): number {
  const counts = new Map<string, number>();
  let commonest = '';
  let most = 0;
  for (const { country } of profiles) {
    if (country === undefined) continue;
    const count = (counts.get(country) ?? 0) + 1;
    counts.set(country, count);
    if (count <= most) continue;
    commonest = country;
    most = count;
  }
  return parseInt(commonest, 36);
}

function centre(profiles: readonly Profile[]): number[] {
  let x = 0;
  let y = 0;
  let z = 0;
  for (const { coordinates } of profiles) {
    if (coordinates === undefined) continue;
    const latitude = (coordinates.latitude * Math.PI) / 180;
    const longitude = (coordinates.longitude * Math.PI) / 180;
    x += Math.cos(latitude) * Math.cos(longitude);
    y += Math.cos(latitude) * Math.sin(longitude);
    z += Math.sin(latitude);
  }
  const radii = Math.sqrt(x * x + y * y + z * z) / EARTH_RADIUS_KM;
  return [x / radii, y / radii, z / radii];
}

function worstRtts(profiles: readonly Profile[]): Map<string, number> | undefined {
  let worst: Map<string, number> | undefined;
  for (const { rttMs } of profiles) {
    if (rttMs === undefined || Object.keys(rttMs).length === 0) continue;
    worst ??= new Map(Object.entries(rttMs));
    for (const [site, ms] of worst) {
      if (Object.hasOwn(rttMs, site)) worst.set(site, Math.max(ms, rttMs[site]));
      else worst.delete(site);
    }
  }
  return worst;
}

/** A room, as a box around one point. */
export class Leaf {
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly mostFreeSlots: number;
  readonly oldest: OpenRoom;
  readonly newestMs: number;
  readonly size = 1;
  readonly position: Position;

  constructor(room: OpenRoom, position: Position) {
    this.low = this.high = position.point;
    this.mostFreeSlots = room.freeSlots;
    this.oldest = room;
    this.newestMs = room.openedMs;
    this.position = position;
  }
}

/** The rooms that sort before `pivot` along `axis` are on the left, and the others on the right. */
export class Fork {
  /** The corners of the box around its rooms. */
  readonly low: number[] = [];
  readonly high: number[] = [];
  mostFreeSlots = 0;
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
    this.mostFreeSlots = Math.max(left.mostFreeSlots, right.mostFreeSlots);
    this.oldest = byAge(left.oldest, right.oldest) < 0 ? left.oldest : right.oldest;
    this.newestMs = Math.max(left.newestMs, right.newestMs);
    this.size = left.size + right.size;
  }
}

export type Branch = Leaf | Fork;

/** How much a difference of 1 matters to a search: along each axis, with the last for every site, and in age. */
export interface AxisWeights {
  readonly axes: readonly number[];
  readonly ageMs: number;
}

const AGE = -1;
/** A fork with more than this share of its rooms on one side is built again, which keeps the depth logarithmic. */
const MAX_SHARE = 0.8;
/** Below this size, building again costs more than it saves. */
const MIN_REBUILT_SIZE = 32;

/** Adds a room to a k-d tree of rooms of one shape, and returns the root. */
export function withLeaf(root: Branch | undefined, leaf: Leaf, weights: AxisWeights): Branch {
  if (root === undefined) return leaf;
  // The forks' axes suited the rooms that were there when it was built, and most of its rooms have come since.
  if (root instanceof Fork && root.size >= 2 * root.builtSize) return build(leavesOf(root, [leaf]), weights);
  return insert(root, leaf, weights);
}

function insert(branch: Branch, leaf: Leaf, weights: AxisWeights): Branch {
  if (branch instanceof Leaf) return build([branch, leaf], weights);
  const side = sideOf(branch, leaf);
  const size = branch.size + 1;
  if (size >= MIN_REBUILT_SIZE && branch[side].size >= MAX_SHARE * size) {
    return build(leavesOf(branch, [leaf]), weights);
  }
  branch[side] = insert(branch[side], leaf, weights);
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

export function rebuilt(branch: Branch, weights: AxisWeights): Branch {
  return build(leavesOf(branch, []), weights);
}

/** A point has no axes after the last site that its players have measured. */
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

function build(leaves: Leaf[], weights: AxisWeights): Branch {
  if (leaves.length === 1) return leaves[0];
  const axis = widestAxis(leaves, weights);
  leaves.sort((a, b) => compare(a, b, axis));
  const middle = leaves.length >> 1;
  return new Fork(build(leaves.slice(0, middle), weights), build(leaves.slice(middle), weights), axis, leaves[middle]);
}

/** The axis along which the rooms differ in the way that matters most. Rooms that are all alike sort by age. */
function widestAxis(leaves: readonly Leaf[], weights: AxisWeights): number {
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
    const width = spread * (axis === AGE ? weights.ageMs : weights.axes[Math.min(axis, FIRST_SITE)]);
    if (width <= most) continue;
    widest = axis;
    most = width;
  }
  return widest;
}
