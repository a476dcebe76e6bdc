/*
 * The one way in for what any build of the game has stored or sent: saved players, regions, handoffs and messages. So a
 * region only ever sees its own schema. Each value has the game's migrations, and then one of three things happens to it:
 *
 *   the schema has no such name      it is carried along, unread
 *   it fits its field                it is read, and may be rounded to a new step
 *   it does not fit                  its login or its region is refused by name, and it stays in the store as it is
 */
import {
  MalformedRowsError,
  GhostRowsReader,
  GhostRowsWriter,
  type Border,
  type GhostRow,
  type Handoff,
  type RegionMessage,
} from '@fraynet/bus';
import {
  Detail,
  jsonOfLanes,
  lanesOfJson,
  StructField,
  type EntityId,
  type Field,
  type GameLayout,
  type KindLayout,
} from '@fraynet/schema';
import { contentsCodec, regionMessageCodec } from '@fraynet/store';
import type { Ledger } from '../region/effects/ledger.ts';
import { NEVER_SAVED, savedPartOf, type SavedPlayer } from '../region/stored/plain-entity.ts';
import {
  atOnce,
  contentsOf,
  rowsOf,
  withFields,
  type Rows,
  type Sliced,
  type StoredRegion,
} from '../region/stored/stored-rows.ts';
import type { PlayerRecord } from '../storage/player-record.ts';
import { Migrator, type Datum, type MigratorParts } from './migrator.ts';
import { MisfitError, refusingMisfits, unlessMisfit } from './misfits.ts';
import type { StoredSchema } from './stored-schema.ts';
import { checkFit, migrateEntity, RowTranslation, type RowOptions, type TranslatedRows } from './translate-entities.ts';
import { translateLedger, translateRegionMessage, translateWaiting } from './translate-messages.ts';

interface TranslatorParts extends MigratorParts {
  /** Called with the path of each stored name that the schema lacks. */
  readonly onCarried: (path: string) => void;
}

/** Its methods throw `MisfitError`, `MalformedError` or `MalformedRowsError`. */
export class Translator {
  readonly #layout: GameLayout;
  readonly #migrator: Migrator;
  readonly #lenient: Migrator;
  readonly #onCarried: (path: string) => void;

  constructor(layout: GameLayout, parts: TranslatorParts) {
    this.#layout = layout;
    this.#migrator = new Migrator(parts);
    this.#lenient = new Migrator({ ...parts, code: undefined, isLenient: true });
    this.#onCarried = parts.onCarried;
  }

