import { createSocket, type Socket } from 'node:dgram';
import { performance } from 'node:perf_hooks';
import type { Game } from '@fraynet/schema';
import { formatIp, parseIp, type Address } from '@fraynet/transport';
import type { Client } from '../api/client.ts';
import { join, POLL_MS, type ConnectOptions, type Host, type Wire, type WireEvents } from './join.ts';

interface Outlet {
  readonly socket: Socket;
  sending: number;
}

/** One socket for each family of addresses, made when the first datagram needs it. */
class UdpWire implements Wire {
  readonly #outlets = new Map<number, Outlet>();
  readonly #events: WireEvents;
  readonly #poller: NodeJS.Timeout;
  /**
   * How long the event loop had been busy when the sockets were last drained. A datagram waits only while it is busy.
   */
  #drainedBusyMs = busyMs();
  #isClosing = false;

  constructor(events: WireEvents) {
    this.#events = events;
    this.#poller = setInterval(() => {
      const beforeReadingBusyMs = busyMs();
      setImmediate(() => {
        this.#drainedBusyMs = beforeReadingBusyMs;
        events.onPoll();
      });
    }, POLL_MS);
  }

  send(datagram: Uint8Array, to: Address): void {
    if (this.#isClosing || to.port === 0) return;
    const outlet = this.#outletFor(to.family);
    outlet.sending++;
    outlet.socket.send(datagram, to.port, formatIp(to), () => {
      outlet.sending--;
      this.#closeIfIdle();
    });
  }

  close(): void {
    clearInterval(this.#poller);
    this.#isClosing = true;
    this.#closeIfIdle();
  }

  #closeIfIdle(): void {
    if (!this.#isClosing) return;
    for (const [family, { socket, sending }] of this.#outlets)
      if (sending === 0 && this.#outlets.delete(family)) socket.close();
  }

  #outletFor(family: 4 | 6): Outlet {
    const known = this.#outlets.get(family);
    if (known) return known;
    // Node's own lookup answers in a later turn, which would hold each input back until its frame has been drawn.
    const socket = createSocket({
      type: family === 4 ? 'udp4' : 'udp6',
      lookup: (ip, _options, found) => found(null, ip, family),
    });
    const outlet = { socket, sending: 0 };
    this.#outlets.set(family, outlet);
    // A host without this family fails to bind, and Node never calls back the sends that were waiting for that.
    socket.unref().on('error', ({ syscall }: NodeJS.ErrnoException) => {
      if (syscall === 'bind' && this.#outlets.get(family) === outlet && this.#outlets.delete(family)) socket.close();
    });
    socket.on('message', (datagram, { address, port }) => {
      const blindMs = Math.max(0, Math.floor(busyMs() - this.#drainedBusyMs));
      this.#events.onDatagram(datagram, { ...parseIp(address), port }, blindMs);
    });
    return outlet;
  }
}

const NODE: Host = { nowMs: () => performance.now(), open: (events) => new UdpWire(events) };

/**
 * Joins the world over UDP. Resolves once the player's own entity has arrived, or rejects with a `ConnectError`.
 *
 * @example
 * const client = await connect(game, { token });
 * setInterval(() => client.update(performance.now(), readInput()), 16);
 */
export async function connect<G extends Game>(game: G, options: ConnectOptions): Promise<Client<G>> {
  return (await join(game, options, NODE)).client;
}

/** How long the event loop has spent on anything but waiting. */
function busyMs(): number {
  return performance.now() - performance.nodeTiming.idleTime;
}
