import { HandlerGuard, type Strikes, type Watchdog } from '@fraynet/cluster';
import type { GameLayout } from '@fraynet/schema';
import type { Log } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import { stepsOf, type Handlers } from '@fraynet/world';
import type { PlainEntity, SavedPlayer } from '../region/stored/plain-entity.ts';
import type { Job, RunningJob } from '../storage/jobs.ts';
import type { StoreAccess } from '../storage/zone-store.ts';
import { Migrator } from './migrator.ts';
import { SchemaList } from './schema-list.ts';
import { changesBetween, StoredSchema } from './stored-schema.ts';
import { fitsSchema } from './translate-entities.ts';
import { Translator } from './translator.ts';

const RETRY_MS = 100;
/** An operator may have mended a damaged list by then. */
const DAMAGED_MS = 10_000;
/** Past this, further names are carried along without a warning. */
const MAX_WARNINGS = 1024;

interface PatchZone extends StoreAccess {
  readonly layout: GameLayout;
  readonly handlers: Handlers;
  readonly policy: Policy;
  readonly watchdog: Watchdog;
  readonly strikes: Strikes;
  readonly log: Log;
}

/** How another build would read what this one stores. */
interface Reader {
  readonly holdsAll: boolean;
  readonly migrator: Migrator;
}

/**
 * What a zone knows of the other builds of its game. At its start it reads the store's list of schemas, and warns of what
 * it cannot hold. It adds its own before it takes a region, and reads the list again when it hears of another.
 */
export class Patches extends SchemaList {
  readonly translator: Translator;
  /** The number of the game's last migration that acts on the world, or 0. */
  readonly lastWorldMigration: number;
  /** Whether its schema is in the store, so that it may take regions. */
  isEnrolled = false;
  readonly #zone: PatchZone;
  readonly #warned = new Set<string>();
  /** By the hash of each schema that has been asked about. */
  readonly #readers = new Map<string, Reader>();
  #hasRead = false;
  #wantsRead = false;
  #job: RunningJob | undefined;
  #notBeforeMs = -Infinity;

  constructor(zone: PatchZone) {
    const { layout, store, watchdog, log, counters, strikes } = zone;
    const steps = stepsOf(zone.handlers.migrations);
    const schema = StoredSchema.of(layout, steps);
    super(store, schema, layout.regions.count);
    const guard = new HandlerGuard({ watchdog, log, counters, limitMs: () => zone.policy.handlerLimitMs }, strikes);
    this.#zone = zone;
    this.lastWorldMigration = steps.ofWorld.at(-1)?.number ?? 0;
    this.translator = new Translator(layout, {
      schema,
      history: () => this.history,
      code: { steps: steps.ofData, call: (name, run) => guard.call(name, {}, run) },
      onCarried: (path) => this.#warn(path, undefined),
    });
  }

  /** Undefined until that schema has been read from the store, which this call sets in motion. */
  schemaOf(hash: string): StoredSchema | undefined {
    const schema = this.find(hash);
    this.#wantsRead ||= !schema;
    return schema;
  }

  /** Whether a zone of that schema is sure to take any region of this one. */
  holdsAll(hash: string): boolean {
    return this.#readerOf(hash)?.holdsAll ?? false;
  }

  /** Whether a zone of that schema would take this entity, as far as can be told here. */
  holds(hash: string, plainOf: () => PlainEntity): boolean {
    const reader = this.#readerOf(hash);
    return reader !== undefined && (reader.holdsAll || fitsSchema(reader.migrator, plainOf()));
  }

  /** Call before reading data that has had this migration. Throws `StoreError` or `DamagedError`. */
  *learn(migration: number): Job {
    if (migration > Math.max(this.own.migration, this.history.last)) yield* this.read();
  }

  /** A saved player in this build's schema. Throws `MisfitError` too. */
  *openPlayer(record: SavedPlayer & { readonly account: string }): Job<SavedPlayer> {
    yield* this.learn(Math.max(record.migration, record.converted ?? 0));
    return this.translator.player(record, record.account);
  }

  /** Call often. `mayRun` is false while another game has the world. That may change the list, so this enrols again. */
  update(mayRun: boolean): void {
    const { nowMs, jobs } = this.#zone;
    this.isEnrolled &&= mayRun;
    const hasWork = !this.#hasRead || this.#wantsRead || (mayRun && !this.isEnrolled);
    if (hasWork && this.#job?.isOver !== false && nowMs >= this.#notBeforeMs)
      this.#job = jobs.start(this.#sync(mayRun));
  }

  #readerOf(hash: string): Reader | undefined {
    const schema = this.schemaOf(hash);
    if (schema && !this.#readers.has(hash)) {
      const holdsAll = changesBetween(this.own, schema).every(({ narrowing }) => !narrowing);
      this.#readers.set(hash, { holdsAll, migrator: new Migrator({ schema, history: () => this.history }) });
    }
    return this.#readers.get(hash);
  }

  *#sync(mayRun: boolean): Job {
    const zone = this.#zone;
    const isAwaited = this.#wantsRead;
    this.#wantsRead = false;
    try {
      yield* mayRun ? this.enrol() : this.read();
    } catch (error) {
      const isPassing = zone.storeFaults.report(error, 'start on this world', {});
      this.#notBeforeMs = zone.nowMs + (isPassing ? RETRY_MS : DAMAGED_MS);
      return;
    }
    if (!this.#hasRead) for (const { path, narrowing } of this.changes) this.#warn(path, narrowing);
    this.#hasRead = true;
    this.isEnrolled = mayRun;
    if (isAwaited) this.#notBeforeMs = zone.nowMs + RETRY_MS;
  }

  #warn(field: string, narrowing: string | undefined): void {
    const isSaid = [...field.matchAll(/[.[]|$/g)].some(({ index }) => this.#warned.has(field.slice(0, index)));
    if (isSaid || this.#warned.size >= MAX_WARNINGS) return;
    this.#warned.add(field);
    const [remedy, message] =
      narrowing === undefined
        ? [
            'add a rename() or a drop() to `migrations`',
            'this build has no place for something that is stored, and carries it along unread',
          ]
        : [
            'add a convert() to `migrations`; `fraynet migrate --dry-run` lists what does not fit',
            'this build narrows something that is stored, and refuses each login or region that does not fit',
          ];
    const { log, storeFaults } = this.#zone;
    log.warn({ field, change: narrowing, remedy, ...storeFaults.hint }, message);
  }
}
