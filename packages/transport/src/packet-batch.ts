import { IP_BYTES, type Address } from './address.ts';

/*
 * Datagrams move between sockets, ciphers and cores in batches, so that the native path pays for one call per
 * batch. A batch is one buffer of rows, which the addon reads and writes in place:
 *
 *   0        4        8        12     14       16        32         64
 *   | length | socket | crypto | port | family | ip (16) | key (32) | datagram (1,280) |
 *
 * Integers are in the host's byte order.
 */
const LENGTH_WORD = 0;
const SOCKET_WORD = 1;
const CRYPTO_WORD = 2;
const ADDRESS_WORD = 3;
const PORT_HALF = 6;
const FAMILY_HALF = 7;
const IP_OFFSET = 16;
const KEY_OFFSET = 32;
const KEY_BYTES = 32;
const KEY_WORD = KEY_OFFSET / 4;
const KEY_WORDS = KEY_BYTES / 4;
const DATAGRAM_OFFSET = 64;

/** Port and family, then the IP address. */
export const ADDRESS_WORDS = 5;
/** Above netcode's largest packet, so a datagram that fills a row is known to be oversized. */
export const ROW_DATAGRAM_BYTES = 1280;
const ROW_BYTES = DATAGRAM_OFFSET + ROW_DATAGRAM_BYTES;
const ROW_WORDS = ROW_BYTES / 4;
const ROW_HALVES = ROW_BYTES / 2;

/** What a cipher is to do with a row, or has done with it. */
export const Crypto = { none: 0, pending: 1, done: 2, failed: 3 } as const;
export type Crypto = (typeof Crypto)[keyof typeof Crypto];

/** An address or a key as a row holds it. Copying a few words costs less than a call to `set`. */
export type RowWords = Int32Array;

export class PacketBatch {
  readonly capacity: number;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly words: Int32Array;
  readonly #halves: Uint16Array;
  count = 0;

  constructor(capacity: number) {
    const buffer = new ArrayBuffer(capacity * ROW_BYTES);
    this.capacity = capacity;
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
    this.words = new Int32Array(buffer);
    this.#halves = new Uint16Array(buffer);
  }

  /** Appends an empty row with no key, and returns its index. */
  add(socket: number): number {
    if (this.count === this.capacity) throw new RangeError(`the batch is full at ${this.capacity} datagrams`);
    const at = this.count * ROW_WORDS;
    this.words[at + LENGTH_WORD] = 0;
    this.words[at + SOCKET_WORD] = socket;
    this.words[at + CRYPTO_WORD] = Crypto.none;
    return this.count++;
  }

  /** Where the row's datagram starts in `bytes`. */
  start(row: number): number {
    return row * ROW_BYTES + DATAGRAM_OFFSET;
  }

  /** The row that this offset in `bytes` lies in. */
  rowAt(at: number): number {
    return Math.floor(at / ROW_BYTES);
  }

  length(row: number): number {
    return this.words[row * ROW_WORDS + LENGTH_WORD];
  }

  setLength(row: number, length: number): void {
    this.words[row * ROW_WORDS + LENGTH_WORD] = length;
  }

  /** A view of the row's datagram, valid until the batch is refilled. */
  datagram(row: number): Uint8Array {
    return this.bytes.subarray(this.start(row), this.start(row) + this.length(row));
  }

  /** Copies a datagram in, cut short at the row's size as a socket would. */
  setDatagram(row: number, datagram: Uint8Array): void {
    const kept = datagram.length > ROW_DATAGRAM_BYTES ? datagram.subarray(0, ROW_DATAGRAM_BYTES) : datagram;
    this.bytes.set(kept, this.start(row));
    this.setLength(row, kept.length);
  }

  /** Copies a row over an earlier one, as when rows between them have been taken out. */
  moveRow(from: number, to: number): void {
    if (from !== to) this.bytes.copyWithin(to * ROW_BYTES, from * ROW_BYTES, this.start(from) + this.length(from));
  }

  /** The local socket that the datagram came in on, or is to leave by. */
  socket(row: number): number {
    return this.words[row * ROW_WORDS + SOCKET_WORD];
  }

  crypto(row: number): Crypto {
    return this.words[row * ROW_WORDS + CRYPTO_WORD] as Crypto;
  }

  setCrypto(row: number, state: Crypto): void {
    this.words[row * ROW_WORDS + CRYPTO_WORD] = state;
  }

  key(row: number): Uint8Array {
    const at = row * ROW_BYTES + KEY_OFFSET;
    return this.bytes.subarray(at, at + KEY_BYTES);
  }

