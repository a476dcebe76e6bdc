import type { Mark, Shot, ViewClaim } from '@fraynet/replication';
import type { EntityId, GameLayout } from '@fraynet/schema';
import { withZeroRow } from '@fraynet/world';
import { ringLengthOf } from '../sessions/jitter-buffer.ts';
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

// A session's row of `#heads`:  | aim | mid delay | oldest tick that is kept | newest tick |
const AIM = 0;
const MID_DELAY_MS = 1;
const OLDEST_TICK = 2;
const NEWEST_TICK = 3;
const HEAD_LENGTH = 4;

// A session's entry in a place of the ring:  | tick | lag | wait | gap | how many marks |
const TICK = 0;
const LAG_MS = 1;
const WAIT_MS = 2;
const GAP_MS = 3;
const MARK_COUNT = 4;
const ENTRY_LENGTH = 5;

const NO_MARKS: readonly Mark[] = [];

/** The sightings of one tick, by session row. It grows only as far as the rows that make claims. */
interface Place {
  entries: Float64Array;
  readonly marks: Map<number, readonly Mark[]>;
}

/**
 * What the clients of a region claim to see. A claim comes with every message of inputs, so they are kept as the inputs
 * are: in a ring that is indexed by tick, with an entry for each session row in each place.
 */
export class Sightings {
  readonly #layout: GameLayout;
  readonly #ring: Place[];
  #heads = new Float64Array(0);

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.#ring = Array.from({ length: ringLengthOf(layout) }, () => ({
      entries: new Float64Array(0),
      marks: new Map(),
    }));
  }

  /** Empties a session's row. */
  open(row: number): void {
    this.#heads = withZeroRow(this.#heads, row, HEAD_LENGTH);
    for (const { entries } of this.#ring)
      if (row * ENTRY_LENGTH < entries.length) entries[row * ENTRY_LENGTH + TICK] = 0;
  }

  aim(row: number): EntityId {
    return this.#heads[row * HEAD_LENGTH + AIM];
  }

  midDelayMs(row: number): number {
    return this.#heads[row * HEAD_LENGTH + MID_DELAY_MS];
  }

  take(row: number, claim: ViewClaim, { firstTick, lastTick, waitedMs }: KeptInputs, nextTick: number): void {
    const { tickMs, ticksPerSend } = this.#layout;
    const heads = this.#heads;
    const head = row * HEAD_LENGTH;
    const fromTick = Math.max(firstTick, nextTick, heads[head + NEWEST_TICK] + 1);
    const gapMs = Math.max(0, lastTick + 1 - fromTick - ticksPerSend) * tickMs;
    heads[head + OLDEST_TICK] = Math.max(heads[head + OLDEST_TICK], nextTick);
    for (let tick = fromTick; tick <= lastTick; tick++) {
      const shot = claim.shots.length > 0 ? shotAt(claim, tick) : undefined;
      // The ticks of one send wait for its last, at the client.
      const waitMs = (Math.min(lastTick, tick + ticksPerSend - 1) - nextTick) * tickMs + waitedMs;
      this.#put(row, { tick, lagMs: (shot ?? claim).lagMs, marks: shot?.marks ?? NO_MARKS, waitMs, gapMs });
    }
    this.setView(row, claim.aim, claim.midDelayMs);
  }

  setView(row: number, aim: EntityId, midDelayMs: number): void {
    this.#heads[row * HEAD_LENGTH + AIM] = aim;
    this.#heads[row * HEAD_LENGTH + MID_DELAY_MS] = midDelayMs;
  }

  at(row: number, tick: number): Sighting | undefined {
    const sighting = this.#read(row, this.#placeOf(tick));
    return sighting?.tick === tick ? sighting : undefined;
  }

  save(row: number, out: SnapshotWriter): void {
    const sightings = this.#ring.map((place) => this.#read(row, place)).filter((sighting) => sighting !== undefined);
    out.list(
      sightings.sort((a, b) => a.tick - b.tick),
      ({ tick, lagMs, waitMs, gapMs, marks }) => {
        out.floats(tick, lagMs, waitMs, gapMs);
        out.list(marks, ({ id, delayMs }) => out.wholes(id, delayMs));
      },
    );
  }

  load(row: number, input: SnapshotReader): void {
    input.list(() => {
      const [tick, lagMs, waitMs, gapMs] = Array.from({ length: 4 }, () => input.float());
      const marks: Mark[] = [];
      input.list(() => marks.push({ id: input.varuint(), delayMs: input.varuint() }));
      this.#put(row, { tick, lagMs, marks, waitMs, gapMs });
    });
  }

  /** Each sighting of a session is for a later tick than the one before. */
  #put(row: number, { tick, lagMs, waitMs, gapMs, marks }: Sighting): void {
    const place = this.#placeOf(tick);
    const at = row * ENTRY_LENGTH;
    if (at >= place.entries.length) place.entries = withZeroRow(place.entries, row, ENTRY_LENGTH);
    const { entries } = place;
    entries[at + TICK] = this.#heads[row * HEAD_LENGTH + NEWEST_TICK] = tick;
    entries[at + LAG_MS] = lagMs;
    entries[at + WAIT_MS] = waitMs;
    entries[at + GAP_MS] = gapMs;
    entries[at + MARK_COUNT] = marks.length;
    if (marks.length > 0) place.marks.set(row, marks);
  }

  #read(row: number, { entries, marks }: Place): Sighting | undefined {
    const at = row * ENTRY_LENGTH;
    const tick = at < entries.length ? entries[at + TICK] : 0;
    if (tick === 0 || tick < this.#heads[row * HEAD_LENGTH + OLDEST_TICK]) return undefined;
    return {
      tick,
      lagMs: entries[at + LAG_MS],
      marks: (entries[at + MARK_COUNT] > 0 ? marks.get(row) : undefined) ?? NO_MARKS,
      waitMs: entries[at + WAIT_MS],
      gapMs: entries[at + GAP_MS],
    };
  }

  #placeOf(tick: number): Place {
    return this.#ring[tick & (this.#ring.length - 1)];
  }
}

