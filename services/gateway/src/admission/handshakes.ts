import { viewOf } from '@fraynet/bus';
import {
  addressWords,
  bodyEnd,
  bodyStart,
  Crypto,
  hasAddress,
  KEY_BYTES,
  openChallenge,
  PacketType,
  sealChallenge,
  sendPacket,
  timeoutMsOf,
  type PacketBatch,
  type PacketOutbox,
  type Route,
  type RowWords,
  type TokenAead,
} from '@fraynet/transport';
import { LRUCache } from 'lru-cache';
import { AddressMap } from '../connections/address-map.ts';
import type { GatewayPorts } from '../gateway-options.ts';
import { RequestScreen, type OpenedToken, type ScreenOptions } from './request-screen.ts';
import { ResumeRate, ResumesUnderWay } from './resume-limits.ts';

export const MAX_HANDSHAKES = 4096;
const MAX_HANDSHAKE_MS = 20_000;
/** Used tokens are remembered so that their retries need not reach the store, which alone can say that one is unused. */
const MAX_SPENT_TOKENS = 16_384;
const NO_BODY = new Uint8Array(0);
const OLD_TOKEN_WARNING_MS = 10_000;

export const CLAIMS_BUCKET = 'token-claims';
const CLAIMED = Uint8Array.of(1);

/** `too-old`: it may have been used before the store's claims began. `unavailable`: the store could not say. */
type ClaimOutcome = 'claimed' | 'taken' | 'too-old' | 'unavailable';

/** Records a token as used, for every gateway, until it has expired. It was minted no earlier than `issuedUnixMs`. */
export function claimToken(
  ports: Pick<GatewayPorts, 'store' | 'claimsBeganUnixMs'>,
  key: string,
  issuedUnixMs: number,
  done: (outcome: ClaimOutcome) => void,
): void {
  ports.store({ op: 'swap', bucket: CLAIMS_BUCKET, key, value: CLAIMED, revision: 0 }, (reply) => {
    if (reply instanceof Error) done('unavailable');
    else if (!reply.revision) done('taken');
    else done(issuedUnixMs >= (ports.claimsBeganUnixMs?.() ?? -Infinity) ? 'claimed' : 'too-old');
  });
}

/** A client that has shown a valid, unused token, and that it receives at its address. */
export interface Admission extends OpenedToken {
  readonly route: Route;
  readonly addressWords: RowWords;
  /** A first guess, which is too long if a challenge or a response was lost. */
  readonly rttMs: number;
}

interface Handshake extends Omit<Admission, 'rttMs'> {
  readonly key: string;
  /** Counts up in the order that requests came. */
  readonly serial: number;
  readonly expiresAtMs: number;
  /** Set once the token is claimed. */
  challenge?: { readonly sequence: bigint; readonly body: Uint8Array; readonly firstSentMs: number };
}

export interface HandshakeHost {
  readonly outbox: PacketOutbox;
  /** Whether the gateway has yet to hear its first zone. Until then it runs no ticks, so it can hold no connection. */
  isStarting(): boolean;
  /** Whether there is a place for one more client, after the handshakes that are under way. */
  hasRoom(opened: OpenedToken): boolean;
  admit(admission: Admission, nowMs: number): void;
}

/**
 * The server's side of netcode's handshake: request, challenge, response. Between the first two, the token is claimed
 * in the store, so that it admits only one connection at any gateway.
 */
