// One WebSocket client of a gateway: its limits, and when to drop datagrams as UDP would, since TCP would queue them.
import type { Socket } from 'node:net';
import type { Counters } from '@fraynet/telemetry';
import type { Address } from '@fraynet/transport';
import type { WebSocket } from 'ws';

/** The most in Node's own queue, which fills only if a peer answers probes that it has not read. */
const MAX_QUEUED_BYTES = 64 * 1024;
/** The most that a peer may send between two sweeps, which check its limits. A real client sends a tenth of this. */
const MAX_FRAMES = 2000;
const MAX_BYTES = 1024 * 1024;
/** A peer is closed after this many sweeps in which the gateway sent it nothing. A connection gets four keep-alives a second. */
const MAX_IDLE_SWEEPS = 10;
const GOING_AWAY = 1001;
/** A datagram that would wait this much longer than usual is stale, and better lost. */
const MAX_QUEUE_MS = 200;
const PROBE_INTERVAL_MS = 50;
/** The usual round trip until one is measured, and the most that it is ever taken to be. */
const FIRST_RTT_MS = 300;
const MAX_RTT_MS = 1000;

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

  /** Limits are counted in sweeps and not by the clock, so that the gateway's own stall ends no socket. */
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

interface Probe {
  readonly serial: number;
  readonly sentMs: number;
  /** No earlier one was unanswered, so it waited behind next to nothing. */
  readonly wasAlone: boolean;
}

/**
 * Tells when a TCP stream has backed up. Node sees only its own queue, which stays empty while the kernel's, or a
 * proxy's, fills with minutes of a game's data. A probe that travels in the stream waits behind all of those.
 */
export class SendWindow {
  /** Oldest first. None is added while the stream is backed up, which bounds them. */
  readonly #probes: Probe[] = [];
  #usualRttMs = FIRST_RTT_MS;
  #serial = 0;
  #probedMs = -Infinity;

  isBackedUp(nowMs: number): boolean {
    return this.#probes.length > 0 && nowMs - this.#probes[0].sentMs > this.#usualRttMs + MAX_QUEUE_MS;
  }

  /** Call after sending. Returns the serial of the probe to send next, if one is due. */
  probe(nowMs: number): number | undefined {
    if (nowMs - this.#probedMs < PROBE_INTERVAL_MS) return undefined;
    this.#probedMs = nowMs;
    this.#probes.push({ serial: ++this.#serial, sentMs: nowMs, wasAlone: this.#probes.length === 0 });
    return this.#serial;
  }

  /** An answer also covers all earlier probes, as a peer need answer only the newest. */
  answer(serial: number, nowMs: number): void {
    const index = this.#probes.findIndex((probe) => probe.serial === serial);
    if (index < 0) return;
    const { sentMs, wasAlone } = this.#probes[index];
    this.#probes.splice(0, index + 1);
    const rttMs = nowMs - sentMs;
    // If probes that travel alone stay slow, the route has become longer, so the usual time rises step by step.
    const ceilingMs = wasAlone ? Math.min(MAX_RTT_MS, this.#usualRttMs + MAX_QUEUE_MS / 2) : this.#usualRttMs;
    this.#usualRttMs = Math.min(rttMs, ceilingMs);
  }
}
