import type { Mark, Shot, ViewClaim } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';

// An honest lag is the round trip, plus the time that the input waited here, plus the servers' work and a frame.
const LEAST_EXTRA_MS = -10;
const USUAL_EXTRA_MS = 20;
const MOST_EXTRA_MS = 60;
/** The most that jitter may add to that, and the most that lost messages or slow frames may. */
const MOST_JITTER_MS = 100;
const MOST_GAP_MS = 67;
/** A claim this close to the bounds is moved to them. One further off is ignored. */
const NEAR_MISS_MS = 50;

export interface Link {
  readonly rttMs: number;
  readonly jitterMs: number;
}

/** The inputs of a message that the jitter buffer has kept, and how long the message had waited at its gateway. */
interface KeptInputs {
  readonly firstTick: number;
  readonly lastTick: number;
  readonly waitedMs: number;
}

/**
 * The view that a client claims for the input of one tick. Sending an input early lengthens `waitMs` but gains nothing:
 * the first input to arrive for a tick stands, so the client has also had to choose it sooner.
 */
interface Sighting extends Shot {
  readonly waitMs: number;
  /** How much later than usual its message came after the last. */
  readonly gapMs: number;
}

/** What a player's client says that it sees, and how much of that the zone believes. */
export class Sightline {
  /** What the client aims at, or 0. */
  aim: EntityId = 0;
  /** How far in the past the client draws its mid tier, or 0 if it has not said. */
  midDelayMs = 0;
  /** The entity that is promoted for the aim, since when, and when it was last aimed at. */
  target: EntityId = 0;
  targetTick = 0;
  aimedTick = 0;
  /** True while one of the player's commands runs, which has not waited for a tick as an input does. */
  isCommanding = false;
  readonly #layout: GameLayout;
  /** Oldest first. The jitter buffer bounds them. */
  readonly #sightings: Sighting[] = [];

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  take(claim: ViewClaim, { firstTick, lastTick, waitedMs }: KeptInputs, nextTick: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    const sightings = this.#sightings;
    const fromTick = Math.max(firstTick, nextTick, (sightings.at(-1)?.tick ?? 0) + 1);
    const gapMs = Math.max(0, lastTick + 1 - fromTick - ticksPerSend) * tickMs;
    while (sightings.length > 0 && sightings[0].tick < nextTick) sightings.shift();
    for (let tick = fromTick; tick <= lastTick; tick++) {
      const { lagMs, marks } = claim.shots.find((shot) => shot.tick === tick) ?? { lagMs: claim.lagMs, marks: [] };
      // The ticks of one send wait for its last, at the client.
      const waitMs = (Math.min(lastTick, tick + ticksPerSend - 1) - nextTick) * tickMs + waitedMs;
      sightings.push({ tick, lagMs, marks, waitMs, gapMs });
    }
    ({ midDelayMs: this.midDelayMs, aim: this.aim } = claim);
  }

  marksAt(tick: number): readonly Mark[] {
    return (this.isCommanding ? undefined : this.#at(tick)?.marks) ?? [];
  }

  /** How far `tick` is ahead of the state that was arriving at the client when the player acted. */
  lagMsAt(tick: number, { rttMs, jitterMs }: Link): number {
    const { tickMs, ticksPerSend } = this.#layout;
    const { lagMs: claimedMs = NaN, waitMs = ticksPerSend * tickMs, gapMs = 0 } = this.#at(tick) ?? {};
    const measuredMs = rttMs + waitMs;
    const spreadMs = Math.min(4 * jitterMs, MOST_JITTER_MS);
    const leastMs = measuredMs + LEAST_EXTRA_MS - spreadMs / 2;
    const mostMs = measuredMs + MOST_EXTRA_MS + spreadMs + Math.min(2 * gapMs, MOST_GAP_MS);
    const isCredible = claimedMs >= leastMs - NEAR_MISS_MS && claimedMs <= mostMs + NEAR_MISS_MS;
    const lagMs = isCredible ? Math.min(Math.max(claimedMs, leastMs), mostMs) : measuredMs + USUAL_EXTRA_MS;
    return Math.max(0, this.isCommanding ? lagMs - waitMs + tickMs / 2 : lagMs);
  }

  save(out: SnapshotWriter): void {
    const { aim, midDelayMs, target, targetTick, aimedTick } = this;
    out.wholes(aim, midDelayMs, target, targetTick, aimedTick);
    out.list(this.#sightings, ({ tick, lagMs, waitMs, gapMs, marks }) => {
      out.floats(tick, lagMs, waitMs, gapMs);
      out.list(marks, ({ id, delayMs }) => out.wholes(id, delayMs));
    });
  }

  load(input: SnapshotReader): void {
    [this.aim, this.midDelayMs, this.target, this.targetTick, this.aimedTick] = input.wholes(5);
    input.list(() => {
      const [tick, lagMs, waitMs, gapMs] = Array.from({ length: 4 }, () => input.float());
      const marks: Mark[] = [];
      input.list(() => marks.push({ id: input.varuint(), delayMs: input.varuint() }));
      this.#sightings.push({ tick, lagMs, waitMs, gapMs, marks });
    });
  }

  #at(tick: number): Sighting | undefined {
    return this.#sightings.find((sighting) => sighting.tick === tick);
  }
}

/** The lag of a player with no network delay at all, at its longest. */
export function fixedLagMs({ tickMs, ticksPerSend }: GameLayout): number {
  return (ticksPerSend + 1) * tickMs + USUAL_EXTRA_MS;
}