export class Handshakes {
  readonly #screen: RequestScreen;
  readonly #aead: TokenAead;
  readonly #ports: GatewayPorts;
  readonly #host: HandshakeHost;
  readonly #byKey = new Map<string, Handshake>();
  /** Only those with a claim, so that replaying a used token cannot displace an address's own handshake. */
  readonly #byAddress: AddressMap<Handshake>;
  readonly #spent = new LRUCache<string, true>({ max: MAX_SPENT_TOKENS });
  readonly #resumeRate = new ResumeRate();
  readonly #resumes = new ResumesUnderWay<Handshake>();
  readonly #outcomes: { handshake: Handshake; outcome: ClaimOutcome }[] = [];
  readonly #challengeKey: Uint8Array;
  #begun = 0;
  #warnedMs = -Infinity;
  #challengeSequence = 0n;
  /**
   * Numbers challenges and denials. They share a token's key with its connection, which counts from 0, and with other
   * gateways' denials. So it starts at random between 2^63 and 2^63 + 2^62.
   */
  #sequence: bigint;

  constructor(options: ScreenOptions, ports: GatewayPorts, host: HandshakeHost) {
    this.#screen = new RequestScreen(options, ports);
    this.#aead = options.aead;
    this.#ports = ports;
    this.#host = host;
    this.#byAddress = new AddressMap(options.hashSeed);
    this.#challengeKey = ports.random(KEY_BYTES);
    this.#sequence = (1n << 63n) + (viewOf(ports.random(8)).getBigUint64(0) >> 2n);
  }

  get size(): number {
    return this.#byKey.size;
  }

  /** Whether the store has answered a claim that `settleClaims` has yet to act on. */
  get hasOutcomes(): boolean {
    return this.#outcomes.length > 0;
  }

  receiveRequest(batch: PacketBatch, row: number, nowMs: number): void {
    const key = this.#screen.keyOf(batch, row, nowMs);
    if (key === undefined) return;
    const known = this.#byKey.get(key);
    if (known && hasAddress(batch, row, known.addressWords)) {
      if (known.challenge) this.#send(known, PacketType.challenge, known.challenge.body);
    } else if (known || this.#spent.has(key)) {
      this.#ports.counters.drop('token-used');
    } else {
      const opened = this.#screen.open(batch, row, nowMs);
      if (opened) this.#begin(key, opened, { socket: batch.socket(row), address: batch.address(row) }, nowMs);
    }
  }

  /** Marks a response to be opened, if its source has been challenged. */
  classifyResponse(batch: PacketBatch, row: number): void {
    const handshake = this.#byAddress.ofRow(batch, row);
    if (handshake) batch.setKey(row, handshake.token.clientToServerKey);
    else this.#ports.counters.drop('packet-unexpected');
  }

