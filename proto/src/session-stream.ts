import type { SessionEvent, StreamSlice } from './messages.ts';

/** An ack takes up to two ticks to come back on a healthy bus. */
const RESEND_AFTER_SLICES = 4;
/** A slice stops growing here, so that a backlog is spread over ticks. */
const SLICE_BYTES = 512 * 1024;
const EVENT_OVERHEAD_BYTES = 32;

function sizeOf(event: SessionEvent): number {
  return EVENT_OVERHEAD_BYTES + (event.data?.bytes.length ?? event.join?.data.length ?? 0);
}

/**
 * One end of the reliable, ordered stream of session events between a gateway and a zone, over a bus that may lose
 * messages but keeps their order. Each end sends one slice a tick, and goes back to the last ack when acks stall.
 * The owner bounds it by watching `unackedBytes`.
 */
export class SessionStream {
  /** What the events that the peer has not acked take up. */
  unackedBytes = 0;
  readonly #unacked: SessionEvent[] = [];
  #acked = 0;
  #sent = 0;
  #received = 0;
  #slicesSinceAck = 0;

  /** Keeps `event` and its bytes until the peer has them. */
  push(event: SessionEvent): void {
    this.#unacked.push(event);
    this.unackedBytes += sizeOf(event);
  }

  nextSlice(): StreamSlice {
    this.#slicesSinceAck = this.#sent === this.#acked ? 0 : this.#slicesSinceAck + 1;
    if (this.#slicesSinceAck >= RESEND_AFTER_SLICES) {
      this.#sent = this.#acked;
      this.#slicesSinceAck = 0;
    }
    const first = this.#sent;
    const from = first - this.#acked;
    let to = from;
    for (let bytes = 0; to < this.#unacked.length && bytes < SLICE_BYTES; to++) bytes += sizeOf(this.#unacked[to]);
    this.#sent += to - from;
    return { first, ack: this.#received, events: this.#unacked.slice(from, to) };
  }

  /** Takes the peer's slice, and calls `onEvent` for each event that is new and next in order. */
  receive(slice: StreamSlice, onEvent: (event: SessionEvent) => void): void {
    const newlyAcked = slice.ack - this.#acked;
    if (Number.isInteger(newlyAcked) && newlyAcked > 0 && newlyAcked <= this.#unacked.length) {
      for (const event of this.#unacked.splice(0, newlyAcked)) this.unackedBytes -= sizeOf(event);
      this.#acked = slice.ack;
      this.#sent = Math.max(this.#sent, this.#acked);
      this.#slicesSinceAck = 0;
    }
    const known = this.#received - slice.first;
    if (!Number.isInteger(known) || known < 0) return;
    for (const event of slice.events.slice(known)) {
      this.#received++;
      onEvent(event);
    }
  }
}
