import { LONG_SECONDS, type Counters, type Histogram, type Tally } from '@fraynet/telemetry';
import type { Holdings } from './holdings.ts';
import { KNOWN_TICK, MEMBER_WORDS, NEWCOMER, type TrackedList } from './tracked-list.ts';
import { LAP_IS_OVER, type Viewer } from './viewer.ts';

/** Each viewer's ages are taken on one send in this many, a power of two. */
const SAMPLE_SENDS = 32;

/** What a send's bytes went on. `own` has the headers too, and `events` the despawns. */
const BYTE_USES = ['own', 'events', 'near', 'mid', 'far'] as const;
export type BytesByUse = Record<(typeof BYTE_USES)[number], number>;

/** How fresh the views are, and what their bytes go on. */
export class ViewMetrics {
  readonly #counters: Counters;
  readonly #tickSeconds: number;
  readonly #ages: Record<'near' | 'mid' | 'far', Histogram>;
  readonly #bytes: Tally[];
  #sends = 0;

  constructor(counters: Counters, tickMs: number) {
    const ages = (tier: string): Histogram => counters.histogram('update_age_seconds', LONG_SECONDS, { tier });
    this.#counters = counters;
    this.#tickSeconds = tickMs / 1000;
    this.#ages = { near: ages('near'), mid: ages('mid'), far: ages('far') };
    this.#bytes = BYTE_USES.map((tier) => counters.tally('tier_bytes', { tier }));
  }

  /** Call for the selected viewer before its send. It takes the age of the stalest entity in each tier. */
  sample(viewer: Viewer, { near, mid }: Holdings, tick: number): void {
    if (((viewer.row + this.#sends) & (SAMPLE_SENDS - 1)) !== 0 || !this.#counters.isDetailed) return;
    this.#observe('near', oldestTicks(near, tick));
    this.#observe('mid', oldestTicks(mid, tick));
    if (viewer.farCount === 0 || viewer.lapTick < 0) return;
    // The entity at the cursor had its last turn about a lap ago.
    const lastLapTicks = viewer.farCursor === LAP_IS_OVER ? 0 : viewer.lapTick - viewer.lastLapTick;
    this.#observe('far', Math.max(tick - viewer.lapTick, lastLapTicks));
  }

  /** Takes the send's bytes, and leaves zeros. */
  endSend(bytes: BytesByUse): void {
    this.#sends = (this.#sends + 1) % SAMPLE_SENDS;
    BYTE_USES.forEach((use, index) => {
      this.#bytes[index].count += bytes[use];
      bytes[use] = 0;
    });
  }

  #observe(tier: 'near' | 'mid' | 'far', ticks: number): void {
    if (ticks >= 0) this.#ages[tier].observe(ticks * this.#tickSeconds);
  }
}

/** -1 if no member has had a turn. */
function oldestTicks({ words, start, end }: TrackedList, tick: number): number {
  let oldest = -1;
  for (let at = start; at < end; at += MEMBER_WORDS)
    if ((words[at] & NEWCOMER) === 0) oldest = Math.max(oldest, (tick - words[at + KNOWN_TICK]) | 0);
  return oldest;
}
