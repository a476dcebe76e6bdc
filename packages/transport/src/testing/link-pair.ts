import { parseAddress } from '../address.ts';
import { LINK_WORDS } from '../link/secure-link.ts';
import { rowCipher } from '../netcode/ciphers.ts';
import { PacketType } from '../netcode/packet.ts';
import { PacketOutbox, type PacketBatch } from '../packet-batch.ts';
import { Slab } from '../slab.ts';
import { batchOf, FaultyWire, RecordedLink, SeededRandom, type Faults } from './index.ts';

const ADDRESS = parseAddress('127.0.0.1:1');
const STEP_MS = 10;
const DATAGRAMS_PER_STEP = 4;
/** The link does not depend on the cipher, and its tests run several times faster without one. */
const PLAIN_CIPHER = rowCipher(0n, { seal: () => undefined, open: () => true });

/** One end of a pair. An unreliable message is its own tag, then zeros. */
export class LinkEnd extends RecordedLink {
  readonly wire: FaultyWire<Uint8Array>;
  readonly datagrams: Uint8Array[] = [];
  nowMs = 0;
  readonly #outbox: PacketOutbox;

  constructor(slab: Slab, random: SeededRandom, firstSequence: number, greeting?: Uint8Array) {
    const outbox = new PacketOutbox(PLAIN_CIPHER, (batch) => this.#transmit(batch), 16);
    const key = new Uint8Array(32);
    const route = { socket: 0, address: ADDRESS };
    super({ outbox, route, sendKey: key, receiveKey: key, firstSequence, greeting }, slab);
    this.wire = new FaultyWire(random);
    this.#outbox = outbox;
  }

  sendTagged(tag: number, { overflow = false, length = 4 } = {}): void {
    const at = this.link.sendMessage(length, overflow, tag, Infinity, this.nowMs);
    this.link.batch.bytes.fill(0, at, at + length);
    this.link.batch.view.setInt32(at, tag);
    this.#outbox.flush();
  }

  /** Sends a payload that the link did not write. */
  sendRaw(frames: ArrayLike<number>): void {
    const { link } = this;
    const at = link.begin(PacketType.payload);
    link.batch.bytes.set(frames, at);
    link.finish(at + frames.length);
    this.#outbox.flush();
  }

  receive(datagram: Uint8Array): void {
    this.take(batchOf([{ from: ADDRESS, bytes: datagram }]), PLAIN_CIPHER, this.nowMs);
  }

  sendWhatIsDue(): void {
    const { link } = this;
    link.detectLoss(this.nowMs);
    for (let i = 0; i < DATAGRAMS_PER_STEP && (link.ackDue || link.sendableBytes > 0); i++) {
      link.sendFrames(Infinity, this.nowMs);
    }
    this.#outbox.flush();
  }

  #transmit(batch: PacketBatch): void {
    for (let row = 0; row < batch.count; row++) {
      const datagram = batch.datagram(row).slice();
      this.datagrams.push(datagram);
      this.wire.put(datagram, this.nowMs);
    }
  }
}

/** Two ends of a link in virtual time. */
export class LinkPair {
  readonly random: SeededRandom;
  readonly a: LinkEnd;
  readonly b: LinkEnd;

  /** Only `a` sends the greeting. */
  constructor(options: { seed?: number; firstSequence?: number; greeting?: Uint8Array } = {}) {
    const { seed = 1, firstSequence = 0, greeting } = options;
    this.random = new SeededRandom(seed);
    const slab = new Slab(LINK_WORDS);
    // So that the two ends lie side by side, and neither at the start.
    slab.take();
    slab.take();
    this.a = new LinkEnd(slab, this.random, firstSequence, greeting);
    this.b = new LinkEnd(slab, this.random, firstSequence);
  }

  setFaults(faults: Faults): void {
    this.a.wire.faults = this.b.wire.faults = faults;
  }

  /** Lets time pass with nothing sent. */
  wait(ms: number): void {
    const { a, b } = this;
    b.nowMs = a.nowMs += ms;
    for (const datagram of a.wire.take(a.nowMs)) b.receive(datagram);
    for (const datagram of b.wire.take(a.nowMs)) a.receive(datagram);
  }

  run(ms: number, eachStep?: (step: number) => void): void {
    for (let step = 0; step < ms / STEP_MS; step++) {
      this.wait(STEP_MS);
      eachStep?.(step);
      this.a.sendWhatIsDue();
      this.b.sendWhatIsDue();
    }
  }
}
