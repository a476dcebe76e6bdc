// What a UDP path is, and what its two kinds share. The native path calls the C addon once for a batch of datagrams, and
// the dgram path calls node:dgram for each one. Both report the same failures in the same words.
import type { Counters, Log } from '@fraynet/telemetry';
import { formatAddress, formatIp, type Address, type PacketBatch, type PacketCipher } from '@fraynet/transport';

/** The most that one `drain` hands over, so that a flood cannot hold up the tick. */
export const MAX_DRAIN_DATAGRAMS = 16_384;
const MAX_BUFFER_BYTES = 2 ** 31 - 1;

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

/** Does what `joinPieces` of @fraynet/bus does. */
export type NativeJoin = (
  pieces: DataView,
  pieceEnds: DataView,
  rows: DataView,
  target: DataView,
  jobs: Int32Array,
  first: number,
  count: number,
) => number;

/** Sockets and the cipher that goes with them. */
export interface UdpPath {
  readonly name: 'native' | 'dgram';
  /** Set when the native path was wanted but cannot be used: why not, and how to build it. */
  readonly fallbackReason?: string;
  sockets(options: UdpOptions): UdpSockets;
  cipher(protocolId: bigint): PacketCipher;
  /** A faster way to fill datagrams with their batches, if the path has one. */
  readonly joinPieces?: NativeJoin;
}

/** The receive buffer that a set of sockets asks for. The kernel caps it in silence, so it is read back. */
export class ReceiveBuffer {
  readonly bytes: number;
  readonly #log: UdpOptions['log'];
  #warned = false;

  constructor({ receiveBufferBytes, log }: UdpOptions) {
    if (!Number.isInteger(receiveBufferBytes) || receiveBufferBytes < 1 || receiveBufferBytes > MAX_BUFFER_BYTES) {
      throw new RangeError(`the receive buffer must be 1 to ${MAX_BUFFER_BYTES} bytes, not ${receiveBufferBytes}`);
    }
    this.bytes = receiveBufferBytes;
    this.#log = log;
  }

  /** Warns once for the whole set, since every socket meets the same cap. */
  check(reportedBytes: number): void {
    const linux = process.platform === 'linux';
    // Linux reports twice what it granted: the other half is for its own bookkeeping.
    const grantedBytes = linux ? reportedBytes / 2 : reportedBytes;
    if (this.#warned || grantedBytes >= this.bytes) return;
    this.#warned = true;
    const remedy = linux ? `run: sysctl -w net.core.rmem_max=${this.bytes}` : "raise the system's socket buffer limit";
    this.#log.warn(
      { requestedBytes: this.bytes, grantedBytes },
      `the kernel capped the UDP receive buffer, so bursts may be lost; ${remedy}`,
    );
  }
}

const SEND_DROP_REASONS: Partial<Record<string, string>> = {
  EBADF: 'send-unknown-socket',
  EMSGSIZE: 'send-bad-length',
  EINVAL: 'send-bad-address',
  EAFNOSUPPORT: 'send-bad-address',
  EAGAIN: 'send-buffer-full',
  ENOBUFS: 'send-buffer-full',
  ENETUNREACH: 'send-unreachable',
  EHOSTUNREACH: 'send-unreachable',
  ENETDOWN: 'send-unreachable',
  EACCES: 'send-forbidden',
  EPERM: 'send-forbidden',
};

/** Why a datagram was not sent, as a drop reason, from the system's name for the error. */
export function sendDropReason(code = ''): string {
  return SEND_DROP_REASONS[code] ?? 'send-failed';
}

/** The error keeps the system's name for it in `code`. */
export function bindError(address: Address, code: string | undefined): Error {
  const message = `cannot listen on UDP ${formatAddress(address)}: ${explainBind(address, code)}`;
  return Object.assign(new Error(message), { code });
}

export function closedError(address: Address): Error {
  return new Error(`cannot listen on UDP ${formatAddress(address)}: the sockets have been closed`);
}

function explainBind(address: Address, code: string | undefined): string {
  switch (code) {
    case 'EADDRINUSE':
      return address.port === 0
        ? 'no port is free; use fewer sockets, or widen net.ipv4.ip_local_port_range'
        : 'the port is in use; stop the program that has it, or choose another port';
    case 'EADDRNOTAVAIL':
      return `${formatIp(address)} is not an address of this machine; choose one that is, or 0.0.0.0 or :: for all`;
    case 'EACCES':
    case 'EPERM':
      return 'permission denied; choose a port of 1024 or above, or grant CAP_NET_BIND_SERVICE';
    case 'EMFILE':
    case 'ENFILE':
      return 'too many open files; raise the limit with `ulimit -n`, or use fewer sockets';
    case 'EAFNOSUPPORT':
      return `IPv${address.family} is turned off on this machine; choose an address of the other family`;
    default:
      return `the system refused with ${code ?? 'an unknown error'}`;
  }
}
