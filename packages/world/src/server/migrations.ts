// How a game says what a patch does to stored data. The zone's `Migrator` carries these out.
import {
  checkChoice,
  checkFunction,
  checkKeys,
  checkRecord,
  DefinitionError,
  EACH_ITEM,
  isRecord,
  shown,
  StructField,
  type DeepReadonly,
  type Fields,
  type None,
  type Values,
} from '@fraynet/schema';

/** The parts of a game whose data is stored. */
export const STORED_SECTIONS = ['entities', 'timers', 'tasks', 'effects', 'transfers'] as const;
export type StoredSection = (typeof STORED_SECTIONS)[number];

/** A section, a name in it, and then components and fields, such as `entities.player.bag.items[].count`. */
type StoredPath = `${StoredSection}.${string}`;

export type Path = readonly string[];

/** What `rename`, `drop` and `convert` make. */
export type DataMigration =
  | { readonly declares: 'rename'; readonly path: Path; readonly to: Path }
  | { readonly declares: 'drop'; readonly path: Path }
  | {
      readonly declares: 'convert';
      readonly path: Path;
      readonly reads: StructField;
      readonly from: StructField;
      readonly to: StructField;
      readonly up: (old: unknown, read: unknown) => unknown;
      readonly keepsMeaning: boolean;
    };

type Step<World> = DataMigration | ((world: World) => void);

/** By number, from 1 on with no gap. A list is several steps under one number. */
export type Migrations<World> = Readonly<Record<number, Step<World> | readonly Step<World>[]>>;

/** The steps of a game's migrations, in order. */
export interface MigrationSteps {
  /** The highest number, or 0. */
  readonly last: number;
  readonly ofData: readonly (DataMigration & { readonly number: number })[];
  /** The numbers that hold no step. */
  readonly emptied: readonly number[];
  readonly ofWorld: readonly { readonly number: number; readonly run: (world: object) => unknown }[];
}

/**
 * Gives a stored kind, component, field or timer a new name. A build that is rolled back reads it under the old one.
 * `to` is the new name, or a whole path to move a field within its entity.
 * @example migrations: { 1: rename('entities.player.bag.gems', 'jewels') }
 */
export function rename(path: StoredPath, to: string): DataMigration {
  const from = namedPath('rename', path);
  if (typeof to !== 'string') throw new DefinitionError(`rename: the new name must be text, not ${shown(to)}`);
  const target = namedPath('rename', to.includes('.') ? to : `${path.slice(0, path.lastIndexOf('.'))}.${to}`);
  const sharedLength = Math.max(from.length > 2 ? 2 : 1, ...[from, target].map((it) => it.lastIndexOf(EACH_ITEM) + 1));
  const staysInPlace = startsWith(target, from.slice(0, sharedLength)) && from.length > 2 === target.length > 2;
  if (!staysInPlace || startsWith(target, from) || startsWith(from, target))
    throw new DefinitionError(`rename cannot move ${path} to ${to}: a value stays in its own entity, message or item`);
  return { declares: 'rename', path: from, to: target };
}

/**
 * Deletes a stored kind, component, field or timer for good. Without this, what the game no longer has is kept.
 * @example migrations: { 2: drop('entities.player.tutorial') }
 */
export function drop(path: StoredPath): DataMigration {
  const steps = namedPath('drop', path);
  if (steps.length === 2 && steps[0] === 'transfers')
    throw new DefinitionError(`drop cannot delete ${path}, whose goods are under way; keep it, and send no more`);
  return { declares: 'drop', path: steps };
}

/**
 * Works out new values from stored ones, at a path that holds fields. The fields are declared here, so that the
 * migration stays right however the game changes later.
 *
 * @example
 * migrations: {
 *   3: convert('entities.player.bag', {
 *     from: { gold: q.uint({ max: 1e6 }) },
 *     to: { copper: q.uint({ max: 1e8 }) },
 *     up: ({ gold }) => ({ copper: 100 * gold }),
 *   }),
 * }
 */
export function convert<
  To extends Fields,
  // Without this, a literal such as an enum's name would widen to string before `To` is known.
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  const Result extends DeepReadonly<Values<To>>,
  From extends Fields = None,
  Reads extends Fields = None,
