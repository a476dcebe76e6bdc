import type { PacketOutbox } from '../packet-outbox.ts';
import { Slab } from '../slab.ts';
import { LINK_WORDS } from '../slot-layout.ts';

/*
 * What a client keeps in its link's slot, as floats but for the last two:
 *
 *   0            2         4            6              8          10            14           16        17         18
 *   | last heard | timeout | reason due | last message | interval | bulk bucket | ride bytes | arrived | counted to |
 */
export const LAST_HEARD_MS = LINK_WORDS;
export const TIMEOUT_MS = LINK_WORDS + 2;
export const REASON_DUE_MS = LINK_WORDS + 4;
export const LAST_MESSAGE_MS = LINK_WORDS + 6;
export const INTERVAL_MS = LINK_WORDS + 8;
export const BULK_BUCKET = LINK_WORDS + 10;
/** The room for reliable data that the next message is expected to leave. */
export const RIDE_BYTES = LINK_WORDS + 14;
/** How many packets have come since the last tally, and the newest packet at that tally. */
export const ARRIVED = LINK_WORDS + 16;
export const COUNTED_TO = LINK_WORDS + 17;
export const CLIENT_WORDS = LINK_WORDS + 18;

const slabs = new WeakMap<PacketOutbox, Slab>();

/** Connections that share an outbox are served together, so they share a slab, which lasts as long as the outbox. */
export function slabOf(outbox: PacketOutbox): Slab {
  const slab = slabs.get(outbox) ?? new Slab(CLIENT_WORDS);
  slabs.set(outbox, slab);
  return slab;
}
