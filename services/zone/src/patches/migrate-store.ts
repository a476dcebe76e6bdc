/*
 * `fraynet migrate`: does to everything in the store what a zone does to each thing as it loads. Each player and each
 * region is replaced by one compare-and-swap, and says which migration it has had, so the work can stop anywhere and
 * begin again.
 */
import { checkpointCodec, mailCodec, MalformedRowsError, type Checkpoint } from '@fraynet/proto';
import { layoutOf, MalformedError, type GameLayout } from '@fraynet/schema';
import { handlersOf, stepsOf, type MigrationSteps, type ServerDefinition } from '@fraynet/world';
import { withFields, type StoredRegion } from '../region/changes.ts';
import type { PlainEntity } from '../region/plain-entity.ts';
import { CHECKPOINT_VERSION } from '../region/region-state.ts';
import { atOnce } from '../region/sliced.ts';
import { contentsOf } from '../region/stored-rows.ts';
import { runJob, type Job } from '../storage/jobs.ts';
import { changeRecord, parseRecord, type PlayerRecord } from '../storage/player-record.ts';
import { readRegion } from '../storage/read-region.ts';
import { RegionJournal } from '../storage/region-journal.ts';
import { RegionRecord } from '../storage/region-record.ts';
import { DamagedError, StoreError, type StorePort } from '../storage/zone-store.ts';
import { MigrationReport } from './migration-report.ts';
import { MisfitError } from './misfit-error.ts';
import { SchemaList } from './schema-list.ts';
import { StoredSchema } from './stored-schema.ts';
import type { Unfit } from './translate-rows.ts';
import { Translator } from './translator.ts';

/** Enough for the store to sync many writes together. */
const PLAYERS_AT_ONCE = 64;
/** A zone that runs a region may replace its checkpoint while that is being read. */
const MAX_PEEKS = 3;

export interface MigrateOptions {
  readonly server: ServerDefinition;
  readonly store: StorePort;
  readonly isDryRun: boolean;
  /** The schemas of the zones that are running. */
  readonly running: ReadonlySet<string>;
  readonly signal: AbortSignal;
  /** Called after each player and each region. */
  readonly onProgress: () => void;
}

/** Call `open`, and then `run`. Both reject with the store's errors. */
export class StoreMigration {
  readonly report = new MigrationReport();
  readonly list: SchemaList;
  readonly #options: MigrateOptions;
  readonly #layout: GameLayout;
  readonly #steps: MigrationSteps;
  readonly #translator: Translator;
  /** Set while something is read for the second time, in order to write it. */
  #isQuiet = false;

  constructor(options: MigrateOptions) {
    const layout = (this.#layout = layoutOf(options.server.game));
    const steps = (this.#steps = stepsOf(handlersOf(options.server).migrations));
    const schema = StoredSchema.of(layout, steps);
    this.#options = options;
    this.list = new SchemaList(options.store, schema, layout.regions.count);
    this.#translator = new Translator(layout, {
      schema,
      steps: steps.ofData,
      latest: () => this.list.latest,
      call: (_name, run) => run(),
      onCarried: (path) => this.#isQuiet || this.report.noteCarried(path),
    });
  }

  async open(): Promise<void> {
    const { isDryRun, running } = this.#options;
    const { own } = this.list;
    await runJob(this.list.read());
    if (isDryRun) return;
    if ([...running].some((hash) => (this.list.find(hash)?.migration ?? -1) < own.migration)) {
      throw new Error(
        `a zone that lacks migration ${own.migration} is running, and might refuse what this converts; ` +
          'deploy the patch first, or stop the zones. --dry-run is safe at any time',
      );
    }
    await runJob(this.list.enrol());
  }

