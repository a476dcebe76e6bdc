import type { Game } from '@fraynet/schema';
import type { Log } from '@fraynet/telemetry';
import {
  addressWords,
  hasAddress,
  PacketBatch,
  PacketOutbox,
  parseAddress,
  type Address,
  type PacketCipher,
  type RowWords,
} from '@fraynet/transport';
import type { BotScenario } from '@fraynet/world';
import { measuredOf, type Measured } from '../report/figures.ts';
import { planRoster } from '../swarm/roster.ts';
import { Swarm } from '../swarm/swarm.ts';
import { RunPhases, type BotProgress } from './run-phases.ts';

const BATCH_ROWS = 64;
/** There is no socket to overflow, and a large crowd would spend most of its run joining. */
const JOINS_PER_SECOND = 5000;

export interface VirtualBotOptions {
  readonly game: Game;
  readonly scenario: BotScenario;
  readonly count: number;
  readonly seconds: number;
  /** From the first join. It is at least until 3 s after the last. */
  readonly warmUpSeconds: number;
  readonly seed: number;
  readonly gateways: readonly Address[];
  readonly cipher: PacketCipher;
  readonly log: Log;
  mint(account: string, gateways: readonly Address[], data: Uint8Array | undefined): Uint8Array;
}

/** Datagrams on their way to one host. It grows to the most that have been there at once. */
class DatagramQueue {
  readonly #batches = [new PacketBatch(BATCH_ROWS)];
  #filling = 0;

  get isEmpty(): boolean {
    return this.#batches[0].count === 0;
  }

  add(datagram: Uint8Array, socket: number, from: RowWords): void {
    if (this.#batches[this.#filling].count === BATCH_ROWS) this.#filling++;
    const batch = (this.#batches[this.#filling] ??= new PacketBatch(BATCH_ROWS));
    const row = batch.add(socket);
    batch.setDatagram(row, datagram);
    batch.setAddressWords(row, from, 0);
  }

  drain(onBatch: (batch: PacketBatch) => void): void {
    for (const batch of this.#batches) {
      if (batch.count > 0) onBatch(batch);
      batch.count = 0;
    }
    this.#filling = 0;
  }
}

/** The bots of a load test, on a network that loses nothing, in whatever time their caller keeps. */
export class VirtualBots {
  /** By gateway. */
  readonly uplinks: readonly DatagramQueue[];
  readonly #downlink = new DatagramQueue();
  readonly #gateways: readonly RowWords[];
  /** By bot, whose index is in the address. */
  readonly #addresses: readonly RowWords[];
  readonly #outbox: PacketOutbox;
  readonly #swarm: Swarm;
  readonly #phases: RunPhases;
  #firstMs = Infinity;
  #nowMs = 0;

  constructor(options: VirtualBotOptions) {
    const { count, scenario, gateways } = options;
    const roster = planRoster(count, gateways, scenario.fullClientShare);
    this.uplinks = gateways.map(() => new DatagramQueue());
    this.#gateways = gateways.map(addressWords);
    this.#addresses = roster.map(({ index }) => addressWords(parseAddress(`127.1.${index >> 8}.${index & 255}:7`)));
    this.#outbox = new PacketOutbox(options.cipher, (batch) => this.#send(batch), BATCH_ROWS);
    this.#swarm = new Swarm({
      ...options,
      roster,
      sockets: roster.map(({ index }) => index),
      outbox: this.#outbox,
      joinsPerSecond: JOINS_PER_SECOND,
      mint: (plan) => options.mint(`bot-${plan.index}`, plan.gateways, scenario.tokenData),
      onError(error) {
        throw error;
      },
    });
    this.#phases = new RunPhases(
      this.#swarm,
      options.seconds,
      () => this.#nowMs >= this.#firstMs + 1000 * options.warmUpSeconds,
    );
  }

  get phase(): BotProgress['phase'] {
    return this.#phases.phase;
  }

  /** Takes what a gateway sends. */
  carry(batch: PacketBatch, gateway: number): void {
    for (let row = 0; row < batch.count; row++) {
      const ipAt = 4 * (batch.addressAt(row) + 1);
      this.#downlink.add(batch.datagram(row), batch.view.getUint16(ipAt + 2), this.#gateways[gateway]);
    }
  }

  step(nowMs: number): void {
    const swarm = this.#swarm;
    this.#firstMs = Math.min(this.#firstMs, (this.#nowMs = nowMs));
    this.#downlink.drain((batch) => swarm.receive(batch, nowMs));
    this.#phases.update(nowMs, false);
    swarm.measurements.views.update(nowMs);
    while (swarm.update(nowMs));
    this.#outbox.flush();
  }

  /** Once the measured time is over. */
  figures(): Measured & { readonly connected: number; readonly dropped: number } {
    const { connected, dropped, measurements } = this.#swarm;
    return { connected, dropped, ...measuredOf([measurements.samples()]) };
  }

  #send(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) {
      const gateway = this.#gateways.findIndex((address) => hasAddress(batch, row, address));
      this.uplinks[gateway].add(batch.datagram(row), 0, this.#addresses[batch.socket(row)]);
    }
  }
}
