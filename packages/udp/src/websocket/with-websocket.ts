// Lets browsers reach a gateway: datagrams travel as binary WebSocket messages, one in each.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { errorCode, errorMessage, type Counters } from '@fraynet/telemetry';
import {
  encryptedType,
  formatAddress,
  formatIp,
  PacketBatch,
  PacketType,
  ROW_DATAGRAM_BYTES,
  type Address,
} from '@fraynet/transport';
import { WebSocketServer } from 'ws';
import { MAX_DRAIN_DATAGRAMS, type UdpPath, type UdpSockets } from '../sockets.ts';
import { Peer } from './peer.ts';

/** For port 0: how many free UDP ports to try, until one is free for TCP too. */
const MAX_PORT_TRIES = 32;
/** What a WebSocket's rows carry as their socket. No UDP socket is numbered so high. */
const WEBSOCKET_SOCKET = 2 ** 30;
const BATCH_ROWS = 64;
/** So that one peer cannot fill the queue of all. It is 2 s of a client's datagrams, as TCP delivers after a stall. */
const MAX_WAITING_PER_PEER = 128;
/** How long peers get to close their ends when the gateway stops. */
const CLOSE_MS = 500;

export interface WebSocketLimits {
  /** The gateway's limit. A socket outlasts its connection by some seconds, so twice as many are taken. */
  readonly maxConnections: number;
  /** Sockets whose netcode handshake is not complete. One more ends the oldest. Default 1,024. */
  readonly maxStrangers?: number;
  /** How often limits are checked. Default 1,000. */
  readonly sweepMs?: number;
}

/**
 * Makes a path whose one socket also takes WebSockets, by TCP at the same address and port. Its user sees their
 * messages as datagrams from addresses of their own, and cannot tell the two apart.
 */
export function withWebSocket(path: UdpPath, limits: WebSocketLimits): UdpPath {
  return {
    ...path,
    sockets: (options) => twinSockets(path.sockets(options), new WebSocketListener(limits, options.counters)),
  };
}

function twinSockets(udp: UdpSockets, listener: WebSocketListener): UdpSockets {
  return {
    async bind(address) {
      for (let tries = 1; ; tries++) {
        const bound = await udp.bind(address);
        try {
          await listener.listen(bound.address);
          return bound;
        } catch (error) {
          udp.unbind(bound.socket);
          const isTaken = errorCode(error) === 'EADDRINUSE';
          if (isTaken && address.port === 0 && tries < MAX_PORT_TRIES) continue;
          throw new Error(
            `cannot listen for WebSockets on TCP ${formatAddress(bound.address)}: ` +
              `${isTaken ? 'the port is in use' : errorMessage(error)}; choose another port, or give --websocket off`,
            { cause: error },
          );
        }
      }
    },
    drain(onBatch) {
      udp.drain(onBatch);
      if (listener.isInUse) listener.drain(onBatch);
    },
    send(batch) {
      if (listener.isInUse) listener.takeRows(batch);
      udp.send(batch);
    },
    unbind: (socket) => udp.unbind(socket),
    async close() {
      await Promise.all([udp.close(), listener.close()]);
    },
  };
}

/** The TCP side. Like a UDP socket, it does not keep the process alive. */
class WebSocketListener {
  /** False while there are no peers, so that a gateway without browsers spends nothing on its batches here. */
  isInUse = false;
  readonly #limits: Required<WebSocketLimits>;
  readonly #counters: Counters;
  readonly #server: Server;
  readonly #peers = new Map<number, Peer>();
  /** The peers whose netcode handshake is not complete, oldest first. */
  readonly #strangers = new Set<Peer>();
  readonly #peersBySocket = new WeakMap<Duplex, Peer>();
  readonly #arrivals: { readonly peer: Peer; readonly datagram: Uint8Array }[] = [];
  readonly #unflushed = new Set<Peer>();
  readonly #batch = new PacketBatch(BATCH_ROWS);
  #sweeper: NodeJS.Timeout | undefined;
  #hasSentSinceSweep = false;
  #serial = 0;

