import type { ChannelMessage } from '@fraynet/transport';

/** What the core tells the lobby's client. */
export interface LobbySide {
  readonly hasHadRoom: boolean;
  readonly pendingRequests: number;
  /** Throws `MalformedError`. */
  receive(parcel: ChannelMessage, isReliable: boolean): void;
  /** A datagram has been read. */
  observe(): void;
  poll(): void;
  /** Sends the reliable values that are waiting for an earlier write's answer. */
  flushWrites(): void;
  /** The session has moved to another connection. */
  reconnect(): void;
  end(): void;
}
