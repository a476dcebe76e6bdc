import { ClientCore, gameClient, type Client, type Disconnect } from '@fraynet/client';
import type { Game, Input, Random } from '@fraynet/schema';
import {
  bodyEnd,
  bodyStart,
  Crypto,
  encryptedType,
  PacketBatch,
  PacketOutbox,
  PacketType,
  type Address,
  type Limits,
  type PacketCipher,
} from '@fraynet/transport';
import { CLEAN, Frame, type Faults } from '@fraynet/transport/testing';
import type { Scheduler } from './virtual-bus.ts';

export interface PlayerOptions<G extends Game> {
  /** Default: a new one. */
  readonly account?: string;
  readonly data?: Uint8Array;
  /** In place of a new one. */
  readonly token?: Uint8Array;
  /** Which gateway; by default they take turns. */
  readonly gateway?: number;
  /** The client's own idea of the game, if that is to differ from the server's. */
  readonly game?: Game;
  /** Asked on each frame. Without it, the client is never updated. */
  readonly input?: (client: Client<G>) => Input<G>;
  /** Called when the player is in the world, before its first frame. */
  readonly onJoin?: (client: Client<G>) => void;
  readonly link?: Faults;
  /** The share of overflow datagrams to lose, on top of the link's losses. */
  readonly overflowLoss?: number;
  /** Default 16. */
  readonly frameMs?: number;
  readonly isLight?: boolean;
  readonly limits?: Limits;
  /** Whether it fills `sent` and `received`, which grow without limit. Default true. */
  readonly listsDatagrams?: boolean;
}

interface PlayerWiring {
  readonly game: Game;
  readonly account: string;
  readonly token: Uint8Array;
  readonly address: Address;
  readonly cipher: PacketCipher;
  readonly scheduler: Scheduler;
  readonly random: Random;
  /** Hands a datagram to the gateway at `to`. */
  deliver(datagram: Uint8Array, from: Address, to: Address): void;
}

/** Of UDP over IPv4. */
const HEADER_BYTES = 28;

const batch = new PacketBatch(1);

/** A client, the game loop around it, and its link to the gateways. */
export class VirtualPlayer<G extends Game> {
  readonly core: ClientCore;
  readonly account: string;
  /** Where its datagrams come from. Those sent to an earlier address are lost. */
  address: Address;
  link: Faults;
  /** What datagrams to it must get through, and whether they are all lost, on top of what `link` does. */
  bottleneck: Bottleneck | undefined;
  isDeaf = false;
  /** How long each frame blocks the event loop, so that datagrams wait. */
  blockMs = 0;
  input: PlayerOptions<G>['input'];
  frameMs: number;
  /** How fast the client's clock runs. */
  clockRate = 1;
  overflowLoss: number;
  /** Sees each datagram from the server, decrypted. */
  onPayload: ((payload: Uint8Array) => void) | undefined;
  /** The datagrams that held an overflow batch and nothing else, and how many of those `overflowLoss` took. */
  readonly overflow = { arrived: 0, lost: 0 };
  /** Every datagram's size and time, each way. */
  readonly received: { readonly bytes: number; readonly atMs: number }[] = [];
  readonly sent: { readonly bytes: number; readonly atMs: number }[] = [];
  readonly #listsDatagrams: boolean;
  readonly #wiring: PlayerWiring;
  readonly #outbox: PacketOutbox;
  #client: Client<G> | undefined;
  #clockMs: number;
  #nextFrameMs = 0;
  #blockedSinceMs = 0;
  #blockedUntilMs = 0;
  readonly #unread: ((blindMs: number) => void)[] = [];

  constructor(options: PlayerOptions<G>, wiring: PlayerWiring) {
    this.#wiring = wiring;
    this.#listsDatagrams = options.listsDatagrams ?? true;
    this.account = wiring.account;
    this.address = wiring.address;
    this.link = options.link ?? CLEAN;
    this.input = options.input;
    this.overflowLoss = options.overflowLoss ?? 0;
    this.frameMs = options.frameMs ?? 16;
    this.#clockMs = wiring.random.next() * 1e6;
    this.#outbox = new PacketOutbox(wiring.cipher, (outgoing) => this.#send(outgoing), 4);
    let onDisconnect: (disconnect: Disconnect) => void;
    const closed = new Promise<Disconnect>((resolve) => (onDisconnect = resolve));
    this.core = new ClientCore({
      game: options.game ?? wiring.game,
      token: wiring.token,
      outbox: this.#outbox,
      socketFor: () => 0,
      nowMs: this.#clockMs,
      isLight: options.isLight,
      limits: options.limits,
      onOwnState: () => {
        if (this.#client) return;
        this.#client = gameClient<G>(this.core, {
          closed,
          beforeUpdate: () => undefined,
          flush: () => this.#outbox.flush(),
        });
        options.onJoin?.(this.#client);
      },
      onDisconnect: (disconnect) => onDisconnect(disconnect),
      onError(error) {
        throw error;
      },
    });
  }

