// Effects, tasks and transfers that another build has made. One that cannot be migrated stays as it is, and then waits in
// its region or its ledger for a build that can read it. These throw only `MalformedError` or `MalformedRowsError`.
import { bytesOf, lanesOf, type RegionMessage } from '@fraynet/bus';
import { jsonOfLanes, lanesOfJson, MalformedError, shapeOf, type Misfit } from '@fraynet/schema';
import {
  regionMessageCodec,
  type Checkpoint,
  type StoredKeptMessage,
  type StoredTask,
  type StoredValue,
} from '@fraynet/store';
import type { StoredSection } from '@fraynet/world';
import type { Ledger, SentTransfer } from '../region/effects/ledger.ts';
import { ZONE_LOST } from '../region/effects/tasks.ts';
import { parseJson } from '../region/stored/plain-entity.ts';
import { rowTypeOf, withFields } from '../region/stored/stored-rows.ts';
import type { Datum, Migrator } from './migrator.ts';
import { readMessage, unlessMisfit } from './misfits.ts';
import type { StoredSchema } from './stored-schema.ts';

export function translateLedger(migrator: Migrator, ledger: Ledger): Ledger {
  const { migration: own } = migrator.schema;
  if (ledger.sent.every(({ migration = 0 }) => migration === own)) return ledger;
  const sent = ledger.sent.map((transfer) => {
    const { name, data: value, migration = 0 } = transfer;
    const datum = migrate(migrator, 'transfers', { name, value }, migration);
    if (typeof datum === 'string') return transfer;
    return { ...transfer, name: datum.name, data: datum.value, migration: own || undefined };
  });
  return { ...ledger, sent };
}

/** Undefined if a migration has dropped it. */
export function translateRegionMessage(migrator: Migrator, message: RegionMessage): RegionMessage | undefined {
  const { effect, taskDone, migration = 0 } = message;
  const { migration: own } = migrator.schema;
  if (migration === own) return message;
  const withBody = (body: Partial<RegionMessage>): RegionMessage => withFields(message, { ...body, migration: own });
  if (taskDone) {
    const datum = migrate(migrator, 'tasks', { name: taskDone.name, value: parseJson(taskDone.data) }, migration);
    if (typeof datum === 'string') return datum === 'unfit' ? message : undefined;
    return withBody({ taskDone: { name: datum.name, data: JSON.stringify(datum.value), outcome: taskDone.outcome } });
  }
  if (!effect || !migrator.concerns('effects', effect.name, migration)) return withBody({});
  const given = datumOf(effect);
  const datum = migrate(migrator, 'effects', given, migration);
  if (typeof datum === 'string') return datum === 'unfit' ? message : undefined;
  if (datum.value === given.value) return withBody({ effect: withFields(effect, { name: datum.name }) });
  const packed = pack(migrator, 'effects', datum);
  return packed ? withBody({ effect: packed }) : message;
}

/** A task that this build cannot read is over, as after a crash, and its `done` waits for a build that can. */
export function translateWaiting(
  migrator: Migrator,
  checkpoint: Checkpoint,
  migration: number,
): Pick<Checkpoint, 'tasks' | 'kept'> {
  const kept = checkpoint.kept.flatMap((row): StoredKeptMessage | [] => {
    const message = translateRegionMessage(migrator, regionMessageCodec.decode(row.message));
    return message ? withFields(row, { message: regionMessageCodec.encode(message) }) : [];
  });
  let lastId = checkpoint.kept.reduce((last, { id }) => Math.max(last, id), 0);
  const tasks = checkpoint.tasks.flatMap((task): StoredTask | [] => {
    const { entity, account, value } = task;
    if (!value) throw new MalformedError(`the stored task ${task.id} has no name`);
    const given = datumOf(value);
    const datum = migrate(migrator, 'tasks', given, migration);
    if (datum === 'dropped') return [];
    const packed = datum === 'unfit' ? undefined : pack(migrator, 'tasks', datum);
    if (packed) return withFields(task, { value: packed });
    const taskDone = { name: given.name, data: JSON.stringify(given.value), outcome: JSON.stringify(ZONE_LOST) };
    const message = regionMessageCodec.encode({ entity, account, tick: 1, taskDone, migration });
    kept.push({ id: ++lastId, message, dueTick: 1, failures: 0 });
    return [];
  });
  return { tasks, kept };
}

/** What keeps a message that has been translated from running, if anything does. */
export function misfitOfMessage(schema: StoredSchema, message: RegionMessage | SentTransfer): Misfit | undefined {
  const [section, datum] = contentOf(message);
  if (!datum) return undefined;
  const [field, path] = [schema.fieldAt([section, datum.name]), `${section}.${datum.name}`];
  const { migration = 0 } = message;
  if (migration !== schema.migration)
    return { path, value: datum.value, problem: `cannot be brought here from migration ${migration}` };
  return field ? readMessage(field, datum.value, path).misfit : { path, value: datum.value, problem: undefined };
}

function contentOf(message: RegionMessage | SentTransfer): [StoredSection, Datum | undefined] {
  if ('name' in message) return ['transfers', { name: message.name, value: message.data }];
  const { effect, taskDone } = message;
  if (taskDone) return ['tasks', { name: taskDone.name, value: parseJson(taskDone.data) }];
  return ['effects', effect ? datumOf(effect) : undefined];
}

function datumOf(stored: StoredValue): Datum {
  return { name: stored.name, value: jsonOfLanes(rowTypeOf(stored).field, lanesOf(stored.lanes)) };
}

/** A message cannot be marked as `converted`, so one that a later migration has converted is unfit too. */
function migrate(
  migrator: Migrator,
  section: StoredSection,
  given: Datum,
  migration: number,
): Datum | 'dropped' | 'unfit' {
  const datum = unlessMisfit(() => migrator.apply(section, given, migration) ?? 'dropped');
  return datum === 'dropped' || (datum && datum.converted === undefined) ? datum : 'unfit';
}

/** Undefined unless all of it fits. */
function pack({ schema }: Migrator, section: StoredSection, { name, value }: Datum): StoredValue | undefined {
  const field = schema.fieldAt([section, name]);
  if (!field || readMessage(field, value, name).misfit) return undefined;
  return { name, shape: shapeOf(field), lanes: bytesOf(lanesOfJson(field, value, name, () => undefined)) };
}
