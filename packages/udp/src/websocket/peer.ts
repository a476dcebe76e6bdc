import type { Socket } from 'node:net';
import type { Counters } from '@fraynet/telemetry';
import type { Address } from '@fraynet/transport';
import type { WebSocket } from 'ws';
import { SendWindow } from './send-window.ts';

/** In Node's own queue, which fills only if a peer answers probes that it has not read. */
const MAX_QUEUED_BYTES = 64 * 1024;
/** Between two sweeps. A client sends a tenth of this at most. */
const MAX_FRAMES = 2000;
const MAX_BYTES = 1024 * 1024;
/** Sweeps in which the gateway has had nothing for it. A connection gets four keep-alives a second. */
const MAX_IDLE_SWEEPS = 10;
const GOING_AWAY = 1001;

/** One TCP connection, from its arrival to its end. */
export class Peer {
  /**
   * What the gateway knows it by: its serial, in an IPv6 multicast address. No datagram can come from one of those, so
   * it is never a UDP peer's.
   */
  readonly address: Address = { family: 6, ip: new Uint8Array(16).fill(0xff, 0, 1), port: 1 };
  readonly serial: number;
  /** Its datagrams that wait for the next drain. */
  waiting = 0;
  readonly #tcp: Socket;
  readonly #counters: Counters;
  readonly #window = new SendWindow();
  #webSocket: WebSocket | undefined;
  #frames = 0;
  #sweptBytes = 0;
  #idleSweeps = 0;

  constructor(serial: number, tcp: Socket, counters: Counters) {
    this.serial = serial;
    this.#tcp = tcp;
    this.#counters = counters;
    new DataView(this.address.ip.buffer).setFloat64(8, serial);
  }

  static serialOf({ ip }: Address): number {
    return new DataView(ip.buffer, ip.byteOffset).getFloat64(8);
  }

  upgrade(webSocket: WebSocket, onDatagram: (datagram: Buffer) => void): void {
    this.#webSocket = webSocket;
    this.#tcp.on('data', () => {
      if (this.#tcp.bytesRead - this.#sweptBytes > MAX_BYTES) this.end('websocket-flooding');
    });
    webSocket.on('error', () => this.end('websocket-malformed'));
    webSocket.on('ping', () => this.#admitFrame());
    webSocket.on('pong', (data) => {
      if (this.#admitFrame()) this.#window.answer(Number(data.toString()), performance.now());
    });
    webSocket.on('message', (data, isBinary) => {
      if (!this.#admitFrame()) return;
      if (isBinary) onDatagram(data as Buffer);
      else this.end('websocket-malformed');
    });
  }

  /** Sends a copy, or drops it. `isConnected` is for one that the gateway sends only after a handshake. */
  send(datagram: Uint8Array, isConnected: boolean, nowMs: number): void {
    const webSocket = this.#webSocket;
    if (!webSocket) return;
    if (isConnected) this.#idleSweeps = 0;
    if (this.#window.isBackedUp(nowMs) || webSocket.bufferedAmount > MAX_QUEUED_BYTES) {
      this.#counters.drop('websocket-backed-up');
      return;
    }
    // The datagrams of one tick then leave in one write.
    if (this.#tcp.writableCorked === 0) this.#tcp.cork();
    webSocket.send(Buffer.from(datagram));
    const serial = this.#window.probe(nowMs);
    if (serial !== undefined) webSocket.ping(String(serial));
  }

  flush(): void {
    this.#tcp.uncork();
  }

  /** Counted in sweeps and not by the clock, so that the gateway's own stall ends no socket. */
  sweep(): void {
    this.#frames = 0;
    this.#sweptBytes = this.#tcp.bytesRead;
    if (++this.#idleSweeps > MAX_IDLE_SWEEPS) this.end('websocket-idle');
  }

  /** To destroy a socket with unread input would reset it, and the peer could lose the datagrams that say goodbye. */
  leave(): void {
    if (this.#webSocket) this.#webSocket.close(GOING_AWAY);
    else this.end();
  }

  end(dropReason?: string): void {
    if (this.#tcp.destroyed) return;
    if (dropReason !== undefined) this.#counters.drop(dropReason);
    this.#tcp.destroy();
  }

  #admitFrame(): boolean {
    if (++this.#frames > MAX_FRAMES) this.end('websocket-flooding');
    return this.#frames <= MAX_FRAMES;
  }
}
