import type { BotClient } from './bot-client.ts';

/** Enough to keep the memory busy, and few enough to stay in the nearest cache until they are used. */
export const WARM_BOTS = 16;

/**
 * Fetches the objects of the bots that a pass is about to visit. Within one bot each cache miss waits for the one
 * before, but in a short loop over many bots they overlap. Each loop finds the addresses for the next.
 */
export class Warmer {
  /** Keeps the reads from being optimized away. */
  warmed = 0;

  warm(bots: readonly BotClient[], start: number, end: number): void {
    let mixed = 0;
    for (let i = start; i < end; i++) mixed ^= bots[i].socket;
    for (let i = start; i < end; i++) mixed ^= bots[i].warmNear();
    for (let i = start; i < end; i++) mixed ^= bots[i].warmFar();
    this.warmed = mixed & 1;
  }
}
