/*
 * `fraynet migrate`: does to everything in the store what a zone does to each thing as it loads. Each player and each
 * region is replaced by one compare-and-swap, and says which migration it has had, so the work can stop anywhere and
 * begin again.
 */
import type { RegionMessage } from '@fraynet/bus';
import { isRecord, layoutOf, type GameLayout } from '@fraynet/schema';
import { checkpointCodec, regionMessageCodec, StoreError, type StorePort } from '@fraynet/store';
import { handlersOf, stepsOf, type MigrationSteps, type ServerDefinition } from '@fraynet/world';
import type { SentTransfer } from '../region/effects/ledger.ts';
import { CHECKPOINT_VERSION } from '../region/region-state.ts';
import { recordFieldsOf } from '../region/stored/contents.ts';
import type { PlainEntity } from '../region/stored/plain-entity.ts';
import { atOnce, contentsOf, withFields, type StoredRegion } from '../region/stored/stored-rows.ts';
import { runJob, type Job } from '../storage/jobs.ts';
import { changeRecord, parseRecord, type PlayerRecord } from '../storage/player-record.ts';
import { readRegion, RegionJournal } from '../storage/region-journal.ts';
import { RegionRecord } from '../storage/region-record.ts';
import { DamagedError, isMalformed } from '../storage/zone-store.ts';
import { MisfitError, withoutIndexes } from './misfits.ts';
import { SchemaList } from './schema-list.ts';
import { StoredSchema } from './stored-schema.ts';
import { misfitOfMessage } from './translate-messages.ts';
import { Translator } from './translator.ts';

/** Enough for the store to sync many writes together. */
const PLAYERS_AT_ONCE = 64;
/** A zone that runs a region may replace its checkpoint while that is being read. */
const MAX_PEEKS = 3;
/** The report lists this many fields, and this many examples for each. Further ones are only counted. */
const MAX_FIELDS = 1024;
const MAX_EXAMPLES = 5;

interface MigrateOptions {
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
  /** Translates a region a second time, in order to write it, and so adds nothing to the report. */
  readonly #quiet: Translator;

