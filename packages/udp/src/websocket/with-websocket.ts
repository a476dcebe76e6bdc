import { errorCode, errorMessage } from '@fraynet/telemetry';
import { formatAddress, type Address, type PacketBatch } from '@fraynet/transport';
import type { UdpPath, UdpSockets } from '../udp.ts';
import { WebSocketListener, type WebSocketLimits } from './websocket-listener.ts';

/** For port 0: how many free UDP ports to try, until one is free for TCP too. */
const MAX_PORT_TRIES = 32;

/**
 * Makes a path whose one socket also takes WebSockets, by TCP at the same address and port. Its user sees their
 * messages as datagrams from addresses of their own, and cannot tell the two apart.
 */
export function withWebSocket(path: UdpPath, limits: WebSocketLimits): UdpPath {
  return {
    ...path,
    sockets: (options) => new TwinSockets(path.sockets(options), new WebSocketListener(limits, options.counters)),
  };
}

class TwinSockets implements UdpSockets {
  readonly #udp: UdpSockets;
  readonly #listener: WebSocketListener;

  constructor(udp: UdpSockets, listener: WebSocketListener) {
    this.#udp = udp;
    this.#listener = listener;
  }

  async bind(address: Address): Promise<{ socket: number; address: Address }> {
    for (let tries = 1; ; tries++) {
      const bound = await this.#udp.bind(address);
      try {
        await this.#listener.listen(bound.address);
        return bound;
      } catch (error) {
        this.#udp.unbind(bound.socket);
        const isTaken = errorCode(error) === 'EADDRINUSE';
        if (isTaken && address.port === 0 && tries < MAX_PORT_TRIES) continue;
        throw new Error(
          `cannot listen for WebSockets on TCP ${formatAddress(bound.address)}: ` +
            `${isTaken ? 'the port is in use' : errorMessage(error)}; choose another port, or give --websocket off`,
          { cause: error },
        );
      }
    }
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    this.#udp.drain(onBatch);
    if (this.#listener.isInUse) this.#listener.drain(onBatch);
  }

  send(batch: PacketBatch): void {
    if (this.#listener.isInUse) this.#listener.takeRows(batch);
    this.#udp.send(batch);
  }

  unbind(socket: number): void {
    this.#udp.unbind(socket);
  }

  async close(): Promise<void> {
    await Promise.all([this.#udp.close(), this.#listener.close()]);
  }
}
