/** UDP over IPv4. */
const HEADER_BYTES = 28;

/** The slowest hop of a link. Datagrams queue for it, and one that would wait over `queueMs` is dropped. */
export class Narrows {
  readonly #kbit: number;
  readonly #queueMs: number;
  #freeMs = 0;

  constructor(kbit: number, queueMs: number) {
    this.#kbit = kbit;
    this.#queueMs = queueMs;
  }

  /** Returns how long a datagram takes to get through, or undefined if it is dropped. */
  pass(bytes: number, nowMs: number): number | undefined {
    if (this.#freeMs - nowMs > this.#queueMs) return undefined;
    this.#freeMs = Math.max(this.#freeMs, nowMs) + (8 * (bytes + HEADER_BYTES)) / this.#kbit;
    return this.#freeMs - nowMs;
  }
}
