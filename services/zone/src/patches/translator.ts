/*
 * The one way in for what any build of the game has stored or sent: saved players, regions, handoffs and mail. So a region
 * only ever sees its own schema. Each value has the game's migrations, and then one of three things happens to it:
 *
 *   the schema has no such name      it is carried along, unread
 *   it fits its field                it is read, and may be rounded to a new step
 *   it does not fit                  its login or its region is refused by name, and it stays in the store as it is
 */
import type { Handoff, RegionMessage } from '@fraynet/bus';
import type { GameLayout } from '@fraynet/schema';
import { contentsCodec, regionMessageCodec } from '@fraynet/store';
import type { Ledger } from '../region/effects/ledger.ts';
import { withFields, type StoredRegion } from '../region/stored/changes.ts';
import { NEVER_SAVED, savedPartOf, type SavedPlayer } from '../region/stored/plain-entity.ts';
import { atOnce, contentsOf, rowsOf, type Rows, type Sliced } from '../region/stored/stored-rows.ts';
import type { PlayerRecord } from '../storage/player-record.ts';
import { checkFit, migrateEntity } from './migrate-entity.ts';
import { Migrator, type MigratorParts } from './migrator.ts';
import { MisfitError, refusingMisfits } from './misfits.ts';
import { translateLedger, translateRegionMessage, translateWaiting } from './translate-messages.ts';
import { RowTranslation, type RowOptions, type TranslatedRows } from './translate-rows.ts';

export interface TranslatorParts extends MigratorParts {
  /** Told the path of each stored name that the schema lacks. */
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

  /** With it come the last saves of the players in it that do not fit. */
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
    for (const migrator of [this.#migrator, this.#lenient]) {
      try {
        return migrator.apply('entities', { name: kind, value: components }, migration)?.value;
      } catch (error) {
        if (!(error instanceof MisfitError)) throw error;
      }
    }
    return undefined;
  }

  #rows(rows: Rows, options: RowOptions): Sliced<TranslatedRows> {
    return new RowTranslation(this.#layout, this.#migrator, rows, { ...options, onCarried: this.#onCarried }).run();
  }
}
