import {
  ClientConnection,
  PacketOutbox,
  readChannelMessage,
  readNotice,
  type Address,
  type ConnectionEvents,
  type DisconnectReason,
  type PacketBatch,
  type PacketCipher,
  type SparesNotice,
} from '@fraynet/transport';
import {
  batchOf,
  datagramsOf,
  FaultyWire,
  type Datagram,
  type Faults,
  type SeededRandom,
} from '@fraynet/transport/testing';

/** All that a client's connection reports. */
export class RecordedEvents implements ConnectionEvents {
  readonly batches: { number: number; length: number; overflow: boolean; atMs: number }[] = [];
  /** The zone's, and those on channels. */
  readonly messages: Uint8Array[] = [];
  readonly notices: SparesNotice[] = [];
  readonly disconnects: { reason: DisconnectReason; detail: string }[] = [];
  connects = 0;

  get reasons(): DisconnectReason[] {
    return this.disconnects.map(({ reason }) => reason);
  }

  onConnect(): void {
    this.connects++;
  }

  onBatch(bytes: Uint8Array, start: number, end: number, overflow: boolean, atMs: number): void {
    const [number] = new Uint32Array(bytes.slice(start, start + 4).buffer);
    this.batches.push({ number, length: end - start, overflow, atMs });
  }

  onMessage(bytes: Uint8Array): void {
    const notice = readNotice(bytes);
    if (notice?.kind === 'spares') this.notices.push(notice);
    else if (!notice || readChannelMessage(bytes)) this.messages.push(bytes);
  }

  onDisconnect(reason: DisconnectReason, detail: string): void {
    this.disconnects.push({ reason, detail });
  }
}

/** A real connection on a virtual network of its own. */
export class TestClient extends RecordedEvents {
  readonly address: Address;
  readonly connection: ClientConnection;
  readonly up: FaultyWire<Datagram>;
  readonly down: FaultyWire<Datagram>;
  readonly sent: Datagram[] = [];
  /** As they left the gateway, before any fault. */
  readonly sentTo: Datagram[] = [];
  /** How often it sends an input. At 0 it sends only what its connection does unasked. */
  inputHz = 30;
  readonly #cipher: PacketCipher;
  readonly #outbox: PacketOutbox;
  #nowMs: number;
  #inputDueMs = 0;

  constructor(
    token: Uint8Array,
    address: Address,
    cipher: PacketCipher,
    random: SeededRandom,
    nowMs: number,
    greeting?: Uint8Array,
  ) {
    super();
    this.address = address;
    this.up = new FaultyWire(random);
    this.down = new FaultyWire(random);
    this.#cipher = cipher;
    this.#nowMs = nowMs;
    this.#outbox = new PacketOutbox(cipher, this.#transmit.bind(this), 8);
    const socketFor = (family: number): number | undefined => (family === address.family ? 0 : undefined);
    this.connection = new ClientConnection({ token, outbox: this.#outbox, socketFor, events: this, nowMs, greeting });
  }

  setFaults(faults: Faults): void {
    this.up.faults = this.down.faults = faults;
  }

  receive(datagrams: readonly Pick<Datagram, 'from' | 'bytes'>[]): void {
    if (datagrams.length === 0) return;
    const batch = batchOf(datagrams);
    for (let row = 0; row < batch.count; row++) this.connection.classify(batch, row);
    this.#cipher.open(batch);
    for (let row = 0; row < batch.count; row++) this.connection.handle(batch, row, this.#nowMs);
  }

  update(nowMs: number): void {
    this.#nowMs = nowMs;
    this.receive(this.down.take(nowMs));
    if (this.inputHz > 0 && nowMs >= this.#inputDueMs) {
      this.#inputDueMs = ((Math.floor((nowMs * this.inputHz) / 1000 + 1e-6) + 1) * 1000) / this.inputHz;
      this.connection.send(new Uint8Array(12), 12, nowMs);
    }
    this.connection.update(nowMs);
    this.#outbox.flush();
  }

  #transmit(batch: PacketBatch): void {
    for (const datagram of datagramsOf(batch, this.address, this.#nowMs)) {
      this.sent.push(datagram);
      this.up.put(datagram, this.#nowMs);
    }
  }
}
