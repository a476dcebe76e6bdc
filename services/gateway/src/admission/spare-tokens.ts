import type { GatewayBeacon } from '@fraynet/bus';
import { Membership, type AwakeClock, type Member } from '@fraynet/cluster';
import {
  MAX_TOKEN_ADDRESSES,
  mintToken,
  parseAddress,
  TokenBucket,
  writeNotice,
  type Address,
  type MintOptions,
} from '@fraynet/transport';
import type { Connection } from '../connections/connection.ts';
import type { GatewayPorts } from '../gateway-options.ts';
import { SPARE_SECONDS } from './request-screen.ts';

const OTHER_GATEWAYS = 2;
/** Spares are replaced at this age, long before they expire. */
const REFRESH_MS = 240_000;
/**
 * How often a connection may ask for new spares. A client asks only when it has used some and yet got no new
 * connection, as while the store is away, so this is ample for it and leaves a cheat few to collect.
 */
const RENEWAL_RATE = { perMs: 1 / 30_000, burst: 4 };
/** Spares expire by the wall clock, so they are all replaced if that is set by this much. */
const CLOCK_STEP_MS = 30_000;
/** A client that was told to move and has not is told again. */
const MOVE_AGAIN_MS = 2000;
/** Minting is spread over ticks. */
const CLIENTS_PER_TICK = 16;
/** Each move starts a new view, which is costly for its aoi. So a drain moves 60 clients a second, or all within 10 s. */
const MOVES_PER_MS = 0.06;
const MOVE_ALL_MS = 10_000;
const MOVE_BURST_MS = 200;
const SWEEP_MS = 1000;
/** In a rolling restart, a drain may begin before the gateway that was restarted last has been heard to be open. */
const OPENING_MS = 1000;
const GATEWAYS = { maxMembers: 1024, silentAfterMs: 1000 };

interface OtherGateway extends Member {
  readonly addresses: readonly Address[];
}

/** The spares that a connection was last given. */
interface Given {
  readonly atMs: number;
  /** How far the wall clock was ahead of `atMs`. */
  readonly offsetMs: number;
  /** When they were minted, as a gateway will work it out from their expiry in whole seconds. */
  readonly issuedUnixMs: number;
  /** The other gateways that the spares are for. */
  readonly others: readonly string[];
  /** Whether its client has since asked for new ones. */
  isSpent: boolean;
  readonly renewals: TokenBucket;
}

export type SpareOptions = Pick<MintOptions, 'privateKey' | 'protocolId' | 'aead'> & {
  readonly advertise: readonly Address[];
};

/** Keeps each client supplied with tokens that resume its session, here and at two other gateways. */
export class SpareTokens {
  readonly #options: SpareOptions;
  readonly #ports: GatewayPorts;
  readonly #awake: AwakeClock;
  /** The other gateways that are open, by address, since a token still works after a restart there. */
  readonly #gateways = new Membership<OtherGateway>(GATEWAYS);
  readonly #given = new Map<Connection, Given>();
  readonly #due = new Set<Connection>();
  /** Set once clients are being told to move. */
  #moves: TokenBucket | undefined;
  #sweepMs = 0;
  #hasHeardOthers = false;
  #drainStartMs = Infinity;

  constructor(options: SpareOptions, ports: GatewayPorts, awake: AwakeClock) {
    this.#options = options;
    this.#ports = ports;
    this.#awake = awake;
  }

