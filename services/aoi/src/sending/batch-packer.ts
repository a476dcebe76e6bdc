import type { Batches } from '@fraynet/bus';
import { SlotList } from '@fraynet/world';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchLog } from './batch-log.ts';
import type { Pieces } from './pieces.ts';

/** The most datagrams in one send: half of what a delivery report covers. */
export const MAX_BATCHES = 32;
/** No batch is larger. A piece is at least a byte, so none has more pieces either. */
export const MAX_BATCH_BYTES = 1200;

/** The pieces of the open batch. */
export const batchPieces = new Uint16Array(MAX_BATCH_BYTES);

/** What a gateway's datagrams hold and cost. */
export interface DatagramSize {
  maxBatchBytes: number;
  overheadBytes: number;
}

/** Packs one viewer's send into a first batch and as many overflow batches as its budget pays for. */
export class BatchPacker {
  /** How many pieces the open batch has. A hot loop may add to `batchPieces` itself, and then call `extendTo`. */
  count = 0;
  sectionItems = 0;
  readonly #pieces: Pieces;
  readonly #log: BatchLog;
  readonly #awaited = new SlotList();
  readonly #address = { connection: 0, view: 0, batch: 0, overflow: false };
  #batchBytes = 0;
  /** How large the open batch may grow without passing the datagram's size or the section's limit. */
  #roomBytes = 0;
  /** What the send costs apart from the open batch's bytes. */
  #otherBytes = 0;
  #limitBytes = 0;
  #sectionStartBytes = 0;
  #mayOverdraw = false;
  #batches = 0;
  #headerBytes = 0;
  #maxBatchBytes = 0;
  #overheadBytes = 0;
  #tick = 0;

  constructor(pieces: Pieces, log: BatchLog) {
    this.#pieces = pieces;
    this.#log = log;
  }

  /** How much more the open batch may take. It is negative once the section's limit is passed. */
  get freeBytes(): number {
    return this.#roomBytes - this.#batchBytes;
  }

  /** What the send has cost so far, with each datagram's overhead. */
  get spentBytes(): number {
    return this.#otherBytes + this.#batchBytes;
  }

  get sectionBytes(): number {
    return this.spentBytes - this.#sectionStartBytes;
  }

  /** The header and own state go whatever the budget. */
  begin(tick: number, size: DatagramSize, header: number, own: number): void {
    this.#tick = tick;
    this.#maxBatchBytes = size.maxBatchBytes;
    this.#otherBytes = this.#overheadBytes = size.overheadBytes;
    batchPieces[0] = header;
    batchPieces[1] = own;
    this.count = 2;
    this.#batches = 1;
    this.#headerBytes = this.#pieces.lengthOf(header);
    this.#batchBytes = this.#headerBytes + this.#pieces.lengthOf(own);
  }

  /**
   * From now on the send may cost up to `limitBytes`. With `mayOverdraw` the section's first item goes even past
   * that, and later sends pay it back; so no item is too large ever to go.
   */
  beginSection(limitBytes: number, mayOverdraw: boolean): void {
    this.#limitBytes = limitBytes;
    this.#mayOverdraw = mayOverdraw;
    this.sectionItems = 0;
    this.#sectionStartBytes = this.spentBytes;
    this.#roomBytes = Math.min(this.#maxBatchBytes, this.#limitBytes - this.#otherBytes);
  }

  /** Adds a piece, if the limit allows. */
  put(viewer: Viewer, piece: number): boolean {
    const length = this.#pieces.lengthOf(piece);
    if (length > this.freeBytes && !this.#makeRoom(viewer, length)) return false;
    batchPieces[this.count++] = piece;
    this.#batchBytes += length;
    this.sectionItems++;
    return true;
  }

  extendTo(count: number, freeBytes: number): void {
    this.sectionItems += count - this.count;
    this.count = count;
    this.#batchBytes = this.#roomBytes - freeBytes;
  }

  /** Marks a piece just put as one whose delivery the viewer waits for. */
  awaitVerdictOn(piece: number): void {
    this.#awaited.push(this.#pieces.entryOf(piece));
  }

  /** Ends the open batch. */
  finish(viewer: Viewer): void {
    const { message } = this.#pieces;
    const address = this.#address;
    address.connection = viewer.connection;
    address.view = viewer.view;
    address.overflow = this.#batches > 1;
    address.batch = this.#log.add(viewer, message.nextRowAt, !address.overflow, this.#tick, this.#awaited);
    message.addBatch(address, batchPieces, this.count, this.#batchBytes);
    this.#awaited.length = 0;
  }

  /** Ends the bus message. Unless it is empty, it is logged and published. */
  endMessage(tick: number, publish: (batches: Batches) => void): void {
    const { message, entries } = this.#pieces;
    const { isEmpty } = message;
    const batches = message.take(tick);
    if (isEmpty) return;
    this.#log.addMessage(batches.rows, entries);
    publish(batches);
  }

  #makeRoom(viewer: Viewer, length: number): boolean {
    const mayOverdraw = this.#mayOverdraw && this.sectionItems === 0;
    if (this.#batchBytes + length <= this.#maxBatchBytes) return mayOverdraw;
    const costBytes = this.spentBytes + this.#overheadBytes + this.#headerBytes + length;
    if (this.#batches === MAX_BATCHES || (costBytes > this.#limitBytes && !mayOverdraw)) return false;
    this.finish(viewer);
    this.#otherBytes += this.#batchBytes + this.#overheadBytes;
    this.#batchBytes = this.#headerBytes;
    this.count = 1;
    this.#batches++;
    this.#roomBytes = Math.min(this.#maxBatchBytes, this.#limitBytes - this.#otherBytes);
    return true;
  }
}
