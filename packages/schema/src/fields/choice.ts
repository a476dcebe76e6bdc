import { bitsFor, exactCode, type BitReader, type BitWriter, type LaneCode } from '../bits.ts';
import { FieldError, shown } from '../errors.ts';
import { Field, type LaneRole, type Lanes } from './field.ts';

/** One of a list of values: an enum, a flag or a press. The first is the default. */
export class ChoiceField<Value extends string | boolean> extends Field<Value> {
  readonly laneCount = 1;
  readonly maxBits: number;
  readonly #choices: readonly Value[];
  readonly #role: LaneRole | undefined;

  constructor(choices: readonly Value[], role?: LaneRole) {
    super();
    this.#choices = [...choices];
    this.#role = role;
    this.maxBits = bitsFor(choices.length - 1);
  }

  describe(): unknown {
    return ['choice', this.#choices, this.#role];
  }

  store(value: unknown, lanes: Int32Array, at: number): void {
    const index = this.#choices.indexOf(value as Value);
    if (index < 0) throw new FieldError(`must be one of ${this.#choices.map(shown).join(', ')}, not ${shown(value)}`);
    lanes[at] = index;
  }

  load(lanes: Lanes, at: number): Value {
    return this.#choices[lanes[at]];
  }

  write(out: BitWriter, lanes: Int32Array, at: number): void {
    out.bits(lanes[at], this.maxBits);
  }

  override laneCodes(at: number): LaneCode[] {
    return [exactCode(at, 0, this.#choices.length - 1)];
  }

  read(input: BitReader, lanes: Int32Array, at: number): void {
    lanes[at] = input.upTo(this.#choices.length - 1);
  }

  protected override role(): LaneRole | undefined {
    return this.#role;
  }
}
