import { checkInteger, checkKeys, checkNumber, isRecord } from '../checks.ts';
import { DefinitionError, shown } from '../errors.ts';
import { AngleField } from './angle.ts';
import { ArrayField } from './array.ts';
import { BytesField, StringField } from './bytes.ts';
import { ChoiceField } from './choice.ts';
import { TIERS, type BitsOptions, type ByTier } from './detail.ts';
import { DirectionField } from './direction.ts';
import { Field, type DeepReadonly, type Fields, type Values } from './field.ts';
import { MAX_STEPS, NumberField } from './number.ts';
import { QuaternionField } from './quaternion.ts';
import { StructField, Vec3Field, type Vec3 } from './struct.ts';
import { EntityField, WideUintField, type EntityId } from './wide.ts';

/** With no `max`, a number takes 24 bits. */
const DEFAULT_STEPS = 2 ** 23 - 1;
const MAX_LENGTH = 1 << 20;

interface StepOptions<Bound> extends ByTier<{ readonly step: number }> {
  readonly step: number;
  /** @defaultValue `-max` */
  readonly min?: Bound;
  /** @defaultValue 8,388,607 steps, which is 83 km at 1 cm */
  readonly max?: Bound;
}

export interface Quaternion extends Readonly<Vec3> {
  readonly w: number;
}

function stepped(what: string, options: StepOptions<number>): NumberField {
  const step = checkNumber(`${what}: step`, options.step, 1e-9, 1e9);
  const { MIN_SAFE_INTEGER, MAX_SAFE_INTEGER } = Number;
  const max = checkNumber(`${what}: max`, options.max ?? DEFAULT_STEPS * step, MIN_SAFE_INTEGER, MAX_SAFE_INTEGER);
  return new NumberField(what, { ...options, min: options.min ?? -max, max }, false);
}

function boundOf(what: string, bounds: number | Readonly<Vec3> | undefined, axis: keyof Vec3): number | undefined {
  if (typeof bounds !== 'object') return bounds;
  checkKeys(what, bounds, ['x', 'y', 'z']);
  return bounds[axis];
}

function lengthLimit(what: string, options: { readonly max: number }): number {
  checkKeys(what, options, ['max']);
  return checkInteger(`${what}: max`, options.max, 1, MAX_LENGTH);
}

/** The quantizers: each makes a field, which says what a value may be and how precisely it is kept and sent. */
export const q = {
  /** A whole number from 0 to `max`. @example q.uint({ max: 100 }) */
  uint(options: { readonly max: number }): Field<number> {
    checkKeys('q.uint', options, ['max']);
    const max = checkInteger('q.uint: max', options.max, 1, Number.MAX_SAFE_INTEGER);
    return max > MAX_STEPS ? new WideUintField(max) : new NumberField('q.uint', { min: 0, max, step: 1 }, true);
  },

  /**
   * A whole number from `min` to `max`, both within 2^31 of the one nearest to zero.
   * @example q.int({ min: -5, max: 5 })
   */
  int(options: { readonly min: number; readonly max: number }): Field<number> {
    checkKeys('q.int', options, ['min', 'max']);
    return new NumberField('q.int', { ...options, step: 1 }, true);
  },

  /**
   * A multiple of `step`. A tier may have a coarser step.
   * @example q.float({ step: 0.1, min: 0, max: 9, far: { step: 1 } })
   */
  float(options: StepOptions<number>): Field<number> {
    checkKeys('q.float', options, ['step', 'min', 'max', ...TIERS]);
    return stepped('q.float', options);
  },

  /** Three floats; y is up. `min` and `max` are for all axes, or for each. @example q.vec3({ step: 0.01, max: 500 }) */
  vec3(options: StepOptions<number | Readonly<Vec3>>): Field<Vec3> {
    checkKeys('q.vec3', options, ['step', 'min', 'max', ...TIERS]);
    const axis = (name: keyof Vec3): NumberField => {
      const min = boundOf('q.vec3: min', options.min, name);
      const max = boundOf('q.vec3: max', options.max, name);
      return stepped(`q.vec3 (${name})`, { ...options, min, max });
    };
    return new Vec3Field(axis('x'), axis('y'), axis('z'));
  },

  /** Radians from -π up to π; any other angle wraps. @example q.angle({ bits: 12, far: { bits: 6 } }) */
  angle(options: BitsOptions = {}): Field<number> {
    return new AngleField(options);
  },

  /** A rotation, set whole. @example q.quaternion({ bits: 12 }) */
  quaternion(options: BitsOptions = {}): Field<Quaternion> {
    return new QuaternionField(options);
  },

  /** A stick's position, at most 1 long, set whole. @example input: { move: q.direction2() } */
  direction2(): Field<{ readonly x: number; readonly y: number }> {
    return new DirectionField();
  },

  /** True or false. In an input it counts as held down. @example input: { fire: q.bool() } */
  bool(): Field<boolean> {
    return new ChoiceField([false, true], 'held');
  },

  /**
   * An input that is true for one tick. Unlike a held `bool`, it is never repeated to fill a gap.
   * @example input: { jump: q.press() }
   */
  press(): Field<boolean> {
    return new ChoiceField([false, true], 'press');
  },

  /** One of `names`; the first is the default. @example q.enum(['idle', 'run']) */
  enum<const Name extends string>(names: readonly Name[]): Field<Name> {
    const list: readonly unknown[] = Array.isArray(names) ? names : [];
    if (list.length === 0 || list.some((name) => typeof name !== 'string')) {
      throw new DefinitionError('q.enum takes an array of one or more different strings');
    }
    const twice = list.length > new Set(list).size && list.find((name, index) => list.indexOf(name) < index);
    if (twice !== false) throw new DefinitionError(`q.enum takes different strings, and has ${shown(twice)} twice`);
    return new ChoiceField(names);
  },

  /** Text of at most `max` bytes of UTF-8. @example q.string({ max: 32 }) */
  string(options: { readonly max: number }): Field<string> {
    return new StringField(lengthLimit('q.string', options));
  },

  /** At most `max` bytes. Reading gives a copy. @example q.bytes({ max: 16 }) */
  bytes(options: { readonly max: number }): Field<Uint8Array> {
    return new BytesField(lengthLimit('q.bytes', options));
  },

  /**
   * An entity's id, or null. In a game that has `hide`, a player reads null if the entity is hidden from it, and also if
   * the entity has gone or is too far away for the sender to know.
   * @example component({ target: q.entity() })
   */
  entity(): Field<EntityId | null> {
    return new EntityField();
  },

  /**
   * Exactly `length` items, or up to `max`. Reading gives a frozen copy; to change it, assign a new array.
   * @example q.array(q.uint({ max: 999 }), { max: 20 })
   */
  array<Item>(
    item: Field<Item>,
    options: { readonly length: number } | { readonly max: number },
  ): Field<readonly DeepReadonly<Item>[]> {
    if (!(item instanceof Field)) throw new DefinitionError(`q.array takes a field first, not ${shown(item)}`);
    if (!isRecord(options) || !('length' in options)) return new ArrayField(item, 0, lengthLimit('q.array', options));
    checkKeys('q.array', options, ['length']);
    const length = checkInteger('q.array: length', options.length, 1, MAX_LENGTH);
    return new ArrayField(item, length, length);
  },

  /** Named fields as one value. @example q.struct({ id: q.uint({ max: 999 }), isBound: q.bool() }) */
  struct<F extends Fields>(fields: F): Field<Values<F>> {
    return new StructField('q.struct', fields);
  },
};
