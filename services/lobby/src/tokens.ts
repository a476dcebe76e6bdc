// Issues connect tokens for the least-loaded gateways. It only listens to the bus, so it needs no store and no game.
import { BEACON_MS, BusCodec, type Bus, type GatewayBeacon } from '@fraynet/bus';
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
const PROMISE_HALF_LIFE_MS = 5000;
/** A gateway seems unreachable if this many clients were sent to it, and none has arrived so long after. */
const SUSPICIOUS_TOKENS = 3;
const ARRIVAL_MS = 20_000;
/** How many beacons a request waits for, while no gateway is known to be open. */
const PATIENCE_BEACONS = 5;
/** Each waiting request holds one of its listener's connections, and the health probes need those too. */
export const MAX_WAITING = 256;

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
  promised: number;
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

  /** Returns undefined while no gateway is open. Throws a RangeError for a request that no token can hold. */
  issue(request: TokenRequest, nowMs: number): IssuedToken | undefined {
    const { account, data, expireSeconds = DEFAULT_EXPIRE_SECONDS } = request;
    const { random, unixMs, counters } = this.#ports;
    const chosen = this.openGateways(nowMs).slice(0, GATEWAYS_PER_TOKEN);
    const first = chosen.at(0);
    const addresses = first ? chosen.flatMap((gateway) => gateway.addresses) : [NOWHERE];
    // One is minted even with nowhere to go, so that a wrong request is told what is wrong and not to try again.
    const claims = { account, data, expireSeconds, addresses };
    const token = mintToken({ ...this.#settings, ...claims, nowUnixSeconds: unixMs() / 1000, random });
    if (!first) return undefined;
    first.promised++;
    if (first.unproven && ++first.unproven.tokens === SUSPICIOUS_TOKENS) first.unproven.warnMs = nowMs + ARRIVAL_MS;
    counters.add('tokens_issued');
    return { token, gateways: addresses.map(formatAddress), expireSeconds };
  }

  #hear(id: string, beacon: GatewayBeacon, nowMs: number): void {
    const { counters } = this.#ports;
    const before = this.#gateways.get(id);
    if (!before) this.#gateways.forgetSilent(nowMs);
    const addresses = reachable(beacon.addresses);
    const gateway: Gateway = { id, heardMs: nowMs, addresses, beacon, promised: 0, unproven: undefined };
    if (beacon.connections === 0) gateway.unproven = before ? before.unproven : { tokens: 0, warnMs: Infinity };
    if (before) {
      const arrived = Math.max(0, beacon.connections - before.beacon.connections);
      const remaining = before.promised * 0.5 ** ((nowMs - before.heardMs) / PROMISE_HALF_LIFE_MS);
      gateway.promised = Math.max(0, remaining - arrived);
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

function shareTaken({ beacon, promised }: Gateway): number {
  return (beacon.connections + promised) / Math.max(1, beacon.maxConnections);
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

interface QueuePorts {
  readonly nowMs: () => number;
  readonly sleep: (ms: number) => Promise<void>;
  readonly bus: Pick<Bus, 'connected'>;
  readonly counters: Counters;
}

/**
 * Holds requests for tokens while no gateway is known to be open, since what the issuer knows can be out of date: a
 * gateway that has just opened says so in its next beacon, and after a stall here the latest beacons lie unread.
 */
export class TokenQueue {
  readonly #issuer: TokenIssuer;
  readonly #ports: QueuePorts;
  #waiting = 0;
  #isDraining = false;

  constructor(issuer: TokenIssuer, ports: QueuePorts) {
    this.#issuer = issuer;
    this.#ports = ports;
  }

  get isEmpty(): boolean {
    return this.#waiting === 0;
  }

  /** Rejects with an ApiError to refuse. */
  async issue(request: TokenRequest): Promise<IssuedToken> {
    const issued = this.#ask(request) ?? ((await this.#gatewayOpens()) ? this.#ask(request) : undefined);
    if (issued) return issued;
    const { bus, counters } = this.#ports;
    counters.drop('no-open-gateway');
    const reason = bus.connected
      ? 'no gateway is open: all are full, draining or down'
      : 'the lobby is cut off from NATS';
    throw new ApiError('unavailable', `${reason}; try again`);
  }

  /** After this no new request waits, and those that are waiting are answered within a beacon. */
  drain(): void {
    this.#isDraining = true;
  }

  #ask(request: TokenRequest): IssuedToken | undefined {
    try {
      return this.#issuer.issue(request, this.#ports.nowMs());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#ports.counters.drop('bad-request');
      throw new ApiError('invalid', error.message);
    }
  }

  /** Waits for a gateway to open. It counts its pauses and reads no clock, since a stall would use up a deadline. */
  async #gatewayOpens(): Promise<boolean> {
    if (this.#waiting === MAX_WAITING) return false;
    const { nowMs, sleep, bus } = this.#ports;
    let isOpen = false;
    this.#waiting++;
    for (let pauses = 0; pauses < PATIENCE_BEACONS && !isOpen && bus.connected && !this.#isDraining; pauses++) {
      await sleep(BEACON_MS);
      isOpen = this.#issuer.openGateways(nowMs()).length > 0;
    }
    this.#waiting--;
    return isOpen;
  }
}
