// An entity together with its timers, on its way into a schema.
import { lanesOfJson, type OnMisfit } from '@fraynet/schema';
import type { StoredSection } from '@fraynet/world';
import type { PlainEntity, PlainTimer, SavedPlayer, SavedTimer } from '../region/stored/plain-entity.ts';
import { valueAt, withValueAt } from './json-paths.ts';
import type { Migrator } from './migrator.ts';
import { MisfitError, readMessage, refusingMisfits } from './misfits.ts';
import type { StoredSchema } from './stored-schema.ts';

/** A `PlainEntity`, or a `SavedPlayer` with its kind. */
type Whole<Timer> = Omit<SavedPlayer, 'timers'> & { readonly kind: string; readonly timers: readonly Timer[] };
type AnyTimer = PlainTimer | SavedTimer;

/** Undefined if a migration has dropped its kind. Throws `MisfitError`. */
export function migrateEntity<Timer extends AnyTimer>(
  migrator: Migrator,
  given: Whole<Timer>,
): Whole<Timer> | undefined {
  const { schema } = migrator;
  const { kind, migration, converted } = given;
  const datum = migrator.apply('entities', { name: kind, value: given.components, converted }, migration);
  if (!datum) return undefined;
  const timers = given.timers.flatMap((timer) => {
    const after = migrator.apply(
      'timers',
      { name: timer.name, value: timer.data, converted: timer.converted },
      migration,
    );
    return after ? [{ ...timer, name: after.name, data: after.value, converted: after.converted }] : [];
  });
  const components = datum.name === 'player' ? withoutStaleInput(schema, datum.value) : datum.value;
  return { kind: datum.name, components, timers, migration: schema.migration, converted: datum.converted };
}

/** Reports each part of a migrated entity that the schema cannot hold; see `Field.fit`. */
export function checkFit(
  schema: StoredSchema,
  { kind, components, timers }: Whole<AnyTimer>,
  onMisfit: OnMisfit,
): void {
  const check = (section: StoredSection, name: string, value: unknown): void => {
    const [field, path] = [schema.fieldAt([section, name]), `${section}.${name}`];
    if (field) lanesOfJson(field, value, path, onMisfit);
    else onMisfit({ path, value, problem: undefined });
  };
  check('entities', kind, components);
  for (const { name, data } of timers) check('timers', name, data);
}

/** Whether the migrator's schema would take an entity. One with no code trusts each conversion to give what fits. */
export function fitsSchema(migrator: Migrator, plain: PlainEntity): boolean {
  const { schema } = migrator;
  try {
    const migrated = migrateEntity(migrator, plain);
    if (migrated) refusingMisfits((onMisfit) => checkFit(schema, migrated, onMisfit));
    return true;
  } catch (error) {
    if (error instanceof MisfitError) return false;
    throw error;
  }
}

/** A predicted player holds its last input, which is no reason to refuse it. */
function withoutStaleInput(schema: StoredSchema, components: unknown): unknown {
  const { inputComponent: name } = schema;
  if (name === undefined) return components;
  const { misfit } = readMessage(schema.fieldAt(['entities', 'player', name]), valueAt(components, [name]) ?? {}, name);
  return misfit ? withValueAt(components, [name], undefined) : components;
}
