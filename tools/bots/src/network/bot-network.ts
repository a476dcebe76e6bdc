import { Random } from '@fraynet/schema';
import { Counters, type Log } from '@fraynet/telemetry';
import {
  formatIp,
  PacketOutbox,
  parseAddress,
  type Address,
  type PacketBatch,
  type PacketCipher,
} from '@fraynet/transport';
import type { UdpPath, UdpSockets } from '@fraynet/udp';
import { BadLink } from './bad-link.ts';

/** Small, so that the first bots' inputs leave while the others are still being updated. */
const OUTBOX_ROWS = 64;
/** Seconds of a bot's traffic, and within what Linux grants by default. */
const RECEIVE_BUFFER_BYTES = 200 * 1024;
/** What a delayed bot has room for: 2 Mbit/s in full datagrams, and a burst. The cap is 350 MB a direction. */
const DELAYED_PER_BOT_MS = 0.25;
const DELAYED_BURST = 16;
const MAX_DELAYED_DATAGRAMS = 1 << 18;

export interface NetworkOptions {
  readonly udp: UdpPath;
  readonly protocolId: bigint;
  readonly count: number;
  /** Added to the round trip, half in each direction. */
  readonly rttMs: number;
  /** Each datagram is delayed by up to this much more. */
  readonly jitterMs: number;
  /** In each direction. */
  readonly lossRatio: number;
  readonly seed: number;
  readonly log: Log;
}

/** The bots' sockets, with the faults that the run adds between them and the bots. */
export class BotNetwork {
  readonly counters = new Counters();
  readonly cipher: PacketCipher;
  readonly outbox: PacketOutbox;
  readonly #sockets: UdpSockets;
  readonly #down: BadLink | undefined;
  #up: BadLink | undefined;

  constructor({ udp, protocolId, count, rttMs, jitterMs, lossRatio, seed, log }: NetworkOptions) {
    const { counters } = this;
    if (rttMs > 0 || jitterMs > 0 || lossRatio > 0) {
      const delayMs = rttMs / 2;
      const perBot = Math.ceil((delayMs + jitterMs) * DELAYED_PER_BOT_MS) + DELAYED_BURST;
      const capacity = Math.min(count * perBot, MAX_DELAYED_DATAGRAMS);
      const faults = { delayMs, jitterMs, lossRatio, capacity, random: new Random(seed + 1), counters };
      this.#up = new BadLink(faults);
      this.#down = new BadLink(faults);
    }
    this.cipher = udp.cipher(protocolId);
    this.outbox = new PacketOutbox(this.cipher, this.#post, OUTBOX_ROWS);
    this.#sockets = udp.sockets({ log, counters, receiveBufferBytes: RECEIVE_BUFFER_BYTES });
  }

  /** Opens a socket that can reach each gateway, and returns their numbers. */
  async bindFor(gateways: readonly Address[]): Promise<number[]> {
    const isLocal = gateways.every(({ family, ip }) => family === 4 && ip[0] === 127);
    const sockets = (isLocal ? this.#sockets.bindLoopbackAddresses?.(gateways.length) : undefined) ?? [];
    for (const gateway of gateways.slice(sockets.length))
      sockets.push((await this.#sockets.bind(localAddressFor(gateway))).socket);
    return sockets;
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    this.#sockets.drain(this.#down ? this.#delayDown : onBatch);
    this.#down?.release(performance.now(), onBatch);
  }

  flush(): void {
    this.outbox.flush();
    this.#up?.release(performance.now(), this.#send);
  }

  /** From now on what the bots send is neither delayed nor lost, so that the servers hear every goodbye. */
  stopUplinkFaults(): void {
    this.#up?.release(Number.MAX_VALUE, this.#send);
    this.#up = undefined;
  }

  close(): Promise<void> {
    return this.#sockets.close();
  }

  readonly #post = (batch: PacketBatch): void => {
    if (this.#up) this.#up.accept(batch, performance.now());
    else this.#send(batch);
  };

  readonly #send = (batch: PacketBatch): void => {
    this.#sockets.send(batch);
  };

  readonly #delayDown = (batch: PacketBatch): void => {
    this.#down?.accept(batch, performance.now());
  };
}

/** A test on one machine opens no port to the network. */
export function localAddressFor(gateway: Address): Address {
  if (gateway.family === 4) return parseAddress(gateway.ip[0] === 127 ? '127.0.0.1:0' : '0.0.0.0:0');
  return parseAddress(formatIp(gateway) === '::1' ? '[::1]:0' : '[::]:0');
}
