import { addSeen, clearSeen, hasSeen, newestSeen, SEEN_WINDOW_PACKETS } from '../seen-window.ts';

/*
 * netcode's replay protection, over 64-bit sequences given as two unsigned halves. Zeros are an empty window.
 *
 *   0                    1                                12
 *   | newest's high half | a seen window of the low halves |
 */
const NEWEST_HIGH = 0;
const SEEN = 1;
export const REPLAY_WINDOW_WORDS = 12;

/** Whether the sequence has been seen, or is too old to tell. */
export function isReplay(ints: Int32Array, at: number, low: number, high: number): boolean {
  const age = ageOf(ints, at, low, high);
  return age >= SEEN_WINDOW_PACKETS || (age >= 0 && hasSeen(ints, at + SEEN, low));
}

/** Records a sequence that is no replay, once its packet has proved authentic. */
export function addSequence(ints: Int32Array, at: number, low: number, high: number): void {
  const age = ageOf(ints, at, low, high);
  if (age < 0) ints[at + NEWEST_HIGH] = high;
  // The low half alone cannot tell a leap this long from a step back.
  if (age <= -(2 ** 31)) clearSeen(ints, at + SEEN);
  addSeen(ints, at + SEEN, low);
}

/** Exact when it is small, which is when it matters. */
function ageOf(ints: Int32Array, at: number, low: number, high: number): number {
  return ((ints[at + NEWEST_HIGH] >>> 0) - high) * 2 ** 32 + ((newestSeen(ints, at + SEEN) >>> 0) - low);
}
