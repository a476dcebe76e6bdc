import { Phase, type ZoneBeacon } from '@fraynet/bus';
import { Membership, type AwakeClock, type Member } from '@fraynet/cluster';

const ZONES = { maxMembers: 1024, silentAfterMs: 500 };

export interface ZoneLoad {
  readonly id: string;
  load: number;
}

interface Peer extends ZoneLoad, Member {
  readonly isDraining: boolean;
  readonly hasRegions: boolean;
  readonly clusterHash: string;
  readonly storageHash: string;
}

/** The zones that this one has heard, itself among them. */
export class ZonePeers {
  readonly #clusterHash: string;
  readonly #clock: AwakeClock;
  readonly #zones = new Membership<Peer>(ZONES);

  constructor(clusterHash: string, clock: AwakeClock) {
    this.#clusterHash = clusterHash;
    this.#clock = clock;
  }

  hear(id: string, { regions, isDraining, clusterHash, storageHash }: ZoneBeacon): void {
    const held = regions.filter(({ phase }) => phase === Phase.starting || phase === Phase.running);
    const load = held.reduce((sum, claim) => sum + claim.load, 0);
    const heardMs = this.#clock.ms;
    this.#zones.hear({ id, load, heardMs, isDraining, hasRegions: held.length > 0, clusterHash, storageHash });
  }

  storageHashOf(id: string): string | undefined {
    return this.#zones.get(id)?.storageHash;
  }

  /** A zone that holds regions under another game, if there is one. */
  stranger(): string | undefined {
    return this.#live().find(({ clusterHash, hasRegions }) => hasRegions && clusterHash !== this.#clusterHash)?.id;
  }

  /** Whether a zone of another game, which has this hash, could take a region. */
  hasRival(hash: string): boolean {
    return hash !== this.#clusterHash && this.#live().some((peer) => peer.clusterHash === hash && !peer.isDraining);
  }

  /** The zones that can take a region, best first. Every zone that has heard the same beacons gives the same order. */
  ranked(): ZoneLoad[] {
    const able = this.#live().filter(({ clusterHash, isDraining }) => clusterHash === this.#clusterHash && !isDraining);
    return able.map(({ id, load }) => ({ id, load })).sort(byLoad);
  }

  #live(): Peer[] {
    return this.#zones.live(this.#clock.ms);
  }
}

export function byLoad(a: ZoneLoad, b: ZoneLoad): number {
  return a.load - b.load || (a.id < b.id ? -1 : 1);
}
