// Brings entities that another build has written into this build's schema: one with its timers, or all the rows of a
// checkpoint or a handoff.
import {
  isRecord,
  lanesOfJson,
  MalformedError,
  shapeOf,
  type EntityId,
  type GameLayout,
  type OnMisfit,
} from '@fraynet/schema';
import type { StoredCarried, StoredSession } from '@fraynet/store';
import type { StoredSection } from '@fraynet/world';
import { recordFieldsOf } from '../region/stored/contents.ts';
import {
  fitEntity,
  parseJson,
  plainEntityOf,
  savedPlayerOf,
  type PlainEntity,
  type PlainTimer,
  type SavedPlayer,
  type SavedTimer,
} from '../region/stored/plain-entity.ts';
import {
  rowTypeOf,
  SLICE_ROWS,
  withFields,
  type EntityRow,
  type Rows,
  type RowType,
  type Sliced,
  type TimerRow,
} from '../region/stored/stored-rows.ts';
import { blankRecord, type PlayerRecord } from '../storage/player-record.ts';
import { valueAt, withValueAt, type Migrator } from './migrator.ts';
import { MisfitError, readMessage, refusingMisfits, unlessMisfit } from './misfits.ts';
import type { StoredSchema } from './stored-schema.ts';
import { translateLedger } from './translate-messages.ts';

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
    const data = { name: timer.name, value: timer.data, converted: timer.converted };
    const after = migrator.apply('timers', data, migration);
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

/** Whether the migrator's schema would take an entity. A migrator with no code assumes that conversions give what fits. */
export function fitsSchema(migrator: Migrator, plain: PlainEntity): boolean {
  const fits = unlessMisfit(() => {
    const migrated = migrateEntity(migrator, plain);
    if (migrated) refusingMisfits((onMisfit) => checkFit(migrator.schema, migrated, onMisfit));
    return true;
  });
  return fits ?? false;
}

/** A predicted player holds its last input, which is no reason to refuse it. */
function withoutStaleInput(schema: StoredSchema, components: unknown): unknown {
  const { inputComponent: name } = schema;
  if (name === undefined) return components;
  const { misfit } = readMessage(schema.fieldAt(['entities', 'player', name]), valueAt(components, [name]) ?? {}, name);
  return misfit ? withValueAt(components, [name], undefined) : components;
}

/** What `Carried.dormant` holds of an entity. */
interface Dormant extends PlainEntity {
  readonly order: number;
}

export interface TranslatedRows {
  readonly rows: Rows;
  /** The players that do not fit. Each is saved as it came, and logged out, so that it keeps nobody else from playing. */
  readonly leavers: readonly { readonly record: PlayerRecord; readonly session: StoredSession }[];
}

export interface RowOptions {
  /** For version 1, whose checkpoints may hold outdated copies: whether to take one with that count of handoffs. */
  readonly admit?: (id: EntityId, handoffs: number) => boolean;
  /** Whether an entity that does not fit, and is no player's, becomes dormant. Otherwise that throws. */
  readonly isLenient?: boolean;
  /** Called for each entity that does not fit, unless that throws. */
  readonly onUnfit?: (error: MisfitError) => void;
  /** Sees each entity that is not simply copied, before and after its migrations. */
  readonly onMigrated?: (before: PlainEntity, after: PlainEntity | undefined) => void;
}

type CarryingOptions = RowOptions & { readonly onCarried: (path: string) => void };

/** Translates one set of rows, by one call of `run`. That throws `MisfitError`, `MalformedError` or `MalformedRowsError`. */
export class RowTranslation {
  readonly #layout: GameLayout;
  readonly #migrator: Migrator;
  readonly #given: Rows;
  readonly #options: CarryingOptions;
  readonly #sessions: Map<EntityId, StoredSession>;
  readonly #entities: EntityRow[] = [];
  readonly #timers: TimerRow[] = [];
  readonly #dormant: StoredCarried[] = [];
  readonly #leavers: TranslatedRows['leavers'][number][] = [];
  readonly #sameTypes = new Map<RowType, boolean>();

  constructor(layout: GameLayout, migrator: Migrator, given: Rows, options: CarryingOptions) {
    this.#layout = layout;
    this.#migrator = migrator;
    this.#given = given;
    this.#options = options;
    this.#sessions = new Map(given.sessions.map((session) => [session.entity, session]));
  }

