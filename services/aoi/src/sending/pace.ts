import type { GameLayout } from '@fraynet/schema';

/** How often a viewer's tiers are chosen. Two entities that run at each other close 2.5 m in this time. */
const CHOICE_MS = 250;
/** That suits a near tier that reaches this far. A narrower one is chosen more often, and a crowded, wider one less. */
const ROOMY_EDGE_M = 7;
const LEAST_CHOICE_SHARE = 0.5;
const MOST_CHOICE_SHARE = 1.3;
const MEMORY_SECONDS = 3;

/** How a tier is slowed: as the share of late sends rises over this range, its interval grows to `stretch` times. */
interface Slowdown {
  readonly fromShare: number;
  readonly toShare: number;
  readonly stretch: number;
}

const FAR: Slowdown = { fromShare: 0.005, toShare: 0.02, stretch: 1.7 };
const MID: Slowdown = { fromShare: 0.04, toShare: 0.1, stretch: 2 };

/**
 * How often the outer tiers are served, in sends. An aoi that is short of CPU slows them down, the far tier first, so
 * that own state and the near tier still go out on nearly every tick.
 */
export class Pace {
  /** The share of recent sends that were late. */
  lateShare = 0;
  farEverySends = 0;
  midEverySends = 0;
  choiceEverySends = 0;
  readonly #layout: GameLayout;

  constructor(layout: GameLayout) {
    this.#layout = layout;
    this.noteSend(false);
  }

  /** A send is late if more than one state was waiting for it. */
  noteSend(isLate: boolean): void {
    const { sendHz, interest } = this.#layout;
    this.lateShare += (Number(isLate) - this.lateShare) / (MEMORY_SECONDS * sendHz);
    this.farEverySends = interest.far.everySends * this.#stretch(FAR);
    this.midEverySends = interest.mid.everySends * this.#stretch(MID);
    this.choiceEverySends = Math.max(1, Math.round(((CHOICE_MS * sendHz) / 1000) * this.#stretch(MID)));
  }

  /** How many sends until the tiers are chosen again, for a viewer whose near tier reaches to this squared distance. */
  sendsToChoice(nearEdgeSquared: number, midLength: number): number {
    const mostShare = midLength < this.#layout.interest.mid.count ? 1 : MOST_CHOICE_SHARE;
    const share = Math.min(mostShare, Math.max(LEAST_CHOICE_SHARE, Math.sqrt(nearEdgeSquared) / ROOMY_EDGE_M));
    return Math.max(1, Math.round(share * this.choiceEverySends)) | 0;
  }

  #stretch({ fromShare, toShare, stretch }: Slowdown): number {
    return 1 + (stretch - 1) * Math.min(1, Math.max(0, (this.lateShare - fromShare) / (toShare - fromShare)));
  }
}
