import {
  bodyEnd,
  bodyStart,
  Crypto,
  DEFAULT_DATAGRAM_BYTES,
  encryptedType,
  KEEP_ALIVE_MS,
  openRequest,
  PacketOutbox,
  PacketType,
  portableAead,
  portableCipher,
  sealChallenge,
  sendPacket,
  type Address,
  type PacketBatch,
  type PrivateToken,
} from '@fraynet/transport';
import { batchOf, datagramsOf, RecordedLink, type Datagram } from '@fraynet/transport/testing';

export const KEYS = { privateKey: new Uint8Array(32).fill(1), protocolId: 1n };
export const cipher = portableCipher(KEYS.protocolId);

/** A gateway for one client. Like a real one, it keeps only the newest handshake and connection at an address. */
export class FakeGateway {
  readonly address: Address;
  readonly connections: RecordedLink[] = [];
  /** When each token was first shown, by its client id. */
  readonly requestsMs = new Map<bigint, number>();
  state: 'up' | 'down' | 'full' = 'up';
  /** Called for each new connection. */
  onConnection: ((connection: RecordedLink) => void) | undefined;
  readonly #outbox: PacketOutbox;
  #handshake: { token: PrivateToken; challenge: Uint8Array } | undefined;
  readonly #claimed = new Set<bigint>();
  #sequence = 1n << 63n;

  constructor(address: Address, send: (datagram: Datagram) => void) {
    this.address = address;
    const sendBatch = (batch: PacketBatch): void => datagramsOf(batch, address, 0).forEach(send);
    this.#outbox = new PacketOutbox(cipher, sendBatch, 16);
  }

  /** The newest connection. */
  get connection(): RecordedLink | undefined {
    return this.connections.at(-1);
  }

  receive(datagram: Datagram, nowMs: number): void {
    const batch = batchOf([datagram]);
    const type = encryptedType(batch, 0);
    if (type === undefined) this.#receiveRequest(datagram, nowMs);
    else if (this.state === 'down') return;
    else if (type === PacketType.response) this.#receiveResponse(batch, nowMs);
    else this.connection?.take(batch, cipher, nowMs);
  }

  forgetHandshake(): void {
    this.#handshake = undefined;
  }

  update(nowMs: number): void {
    if (this.state !== 'down' && this.connection) {
      const { link, hasHeard } = this.connection;
      link.detectLoss(nowMs);
      const quietMs = nowMs - link.lastSentMs;
      if (quietMs >= KEEP_ALIVE_MS || (!hasHeard && link.sendableBytes > 0)) link.sendKeepAlive(0, 1, nowMs);
      while (link.sendableBytes > 0) link.sendFrames(DEFAULT_DATAGRAM_BYTES, nowMs);
      if (link.ackDue && quietMs >= 50) link.sendFrames(DEFAULT_DATAGRAM_BYTES, nowMs);
    }
    this.#outbox.flush();
  }

  #receiveRequest({ bytes, from }: Datagram, nowMs: number): void {
    const token = openRequest(bytes.slice(), KEYS.privateKey, portableAead);
    if (!token) throw new Error('the client sent a request that does not open');
    const { clientId, userData } = token;
    if (!this.requestsMs.has(clientId)) this.requestsMs.set(clientId, nowMs);
    if (this.state === 'full') this.#reply(from, token, PacketType.denied, new Uint8Array(0));
    if (this.state !== 'up') return;
    if (!this.#claimed.has(clientId)) {
      const challenge = sealChallenge({ sequence: clientId, clientId, userData }, KEYS.privateKey, portableAead);
      this.#handshake = { token, challenge };
      this.#claimed.add(clientId);
    }
    if (this.#handshake?.token.clientId === clientId)
      this.#reply(from, token, PacketType.challenge, this.#handshake.challenge);
  }

  #receiveResponse(batch: PacketBatch, nowMs: number): void {
    if (!this.#handshake) return;
    const { token, challenge } = this.#handshake;
    batch.setKey(0, token.clientToServerKey);
    cipher.open(batch);
    const echo = batch.bytes.subarray(bodyStart(batch, 0), bodyEnd(batch, 0));
    if (batch.crypto(0) !== Crypto.done || echo.some((byte, i) => byte !== challenge[i])) return;
    const keys = { sendKey: token.serverToClientKey, receiveKey: token.clientToServerKey, firstSequence: 0 };
    const connection = new RecordedLink({
      outbox: this.#outbox,
      route: { socket: 0, address: batch.address(0) },
      ...keys,
    });
    this.#handshake = undefined;
    this.connections.push(connection);
    connection.link.sendKeepAlive(0, 1, nowMs);
    this.onConnection?.(connection);
  }

  #reply(address: Address, token: PrivateToken, type: PacketType, body: Uint8Array): void {
    const packet = { type, sequence: this.#sequence++, body };
    sendPacket(this.#outbox, { socket: 0, address }, packet, token.serverToClientKey);
  }
}
