import { sequenceHigh, sequenceLow, setBodyEnd, writeHeader, type PacketType } from '../netcode/packet.ts';
import { addSequence, isReplay } from '../netcode/seen-window.ts';
import {
  addressWords,
  Crypto,
  hasAddress,
  keyWords,
  ROW_DATAGRAM_BYTES,
  type PacketBatch,
  type PacketOutbox,
  type Route,
} from '../packet-batch.ts';
import type { DropReason } from '../reasons.ts';
import { Slot, type Slab } from '../slab.ts';

/*
 * A link's slot, in words. Each part is laid out in the file named, and this file's part follows.
 *
 *     0  history   acked-link.ts
 *    64  keys      secure-link.ts
 *   100  acks      ack-ranges.ts
 *   124  frames    link.ts
 *   129  sent      acked-link.ts
 *   154  whatever the link's owner keeps there
 *
 * Its references, which only an unusual packet follows:
 *
 *   0              1        2          3
 *   | long history | queues | greeting | whatever the link's owner keeps there
 */
export const HISTORY_AT = 0;
const SECURE_AT = 64;
export const ACKS_AT = 100;
export const FRAMES_AT = 124;
export const SENT_AT = 129;
export const LINK_WORDS = 154;
export const LONG_HISTORY_REF = 0;
export const QUEUES_REF = 1;
export const GREETING_REF = 2;
export const LINK_REFS = 3;

/*
 *   0          8                  10       11     16            24              36
 *   | send key | sequence (float) | socket | peer | receive key | replay window |
 */
const SEND_KEY = SECURE_AT;
const SEQUENCE = SECURE_AT + 8;
const SOCKET = SECURE_AT + 10;
const PEER = SECURE_AT + 11;
const RECEIVE_KEY = SECURE_AT + 16;
const REPLAY = SECURE_AT + 24;

export interface SecureOptions {
  readonly route: Route;
  readonly sendKey: Uint8Array;
  readonly receiveKey: Uint8Array;
  /** Above every sequence that `sendKey` has sealed, since a sequence is a nonce. */
  readonly firstSequence: number;
}

/** The bottom layer of a `Link`: the keys, the sequence and the replay window of a netcode connection. */
export class SecureLink extends Slot {
  readonly batch: PacketBatch;
  /** The length of the datagram that was finished last. */
  datagramBytes = 0;
  readonly #outbox: PacketOutbox;
  #row = 0;

  constructor(slab: Slab, outbox: PacketOutbox) {
    super(slab);
    if (slab.slotWords < LINK_WORDS) throw new Error(`a link needs ${LINK_WORDS} words, not ${slab.slotWords}`);
    this.batch = outbox.batch;
    this.#outbox = outbox;
  }

  /** Takes a slot for a new connection. */
  open(options: SecureOptions): void {
    this.take();
    const { ints, floats } = this.page;
    ints.set(keyWords(options.sendKey), this.at + SEND_KEY);
    ints.set(keyWords(options.receiveKey), this.at + RECEIVE_KEY);
    ints.set(addressWords(options.route.address), this.at + PEER);
    ints[this.at + SOCKET] = options.route.socket;
    floats[(this.at + SEQUENCE) >> 1] = options.firstSequence;
  }

  /** The low 32 bits of the next packet's sequence. */
  get nextPacket(): number {
    return this.page.floats[(this.at + SEQUENCE) >> 1] | 0;
  }

  /** Where the packet that was begun last starts in `batch.bytes`. */
  get datagramStart(): number {
    return this.batch.start(this.#row);
  }

  /** Starts a packet in the outbox, and returns where its body goes in `batch.bytes`. */
  begin(type: PacketType): number {
    const sequence = this.page.floats[(this.at + SEQUENCE) >> 1]++;
    const row = this.#outbox.add(this.page.ints[this.at + SOCKET]);
    this.#row = row;
    this.batch.setAddressWords(row, this.page.ints, this.at + PEER);
    return writeHeader(this.batch, row, type, sequence >>> 0, (sequence / 2 ** 32) >>> 0);
  }

  finish(bodyEnd: number): void {
    this.batch.setKeyWords(this.#row, this.page.ints, this.at + SEND_KEY);
    this.datagramBytes = setBodyEnd(this.batch, this.#row, bodyEnd);
    if (this.datagramBytes > ROW_DATAGRAM_BYTES) throw new Error('a packet has run over the end of its row');
  }

  isFromPeer(batch: PacketBatch, row: number): boolean {
    return hasAddress(batch, row, this.page.ints, this.at + PEER);
  }

  /** Marks a well-formed packet to be opened, unless it is a replay. */
  classify(batch: PacketBatch, row: number): DropReason | undefined {
    const { ints } = this.page;
    if (isReplay(ints, this.at + REPLAY, sequenceLow(batch, row), sequenceHigh(batch, row))) return 'packet-replayed';
    batch.setKeyWords(row, ints, this.at + RECEIVE_KEY);
    return undefined;
  }

  /** Takes a packet that the cipher has been over. Its twin may have come earlier in the same batch. */
  accept(batch: PacketBatch, row: number): DropReason | undefined {
    if (batch.crypto(row) !== Crypto.done) return 'packet-forged';
    const { ints } = this.page;
    const low = sequenceLow(batch, row);
    const high = sequenceHigh(batch, row);
    if (isReplay(ints, this.at + REPLAY, low, high)) return 'packet-replayed';
    addSequence(ints, this.at + REPLAY, low, high);
    return undefined;
  }
}