  *run(): Sliced<TranslatedRows> {
    const given = this.#given;
    const timersOf = new Map<EntityId, TimerRow[]>();
    for (const row of given.timers) if (!timersOf.get(row.entity)?.push(row)) timersOf.set(row.entity, [row]);
    for (const [index, row] of given.entities.entries()) {
      if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
      if (this.#options.admit?.(row.id, row.handoffs) !== false) this.#addRow(row, timersOf.get(row.id) ?? []);
    }
    for (const [index, { entity, json, isUnfit }] of given.dormant.entries()) {
      if (index % SLICE_ROWS === SLICE_ROWS - 1) yield;
      this.#addPlain(entity, readDormant(json), isUnfit);
    }
    // Timers that are due on one tick fire in the order in which they were set.
    const places = new Map(given.timers.map(({ id }, index) => [id, index]));
    const timers = this.#timers.sort((a, b) => (places.get(a.id) ?? -1) - (places.get(b.id) ?? -1));
    const sessions = [...this.#sessions.values()].map((session) => {
      const ledger = session.ledger && JSON.stringify(translateLedger(this.#migrator, recordFieldsOf(session).ledger));
      return withFields(session, { ledger });
    });
    const { hash: storageHash, migration } = this.#migrator.schema;
    const head = { ...given, storageHash, migration, tickHz: this.#layout.tickHz };
    const rows = { ...head, entities: this.#entities, timers, dormant: this.#dormant, sessions };
    return { rows, leavers: this.#leavers };
  }

  #addRow(row: EntityRow, timers: readonly TimerRow[]): void {
    const isSame = this.#isSame('entities', row.type) && timers.every(({ type }) => this.#isSame('timers', type));
    if (isSame && row.carried === '') {
      this.#entities.push(row);
      for (const timer of timers) this.#timers.push(this.#atOwnRate(timer));
    } else {
      const fitted = { ...row, timers: timers.map((timer) => ({ ...timer, timer: timer.type })) };
      this.#addPlain(row.id, { ...plainEntityOf(row.type, this.#given.migration, fitted), order: row.order });
    }
  }

  #addPlain(id: EntityId, found: Dormant, wasUnfit = false): void {
    const plain = { ...found, timers: found.timers.map((timer) => this.#atOwnRate(timer)) };
    const { isLenient, onUnfit } = this.#options;
    try {
      this.#place(id, plain);
    } catch (error) {
      if (!(error instanceof MisfitError)) throw error;
      const session = this.#sessions.get(id);
      error.owner = { entity: id, account: session?.account };
      if (!session && !isLenient && !wasUnfit) throw error;
      onUnfit?.(error);
      if (session) this.#logOut(session, plain);
      else this.#dormant.push({ entity: id, json: JSON.stringify(plain), isUnfit: true });
    }
  }

  #logOut(session: StoredSession, plain: PlainEntity): void {
    const { file, ...fields } = recordFieldsOf(session);
    const saved = savedPlayerOf(plain, { tick: this.#given.tick, tickHz: this.#layout.tickHz });
    const last = { stay: file.stay, serial: file.serial + 1, session: session.session, ended: 'server-error' } as const;
    this.#sessions.delete(session.entity);
    this.#leavers.push({ record: { ...blankRecord(session.account), ...last, ...saved, ...fields }, session });
  }

  #place(id: EntityId, plain: Dormant): void {
    const { onMigrated, onCarried } = this.#options;
    const migrated = migrateEntity(this.#migrator, plain);
    const kind = migrated && this.#layout.kinds.find(migrated.kind);
    if (kind) {
      const fitted = refusingMisfits((onMisfit) => fitEntity(this.#layout, kind, migrated, onMisfit), onCarried);
      const type = { name: kind.name, shape: shapeOf(kind.struct), field: kind.struct };
      this.#entities.push({ id, handoffs: 0, order: plain.order, type, lanes: fitted.lanes, carried: fitted.carried });
      for (const { timer, ...row } of fitted.timers) {
        const timerType = rowTypeOf({ name: timer.name, shape: shapeOf(timer.payload.field) });
        this.#timers.push({ ...row, entity: id, type: timerType });
      }
    } else if (migrated) {
      onCarried(`entities.${migrated.kind}`);
      this.#dormant.push({ entity: id, json: JSON.stringify(plain), isUnfit: false });
    }
    onMigrated?.(plain, migrated);
  }

  /** Whether rows of this type can be taken as they are. */
  #isSame(section: StoredSection, type: RowType): boolean {
    const known = this.#sameTypes.get(type);
    if (known !== undefined) return known;
    const field = this.#migrator.schema.fieldAt([section, type.name]);
    const hasShape = field !== undefined && shapeOf(field) === type.shape;
    const isSame = hasShape && !this.#migrator.concerns(section, type.name, this.#given.migration);
    this.#sameTypes.set(type, isSame);
    return isSame;
  }

  /** A timer keeps its seconds when the tick rate changes. */
  #atOwnRate<Timer extends { readonly dueTick: number }>(timer: Timer): Timer {
    const { tick, tickHz } = this.#given;
    const leftTicks = Math.round(((timer.dueTick - tick) * this.#layout.tickHz) / tickHz);
    return { ...timer, dueTick: Math.max(0, tick + leftTicks) };
  }
}

function readDormant(json: string): Dormant {
  const dormant = parseJson(json);
  if (isRecord(dormant) && typeof dormant.kind === 'string' && Array.isArray(dormant.timers))
    return dormant as unknown as Dormant;
  throw new MalformedError('a dormant entity cannot be read');
}
