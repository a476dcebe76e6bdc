import { MalformedError, type BitReader, type BitWriter, type EntityId } from '@fraynet/schema';

/*
 * What a client says of the moment that it draws, after its inputs. Times are whole milliseconds in 10 bits.
 *
 *   claim   | lag | mid delay | aims (1) | if so: id (varuint) | count (2) | shots |
 *   shot    | ticks before the newest input (5) | lag | count (3) | for each mark: id (varuint), delay |
 */
const TIME_BITS = 10;
const MAX_MS = (1 << TIME_BITS) - 1;
const AGE_BITS = 5;
export const MAX_SHOTS = 3;
export const MAX_MARKS = 6;
export const MAX_SHOTS_BYTES = MAX_SHOTS * (3 + 10 * MAX_MARKS);

/** An entity is drawn this many of its tier's intervals in the past, so that losing one update leaves no gap. */
export const DELAY_INTERVALS = 2;
/** A shot is rewound for at most this many times the mid tier's delay. What is drawn later than that is stale. */
export const MID_STRETCH = 1.5;

/** An entity near the line of a shot, and how far behind the arriving state it was drawn. */
export interface Mark {
  readonly id: EntityId;
  readonly delayMs: number;
}

/** What the player saw when it gave an input that has a press. */
export interface Shot {
  readonly tick: number;
  readonly lagMs: number;
  readonly marks: readonly Mark[];
}

export interface ViewClaim {
  /** How far the newest input's tick was ahead of the state that was arriving when the player saw its frame. */
  readonly lagMs: number;
  /** How far behind the arriving state the mid tier is drawn. */
  readonly midDelayMs: number;
  /** The entity that the player aims at, or 0. */
  readonly aim: EntityId;
  readonly shots: readonly Shot[];
}

/** Leaves out the shots whose inputs are not among the message's `count`. */
export function writeClaim(out: BitWriter, claim: ViewClaim, newestTick: number, count: number): void {
  const writeMs = (ms: number): void => out.bits(Math.min(Math.max(Math.round(ms), 0), MAX_MS), TIME_BITS);
  writeMs(claim.lagMs);
  writeMs(claim.midDelayMs);
  out.flag(claim.aim !== 0);
  if (claim.aim !== 0) out.varuint(claim.aim);
  const shots = claim.shots.filter(({ tick }) => newestTick - tick < count);
  out.bits(shots.length, 2);
  for (const { tick, lagMs, marks } of shots) {
    out.bits(newestTick - tick, AGE_BITS);
    writeMs(lagMs);
    out.bits(marks.length, 3);
    for (const { id, delayMs } of marks) {
      out.varuint(id);
      writeMs(delayMs);
    }
  }
}

/** Throws `MalformedError`. */
export function readClaim(input: BitReader, newestTick: number): ViewClaim {
  const lagMs = input.bits(TIME_BITS);
  const midDelayMs = input.bits(TIME_BITS);
  const aim = input.flag() ? input.varuint() : 0;
  const shots: Shot[] = [];
  for (let left = input.bits(2); left > 0; left--) {
    const shot = { tick: newestTick - input.bits(AGE_BITS), lagMs: input.bits(TIME_BITS), marks: [] as Mark[] };
    const count = input.bits(3);
    if (count > MAX_MARKS) throw new MalformedError(`${count} marks are more than ${MAX_MARKS}`);
    while (shot.marks.length < count) shot.marks.push({ id: input.varuint(), delayMs: input.bits(TIME_BITS) });
    shots.push(shot);
  }
  return { lagMs, midDelayMs, aim, shots };
}