  constructor(options: MigrateOptions) {
    const layout = (this.#layout = layoutOf(options.server.game));
    const steps = (this.#steps = stepsOf(handlersOf(options.server).migrations));
    const schema = StoredSchema.of(layout, steps);
    this.#options = options;
    this.list = new SchemaList(options.store, schema, layout.regions.count);
    const code = { steps: steps.ofData, call: <Result>(_name: string, run: () => Result): Result => run() };
    const parts = { schema, code, history: () => this.list.history };
    this.#translator = new Translator(layout, { ...parts, onCarried: (path) => count(this.report.carried, path) });
    this.#quiet = new Translator(layout, { ...parts, onCarried: () => undefined });
  }

  async open(): Promise<void> {
    const { isDryRun, running } = this.#options;
    const { own } = this.list;
    await runJob(this.list.read()).catch((error: unknown) => {
      throw error instanceof MisfitError ? new Error(`${error.message}; ${error.remedy}`) : error;
    });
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
        last = { before: record, after: this.#migrated(this.#translator, record) };
        return record.migration < last.after.migration && !this.#options.isDryRun ? last.after : undefined;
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

  /** Throws `MisfitError`. */
  #migrated(translator: Translator, record: PlayerRecord): PlayerRecord {
    if (record.components === null) return record;
    const saved = translator.player(record, record.account);
    const ledger = translator.ledger(record.ledger);
    for (const transfer of ledger.sent) this.#checkMessage(transfer);
    return { ...record, ...saved, ledger };
  }

  /** Throws `MisfitError` for a message that would wait for another build. */
  #checkMessage(message: RegionMessage | SentTransfer): void {
    const misfit = misfitOfMessage(this.list.own, message);
    if (misfit) throw new MisfitError(misfit, 'declare it as it was, or add a migration');
  }

  *#region(region: number): Job {
    const { isDryRun } = this.#options;
    const { regions, notes } = this.report;
    const place = `region ${region}`;
    let stored: StoredRegion | undefined;
    let fits = false;
    try {
      stored = yield* this.#peek(region);
      if (!stored) return;
      fits = this.#check(stored, place, isDryRun || !this.#isLeftToZone(stored));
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
    if (this.#isLeftToZone(stored) && !isDryRun) {
      notes.add('Regions that a zone is running, or that an earlier Fraynet wrote, are migrated as they next start.');
      return;
    }
    if (!isDryRun) yield* this.#rewrite(region);
    regions.migrated++;
  }

  #isLeftToZone({ checkpoint }: StoredRegion): boolean {
    return this.#options.running.size > 0 || checkpoint.version < CHECKPOINT_VERSION;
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

  /** Returns whether all of it fits, with the players, handoffs and messages that are on their way. */
  #check(stored: StoredRegion, place: string, notesChanges: boolean): boolean {
    const { report, list } = this;
    const translator = this.#translator;
    let fits = true;
    const onUnfit = (error: unknown, owner = place): void => {
      this.#noteProblem(error, owner);
      fits = false;
    };
    const attempt = (check: () => unknown, owner?: string): void => {
      try {
        check();
      } catch (error) {
        onUnfit(error, owner);
      }
    };
    const onMigrated = (before: PlainEntity, after: PlainEntity | undefined): void => {
      if (notesChanges && before.migration < list.own.migration)
        report.noteChange([before.kind, after?.kind], before, after);
    };
    const { checkpoint, rows } = atOnce(translator.region(stored, { isLenient: true, onUnfit, onMigrated }));
    for (const row of [...checkpoint.kept, ...checkpoint.outbox]) {
      const given = regionMessageCodec.decode(row.message);
      const message = translator.message(given);
      if (given.handoff) translator.handoff(given.handoff, { isLenient: true, onUnfit });
      else if (message) attempt(() => this.#checkMessage(message));
    }
    for (const session of rows.sessions)
      for (const transfer of recordFieldsOf(session).ledger.sent) attempt(() => this.#checkMessage(transfer));
    for (const record of stored.checkpoint.leavers.map((leaver) => parseRecord(leaver.record)))
      attempt(() => this.#migrated(translator, record), `account ${JSON.stringify(record.account)}`);
    return fits;
  }

  /** It claims the region as a zone would, so that one which is running after all can store nothing more. */
  *#rewrite(region: number): Job {
    const { store } = this.#options;
    const taken = new StoreError(`a zone has taken region ${region}; run this again`);
    const owner = { owner: 'migrate', clusterHash: this.#layout.clusterHash, history: 1 };
    const record = yield* RegionRecord.claim(store, region, owner, ({ epoch }) => epoch + 1);
    if (!record) throw taken;
    const journal = new RegionJournal(store, record);
    const stored = yield* readRegion(record, journal);
    if (!stored) throw taken;
    const { checkpoint, rows } = atOnce(this.#quiet.region(stored));
    const leavers = checkpoint.leavers.map((leaver) =>
      withFields(leaver, { record: JSON.stringify(this.#migrated(this.#quiet, parseRecord(leaver.record))) }),
    );
    const outbox = checkpoint.outbox.map((outgoing) => {
      const given = regionMessageCodec.decode(outgoing.message);
      const message = given.handoff
        ? withFields(given, { handoff: this.#quiet.handoff(given.handoff, {}).handoff })
        : this.#quiet.message(given);
      return withFields(outgoing, { message: regionMessageCodec.encode(message ?? given) });
    });
    const bytes = checkpointCodec.encode(withFields(checkpoint, { contents: contentsOf(rows), leavers, outbox }));
    if (!(yield* record.write(bytes, { sequence: journal.sequence, isReleased: record.wasReleased }))) throw taken;
    yield* record.sweep();
  }

  /** Rethrows what is not about the stored data itself. */
  #noteProblem(error: unknown, place: string): void {
    if (!(error instanceof MisfitError || error instanceof DamagedError || isMalformed(error))) throw error;
    this.report.noteProblem(error, place);
  }
}

interface Tally {
  seen: number;
  /** Those that lacked a migration, and fit once they had had it. */
  migrated: number;
  unfit: number;
}

interface Problem {
  count: number;
  readonly remedy: string;
  readonly examples: { readonly owner: string; readonly reason: string; readonly value: string }[];
}

interface Stored {
  readonly components: unknown;
  readonly timers: readonly { readonly name: string; readonly data: unknown }[];
}

/** What `fraynet migrate` has found. Its size does not grow with the store's. */
export class MigrationReport {
  readonly players: Tally = { seen: 0, migrated: 0, unfit: 0 };
  readonly regions: Tally = { seen: 0, migrated: 0, unfit: 0 };
  /** For each change to a field: in how many players and entities it is made. */
  readonly changes = new Map<string, number>();
  /** For each stored path that the game lacks: how often it was met. */
  readonly carried = new Map<string, number>();
  /** By field. */
  readonly problems = new Map<string, Problem>();
  /** What was left for a zone to do, in words. */
  readonly notes = new Set<string>();

  noteChange(kinds: readonly [before: string, after?: string], before: Stored, after: Stored | undefined): void {
    const [was, is] = [valuesByPath(kinds[0], before), valuesByPath(kinds[1] ?? '', after)];
    const changes = new Set<string>();
    for (const [path, value] of was)
      if (!is.has(path)) changes.add(`${withoutIndexes(path)} goes`);
      else if (is.get(path) !== value) changes.add(`${withoutIndexes(path)} changes`);
    for (const path of is.keys()) if (!was.has(path)) changes.add(`${withoutIndexes(path)} is set`);
    for (const change of changes) count(this.changes, change);
  }

  /** `place` names the region, or the account if the error does not. */
  noteProblem(error: Error, place: string): void {
    const { entity, account } = error instanceof MisfitError ? error.owner : {};
    const who = account === undefined ? `entity ${entity ?? 0}` : `account ${JSON.stringify(account)}`;
    const owner = entity === undefined ? place : `${who} in ${place}`;
    const damage = { field: 'damaged', message: error.message, value: '', remedy: 'put back a good copy' };
    const faults = error instanceof MisfitError ? [error, ...error.others] : [damage];
    for (const { field, message, value, remedy } of faults) {
      const path = withoutIndexes(field);
      const problem = this.problems.get(path) ?? { count: 0, remedy, examples: [] };
      if (this.problems.size < MAX_FIELDS) this.problems.set(path, problem);
      if (problem.count++ < MAX_EXAMPLES) problem.examples.push({ owner, reason: message, value });
    }
  }
}

function count(counts: Map<string, number>, key: string): void {
  if (counts.size < MAX_FIELDS || counts.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
}

function valuesByPath(kind: string, stored: Stored | undefined): Map<string, unknown> {
  const leaves = new Map<string, unknown>();
  const visit = (json: unknown, path: string): void => {
    const parts = Array.isArray(json) || isRecord(json) ? Object.entries(json) : [];
    if (parts.length === 0) leaves.set(path, typeof json === 'object' && json !== null ? 'empty' : json);
    for (const [name, part] of parts) visit(part, Array.isArray(json) ? `${path}[${name}]` : `${path}.${name}`);
  };
  if (stored) visit(stored.components, `entities.${kind}`);
  for (const { name, data } of stored?.timers ?? []) visit(data, `timers.${name}`);
  return leaves;
}
