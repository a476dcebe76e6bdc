// What a gateway's core is given: its settings, and the ports through which it does its I/O.
import type { BusCodec, JoinPieces } from '@fraynet/bus';
import type { AwakeClock } from '@fraynet/cluster';
import type { BucketRequest, StorePort } from '@fraynet/store';
import type { Counters, Log, Tracer } from '@fraynet/telemetry';
import type { Address, PacketBatch, PacketCipher, TokenAead } from '@fraynet/transport';

export const DEFAULT_MAX_CONNECTIONS = 4096;

export interface GatewaySettings {
  readonly privateKey: Uint8Array;
  /** During a rotation, tokens under this key are accepted too. */
  readonly secondKey?: Uint8Array;
  readonly protocolId: bigint;
  /** The most that one client is sent, counting UDP and IP headers. */
  readonly budgetKbit: number;
  /** Default 4,096. */
  readonly maxConnections?: number;
  /** The largest UDP payload sent after the handshake. Default 1,024. */
  readonly maxDatagramBytes?: number;
}

export interface GatewayCoreOptions extends GatewaySettings {
  /** This process's id on the bus. */
  readonly id: string;
  /** A token must name one of these. */
  readonly advertise: readonly Address[];
  readonly cipher: PacketCipher;
  /** Default: the portable one. */
  readonly tokenAead?: TokenAead;
  /** Default: the one in JavaScript. */
  readonly joinPieces?: JoinPieces | undefined;
}

export interface GatewayPorts {
  /** Must be done with the batch when it returns. */
  send(batch: PacketBatch): void;
  readonly publish: (subject: string, bytes: Uint8Array) => void;
  /** A gateway asks only for the swaps that claim tokens; see start-token-claims.ts. */
  readonly store: StorePort<BucketRequest>;
  /** Tokens that were minted before this are refused. Default: none is. */
  claimsBeganUnixMs?(): number;
  /** Cryptographically secure. */
  readonly random: (length: number) => Uint8Array;
  /** The wall clock, which only tokens' expiry depends on. */
  unixMs(): number;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer?: Tracer;
}

/** What the core makes of its ports for its parts. */
export interface GatewayContext extends Pick<GatewayPorts, 'log' | 'counters' | 'tracer'> {
  readonly id: string;
  readonly bus: BusCodec;
  readonly awake: AwakeClock;
}
