import { ANNOUNCEMENTS_SUBJECT, PRESENCE_SUBJECT, processSubject, stateSubject } from '@fraynet/bus';
import { TIER_REACH } from '@fraynet/replication';
import type { GameLayout } from '@fraynet/schema';
import type { Mirror } from './mirror.ts';

/** A region is followed from this far before anything in it can come into view. */
const LEAD_M = 20;
/** A region that no viewer has needed for this long is let go. */
const UNNEEDED_MS = 3000;
/** A region that has been quiet for this many sends, or late for this many in a row, is not waited for. */
const QUIET_SENDS = 6;
const LATE_SENDS = 3;

/** The stream of states from one region. */
export interface Feed {
  readonly region: number;
  epoch: number;
  /** Of the last state applied, or undefined until a complete one has been. */
  tick: number | undefined;
  appliedMs: number;
  neededMs: number;
  lateSends: number;
}

/** Keeps the regions that an aoi follows, and says when to send: once all have reached a tick, or at a deadline. */
export class RegionFeeds {
  /** Replaced when it changes. */
  subjects: readonly string[];
  /** The newest tick of any region's state, and the tick of the last send. */
  tick = 0;
  sentTick = 0;
  /** How many times `tick` has moved on since then. */
  unsentTicks = 0;
  readonly #fixedSubjects: readonly string[];
  readonly #sendMs: number;
  readonly #feeds = new Map<number, Feed>();
  #deadlineMs = Infinity;
  #sentMs = -Infinity;

  constructor(id: string, layout: GameLayout) {
    this.subjects = this.#fixedSubjects = [PRESENCE_SUBJECT, ANNOUNCEMENTS_SUBJECT, processSubject(id)];
    this.#sendMs = 1000 / layout.sendHz;
  }

  get regions(): number[] {
    return [...this.#feeds.keys()];
  }

  get nextSendMs(): number {
    if (this.unsentTicks === 0) return Infinity;
    for (const feed of this.#feeds.values()) if (this.#isAwaited(feed)) return this.#deadlineMs;
    return -Infinity;
  }

  get(region: number): Feed | undefined {
    return this.#feeds.get(region);
  }

  /** Returns whether the region is new to it. */
  need(region: number, nowMs: number): boolean {
    const known = this.#feeds.get(region);
    if (known) known.neededMs = nowMs;
    if (known) return false;
    this.#feeds.set(region, { region, epoch: 0, tick: undefined, appliedMs: -Infinity, neededMs: nowMs, lateSends: 0 });
    this.#resubscribe();
    return true;
  }

  /** Returns the regions that it has let go. */
  dropUnneeded(nowMs: number): number[] {
    const unneeded = [...this.#feeds.values()].filter(({ neededMs }) => nowMs - neededMs > UNNEEDED_MS);
    for (const { region } of unneeded) this.#feeds.delete(region);
    if (unneeded.length > 0) this.#resubscribe();
    return unneeded.map(({ region }) => region);
  }

  noteApplied(feed: Feed, tick: number, nowMs: number): void {
    feed.tick = tick;
    feed.appliedMs = nowMs;
    if (tick > this.sentTick || (tick === this.sentTick && nowMs - this.#sentMs < this.#sendMs / 2)) feed.lateSends = 0;
    if (tick <= this.tick) return;
    this.tick = tick;
    if (this.unsentTicks++ === 0) this.#deadlineMs = nowMs + this.#sendMs;
  }

  noteSent(nowMs: number): void {
    for (const feed of this.#feeds.values()) if ((feed.tick ?? Infinity) < this.tick) feed.lateSends++;
    this.sentTick = this.tick;
    this.unsentTicks = 0;
    this.#sentMs = nowMs;
  }

  /** For a timeline that has begun again. */
  reset(): void {
    this.tick = this.sentTick = this.unsentTicks = 0;
    for (const feed of this.#feeds.values()) feed.tick = undefined;
  }

  #isAwaited({ tick, lateSends, appliedMs }: Feed): boolean {
    const isFlowing = this.#deadlineMs - appliedMs < QUIET_SENDS * this.#sendMs;
    return tick !== undefined && tick < this.tick && lateSends < LATE_SENDS && isFlowing;
  }

  #resubscribe(): void {
    this.subjects = [...this.#fixedSubjects, ...this.regions.map(stateSubject)];
  }
}

/** The regions that the viewers are in, or can see or hear into. */
export function neededRegions(
  { regions, interest, events }: GameLayout,
  mirror: Mirror,
  viewers: { forEachEntity(visit: (entity: number) => void): void },
): Set<number> {
  const { store } = mirror;
  const needed = new Set<number>();
  /** By the region that they stand in: a box round the viewers there. */
  const boxes = new Map<number, { minX: number; maxX: number; minZ: number; maxZ: number }>();
  viewers.forEachEntity((entity) => {
    const slot = store.slotOf(entity);
    if (slot === undefined) return;
    const [x, z] = [store.x[slot], store.z[slot]];
    const region = regions.regionAt(x, z);
    const owner = mirror.regionAt(slot) ?? region;
    if (owner !== region) needed.add(owner);
    let box = boxes.get(region);
    if (!box) boxes.set(region, (box = { minX: x, maxX: x, minZ: z, maxZ: z }));
    box.minX = Math.min(box.minX, x);
    box.maxX = Math.max(box.maxX, x);
    box.minZ = Math.min(box.minZ, z);
    box.maxZ = Math.max(box.maxZ, z);
  });
  const earshotsM = events.list.map(({ audience }) => (typeof audience === 'object' ? audience.withinM : 0));
  const reachM = Math.max(interest.far.radiusM * TIER_REACH, ...earshotsM) + LEAD_M;
  for (const box of boxes.values()) regions.collect(box, reachM, needed);
  return needed;
}