  /** Marks the row for the next `seal` or `open`. */
  setKey(row: number, key: Uint8Array): void {
    this.bytes.set(key, row * ROW_BYTES + KEY_OFFSET);
    this.setCrypto(row, Crypto.pending);
  }

  /** As `setKey`, with the `keyWords` that lie in `source` at `from`. */
  setKeyWords(row: number, source: Int32Array, from: number): void {
    const { words } = this;
    const at = row * ROW_WORDS;
    for (let i = 0; i < KEY_WORDS; i++) words[at + KEY_WORD + i] = source[from + i];
    words[at + CRYPTO_WORD] = Crypto.pending;
  }

  /** Where the peer's address starts in `words`, for hashing, comparing and copying it without allocating. */
  addressAt(row: number): number {
    return row * ROW_WORDS + ADDRESS_WORD;
  }

  address(row: number): Address {
    const ipAt = row * ROW_BYTES + IP_OFFSET;
    return {
      family: this.#halves[row * ROW_HALVES + FAMILY_HALF] === 6 ? 6 : 4,
      ip: this.bytes.slice(ipAt, ipAt + IP_BYTES),
      port: this.#halves[row * ROW_HALVES + PORT_HALF],
    };
  }

  setAddress(row: number, address: Address): void {
    this.#halves[row * ROW_HALVES + PORT_HALF] = address.port;
    this.#halves[row * ROW_HALVES + FAMILY_HALF] = address.family;
    this.bytes.set(address.ip, row * ROW_BYTES + IP_OFFSET);
  }

  /** As `setAddress`, with the `addressWords` that lie in `source` at `from`. */
  setAddressWords(row: number, source: Int32Array, from: number): void {
    const { words } = this;
    const at = this.addressAt(row);
    for (let i = 0; i < ADDRESS_WORDS; i++) words[at + i] = source[from + i];
  }
}

/** An address as a row holds it, to compare with the words at `addressAt`. */
export function addressWords(address: Address): RowWords {
  const batch = new PacketBatch(1);
  batch.setAddress(0, address);
  return batch.words.slice(ADDRESS_WORD, ADDRESS_WORD + ADDRESS_WORDS);
}

export function keyWords(key: Uint8Array): RowWords {
  return new Int32Array(new Uint8Array(key).buffer, 0, KEY_WORDS);
}

/** Whether the row's peer is the address that `words` holds at `from`. */
export function hasAddress(batch: PacketBatch, row: number, words: RowWords, from = 0): boolean {
  return sameAddressWords(batch.words, batch.addressAt(row), words, from);
}

export function sameAddressWords(a: Int32Array, aAt: number, b: Int32Array, bAt: number): boolean {
  for (let i = 0; i < ADDRESS_WORDS; i++) if (a[aAt + i] !== b[bAt + i]) return false;
  return true;
}

/**
 * netcode's packet encryption for one protocol id, over every row of a batch whose state is `pending`.
 *
 * A row holds `prefix | sequence | body | tag`, and its length counts the 16-byte tag before and after either call.
 * The body is transformed in place. The nonce and associated data follow from the prefix and the sequence.
 * Each pending row ends as `done`, or as `failed` when it is malformed or its tag is wrong.
 */
export interface PacketCipher {
  seal(batch: PacketBatch): void;
  open(batch: PacketBatch): void;
}

/** The way to a peer. */
export interface Route {
  readonly socket: number;
  readonly address: Address;
}

/** Collects outgoing datagrams, then seals them and hands them on a batch at a time. */
export class PacketOutbox {
  readonly batch: PacketBatch;
  /** Fills in what its owner has left open in the rows, such as their messages, all in one go. */
  beforeSeal: (() => void) | undefined;
  readonly #cipher: PacketCipher;
  readonly #send: (batch: PacketBatch) => void;

  /** `send` must be done with the batch when it returns. */
  constructor(cipher: PacketCipher, send: (batch: PacketBatch) => void, capacity: number) {
    this.batch = new PacketBatch(capacity);
    this.#cipher = cipher;
    this.#send = send;
  }

  /** Starts a row of `batch`, which the caller completes before it calls `add` or `flush` again. */
  add(socket: number): number {
    if (this.batch.count === this.batch.capacity) this.flush();
    return this.batch.add(socket);
  }

  flush(): void {
    if (this.batch.count === 0) return;
    this.beforeSeal?.();
    this.#cipher.seal(this.batch);
    this.#send(this.batch);
    this.batch.count = 0;
  }
}
