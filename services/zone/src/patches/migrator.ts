/*
 * Brings one stored entity or message, as JSON, to the names and meanings of a schema. The data says which migration it
 * has had last:
 *
 *   an earlier one   the game's migrations since then run on it, in order
 *   a later one      its renames are undone, from the notes that the later build has left in the store
 *
 * A later build's conversions cannot be undone. One that has touched a field of this schema refuses the data, unless it
 * keeps that field's meaning. Otherwise the data is marked as `converted`, so that nothing converts it a second time.
 */
import {
  EACH_ITEM,
  FieldError,
  fromJson,
  isRecord,
  jsonOfLanes,
  shown,
  type Field,
  type Misfit,
} from '@fraynet/schema';
import { pathText, startsWith, type MigrationSteps, type StoredSection } from '@fraynet/world';
import { isBlank } from '../region/message-data.ts';
import type { Marked } from '../region/plain-entity.ts';
import { changeAt, valueAt, withValueAt } from './json-paths.ts';
import { MisfitError } from './misfit-error.ts';
import { leavesOf, pathBefore, type Path, type StepNote, type StoredSchema } from './stored-schema.ts';

type Step = MigrationSteps['ofData'][number];
type Rename = Extract<StepNote, { readonly declares: 'rename' }>;

/** An entity's components, or a message's data, with the name of its kind or sort. */
export interface Datum extends Marked {
  readonly name: string;
  readonly value: unknown;
}

export interface MigratorParts {
  readonly schema: StoredSchema;
  /** Those of `schema`, with their code. */
  readonly steps: readonly Step[];
  /** The schema with the most migrations that is known. */
  latest(): StoredSchema;
  /** Calls the game's code. */
  call<Result>(name: string, run: () => Result): Result;
}

export class Migrator {
  readonly schema: StoredSchema;
  readonly #parts: MigratorParts;

  constructor(parts: MigratorParts) {
    this.schema = parts.schema;
    this.#parts = parts;
  }

  /** False if `apply` is sure to change nothing in any such data that has no mark. */
  concerns(section: StoredSection, name: string, migration: number): boolean {
    const { schema, steps } = this.#parts;
    const isOfIt = ({ number, path }: Step): boolean => number > migration && startsWith(path, [section, name]);
    return migration > schema.migration || steps.some(isOfIt);
  }

  /** Returns undefined if a migration has dropped it. Throws `MisfitError`. */
  apply(section: StoredSection, given: Datum, migration: number): Datum | undefined {
    const { converted = 0 } = given;
    let datum = this.#undoLater(section, given, migration);
    for (const step of this.#parts.steps) {
      const hasRun = step.number <= (step.declares === 'rename' ? migration : Math.max(migration, converted));
      if (hasRun || !startsWith(step.path, [section, datum.name])) continue;
      if (step.declares === 'drop' && step.path.length === 2) return undefined;
      datum = this.#run(step, datum);
    }
    return { ...datum, converted: this.#markOf(section, datum, Math.max(migration, converted)) };
  }

  #run(step: Step, datum: Datum): Datum {
    const path = step.path.slice(2);
    switch (step.declares) {
      case 'rename':
        return this.#move(step, datum, false);
      case 'drop':
        return { ...datum, value: changeAt(datum.value, path, () => undefined) };
      case 'convert':
        return { ...datum, value: changeAt(datum.value, path, (holder = {}) => this.#convert(step, holder)) };
    }
  }

  #convert(step: Extract<Step, { readonly declares: 'convert' }>, holder: unknown): unknown {
    const { number, from, reads, to } = step;
    const where = pathText(step.path);
    const refuse = (misfit: Misfit): never => {
      throw new MisfitError(misfit, `mend migration ${number}`);
    };
    const read = (fields: Field): unknown =>
      fromJson(fields, holder, where, ({ path, value, problem }) => {
        // An array is taken out whole, so a field of its items that is not declared would be lost with it.
        const isLost = fields === from && path.includes('[', where.length) && !isBlank(value);
        if (problem ?? isLost)
          refuse({ path, value, problem: `${problem ?? 'is not declared'}, for migration ${number}` });
      });
    const [old, others] = [read(from), read(reads)];
    const lanes = new Int32Array(to.laneCount);
    try {
      const result = this.#parts.call(`migrations.${number}`, () => step.up(old, others));
      to.store(result, lanes, 0, 'throw-if-outside');
    } catch (error) {
      const what = error instanceof FieldError ? 'gave a result in which' : 'threw:';
      const problem = `cannot be converted, as migration ${number} ${what} ${error instanceof Error ? error.message : shown(error)}`;
      refuse({ path: where, value: jsonOf(holder, from), problem });
    }
    const result = jsonOfLanes(to, lanes);
    const rest = leavesOf(from).reduce((json, leaf) => withValueAt(json, leaf, undefined), holder);
    return leavesOf(to).reduce((json, leaf) => withValueAt(json, leaf, valueAt(result, leaf)), rest);
  }

  /** A value that is in use is never written over. */
  #move({ number, path, to }: Rename, datum: Datum, isUndo: boolean): Datum {
    const [source, target] = isUndo ? [to, path] : [path, to];
    const refuse = (value: unknown): never => {
      const problem = `is in use, so migration ${number} cannot ${isUndo ? 'be undone' : `rename ${pathText(path)} to it`}`;
      const remedy = isUndo ? laterRemedy(number) : 'make that migration a convert() that merges the two';
      throw new MisfitError({ path: pathText(target), value, problem }, remedy);
    };
    if (source.length === 2) {
      if (isUndo && datum.name === target[1]) refuse(datum.value);
      return datum.name === source[1] ? { ...datum, name: target[1] } : datum;
    }
    if (datum.name !== source[1]) return datum;
    const field = this.#parts.schema.fieldAt(target);
    const unused = field && JSON.stringify(jsonOfLanes(field, new Int32Array(field.laneCount)));
    const isInUse = (value: unknown): boolean => !isBlank(value) && JSON.stringify(value) !== unused;
    const shared = Math.max(2, source.lastIndexOf(EACH_ITEM) + 1);
    const [from, into] = [source.slice(shared), target.slice(shared)];
    const moveIn = (holder: unknown): unknown => {
      const [value, present] = [valueAt(holder, from), valueAt(holder, into)];
      if (isInUse(present) && (isUndo || isInUse(value))) refuse(present);
      if (value === undefined) return holder;
      return withValueAt(withValueAt(holder, from, undefined), into, isInUse(present) ? present : value);
    };
    return { ...datum, value: changeAt(datum.value, source.slice(2, shared), moveIn) };
  }