  constructor(limits: WebSocketLimits, counters: Counters) {
    this.#limits = { maxStrangers: 1024, sweepMs: 1000, ...limits };
    this.#counters = counters;
    // Origins are not checked: a token is the only credential, and no browser sends one by itself.
    const upgrader = new WebSocketServer({
      noServer: true,
      clientTracking: false,
      perMessageDeflate: false,
      autoPong: false,
      maxPayload: ROW_DATAGRAM_BYTES,
    });
    upgrader.on('wsClientError', (_error, tcp) => this.#peersBySocket.get(tcp)?.end('websocket-malformed'));
    this.#server = createServer({ noDelay: true }, (_request, response) => {
      response.writeHead(426, { connection: 'close' }).end('this is a Fraynet gateway; connect by WebSocket or UDP\n');
    });
    this.#server.on('connection', (tcp) => this.#accept(tcp));
    this.#server.on('clientError', (_error, tcp) => this.#peersBySocket.get(tcp)?.end('websocket-malformed'));
    this.#server.on('upgrade', (request, tcp, head) => {
      upgrader.handleUpgrade(request, tcp, head, (webSocket) => {
        const peer = this.#peersBySocket.get(tcp);
        counters.add('websockets_opened');
        peer?.upgrade(webSocket, (datagram) => this.#enqueue(peer, datagram));
      });
    });
  }

  async listen(address: Address): Promise<void> {
    await once(this.#server.listen(address.port, formatIp(address)), 'listening');
    this.#server.unref().on('error', () => this.#counters.drop('websocket-accept-failed'));
    this.#sweeper = setInterval(() => this.#sweep(), this.#limits.sweepMs).unref();
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    const batch = this.#batch;
    while (this.#arrivals.length > 0) {
      batch.count = 0;
      for (const { peer, datagram } of this.#arrivals.splice(0, batch.capacity)) {
        const row = batch.add(WEBSOCKET_SOCKET);
        batch.setAddress(row, peer.address);
        batch.setDatagram(row, datagram);
        peer.waiting--;
      }
      onBatch(batch);
    }
  }

  /** Sends the rows that are for WebSockets, and leaves the others in the batch, in their order. */
  takeRows(batch: PacketBatch): void {
    const nowMs = performance.now();
    let kept = 0;
    for (let row = 0; row < batch.count; row++) {
      if (batch.socket(row) === WEBSOCKET_SOCKET) this.#send(batch, row, nowMs);
      else batch.moveRow(row, kept++);
    }
    batch.count = kept;
    for (const peer of this.#unflushed) peer.flush();
    this.#unflushed.clear();
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    if (!this.#server.listening) return;
    for (const peer of this.#peers.values()) peer.leave();
    const deadline = setTimeout(() => this.#peers.forEach((peer) => peer.end()), CLOSE_MS);
    await once(this.#server.close(), 'close');
    clearTimeout(deadline);
  }

  #accept(tcp: Socket): void {
    const { maxConnections, maxStrangers } = this.#limits;
    const peer = new Peer(++this.#serial, tcp.unref(), this.#counters);
    this.isInUse = true;
    this.#peers.set(peer.serial, peer);
    this.#strangers.add(peer);
    this.#peersBySocket.set(tcp, peer);
    tcp.on('close', () => this.#forget(peer));
    if (this.#strangers.size <= maxStrangers && this.#peers.size <= 2 * maxConnections + maxStrangers) return;
    // To refuse the newest would let a few silent sockets shut everyone out.
    const [oldest] = this.#strangers;
    this.#forget(oldest);
    oldest.end('websocket-crowded');
  }

  #forget(peer: Peer): void {
    this.#peers.delete(peer.serial);
    this.#strangers.delete(peer);
  }

  #enqueue(peer: Peer, datagram: Buffer): void {
    if (peer.waiting === MAX_WAITING_PER_PEER || this.#arrivals.length === MAX_DRAIN_DATAGRAMS) {
      this.#counters.drop('websocket-receive-overflow');
      return;
    }
    peer.waiting++;
    // A view would keep the whole of its read alive, up to 64 KiB.
    this.#arrivals.push({ peer, datagram: Buffer.from(datagram) });
  }

  #send(batch: PacketBatch, row: number, nowMs: number): void {
    const peer = this.#peers.get(Peer.serialOf(batch.address(row)));
    this.#hasSentSinceSweep = true;
    if (!peer) {
      this.#counters.drop('websocket-closed');
      return;
    }
    const isConnected = (encryptedType(batch, row) ?? PacketType.request) >= PacketType.keepAlive;
    if (isConnected) this.#strangers.delete(peer);
    peer.send(batch.datagram(row), isConnected, nowMs);
    this.#unflushed.add(peer);
  }

  #sweep(): void {
    for (const peer of this.#peers.values()) peer.sweep();
    // The gateway goes on sending to a closed socket until its connection times out.
    this.isInUse = this.#peers.size > 0 || this.#hasSentSinceSweep || this.#arrivals.length > 0;
    this.#hasSentSinceSweep = false;
  }
}
