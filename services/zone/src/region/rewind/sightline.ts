import type { Mark, Shot, ViewClaim } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from '../snapshot-io.ts';

/** The weight of one message in how early a player's inputs are taken to arrive. */
const SMOOTHING = 1 / 8;
/** More than a client can send while one waits for its tick. */
const MAX_SHOTS = 32;
/** A claim stands for this long after the last message that had one. */
const FRESH_MS = 1000;

// An honest lag is the round trip, plus the time that the input waited here, plus the servers' work and a frame.
const LEAST_EXTRA_MS = -10;
const USUAL_EXTRA_MS = 20;
const MOST_EXTRA_MS = 60;
const MOST_JITTER_MS = 100;
/** A claim this close to the bounds is moved to them, as from a slow frame. One further off is ignored. */
const NEAR_MISS_MS = 50;

export interface Link {
  readonly rttMs: number;
  readonly jitterMs: number;
}

/** What a player's client says that it sees, and how much of that the zone believes. */
export class Sightline {
  /** What the client aims at, or 0. */
  aim: EntityId = 0;
  /** 0 if it has not said. */
  midDelayMs = 0;
  /** The entity that is promoted for the aim, since when, and when it was last aimed at. */
  target: EntityId = 0;
  targetTick = 0;
  aimedTick = 0;
  /** True while one of the player's commands runs, which has not waited for a tick as an input does. */
  isCommanding = false;
  readonly #layout: GameLayout;
  #lagMs = 0;
  #earlyMs = 0;
  #newestTick = 0;
  #shots: Shot[] = [];

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  /** `earlyMs` is how long the message's newest input has to wait, or undefined if that was not measured. */
  take(claim: ViewClaim, newestTick: number, nextTick: number, earlyMs: number | undefined): void {
    if (this.#shots.length > 0) this.#shots = this.#shots.filter(({ tick }) => tick >= nextTick);
    for (const shot of claim.shots) {
      const isNews = shot.tick >= nextTick && !this.#shots.some(({ tick }) => tick === shot.tick);
      if (isNews && this.#shots.length < MAX_SHOTS) this.#shots.push(shot);
    }
    if (newestTick <= this.#newestTick) return;
    const weight = this.#isFresh(nextTick) ? SMOOTHING : 1;
    if (earlyMs !== undefined) this.#earlyMs += (Math.max(0, earlyMs) - this.#earlyMs) * weight;
    this.#newestTick = Math.min(newestTick, nextTick + this.#layout.tickHz);
    ({ lagMs: this.#lagMs, midDelayMs: this.midDelayMs, aim: this.aim } = claim);
  }

  marksAt(tick: number): readonly Mark[] {
    return this.#shotAt(tick)?.marks ?? [];
  }

  /** How far `tick` is ahead of the state that was arriving at the client when the player acted. */
  lagMsAt(tick: number, { rttMs, jitterMs }: Link): number {
    const { tickMs, ticksPerSend } = this.#layout;
    const isFresh = this.#isFresh(tick);
    const waitMs = isFresh ? this.#earlyMs : ticksPerSend * tickMs;
    const measuredMs = rttMs + waitMs;
    const spreadMs = Math.min(4 * jitterMs, MOST_JITTER_MS);
    const leastMs = measuredMs + LEAST_EXTRA_MS - spreadMs / 2;
    const mostMs = measuredMs + MOST_EXTRA_MS + spreadMs;
    const claimedMs = this.#shotAt(tick)?.lagMs ?? this.#lagMs;
    const isCredible = isFresh && claimedMs >= leastMs - NEAR_MISS_MS && claimedMs <= mostMs + NEAR_MISS_MS;
    const lagMs = isCredible ? Math.min(Math.max(claimedMs, leastMs), mostMs) : measuredMs + USUAL_EXTRA_MS;
    return Math.max(0, this.isCommanding ? lagMs - waitMs + tickMs / 2 : lagMs);
  }

  save(out: SnapshotWriter): void {
    const { aim, midDelayMs, target, targetTick, aimedTick } = this;
    for (const number of [aim, midDelayMs, target, targetTick, aimedTick, this.#lagMs, this.#earlyMs, this.#newestTick])
      out.float(number);
    out.list(this.#shots, ({ tick, lagMs, marks }) => {
      out.varuint(tick);
      out.varuint(lagMs);
      out.list(marks, ({ id, delayMs }) => [id, delayMs].forEach((number) => out.varuint(number)));
    });
  }

  load(input: SnapshotReader): void {
    const numbers = Array.from({ length: 8 }, () => input.float());
    [this.aim, this.midDelayMs, this.target, this.targetTick, this.aimedTick] = numbers;
    [this.#lagMs, this.#earlyMs, this.#newestTick] = numbers.slice(5);
    input.list(() => {
      const shot = { tick: input.varuint(), lagMs: input.varuint(), marks: [] as Mark[] };
      input.list(() => shot.marks.push({ id: input.varuint(), delayMs: input.varuint() }));
      this.#shots.push(shot);
    });
  }

  #shotAt(tick: number): Shot | undefined {
    return this.isCommanding ? undefined : this.#shots.find((shot) => shot.tick === tick);
  }

  #isFresh(tick: number): boolean {
    return this.#newestTick > 0 && (tick - this.#newestTick) * this.#layout.tickMs < FRESH_MS;
  }
}

/** The lag of a player with no network delay at all, at its longest. */
export function fixedLagMs({ tickMs, ticksPerSend }: GameLayout): number {
  return (ticksPerSend + 1) * tickMs + USUAL_EXTRA_MS;
}
