/*
 * Brings one stored entity or message, as JSON, to the names and meanings of a schema. The data says which migration it
 * has had last:
 *
 *   an earlier one   the game's migrations since then run on it, in order
 *   a later one      its renames are undone, from the notes that the later build has left in the store
 *
 * A later build's conversions cannot be undone. One that has touched a field of this schema refuses the data, unless it
 * keeps that field's meaning. Otherwise the data is marked as `converted`, so that nothing converts it a second time.
 *
 * A later build may have dropped a name and then used it anew. That newer value is set aside under another name, and is
 * put back after the drop has run again, on whatever this build has written there meanwhile.
 */
import {
  EACH_ITEM,
  FieldError,
  fromJson,
  isBlank,
  isRecord,
  jsonOfLanes,
  shown,
  type Field,
  type Misfit,
} from '@fraynet/schema';
import { pathText, startsWith, type MigrationSteps, type Path, type StoredSection } from '@fraynet/world';
import type { Marked } from '../region/stored/plain-entity.ts';
import { MisfitError } from './misfits.ts';
import {
  leavesOf,
  pathBefore,
  pathsOf,
  type MigrationHistory,
  type StepNote,
  type StoredSchema,
} from './stored-schema.ts';

type ConvertStep = Extract<MigrationSteps['ofData'][number], { readonly declares: 'convert' }>;

/** Calls the game's code, under a name for its logs. */
type GameCall = <Result>(name: string, run: () => Result) => Result;

type Noted<Sort extends StepNote['declares']> = Extract<StepNote, { readonly declares: Sort }>;

/** An entity's components, or a message's data, with the name of its kind or sort. */
export interface Datum extends Marked {
  readonly name: string;
  readonly value: unknown;
}

export interface MigratorParts {
  readonly schema: StoredSchema;
  history(): MigrationHistory;
  /** The schema's steps with their code. Without these, a conversion only takes out the fields that it touches. */
  readonly code?: { readonly steps: MigrationSteps['ofData']; readonly call: GameCall };
  /** For a ghost, which is only a copy: a field that a later migration has converted is taken out, instead of refusing the data. */
  readonly isLenient?: boolean;
}

/** What follows from the history, worked out once for each reading of that. */
interface Plan {
  readonly history: MigrationHistory;
  /** The schema's steps, and among them the conversions that have run here and that it has since lost. */
  readonly own: readonly StepNote[];
  /** The steps of later builds, with each drop as the rename that sets a newer value aside. */
  readonly later: readonly (Noted<'rename'> | Noted<'convert'>)[];
}

export class Migrator {
  readonly schema: StoredSchema;
  readonly #parts: MigratorParts;
  #lastPlan: Plan | undefined;

  constructor(parts: MigratorParts) {
    this.schema = parts.schema;
    this.#parts = parts;
  }

  /** False if `apply` is sure to change nothing in any such data that has no mark. */
  concerns(section: StoredSection, name: string, migration: number): boolean {
    const isDue = (step: StepNote): boolean => step.number > migration && isAbout(step, section, name);
    return migration > this.schema.migration || this.#plan.own.some(isDue);
  }

  /** Returns undefined if a migration has dropped it. Throws `MisfitError`. */
  apply(section: StoredSection, given: Datum, migration: number): Datum | undefined {
    const lastConverted = Math.max(migration, given.converted ?? 0);
    const { own, later, history } = this.#plan;
    if (lastConverted > Math.max(history.last, this.schema.migration)) {
      const problem = `has had migration ${lastConverted}, of which this build and this store know nothing`;
      const misfit = { path: `${section}.${given.name}`, value: given.value, problem };
      throw new MisfitError(misfit, laterRemedy(lastConverted));
    }
    let datum = given;
    for (const step of later.toReversed())
      if (step.declares === 'rename' && step.number <= migration) datum = this.#move(section, step, datum, true);
    for (const step of own) {
      if (step.number <= (step.declares === 'convert' ? lastConverted : migration)) continue;
      const isAboutIt = isAbout(step, section, datum.name);
      if (step.declares === 'rename') {
        datum = this.#move(section, step, datum, false);
      } else if (step.declares === 'drop') {
        if (isAboutIt && step.path.length === 2) return undefined;
        datum = this.#move(section, settingAside(step), isAboutIt ? without([step.path], datum) : datum, false);
      } else if (isAboutIt) {
        datum = this.#convert(step, datum);
      }
    }
    return this.#allowLaterConversions(section, datum, lastConverted);
  }

