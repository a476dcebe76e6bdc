// Every lobby holds the whole state, and changes it only by appending an entry to a log in the store. Entry N has the
// key N mod RING, and is written by compare-and-swap over entry N - RING. So of two writers exactly one wins, and the
// other reads that entry and drafts its own changes again. An entry also carries on the live rows of the one that it
// overwrites, so the ring is the whole state and needs no snapshot. No lobby leads, and nothing depends on timing.
import { MalformedError } from '@fraynet/schema';
import { askTogether, StoreError, type BucketRequest, type StoreEntry, type StorePort } from '@fraynet/store';
import type { Counters, Log } from '@fraynet/telemetry';
import { readEntry, writeEntry, type EntryRow, type LogEntry, type Table } from './table.ts';

export const RING = 1024;
const MAX_ENTRY_BYTES = 900_000;
const MAX_BATCH = 500;
const LOAD_READS = 64;
/** The next entry is looked for this often in any case, since its writer may have died before announcing it. */
const POLL_MS = 1000;
const RETRY_MS = 200;
/** After a write, a lobby rests for as long as it took, within these bounds, so that the others get a turn. */
const MIN_REST_MS = 5;
const MAX_REST_MS = 250;

export interface LogPorts {
  readonly store: StorePort<BucketRequest>;
  readonly log: Log;
  readonly counters: Counters;
}

export interface Change {
  readonly table: Table<unknown>;
  readonly key: string;
  readonly before: unknown;
}

interface LogListener {
  onEntry(changes: readonly Change[], isOwn: boolean): void;
  /** The draft that changed these rows is thrown away, and they are as they were before it. */
  onDiscard(rows: readonly EntryRow[]): void;
  /** The tables are empty, and are about to be filled again. */
  onReload(): void;
}

interface Work {
  /** Drafts changes for the entry of this index. It may be run again, even once its changes are in the log. */
  run(index: number): void;
  done?(): void;
}

/** Call `update` by `nextUpdateMs`. It loads the ring, and then reads each next key, and writes it if it is free. */
export class SharedLog {
  /** The index of the last entry that the tables hold. */
  index = 0;
  /** Whether the tables have caught up with the log, at least once. */
  isLoaded = false;
  /** Why the log cannot be read. It is left as it is. */
  damage: string | undefined;
  readonly #tables: readonly Table<unknown>[];
  readonly #ports: LogPorts;
  readonly #listener: LogListener;
  readonly #works: Work[] = [];
  /** By index mod RING: the rows that the entry there wrote. Those that are still the table's are live. */
  #written: (readonly EntryRow[] | undefined)[] = [];
  /** What has been read of the ring, while it is being loaded. */
  #loading: { readonly entries: LogEntry[]; next: number } | undefined = { entries: [], next: 1 };
  /** The revision over which the next entry can be written, once its key has been read. */
  #freeRevision: number | undefined;
  #isBusy = false;
  /** What is to be done with the store's answer. */
  #answer: ((nowMs: number) => void) | undefined;
  #readMs = -Infinity;
  #writeMs = -Infinity;
  #retryMs = -Infinity;

  constructor(tables: readonly Table<unknown>[], ports: LogPorts, listener: LogListener) {
    this.#tables = tables;
    this.#ports = ports;
    this.#listener = listener;
  }

  get waiting(): number {
    return this.#works.length;
  }

  get nextUpdateMs(): number {
    if (this.#isBusy) return this.#answer ? -Infinity : Infinity;
    if (this.#freeRevision === undefined) return this.#retryMs;
    return Math.min(this.#readMs + POLL_MS, this.#works.length > 0 ? this.#writeMs : Infinity);
  }

  submit(work: Work): void {
    this.#works.push(work);
  }

  /** Call when another lobby says how many entries it has, so that a newer one is read at once. */
  hear(entries: number): void {
    if (entries > this.index) this.#readMs = -Infinity;
  }

  update(nowMs: number): void {
    const answer = this.#answer;
    if (answer) {
      this.#answer = undefined;
      this.#isBusy = false;
      this.#take(answer, nowMs);
    }
    if (nowMs < this.nextUpdateMs) return;
    if (this.#loading) this.#load(this.#loading);
    else if (this.#freeRevision === undefined || nowMs >= this.#readMs + POLL_MS) this.#read(nowMs);
    else this.#write(this.#freeRevision, nowMs);
  }

  #take(answer: (nowMs: number) => void, nowMs: number): void {
    try {
      answer(nowMs);
    } catch (error) {
      if (!(error instanceof MalformedError)) throw error;
      const advice =
        'parties and rooms are closed until it can; stop the lobbies and delete the bucket to start afresh';
      if (this.damage === undefined)
        this.#ports.log.error({ problem: error.message }, `the lobby's log cannot be read, and is kept; ${advice}`);
      this.damage = error.message;
      this.#reload();
      this.#retryMs = nowMs + POLL_MS;
    }
  }

  /** `then` runs in a later update: with every reply, or with none if any request failed. */
  #ask(requests: readonly BucketRequest[], then: (replies: StoreEntry[] | undefined, nowMs: number) => void): void {
    this.#isBusy = true;
    this.#freeRevision = undefined;
    askTogether(this.#ports.store, requests, (replies) => {
      this.#answer = (nowMs) => {
        const hasFailed = replies instanceof StoreError;
        if (hasFailed) this.#ports.counters.add('store_failures');
        if (hasFailed) this.#retryMs = nowMs + RETRY_MS;
        then(hasFailed ? undefined : replies, nowMs);
      };
    });
  }

  /** Entries may be overwritten meanwhile, so it takes the oldest run of them, and reads on from there one by one. */
  #load(loading: { readonly entries: LogEntry[]; next: number }): void {
    const reads = Array.from({ length: LOAD_READS }, (_, i) => ({ op: 'get', ...placeOf(loading.next + i) }) as const);
    this.#ask(reads, (replies) => {
      if (!replies) return;
      for (const { value, revision } of replies) if (revision > 0) loading.entries.push(readEntry(value, this.#tables));
      loading.next += LOAD_READS;
      if (loading.entries.length === loading.next - 1 && loading.next <= RING) return;
      this.#loading = undefined;
      const entries = loading.entries.sort((a, b) => a.index - b.index);
      this.index = (entries.at(0)?.index ?? 1) - 1;
      if (this.index > 0 && entries.length < RING) throw new MalformedError('some of its keys are missing');
      for (const entry of entries) if (entry.index === this.index + 1) this.#apply(entry, false);
    });
  }

