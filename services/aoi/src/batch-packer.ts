import type { BatchesWriter } from '@fraynet/proto';
import { SlotList } from '@fraynet/world';
import { NO_ENTRY } from './batch-log.ts';
import { batchEntries, batchPieces } from './scratch.ts';
import type { Viewer } from './viewer.ts';

/** The most datagrams in one send: half of what a delivery report covers. */
export const MAX_BATCHES = 32;

/** What a gateway's datagrams hold and cost. */
export interface DatagramSize {
  maxBatchBytes: number;
  overheadBytes: number;
}

/** Packs one viewer's send into a first batch and as many overflow batches as its budget pays for. */
export class BatchPacker {
  /** The size of the open batch. A hot loop may add to the batch itself, up to `roomBytes`, and then call `extendTo`. */
  count = 0;
  batchBytes = 0;
  /** How large the open batch may grow without passing the datagram's size or the section's limit. */
  roomBytes = 0;
  sectionItems = 0;
  readonly #message: BatchesWriter;
  readonly #awaited = new SlotList();
  readonly #address = { connection: 0, view: 0, batch: 0, overflow: false };
  /** What the send costs apart from the open batch's bytes. */
  #otherBytes = 0;
  #limitBytes = 0;
  #mayOverdraw = false;
  #batches = 0;
  #headerBytes = 0;
  #maxBatchBytes = 0;
  #overheadBytes = 0;
  #tick = 0;

  constructor(message: BatchesWriter) {
    this.#message = message;
  }

  /** What the send has cost so far, with each datagram's overhead. */
  get spentBytes(): number {
    return this.#otherBytes + this.batchBytes;
  }

  /** The header and own state go whatever the budget. */
  begin(tick: number, size: DatagramSize, header: number, own: number, lengths: Uint16Array): void {
    this.#tick = tick;
    this.#maxBatchBytes = size.maxBatchBytes;
    this.#otherBytes = this.#overheadBytes = size.overheadBytes;
    batchPieces[0] = header;
    batchPieces[1] = own;
    batchEntries[0] = batchEntries[1] = NO_ENTRY;
    this.count = 2;
    this.#batches = 1;
    this.#headerBytes = lengths[header];
    this.batchBytes = lengths[header] + lengths[own];
  }

  /**
   * From now on the send may cost up to `limitBytes`. With `mayOverdraw` the section's first item goes even past
   * that, and later sends pay it back; so no item is too large ever to go.
   */
  beginSection(limitBytes: number, mayOverdraw: boolean): void {
    this.#limitBytes = limitBytes;
    this.#mayOverdraw = mayOverdraw;
    this.sectionItems = 0;
    this.roomBytes = Math.min(this.#maxBatchBytes, this.#limitBytes - this.#otherBytes);
  }

  /** Adds a piece, with its entry for the log, if the limit allows. */
  put(viewer: Viewer, piece: number, length: number, entry: number): boolean {
    if (this.batchBytes + length > this.roomBytes && !this.#makeRoom(viewer, length)) return false;
    batchPieces[this.count] = piece;
    batchEntries[this.count] = entry;
    this.extendTo(this.count + 1, this.batchBytes + length);
    return true;
  }

  extendTo(count: number, batchBytes: number): void {
    this.sectionItems += count - this.count;
    this.count = count;
    this.batchBytes = batchBytes;
  }

  /** Marks the entry just put as one whose delivery the viewer waits for. */
  awaitLast(): void {
    this.#awaited.push(batchEntries[this.count - 1]);
  }

  /** Ends the open batch. */
  finish(viewer: Viewer): void {
    const address = this.#address;
    address.connection = viewer.connection;
    address.view = viewer.view;
    address.overflow = this.#batches > 1;
    address.batch = viewer.log.add(address.overflow ? -1 : this.#tick, this.#awaited, batchEntries, this.count);
    this.#message.addBatch(address, batchPieces, this.count, this.batchBytes);
    this.#awaited.length = 0;
  }

  #makeRoom(viewer: Viewer, length: number): boolean {
    const mayOverdraw = this.#mayOverdraw && this.sectionItems === 0;
    if (this.batchBytes + length <= this.#maxBatchBytes) return mayOverdraw;
    const costBytes = this.spentBytes + this.#overheadBytes + this.#headerBytes + length;
    if (this.#batches === MAX_BATCHES || (costBytes > this.#limitBytes && !mayOverdraw)) return false;
    this.finish(viewer);
    this.#otherBytes += this.batchBytes + this.#overheadBytes;
    this.batchBytes = this.#headerBytes;
    this.count = 1;
    this.#batches++;
    this.roomBytes = Math.min(this.#maxBatchBytes, this.#limitBytes - this.#otherBytes);
    return true;
  }
}
