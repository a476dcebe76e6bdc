import type { RegionMessage, Slice } from './messages.ts';

/** An ack takes up to two ticks to come back on a healthy bus. */
const RESEND_AFTER_SLICES = 4;
/** A slice stops growing here, so that a backlog is spread over ticks. */
const SLICE_BYTES = 512 * 1024;
const EVENT_OVERHEAD_BYTES = 32;

/**
 * One end of a reliable, ordered stream of events, over a bus that may lose messages. Each end sends one slice a tick,
 * and goes back to the last ack when acks stall. The owner bounds it by watching `unackedBytes`.
 */
export abstract class AckedStream<Event> {
  /** What the events that the peer has not acked take up. */
  unackedBytes = 0;
  /** How many events have come from the peer. */
  received = 0;
  readonly #unacked: Event[] = [];
  #acked = 0;
  #sent = 0;
  #slicesSinceAck = 0;

  /** Keeps `event` and its bytes until the peer has them. Returns how many events have been pushed, with this one. */
  push(event: Event): number {
    this.unackedBytes += this.#sizeOf(event);
    return this.#acked + this.#unacked.push(event);
  }

  /** A slice that `isExtra` is sent between two ticks, so it does not count towards the wait for an ack. */
  nextSlice(isExtra = false): Slice<Event> {
    this.#slicesSinceAck = this.#sent === this.#acked ? 0 : this.#slicesSinceAck + Number(!isExtra);
    if (this.#slicesSinceAck >= RESEND_AFTER_SLICES) {
      this.#sent = this.#acked;
      this.#slicesSinceAck = 0;
    }
    const first = this.#sent;
    const from = first - this.#acked;
    let to = from;
    for (let bytes = 0; to < this.#unacked.length && bytes < SLICE_BYTES; to++)
      bytes += this.#sizeOf(this.#unacked[to]);
    this.#sent += to - from;
    return { first, ack: this.received, events: this.#unacked.slice(from, to) };
  }

  /** Takes the peer's slice, and calls `onEvent` for each event that is new and next in order. */
  receive(slice: Slice<Event>, onEvent: (event: Event) => void): void {
    const newlyAcked = slice.ack - this.#acked;
    if (Number.isInteger(newlyAcked) && newlyAcked > 0 && newlyAcked <= this.#unacked.length) {
      for (const event of this.#unacked.splice(0, newlyAcked)) this.unackedBytes -= this.#sizeOf(event);
      this.#acked = slice.ack;
      this.#sent = Math.max(this.#sent, this.#acked);
      this.#slicesSinceAck = 0;
    }
    const known = this.received - slice.first;
    if (!Number.isInteger(known) || known < 0) return;
    for (let i = known; i < slice.events.length; i++) {
      this.received++;
      onEvent(slice.events[i]);
    }
  }

  /** Returns all that another process needs in order to take over this end. */
  save(): Slice<Event> {
    return { first: this.#acked, ack: this.received, events: [...this.#unacked] };
  }

  /** Call only on a new stream. */
  load({ first, ack, events }: Slice<Event>): void {
    this.#acked = this.#sent = first;
    this.received = ack;
    for (const event of events) this.push(event);
  }

  protected abstract payloadBytes(event: Event): number;

  #sizeOf(event: Event): number {
    return EVENT_OVERHEAD_BYTES + this.payloadBytes(event);
  }
}

/** Between two regions. */
export class RegionStream extends AckedStream<RegionMessage> {
  protected payloadBytes(message: RegionMessage): number {
    return regionMessageBytes(message);
  }
}

/** Roughly what the message's body takes up. */
export function regionMessageBytes({ handoff, effect, reliableEvent, taskDone }: RegionMessage): number {
  if (effect) return effect.shape.length + effect.lanes.length;
  if (taskDone) return taskDone.data.length + taskDone.outcome.length;
  return handoff?.contents.length ?? reliableEvent?.lanes.length ?? 0;
}
