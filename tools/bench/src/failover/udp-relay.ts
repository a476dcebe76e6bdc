import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import { once } from 'node:events';

const LOOPBACK = '127.0.0.1';
/** Every client's inputs of several ticks, should this process be kept waiting. */
const RECEIVE_BUFFER_BYTES = 2 * 1024 * 1024;

/** A NAT in front of a gateway, on loopback: each client reaches the gateway from a port that the relay has given it. */
export class UdpRelay {
  /** The gateway's. Until it is set, datagrams are lost. */
  targetPort = 0;
  readonly #front = createSocket({ type: 'udp4', recvBufferSize: RECEIVE_BUFFER_BYTES });
  /** By the client's own address and port. */
  readonly #mappings = new Map<string, Socket>();
  /** Mute, but still bound: the kernel could give a freed port back to the same client, whose address would then not change. */
  readonly #retired: Socket[] = [];

  static async open(): Promise<UdpRelay> {
    const relay = new UdpRelay();
    relay.#front.on('message', (datagram, client) => {
      if (relay.targetPort !== 0) relay.#mappingOf(client).send(datagram, relay.targetPort, LOOPBACK);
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
    for (const socket of this.#mappings.values()) this.#retired.push(socket.removeAllListeners('message'));
    this.#mappings.clear();
  }

  close(): void {
    this.changePorts();
    for (const socket of this.#retired) socket.close();
    this.#front.close();
  }

  #mappingOf({ address, port }: RemoteInfo): Socket {
    const key = `${address}:${port}`;
    let socket = this.#mappings.get(key);
    if (socket) return socket;
    socket = createSocket('udp4').bind(0, LOOPBACK);
    socket.on('message', (datagram) => this.#front.send(datagram, port, address));
    this.#mappings.set(key, socket);
    return socket;
  }
}
