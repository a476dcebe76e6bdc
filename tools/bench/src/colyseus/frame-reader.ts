/** IPv4, TCP and its timestamps, and what they leave of an Ethernet frame. Loopback's own segments are far larger. */
const SEGMENT_HEADER_BYTES = 52;
const SEGMENT_BYTES = 1448;
const MAX_HEADER_BYTES = 10;

export interface FrameListener {
  /** `code` is the first byte of the message. `payload` is there if the reader keeps payloads, and lasts for this call. */
  onMessage(code: number, wireBytes: number, payload: Buffer | undefined): void;
}

/**
 * Finds the unmasked, unfragmented WebSocket frames in a stream. Unlike a library, it can step over a payload without
 * copying it, and a thousand clients of a battle receive 350 MB a second.
 */
export class FrameReader {
  readonly #listener: FrameListener;
  readonly #header = Buffer.alloc(MAX_HEADER_BYTES);
  #payload: Buffer | undefined;
  #headerBytes = 0;
  /** Of the payload, or -1 while the header is incomplete. */
  #length = -1;
  #read = 0;
  #code = -1;

  constructor(listener: FrameListener, keepsPayloads: boolean) {
    this.#listener = listener;
    if (keepsPayloads) this.#payload = Buffer.alloc(0);
  }

  read(bytes: Buffer, start: number, end: number): void {
    for (let at = start; at < end;) {
      if (this.#length < 0) {
        this.#readHeader(bytes[at++]);
      } else {
        const count = Math.min(end - at, this.#length - this.#read);
        if (this.#read === 0) this.#code = bytes[at];
        if (this.#payload) bytes.copy(this.#payload, this.#read, at, at + count);
        this.#read += count;
        at += count;
      }
      if (this.#read === this.#length) this.#finish();
    }
  }

  #readHeader(byte: number): void {
    const header = this.#header;
    header[this.#headerBytes++] = byte;
    const short = header[1];
    if (this.#headerBytes < 2 || this.#headerBytes < (short === 127 ? 10 : short === 126 ? 4 : 2)) return;
    this.#length = short === 127 ? header.readUIntBE(4, 6) : short === 126 ? header.readUInt16BE(2) : short;
    if (this.#payload && this.#payload.length < this.#length) this.#payload = Buffer.alloc(2 * this.#length);
  }

  #finish(): void {
    const frameBytes = this.#headerBytes + this.#length;
    const wireBytes = frameBytes + Math.ceil(frameBytes / SEGMENT_BYTES) * SEGMENT_HEADER_BYTES;
    this.#listener.onMessage(this.#code, wireBytes, this.#payload?.subarray(0, this.#length));
    this.#headerBytes = this.#read = 0;
    this.#length = this.#code = -1;
  }
}