function shotAt({ shots }: ViewClaim, tick: number): Shot | undefined {
  return shots.find((shot) => shot.tick === tick);
}

/** What one player's client says that it sees, and how much of that the zone believes. */
export class Sightline {
  /** The entity that is promoted for the aim, since when, and when it was last aimed at. */
  target: EntityId = 0;
  targetTick = 0;
  aimedTick = 0;
  /** True while one of the player's commands runs, which has not waited for a tick as an input does. */
  isCommanding = false;
  readonly #layout: GameLayout;
  readonly #sightings: Sightings;
  readonly #row: number;

  constructor(layout: GameLayout, sightings: Sightings, row: number) {
    this.#layout = layout;
    this.#sightings = sightings;
    this.#row = row;
  }

  /** What the client aims at, or 0. */
  get aim(): EntityId {
    return this.#sightings.aim(this.#row);
  }

  /** How far in the past the client draws its mid tier, or 0 if it has not said. */
  get midDelayMs(): number {
    return this.#sightings.midDelayMs(this.#row);
  }

  marksAt(tick: number): readonly Mark[] {
    return (this.isCommanding ? undefined : this.#sightings.at(this.#row, tick)?.marks) ?? NO_MARKS;
  }

  /** How far `tick` is ahead of the state that was arriving at the client when the player acted. */
  lagMsAt(tick: number, { rttMs, jitterMs }: Link): number {
    const { tickMs, ticksPerSend } = this.#layout;
    const {
      lagMs: claimedMs = NaN,
      waitMs = ticksPerSend * tickMs,
      gapMs = 0,
    } = this.#sightings.at(this.#row, tick) ?? {};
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
    this.#sightings.save(this.#row, out);
  }

  load(input: SnapshotReader): void {
    this.#sightings.setView(this.#row, input.varuint(), input.varuint());
    [this.target, this.targetTick, this.aimedTick] = input.wholes(3);
    this.#sightings.load(this.#row, input);
  }
}

/** The lag of a player with no network delay at all, at its longest. */
export function fixedLagMs({ tickMs, ticksPerSend }: GameLayout): number {
  return (ticksPerSend + 1) * tickMs + USUAL_EXTRA_MS;
}
