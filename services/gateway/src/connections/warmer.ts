import { CONNECTION_WORDS } from './connection-slot.ts';
import type { Connection } from './connection.ts';

/** Enough to keep the memory busy, and few enough to stay in the nearest cache until they are used. */
export const WARM_CONNECTIONS = 32;

/**
 * Fetches the state of the connections that a pass is about to visit. Within one connection each cache miss waits for
 * the one before, but in a short loop over many connections they overlap.
 */
export class Warmer {
  /** Keeps the reads from being optimized away. */
  warmed = 0;

  warm(connections: readonly (Connection | undefined)[], start: number, end: number): void {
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
