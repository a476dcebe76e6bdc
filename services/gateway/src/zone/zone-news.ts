import { Phase, type ZoneBeacon } from '@fraynet/bus';
import type { AwakeClock, RegionDirectory } from '@fraynet/cluster';
import { DEFAULT_POLICY, listOfPolicy, policyOfList } from '@fraynet/transport';

export const RED = 2;
/** Five beacons. A live move of a region takes less. */
const RED_AFTER_MS = 500;
/** The zone whose policy is followed is given up after this silence. */
const SOURCE_SILENCE_MS = 1000;

interface RegionHealth {
  /** As its zone last said, and as players are shown it. */
  said: number;
  shown: number;
  heardMs: number;
}

/** What the zones' beacons say that clients are to know: the policy, and each region's health. */
export class ZoneNews {
  /** It is another object only if it differs. */
  policy = DEFAULT_POLICY;
  readonly #awake: AwakeClock;
  readonly #directory: RegionDirectory;
  readonly #health = new Map<number, RegionHealth>();
  /** Zones differ during a deploy, so only the one with the lowest running region is followed. */
  #source = { zone: '', region: Infinity, heardMs: -Infinity };

  constructor(awake: AwakeClock, directory: RegionDirectory) {
    this.#awake = awake;
    this.#directory = directory;
  }

  /** From 0 to `RED`. */
  healthOf(region: number): number {
    return this.#health.get(region)?.shown ?? RED;
  }

  /** Takes a beacon that the directory has had. */
  hear(zone: string, { regions: claims, hostHealth, policy }: ZoneBeacon): void {
    const heardMs = this.#awake.ms;
    const said = Math.min(hostHealth, RED);
    let lowest = Infinity;
    for (const { region, phase } of claims) {
      if (phase !== Phase.running || this.#directory.get(region)?.zone !== zone) continue;
      const health = this.#health.get(region);
      if (health) [health.said, health.heardMs] = [said, heardMs];
      else this.#health.set(region, { said, shown: said, heardMs });
      lowest = Math.min(lowest, region);
    }
    const source = this.#source;
    const isSource = zone === source.zone || lowest <= source.region || heardMs - source.heardMs >= SOURCE_SILENCE_MS;
    if (lowest === Infinity || !isSource) return;
    this.#source = { zone, region: lowest, heardMs };
    const heard = policyOfList(policy);
    if (listOfPolicy(heard).join() !== listOfPolicy(this.policy).join()) this.policy = heard;
  }

  /** Call on each tick. Returns whether any region's health has changed. */
  update(): boolean {
    let hasChanged = false;
    for (const health of this.#health.values()) {
      const shown = this.#awake.ms - health.heardMs < RED_AFTER_MS ? health.said : RED;
      hasChanged ||= shown !== health.shown;
      health.shown = shown;
    }
    return hasChanged;
  }
}
