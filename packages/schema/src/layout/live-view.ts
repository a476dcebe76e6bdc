import { FieldError } from '../errors.ts';
import { CompoundField, type Field, type Lanes, type Overflow } from '../fields/field.ts';
import { NumberField } from '../fields/number.ts';
import { StructField } from '../fields/struct.ts';

/** Where a view's lanes are. The holder may move them, and the view follows. */
export interface Row {
  readonly lanes: Lanes;
  readonly base: number;
  /** What a number outside its range does just now. Default: it stops at the limit. */
  readonly overflow?: Overflow;
  /** Called before each write that changes a lane of `component`. It throws if the row is read-only. */
  touch(component: number): void;
}

export type ViewMaker = (row: Row) => object;

/** A row that game code may read and not write. */
export function readOnlyRow(lanes: Lanes, what: string): Row {
  return {
    lanes,
    base: 0,
    touch(): never {
      throw new TypeError(`${what} is read-only`);
    },
  };
}

/**
 * An ordinary-looking object whose properties read and write lanes, quantizing on each write. The accessors are
 * its own and enumerable, so that spreading, comparing and `JSON.stringify` work as they would on plain data.
 */
class LiveView {
  readonly #row: Row;
  /** The view of its first member, such as a position, which is worth a field of its own; and those of the rest. */
  #firstChild: object | undefined;
  #children: (object | undefined)[] | undefined;

  protected constructor(row: Row, properties: PropertyDescriptorMap) {
    this.#row = row;
    Object.defineProperties(this, properties);
    Object.preventExtensions(this);
  }

  /** For a struct or a compound field; other values are not objects, or are read as copies. */
  static maker(field: Field, at: number, component: number, path: string): ViewMaker | undefined {
    const properties: PropertyDescriptorMap = {};
    if (field instanceof StructField) {
      field.members.forEach((member, index) => {
        const memberPath = `${path}.${member.name}`;
        properties[member.name] = {
          enumerable: true,
          get: LiveView.#getter(member.field, at + member.at, component, memberPath, index),
          set: LiveView.#setter(member.field, at + member.at, component, memberPath),
        };
      });
    } else if (field instanceof CompoundField) {
      (field as CompoundField<string>).parts.forEach((name, part) => {
        properties[name] = {
          enumerable: true,
          get(this: LiveView): number {
            const row = this.#row;
            return field.loadPart(part, row.lanes, row.base + at);
          },
          set(): never {
            throw new TypeError(`${path} is set whole, not by its ${name}`);
          },
        };
      });
    } else {
      return undefined;
    }
    // With a class in common, views whose properties share a name would fall out of V8's fast object layout.
    class FieldView extends LiveView {
      static readonly make: ViewMaker = (row) => new FieldView(row, properties);
    }
    return FieldView.make;
  }

  static #getter(field: Field, at: number, component: number, path: string, index: number): () => unknown {
    const makeChild = LiveView.maker(field, at, component, path);
    if (makeChild) {
      return function (this: LiveView): object {
        if (index === 0) return (this.#firstChild ??= makeChild(this.#row));
        return ((this.#children ??= [])[index] ??= makeChild(this.#row));
      };
    }
    if (field instanceof NumberField) {
      // The commonest field gets a closure of its own, whose call site then sees one class.
      return function (this: LiveView): number {
        const row = this.#row;
        return field.toValue(row.lanes[row.base + at]);
      };
    }
    return function (this: LiveView): unknown {
      const row = this.#row;
      return field.load(row.lanes, row.base + at);
    };
  }

  static #setter(field: Field, at: number, component: number, path: string): (value: unknown) => void {
    const setAny = LiveView.#anySetter(field, at, component, path);
    if (!(field instanceof NumberField)) return setAny;
    const { isInteger } = field;
    return function (this: LiveView, value: unknown): void {
      const row = this.#row;
      // The general setter throws for a value that is refused, and names the field.
      if (!Number.isFinite(value) || (isInteger && row.overflow === 'throw-if-whole')) setAny.call(this, value);
      const lane = field.toLane(value, 'clamp');
      if (row.lanes[row.base + at] === lane) return;
      row.touch(component);
      row.lanes[row.base + at] = lane;
    };
  }

  static #anySetter(field: Field, at: number, component: number, path: string): (value: unknown) => void {
    // A value is stored apart first, so that one that fails halfway changes nothing.
    let staged: Int32Array | undefined;
    return function (this: LiveView, value: unknown): void {
      staged ??= new Int32Array(field.laneCount);
      try {
        field.store(value, staged, 0, this.#row.overflow ?? 'clamp');
      } catch (error) {
        throw FieldError.within(path, error);
      }
      const row = this.#row;
      const start = row.base + at;
      let i = 0;
      while (i < staged.length && row.lanes[start + i] === staged[i]) i++;
      if (i === staged.length) return;
      row.touch(component);
      for (; i < staged.length; i++) row.lanes[start + i] = staged[i];
    };
  }
}

/** Makes views of the struct whose lanes start `at` lanes into a row. `path` names it in errors. */
export function viewMaker(struct: StructField, at: number, component: number, path: string): ViewMaker {
  const maker = LiveView.maker(struct, at, component, path);
  if (!maker) throw new Error(`${path} has no view`);
  return maker;
}
