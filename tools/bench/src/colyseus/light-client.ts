import { randomBytes } from 'node:crypto';
import { Agent, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { json } from 'node:stream/consumers';
import { Protocol } from '@colyseus/core';
import { LOOPBACK } from '../baseline-link.ts';
import { FrameReader, type FrameListener } from './frame-reader.ts';
import { INPUT_BYTES, INPUT_TYPE, ROOM, writeInput, type Input } from './wire.ts';

const BINARY_FRAME = 0x82;
const MASKED = 0x80;
/** Not zeros, which would spare the server the unmasking that a browser's frames need. */
const MASK = [0x5a, 0xc3, 0x96, 0x3c];
const PAYLOAD_AT = 2 + MASK.length;
const END_OF_HEADERS = '\r\n\r\n';

/** Every socket reads into this one, so receiving allocates nothing. */
const inbox = Buffer.alloc(256 * 1024);
const agent = new Agent({ keepAlive: true });

interface Seat {
  readonly processId: string;
  readonly roomId: string;
  readonly sessionId?: string;
}

/** Speaks Colyseus's protocol on a bare socket, so that a thousand of them leave the server its core. */
export class LightClient {
  readonly #socket: Socket;
  readonly #input = Uint8Array.of(Protocol.ROOM_DATA_BYTES, INPUT_TYPE, ...new Uint8Array(INPUT_BYTES));

  private constructor(socket: Socket) {
    this.#socket = socket;
  }

  /** Resolves once the room has sent its state. A connection that ends later is a fault that ends the process. */
  static async join(
    port: number,
    number: number,
    listener: FrameListener,
    keepsPayloads: boolean,
  ): Promise<LightClient> {
    const { processId, roomId, sessionId } = await reserveSeat(port, number);
    if (sessionId === undefined) throw new Error(`Colyseus gave client ${number} no seat`);
    return new Promise((resolve) => {
      const onMessage: FrameListener['onMessage'] = (code, wireBytes, payload) => {
        if (code === Protocol.JOIN_ROOM) client.#send(Uint8Array.of(Protocol.JOIN_ROOM));
        else if (code === Protocol.ROOM_STATE) resolve(client);
        listener.onMessage(code, wireBytes, payload);
      };
      const reader = new FrameReader({ onMessage }, keepsPayloads);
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

function reserveSeat(port: number, number: number): Promise<Seat> {
  const headers = { 'content-type': 'application/json' };
  return new Promise((resolve, reject) => {
    request({ host: LOOPBACK, port, path: `/matchmake/join/${ROOM}`, method: 'POST', headers, agent }, (response) =>
      resolve(json(response) as Promise<Seat>),
    )
      .on('error', reject)
      .end(JSON.stringify({ number }));
  });
}
