/*
 * One bit for each of the latest packet numbers, which wrap at 2^32. Zeros are an empty window.
 *
 *   0        1         2        3          11
 *   | newest | started | streak | bits (8) |
 *
 * `streak` is how many of the newest packets came in order. They are only counted, so a clean link never sets a bit.
 */
const NEWEST = 0;
const STARTED = 1;
const STREAK = 2;
const BITS = 3;
const BIT_WORDS = 8;
const WINDOW_WORDS = BITS + BIT_WORDS;

/** How far behind the newest packet an older one is still told apart. */
export const SEEN_WINDOW_PACKETS = 32 * BIT_WORDS;

export function newestSeen(ints: Int32Array, at: number): number {
  return ints[at + NEWEST];
}

export function hasSeenAny(ints: Int32Array, at: number): boolean {
  return ints[at + STARTED] !== 0;
}

/** At least this many of the newest packets have all been seen. */
export function seenStreak(ints: Int32Array, at: number): number {
  return ints[at + STREAK];
}

export function hasSeen(ints: Int32Array, at: number, packet: number): boolean {
  const age = (ints[at + NEWEST] - packet) | 0;
  if (age < 0 || age >= SEEN_WINDOW_PACKETS) return false;
  return age < ints[at + STREAK] || (ints[wordOf(at, packet)] & (1 << packet)) !== 0;
}

export function addSeen(ints: Int32Array, at: number, packet: number): void {
  const ahead = hasSeenAny(ints, at) ? (packet - ints[at + NEWEST]) | 0 : SEEN_WINDOW_PACKETS;
  if (ahead === 1) ints[at + STREAK] = Math.min(ints[at + STREAK] + 1, SEEN_WINDOW_PACKETS);
  else if (ahead > -SEEN_WINDOW_PACKETS) addOutOfOrder(ints, at, packet, ahead);
  if (ahead > 0) ints[at + NEWEST] = packet;
}

function addOutOfOrder(ints: Int32Array, at: number, packet: number, ahead: number): void {
  const newest = ints[at + NEWEST];
  for (let age = 0; age < ints[at + STREAK]; age++) ints[wordOf(at, newest - age)] |= 1 << (newest - age);
  ints[at + STREAK] = 0;
  if (ahead >= SEEN_WINDOW_PACKETS) ints.fill(0, at + BITS, at + WINDOW_WORDS);
  else for (let i = 1; i < ahead; i++) ints[wordOf(at, packet - i)] &= ~(1 << (packet - i));
  ints[wordOf(at, packet)] |= 1 << packet;
  ints[at + STARTED] = 1;
}

function wordOf(at: number, packet: number): number {
  return at + BITS + ((packet >> 5) & (BIT_WORDS - 1));
}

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
  if (age <= -(2 ** 31)) ints.fill(0, at + SEEN, at + SEEN + WINDOW_WORDS);
  addSeen(ints, at + SEEN, low);
}

/** Exact when it is small, which is when it matters. */
function ageOf(ints: Int32Array, at: number, low: number, high: number): number {
  return ((ints[at + NEWEST_HIGH] >>> 0) - high) * 2 ** 32 + ((newestSeen(ints, at + SEEN) >>> 0) - low);
}