  /** Throws until the player has been in the world. */
  get client(): Client<G> {
    if (this.#client) return this.#client;
    throw new Error(
      `the player has not joined; its session is ${this.core.disconnect?.reason ?? this.core.connection.state}`,
    );
  }

  step(): void {
    if (this.core.disconnect) return;
    this.#clockMs += this.clockRate;
    const { nowMs } = this.#wiring.scheduler;
    if (nowMs < this.#blockedUntilMs) return;
    if (nowMs === this.#blockedUntilMs) this.#unblock();
    if (this.#client && this.input && nowMs >= this.#nextFrameMs) {
      this.#nextFrameMs = nowMs + this.frameMs;
      this.#blockedSinceMs = nowMs;
      this.#blockedUntilMs = nowMs + this.blockMs;
      this.#client.update(this.#clockMs, this.input(this.#client));
    } else if (nowMs % 10 === 0) {
      this.core.poll(this.#clockMs);
      this.#outbox.flush();
    }
  }

  /** Leaves as a page does that is closed: with a goodbye, but without waiting for the answers to its commands. */
  quit(): void {
    this.core.close();
    this.#outbox.flush();
  }

  /** Stops its event loop for a while. */
  block(forMs: number): void {
    const { nowMs } = this.#wiring.scheduler;
    if (nowMs > this.#blockedUntilMs) this.#blockedSinceMs = nowMs;
    this.#blockedUntilMs = Math.max(this.#blockedUntilMs, nowMs + forMs);
  }

  /** Takes a datagram that a gateway has sent. */
  receive(datagram: Uint8Array, from: Address): void {
    const { scheduler } = this.#wiring;
    const queuedMs = this.bottleneck ? this.bottleneck.pass(datagram.length, scheduler.nowMs) : 0;
    if (queuedMs === undefined || this.isDeaf) return;
    this.#carry(() => {
      if (this.#listsDatagrams) this.received.push({ bytes: datagram.length, atMs: scheduler.nowMs });
      if (scheduler.nowMs > this.#blockedUntilMs) this.#read(datagram, from, 0);
      else this.#unread.push((blindMs) => this.#read(datagram, from, blindMs));
    }, queuedMs);
  }

  #unblock(): void {
    for (const read of this.#unread.splice(0)) read(this.#blockedUntilMs - this.#blockedSinceMs);
    this.core.poll(this.#clockMs);
    this.#outbox.flush();
  }

  #read(datagram: Uint8Array, from: Address, blindMs: number): void {
    batch.count = 0;
    batch.setDatagram(batch.add(0), datagram);
    batch.setAddress(0, from);
    this.core.classify(batch, 0);
    this.#wiring.cipher.open(batch);
    this.onPayload?.(batch.datagram(0));
    if (!this.#losesAsOverflow()) this.core.handle(batch, 0, this.#clockMs, blindMs);
    this.#outbox.flush();
  }

  #losesAsOverflow(): boolean {
    if (encryptedType(batch, 0) !== PacketType.payload || batch.crypto(0) !== Crypto.done) return false;
    const end = bodyEnd(batch, 0);
    let at = bodyStart(batch, 0);
    while (at < end && batch.bytes[at] === Frame.padding) at++;
    if (at === end || batch.bytes[at] !== Frame.overflow) return false;
    const isLost = this.#wiring.random.next() < this.overflowLoss;
    this.overflow.arrived++;
    this.overflow.lost += Number(isLost);
    return isLost;
  }

  #send(outgoing: PacketBatch): void {
    for (let row = 0; row < outgoing.count; row++) {
      const datagram = outgoing.datagram(row).slice();
      const to = outgoing.address(row);
      if (this.#listsDatagrams) this.sent.push({ bytes: datagram.length, atMs: this.#wiring.scheduler.nowMs });
      const from = this.address;
      this.#carry(() => this.#wiring.deliver(datagram, from, to));
    }
  }

  #carry(arrive: () => void, queuedMs = 0): void {
    const { random, scheduler } = this.#wiring;
    const { delayMs, jitterMs = 0, loss = 0, duplicates = 0 } = this.link;
    if (random.next() < loss) return;
    for (let copies = random.next() < duplicates ? 2 : 1; copies > 0; copies--) {
      scheduler.after(queuedMs + delayMs + random.next() * jitterMs, arrive);
    }
  }
}

/** The slowest hop of a link. Datagrams queue for it, and one that would wait over `queueMs` is dropped. */
export class Bottleneck {
  readonly #kbit: number;
  readonly #queueMs: number;
  #freeMs = 0;

  constructor(kbit: number, queueMs: number) {
    this.#kbit = kbit;
    this.#queueMs = queueMs;
  }

  /** Returns how long a datagram takes to get through, or undefined if it is dropped. */
  pass(bytes: number, nowMs: number): number | undefined {
    if (this.#freeMs - nowMs > this.#queueMs) return undefined;
    this.#freeMs = Math.max(this.#freeMs, nowMs) + (8 * (bytes + HEADER_BYTES)) / this.#kbit;
    return this.#freeMs - nowMs;
  }
}
