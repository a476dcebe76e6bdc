// Issues connect tokens for the least-loaded gateways. It only listens to the bus, so it needs no store and no game.
import { BusCodec, type GatewayBeacon } from '@fraynet/bus';
import { Membership, type Member } from '@fraynet/cluster';
import { ApiError } from '@fraynet/rpc';
import type { Counters, Log } from '@fraynet/telemetry';
import { formatAddress, mintToken, parseAddress, type Address } from '@fraynet/transport';

/** The client tries them in order, so a token outlives a gateway that fills up or dies. */
const GATEWAYS_PER_TOKEN = 4;
/** The most addresses of one gateway. A token has room for 32. */
const MAX_ADDRESSES = 8;
const DEFAULT_EXPIRE_SECONDS = 60;
const NOWHERE = parseAddress('0.0.0.0:0');
/** A token that has not become a connection counts for half as much load after each such time. */
const EXPECTED_HALF_LIFE_MS = 5000;
/** A gateway seems unreachable if this many clients were sent to it, and none has arrived so long after. */
const SUSPICIOUS_TOKENS = 3;
const ARRIVAL_MS = 20_000;

export interface TokenSettings {
  readonly privateKey: Uint8Array;
  readonly protocolId: bigint;
}

interface TokenPorts {
  /** Must be cryptographically secure. */
  readonly random: (length: number) => Uint8Array;
  readonly unixMs: () => number;
  readonly counters: Counters;
  readonly log: Log;
}

export interface TokenRequest {
  readonly account: string;
  readonly data?: Uint8Array;
  readonly expireSeconds?: number;
}

export interface IssuedToken {
  readonly token: Uint8Array;
  readonly gateways: string[];
  readonly expireSeconds: number;
}

interface Gateway extends Member {
  readonly addresses: readonly Address[];
  readonly beacon: GatewayBeacon;
  /** Clients that were sent there and have not arrived. */
  expected: number;
  /** Until it has had a connection: how many tokens have named it first, and when to warn that nobody gets through. */
  unproven: { tokens: number; warnMs: number } | undefined;
}

/** Knows each gateway's load from its beacons, corrected for the tokens that were issued since. */
export class TokenIssuer {
  readonly #settings: TokenSettings;
  readonly #ports: TokenPorts;
  readonly #codec: BusCodec;
  readonly #gateways = new Membership<Gateway>({ maxMembers: 1024, silentAfterMs: 1000 });

  constructor(id: string, settings: TokenSettings, ports: TokenPorts) {
    this.#settings = settings;
    this.#ports = ports;
    this.#codec = new BusCodec(id, { publish: () => undefined, drop: (reason) => ports.counters.drop(reason) });
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#codec.receive(bytes, ({ sender, gatewayBeacon }) => {
      if (gatewayBeacon) this.#hear(sender, gatewayBeacon, nowMs);
    });
  }

  /** Those that would admit a client, starting with the one that has the smallest share of its places taken. */
  openGateways(nowMs: number): Gateway[] {
    const open = this.#gateways.live(nowMs).filter(({ beacon }) => beacon.isOpen);
    return open.sort((a, b) => shareTaken(a) - shareTaken(b));
  }

  /** Returns undefined while no gateway is open. Throws an ApiError for a request that no token can hold. */
  issue(request: TokenRequest, nowMs: number): IssuedToken | undefined {
    const { account, data, expireSeconds = DEFAULT_EXPIRE_SECONDS } = request;
    const chosen = this.openGateways(nowMs).slice(0, GATEWAYS_PER_TOKEN);
    const first = chosen.at(0);
    const addresses = first ? chosen.flatMap((gateway) => gateway.addresses) : [NOWHERE];
    // One is minted even with nowhere to go, so that a wrong request is told what is wrong and not to try again.
    const token = this.#mint({ account, data, expireSeconds, addresses });
    if (!first) return undefined;
    first.expected++;
    if (first.unproven && ++first.unproven.tokens === SUSPICIOUS_TOKENS) first.unproven.warnMs = nowMs + ARRIVAL_MS;
    this.#ports.counters.add('tokens_issued');
    return { token, gateways: addresses.map(formatAddress), expireSeconds };
  }

  #mint(claims: TokenRequest & { addresses: Address[] }): Uint8Array {
    const { random, unixMs, counters } = this.#ports;
    try {
      return mintToken({ ...this.#settings, ...claims, nowUnixSeconds: unixMs() / 1000, random });
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      counters.drop('bad-request');
      throw new ApiError('invalid', error.message);
    }
  }

  #hear(id: string, beacon: GatewayBeacon, nowMs: number): void {
    const { counters } = this.#ports;
    const before = this.#gateways.get(id);
    if (!before) this.#gateways.forgetSilent(nowMs);
    const addresses = reachable(beacon.addresses);
    const gateway: Gateway = { id, heardMs: nowMs, addresses, beacon, expected: 0, unproven: undefined };
    if (beacon.connections === 0) gateway.unproven = before ? before.unproven : { tokens: 0, warnMs: Infinity };
    if (before) {
      const arrived = Math.max(0, beacon.connections - before.beacon.connections);
      const remaining = before.expected * 0.5 ** ((nowMs - before.heardMs) / EXPECTED_HALF_LIFE_MS);
      gateway.expected = Math.max(0, remaining - arrived);
    }
    if (addresses.length === 0) counters.drop('gateway-unreachable');
    else if (!this.#gateways.hear(gateway)) counters.drop('too-many-gateways');
    else this.#warnIfUnreached(gateway, nowMs);
  }

  /** A gateway that advertises a wrong address hears nothing, so only whoever sends clients there can tell. */
  #warnIfUnreached(gateway: Gateway, nowMs: number): void {
    if (!gateway.unproven || nowMs < gateway.unproven.warnMs) return;
    const advertised = gateway.addresses.map(formatAddress).join(', ');
    this.#ports.counters.add('gateways_never_reached');
    this.#ports.log.warn(
      { gateway: gateway.id, tokens: gateway.unproven.tokens },
      `no client has reached the gateway that advertises ${advertised}; check its --advertise, firewall and key`,
    );
    gateway.unproven = { tokens: 0, warnMs: Infinity };
  }
}

function shareTaken({ beacon, expected }: Gateway): number {
  return (beacon.connections + expected) / Math.max(1, beacon.maxConnections);
}

function reachable(texts: readonly string[]): Address[] {
  return texts.slice(0, MAX_ADDRESSES).flatMap((text) => {
    try {
      const address = parseAddress(text);
      return address.port === 0 || address.ip.every((byte) => byte === 0) ? [] : [address];
    } catch {
      return [];
    }
  });
}
