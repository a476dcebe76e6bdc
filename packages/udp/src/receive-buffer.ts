import type { UdpOptions } from './udp.ts';

const MAX_BUFFER_BYTES = 2 ** 31 - 1;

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
