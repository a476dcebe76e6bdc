import type { Address } from '@fraynet/transport';

const SAMPLED_CLIENTS = 10;
/** netcode's limit for a token. */
const MAX_ADDRESSES = 32;

export interface Seat {
  /** Its place in the order of joining. */
  readonly index: number;
  /** Its own gateway first. */
  readonly gateways: readonly Address[];
  readonly isFull: boolean;
  /** Set for the full clients whose views are measured: how far into each tick its view is sampled, from 0 up to 1. */
  readonly samplePhase: number | undefined;
}

/**
 * Deals bots to the gateways in turn, from that of `firstTurn` on, and spreads the full clients over the join order, the
 * gateways and the tick. `fullShare` asks for more of them than those that are sampled.
 */
export function planRoster(count: number, gateways: readonly Address[], fullShare = 0, firstTurn = 0): Seat[] {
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
