import type { GatewayBeacon } from '@fraynet/bus';
import { Membership, type Member } from '@fraynet/cluster';
import { parseAddress, type Address } from '@fraynet/transport';
import { Reach } from './reach.ts';

const GATEWAYS = { maxMembers: 1024, silentAfterMs: 1000 };

/** A token that has not become a connection counts for half as much after each such time. */
const PROMISE_HALF_LIFE_MS = 5000;

/** A token holds 32 addresses, and names up to four gateways. */
const MAX_ADDRESSES = 8;

export interface GatewayLoad extends Member {
  readonly addresses: readonly Address[];
  readonly beacon: GatewayBeacon;
  /** Clients that were sent there and have not arrived. */
  promised: number;
  readonly reach: Reach;
}

/** What the beacons say of each gateway, corrected for the tokens that were issued since. */
export class GatewayLoads {
  readonly #gateways = new Membership<GatewayLoad>(GATEWAYS);

  /** Returns why the beacon was ignored, if it was. */
  hear(id: string, beacon: GatewayBeacon, nowMs: number): string | undefined {
    const addresses = reachable(beacon.addresses);
    if (addresses.length === 0) return 'gateway-unreachable';
    const before = this.#gateways.get(id);
    let promised = 0;
    if (before !== undefined) {
      const arrived = Math.max(0, beacon.connections - before.beacon.connections);
      promised = Math.max(0, before.promised * 0.5 ** ((nowMs - before.heardMs) / PROMISE_HALF_LIFE_MS) - arrived);
    }
    const reach = before?.reach ?? new Reach();
    if (beacon.connections > 0) reach.isProven = true;
    const hasRoom = this.#gateways.hear({ id, addresses, beacon, heardMs: nowMs, promised, reach });
    return hasRoom ? undefined : 'too-many-gateways';
  }

  get(id: string): GatewayLoad | undefined {
    return this.#gateways.get(id);
  }

  /** Those that would admit a client, the one with the smallest share of its places taken first. */
  open(nowMs: number): GatewayLoad[] {
    return this.#gateways
      .live(nowMs)
      .filter(({ beacon }) => beacon.isOpen)
      .sort((a, b) => shareTaken(a) - shareTaken(b));
  }
}

function shareTaken({ beacon, promised }: GatewayLoad): number {
  return (beacon.connections + promised) / Math.max(1, beacon.maxConnections);
}

function reachable(texts: readonly string[]): Address[] {
  return texts.slice(0, MAX_ADDRESSES).flatMap((text) => {
    try {
      const address = parseAddress(text);
      return address.port === 0 || address.ip.every((byte) => byte === 0) ? [] : [address];
    } catch {
      return [];
    }
  });
}