  #read(nowMs: number): void {
    const index = this.index + 1;
    this.#readMs = nowMs;
    // Until the ring is full, the next key is always absent, so the key before it shows whether the bucket was deleted.
    const indexes = index > 1 && index <= RING ? [index, index - 1] : [index];
    const reads = indexes.map((one) => ({ op: 'get', ...placeOf(one) }) as const);
    this.#ask(reads, (replies) => {
      if (!replies) return;
      const [{ value, revision }] = replies;
      const entry = revision > 0 ? readEntry(value, this.#tables) : undefined;
      if (entry?.index === index) {
        this.#apply(entry, false);
      } else if (
        entry ? entry.index === index - RING : index <= RING && replies.slice(1).every((before) => before.revision)
      ) {
        this.#freeRevision = revision;
        this.isLoaded = true;
        this.damage = undefined;
      } else {
        this.#ports.counters.add('log_reloads');
        this.#reload();
      }
    });
  }

  #write(revision: number, startMs: number): void {
    const index = this.index + 1;
    let count = Math.min(this.#works.length, MAX_BATCH);
    let { entry, value } = this.#draft(index, count);
    // With no work at all it fits, as it holds less than the entry that it overwrites.
    while (value.length > MAX_ENTRY_BYTES && count > 0) {
      this.#discard();
      ({ entry, value } = this.#draft(index, (count >>= 1)));
    }
    if (count > 0 && entry.changed.length === 0) {
      this.#finish(count);
      return;
    }
    this.#ask([{ op: 'swap', ...placeOf(index), value, revision }], (replies, nowMs) => {
      if (!replies?.[0].revision) {
        if (replies) this.#ports.counters.add('log_conflicts');
        this.#discard();
        return;
      }
      for (const table of this.#tables) table.draft.clear();
      this.#ports.counters.add('log_writes');
      this.#writeMs = nowMs + Math.min(Math.max(nowMs - startMs, MIN_REST_MS), MAX_REST_MS);
      this.#apply(entry, true);
      this.#finish(count);
    });
  }

  #draft(index: number, count: number): { entry: LogEntry; value: Uint8Array } {
    for (let i = 0; i < count; i++) this.#works[i].run(index);
    const kept = (this.#written[index % RING] ?? []).filter(
      ({ table, key }) => table.writtenAt.get(key) === index - RING && !table.draft.has(key),
    );
    const entry = { index, changed: this.#drafted(), kept };
    return { entry, value: writeEntry(entry) };
  }

  #drafted(): EntryRow[] {
    return this.#tables.flatMap((table) => Array.from(table.draft, ([key, row]) => ({ table, key, row })));
  }

  #discard(): void {
    const rows = this.#drafted();
    for (const table of this.#tables) table.draft.clear();
    this.#listener.onDiscard(rows);
  }

  #finish(count: number): void {
    for (const work of this.#works.splice(0, count)) work.done?.();
  }

  #apply({ index, changed, kept }: LogEntry, isOwn: boolean): void {
    if (index !== this.index + 1) throw new Error(`entry ${index} of the log cannot follow entry ${this.index}`);
    const changes: Change[] = [];
    // A row that is carried on is news only while the ring is being loaded.
    for (const { table, key, row } of [...kept.filter((one) => !one.table.committed.has(one.key)), ...changed]) {
      changes.push({ table, key, before: table.committed.get(key) });
      if (row === null) table.committed.delete(key);
      else table.committed.set(key, row);
    }
    for (const { table, key, row } of [...kept, ...changed]) {
      if (row === null) table.writtenAt.delete(key);
      else table.writtenAt.set(key, index);
    }
    this.#written[index % RING] = [...kept, ...changed];
    this.index = index;
    this.#listener.onEntry(changes, isOwn);
  }

  #reload(): void {
    for (const table of this.#tables) table.committed.clear();
    for (const table of this.#tables) table.writtenAt.clear();
    this.#written = [];
    this.#loading = { entries: [], next: 1 };
    this.isLoaded = false;
    this.index = 0;
    this.#listener.onReload();
  }
}

function placeOf(index: number): Pick<BucketRequest, 'bucket' | 'key'> {
  return { bucket: 'lobby', key: String(index % RING) };
}
