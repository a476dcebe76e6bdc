// What clients are told of the zones: the policy in force, and how healthy the host of each client's region is.
import { Phase, type ZoneBeacon } from '@fraynet/bus';
import type { AwakeClock, RegionDirectory } from '@fraynet/cluster';
import { DEFAULT_POLICY, listOfPolicy, policyOfList, writeNotice, type Link } from '@fraynet/transport';
import { NOTICES } from '../connections/connection-slot.ts';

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
  policy = DEFAULT_POLICY;
  /** How many times the policy has changed. */
  policyChanges = 0;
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
    if (listOfPolicy(heard).join() === listOfPolicy(this.policy).join()) return;
    this.policy = heard;
    this.policyChanges++;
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

// What a client has been told, in its connection's slot:  | policy changes | host level | serial of that level |
const TOLD_POLICY = NOTICES;
const TOLD_LEVEL = NOTICES + 1;
const SERIAL = NOTICES + 2;
const UNKNOWN = -1;

/** Call for a connection that resumes a session, since an earlier one may have told its client anything. */
export function doubtNotices(link: Link): void {
  link.setInt(TOLD_POLICY, UNKNOWN);
  link.setInt(TOLD_LEVEL, UNKNOWN);
}

/** Keeps a client told of the policy and of its host's health. What a full backlog refuses is tried again. */
export function sendNotices(link: Link, { policy, policyChanges }: ZoneNews, level: number): void {
  if (policyChanges !== link.int(TOLD_POLICY) && link.queue(writeNotice({ kind: 'policy', policy }), false))
    link.setInt(TOLD_POLICY, policyChanges);
  if (level === link.int(TOLD_LEVEL)) return;
  if (!link.queue(writeNotice({ kind: 'host', serial: link.int(SERIAL), level }), true)) return;
  link.setInt(TOLD_LEVEL, level);
  link.setInt(SERIAL, link.int(SERIAL) + 1);
}
