import { MAX_VARUINT_BITS, type BitReader, type BitWriter } from '../bits.ts';
import { FieldError, MalformedError, shown } from '../errors.ts';
import { Field, finite, type LaneRole, type Lanes, type Overflow } from './field.ts';

/** Identifies an entity in the whole cluster. A running world never reuses one. */
export type EntityId = number;

const LOW_RANGE = 2 ** 30;

/** Keeps a whole number below 2^53 in two lanes. */
export function storeWide(value: number, lanes: Int32Array, at: number): void {
  lanes[at] = value % LOW_RANGE;
  lanes[at + 1] = Math.floor(value / LOW_RANGE);
}

export function loadWide(lanes: Lanes, at: number): number {
  return lanes[at + 1] === 0 ? lanes[at] : lanes[at] + lanes[at + 1] * LOW_RANGE;
}

abstract class WideField<Value> extends Field<Value> {
  readonly laneCount = 2;
  readonly maxBits = MAX_VARUINT_BITS;
  protected readonly max: number;

  constructor(max: number) {
    super();
    this.max = max;
  }

  write(out: BitWriter, lanes: Int32Array, at: number): void {
    out.varuint(loadWide(lanes, at));
  }

  read(input: BitReader, lanes: Int32Array, at: number): void {
    const value = input.varuint();
    if (value > this.max) throw new MalformedError(`${value} is over the field's limit of ${this.max}`);
    storeWide(value, lanes, at);
  }
}

/** A whole number too large for one lane. */
export class WideUintField extends WideField<number> {
  describe(): unknown {
    return ['wide', this.max];
  }

  store(value: unknown, lanes: Int32Array, at: number, overflow: Overflow): void {
    const number = finite(value);
    const kept = Math.min(Math.max(Math.round(number), 0), this.max);
    if (overflow !== 'clamp' && kept !== (overflow === 'throw' ? number : Math.round(number))) {
      throw new FieldError(`must be a whole number from 0 to ${this.max}, not ${number}`);
    }
    storeWide(kept, lanes, at);
  }

  load(lanes: Lanes, at: number): number {
    return loadWide(lanes, at);
  }
}

export class EntityField extends WideField<EntityId | null> {
  constructor() {
    super(Number.MAX_SAFE_INTEGER);
  }

  describe(): unknown {
    return ['entity'];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    if (value === null) storeWide(0, lanes, at);
    else if (typeof value === 'number' && Number.isSafeInteger(value) && value > 0) storeWide(value, lanes, at);
    else throw new FieldError(`must be an entity's id or null, not ${shown(value)}`);
  }

  load(lanes: Lanes, at: number): EntityId | null {
    return loadWide(lanes, at) || null;
  }

  protected override role(): LaneRole {
    return 'reference';
  }
}
