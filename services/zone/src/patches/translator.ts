/*
 * The one way in for what any build of the game has stored or sent: saved players, regions, handoffs and mail. So a region
 * only ever sees its own schema. Each value has the game's migrations, and then one of three things happens to it:
 *
 *   the schema has no such name      it is carried along, unread
 *   it fits its field                it is read, and may be rounded to a new step
 *   it does not fit                  its login or its region is refused by name, and it stays in the store as it is
 */
import { contentsCodec, type Mail, type Parcel } from '@fraynet/proto';
import type { GameLayout } from '@fraynet/schema';
import { withFields, type StoredRegion } from '../region/changes.ts';
import type { Ledger } from '../region/ledger.ts';
import { NEVER_SAVED, savedPartOf, type SavedPlayer } from '../region/saved-player.ts';
import { atOnce, type Sliced } from '../region/sliced.ts';
import { contentsOf, rowsOf, type Rows } from '../region/stored-rows.ts';
import { checkFit, migrateEntity } from './migrate-entity.ts';
import { Migrator, type MigratorParts } from './migrator.ts';
import { MisfitError, refusingMisfits } from './misfit-error.ts';
import { translateLedger, translateMail, translateWaiting } from './translate-messages.ts';
import { RowTranslation, type RowOptions } from './translate-rows.ts';

export interface TranslatorParts extends MigratorParts {
  /** Told the path of each stored name that the schema lacks. */
  readonly onCarried: (path: string) => void;
}

/** Its methods throw `MisfitError`, `MalformedError` or `MalformedRowsError`. */
export class Translator {
  readonly #layout: GameLayout;
  readonly #migrator: Migrator;
  readonly #onCarried: (path: string) => void;

  constructor(layout: GameLayout, parts: TranslatorParts) {
    this.#layout = layout;
    this.#migrator = new Migrator(parts);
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

  /** The same object if it is in this schema already. */
  *region(stored: StoredRegion, options: RowOptions = {}): Sliced<StoredRegion> {
    const { checkpoint, rows } = stored;
    if (rows.storageHash === this.#migrator.schema.hash) return stored;
    const translated = yield* this.#rows(rows, options);
    const waiting = translateWaiting(this.#migrator, checkpoint, rows.migration);
    return { checkpoint: withFields(checkpoint, waiting), rows: translated };
  }

  /** The same object if it is in this schema already. */
  parcel(parcel: Parcel, options: RowOptions): Parcel {
    const contents = contentsCodec.decode(parcel.contents);
    if (contents.storageHash === this.#migrator.schema.hash) return parcel;
    const rows = atOnce(this.#rows(rowsOf(contents), options));
    return { contents: contentsCodec.encode(contentsOf(rows)), isStale: parcel.isStale };
  }

  /** Undefined if a migration has dropped it. */
  mail(mail: Mail): Mail | undefined {
    return translateMail(this.#migrator, mail);
  }

  ledger(ledger: Ledger): Ledger {
    return translateLedger(this.#migrator, ledger);
  }

  /** An entity's components after the migrations, which are not checked against their fields. */
  components(kind: string, components: unknown, migration: number): unknown {
    return this.#migrator.apply('entities', { name: kind, value: components }, migration)?.value;
  }

  #rows(rows: Rows, { admit, onUnfit, onMigrated }: RowOptions): Sliced<Rows> {
    const options = { admit, onUnfit, onMigrated, onCarried: this.#onCarried };
    return new RowTranslation(this.#layout, this.#migrator, rows, options).run();
  }
}
