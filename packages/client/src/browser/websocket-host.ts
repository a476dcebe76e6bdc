import { formatAddress, type Address } from '@fraynet/transport';
import { POLL_MS, type ConnectOptions, type Host, type Wire, type WireEvents } from '../join.ts';
import { GatewaySocket } from './gateway-socket.ts';

/** The socket of a gateway that the session has left is closed after this. */
const UNUSED_MS = 5000;
/** A timer that is this late has been throttled, and says nothing of how busy the page is. */
const THROTTLED_MS = 500;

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
