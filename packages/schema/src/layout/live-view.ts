import { FieldError } from '../errors.ts';
import { AngleField } from '../fields/angle.ts';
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
 *
 * What a view itself holds is in properties that are not enumerable, with names that no field may have. They are not
 * private fields, because all views share the code of their accessors: V8 resolves a named property when it inlines an
 * accessor into a game's function, but looks a private one up on every call.
 */
interface LiveView {
  readonly __row__: Row;
  /** The view of its first member, such as a position, which is worth a property of its own; and those of the rest. */
  __first__: object | undefined;
  __others__: (object | undefined)[] | undefined;
}

/** Kinds that have the same field in the same place share its views' class, so a function that moves both stays fast. */
const makers = new WeakMap<Field, Map<string, ViewMaker | undefined>>();

/** For a struct or a compound field; other values are not objects, or are read as copies. */
function makerOf(field: Field, at: number, component: number, path: string): ViewMaker | undefined {
  const known = makers.get(field) ?? new Map<string, ViewMaker | undefined>();
  const place = `${at} ${component} ${path}`;
  if (!known.has(place)) makers.set(field, known.set(place, newMaker(field, at, component, path)));
  return known.get(place);
}

function newMaker(field: Field, at: number, component: number, path: string): ViewMaker | undefined {
  const properties: PropertyDescriptorMap = {};
  if (field instanceof StructField) {
    field.members.forEach((member, index) => {
      const place = [member.field, at + member.at, component, `${path}.${member.name}`] as const;
      const makeChild = makerOf(...place);
      if (makeChild) properties[index === 0 ? '__first__' : '__others__'] = { writable: true };
      const get = makeChild ? childGetter(makeChild, index) : valueGetter(member.field, at + member.at);
      properties[member.name] = { enumerable: true, get, set: setter(...place) };
    });
  } else if (field instanceof CompoundField) {
    (field as CompoundField<string>).parts.forEach((name, part) => {
      properties[name] = {
        enumerable: true,
        get(this: LiveView): number {
          const row = this.__row__;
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
  // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- its properties are those of the field
  class FieldView {}
  return (row) => {
    const view = Object.defineProperty(new FieldView(), '__row__', { value: row });
    return Object.preventExtensions(Object.defineProperties(view, properties));
  };
}

function childGetter(makeChild: ViewMaker, index: number): () => object {
  if (index === 0) {
    return function (this: LiveView): object {
      return (this.__first__ ??= makeChild(this.__row__));
    };
  }
  return function (this: LiveView): object {
    return ((this.__others__ ??= [])[index] ??= makeChild(this.__row__));
  };
}

function valueGetter(field: Field, at: number): () => unknown {
  if (field instanceof NumberField) {
    // The commonest field gets a closure of its own, whose call site then sees one class.
    return function (this: LiveView): number {
      const row = this.__row__;
      return field.toValue(row.lanes[row.base + at]);
    };
  }
  return function (this: LiveView): unknown {
    const row = this.__row__;
    return field.load(row.lanes, row.base + at);
  };
}

function setter(field: Field, at: number, component: number, path: string): (value: unknown) => void {
  const setAny = anySetter(field, at, component, path);
  if (!(field instanceof NumberField || field instanceof AngleField)) return setAny;
  const isInteger = field instanceof NumberField && field.isInteger;
  return function (this: LiveView, value: unknown): void {
    const row = this.__row__;
    // The general setter throws for a value that is refused, and names the field.
    if (!Number.isFinite(value) || (isInteger && row.overflow === 'throw-if-whole')) setAny.call(this, value);
    const lane = field.nearestLane(value as number);
    const { lanes } = row;
    if (lanes[row.base + at] === lane) return;
    row.touch(component);
    lanes[row.base + at] = lane;
  };
}

function anySetter(field: Field, at: number, component: number, path: string): (value: unknown) => void {
  // A value is stored apart first, so that one that fails halfway changes nothing.
  let staged: Int32Array | undefined;
  return function (this: LiveView, value: unknown): void {
    const row = this.__row__;
    staged ??= new Int32Array(field.laneCount);
    try {
      field.store(value, staged, 0, row.overflow ?? 'clamp');
    } catch (error) {
      throw FieldError.within(path, error);
    }
    const { lanes } = row;
    const start = row.base + at;
    let i = 0;
    while (i < staged.length && lanes[start + i] === staged[i]) i++;
    if (i === staged.length) return;
    row.touch(component);
    for (; i < staged.length; i++) lanes[start + i] = staged[i];
  };
}

/** Makes views of the struct whose lanes start `at` lanes into a row. `path` names it in errors. */
export function viewMaker(struct: StructField, at: number, component: number, path: string): ViewMaker {
  const maker = makerOf(struct, at, component, path);
  if (!maker) throw new Error(`${path} has no view`);
  return maker;
}
