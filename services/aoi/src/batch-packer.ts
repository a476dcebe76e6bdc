import type { Pieces } from './pieces.ts';
import type { Viewer } from './viewer.ts';

/** The most datagrams in one send: half of what a delivery report covers. */
export const MAX_BATCHES = 32;
/** No batch is larger, so none has more pieces. */
export const MAX_BATCH_BYTES = 1200;

/** What a gateway's datagrams hold and cost. */
export interface DatagramSize {
  maxBatchBytes: number;
  overheadBytes: number;
}

/** Packs one viewer's send into a first batch and as many overflow batches as its budget pays for. */
export class BatchPacker {
  /** What the send has cost so far, with each datagram's overhead. */
  spentBytes = 0;
  readonly #pieces: Pieces;
  readonly #list = new Uint16Array(MAX_BATCH_BYTES);
  readonly #address = { connection: 0, view: 0, batch: 0, overflow: false };
  #count = 0;
  #batchBytes = 0;
  #batches = 0;
  #maxBatchBytes = 0;
  #overheadBytes = 0;
  #tick = 0;

  constructor(pieces: Pieces) {
    this.#pieces = pieces;
  }

  /** The header and own state go whatever the budget. */
  begin(tick: number, size: DatagramSize, header: number, own: number): void {
    this.#tick = tick;
    this.#maxBatchBytes = size.maxBatchBytes;
    this.#overheadBytes = size.overheadBytes;
    this.#list[0] = header;
    this.#list[1] = own;
    this.#count = 2;
    this.#batches = 1;
    this.#batchBytes = this.#pieces.lengths[header] + this.#pieces.lengths[own];
    this.spentBytes = this.#batchBytes + size.overheadBytes;
  }

  /** Adds a piece if the send then costs no more than `limitBytes`. */
  put(viewer: Viewer, piece: number, limitBytes: number): boolean {
    const { lengths } = this.#pieces;
    const length = lengths[piece];
    if (this.#batchBytes + length > this.#maxBatchBytes) {
      const headerBytes = lengths[this.#list[0]];
      const openingBytes = this.#overheadBytes + headerBytes;
      if (this.#batches === MAX_BATCHES || this.spentBytes + openingBytes + length > limitBytes) return false;
      this.finish(viewer);
      this.#count = 1;
      this.#batches++;
      this.#batchBytes = headerBytes;
      this.spentBytes += openingBytes;
    } else if (this.spentBytes + length > limitBytes) {
      return false;
    }
    this.#list[this.#count++] = piece;
    this.#batchBytes += length;
    this.spentBytes += length;
    return true;
  }

  /** Ends the open batch. */
  finish(viewer: Viewer): void {
    const address = this.#address;
    address.connection = viewer.connection;
    address.view = viewer.view;
    address.overflow = this.#batches > 1;
    address.batch = viewer.log.close(address.overflow ? -1 : this.#tick);
    this.#pieces.message.addBatch(address, this.#list, this.#count, this.#batchBytes);
  }
}
