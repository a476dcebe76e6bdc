import {
  formatAddress,
  MAX_TOKEN_SECONDS,
  openRequest,
  readIssuedUnixMs,
  readRequest,
  readUserData,
  requestTag,
  sameAddress,
  TokenBucket,
  type Identity,
  type PacketBatch,
  type PrivateToken,
  type Rate,
  type TokenAead,
} from '@fraynet/transport';
import { bytesToHex } from '@noble/ciphers/utils.js';
import { hashAddress } from '../connections/address-map.ts';
import type { GatewayCoreOptions, GatewayPorts } from '../gateway-options.ts';

/** How far a minter's clock may run ahead before its longest tokens are refused. */
const MINT_SKEW_SECONDS = 5;
/** A claim outlasts any token that passes here, also at a gateway whose clock is most of a minute behind. */
export const CLAIM_TTL_MS = (MAX_TOKEN_SECONDS + 60) * 1000;
/**
 * How long a spare token lasts: a minute under the longest, for hosts whose clocks differ. A spare has no room for when
 * it was minted, so gateways work that out from this, and all of them must agree on it.
 */
export const SPARE_SECONDS = 540;
/** Twice a client's retries. It is per address and port, since any number of players may share an IP address. */
const REQUEST_RATE = { perMs: 0.02, burst: 20 };
/**
 * Addresses can be forged, and a forged token takes about 15 µs to refuse, so this is what holds that work to a sixth
 * of a core. An honest request is then shed as often as any other, and its client asks again ten times a second.
 */
const OPEN_RATE = { perMs: 10, burst: 1000 };
/** How many sources have a rate limit of their own. It must be a power of two. */
export const MAX_SOURCES = 16_384;
const WARN_INTERVAL_MS = 10_000;

export interface ScreenOptions extends Pick<
  GatewayCoreOptions,
  'privateKey' | 'secondKey' | 'protocolId' | 'advertise'
> {
  readonly aead: TokenAead;
  readonly hashSeed: number;
}

/** A token that is authentic and names this gateway. It may yet turn out to have been used. */
export interface OpenedToken {
  readonly token: PrivateToken;
  readonly identity: Identity;
  /** The earliest that the token can have been minted. */
  readonly issuedUnixMs: number;
}

/** Applies the tests that need only the connection request itself, cheapest first, and counts each request that fails. */
export class RequestScreen {
  readonly #options: ScreenOptions;
  readonly #ports: GatewayPorts;
  readonly #sources = new SourceLimiter(REQUEST_RATE);
  readonly #opens = new TokenBucket(OPEN_RATE, -Infinity);
  #warnedAtMs = -Infinity;

  constructor(options: ScreenOptions, ports: GatewayPorts) {
    this.#options = options;
    this.#ports = ports;
  }

  /** Applies the tests that need no cipher, and returns the name under which the token is claimed. */
  keyOf(batch: PacketBatch, row: number, nowMs: number): string | undefined {
    const request = batch.datagram(row);
    const refusal = this.#refuseHeader(request) ?? this.#refuseSource(batch, row, nowMs);
    if (!refusal) return bytesToHex(requestTag(request));
    this.#ports.counters.drop(refusal);
    return undefined;
  }

  /** Opens the token of a request that `keyOf` has passed. */
  open(batch: PacketBatch, row: number, nowMs: number): OpenedToken | undefined {
    if (!this.#opens.take(1, nowMs)) {
      this.#ports.counters.drop('request-overload');
      return undefined;
    }
    const { privateKey, secondKey, aead, advertise } = this.#options;
    const expiresUnixSeconds = readRequest(batch.datagram(row))?.expiresUnixSeconds ?? 0;
    // Opening works in place, and a failure may leave the request spoilt.
    const copy = secondKey && batch.datagram(row).slice();
    const token = openRequest(batch.datagram(row), privateKey, aead) ?? (copy && openRequest(copy, secondKey, aead));
    const identity = token && readUserData(token.userData, token.clientId);
    if (!token || !identity) {
      this.#ports.counters.drop(token ? 'token-user-data' : 'token-forged');
    } else if (token.addresses.some((named) => advertise.some((own) => sameAddress(named, own)))) {
      // A token that does not say when it was minted is taken to be as old as it can be.
      const lifeSeconds = identity.generation > 0 ? SPARE_SECONDS : MAX_TOKEN_SECONDS + MINT_SKEW_SECONDS;
      const issuedUnixMs = readIssuedUnixMs(token.userData) ?? 1000 * (expiresUnixSeconds - lifeSeconds);
      return { token, identity, issuedUnixMs };
    } else {
      this.#ports.counters.drop('token-wrong-address');
      this.#warnOfAddress(token, nowMs);
    }
    return undefined;
  }

  #refuseHeader(request: Uint8Array): string | undefined {
    const header = readRequest(request);
    if (!header) return 'packet-malformed';
    if (header.protocolId !== this.#options.protocolId) return 'token-wrong-protocol';
    const secondsLeft = header.expiresUnixSeconds - this.#ports.unixMs() / 1000;
    if (secondsLeft <= 0) return 'token-expired';
    return secondsLeft > MAX_TOKEN_SECONDS + MINT_SKEW_SECONDS ? 'token-too-long-lived' : undefined;
  }

  #refuseSource(batch: PacketBatch, row: number, nowMs: number): string | undefined {
    const source = hashAddress(this.#options.hashSeed, batch.words, batch.addressAt(row));
    return this.#sources.take(source, nowMs) ? undefined : 'request-rate';
  }

  #warnOfAddress(token: PrivateToken, nowMs: number): void {
    if (nowMs - this.#warnedAtMs < WARN_INTERVAL_MS) return;
    this.#warnedAtMs = nowMs;
    const named = token.addresses.map(formatAddress).join(', ');
    const own = this.#options.advertise.map(formatAddress).join(', ');
    this.#ports.log.warn({}, `a token names ${named}, but this gateway advertises ${own}; set --advertise`);
  }
}

/**
 * A rate limit for each source, in a fixed table, so that a flood from forged addresses allocates nothing. A source
 * takes the place that its hash names, and whoever had it starts afresh, so none is limited for what another has sent.
 */
export class SourceLimiter {
  readonly #costMs: number;
  readonly #burstMs: number;
  readonly #sources = new Int32Array(MAX_SOURCES);
  /** When each has its whole burst again. */
  readonly #restedMs = new Float64Array(MAX_SOURCES).fill(-Infinity);

  constructor({ perMs, burst }: Rate) {
    this.#costMs = 1 / perMs;
    this.#burstMs = burst / perMs;
  }

  /** `source` is a hash of the address. Returns false if it is over its rate. */
  take(source: number, nowMs: number): boolean {
    const place = source & (MAX_SOURCES - 1);
    const owedMs = this.#sources[place] === source ? Math.max(0, this.#restedMs[place] - nowMs) : 0;
    if (owedMs + this.#costMs > this.#burstMs) return false;
    this.#sources[place] = source;
    this.#restedMs[place] = nowMs + owedMs + this.#costMs;
    return true;
  }
}