  #convert(note: Noted<'convert'>, datum: Datum): Datum {
    const { code } = this.#parts;
    if (!code) return without(note.touched, datum);
    const step = code.steps[this.schema.steps.indexOf(note)] as MigrationSteps['ofData'][number] | undefined;
    if (step?.declares !== 'convert') {
      const [path] = note.touched;
      const problem = `has yet to have migration ${note.number}, which this build has left empty`;
      const misfit = { path: pathText(path), value: valueAt(datum.value, path.slice(2)), problem };
      throw new MisfitError(misfit, `put migration ${note.number} back`);
    }
    const value = changeAt(datum.value, step.path.slice(2), (holder = {}) => runConvert(step, holder, code.call));
    return { ...datum, value };
  }

  /** Runs a rename, or undoes it. A value that is in use is never written over. */
  #move(section: StoredSection, { number, path, to }: Noted<'rename'>, datum: Datum, isUndo: boolean): Datum {
    const [source, target] = isUndo ? [to, path] : [path, to];
    const refuse = (value: unknown): never => {
      const problem = `is in use, so migration ${number} cannot ${isUndo ? 'be undone' : `rename ${pathText(path)} to it`}`;
      const remedy = isUndo ? laterRemedy(number) : 'make that migration a convert() that merges the two';
      throw new MisfitError({ path: pathText(target), value, problem }, remedy);
    };
    if (isUndo && target.length === 2 && startsWith(target, [section, datum.name])) refuse(datum.value);
    if (!startsWith(source, [section, datum.name])) return datum;
    if (source.length === 2) return { ...datum, name: target[1] };
    const shared = Math.max(2, source.lastIndexOf(EACH_ITEM) + 1);
    const [from, into] = [source.slice(shared), target.slice(shared)];
    const moveIn = (holder: unknown): unknown => {
      const [value, present] = [valueAt(holder, from), valueAt(holder, into)];
      const unused = present === undefined ? undefined : this.#defaultAt(target);
      const isTaken = isInUse(present, unused);
      if (isTaken && (isUndo || isInUse(value, unused))) refuse(present);
      if (value === undefined) return holder;
      return withValueAt(withValueAt(holder, from, undefined), into, isTaken ? present : value);
    };
    return { ...datum, value: changeAt(datum.value, source.slice(2, shared), moveIn) };
  }

  #defaultAt(path: Path): unknown {
    const field = this.schema.fieldAt(path);
    return field && jsonOfLanes(field, new Int32Array(field.laneCount));
  }

  /** Refuses data whose fields later conversions have given a new meaning, and marks any other that they have touched. */
  #allowLaterConversions(section: StoredSection, given: Datum, last: number): Datum {
    const { later } = this.#plan;
    let datum: Datum = { ...given, converted: undefined };
    for (const [index, step] of later.entries()) {
      if (step.declares !== 'convert' || step.number > last) continue;
      const paths = step.touched.map((path) => pathBefore(path, later.slice(0, index)));
      const touched = paths.filter((path) => startsWith(path, [section, datum.name]));
      const misread = step.keepsMeaning ? [] : touched.filter((path) => this.schema.fieldAt(path));
      if (misread.length > 0 && !this.#parts.isLenient) {
        const problem = `has been converted by migration ${step.number}, which this build lacks`;
        const misfit = { path: pathText(misread[0]), value: valueAt(datum.value, misread[0].slice(2)), problem };
        throw new MisfitError(misfit, laterRemedy(step.number));
      }
      if (touched.length > 0) datum = { ...without(misread, datum), converted: last };
    }
    return datum;
  }

  get #plan(): Plan {
    const history = this.#parts.history();
    if (this.#lastPlan?.history !== history) this.#lastPlan = planOf(this.schema, history);
    return this.#lastPlan;
  }
}

function planOf(schema: StoredSchema, history: MigrationHistory): Plan {
  const numbers = new Set(schema.steps.map(({ number }) => number));
  const own = [...schema.steps];
  const later: Plan['later'][number][] = [];
  for (const step of history.steps) {
    if (step.number <= schema.migration) {
      if (step.declares === 'convert' && !numbers.has(step.number)) own.push(step);
    } else if (step.declares === 'drop') {
      later.push(settingAside(step));
    } else if (step.declares === 'convert' || !hasNewName(schema, step, later)) {
      later.push(step);
    }
  }
  return { history, own: own.sort((a, b) => a.number - b.number), later };
}

/** A rename that was declared late, for a name that this schema has already, needs no undoing. */
function hasNewName(schema: StoredSchema, { path, to }: Noted<'rename'>, earlier: readonly StepNote[]): boolean {
  return !schema.fieldAt(pathBefore(path, earlier)) && schema.fieldAt(pathBefore(to, earlier)) !== undefined;
}

function settingAside({ number, path }: Noted<'drop'>): Noted<'rename'> {
  const aside = [...path.slice(0, -1), `${path[path.length - 1]} (since migration ${number})`];
  return { number, declares: 'rename', path: aside, to: path };
}

