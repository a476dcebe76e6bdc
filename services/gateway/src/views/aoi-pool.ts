import { processSubject, ReportRowsWriter, type AoiBeacon } from '@fraynet/proto';
import type { AwakeClock } from '../awake-clock.ts';
import { Timeline } from '../timeline.ts';

/** Shorter than a view's patience, so that a viewer that gives up on a dead aoi is not handed back to it. */
const SILENT_AFTER_MS = 700;
const MAX_AOIS = 256;

export interface Aoi {
  readonly subject: string;
  readonly rows: ReportRowsWriter;
  /** Tells its late batches from its timely ones. */
  readonly timeline: Timeline;
  /** This gateway's viewers there. */
  viewers: number;
  othersViewers: number;
  heardAwakeMs: number;
  /** How many more reports it is sent if it has no viewers from here. */
  reportsOwed: number;
}

/** The aoi processes that have announced themselves. */
export class AoiPool {
  readonly #awake: AwakeClock;
  readonly #byId = new Map<string, Aoi>();

  constructor(awake: AwakeClock) {
    this.#awake = awake;
  }

  get liveCount(): number {
    return [...this.all()].filter((aoi) => this.#isLive(aoi)).length;
  }

  all(): Iterable<Aoi> {
    return this.#byId.values();
  }

  withId(id: string): Aoi | undefined {
    return this.#byId.get(id);
  }

  /** Returns false if the pool has no room for a newcomer. */
  receiveBeacon(id: string, beacon: AoiBeacon): boolean {
    let aoi = this.#byId.get(id);
    if (!aoi) {
      this.#forgetUnused();
      if (this.#byId.size >= MAX_AOIS) return false;
      const counts = { viewers: 0, othersViewers: 0, heardAwakeMs: 0, reportsOwed: 0 };
      aoi = { subject: processSubject(id), rows: new ReportRowsWriter(), timeline: new Timeline(), ...counts };
      this.#byId.set(id, aoi);
    }
    aoi.heardAwakeMs = this.#awake.ms;
    aoi.othersViewers = Math.max(0, beacon.viewers - aoi.viewers);
    return true;
  }

  leastLoaded(): Aoi | undefined {
    let best: Aoi | undefined;
    for (const aoi of this.#byId.values()) {
      if (this.#isLive(aoi) && (!best || loadOf(aoi) < loadOf(best))) best = aoi;
    }
    return best;
  }

  #isLive(aoi: Aoi): boolean {
    return this.#awake.ms - aoi.heardAwakeMs < SILENT_AFTER_MS;
  }

  #forgetUnused(): void {
    for (const [id, aoi] of this.#byId) {
      if (!this.#isLive(aoi) && aoi.viewers === 0 && aoi.reportsOwed === 0) this.#byId.delete(id);
    }
  }
}

function loadOf(aoi: Aoi): number {
  return aoi.viewers + aoi.othersViewers;
}