  async run(accounts: AsyncIterable<string> | Iterable<string>): Promise<void> {
    const { signal, isDryRun, running, onProgress } = this.#options;
    for (let region = 0; region < this.list.regionCount && !signal.aborted; region++) {
      await runJob(this.#region(region));
      onProgress();
    }
    const shared = (async function* (): AsyncGenerator<string> {
      yield* accounts;
    })();
    const work = async (): Promise<void> => {
      for await (const account of shared) {
        if (signal.aborted) return;
        await runJob(this.#player(account));
        onProgress();
      }
    };
    // After one has failed, the others finish the writes that they have begun.
    for (const outcome of await Promise.allSettled(Array.from({ length: PLAYERS_AT_ONCE }, work)))
      if (outcome.status === 'rejected') throw outcome.reason;
    const fitsAll = !signal.aborted && running.size === 0 && this.report.problems.size === 0;
    if (fitsAll && !isDryRun) await runJob(this.list.enrol(true));
  }

  *#player(account: string): Job {
    const { players } = this.report;
    // After a conflict it is read again, and only the last reading counts.
    let last = undefined as { before: PlayerRecord; after: PlayerRecord } | undefined;
    try {
      yield* changeRecord(this.#options.store, account, ({ record }) => {
        if (record.components === null) return undefined;
        const saved = this.#translator.player(record, account);
        last = { before: record, after: { ...record, ...saved, ledger: this.#translator.ledger(record.ledger) } };
        return record.migration < saved.migration && !this.#options.isDryRun ? last.after : undefined;
      });
    } catch (error) {
      this.#noteProblem(error, `account ${JSON.stringify(account)}`);
      players.seen++;
      players.unfit++;
      return;
    }
    if (last) players.seen++;
    if (!last || last.before.migration >= last.after.migration) return;
    players.migrated++;
    this.report.noteChange(['player', 'player'], last.before, last.after);
  }

  *#region(region: number): Job {
    const { isDryRun, running } = this.#options;
    const { regions, notes } = this.report;
    const place = `region ${region}`;
    let stored: StoredRegion | undefined;
    let fits = false;
    try {
      stored = yield* this.#peek(region);
      if (!stored) return;
      fits = this.#check(stored, place);
    } catch (error) {
      this.#noteProblem(error, place);
    }
    regions.seen++;
    if (!stored || !fits) regions.unfit++;
    if (!stored || !fits) return;
    const { checkpoint, rows } = stored;
    if (region === 0)
      for (const { number } of this.#steps.ofWorld.filter(({ number }) => number > checkpoint.worldMigration))
        notes.add(`Migration ${number} acts on the world, which it does as the first region starts.`);
    if (rows.migration >= this.list.own.migration) return;
    const isLeft = running.size > 0 || checkpoint.version < CHECKPOINT_VERSION;
    if (isLeft && !isDryRun) {
      notes.add('Regions that a zone is running, or that an earlier Fraynet wrote, are migrated as they next start.');
      return;
    }
    if (!isDryRun) yield* this.#rewrite(region);
    regions.migrated++;
  }

  *#peek(region: number): Job<StoredRegion | undefined> {
    const { store } = this.#options;
    for (let peeks = 1; ; peeks++) {
      try {
        const record = yield* RegionRecord.peek(store, region);
        const stored = record && (yield* readRegion(record, new RegionJournal(store, record), { isPeek: true }));
        if (stored ?? !record) return stored;
        throw new StoreError(`region ${region} keeps changing hands`);
      } catch (error) {
        if (peeks === MAX_PEEKS) throw error;
      }
    }
  }

  /** Returns whether all of it fits, with the players and handoffs that are on their way out of it. */
  #check(stored: StoredRegion, place: string): boolean {
    const { report } = this;
    let fits = true;
    const onUnfit = ({ error }: Pick<Unfit, 'error'>): void => {
      report.noteProblem(error, place);
      fits = false;
    };
    const onMigrated = (before: PlainEntity, after: PlainEntity | undefined): void => {
      if (before.migration < this.list.own.migration) report.noteChange([before.kind, after?.kind], before, after);
    };
    atOnce(this.#translator.region(stored, { onUnfit, onMigrated }));
    for (const { parcel } of stored.checkpoint.outbox.map(({ mail }) => mailCodec.decode(mail)))
      if (parcel) this.#translator.parcel(parcel, { onUnfit });
    for (const record of stored.checkpoint.leavers.map((leaver) => parseRecord(leaver.record))) {
      try {
        this.#translator.player(record, record.account);
      } catch (error) {
        this.#noteProblem(error, `account ${JSON.stringify(record.account)}`);
        fits = false;
      }
    }
    return fits;
  }

  /** It claims the region as a zone would, so that one which is running after all can store nothing more. */
  *#rewrite(region: number): Job {
    const { store } = this.#options;
    const owner = { owner: 'migrate', clusterHash: this.#layout.clusterHash, history: 1 };
    const record = yield* RegionRecord.claim(store, region, owner, ({ epoch }) => epoch + 1);
    const journal = record && new RegionJournal(store, record);
    const stored = record && journal && (yield* readRegion(record, journal));
    const place = record && journal && { sequence: journal.sequence, isReleased: record.wasReleased };
    if (!record || !stored || !place || !(yield* record.write(this.#encode(stored), place)))
      throw new StoreError(`a zone has taken region ${region}; run this again`);
    yield* record.sweep();
  }

  #encode(stored: StoredRegion): Uint8Array {
    this.#isQuiet = true;
    const { checkpoint, rows } = atOnce(this.#translator.region(stored));
    this.#isQuiet = false;
    return checkpointCodec.encode(withFields<Checkpoint>(checkpoint, { contents: contentsOf(rows) }));
  }

  /** Rethrows what is not about the stored data itself. */
  #noteProblem(error: unknown, place: string): void {
    const isDamage =
      error instanceof DamagedError || error instanceof MalformedError || error instanceof MalformedRowsError;
    if (!isDamage && !(error instanceof MisfitError)) throw error;
    this.report.noteProblem(error, place);
  }
}
