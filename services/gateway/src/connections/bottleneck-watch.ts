import type { Link } from '@fraynet/transport';

/** On a far link that loses a quarter of its packets, fewer losses in a row than this are only bad luck. */
const UNLUCKY_LOSSES = 8;
/** A client that is alive sends at least twice in this time. */
const ALIVE_MS = 500;

/** Measures how long a client has been alive, yet has acked none of the reliable data that waits for it. */
export class BottleneckWatch {
  readonly #link: Link;
  #deliveries = 0;
  #wasWaiting = false;
  #stuckMs = 0;
  #reviewedMs: number;

  /** All times are on the awake clock. */
  constructor(link: Link, awakeMs: number) {
    this.#link = link;
    this.#reviewedMs = awakeMs;
  }

  /** Returns that time, or 0 if chance may explain it. */
  review(silentMs: number, acksNothing: boolean, awakeMs: number): number {
    const { deliveries, lossesInARow } = this.#link.reliableProgress;
    const isStuck = this.#wasWaiting && deliveries === this.#deliveries && silentMs < ALIVE_MS;
    this.#stuckMs = isStuck ? this.#stuckMs + awakeMs - this.#reviewedMs : 0;
    this.#deliveries = deliveries;
    this.#wasWaiting = this.#link.backlogBytes > 0;
    this.#reviewedMs = awakeMs;
    return acksNothing || lossesInARow >= UNLUCKY_LOSSES ? this.#stuckMs : 0;
  }
}
