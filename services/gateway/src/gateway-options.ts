import type { JoinPieces } from '@fraynet/bus';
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

/** `too-old`: it may have been used before the store's claims began. `unavailable`: the store could not say. */
export type ClaimOutcome = 'claimed' | 'taken' | 'too-old' | 'unavailable';

export interface GatewayPorts {
  /** Must be done with the batch when it returns. */
  send(batch: PacketBatch): void;
  publish(subject: string, bytes: Uint8Array): void;
  /**
   * Atomically records a token as used, for every gateway, until it has expired. `done` may be called at any time.
   * The token was minted no earlier than `issuedUnixMs`.
   */
  claimToken(key: string, done: (outcome: ClaimOutcome) => void, issuedUnixMs: number): void;
  /** Tokens that were minted before this are `too-old`. Default: none is. */
  claimsBeganUnixMs?(): number;
  /** Cryptographically secure. */
  random(length: number): Uint8Array;
  /** The wall clock, which only tokens' expiry depends on. */
  unixMs(): number;
  readonly log: Log;
  readonly counters: Counters;
  readonly tracer?: Tracer;
}
