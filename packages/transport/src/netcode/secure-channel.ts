import type { Address } from '../address.ts';
import type { DropReason } from '../drop-reason.ts';
import { addressWords, Crypto, keyWords, type PacketBatch, type RowWords } from '../packet-batch.ts';
import type { PacketOutbox } from '../packet-outbox.ts';
import { sequenceHigh, sequenceLow, setBodyEnd, writeHeader, type PacketType } from './packet.ts';
import { ReplayWindow } from './replay-window.ts';

/** The way to a peer. */
export interface Route {
  readonly socket: number;
  readonly address: Address;
}

export interface ChannelOptions {
  readonly outbox: PacketOutbox;
  readonly route: Route;
  readonly sendKey: Uint8Array;
  readonly receiveKey: Uint8Array;
  /** Above every sequence that `sendKey` has sealed, since a sequence is a nonce. */
  readonly firstSequence: number;
}

/** One end of an established netcode connection: its keys, its sequence and its replay window. */
export class SecureChannel {
  readonly batch: PacketBatch;
  readonly peerWords: RowWords;
  /** The length of the datagram that was finished last. */
  datagramBytes = 0;
  readonly #outbox: PacketOutbox;
  readonly #socket: number;
  readonly #sendKey: RowWords;
  readonly #receiveKey: RowWords;
  readonly #replay = new ReplayWindow();
  #sequence = 0;
  #row = 0;

  constructor(options: ChannelOptions) {
    this.batch = options.outbox.batch;
    this.#outbox = options.outbox;
    this.#socket = options.route.socket;
    this.peerWords = addressWords(options.route.address);
    this.#sendKey = keyWords(options.sendKey);
    this.#receiveKey = keyWords(options.receiveKey);
    this.#sequence = options.firstSequence;
  }

  /** See `Link.prefetch`. */
  prefetch(): number {
    return this.#sendKey[0] + this.#receiveKey[0] + this.peerWords[0];
  }

  /** The low 32 bits of the next packet's sequence. */
  get nextPacket(): number {
    return this.#sequence | 0;
  }

  /** Where the packet that was begun last starts in `batch.bytes`. */
  get datagramStart(): number {
    return this.batch.start(this.#row);
  }

  /** Starts a packet in the outbox, and returns where its body goes in `batch.bytes`. */
  begin(type: PacketType): number {
    const sequence = this.#sequence++;
    this.#row = this.#outbox.add(this.#socket);
    this.batch.setAddressWords(this.#row, this.peerWords);
    return writeHeader(this.batch, this.#row, type, sequence >>> 0, (sequence / 2 ** 32) >>> 0);
  }

  finish(bodyEnd: number): void {
    this.batch.setKeyWords(this.#row, this.#sendKey);
    this.datagramBytes = setBodyEnd(this.batch, this.#row, bodyEnd);
  }

  /** Marks a well-formed packet to be opened, unless it is a replay. */
  classify(batch: PacketBatch, row: number): DropReason | undefined {
    if (this.#replay.rejects(sequenceLow(batch, row), sequenceHigh(batch, row))) return 'packet-replayed';
    batch.setKeyWords(row, this.#receiveKey);
    return undefined;
  }

  /** Takes a packet that the cipher has been over. Its twin may have come earlier in the same batch. */
  accept(batch: PacketBatch, row: number): DropReason | undefined {
    if (batch.crypto(row) !== Crypto.done) return 'packet-forged';
    const low = sequenceLow(batch, row);
    const high = sequenceHigh(batch, row);
    if (this.#replay.rejects(low, high)) return 'packet-replayed';
    this.#replay.add(low, high);
    return undefined;
  }
}
