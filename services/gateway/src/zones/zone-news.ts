// What clients are told of the zones: the policy in force, and how healthy the host of each client's region is.
import { Phase, type ZoneBeacon } from '@fraynet/bus';
import type { AwakeClock, RegionDirectory } from '@fraynet/cluster';
import { DEFAULT_POLICY, listOfPolicy, policyOfList, writeNotice, type Link, type Policy } from '@fraynet/transport';

/** The worst level of health. The best is 0. */
export const RED = 2;
/** A region that has been silent for this long is shown as red. An orderly move to another zone takes less. */
const RED_AFTER_MS = 500;
/** The zone whose policy is followed is given up after this silence. */
const SOURCE_SILENCE_MS = 1000;

interface RegionHealth {
  /** As its zone last said, and as players are shown it. */
  said: number;
  shown: number;
  heardMs: number;
}

/** Gathers the policy, and each region's health, from the zones' beacons. */
export class ZoneNews {
  /** The object is replaced only when a value changes, so it can be compared by identity. */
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

  healthOf(region: number): number {
    return this.#health.get(region)?.shown ?? RED;
  }

  /** Call after the directory has heard the same beacon. */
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

/** Keeps a client told of the policy and of its host's health. What a full backlog refuses is tried again. */
export class Notices {
  readonly #link: Link;
  /** What the client believes. Undefined if another connection may have told it anything. */
  #policy: Policy | undefined;
  #hostLevel: number | undefined;
  #serial = 0;

  constructor(link: Link, isResume: boolean) {
    this.#link = link;
    this.#policy = isResume ? undefined : DEFAULT_POLICY;
    this.#hostLevel = isResume ? undefined : 0;
  }

  send(policy: Policy, level: number): void {
    const link = this.#link;
    if (policy !== this.#policy && link.queue(writeNotice({ kind: 'policy', policy }), false)) this.#policy = policy;
    if (level !== this.#hostLevel && link.queue(writeNotice({ kind: 'host', serial: this.#serial++, level }), true))
      this.#hostLevel = level;
  }
}
