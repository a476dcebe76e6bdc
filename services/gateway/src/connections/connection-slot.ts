// All that a tick needs of a connection lies in one slot of a shared array, after what its link keeps there. A pass
// over connections moves one `ConnectionCursor` from slot to slot, and so reads memory in order and fetches no objects.
import { LINK_REFS, LINK_WORDS, type Slab, type Slot } from '@fraynet/transport';

/*
 * Offsets are in 32-bit words. The first two rows are floats, and the others integers.
 *
 *   0       2          4            6        8        10           12
 *   | heard | input at | last batch | served | entity | batch tick |
 *
 *   12       16          20         24
 *   | budget | datagrams | reliable |        token buckets
 *
 *   24   25      26         27             28            29               30     31        32       33         38
 *   | id | flags | patience | input length | input start | reliable share | view | batches | traces | verdicts |
 *
 * The rest is read only a few times a second. Each part is laid out beside its class.
 *
 *   38         48           76        80
 *   | throttle | congestion | notices |
 */
export const HEARD_AWAKE_MS = LINK_WORDS;
export const INPUT_AT_MS = LINK_WORDS + 2;
export const LAST_BATCH_MS = LINK_WORDS + 4;
export const SERVED_AWAKE_MS = LINK_WORDS + 6;
export const ENTITY = LINK_WORDS + 8;
export const BATCH_TICK = LINK_WORDS + 10;
export const BUDGET_BUCKET = LINK_WORDS + 12;
export const DATAGRAM_BUCKET = LINK_WORDS + 16;
export const RELIABLE_BUCKET = LINK_WORDS + 20;
export const ID = LINK_WORDS + 24;
const FLAGS = LINK_WORDS + 25;
export const PATIENCE_MS = LINK_WORDS + 26;
export const INPUT_LENGTH = LINK_WORDS + 27;
export const INPUT_START = LINK_WORDS + 28;
export const RELIABLE_SHARE_BYTES = LINK_WORDS + 29;
export const VIEW_NUMBER = LINK_WORDS + 30;
export const BATCHES_IN_TICK = LINK_WORDS + 31;
export const TRACES = LINK_WORDS + 32;
export const VERDICTS = LINK_WORDS + 33;
export const THROTTLE = LINK_WORDS + 38;
export const CONGESTION = LINK_WORDS + 48;
export const NOTICES = LINK_WORDS + 76;
export const CONNECTION_WORDS = LINK_WORDS + 80;

export const OWNER_REF = LINK_REFS;
export const PLAN_REF = LINK_REFS + 1;
export const AOI_REF = LINK_REFS + 2;
export const REGION_LINK_REF = LINK_REFS + 3;
export const LONG_VERDICTS_REF = LINK_REFS + 4;

export const Flag = {
  /** The slot has a connection that is not closed. */
  open: 1 << 0,
  ended: 1 << 1,
  confirmed: 1 << 2,
  canTimeOut: 1 << 3,
  congested: 1 << 4,
  probed: 1 << 5,
  accepted: 1 << 6,
  wanted: 1 << 7,
  starved: 1 << 8,
  /** An input has come since the last uplink. */
  hasInput: 1 << 9,
  /** That input's place is large enough for any other. */
  hasInputRoom: 1 << 10,
  holding: 1 << 11,
  delayed: 1 << 12,
  hasQueue: 1 << 13,
  draining: 1 << 14,
  /** Reliable data was waiting at the last review. */
  hadBacklog: 1 << 15,
  /** A reliable message has gone one way or the other since the last review, or between that and the one before. */
  reliableLately: 1 << 16,
  reliableEarlier: 1 << 17,
} as const;

export function hasFlag({ page, at }: Slot, flag: number): boolean {
  return (page.ints[at + FLAGS] & flag) !== 0;
}

export function setFlag({ page, at }: Slot, flag: number, isSet: boolean): void {
  if (isSet) page.ints[at + FLAGS] |= flag;
  else page.ints[at + FLAGS] &= ~flag;
}

/** In place of the number of a slot. */
export const NO_SLOT = -1;
/** Enough to keep the memory busy, and few enough to stay in the nearest cache until they are used. */
const WARM_SLOTS = 16;

/**
 * Call before each of the first `count` of `slots` is visited. Once for each group of them, it fetches the group's
 * numbers. Within one connection each cache miss waits for the one before, but in a short loop over many they overlap.
 */
export function warmAhead({ page, slotWords }: Slab, slots: ArrayLike<number>, next: number, count: number): void {
  if (next % WARM_SLOTS !== 0) return;
  for (let i = next, end = Math.min(next + WARM_SLOTS, count); i < end; i++)
    if (slots[i] !== NO_SLOT) page.warm(slots[i] * slotWords, THROTTLE);
}
