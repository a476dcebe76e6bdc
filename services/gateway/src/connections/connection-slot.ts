// Each connection's hottest numbers lie together in one slot of a typed array, after those of its link, so that a pass
// over all connections touches few cache lines.
import { LINK_WORDS, type Link } from '@fraynet/transport';

/*
 * Offsets are in 32-bit words, and each value is a double. A whole number of 31 bits costs less as a field of an object.
 *
 *   0       2          4            6        8        10           12       16          20         24
 *   | heard | input at | last batch | served | entity | batch tick | budget | datagrams | reliable |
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
export const CONNECTION_WORDS = LINK_WORDS + 24;

/** Enough to keep the memory busy, and few enough to stay in the nearest cache until they are used. */
const WARM_CONNECTIONS = 32;

/** A field of each object that a pass over connections reads. */
interface HotConnection {
  readonly link: Link;
  readonly downstream: { readonly reliableShareBytes: number };
  readonly view: { readonly number: number; readonly verdicts: { readonly resolved: number } };
}

/**
 * Fetches the state of the connections that a pass is about to visit. Within one connection each cache miss waits for
 * the one before, but in a short loop over many connections they overlap.
 */
export class Warmer {
  /** Keeps the reads from being optimized away. */
  warmed = 0;

  /** Call before each of `count` connections is visited. It acts once for each group of them. */
  warmAhead(connections: readonly (HotConnection | undefined)[], start: number, count: number): void {
    if (start % WARM_CONNECTIONS !== 0) return;
    const end = Math.min(start + WARM_CONNECTIONS, count);
    let mixed = 0;
    for (let i = start; i < end; i++) {
      const connection = connections[i];
      if (!connection) continue;
      const { link, downstream, view } = connection;
      mixed ^= link.at ^ link.padMessagesToBytes ^ downstream.reliableShareBytes ^ view.number ^ view.verdicts.resolved;
    }
    this.warmed = mixed & 1;
    for (let i = start; i < end; i++) {
      const link = connections[i]?.link;
      link?.page.warm(link.at, CONNECTION_WORDS);
    }
  }
}
