// Which bot joins where and as what sort of client, and which leaves and joins again.
import type { Random } from '@fraynet/schema';
import type { Address } from '@fraynet/transport';

const SAMPLED_CLIENTS = 10;
/** The most that a token can hold. */
const MAX_ADDRESSES = 32;
/** After a stall, no more than this much time's leaves are made up for. */
const MAX_CATCH_UP_MS = 1000;

export interface BotPlan {
  /** Its place in the order of joining. */
  readonly index: number;
  /** Its own gateway first. */
  readonly gateways: readonly Address[];
  /** A full client decodes all that it is sent. A light one reads only its own state, which costs far less. */
  readonly isFull: boolean;
  /** Set for the full clients whose views are measured: how far into each tick its view is sampled, from 0 up to 1. */
  readonly samplePhase: number | undefined;
}

/**
 * Deals bots to the gateways in turn, from that of `firstTurn` on, and spreads the full clients over the join order, the
 * gateways and the tick. `fullShare` asks for more of them than those that are sampled.
 */
export function planRoster(count: number, gateways: readonly Address[], fullShare = 0, firstTurn = 0): BotPlan[] {
  const fullCount = Math.min(count, SAMPLED_CLIENTS);
  const phases = new Map<number, number>();
  for (let full = 0; full < fullCount; full++) {
    const first = Math.floor((full * count) / fullCount);
    const end = Math.floor(((full + 1) * count) / fullCount);
    // Evenly spaced bots could all have the same gateway.
    let index = first;
    while (index < end && index % gateways.length !== full % gateways.length) index++;
    phases.set(index < end ? index : first, full / fullCount);
  }
  const lists = gateways.map((_, own) => [...gateways.slice(own), ...gateways.slice(0, own)].slice(0, MAX_ADDRESSES));
  const others = count - fullCount;
  const moreFull = Math.max(0, Math.round(fullShare * count) - fullCount);
  let other = 0;
  const isNextOtherFull = (): boolean => (other++ * moreFull) % others < moreFull;
  return Array.from({ length: count }, (_, index) => ({
    index,
    gateways: lists[(firstTurn + index) % lists.length],
    isFull: phases.has(index) || isNextOtherFull(),
    samplePhase: phases.get(index),
  }));
}

interface Leaver {
  /** Returns false if it cannot now, as when it is still on its way back. */
  beginRejoin(nowMs: number): boolean;
}

/** Makes a share of the bots leave and join again each second, at an even pace, and picks them at random. */
export class Churn {
  readonly #bots: readonly Leaver[];
  readonly #leavesPerMs: number;
  readonly #random: Random;
  #lastMs = NaN;
  /** It starts at random, or workers with few bots would all make their leaves at the same moments. */
  #owed: number;

  constructor(bots: readonly Leaver[], sharePerSecond: number, random: Random) {
    this.#bots = bots;
    this.#leavesPerMs = (bots.length * sharePerSecond) / 1000;
    this.#random = random;
    this.#owed = random.next();
  }

  update(nowMs: number): void {
    if (nowMs > this.#lastMs) this.#owed += Math.min(nowMs - this.#lastMs, MAX_CATCH_UP_MS) * this.#leavesPerMs;
    this.#lastMs = nowMs;
    const bots = this.#bots;
    for (; this.#owed >= 1; this.#owed--) {
      const first = Math.floor(this.#random.next() * bots.length);
      for (let i = 0; i < bots.length; i++) if (bots[(first + i) % bots.length].beginRejoin(nowMs)) break;
    }
  }
}
