import { narrowingOf, partsOf, type Field } from '@fraynet/schema';
import { pathText, startsWith } from '@fraynet/world';
import { movedPath, pathBefore, pathsOf, type Path, type StepNote, type StoredSchema } from './stored-schema.ts';

/** Something that one schema may have stored, and that another cannot hold. */
export interface SchemaChange {
  /** As the reading schema would name it. */
  readonly path: string;
  /** How its values may fail to fit. Undefined if the name has gone, so that they are only carried along. */
  readonly narrowing: string | undefined;
}

/** What a build of `reader` would not understand in data of `writer`, once the migrations between them are allowed for. */
export function changesBetween(writer: StoredSchema, reader: StoredSchema): SchemaChange[] {
  const isUpgrade = writer.migration <= reader.migration;
  const [older, newer] = isUpgrade ? [writer, reader] : [reader, writer];
  const steps = newer.steps.filter(({ number }) => number > older.migration);
  const input = writer.inputComponent === undefined ? undefined : ['entities', 'player', writer.inputComponent];

  const visit = (stored: Path, field: Field): SchemaChange[] => {
    const path = isUpgrade ? forward(stored, steps) : pathBefore(stored, steps);
    if (!path || (input && startsWith(stored, input))) return [];
    const own = reader.fieldAt(path);
    const narrowing = own && narrowingOf(field, own);
    if (narrowing !== undefined) return [{ path: pathText(path), narrowing }];
    const parts = partsOf(field).map(([step, part]) => visit([...stored, step], part));
    // A component whose fields have all been moved elsewhere has lost nothing, and one that has gone whole is named once.
    const hasGone = !own && parts.every((changes) => changes.length > 0 && changes.every((it) => !it.narrowing));
    return hasGone ? [{ path: pathText(path), narrowing: undefined }] : parts.flat();
  };
  const converted = isUpgrade ? [] : conversionsOf(steps, reader);
  return [...converted, ...writer.roots.flatMap(([path, field]) => visit(path, field))];
}

/** Undefined if a migration deals with it. */
function forward(stored: Path, steps: readonly StepNote[]): Path | undefined {
  let path = stored;
  for (const step of steps) {
    if (step.declares === 'rename') path = movedPath(path, step.path, step.to);
    else if (pathsOf(step).some((it) => startsWith(path, it))) return undefined;
  }
  return path;
}

function conversionsOf(steps: readonly StepNote[], reader: StoredSchema): SchemaChange[] {
  return steps.flatMap((step, index) => {
    const touched = step.declares === 'convert' && !step.keepsMeaning ? step.touched : [];
    const paths = touched.map((path) => pathBefore(path, steps.slice(0, index))).filter((path) => reader.fieldAt(path));
    const narrowing = `has been converted by migration ${step.number}, which this build lacks`;
    return [...new Set(paths.map(pathText))].map((path) => ({ path, narrowing }));
  });
}
