/** One token that nobody uses means nothing. */
const SUSPICIOUS_TOKENS = 3;
/** Time enough for a client to be handed its token and connect. */
const ARRIVAL_MS = 20_000;

/**
 * Whether clients get through to a gateway. One that advertises an address which does not lead to it hears nothing, so
 * only whoever sends clients there can tell.
 */
export class Reach {
  /** It has had a connection. */
  isProven = false;
  #tokens = 0;
  #dueMs = Infinity;

  /** Call for each token that names the gateway first. */
  noteToken(nowMs: number): void {
    if (++this.#tokens === SUSPICIOUS_TOKENS) this.#dueMs = nowMs + ARRIVAL_MS;
  }

  /** Once it seems that nobody can get through, returns how many have been sent, and starts counting again. */
  takeOverdue(nowMs: number): number {
    if (this.isProven || nowMs < this.#dueMs) return 0;
    const tokens = this.#tokens;
    this.#tokens = 0;
    this.#dueMs = Infinity;
    return tokens;
  }
}