  /** During a drain: whether clients may have another gateway to move to. One that has since gone silent still counts. */
  get hasOthers(): boolean {
    if (this.#hasHeardOthers && this.#awake.ms < this.#drainStartMs + OPENING_MS) return true;
    return this.#gateways.live(this.#drainStartMs).length > 0;
  }

  /** Takes another gateway's beacon. */
  receiveBeacon({ addresses, isOpen }: GatewayBeacon): void {
    const id = addresses.join();
    this.#hasHeardOthers = true;
    try {
      if (!isOpen || addresses.length === 0) this.#gateways.delete(id);
      else
        this.#gateways.hear({
          id,
          heardMs: this.#awake.ms,
          addresses: this.#gateways.get(id)?.addresses ?? addresses.map((text) => parseAddress(text)),
        });
    } catch {
      this.#ports.counters.drop('bus-malformed');
    }
  }

  /** Call each time that a region accepts the connection. */
  add(connection: Connection): void {
    if (!this.#given.has(connection)) this.#due.add(connection);
  }

  delete(connection: Connection): void {
    this.#given.delete(connection);
    this.#due.delete(connection);
  }

  /** The client has used some, but found this connection still alive. It gets more within a second, if its rate allows. */
  renew(connection: Connection): void {
    const given = this.#given.get(connection);
    if (given) given.isSpent = true;
  }

  /** From now on, clients are told to use their spares. */
  moveAll(): void {
    const perMs = Math.max(MOVES_PER_MS, this.#given.size / MOVE_ALL_MS);
    this.#moves = new TokenBucket({ perMs, burst: perMs * MOVE_BURST_MS }, this.#awake.ms);
    this.#drainStartMs = this.#awake.ms;
    for (const connection of this.#given.keys()) this.#due.add(connection);
  }

  /** Call on each tick. */
  update(silenceSeconds: number): void {
    if (this.#due.size === 0 && this.#awake.ms < this.#sweepMs) return;
    const others = this.#others();
    if (this.#awake.ms >= this.#sweepMs) this.#sweep(others);
    let left = CLIENTS_PER_TICK;
    for (const connection of this.#due) {
      if (this.#moves ? !this.#moves.take(1, this.#awake.ms) : left-- === 0) break;
      this.#due.delete(connection);
      this.#give(connection, others, connection.canTimeOut ? silenceSeconds : -1);
    }
  }

  get #isMoving(): boolean {
    return this.#moves !== undefined;
  }

  #others(): string[] {
    const live = this.#gateways.live(this.#awake.ms);
    return live.map(({ id }) => id).sort();
  }

  /** Spares for a gateway that has gone are replaced only if there is a better one to name. */
  #sweep(others: readonly string[]): void {
    const wanted = Math.min(OTHER_GATEWAYS, others.length);
    const staleMs = this.#awake.ms - (this.#isMoving ? MOVE_AGAIN_MS : REFRESH_MS);
    this.#sweepMs = this.#awake.ms + SWEEP_MS;
    const offsetMs = this.#ports.unixMs() - this.#awake.ms;
    const beganUnixMs = this.#ports.claimsBeganUnixMs?.() ?? -Infinity;
    for (const [connection, given] of this.#given) {
      const lacksSome = wanted > 0 && given.others.filter((key) => others.includes(key)).length < wanted;
      const isMistimed = Math.abs(offsetMs - given.offsetMs) > CLOCK_STEP_MS;
      const mayRenew = given.isSpent && !this.#due.has(connection) && given.renewals.take(1, this.#awake.ms);
      const isTooOld = given.issuedUnixMs < beganUnixMs;
      if (lacksSome || isMistimed || isTooOld || mayRenew || given.atMs < staleMs) this.#due.add(connection);
    }
  }

  #give(connection: Connection, others: readonly string[], timeoutSeconds: number): void {
    const { advertise, ...keys } = this.#options;
    const { route } = connection;
    const { account, session, generation, data } = route.identity;
    const count = Math.min(OTHER_GATEWAYS, others.length);
    const chosen = Array.from({ length: count }, (_, i) => others[(connection.id + i) % others.length]);
    const elsewhere = chosen.map((key) => this.#gateways.get(key)?.addresses ?? advertise);
    // A lone gateway gives two, in case the client's address changes again before it has new ones.
    const here = this.#isMoving ? [] : count === 0 ? [advertise, advertise] : [advertise];
    const resumes = {
      session,
      generation: generation + 1,
      region: route.regionLink?.region ?? 0,
      entity: route.entity,
    };
    const unixMs = this.#ports.unixMs();
    const times = { nowUnixSeconds: unixMs / 1000, expireSeconds: SPARE_SECONDS, timeoutSeconds };
    const claims = { ...keys, ...times, account, data, resumes, random: this.#ports.random };
    const spares = [...here, ...elsewhere].map((all) =>
      mintToken({ ...claims, addresses: all.slice(0, MAX_TOKEN_ADDRESSES) }),
    );
    const isQueued = connection.link.queue(writeNotice({ kind: 'spares', spares, shouldMove: this.#isMoving }), false);
    const atMs = isQueued ? this.#awake.ms : -Infinity;
    const renewals = this.#given.get(connection)?.renewals ?? new TokenBucket(RENEWAL_RATE, this.#awake.ms);
    const clocks = { atMs, offsetMs: unixMs - this.#awake.ms, issuedUnixMs: Math.floor(unixMs / 1000) * 1000 };
    this.#given.set(connection, { ...clocks, others: chosen, isSpent: false, renewals });
  }
}
