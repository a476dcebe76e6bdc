import { SEEN_WINDOW_PACKETS, SeenWindow } from '../seen-window.ts';

/** netcode's replay protection, over 64-bit sequences given as two unsigned halves. */
export class ReplayWindow {
  #seen = new SeenWindow();
  #newestHigh = 0;

  /** Whether the sequence has been seen, or is too old to tell. */
  rejects(low: number, high: number): boolean {
    const age = this.#age(low, high);
    return age >= SEEN_WINDOW_PACKETS || (age >= 0 && this.#seen.has(low));
  }

  /** Records a sequence that `rejects` let through, once its packet has proved authentic. */
  add(low: number, high: number): void {
    const age = this.#age(low, high);
    if (age < 0) this.#newestHigh = high;
    // The low half alone cannot tell a leap this long from a step back.
    if (age <= -(2 ** 31)) this.#seen = new SeenWindow();
    this.#seen.add(low);
  }

  /** Exact when it is small, which is when it matters. */
  #age(low: number, high: number): number {
    return (this.#newestHigh - high) * 2 ** 32 + ((this.#seen.newest >>> 0) - low);
  }
}
