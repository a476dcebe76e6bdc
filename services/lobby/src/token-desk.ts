import { BusCodec } from '@fraynet/bus';
import type { Counters, Log } from '@fraynet/telemetry';
import { formatAddress, mintToken, parseAddress } from '@fraynet/transport';
import { GatewayLoads } from './gateway-loads.ts';

/** The client tries them in order, so a token outlives a gateway that fills up or dies. */
const GATEWAYS_PER_TOKEN = 4;
const DEFAULT_EXPIRE_SECONDS = 60;
const NOWHERE = parseAddress('0.0.0.0:0');

export interface TokenSettings {
  readonly privateKey: Uint8Array;
  readonly protocolId: bigint;
}

export interface TokenPorts {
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

/** Issues tokens for the least-loaded gateways. It only listens to the bus. */
export class TokenDesk {
  readonly #settings: TokenSettings;
  readonly #ports: TokenPorts;
  readonly #codec: BusCodec;
  readonly #loads = new GatewayLoads();

  constructor(id: string, settings: TokenSettings, ports: TokenPorts) {
    this.#settings = settings;
    this.#ports = ports;
    this.#codec = new BusCodec(id, { publish: () => undefined, drop: (reason) => ports.counters.drop(reason) });
  }

  receiveBus(bytes: Uint8Array, nowMs: number): void {
    this.#codec.receive(bytes, ({ sender, gatewayBeacon }) => {
      const problem = gatewayBeacon ? this.#loads.hear(sender, gatewayBeacon, nowMs) : undefined;
      if (problem !== undefined) this.#ports.counters.drop(problem);
      else if (gatewayBeacon) this.#checkReach(sender, nowMs);
    });
  }

  openGateways(nowMs: number): number {
    return this.#loads.open(nowMs).length;
  }

  /** Undefined while no gateway is open. Throws a RangeError for a request that no token can hold. */
  issue(
    { account, data, expireSeconds = DEFAULT_EXPIRE_SECONDS }: TokenRequest,
    nowMs: number,
  ): IssuedToken | undefined {
    const { random, unixMs, counters } = this.#ports;
    const chosen = this.#loads.open(nowMs).slice(0, GATEWAYS_PER_TOKEN);
    const addresses = chosen.flatMap((gateway) => gateway.addresses);
    // One is minted even with nowhere to go, so that a wrong request is told what is wrong and not to try again.
    const claims = { account, data, expireSeconds, addresses: chosen.length > 0 ? addresses : [NOWHERE] };
    const token = mintToken({ ...this.#settings, ...claims, nowUnixSeconds: unixMs() / 1000, random });
    if (chosen.length === 0) return undefined;
    chosen[0].promised++;
    chosen[0].reach.noteToken(nowMs);
    counters.add('tokens_issued');
    return { token, gateways: addresses.map(formatAddress), expireSeconds };
  }

  #checkReach(id: string, nowMs: number): void {
    const gateway = this.#loads.get(id);
    const tokens = gateway?.reach.takeOverdue(nowMs);
    if (!gateway || !tokens) return;
    const advertised = gateway.addresses.map(formatAddress).join(', ');
    this.#ports.counters.add('gateways_never_reached');
    this.#ports.log.warn(
      { gateway: id, tokens },
      `no client has reached the gateway that advertises ${advertised}; check its --advertise, firewall and key`,
    );
  }
}
