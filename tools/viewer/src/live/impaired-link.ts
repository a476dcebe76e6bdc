import type { Host } from '@fraynet/client/browser';

/** The IP and UDP headers. A player's budget counts them for each datagram, so the graph does too. */
const HEADER_BYTES = 28;
/** Past this many delayed datagrams, one more is lost. */
const MAX_IN_TRANSIT = 4096;

/** Stands between the client and its sockets. It counts bytes, and makes the network as bad as the sliders say. */
export class ImpairedLink {
  /**
   * This is added to the round trip, all of it on the way down. A client cannot tell that from half each way, and on
   * the way down, a timer that a long frame has made late can be left out of the ping.
   */
  latencyMs = 0;
  /** Each datagram waits up to this much longer, so they can overtake one another. */
  jitterMs = 0;
  /** The share of datagrams that is lost, in each direction. */
  lossPercent = 0;
  downBytes = 0;
  upBytes = 0;
  #inTransit = 0;

  around(host: Host): Host {
    return {
      nowMs: host.nowMs,
      open: (events) => {
        const wire = host.open({
          ...events,
          onDatagram: (datagram, from, blindMs) => {
            this.#carry(this.latencyMs, (lateMs) => {
              this.downBytes += datagram.length + HEADER_BYTES;
              events.onDatagram(datagram, from, blindMs + lateMs);
            });
          },
        });
        return {
          send: (datagram, to) => {
            this.upBytes += datagram.length + HEADER_BYTES;
            this.#carry(0, () => wire.send(datagram, to));
          },
          close: () => this.#after(this.jitterMs, () => wire.close()),
        };
      },
    };
  }

  #carry(delayMs: number, deliver: (lateMs: number) => void): void {
    if (100 * Math.random() < this.lossPercent || this.#inTransit >= MAX_IN_TRANSIT) return;
    this.#after(delayMs + this.jitterMs * Math.random(), deliver);
  }

  #after(delayMs: number, act: (lateMs: number) => void): void {
    // A background tab's timers would turn any delay into a second.
    if (delayMs === 0 || document.hidden) {
      act(0);
      return;
    }
    const dueMs = performance.now() + delayMs;
    this.#inTransit++;
    setTimeout(() => {
      this.#inTransit--;
      act(Math.max(0, Math.floor(performance.now() - dueMs)));
    }, delayMs);
  }
}
