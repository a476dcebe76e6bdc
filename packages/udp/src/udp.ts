import type { Counters, Log } from '@fraynet/telemetry';
import type { Address, PacketBatch, PacketCipher } from '@fraynet/transport';

/** The most that one `drain` hands over, so that a flood cannot hold up the tick. */
export const MAX_DRAIN_DATAGRAMS = 16_384;

/**
 * Any number of UDP sockets that are read and written together: one for a gateway, one per bot for a load test.
 * They do not keep the process alive.
 */
export interface UdpSockets {
  /**
   * Port 0 picks a free one, and `::` takes IPv4 too, whose peers are family 4 in both directions.
   * `socket` is the number that this socket's rows carry in a batch: the lowest that is not bound, from 0.
   */
  bind(address: Address): Promise<{ socket: number; address: Address }>;
  /**
   * Gives `count` sockets that reach IPv4 loopback alone, each with an address of its own there. Many share one kernel
   * socket and its buffer, which costs far less CPU. Undefined where that cannot be done.
   */
  bindLoopbackAddresses?(count: number): number[] | undefined;
  /**
   * Reads what is waiting on every socket, calling `onBatch` as often as it takes, up to a bound per call.
   * A datagram that is longer than a row arrives cut to the row's size.
   */
  drain(onBatch: (batch: PacketBatch) => void): void;
  /** Sends every row, and is done with the batch on return. A datagram that cannot be sent is counted. */
  send(batch: PacketBatch): void;
  unbind(socket: number): void;
  close(): Promise<void>;
}

export interface UdpOptions {
  readonly log: Log;
  readonly counters: Counters;
  /** For each socket. The send buffer gets the same, since a tick's output leaves in one burst. */
  readonly receiveBufferBytes: number;
}

/** Does what `joinPieces` of @fraynet/proto does. */
export type NativeJoin = (
  pieces: DataView,
  starts: Int32Array,
  pieceCount: number,
  list: DataView,
  listAt: number,
  listEnd: number,
  target: DataView,
  at: number,
  end: number,
) => boolean;

/** Sockets and the cipher that goes with them. */
export interface UdpPath {
  readonly name: 'native' | 'dgram';
  /** Set when the native path was wanted but cannot be used: why not, and how to build it. */
  readonly fallbackReason?: string;
  sockets(options: UdpOptions): UdpSockets;
  cipher(protocolId: bigint): PacketCipher;
  /** A faster way to fill a datagram with its batch, if the path has one. */
  readonly joinPieces?: NativeJoin;
}
