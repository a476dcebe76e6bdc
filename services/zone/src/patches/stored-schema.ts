// What one build of a game stores, as data: the shapes of its kinds and messages, and what its migrations touch. The
// store keeps this for each build that has run, so that any other can tell how the two differ.
import {
  digest,
  fieldAt,
  fieldOfShape,
  isRecord,
  MalformedError,
  narrowingOf,
  partsOf,
  shapeOf,
  StructField,
  type Field,
  type GameLayout,
} from '@fraynet/schema';
import {
  pathText,
  startsWith,
  STORED_SECTIONS,
  type MigrationSteps,
  type Path,
  type StoredSection,
} from '@fraynet/world';
import { z } from 'zod';
import { parseJson } from '../region/stored/plain-entity.ts';

const VERSION = 1;

const PATH = z.array(z.string()).min(2).readonly();
const STEP = z.object({ number: z.uint32() });

/** A step of a migration, as a build that lacks its code knows it. A conversion takes out or puts in all of `touched`. */
const STEP_NOTE = z.discriminatedUnion('declares', [
  STEP.extend({ declares: z.literal('rename'), path: PATH, to: PATH }),
  STEP.extend({ declares: z.literal('drop'), path: PATH }),
  STEP.extend({ declares: z.literal('convert'), touched: z.array(PATH), keepsMeaning: z.boolean() }),
]);
export type StepNote = z.infer<typeof STEP_NOTE>;

/** What the store knows of the migrations that any build has run on it. */
export const MIGRATION_HISTORY = z.object({ last: z.uint32(), steps: z.array(STEP_NOTE) });
export type MigrationHistory = z.infer<typeof MIGRATION_HISTORY>;

/** It is stored as JSON. */
interface SchemaDocument {
  readonly version: number;
  readonly tickHz: number;
  readonly migration: number;
  readonly steps: readonly StepNote[];
  readonly emptied: readonly number[];
  readonly shapes: readonly (readonly [section: StoredSection, name: string, shape: string])[];
  /** The component that holds a predicted player's last input. It is stored, but is of no use after its tick. */
  readonly inputComponent: string | undefined;
}

export class StoredSchema {
  readonly hash: string;
  /** The number of its last migration. */
  readonly migration: number;
  readonly steps: readonly StepNote[];
  /** The numbers of the migrations that it has left empty. */
  readonly emptied: readonly number[];
  readonly inputComponent: string | undefined;
  readonly json: string;
  /** By section, and then by name. */
  readonly #fields = new Map<string, Map<string, Field>>(STORED_SECTIONS.map((section) => [section, new Map()]));

  private constructor(document: SchemaDocument, fields: readonly Field[]) {
    this.migration = document.migration;
    this.steps = document.steps;
    this.emptied = document.emptied;
    this.inputComponent = document.inputComponent;
    this.hash = digest(document);
    this.json = JSON.stringify(document);
    document.shapes.forEach(([section, name], i) => this.#fields.get(section)?.set(name, fields[i]));
  }

  static of(layout: GameLayout, { last, ofData, emptied }: MigrationSteps): StoredSchema {
    const sorts = STORED_SECTIONS.flatMap((section): { section: StoredSection; name: string; field: Field }[] =>
      section === 'entities'
        ? layout.kinds.list.map(({ name, struct }) => ({ section, name, field: struct }))
        : layout[section].list.flatMap(({ name, payload: { field } }) => (field ? { section, name, field } : [])),
    );
    const document = {
      version: VERSION,
      tickHz: layout.tickHz,
      migration: last,
      steps: ofData.map(noteOf),
      emptied,
      shapes: sorts.map(({ section, name, field }) => [section, name, shapeOf(field)] as const),
      inputComponent: layout.inputComponent?.name,
    };
    const fields = sorts.map(({ field }) => field);
    return new StoredSchema(document, fields);
  }

  /** Throws `MalformedError` unless it is the very text that had this hash. */
  static parse(json: string, hash: string): StoredSchema {
    const parsed = parseJson(json);
    if (!isRecord(parsed) || digest(parsed) !== hash) throw new MalformedError(`the schema ${hash} is damaged`);
    if (parsed.version !== VERSION) throw new MalformedError(`the schema ${hash} is of a later Fraynet`);
    const document = parsed as unknown as SchemaDocument;
    const fields = document.shapes.map(([, , shape]) => fieldOfShape(shape));
    return new StoredSchema(document, fields);
  }

  /** Each kind and message, by its path. */
  get roots(): [Path, Field][] {
    return [...this.#fields].flatMap(([section, named]) =>
      [...named].map(([name, field]): [Path, Field] => [[section, name], field]),
    );
  }

  /** Whether a value can have that path. A rotation or a direction is one field, with names of its own inside. */
  has(path: Path): boolean {
    const outer = this.fieldAt(path.slice(0, -1));
    return this.fieldAt(path) !== undefined || (outer !== undefined && !(outer instanceof StructField));
  }

  fieldAt([section, name, ...rest]: Path): Field | undefined {
    return fieldAt(this.#fields.get(section)?.get(name), rest);
  }
}

/** Where a path leads after a rename, or before it if the two ends are swapped. */
function movedPath(path: Path, from: Path, to: Path): Path {
  return startsWith(path, from) ? [...to, ...path.slice(from.length)] : path;
}

/** The path that a field had before these steps. */
export function pathBefore(path: Path, steps: readonly StepNote[]): Path {
  return steps.reduceRight((at, step) => (step.declares === 'rename' ? movedPath(at, step.to, step.path) : at), path);
}

/** All that a step takes out or puts in. */
export function pathsOf(step: StepNote): readonly Path[] {
  return step.declares === 'convert' ? step.touched : step.declares === 'drop' ? [step.path] : [step.path, step.to];
}

/** The paths of the fields in a struct that are not structs themselves. */
export function leavesOf(field: Field, path: Path = []): Path[] {
  if (!(field instanceof StructField)) return [path];
  return partsOf(field).flatMap(([name, part]) => leavesOf(part, [...path, name]));
}

function noteOf(step: MigrationSteps['ofData'][number]): StepNote {
  if (step.declares !== 'convert') return step;
  const { number, declares, path, from, to, keepsMeaning } = step;
  return { number, declares, touched: [from, to].flatMap((fields) => leavesOf(fields, path)), keepsMeaning };
}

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
    const path = isUpgrade ? pathAfter(stored, steps) : pathBefore(stored, steps);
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

/** The path that a field has after these steps, or undefined if one of them drops or converts it. */
function pathAfter(stored: Path, steps: readonly StepNote[]): Path | undefined {
  let path = stored;
  for (const step of steps) {
    if (step.declares === 'rename') path = movedPath(path, step.path, step.to);
    else if (pathsOf(step).some((it) => startsWith(path, it))) return undefined;
  }
  return path;
}

/** The reader's fields to which these later steps have given a new meaning. */
function conversionsOf(steps: readonly StepNote[], reader: StoredSchema): SchemaChange[] {
  return steps.flatMap((step, index) => {
    const touched = step.declares === 'convert' && !step.keepsMeaning ? step.touched : [];
    const paths = touched.map((path) => pathBefore(path, steps.slice(0, index))).filter((path) => reader.fieldAt(path));
    const narrowing = `has been converted by migration ${step.number}, which this build lacks`;
    return [...new Set(paths.map(pathText))].map((path) => ({ path, narrowing }));
  });
}
