import { syncMessage, type Sync } from '@fraynet/replication';
import { command, component, defineGame, event, layoutOf, q } from '@fraynet/schema';
import {
  mintToken,
  PacketOutbox,
  parseAddress,
  sameAddress,
  writeNotice,
  type Address,
  type PacketBatch,
} from '@fraynet/transport';
import { batchOf, datagramsOf, FaultyWire, SeededRandom, type Datagram, type Faults } from '@fraynet/transport/testing';
import { ClientCore } from '../client-core.ts';
import { cipher, FakeGateway, KEYS } from './fake-gateway.ts';

const STEP_MS = 10;
const HANDSHAKE_TIMEOUT_MS = 5000;
const number = q.uint({ max: 1000 });

const game = defineGame({
  entities: { player: { body: component({ position: q.vec3({ step: 1 }) }) } },
  input: {},
  commands: {
    buy: command({ number }, { returns: number }),
    peek: command({ number }, { ordered: false }),
    upload: command({ blob: q.bytes({ max: 200_000 }) }),
  },
  events: { said: event({ number }, { reliable: true }) },
  step: () => undefined,
});

export const layout = layoutOf(game);

export function syncOf(fields: Partial<Sync> = {}): Uint8Array {
  return syncMessage(layout, { entity: 7, tick: 100, owner: 1, era: 0, awaitsRestart: false, commands: 0, ...fields });
}

/** A real client core and three fake gateways, in virtual time. It starts connected to the first, and synced. */
export class TestSession {
  readonly #random = new SeededRandom(1);
  readonly up = new FaultyWire<Datagram>(this.#random);
  readonly down = new FaultyWire<Datagram>(this.#random);
  readonly gateways = [1, 2, 3].map(
    (host) => new FakeGateway(parseAddress(`192.0.2.${host}:7777`), (datagram) => this.down.put(datagram, this.nowMs)),
  );
  readonly core: ClientCore;
  nowMs = 0;
  readonly #deadEnds: readonly Address[];
  readonly #outbox = new PacketOutbox(cipher, this.#transmit.bind(this), 16);

  /** `deadEnds` are addresses that each token names before its gateway's. */
  constructor(deadEnds: readonly string[] = []) {
    this.#deadEnds = deadEnds.map((text) => parseAddress(text));
    const onError = (error: unknown): never => {
      throw error;
    };
    const token = this.tokenFor(0);
    this.core = new ClientCore({ game, token, outbox: this.#outbox, socketFor: () => 0, nowMs: 0, onError });
    this.run(deadEnds.length > 0 ? HANDSHAKE_TIMEOUT_MS + 100 : 100);
    this.send(0, syncOf());
    this.run(50);
  }

  tokenFor(gateway: number): Uint8Array {
    const addresses = [...this.#deadEnds, this.gateways[gateway].address];
    return mintToken({ ...KEYS, addresses, nowUnixSeconds: 0, random: this.#random.bytes });
  }

  /** Queues a reliable message on a gateway's newest connection. */
  send(gateway: number, message: Uint8Array): void {
    this.gateways[gateway].connection?.link.queue(message, false);
  }

  /** Has the first gateway give a spare for each of `gateways`, and runs until they have come. */
  giveSpares(gateways: readonly number[], shouldMove = false): void {
    this.send(
      0,
      writeNotice({ kind: 'spares', shouldMove, spares: gateways.map((gateway) => this.tokenFor(gateway)) }),
    );
    this.run(2 * STEP_MS);
  }

  setFaults(faults: Faults): void {
    this.up.faults = this.down.faults = faults;
  }

  /** Whatever reaches a stalled client waits for it, and then comes as one batch. */
  run(ms: number, { isStalled = false } = {}): void {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs;) {
      this.nowMs += STEP_MS;
      for (const datagram of this.up.take(this.nowMs))
        this.gateways.find(({ address }) => sameAddress(address, datagram.to))?.receive(datagram, this.nowMs);
      for (const gateway of this.gateways) gateway.update(this.nowMs);
      if (isStalled) continue;
      // A client that wakes may poll before it reads its socket.
      this.core.poll(this.nowMs);
      this.#receive(this.down.take(this.nowMs));
      this.#outbox.flush();
    }
  }

  #receive(datagrams: readonly Datagram[]): void {
    if (datagrams.length === 0) return;
    const batch = batchOf(datagrams);
    datagrams.forEach((_, row) => this.core.classify(batch, row));
    cipher.open(batch);
    datagrams.forEach((_, row) => this.core.handle(batch, row, this.nowMs));
  }

  #transmit(batch: PacketBatch): void {
    for (const datagram of datagramsOf(batch, parseAddress('198.51.100.1:9'), this.nowMs))
      this.up.put(datagram, this.nowMs);
  }
}
