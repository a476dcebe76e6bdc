/** Long enough that one lost packet in a second's worth does not read as a bad link. */
const MEMORY_MS = 3000;
/** With fewer packets than this to go by, the rest are taken to have arrived. */
const MIN_PACKETS = 30;

/** The share of recent packets that were lost. */
export class LossMeter {
  #lost = 0;
  #packets = 0;

  get percent(): number {
    return (100 * Math.max(0, this.#lost)) / Math.max(this.#packets, MIN_PACKETS);
  }

  /** `lost` is negative when packets that were missed have come after all. */
  add(lost: number, packets: number, elapsedMs: number): void {
    const kept = Math.exp(-elapsedMs / MEMORY_MS);
    this.#lost = this.#lost * kept + lost;
    this.#packets = this.#packets * kept + packets;
  }
}
