import type { GameLayout } from '@fraynet/schema';
import { UNNEEDED_MS } from './coverage.ts';

/** A region that has been quiet for this many sends, or late for this many in a row, is not waited for. */
const QUIET_SENDS = 6;
const LATE_SENDS = 3;

/** The stream of states from one region. */
export interface Feed {
  readonly region: number;
  /** Who sent the last state, and under which epoch. */
  zone: string;
  epoch: number;
  /** Of the last state applied, or undefined until a complete one has been. */
  tick: number | undefined;
  appliedMs: number;
  neededMs: number;
  lateSends: number;
}

/** Keeps the regions that an aoi follows, and says when to send: once all have reached a tick, or at a deadline. */
export class RegionFeeds {
  /** The newest tick of any region's state, and the tick of the last send. */
  tick = 0;
  sentTick = 0;
  /** How many times `tick` has moved on since then. */
  unsentTicks = 0;
  readonly #sendMs: number;
  readonly #feeds = new Map<number, Feed>();
  #deadlineMs = Infinity;
  #sentMs = -Infinity;

  constructor(layout: GameLayout) {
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
    const fresh = { region, zone: '', epoch: 0, tick: undefined, appliedMs: -Infinity, neededMs: nowMs, lateSends: 0 };
    if (known) known.neededMs = nowMs;
    else this.#feeds.set(region, fresh);
    return !known;
  }

  /** Returns the regions that it has let go. */
  dropUnneeded(nowMs: number): number[] {
    const unneeded = [...this.#feeds.values()].filter(({ neededMs }) => nowMs - neededMs > UNNEEDED_MS);
    for (const { region } of unneeded) this.#feeds.delete(region);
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
}
