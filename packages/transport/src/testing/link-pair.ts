import { parseAddress } from '../address.ts';
import { DEFAULT_DATAGRAM_BYTES } from '../limits.ts';
import { Link, type LinkListener } from '../link/link.ts';
import { rowCipher } from '../netcode/ciphers.ts';
import { PacketType } from '../netcode/packet.ts';
import { PacketBatch, PacketOutbox } from '../packet-batch.ts';
import type { DropReason } from '../reasons.ts';
import { LINK_WORDS, Slab } from '../slab.ts';
import { batchOf, FaultyWire, SeededRandom, type Faults } from './index.ts';

const ADDRESS = parseAddress('127.0.0.1:1');
const STEP_MS = 10;
const DATAGRAMS_PER_STEP = 4;
/** The link does not depend on the cipher, and its tests run several times faster without one. */
const PLAIN_CIPHER = rowCipher(0n, { seal: () => undefined, open: () => true });

/** One end of a link, which records all that it is told. An unreliable message is its own tag, then zeros. */
export class LinkEnd implements LinkListener {
  readonly link: Link;
  readonly wire: FaultyWire<Uint8Array>;
  readonly datagrams: Uint8Array[] = [];
  readonly ordered: Uint8Array[] = [];
  readonly unordered: Uint8Array[] = [];
  readonly tagsUsed: number[] = [];
  readonly verdicts: [tag: number, delivered: boolean][] = [];
  readonly drops: DropReason[] = [];
  readonly closes: string[] = [];
  nowMs = 0;
  readonly #outbox: PacketOutbox;

  constructor(slab: Slab, random: SeededRandom, firstSequence: number, greeting?: Uint8Array) {
    const key = new Uint8Array(32);
    const keys = { sendKey: key, receiveKey: key, firstSequence };
    const settings = { listener: this, maxDatagramBytes: DEFAULT_DATAGRAM_BYTES, rttGuessMs: 100, greeting };
    this.wire = new FaultyWire(random);
    this.#outbox = new PacketOutbox(PLAIN_CIPHER, this.#transmit.bind(this), 16);
    this.link = new Link(slab, { outbox: this.#outbox, route: { socket: 0, address: ADDRESS }, ...keys, ...settings });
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
    const inbox = batchOf([{ from: ADDRESS, bytes: datagram }]);
    const replayed = this.link.classify(inbox, 0);
    PLAIN_CIPHER.open(inbox);
    const refusal = replayed ?? this.link.accept(inbox, 0);
    if (refusal) this.drops.push(refusal);
    else this.link.receive(inbox, 0, this.nowMs);
  }

  sendWhatIsDue(): void {
    const { link } = this;
    link.detectLoss(this.nowMs);
    for (let i = 0; i < DATAGRAMS_PER_STEP && (link.ackDue || link.sendableBytes > 0); i++) {
      link.sendFrames(Infinity, this.nowMs);
    }
    this.#outbox.flush();
  }

  onUnreliable(bytes: Uint8Array, start: number): void {
    this.tagsUsed.push(new DataView(bytes.buffer).getInt32(start));
  }

  onMessage(bytes: Uint8Array, unordered: boolean): void {
    (unordered ? this.unordered : this.ordered).push(bytes);
  }

  onVerdict(tag: number, delivered: boolean): void {
    this.verdicts.push([tag, delivered]);
  }

  onClose(reason: string, detail: string): void {
    this.closes.push(`${reason}: ${detail}`);
  }

  onDisconnectPacket(): void {
    this.closes.push('disconnect packet');
  }

  onDrop(reason: DropReason): void {
    this.drops.push(reason);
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
    // So that the two ends lie side by side in one page.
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
