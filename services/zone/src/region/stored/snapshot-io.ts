// Packs the state that only a live handoff or a released region carries, such as jitter buffers and unacked messages.
import { BitReader, BitWriter, MalformedError } from '@fraynet/schema';

const float = new DataView(new ArrayBuffer(8));

export class SnapshotWriter extends BitWriter {
  wholes(...values: number[]): void {
    for (const value of values) this.varuint(value);
  }

  floats(...values: number[]): void {
    for (const value of values) {
      float.setFloat64(0, value);
      this.bits(float.getUint32(0), 32);
      this.bits(float.getUint32(4), 32);
    }
  }

  lanes(lanes: Int32Array, from = 0, count = lanes.length): void {
    for (let i = from; i < from + count; i++) this.bits(lanes[i], 32);
  }

  blob(bytes: Uint8Array): void {
    this.varuint(bytes.length);
    for (const byte of bytes) this.bits(byte, 8);
  }

  list<Item>(items: Iterable<Item>, write: (item: Item) => void): void {
    for (const item of items) {
      this.bits(1, 8);
      write(item);
    }
    this.bits(0, 8);
  }
}

export class SnapshotReader extends BitReader {
  readonly #length: number;

  constructor(bytes: Uint8Array) {
    super();
    this.reset(bytes);
    this.#length = bytes.length;
  }

  wholes(count: number): number[] {
    return Array.from({ length: count }, () => this.varuint());
  }

  float(): number {
    float.setUint32(0, this.bits(32));
    float.setUint32(4, this.bits(32));
    return float.getFloat64(0);
  }

  lanes(lanes: Int32Array, to = 0, count = lanes.length): Int32Array {
    for (let i = to; i < to + count; i++) lanes[i] = this.bits(32);
    return lanes;
  }

  blob(): Uint8Array {
    const length = this.varuint();
    if (length > this.#length) throw new MalformedError(`${length} bytes are more than the snapshot holds`);
    return Uint8Array.from({ length }, () => this.bits(8));
  }

  list(read: () => void): void {
    while (this.bits(8) === 1) read();
  }
}
