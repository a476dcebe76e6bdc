// A gateway has one acked stream with each region and each channel's service, for the events of its clients' sessions.
// Only the gateway opens one, and it gives each a higher number than the last. Every frame bears the stream's number:
//
//   - A number that the service has not seen ends any earlier stream from that gateway. It opens one only on a frame
//     that starts at the first event, since the service may have acked those events, and then lost the stream.
//   - If the gateway has had an answer on a stream that the service does not know, the service has lost it. It answers
//     with a frame that has no slice, and the gateway starts afresh under a new number.
//   - A frame with an older number is ignored by both.
//
// How long to wait for a silent peer, and what becomes of the sessions on a lost stream, is for each owner to decide.
import { AckedStream } from './acked-stream.ts';
import type { SessionEvent, StreamSlice } from './messages.ts';

const MAX_GATEWAYS = 1024;

/** The fields that an `Uplink`, a `Downlink` and a `ChannelTraffic` have in common. */
export interface StreamFrame {
  readonly stream: number;
  /** Whether the gateway has had an answer on this stream. */
  readonly isOpen?: boolean;
  readonly slice?: StreamSlice | null;
}

export class SessionStream extends AckedStream<SessionEvent> {
  protected payloadBytes({ data, join }: SessionEvent): number {
    return data?.bytes.length ?? join?.data.length ?? 0;
  }
}

/** The gateway's end. */
export class OpenedStream extends SessionStream {
  readonly number: number;
  #isOpen = false;

  constructor(number: number) {
    super();
    this.number = number;
  }

  nextFrame(): Required<StreamFrame> {
    return { stream: this.number, isOpen: this.#isOpen, slice: this.nextSlice() };
  }

  /** Takes an answer that bears this stream's number. Returns false if the service has lost the stream. */
  receiveFrame({ slice }: StreamFrame, onEvent: (event: SessionEvent) => void): boolean {
    this.#isOpen = true;
    if (slice) this.receive(slice, onEvent);
    return Boolean(slice);
  }
}

export class StreamOpener {
  #lastNumber = 0;

  open(): OpenedStream {
    return new OpenedStream(++this.#lastNumber);
  }
}

/** The service's end. Its owner adds what it keeps for the gateway's sessions. */
export interface AcceptedStream {
  readonly gateway: string;
  readonly number: number;
  readonly stream: SessionStream;
}

export interface AcceptorOwner<Link> {
  open(accepted: AcceptedStream): Link;
  /** The gateway has started afresh, so the sessions on this link are lost. */
  onReplaced(link: Link): void;
  /** The stream cannot be served: it was lost here, or else there is no room for another gateway. */
  refuse(gateway: string, number: number, isLost: boolean): void;
}

/** A service's streams with all gateways. */
export class StreamAcceptor<Link extends AcceptedStream> {
  /** By gateway. The owner deletes those that it gives up. */
  readonly links = new Map<string, Link>();
  readonly #owner: AcceptorOwner<Link>;

  constructor(owner: AcceptorOwner<Link>) {
    this.#owner = owner;
  }

  /** Finds or opens the link that a gateway's frame is for. Undefined if the frame is old, early or refused. */
  linkFor(gateway: string, { stream: number, isOpen = false, slice }: StreamFrame): Link | undefined {
    const known = this.links.get(gateway);
    if (known && known.number >= number) return known.number === number ? known : undefined;
    this.links.delete(gateway);
    if (known) this.#owner.onReplaced(known);
    if (isOpen || this.links.size >= MAX_GATEWAYS) {
      this.#owner.refuse(gateway, number, isOpen);
      return undefined;
    }
    if (slice?.first !== 0) return undefined;
    const link = this.#owner.open({ gateway, number, stream: new SessionStream() });
    this.links.set(gateway, link);
    return link;
  }
}
