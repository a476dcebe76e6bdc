import { PackedBytes, type BatchesWriter } from '@fraynet/bus';
import { SlotList } from '@fraynet/world';

const NO_PIECE = -1;

/**
 * The events and pages of one send, by number. Each is encoded once however many viewers get it, and becomes a piece of
 * each bus message that needs it.
 */
export class SharedItems {
  readonly #bytes = new PackedBytes();
  /** By item: where it starts, and its piece in the open message. One more start follows the last item's. */
  readonly #starts = new SlotList();
  readonly #pieces = new SlotList();

  /** Call before each send. */
  clear(): void {
    this.#bytes.length = this.#starts.length = this.#pieces.length = 0;
    this.#starts.push(0);
  }

  /** Keeps a copy of the first `length` bytes, and returns the item's number. */
  add(source: DataView, length: number): number {
    const at = this.#bytes.appendCopy(source, 0, length);
    this.#starts.push(at + length);
    this.#pieces.push(NO_PIECE);
    return this.#pieces.length - 1;
  }

  lengthOf(item: number): number {
    return this.#starts.items[item + 1] - this.#starts.items[item];
  }

  pieceOf(item: number, message: BatchesWriter): number {
    const pieces = this.#pieces.items;
    const starts = this.#starts.items;
    if (pieces[item] === NO_PIECE) pieces[item] = message.addPiece(this.#bytes.view, starts[item], starts[item + 1]);
    return pieces[item];
  }

  /** Call when a message has been taken. */
  forgetPieces(): void {
    this.#pieces.items.fill(NO_PIECE, 0, this.#pieces.length);
  }
}