  player(given: SavedPlayer, account: string): SavedPlayer {
    const { schema } = this.#migrator;
    if (given.components === null) return { ...NEVER_SAVED, migration: schema.migration };
    try {
      const player = { ...savedPartOf(given), kind: 'player' };
      const migrated = migrateEntity(this.#migrator, player) ?? player;
      refusingMisfits((onMisfit) => checkFit(schema, migrated, onMisfit), this.#onCarried);
      return savedPartOf(migrated);
    } catch (error) {
      if (error instanceof MisfitError) error.owner = { account };
      throw error;
    }
  }

  /** The same object if it is in this schema already, and nothing in it waits for a migration to be mended. */
  *region(stored: StoredRegion, options: RowOptions = {}): Sliced<StoredRegion> {
    const { checkpoint, rows: given } = stored;
    const { hash, migration } = this.#migrator.schema;
    const isWaiting = (): boolean =>
      given.dormant.some(({ isUnfit }) => isUnfit) ||
      checkpoint.kept.some(({ message }) => (regionMessageCodec.decode(message).migration ?? 0) !== migration);
    if (given.storageHash === hash && !isWaiting()) return stored;
    const { rows, leavers: unfit } = yield* this.#rows(given, options);
    const firstId = checkpoint.leavers.reduce((last, { id }) => Math.max(last, id), 0) + 1;
    // In version 1, the record may be newer than the checkpoint, which the upgrade tells by `file`.
    const leavers = unfit.map(({ record, session: { file } }, i) => ({
      id: firstId + i,
      record: JSON.stringify(record),
      file: file && withFields(file, { isVerified: false }),
    }));
    const waiting = translateWaiting(this.#migrator, checkpoint, given.migration);
    return { checkpoint: withFields(checkpoint, { ...waiting, leavers: [...checkpoint.leavers, ...leavers] }), rows };
  }

  /** Also returns the last saves of those players in it that do not fit. */
  handoff(handoff: Handoff, options: RowOptions): { handoff: Handoff; leavers: PlayerRecord[] } {
    const contents = contentsCodec.decode(handoff.contents);
    if (contents.storageHash === this.#migrator.schema.hash) return { handoff, leavers: [] };
    const { rows, leavers } = atOnce(this.#rows(rowsOf(contents), options));
    const own = { contents: contentsCodec.encode(contentsOf(rows)), isStale: handoff.isStale };
    return { handoff: own, leavers: leavers.map(({ record }) => record) };
  }

  /** Undefined if a migration has dropped it. */
  message(message: RegionMessage): RegionMessage | undefined {
    return translateRegionMessage(this.#migrator, message);
  }

  ledger(ledger: Ledger): Ledger {
    return translateLedger(this.#migrator, ledger);
  }

  /** A ghost's components, unchecked. It lacks the fields that a conversion fails on, or has given a later meaning. */
  ghost(kind: string, components: unknown, migration: number): unknown {
    const applyBy = (migrator: Migrator): Datum | undefined =>
      unlessMisfit(() => migrator.apply('entities', { name: kind, value: components }, migration));
    return (applyBy(this.#migrator) ?? applyBy(this.#lenient))?.value;
  }

  #rows(rows: Rows, options: RowOptions): Sliced<TranslatedRows> {
    return new RowTranslation(this.#layout, this.#migrator, rows, { ...options, onCarried: this.#onCarried }).run();
  }
}

/**
 * Rewrites the lists of ghosts from one region whose zone runs another build. The two agree on all that clients are sent,
 * which comes first in a row. The components that stay on the server are migrated and matched by name. A ghost is only
 * a copy, so a value that does not fit reads as the nearest that does.
 */
export class GhostTranslator {
  readonly schema: StoredSchema;
  readonly #layout: GameLayout;
  readonly #translator: Translator;
  readonly #out = new GhostRowsWriter();
  /** The ghosts as their sender has them, since a list holds only the components that have changed. */
  readonly #theirs = new Map<EntityId, Int32Array>();

  constructor(layout: GameLayout, translator: Translator, schema: StoredSchema) {
    this.schema = schema;
    this.#layout = layout;
    this.#translator = translator;
  }

  /** Undefined if the list builds on one that this has not had. Throws `MalformedRowsError` or `MalformedError`. */
  translate({
    ghosts: list,
    ghostsSince,
    ghostsLeft,
  }: Pick<Border, 'ghosts' | 'ghostsSince' | 'ghostsLeft'>): Uint8Array | undefined {
    const theirs = this.#theirs;
    if (ghostsSince === 0) theirs.clear();
    for (const id of ghostsLeft) theirs.delete(id);
    const row: GhostRow = { id: 0, kind: 0, components: 0, visibleTo: 0 };
    this.#out.take();
    for (const rows = new GhostRowsReader(list); !rows.isDone;) {
      rows.entity(row);
      const kind = this.#layout.kinds.list.at(row.kind);
      const struct = kind && this.schema.fieldAt(['entities', kind.name]);
      if (!kind || !(struct instanceof StructField)) throw new MalformedRowsError(`ghost ${row.id} has no kind`);
      const isWhole = row.components === (1 << struct.members.length) - 1;
      const lanes = isWhole ? new Int32Array(struct.laneCount) : theirs.get(row.id);
      if (lanes?.length !== struct.laneCount) return undefined;
      struct.members.forEach(({ at, field }, i) => row.components & (1 << i) && rows.lanes(lanes, at, field.laneCount));
      theirs.set(row.id, lanes);
      this.#write(row, kind, struct, lanes, isWhole);
    }
    return this.#out.take();
  }

  #write(row: GhostRow, kind: KindLayout, struct: Field, lanes: Int32Array, isWhole: boolean): void {
    const sentMask = kind.maskAt[Detail.owner];
    const hasOthers = isWhole || (row.components & ~sentMask) !== 0;
    const mask = (row.components & sentMask) | (hasOthers ? ((1 << kind.components.length) - 1) & ~sentMask : 0);
    const own = hasOthers ? this.#ownLanes(kind, struct, lanes) : lanes;
    this.#out.entity(row.id, row.kind, mask, row.visibleTo);
    for (const { index, at, struct: part } of kind.components)
      if (mask & (1 << index)) this.#out.lanes(sentMask & (1 << index) ? lanes : own, at, part.laneCount);
  }

  #ownLanes(kind: KindLayout, struct: Field, lanes: Int32Array): Int32Array {
    const components = this.#translator.ghost(kind.name, jsonOfLanes(struct, lanes), this.schema.migration);
    return lanesOfJson(kind.struct, components ?? {}, '', () => undefined);
  }
}
