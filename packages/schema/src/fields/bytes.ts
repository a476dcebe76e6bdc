import { hexToBytes } from '@noble/hashes/utils.js';
import { bitsFor, type BitReader, type BitWriter } from '../bits.ts';
import { FieldError, MalformedError, shown } from '../errors.ts';
import { Field, type Lanes, type OnMisfit } from './field.ts';

/** A length, then four bytes to a lane. */
abstract class ByteRunField<Value> extends Field<Value> {
  readonly laneCount: number;
  readonly maxBits: number;
  protected readonly max: number;

  constructor(max: number) {
    super();
    this.max = max;
    this.laneCount = 1 + Math.ceil(max / 4);
    this.maxBits = bitsFor(max) + 8 * max;
  }

  write(out: BitWriter, lanes: Int32Array, at: number): void {
    const length = lanes[at];
    out.bits(length, bitsFor(this.max));
    for (let i = 0; i < length; i += 4) out.bits(lanes[at + 1 + (i >> 2)], 8 * Math.min(4, length - i));
  }

  read(input: BitReader, lanes: Int32Array, at: number): void {
    const length = input.upTo(this.max);
    lanes.fill(0, at, at + this.laneCount);
    lanes[at] = length;
    for (let i = 0; i < length; i += 4) lanes[at + 1 + (i >> 2)] = input.bits(8 * Math.min(4, length - i));
  }

  protected storeBytes(bytes: Uint8Array, lanes: Int32Array, at: number): void {
    if (bytes.length > this.max) throw new FieldError(`is ${bytes.length} bytes long, over its limit of ${this.max}`);
    lanes.fill(0, at, at + this.laneCount);
    lanes[at] = bytes.length;
    for (let i = 0; i < bytes.length; i++) lanes[at + 1 + (i >> 2)] |= bytes[i] << (8 * (i & 3));
  }

  protected loadBytes(lanes: Lanes, at: number): Uint8Array {
    const bytes = new Uint8Array(lanes[at]);
    for (let i = 0; i < bytes.length; i++) bytes[i] = lanes[at + 1 + (i >> 2)] >>> (8 * (i & 3));
    return bytes;
  }
}

export class BytesField extends ByteRunField<Uint8Array> {
  describe(): unknown {
    return ['bytes', this.max];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    if (!(value instanceof Uint8Array)) throw new FieldError(`must be a Uint8Array, not ${shown(value)}`);
    this.storeBytes(value, lanes, at);
  }

  override fit(value: unknown, lanes: Int32Array, at: number, path: string, onMisfit: OnMisfit): void {
    const isHex = typeof value === 'string' && value.length % 2 === 0 && !/[^0-9a-f]/i.test(value);
    const bytes = isHex ? hexToBytes(value) : undefined;
    const problem = bytes
      ? this.problemOfStoring(bytes, lanes, at, 'throw')
      : `must be hex digits, not ${shown(value)}`;
    if (problem === undefined) return;
    onMisfit({ path, value, problem });
    if (bytes) this.storeBytes(bytes.subarray(0, this.max), lanes, at);
  }

  load(lanes: Lanes, at: number): Uint8Array {
    return this.loadBytes(lanes, at);
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export class StringField extends ByteRunField<string> {
  describe(): unknown {
    return ['string', this.max];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    if (typeof value !== 'string') throw new FieldError(`must be a string, not ${shown(value)}`);
    this.storeBytes(encoder.encode(value), lanes, at);
  }

  override fit(value: unknown, lanes: Int32Array, at: number, path: string, onMisfit: OnMisfit): void {
    const problem = this.problemOfStoring(value, lanes, at, 'throw');
    if (problem === undefined) return;
    onMisfit({ path, value, problem });
    // This cuts at a whole character.
    const room = new Uint8Array(this.max);
    const { written } = encoder.encodeInto(typeof value === 'string' ? value : '', room);
    this.storeBytes(room.subarray(0, written), lanes, at);
  }

  load(lanes: Lanes, at: number): string {
    return decoder.decode(this.loadBytes(lanes, at));
  }

  override read(input: BitReader, lanes: Int32Array, at: number): void {
    super.read(input, lanes, at);
    try {
      this.load(lanes, at);
    } catch {
      throw new MalformedError('a string is not UTF-8');
    }
  }
}
