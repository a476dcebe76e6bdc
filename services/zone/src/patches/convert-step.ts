import { FieldError, fromJson, isBlank, isRecord, jsonOfLanes, shown, type Field, type Misfit } from '@fraynet/schema';
import { pathText, type MigrationSteps } from '@fraynet/world';
import { valueAt, withValueAt } from './json-paths.ts';
import { MisfitError } from './misfits.ts';
import { leavesOf, type Path } from './stored-schema.ts';

export type ConvertStep = Extract<MigrationSteps['ofData'][number], { readonly declares: 'convert' }>;

/** Calls the game's code. */
export type GameCall = <Result>(name: string, run: () => Result) => Result;

/** Runs a `convert` on the JSON that holds its fields, and gives that with the result in. Throws `MisfitError`. */
export function runConvert(step: ConvertStep, holder: unknown, call: GameCall): unknown {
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
    to.store(
      call(`migrations.${number}`, () => step.up(old, others)),
      lanes,
      0,
      'throw-if-outside',
    );
  } catch (error) {
    const what = error instanceof FieldError ? 'gave a result in which' : 'threw:';
    const why = error instanceof Error ? error.message : shown(error);
    const value = isRecord(holder) ? copyLeaves(leavesOf(from), holder, {}) : holder;
    refuse({ path: where, value, problem: `cannot be converted, as migration ${number} ${what} ${why}` });
  }
  return copyLeaves(leavesOf(to), jsonOfLanes(to, lanes), copyLeaves(leavesOf(from), undefined, holder));
}

/** Whether a value holds anything. `unused` is its field's default, if that is known. */
export function isInUse(value: unknown, unused: unknown): boolean {
  return !isBlank(value) && JSON.stringify(value) !== JSON.stringify(unused);
}

/** A leaf that `source` lacks is taken out of `target`. */
function copyLeaves(leaves: readonly Path[], source: unknown, target: unknown): unknown {
  return leaves.reduce((json, leaf) => withValueAt(json, leaf, valueAt(source, leaf)), target);
}
