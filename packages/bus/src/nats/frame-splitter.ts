/*
 * A NATS server sends lines, of which two sorts are followed by a payload and another CRLF:
 *
 *   MSG  subject sid [reply] bytes
 *   HMSG subject sid [reply] header-bytes bytes
 */
const LINE_FEED = 10;
const CRLF_BYTES = 2;
const SID_WORD = 2;

export interface FrameReceiver {
  /** What takes the payloads of that subscription, or undefined to leave them to `pass`. */
  routeOf(sid: number): ((payload: Uint8Array) => void) | undefined;
  /** Takes all else, as it came. */
  pass(bytes: Uint8Array): void;
}

/** Picks some subscriptions' messages out of what a server sends. Whatever it hands on is a copy. */
export class FrameSplitter {
  readonly #receiver: FrameReceiver;
  /** The start of a line whose end has yet to come. */
  #line = '';
  /** How much is still to come of the present payload and its CRLF. */
  #leftBytes = 0;
  /** Where that goes, unless it is being passed on. */
  #message: { readonly sid: number; readonly bytes: Buffer } | undefined;

  constructor(receiver: FrameReceiver) {
    this.#receiver = receiver;
  }

  /** The chunk may be overwritten once this returns. */
  push(chunk: Buffer): void {
    for (let at = 0; at < chunk.length;)
      at = this.#leftBytes > 0 ? this.#readPayload(chunk, at) : this.#readLine(chunk, at);
  }

  #readLine(chunk: Buffer, at: number): number {
    const feedAt = chunk.indexOf(LINE_FEED, at);
    const end = feedAt < 0 ? chunk.length : feedAt + 1;
    const line = this.#line + chunk.toString('latin1', at, end);
    this.#line = feedAt < 0 ? line : '';
    if (feedAt < 0) return end;
    const isPlain = line.startsWith('MSG ');
    if (isPlain || line.startsWith('HMSG ')) {
      const sid = Number(line.split(' ', SID_WORD + 1)[SID_WORD]);
      this.#leftBytes = parseInt(line.slice(line.lastIndexOf(' ')), 10) + CRLF_BYTES;
      if (isPlain && this.#leftBytes >= CRLF_BYTES && this.#receiver.routeOf(sid))
        this.#message = { sid, bytes: Buffer.allocUnsafe(this.#leftBytes) };
    }
    if (!this.#message) this.#receiver.pass(Buffer.from(line, 'latin1'));
    return end;
  }

  #readPayload(chunk: Buffer, at: number): number {
    const message = this.#message;
    const end = Math.min(chunk.length, at + this.#leftBytes);
    if (message) chunk.copy(message.bytes, message.bytes.length - this.#leftBytes, at, end);
    else this.#receiver.pass(Buffer.from(chunk.subarray(at, end)));
    this.#leftBytes -= end - at;
    if (message && this.#leftBytes === 0) {
      this.#message = undefined;
      // The subscription may have ended while its message was coming.
      this.#receiver.routeOf(message.sid)?.(message.bytes.subarray(0, -CRLF_BYTES));
    }
    return end;
  }
}
