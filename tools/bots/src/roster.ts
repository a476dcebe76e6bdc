import type { Address } from '@fraynet/transport';

const FULL_CLIENTS = 10;
/** netcode's limit for a token. */
const MAX_ADDRESSES = 32;

export interface Seat {
  /** Its place in the order of joining. */
  readonly index: number;
  /** Its own gateway first. */
  readonly gateways: readonly Address[];
  /** Set for a full client: how far into each tick its view is sampled, from 0 up to 1. */
  readonly samplePhase: number | undefined;
}

/** Deals bots to the gateways in turn, and spreads the full clients over the join order, the gateways and the tick. */
export function planRoster(count: number, gateways: readonly Address[]): Seat[] {
  const fullCount = Math.min(count, FULL_CLIENTS);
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
  return Array.from({ length: count }, (_, index) => ({
    index,
    gateways: lists[index % lists.length],
    samplePhase: phases.get(index),
  }));
}
