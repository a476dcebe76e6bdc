import { formatAddress, sameAddress, type Address } from '../address.ts';
import type { AckedOptions } from '../link/acked-link.ts';
import { bodyEnd, bodyStart, encryptedType, PacketType, sendPacket } from '../netcode/packet.ts';
import { readToken, requestOf, timeoutMsOf, type PublicToken } from '../netcode/tokens.ts';
import type { PacketBatch, PacketOutbox, Route } from '../packet-batch.ts';
import type { DisconnectReason } from '../reasons.ts';

/*
 *   client                        gateway
 *     | -- request (the token) ---> |     repeated until answered
 *     | <-- challenge, or denied -- |
 *     | -- response (its echo) ---> |     repeated until answered; it proves the client's address
 *     | <-- keep-alive ------------ |     the connection is made
 */
const RETRY_MS = 100;

export interface HandshakeOptions {
  readonly token: Uint8Array;
  readonly outbox: PacketOutbox;
  /** The socket that reaches a family of addresses, or undefined to skip them. */
  readonly socketFor: (family: 4 | 6) => number | undefined;
  /** A family that is known to work, whose addresses go first. */
  readonly family?: 4 | 6 | undefined;
  readonly nowMs: number;
}

interface HandshakeFailure {
  readonly reason: DisconnectReason;
  readonly detail: string;
}

/** The handshake with one of a token's addresses. */
interface Attempt {
  readonly route: Route;
  challenge?: Uint8Array;
  /** When the request, or the response, was first sent. */
  stepStartMs: number;
  nextSendMs: number;
}

/**
 * A client's side of netcode's handshake, with each address of a token in turn. A host may have a socket of a family
 * that leads nowhere, so until one family has answered, silence at an address moves on to the other family.
 */
export class ClientHandshake {
  readonly token: PublicToken;
  /** Set once no address is left. */
  failure: HandshakeFailure | undefined;
  readonly #request: Uint8Array;
  readonly #options: HandshakeOptions;
  readonly #expiresAtMs: number;
  #attempt: Attempt | undefined;
  readonly #untried: Address[];
  #workingFamily: 4 | 6 | undefined;
  /** The sequence carries on from one address to the next, because they share a key and a sequence is a nonce. */
  #sequence = 0;

  /** Throws `InvalidTokenError`. */
  constructor(options: HandshakeOptions) {
    const { token, family, nowMs } = (this.#options = options);
    this.token = readToken(token);
    this.#untried = [...this.token.addresses];
    this.#workingFamily = family;
    this.#request = requestOf(token);
    this.#expiresAtMs = nowMs + 1000 * (this.token.expiresUnixSeconds - this.token.createdUnixSeconds);
  }

  /** Whether a row comes from the address that is being tried. */
  isFromServer(batch: PacketBatch, row: number): boolean {
    return this.#attempt !== undefined && sameAddress(batch.address(row), this.#attempt.route.address);
  }

  get isChallenged(): boolean {
    return this.#attempt?.challenge !== undefined;
  }

  /** Whether a packet of this type would move the handshake on. */
  awaits(type: PacketType): boolean {
    return (
      type === PacketType.denied || type === (this.#attempt?.challenge ? PacketType.keepAlive : PacketType.challenge)
    );
  }

  update(nowMs: number): void {
    if (this.failure) return;
    if (nowMs >= this.#expiresAtMs) {
      this.#fail({ reason: 'token-expired', detail: 'the token expired before a gateway accepted it' });
    } else if (!this.#attempt) {
      this.#tryNext({ reason: 'no-response', detail: 'the token names no address of a family in use here' }, nowMs);
    } else if (nowMs - this.#attempt.stepStartMs >= timeoutMsOf(this.token)) {
      const causes =
        'it is unreachable, or the token is used, expired, or made for another key, protocol id or address';
      const detail = `no answer from ${formatAddress(this.#attempt.route.address)}: ${causes}`;
      this.#tryNext({ reason: 'no-response', detail }, nowMs);
    } else if (nowMs >= this.#attempt.nextSendMs) {
      this.#send(this.#attempt, nowMs);
    }
  }

  /** Takes an authentic packet that it `awaits`. The one that completes the handshake yields the connection. */
  receive(batch: PacketBatch, row: number, nowMs: number): AckedOptions | undefined {
    const attempt = this.#attempt;
    if (!attempt) return undefined;
    this.#workingFamily = attempt.route.address.family;
    const type = encryptedType(batch, row);
    if (type === PacketType.keepAlive) return this.#establish(attempt, nowMs);
    if (type === PacketType.denied) {
      const detail = `${formatAddress(attempt.route.address)} is full or not ready`;
      this.#tryNext({ reason: 'denied', detail }, nowMs);
    } else {
      attempt.challenge = batch.bytes.slice(bodyStart(batch, row), bodyEnd(batch, row));
      attempt.stepStartMs = nowMs;
      this.#send(attempt, nowMs);
    }
    return undefined;
  }

  /** The link to a gateway that has been sent a response, and so may count this client as connected. */
  abandon(): AckedOptions | undefined {
    return this.#attempt?.challenge ? this.#establish(this.#attempt, this.#attempt.stepStartMs) : undefined;
  }

  #establish({ route, stepStartMs }: Attempt, nowMs: number): AckedOptions {
    return {
      route,
      sendKey: this.token.clientToServerKey,
      receiveKey: this.token.serverToClientKey,
      firstSequence: this.#sequence,
      rttGuessMs: nowMs - stepStartMs,
    };
  }

  #tryNext(otherwise: HandshakeFailure, nowMs: number): void {
    const silentFamily = this.#attempt?.route.address.family;
    const isLikely = ({ family }: Address): boolean =>
      this.#workingFamily === undefined ? family !== silentFamily : family === this.#workingFamily;
    while (this.#untried.length > 0) {
      const [address] = this.#untried.splice(Math.max(0, this.#untried.findIndex(isLikely)), 1);
      const socket = this.#options.socketFor(address.family);
      if (socket === undefined) continue;
      this.#attempt = { route: { socket, address }, stepStartMs: nowMs, nextSendMs: nowMs };
      this.#send(this.#attempt, nowMs);
      return;
    }
    this.#fail(otherwise);
  }

  #fail(failure: HandshakeFailure): void {
    this.#attempt = undefined;
    this.failure = failure;
  }

  #send(attempt: Attempt, nowMs: number): void {
    const { outbox } = this.#options;
    const { route, challenge } = attempt;
    attempt.nextSendMs = nowMs + RETRY_MS;
    if (challenge) {
      const response = { type: PacketType.response, sequence: BigInt(this.#sequence++), body: challenge };
      sendPacket(outbox, route, response, this.token.clientToServerKey);
    } else {
      const row = outbox.add(route.socket);
      outbox.batch.setAddress(row, route.address);
      outbox.batch.setDatagram(row, this.#request);
    }
  }
}
