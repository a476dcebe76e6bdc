/** A datagram that would wait this much longer than usual is stale, and better lost. */
const MAX_QUEUE_MS = 200;
const PROBE_INTERVAL_MS = 50;
/** The usual round trip until one is measured, and the most that it is ever taken to be. */
const FIRST_RTT_MS = 300;
const MAX_RTT_MS = 1000;

interface Probe {
  readonly serial: number;
  readonly sentMs: number;
  /** No earlier one was unanswered, so it waited behind next to nothing. */
  readonly wasAlone: boolean;
}

/**
 * Tells when a TCP stream has backed up. Node sees only its own queue, which stays empty while the kernel's, or a
 * proxy's, fills with minutes of a game's data. A probe that travels in the stream waits behind all of those.
 */
export class SendWindow {
  /** Oldest first. None is added while the stream is backed up, which bounds them. */
  readonly #probes: Probe[] = [];
  #usualRttMs = FIRST_RTT_MS;
  #serial = 0;
  #probedMs = -Infinity;

  isBackedUp(nowMs: number): boolean {
    return this.#probes.length > 0 && nowMs - this.#probes[0].sentMs > this.#usualRttMs + MAX_QUEUE_MS;
  }

  /** Call after sending. Returns the serial of the probe to send next, if one is due. */
  probe(nowMs: number): number | undefined {
    if (nowMs - this.#probedMs < PROBE_INTERVAL_MS) return undefined;
    this.#probedMs = nowMs;
    this.#probes.push({ serial: ++this.#serial, sentMs: nowMs, wasAlone: this.#probes.length === 0 });
    return this.#serial;
  }

  /** It stands for all earlier ones too, as a peer need answer only the newest. */
  answer(serial: number, nowMs: number): void {
    const index = this.#probes.findIndex((probe) => probe.serial === serial);
    if (index < 0) return;
    const { sentMs, wasAlone } = this.#probes[index];
    this.#probes.splice(0, index + 1);
    const rttMs = nowMs - sentMs;
    // Only a longer route can keep slowing those that travel alone, so it is believed by degrees.
    const ceilingMs = wasAlone ? Math.min(MAX_RTT_MS, this.#usualRttMs + MAX_QUEUE_MS / 2) : this.#usualRttMs;
    this.#usualRttMs = Math.min(rttMs, ceilingMs);
  }
}
