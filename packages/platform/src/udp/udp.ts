import type { Address, PacketBatch, PacketCipher } from '@fraynet/transport';
import type { Counters, Log } from '../ports.ts';

/** Any number of UDP sockets that are read and written together: one for a gateway, one per bot for a load test. */
export interface UdpSockets {
  /** Port 0 picks a free one. `socket` is the number that this socket's rows carry in a batch. */
  bind(address: Address): Promise<{ socket: number; address: Address }>;
  /** Reads what is waiting on every socket, calling `onBatch` as often as it takes, up to a bound per call. */
  drain(onBatch: (batch: PacketBatch) => void): void;
  /** Sends every row, and is done with the batch on return. A datagram that cannot be sent is counted. */
  send(batch: PacketBatch): void;
  unbind(socket: number): void;
  close(): Promise<void>;
}

export interface UdpOptions {
  readonly log: Log;
  readonly counters: Counters;
  readonly receiveBufferBytes: number;
}

/** Sockets and the cipher that goes with them. */
export interface UdpPath {
  readonly name: 'native' | 'dgram';
  sockets(options: UdpOptions): UdpSockets;
  cipher(protocolId: bigint): PacketCipher;
}
