import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

const LOOPBACK = '127.0.0.1';
/** Every client's inputs of several ticks, should this process be kept waiting. */
const RECEIVE_BUFFER_BYTES = 2 * 1024 * 1024;

/** A NAT in front of a gateway, on loopback: each client reaches the gateway from a port that the relay has given it. */
export class UdpRelay {
  /** The gateway's. Until it is set, datagrams are lost. */
  targetPort = 0;
  readonly #front = createSocket({ type: 'udp4', recvBufferSize: RECEIVE_BUFFER_BYTES });
  /** By the client's own port. */
  readonly #mappings = new Map<number, Socket>();

  static async open(): Promise<UdpRelay> {
    const relay = new UdpRelay();
    relay.#front.on('message', (datagram, { port }) => {
      if (relay.targetPort !== 0) relay.#mappingOf(port).send(datagram, relay.targetPort, LOOPBACK);
    });
    await once(relay.#front.bind(0, LOOPBACK), 'listening');
    return relay;
  }

  /** What the gateway should advertise. */
  get address(): string {
    return `${LOOPBACK}:${this.#front.address().port}`;
  }

  /** Forgets every mapping, so that each client's next datagram leaves from a new port. Nobody is told. */
  changePorts(): void {
    for (const socket of this.#mappings.values()) socket.close();
    this.#mappings.clear();
  }

  close(): void {
    this.changePorts();
    this.#front.close();
  }

  #mappingOf(clientPort: number): Socket {
    let socket = this.#mappings.get(clientPort);
    if (socket) return socket;
    socket = createSocket('udp4').bind(0, LOOPBACK);
    socket.on('message', (datagram) => this.#front.send(datagram, clientPort, LOOPBACK));
    this.#mappings.set(clientPort, socket);
    return socket;
  }
}
