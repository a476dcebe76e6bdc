// The NATS client connects, authenticates, subscribes and reconnects. But it copies each message twice each way, and hands
// each read through several promises, which is a quarter of what the bus costs a service. So the client is given this
// transport, through which the bus's own messages pass it by. That needs modules which the client does not promise to keep,
// so package.json names one version of it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createConnection, type Socket } from 'node:net';
import type { ConnectionOptions, NatsConnection } from 'nats';
import { NatsConnectionImpl, setTransportFactory } from 'nats/lib/nats-base-client/internal_mod.js';
import { nodeResolveHost, NodeTransport } from 'nats/lib/src/node_transport.js';
import { FrameSplitter } from './frame-splitter.ts';

const READ_BYTES = 256 * 1024;
/** Publishes leave together once the present callback has returned, or as soon as this much is waiting. */
const FLUSH_BYTES = 32 * 1024;

/** By the id of a subscription: what takes its messages, in place of the client's callback. */
type Routes = Map<number, (bytes: Uint8Array) => void>;
type RoutedOptions = ConnectionOptions & { readonly routes?: Routes };

/** One socket to a server. The client makes another for each reconnect. */
class BusTransport extends NodeTransport {
  /** Set once the handshake's first part is over. */
  #splitter: FrameSplitter | undefined;
  #corked: Socket | undefined;

  /** It reads into one buffer, where Node would allocate one for each read. TLS takes the reading over. */
  override async dial({ hostname, port }: { hostname: string; port: number }): Promise<Socket> {
    const buffer = Buffer.allocUnsafeSlow(READ_BYTES);
    const callback = (length: number): boolean => {
      if (this.#splitter) this.#splitter.push(buffer.subarray(0, length));
      else socket.emit('data', Buffer.from(buffer.subarray(0, length)));
      return true;
    };
    const socket = createConnection({ host: hostname, port, noDelay: true, onread: { buffer, callback } });
    await once(socket, 'connect');
    return socket;
  }

  override setupHandlers(): void {
    super.setupHandlers();
    const { routes } = this.options as RoutedOptions;
    const splitter = (this.#splitter = new FrameSplitter({
      routeOf: (sid) => routes?.get(sid),
      pass: (bytes) => {
        this.yields.push(bytes);
        this.signal.resolve();
      },
    }));
    this.socket.removeAllListeners('data').on('data', (chunk: Buffer) => splitter.push(chunk));
    for (const early of this.yields.splice(0)) splitter.push(Buffer.from(early));
  }

  publish(subject: string, bytes: Uint8Array): void {
    const { socket } = this;
    if (!this.#corked) {
      (this.#corked = socket).cork();
      process.nextTick(this.#flush);
    }
    socket.write(`PUB ${subject} ${bytes.length}\r\n`);
    socket.write(bytes);
    socket.write('\r\n');
    if (socket.writableLength >= FLUSH_BYTES) this.#flush();
  }

  readonly #flush = (): void => {
    this.#corked?.uncork();
    this.#corked = undefined;
  };
}

/**
 * A connection of the NATS client, with a shorter way for publishes and for some subscriptions. If other code in the
 * process opens a connection, this one reconnects on the client's usual transport, and its messages then go the long way.
 */
export class BusConnection {
  readonly client: NatsConnection;
  readonly #protocol: NatsConnectionImpl['protocol'];
  readonly #routes: Routes;

  private constructor(client: NatsConnection, routes: Routes) {
    assert(client instanceof NatsConnectionImpl, 'the NATS client makes connections of its own class');
    this.client = client;
    this.#protocol = client.protocol;
    this.#routes = routes;
  }

  static async open(options: ConnectionOptions): Promise<BusConnection> {
    const routed = { ...options, routes: new Map() as Routes };
    setTransportFactory({ factory: () => new BusTransport(), dnsResolveFn: nodeResolveHost });
    return new BusConnection(await NatsConnectionImpl.connect(routed), routed.routes);
  }

  /** Takes ownership of `bytes`. */
  publish(subject: string, bytes: Uint8Array): void {
    const { transport, connected, outbound, info } = this.#protocol;
    const isOpen = connected && transport instanceof BusTransport && !transport.isClosed;
    // What the client has queued, such as a subscription, must not be overtaken. It also refuses what is too large.
    if (isOpen && outbound.size() === 0 && bytes.length <= (info?.max_payload ?? 0)) transport.publish(subject, bytes);
    else this.client.publish(subject, bytes);
  }

  /** Returns the way to unsubscribe. */
  subscribe(subject: string, onMessage: (bytes: Uint8Array) => void, onError: (error: Error) => void): () => void {
    // With a callback the client keeps no queue, which it would not bound.
    const subscription = this.client.subscribe(subject, {
      callback: (error, message) => (error === null ? onMessage(message.data) : onError(error)),
    });
    const sid = subscription.getID();
    this.#routes.set(sid, onMessage);
    return () => {
      this.#routes.delete(sid);
      subscription.unsubscribe();
    };
  }
}