  /** Takes a response, after the cipher has tried to decrypt it. */
  receiveResponse(batch: PacketBatch, row: number, nowMs: number): void {
    const handshake = this.#byAddress.ofRow(batch, row);
    if (!handshake?.challenge) {
      this.#ports.counters.drop('packet-unexpected');
      return;
    }
    const body = batch.bytes.subarray(bodyStart(batch, row), bodyEnd(batch, row));
    const echo = batch.crypto(row) === Crypto.done ? openChallenge(body, this.#challengeKey, this.#aead) : undefined;
    // A challenge from any other handshake would prove nothing about this address.
    if (echo?.sequence !== handshake.challenge.sequence) {
      this.#ports.counters.drop('packet-forged');
      return;
    }
    this.#forget(handshake);
    this.#host.admit({ ...handshake, rttMs: nowMs - handshake.challenge.firstSentMs }, nowMs);
  }

  settleClaims(nowMs: number): void {
    if (!this.hasOutcomes) return;
    for (const { handshake, outcome } of this.#outcomes.splice(0)) {
      if (outcome === 'unavailable') this.#resumeRate.refund(handshake.identity);
      else this.#spent.set(handshake.key, true);
      if (this.#byKey.get(handshake.key) !== handshake) continue;
      if (outcome === 'claimed') {
        this.#challenge(handshake, nowMs);
      } else if (outcome === 'too-old') {
        // Its client has most likely done no wrong, and can fetch a new token as soon as it knows.
        this.#forget(handshake);
        this.#ports.counters.drop('token-before-store');
        this.#warnOfOldToken(nowMs);
        this.#deny(handshake);
      } else {
        this.#forget(handshake);
        this.#ports.counters.drop(outcome === 'taken' ? 'token-used' : 'token-store-unavailable');
      }
    }
  }

  expire(nowMs: number): void {
    for (const handshake of this.#byKey.values()) {
      if (nowMs < handshake.expiresAtMs) continue;
      this.#forget(handshake);
      this.#ports.counters.drop('handshake-timed-out');
    }
  }

  /** Denies every handshake that is under way, so that its client tries its token's next address. */
  denyAll(): void {
    for (const handshake of this.#byKey.values()) {
      this.#forget(handshake);
      this.#deny(handshake);
    }
  }

  #begin(key: string, opened: OpenedToken, route: Route, nowMs: number): void {
    // A denial would spend what may be the client's last spare, a moment before this gateway can take it.
    if (opened.identity.generation > 0 && this.#host.isStarting()) {
      this.#ports.counters.drop('resume-early');
      return;
    }
    if (this.#byKey.size >= MAX_HANDSHAKES || !this.#host.hasRoom(opened)) {
      this.#deny({ ...opened, route });
      return;
    }
    // The token is neither claimed nor denied, so its client asks again and gets through once the rate allows.
    if (!this.#resumeRate.take(opened.identity, nowMs)) {
      this.#ports.counters.drop('resume-rate');
      return;
    }
    // A client waits out the token's timeout once for the challenge and once for the keep-alive.
    const expiresAtMs = nowMs + Math.min(2 * timeoutMsOf(opened.token), MAX_HANDSHAKE_MS);
    const handshake = {
      ...opened,
      key,
      serial: this.#begun++,
      route,
      addressWords: addressWords(route.address),
      expiresAtMs,
    };
    this.#byKey.set(key, handshake);
    const oldest = this.#resumes.add(opened.identity, handshake);
    if (oldest) {
      this.#forget(oldest);
      this.#ports.counters.drop('resume-displaced');
    }
    claimToken(this.#ports, key, opened.issuedUnixMs, (outcome) => this.#outcomes.push({ handshake, outcome }));
  }

  #warnOfOldToken(nowMs: number): void {
    if (nowMs < this.#warnedMs + OLD_TOKEN_WARNING_MS) return;
    this.#warnedMs = nowMs;
    this.#ports.log.warn(
      { claimsBeganUnixMs: this.#ports.claimsBeganUnixMs?.() },
      "refused a token that may be older than the store's claims; mint a new one. A backend that writes no issue " +
        'time must give its tokens a lifetime of 600 s for the first ten minutes of a new store',
    );
  }

  #challenge(handshake: Handshake, nowMs: number): void {
    const displaced = this.#byAddress.get(handshake.addressWords);
    // The store may answer in any order, and a client goes on only with the token that it showed last.
    if (displaced && displaced.serial > handshake.serial) {
      this.#forget(handshake);
      return;
    }
    if (displaced) this.#forget(displaced);
    this.#byAddress.add(handshake);
    const { clientId, userData } = handshake.token;
    const sequence = this.#challengeSequence++;
    const body = sealChallenge({ sequence, clientId, userData }, this.#challengeKey, this.#aead);
    handshake.challenge = { sequence, body, firstSentMs: nowMs };
    this.#send(handshake, PacketType.challenge, body);
  }

  #deny(to: Pick<Admission, 'route' | 'token'>): void {
    this.#ports.counters.add('handshakes_denied');
    this.#send(to, PacketType.denied, NO_BODY);
  }

  #forget(handshake: Handshake): void {
    this.#byKey.delete(handshake.key);
    this.#byAddress.delete(handshake);
    this.#resumes.delete(handshake.identity, handshake);
  }

  #send({ route, token }: Pick<Admission, 'route' | 'token'>, type: PacketType, body: Uint8Array): void {
    sendPacket(this.#host.outbox, route, { type, sequence: this.#sequence++, body }, token.serverToClientKey);
  }
}