  #undoLater(section: StoredSection, given: Datum, migration: number): Datum {
    const { schema } = this.#parts;
    const last = Math.max(migration, given.converted ?? 0);
    if (last <= schema.migration) return given;
    if (last > this.#parts.latest().migration) {
      const problem = `has had migration ${last}, of which this build and this store know nothing`;
      throw new MisfitError({ path: `${section}.${given.name}`, value: given.value, problem }, laterRemedy(last));
    }
    return this.#laterSteps(migration)
      .filter((step): step is Rename => step.declares === 'rename' && step.path[0] === section)
      .reduceRight((datum, step) => this.#move(step, datum, true), given);
  }

  /** Checks what later migrations have done to it, and gives the mark that it needs. */
  #markOf(section: StoredSection, { name, value }: Datum, last: number): number | undefined {
    const { schema } = this.#parts;
    const steps = last > schema.migration ? this.#laterSteps(last) : [];
    let isTouched = false;
    for (const [index, step] of steps.entries()) {
      if (step.declares === 'rename') continue;
      for (const given of step.declares === 'drop' ? [step.path] : step.touched) {
        const path = pathBefore(given, steps.slice(0, index));
        if (!startsWith(path, [section, name])) continue;
        isTouched = true;
        if (step.declares === 'drop' || step.keepsMeaning || !schema.fieldAt(path)) continue;
        const problem = `has been converted by migration ${step.number}, which this build lacks`;
        throw new MisfitError(
          { path: pathText(path), value: valueAt(value, path.slice(2)), problem },
          laterRemedy(step.number),
        );
      }
    }
    return isTouched ? last : undefined;
  }

  /** A rename that was declared late, for a name that this schema has already, needs no undoing. */
  #laterSteps(last: number): StepNote[] {
    const { schema } = this.#parts;
    const isAhead = (step: StepNote): boolean =>
      step.declares === 'rename' && !schema.fieldAt(step.path) && schema.fieldAt(step.to) !== undefined;
    const isLater = ({ number }: StepNote): boolean => number > schema.migration && number <= last;
    return this.#parts.latest().steps.filter((step) => isLater(step) && !isAhead(step));
  }
}

function laterRemedy(number: number): string {
  return `run a build that has migration ${number}; to roll back, add a migration that converts the data back`;
}

/** The part of a value that these fields name. */
function jsonOf(holder: unknown, fields: Field): unknown {
  const picked = leavesOf(fields).reduce<unknown>(
    (json, leaf: Path) => withValueAt(json, leaf, valueAt(holder, leaf)),
    {},
  );
  return isRecord(holder) ? picked : holder;
}