>(
  path: StoredPath,
  options: {
    /** The fields that it takes out, as they were stored. One that is missing has its default. @defaultValue none */
    readonly from?: From;
    /** Fields that it only looks at. @defaultValue none */
    readonly reads?: Reads;
    /** The fields that it puts in. */
    readonly to: To;
    /** It must depend on its arguments alone. If it throws, the login or the region's start is refused. */
    readonly up: (old: DeepReadonly<Values<NoInfer<From>>>, read: DeepReadonly<Values<NoInfer<Reads>>>) => Result;
    /**
     * Whether a build from before this migration may play on with the result, as when a value is only capped. Otherwise
     * one that has any of the fields in `from` or `to` refuses the data.
     * @defaultValue false
     */
    readonly keepsMeaning?: boolean;
  },
): DataMigration {
  const steps = parsePath('convert', path);
  checkKeys('convert', options, ['from', 'reads', 'to', 'up', 'keepsMeaning']);
  checkFunction('convert: up', options.up);
  return {
    declares: 'convert',
    path: steps,
    from: new StructField('convert: from', options.from ?? {}),
    reads: new StructField('convert: reads', options.reads ?? {}),
    to: new StructField('convert: to', options.to),
    up: options.up as (old: unknown, read: unknown) => unknown,
    keepsMeaning: checkChoice('convert: keepsMeaning', options.keepsMeaning ?? false, [true, false]),
  };
}

/** Checks a game's `migrations`, and lists their steps. Throws `DefinitionError`. */
export function stepsOf(migrations: unknown = {}): MigrationSteps {
  checkRecord('migrations', migrations);
  const entries = Object.entries(migrations);
  const ofData: MigrationSteps['ofData'][number][] = [];
  const ofWorld: MigrationSteps['ofWorld'][number][] = [];
  for (const [index, [key, given]] of entries.entries()) {
    const number = index + 1;
    if (key !== String(number)) {
      throw new DefinitionError(
        `migrations are numbered from 1 with no gap, and ${shown(key)} comes where ${number} should; ` +
          'leave [] in place of one that is no longer needed',
      );
    }
    for (const step of [given].flat()) {
      if (typeof step === 'function') ofWorld.push({ number, run: step as (world: object) => unknown });
      else if (isDataMigration(step)) ofData.push({ ...step, number });
      else {
        throw new DefinitionError(
          `migrations.${key} must be made by rename(), drop() or convert(), or be a function, not ${shown(step)}`,
        );
      }
    }
  }
  const emptied = entries.flatMap(([key, given]) => ([given].flat().length === 0 ? Number(key) : []));
  return { last: entries.length, ofData, ofWorld, emptied };
}

export function startsWith(path: Path, start: Path): boolean {
  return start.every((step, i) => path[i] === step);
}

/** A path as a game writes it. */
export function pathText(path: Path): string {
  return path.join('.').replaceAll(`.${EACH_ITEM}`, EACH_ITEM);
}

function isDataMigration(step: unknown): step is DataMigration {
  return isRecord(step) && ['rename', 'drop', 'convert'].some((sort) => sort === step.declares);
}

function parsePath(what: string, text: unknown): Path {
  const path = typeof text === 'string' ? text.replaceAll(EACH_ITEM, `.${EACH_ITEM}`).split('.') : [];
  const isSection = STORED_SECTIONS.some((section) => section === path[0]);
  if (isSection && path.length >= 2 && path[1] !== EACH_ITEM && !path.includes('')) return path;
  throw new DefinitionError(
    `${what} takes a path such as entities.player.bag, which starts with one of ${STORED_SECTIONS.join(', ')}; ` +
      `not ${shown(text)}`,
  );
}

/** Parses a path to something that may be renamed or dropped. */
function namedPath(what: string, text: unknown): Path {
  const path = parsePath(what, text);
  if (path.at(-1) === EACH_ITEM) throw new DefinitionError(`${what} takes a name, and ${String(text)} ends in items`);
  if (text === 'entities.player') throw new DefinitionError(`${what} cannot change the kind player, which must stay`);
  return path;
}