function isAbout(step: StepNote, section: StoredSection, name: string): boolean {
  return pathsOf(step).some((path) => startsWith(path, [section, name]));
}

function without(paths: readonly Path[], datum: Datum): Datum {
  return { ...datum, value: paths.reduce((json, path) => changeAt(json, path.slice(2), () => undefined), datum.value) };
}

function laterRemedy(number: number): string {
  return `run a build that has migration ${number}; to roll back, add a migration that converts the data back`;
}

/** Runs a `convert` on the JSON that holds its fields, and gives that with the result in. Throws `MisfitError`. */
function runConvert(step: ConvertStep, holder: unknown, call: GameCall): unknown {
  const { number, from, reads, to } = step;
  const where = pathText(step.path);
  const refuse = (misfit: Misfit, remedy = `mend migration ${number}`): never => {
    throw new MisfitError(misfit, remedy);
  };
  const read = (fields: Field): unknown =>
    fromJson(fields, holder, where, ({ path, value, problem }) => {
      if (problem !== undefined) refuse({ path, value, problem: `${problem}, for migration ${number}` });
      // An array is taken out whole, so a field of its items that is not declared would be lost with it.
      if (fields === from && path.includes('[', where.length) && !isBlank(value))
        refuse({ path, value, problem: `is not declared in migration ${number}` });
    });
  const [old, others] = [read(from), read(reads)];

  const lanes = new Int32Array(to.laneCount);
  const unused = jsonOfLanes(to, lanes);
  const declared = new Set([...leavesOf(from), ...leavesOf(reads)].map(pathText));
  for (const leaf of leavesOf(to).filter((path) => !declared.has(pathText(path)))) {
    const value = valueAt(holder, leaf);
    if (!isInUse(value, valueAt(unused, leaf))) continue;
    const problem = `is in use, and migration ${number} would write over it`;
    refuse({ path: pathText([...step.path, ...leaf]), value, problem }, 'list it in `from` too, and merge the two');
  }

  try {
    const result = call(`migrations.${number}`, () => step.up(old, others));
    to.store(result, lanes, 0, 'throw-if-outside');
  } catch (error) {
    const what = error instanceof FieldError ? 'gave a result in which' : 'threw:';
    const why = error instanceof Error ? error.message : shown(error);
    const value = isRecord(holder) ? copyLeaves(leavesOf(from), holder, {}) : holder;
    refuse({ path: where, value, problem: `cannot be converted, as migration ${number} ${what} ${why}` });
  }
  return copyLeaves(leavesOf(to), jsonOfLanes(to, lanes), copyLeaves(leavesOf(from), undefined, holder));
}

/** Whether a value holds anything. `unused` is its field's default, if that is known. */
function isInUse(value: unknown, unused: unknown): boolean {
  return !isBlank(value) && JSON.stringify(value) !== JSON.stringify(unused);
}

/** A leaf that `source` lacks is taken out of `target`. */
function copyLeaves(leaves: readonly Path[], source: unknown, target: unknown): unknown {
  return leaves.reduce((json, leaf) => withValueAt(json, leaf, valueAt(source, leaf)), target);
}

// These read and change JSON by paths of names. Nothing is changed in place.

export function valueAt(json: unknown, path: Path): unknown {
  return path.reduce((node, name) => (isRecord(node) && Object.hasOwn(node, name) ? node[name] : undefined), json);
}

/** Given undefined, it takes the value out, and also each struct within `json` that this leaves empty. */
export function withValueAt(json: unknown, [name, ...rest]: Path, value: unknown): unknown {
  const inner = rest.length > 0 ? withValueAt(valueAt(json, [name]), rest, value) : value;
  const isGone = value === undefined && (rest.length === 0 || isEmpty(inner));
  if (!isRecord(json)) return isGone ? json : { [name]: inner };
  return isGone ? Object.fromEntries(Object.entries(json).filter(([key]) => key !== name)) : { ...json, [name]: inner };
}

/** Replaces the value at a path, which may pass through each item of an array. `change` gets undefined where there is none. */
function changeAt(json: unknown, path: Path, change: (value: unknown) => unknown): unknown {
  const arrayLength = path.indexOf(EACH_ITEM);
  const head = arrayLength < 0 ? path : path.slice(0, arrayLength);
  const before = valueAt(json, head);
  const changeItem = (item: unknown): unknown => changeAt(item, path.slice(arrayLength + 1), change);
  const after = arrayLength < 0 ? change(before) : Array.isArray(before) ? before.map(changeItem) : before;
  if (after === before) return json;
  return head.length === 0 ? after : withValueAt(json, head, isEmpty(after) ? undefined : after);
}

function isEmpty(json: unknown): boolean {
  return json === undefined || (isRecord(json) && Object.keys(json).length === 0);
}
