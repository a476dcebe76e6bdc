import type { GameLayout } from '@fraynet/schema';

/** Two entities that run at each other close 2.5 m in this time. */
const RETIER_MS = 250;
/** The strain settles where about one send in fifty stands in for several. */
const STRAIN_PER_LATE_SEND = 0.05;
const RELIEF_PER_SEND = 0.001;
/** At full strain: how many times longer the far tier's interval is, and the others. */
const FAR_STRETCH = 2.2;
const MID_STRETCH = 2;
/** The far tier has given all it can at this strain, and only then does the mid tier begin to. */
const FAR_STRAIN = 0.5;

/**
 * How often the outer tiers are served, in sends. An aoi that is short of CPU slows them down, the far tier first, so
 * that own state and the near tier still go out on every tick.
 */
export class Pace {
  /** From 0, when the game's own rates hold, to 1. */
  strain = 0;
  readonly #layout: GameLayout;

  constructor(layout: GameLayout) {
    this.#layout = layout;
  }

  get farEverySends(): number {
    return this.#layout.interest.far.everySends * (1 + (FAR_STRETCH - 1) * Math.min(1, this.strain / FAR_STRAIN));
  }

  get midEverySends(): number {
    return this.#layout.interest.mid.everySends * this.#midStretch;
  }

  get retierEverySends(): number {
    return Math.max(1, Math.round(((RETIER_MS * this.#layout.sendHz) / 1000) * this.#midStretch));
  }

  /** A send is late if more than one state was waiting for it. */
  noteSend(isLate: boolean): void {
    this.strain = Math.min(1, Math.max(0, this.strain + (isLate ? STRAIN_PER_LATE_SEND : -RELIEF_PER_SEND)));
  }

  get #midStretch(): number {
    return 1 + ((MID_STRETCH - 1) * Math.max(0, this.strain - FAR_STRAIN)) / (1 - FAR_STRAIN);
  }
}
