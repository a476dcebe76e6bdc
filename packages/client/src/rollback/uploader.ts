import { encodeRoomChunk, encodeRows, encodeSnapshot } from '@fraynet/rooms/rollback';
import type { Frame, RecordedRow, RollbackLayout } from '@fraynet/rooms/rollback';

/** The most that a recording loses after a chunk that went missing. */
const KEYFRAME_SECONDS = 10;

/** A host's recording: a chunk for each second of confirmed ticks, the first with a keyframe. */
export class Uploader {
  readonly #layout: RollbackLayout;
  readonly #seed: number;
  readonly #record: (bytes: Uint8Array) => void;
  #rows: RecordedRow[] = [];
  #afterTick = 0;
  #keyframe: Uint8Array = new Uint8Array(0);
  #chunks = 0;

  constructor(layout: RollbackLayout, seed: number, record: (bytes: Uint8Array) => void) {
    this.#layout = layout;
    this.#seed = seed;
    this.#record = record;
  }

  add(frame: Frame, before: Frame): void {
    if (before.finishTick !== 0) return;
    if (this.#rows.length === 0) {
      this.#afterTick = before.tick;
      if (this.#chunks++ % KEYFRAME_SECONDS === 0)
        this.#keyframe = encodeSnapshot(this.#layout, { seed: this.#seed, frame: before });
    }
    this.#rows.push({ row: frame.row.slice(), checksum: frame.checksum });
    if (this.#rows.length >= this.#layout.tickHz || frame.finishTick !== 0) this.flush();
  }

  flush(): void {
    if (this.#rows.length === 0) return;
    const rows = encodeRows(this.#layout, this.#rows);
    const chunk = encodeRoomChunk({ seed: this.#seed, afterTick: this.#afterTick, keyframe: this.#keyframe, rows });
    this.#rows = [];
    this.#keyframe = new Uint8Array(0);
    this.#record(chunk);
  }
}
