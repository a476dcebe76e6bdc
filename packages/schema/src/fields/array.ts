import { bitsFor, exactCode, type BitReader, type BitWriter, type LaneCode } from '../bits.ts';
import { isBlank } from '../checks.ts';
import { FieldError, shown } from '../errors.ts';
import type { Detail } from './detail.ts';
import {
  checkLaneCount,
  Field,
  type DeepReadonly,
  type LaneRole,
  type Lanes,
  type OnMisfit,
  type Overflow,
} from './field.ts';

/** How many items there are above the least number, then room for the most. It is read and set whole. */
export class ArrayField<Item> extends Field<readonly DeepReadonly<Item>[]> {
  readonly laneCount: number;
  readonly maxBits: number;
  override readonly isTiered: boolean;
  readonly item: Field<Item>;
  readonly #min: number;
  readonly #max: number;

  constructor(item: Field<Item>, min: number, max: number) {
    super();
    this.item = item;
    this.#min = min;
    this.#max = max;
    this.laneCount = checkLaneCount('q.array', 1 + max * item.laneCount);
    this.maxBits = bitsFor(max - min) + max * item.maxBits;
    this.isTiered = item.isTiered;
  }

  describe(): unknown {
    return ['array', this.#min, this.#max, this.item.describe()];
  }

  store(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): void {
    if (!Array.isArray(value)) throw new FieldError(`must be an array, not ${shown(value)}`);
    if (value.length < this.#min || value.length > this.#max) {
      const wanted = this.#min === this.#max ? 'exactly' : 'at most';
      throw new FieldError(`must have ${wanted} ${this.#max} items, not ${value.length}`);
    }
    this.#setLength(value.length, lanes, at);
    for (let i = 0; i < value.length; i++) {
      try {
        this.item.store(value[i], lanes, this.#itemAt(at, i), overflow);
      } catch (error) {
        throw FieldError.within(`[${i}]`, error);
      }
    }
  }

  override fit(value: unknown, lanes: Int32Array, at: number, path: string, onMisfit: OnMisfit): void {
    if (!Array.isArray(value)) {
      super.fit(value, lanes, at, path, onMisfit);
      return;
    }
    const items: readonly unknown[] = value.slice(0, this.#max);
    if (value.length > this.#max && !this.#isPadding(value.slice(this.#max)))
      onMisfit({ path, value, problem: `must have at most ${this.#max} items, not ${value.length}` });
    this.#setLength(Math.max(this.#min, items.length), lanes, at);
    items.forEach((item, i) => this.item.fit(item, lanes, this.#itemAt(at, i), `${path}[${i}]`, onMisfit));
  }

  load(lanes: Lanes, at: number): readonly DeepReadonly<Item>[] {
    const items: Item[] = [];
    const length = Math.min(this.#max, this.#min + lanes[at]);
    for (let i = 0; i < length; i++) items.push(this.item.load(lanes, this.#itemAt(at, i)));
    return Object.freeze(items) as readonly DeepReadonly<Item>[];
  }

  write(out: BitWriter, lanes: Int32Array, at: number, detail: Detail): void {
    out.bits(lanes[at], bitsFor(this.#max - this.#min));
    for (let i = 0; i < this.#min + lanes[at]; i++) this.item.write(out, lanes, this.#itemAt(at, i), detail);
  }

  override laneCodes(at: number, detail: Detail): LaneCode[] | undefined {
    if (this.#min !== this.#max) return undefined;
    const items = Array.from({ length: this.#max }, (_, i) => this.item.laneCodes?.(this.#itemAt(at, i), detail));
    // The first lane counts the items beyond the least, so it takes no bits.
    return items.every((codes) => codes !== undefined) ? [exactCode(at, 0, 0), ...items.flat()] : undefined;
  }

  read(input: BitReader, lanes: Int32Array, at: number, detail: Detail): void {
    const length = this.#min + input.upTo(this.#max - this.#min);
    this.#setLength(length, lanes, at);
    for (let i = 0; i < length; i++) this.item.read(input, lanes, this.#itemAt(at, i), detail);
  }

  override lanesWith(role: LaneRole): number[] {
    const offsets = this.item.lanesWith(role);
    if (offsets.length === 0) return [];
    return Array.from({ length: this.#max }, (_, i) => offsets.map((offset) => this.#itemAt(offset, i))).flat();
  }

  /** A fixed array that has grown is filled with defaults, so it can shrink again for as long as those are unused. */
  #isPadding(items: readonly unknown[]): boolean {
    const lanes = new Int32Array(this.item.laneCount);
    let isDefault = this.#min === this.#max;
    for (let i = 0; isDefault && i < items.length; i++) {
      this.item.fit(items[i], lanes, 0, '', ({ value, problem }) => (isDefault &&= !problem && isBlank(value)));
      isDefault &&= lanes.every((lane) => lane === 0);
    }
    return isDefault;
  }

  #itemAt(at: number, index: number): number {
    return at + 1 + index * this.item.laneCount;
  }

  /** Clears the unused items, so that equal arrays have equal lanes. */
  #setLength(length: number, lanes: Int32Array, at: number): void {
    lanes[at] = length - this.#min;
    lanes.fill(0, this.#itemAt(at, length), at + this.laneCount);
  }
}
