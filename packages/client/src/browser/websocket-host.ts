import { formatAddress, PacketType, type Address } from '@fraynet/transport';
import { POLL_MS, type ConnectOptions, type Host, type Wire, type WireEvents } from '../connect/join.ts';

/** The socket of a gateway that the session has left is closed after this. */
const UNUSED_MS = 5000;
/** A timer that is this late has been throttled, and says nothing of how busy the page is. */
const THROTTLED_MS = 500;
/** A few seconds of inputs. With more than this queued a datagram is dropped, as it would only arrive stale. */
const MAX_QUEUED_BYTES = 4096;
/** A socket that has failed is tried again no sooner than this after it was opened. */
const REOPEN_MS = 500;
/** A socket that has been silent for this long is replaced. A resume starts after slightly longer. */
const STUCK_MS = 750;

/** A WebSocket to one gateway that acts as a UDP socket would: it is always there, and loses what it cannot send. */
class GatewaySocket {
  sentMs = 0;
  readonly #url: string;
  readonly #onDatagram: (datagram: Uint8Array) => void;
  #socket: WebSocket | undefined;
  /** The newest request that was sent while the socket was opening. */
  #held: Uint8Array<ArrayBuffer> | undefined;
  #openedMs = -Infinity;
  /** Infinity until this socket has heard anything. */
  #heardMs = Infinity;

  constructor(url: string, onDatagram: (datagram: Uint8Array) => void) {
    this.#url = url;
    this.#onDatagram = onDatagram;
  }

  /** Throws if the browser refuses the URL. */
  send(datagram: Uint8Array<ArrayBuffer>, nowMs: number): void {
    this.sentMs = nowMs;
    // The gateway knows a connection by its socket, so only a new handshake has any use for a new one.
    if (datagram[0] === PacketType.request && this.#isSpent(nowMs)) this.#open(nowMs);
    const socket = this.#socket;
    if (socket?.readyState === WebSocket.CONNECTING && datagram[0] === PacketType.request) this.#held = datagram;
    else if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_QUEUED_BYTES) socket.send(datagram);
  }

  close(): void {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = this.#held = undefined;
  }

  /** After a change of network, TCP takes minutes to give up by itself. */
  #isSpent(nowMs: number): boolean {
    const isClosed = (this.#socket?.readyState ?? WebSocket.CLOSED) > WebSocket.OPEN;
    return isClosed ? nowMs - this.#openedMs >= REOPEN_MS : nowMs - this.#heardMs >= STUCK_MS;
  }

  #open(nowMs: number): void {
    this.close();
    this.#openedMs = nowMs;
    this.#heardMs = Infinity;
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      if (this.#held) socket.send(this.#held);
    };
    socket.onmessage = ({ data }: MessageEvent<unknown>) => {
      if (!(data instanceof ArrayBuffer)) return;
      this.#heardMs = performance.now();
      this.#onDatagram(new Uint8Array(data));
    };
  }
}

class WebSocketWire implements Wire {
  readonly #events: WireEvents;
  readonly #urlOf: (address: string) => string;
  /** By address: those of the token and its spares. */
  readonly #sockets = new Map<string, GatewaySocket>();
  readonly #timer = setInterval(() => this.#onTimer(), POLL_MS);
  #timerMs = performance.now();
  #timerLateMs = 0;
  #isClosed = false;

  constructor(events: WireEvents, urlOf: (address: string) => string) {
    this.#events = events;
    this.#urlOf = urlOf;
    addEventListener('pagehide', this.#onPageHide);
  }

  send(datagram: Uint8Array<ArrayBuffer>, to: Address): void {
    if (this.#isClosed) return;
    try {
      this.#socketFor(to).send(datagram, performance.now());
    } catch (error) {
      // As for ws:// from an https:// page. No retry would mend it, and the core must not be entered from here.
      const detail = `cannot open a WebSocket to ${formatAddress(to)}: ${String(error)}; check the option gatewayUrl`;
      queueMicrotask(() => this.#events.onEnd({ reason: 'no-response', detail }));
    }
  }

  close(): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
    removeEventListener('pagehide', this.#onPageHide);
    for (const socket of this.#sockets.values()) socket.close();
  }

  /** Without a goodbye, the player would stand in the world until its session timed out. */
  readonly #onPageHide = (): void => this.#events.onEnd({ reason: 'left', detail: '' });

  #socketFor(to: Address): GatewaySocket {
    const address = formatAddress(to);
    let socket = this.#sockets.get(address);
    if (socket) return socket;
    socket = new GatewaySocket(this.#urlOf(address), (datagram) => this.#receive(datagram, to));
    this.#sockets.set(address, socket);
    return socket;
  }

  #receive(datagram: Uint8Array, from: Address): void {
    const sinceTimerMs = performance.now() - this.#timerMs;
    // A message waits for a long frame as the timer does, whichever of the two then runs first.
    const blindMs = sinceTimerMs < POLL_MS ? this.#timerLateMs : sinceTimerMs - POLL_MS;
    this.#events.onDatagram(datagram, from, blindMs < THROTTLED_MS ? Math.floor(blindMs) : 0);
    // In a background tab, timers run once a second or once a minute, but messages are never held back.
    if (sinceTimerMs > 2 * POLL_MS) this.#events.onPoll();
  }

  #onTimer(): void {
    const nowMs = performance.now();
    const wasLate = this.#timerLateMs > POLL_MS;
    this.#timerLateMs = Math.max(0, nowMs - this.#timerMs - POLL_MS);
    this.#timerMs = nowMs;
    // After one long frame, the messages that waited behind it go first.
    if (wasLate || this.#timerLateMs <= POLL_MS) this.#events.onPoll();
    for (const [address, socket] of this.#sockets)
      if (nowMs - socket.sentMs > UNUSED_MS && this.#sockets.size > 1 && this.#sockets.delete(address)) socket.close();
  }
}

export function webSocketHost({ gatewayUrl = (address) => `ws://${address}` }: Partial<ConnectOptions> = {}): Host {
  return { nowMs: () => performance.now(), open: (events) => new WebSocketWire(events, gatewayUrl) };
}
