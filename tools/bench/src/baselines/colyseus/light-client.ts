// A client of Colyseus that costs as little as can be.
import { randomBytes } from 'node:crypto';
import { Agent, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { Protocol } from '@colyseus/core';
import { LOOPBACK } from '../baseline.ts';
import { INPUT_BYTES, INPUT_TYPE, ROOM, writeInput, type Input } from './protocol.ts';

const BINARY_FRAME = 0x82;
const MASKED = 0x80;
/** Not zeros, which would spare the server the unmasking that a browser's frames need. */
const MASK = [0x5a, 0xc3, 0x96, 0x3c];
const PAYLOAD_AT = 2 + MASK.length;
const END_OF_HEADERS = '\r\n\r\n';
/** IPv4, TCP and its timestamps, and what they leave of an Ethernet frame. Loopback's own segments are far larger. */
const SEGMENT_HEADER_BYTES = 52;
const SEGMENT_BYTES = 1448;
const MAX_HEADER_BYTES = 10;

/** Every socket reads into this one, so receiving allocates nothing. */
const inbox = Buffer.alloc(256 * 1024);
const agent = new Agent({ keepAlive: true });

/** `code` is the message's first byte. `payload` is there if the reader keeps payloads, and lasts for this call. */
export type OnMessage = (code: number, wireBytes: number, payload: Buffer | undefined) => void;

/** What Colyseus calls a seat reservation. */
type Reservation = Readonly<{ processId: string; roomId: string; sessionId?: string }>;

/** Speaks Colyseus's protocol on a bare socket, so that a thousand of them leave the server its core. */
export class LightClient {
  readonly #socket: Socket;
  readonly #input = Uint8Array.of(Protocol.ROOM_DATA_BYTES, INPUT_TYPE, ...new Uint8Array(INPUT_BYTES));

  private constructor(socket: Socket) {
    this.#socket = socket;
  }

  /** Resolves once the room has sent its state. A connection that ends later is a fault that ends the process. */
  static async join(port: number, number: number, onMessage: OnMessage, keepsPayloads: boolean): Promise<LightClient> {
    const { processId, roomId, sessionId } = await reserve(port, number);
    if (sessionId === undefined) throw new Error(`Colyseus gave client ${number} no seat`);
    return new Promise((resolve) => {
      const handle: OnMessage = (code, wireBytes, payload) => {
        if (code === Protocol.JOIN_ROOM) client.#send(Uint8Array.of(Protocol.JOIN_ROOM));
        else if (code === Protocol.ROOM_STATE) resolve(client);
        onMessage(code, wireBytes, payload);
      };
      const reader = new FrameReader(handle, keepsPayloads);
      let response: string | undefined = '';
      const callback = (length: number): boolean => {
        let start = 0;
        if (response !== undefined) {
          const earlier = response.length;
          response += inbox.toString('latin1', 0, length);
          if (!response.includes(END_OF_HEADERS)) return true;
          start = response.indexOf(END_OF_HEADERS) + END_OF_HEADERS.length - earlier;
          response = undefined;
        }
        reader.read(inbox, start, length);
        return true;
      };
      const socket = connect({ host: LOOPBACK, port, noDelay: true, onread: { buffer: inbox, callback } });
      const client = new LightClient(socket);
      socket.on('close', () => {
        throw new Error(`Colyseus closed the connection of client ${number}`);
      });
      const headers = [
        `GET /${processId}/${roomId}?sessionId=${sessionId} HTTP/1.1`,
        `Host: ${LOOPBACK}:${port}`,
        'Connection: Upgrade',
        'Upgrade: websocket',
        'Sec-WebSocket-Version: 13',
        `Sec-WebSocket-Key: ${randomBytes(16).toString('base64')}`,
      ];
      socket.write(headers.join('\r\n') + END_OF_HEADERS);
    });
  }

  sendInput(input: Readonly<Input>): void {
    writeInput(input, this.#input, this.#input.length - INPUT_BYTES);
    this.#send(this.#input);
  }

  #send(message: Uint8Array): void {
    const frame = Buffer.allocUnsafe(PAYLOAD_AT + message.length);
    frame[0] = BINARY_FRAME;
    frame[1] = MASKED | message.length;
    for (let i = 0; i < MASK.length; i++) frame[2 + i] = MASK[i];
    for (let i = 0; i < message.length; i++) frame[PAYLOAD_AT + i] = message[i] ^ MASK[i % MASK.length];
    this.#socket.write(frame);
  }
}

function reserve(port: number, number: number): Promise<Reservation> {
  const headers = { 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    request({ host: LOOPBACK, port, path: `/matchmake/join/${ROOM}`, method: 'POST', headers, agent }, (response) =>
      resolve(json(response) as Promise<Reservation>),
    )
      .on('error', reject)
      .end(JSON.stringify({ number }));
  });
}

/**
 * Finds the unmasked, unfragmented WebSocket frames in a stream. Unlike a library, it can step over a payload without
 * copying it, and a thousand clients of a battle receive 350 MB a second.
 */
export class FrameReader {
  readonly #onMessage: OnMessage;
  readonly #header = Buffer.alloc(MAX_HEADER_BYTES);
  #payload: Buffer | undefined;
  #headerBytes = 0;
  /** Of the payload, or -1 while the header is incomplete. */
  #length = -1;
  #read = 0;
  #code = -1;

  constructor(onMessage: OnMessage, keepsPayloads: boolean) {
    this.#onMessage = onMessage;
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
    this.#onMessage(this.#code, wireBytes, this.#payload?.subarray(0, this.#length));
    this.#headerBytes = this.#read = 0;
    this.#length = this.#code = -1;
  }
}
