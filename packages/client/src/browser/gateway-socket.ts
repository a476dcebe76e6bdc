import { PacketType } from '@fraynet/transport';

/** Seconds of inputs. Past this a datagram is lost, as it would only arrive stale. */
const MAX_QUEUED_BYTES = 4096;
/** A socket that has failed is tried again no sooner than this after it was opened. */
const REOPEN_MS = 500;
/** Somewhat less than the silence after which a client resumes. */
const STUCK_MS = 750;

/** A WebSocket to one gateway that acts as a UDP socket would: it is always there, and loses what it cannot send. */
export class GatewaySocket {
  sentMs = 0;
  readonly #url: string;
  readonly #onDatagram: (datagram: Uint8Array) => void;
  #socket: WebSocket | undefined;
  /** The newest that was sent while it opened. */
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
