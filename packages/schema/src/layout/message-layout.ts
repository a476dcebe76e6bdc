import type { BitReader, BitWriter } from '../bits.ts';
import { FieldError } from '../errors.ts';
import { Detail } from '../fields/detail.ts';
import type { Field } from '../fields/field.ts';
import { loadWide, storeWide, type EntityId } from '../fields/wide.ts';

/** The payload of a command, reply, event, timer or task: one value, checked when it is stored, and sent exactly. */
export class MessageLayout {
  readonly field: Field | undefined;
  /** Where its entity references are among its lanes. */
  readonly references: readonly number[];
  readonly #name: string;
  #lanes: Int32Array | undefined;

  /** With no field, the payload is empty and its value is undefined. */
  constructor(name: string, field: Field | undefined) {
    this.#name = name;
    this.field = field;
    this.references = field?.lanesWith('reference') ?? [];
  }

  get laneCount(): number {
    return this.field?.laneCount ?? 0;
  }

  /** Quantizes `value`, or throws `FieldError`. The lanes are valid until the next `store` or `read`. */
  store(value: unknown): Int32Array {
    const lanes = (this.#lanes ??= new Int32Array(this.laneCount));
    try {
      this.field?.store(value, lanes, 0, 'throw');
    } catch (error) {
      throw FieldError.within(this.#name, error);
    }
    return lanes;
  }

  write(out: BitWriter, lanes: Int32Array): void {
    this.field?.write(out, lanes, 0, Detail.owner);
  }

  read(input: BitReader): unknown {
    const lanes = (this.#lanes ??= new Int32Array(this.laneCount));
    this.field?.read(input, lanes, 0, Detail.owner);
    return this.load(lanes);
  }

  load(lanes: Int32Array): unknown {
    return this.field?.load(lanes, 0);
  }
}

/** `lanes` itself if no reference in it is hidden; otherwise a copy in which those references are null. */
export function withoutHidden(
  lanes: Int32Array,
  references: readonly number[],
  isHidden: (id: EntityId, index: number) => boolean,
): Int32Array {
  let result = lanes;
  for (let index = 0; index < references.length; index++) {
    const at = references[index];
    const id = loadWide(lanes, at);
    if (id === 0 || !isHidden(id, index)) continue;
    if (result === lanes) result = lanes.slice();
    storeWide(0, result, at);
  }
  return result;
}
