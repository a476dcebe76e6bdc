import { BatchesWriter, type Batches } from '@fraynet/bus';
import type { BatchWriter } from '@fraynet/replication';
import type { Scene } from '../scene/scene.ts';
import type { Viewer } from '../viewers/viewer.ts';
import type { BatchLog } from './batch-log.ts';
import type { SharedItems } from './shared-items.ts';

/** The most datagrams in one send: half of what a delivery report covers. */
export const MAX_BATCHES = 32;
/** No batch is larger. A piece is at least a byte, so none has more pieces either. */
export const MAX_BATCH_BYTES = 1200;

/** What a gateway's datagrams hold and cost. */
export interface DatagramSize {
  maxBatchBytes: number;
  overheadBytes: number;
}

/**
 * Packs one viewer's send into a first batch and as many overflow batches as its budget pays for, and the batches into
 * bus messages. Call `begin`, write the own state, and then for each section call `beginSection`. Call `makeRoom`
 * before an item is given to the writer, or give it no more than `writerRoomBytes`, and count it in `sectionItems`. Add
 * shared items with `share`. Then call `finish`.
 */
export class BatchPacker {
  sectionItems = 0;
  /** What the send had cost when the last section ended, with each datagram's overhead. */
  spentBytes = 0;
  readonly #message = new BatchesWriter();
  readonly #scene: Pick<Scene, 'store' | 'tick'>;
  readonly #writer: BatchWriter;
  readonly #items: SharedItems;
  readonly #log: BatchLog;
  readonly #address = { connection: 0, view: 0, batch: 0, overflow: false };
  /** The open batch's pieces. The first is the part that the writer has. */
  readonly #pieces = new Uint16Array(MAX_BATCH_BYTES);
  #pieceCount = 0;
  #sharedBytes = 0;
  /** How large the open batch may grow without passing the datagram's size or the section's limit. */
  #roomBytes = 0;
  /** What the send costs apart from the open batch's bytes. */
  #otherBytes = 0;
  #sendLimitBytes = 0;
  #limitBytes = 0;
  #mayOverdraw = false;
  #batches = 0;
  #headerBytes = 0;
  #maxBatchBytes = 0;
  #overheadBytes = 0;

  constructor(scene: Pick<Scene, 'store' | 'tick'>, writer: BatchWriter, items: SharedItems, log: BatchLog) {
    this.#scene = scene;
    this.#writer = writer;
    this.#items = items;
    this.#log = log;
  }

  get piecesLeft(): number {
    return this.#message.piecesLeft;
  }

  /** How long the writer's part of the open batch may grow. */
  get writerRoomBytes(): number {
    return this.#roomBytes - this.#sharedBytes;
  }

  get #batchBytes(): number {
    return this.#writer.byteLength + this.#sharedBytes;
  }

  /** A section may have a higher limit than `limitBytes`, but that pays for no further datagram. */
  begin(viewer: Viewer, size: DatagramSize, limitBytes: number): void {
    this.#maxBatchBytes = size.maxBatchBytes;
    this.#overheadBytes = size.overheadBytes;
    this.#sendLimitBytes = limitBytes;
    this.#otherBytes = this.#batches = this.spentBytes = 0;
    this.#openBatch(viewer);
  }

  /**
   * From now on the send may cost up to `limitBytes`. With `mayOverdraw` the section's first item goes even past
   * that, and later sends pay it back; so no item is too large ever to go.
   */
  beginSection(limitBytes: number, mayOverdraw: boolean): void {
    this.#limitBytes = limitBytes;
    this.#mayOverdraw = mayOverdraw;
    this.sectionItems = 0;
    this.#roomBytes = Math.min(this.#maxBatchBytes, limitBytes - this.#otherBytes);
  }

  /** Returns what the send has cost since the last call. */
  endSection(): number {
    const before = this.spentBytes;
    this.spentBytes = this.#otherBytes + this.#batchBytes;
    return this.spentBytes - before;
  }

  /** Whether `makeRoom` would succeed. */
  hasRoomFor(length: number): boolean {
    const batchBytes = this.#batchBytes + length;
    if (batchBytes <= this.#roomBytes) return true;
    const isOverdrawing = this.#mayOverdraw && this.sectionItems === 0;
    if (batchBytes <= this.#maxBatchBytes) return isOverdrawing;
    const costBytes = this.#otherBytes + batchBytes + this.#overheadBytes + this.#headerBytes;
    const isAfforded = isOverdrawing || costBytes <= Math.min(this.#limitBytes, this.#sendLimitBytes);
    return isAfforded && this.#batches < MAX_BATCHES && this.#headerBytes + length <= this.#maxBatchBytes;
  }

  /** Makes the open batch one that has room for an item, if the limit allows. */
  makeRoom(viewer: Viewer, length: number): boolean {
    if (this.#batchBytes + length <= this.#roomBytes) return true;
    if (!this.hasRoomFor(length)) return false;
    if (this.#batchBytes + length > this.#maxBatchBytes) {
      this.finish(viewer);
      this.#openBatch(viewer);
    }
    const roomBytes = Math.min(this.#maxBatchBytes, this.#limitBytes - this.#otherBytes);
    this.#roomBytes = Math.max(roomBytes, this.#batchBytes + length);
    return true;
  }

  /** Adds a shared item, if the limit allows. */
  share(viewer: Viewer, item: number): boolean {
    const length = this.#items.lengthOf(item);
    if (!this.makeRoom(viewer, length)) return false;
    this.#pieces[this.#pieceCount++] = this.#items.pieceOf(item, this.#message);
    this.#sharedBytes += length;
    this.sectionItems++;
    return true;
  }

  /** Ends the open batch, and returns what the send has cost. */
  finish(viewer: Viewer): number {
    const address = this.#address;
    const ownBytes = this.#writer.end();
    address.connection = viewer.connection;
    address.view = viewer.view;
    address.overflow = this.#batches > 1;
    address.batch = this.#log.endBatch(viewer, this.#scene.tick);
    this.#pieces[0] = this.#message.addPiece(this.#writer.out.viewFor(0), 0, ownBytes);
    this.#message.addBatch(address, this.#pieces, this.#pieceCount, ownBytes + this.#sharedBytes);
    return (this.#otherBytes += ownBytes + this.#sharedBytes);
  }

  /** Publishes the batches since the last call, if there are any. */
  endMessage(publish: (batches: Batches) => void): void {
    if (this.#message.isEmpty) return;
    publish(this.#message.take(this.#scene.tick));
    this.#items.forgetPieces();
  }

  #openBatch({ view, slot }: Viewer): void {
    const { store, tick } = this.#scene;
    this.#writer.begin(tick, view, store.lanesAt(slot), store.bases[slot]);
    this.#log.beginBatch(this.#batches++ === 0);
    this.#headerBytes = this.#writer.byteLength;
    this.#otherBytes += this.#overheadBytes;
    this.#pieceCount = 1;
    this.#sharedBytes = 0;
  }
}
