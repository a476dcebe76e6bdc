// A bucket of the embedded store is a journal on the disk, and an index of its keys in memory. Writes that arrive during
// one sync of the journal share the next, and reads see only what is synced.
import { checkValueSize, type StoreEntry } from '../store.ts';
import { recordBytes, type JournalRecord } from './journal-format.ts';
import { DraftError, Journal, type RecordPlace } from './journal.ts';

/** A bucket's keys are held in memory, at about 200 bytes each. Past this, a write that would add one rejects. */
const MAX_KEYS = 2_000_000;

/** Writes that may wait for the disk. Past this, a write rejects. */
const MAX_QUEUED_BYTES = 64 * 1024 * 1024;

/** The journal is rewritten once it is this much larger than twice its live records. */
const COMPACTION_SLACK_BYTES = 1024 * 1024;

/** How long after a rewrite has found no room the next is tried. Writes go on meanwhile, while they fit. */
const COMPACTION_RETRY_MS = 10_000;

/** How often a write looks for expired keys to free. Reads never see them. */
const SWEEP_INTERVAL_MS = 10_000;

interface Write {
  readonly key: string;
  readonly value: Uint8Array;
  /** Undefined when the key must be absent. */
  readonly expectedRevision: number | undefined | 'any';
  readonly ttlMs: number;
}

interface Expiry extends Pick<JournalRecord, 'expiresAtUnixMs'> {
  /** The same by the monotonic clock. Both must have passed, so a step of the wall clock cannot cut its life short. */
  readonly expiresAtMs: number;
}

/** What is known of a key without reading its record. */
type HeldRecord = RecordPlace & Expiry & Pick<JournalRecord, 'revision'>;

interface QueuedWrite extends Write {
  resolve(revision: number | undefined): void;
  reject(error: unknown): void;
}

export class FileBucket {
  readonly journal: Journal;
  readonly #index: KeyIndex;
  #lastRevision: number;
  #sweptAtMs = -Infinity;
  #compactFromMs = -Infinity;
  #queue: QueuedWrite[] = [];
  #queuedBytes = 0;
  #committing: Promise<void> | undefined;
  #closed = false;

  private constructor(journal: Journal, index: KeyIndex) {
    this.journal = journal;
    this.#index = index;
    this.#lastRevision = journal.openedAtRevision;
  }

  static async open(path: string): Promise<FileBucket> {
    const index = new KeyIndex();
    // Only the wall clock can tell how long the store was closed.
    const originUnixMs = Date.now() - performance.now();
    const remember = (record: JournalRecord, place: RecordPlace): void =>
      index.set(record, place, record.expiresAtUnixMs - originUnixMs);
    return new FileBucket(await Journal.open(path, remember), index);
  }

  async get(key: string): Promise<StoreEntry | undefined> {
    if (this.#closed) throw new Error('the store is closed');
    const record = await this.journal.read(() => unlessExpired(this.#index.records.get(key)));
    return record && { value: record.value, revision: record.revision };
  }

  write(write: Write): Promise<number | undefined> {
    return new Promise((resolve, reject) => {
      checkValueSize(write.value);
      if (this.#closed) throw new Error('the store is closed');
      if (this.#queuedBytes > MAX_QUEUED_BYTES)
        throw new Error('too many writes to the store are waiting for the disk');
      this.#queue.push({ ...write, value: new Uint8Array(write.value), resolve, reject });
      this.#queuedBytes += recordBytes(write);
      this.#committing ??= this.#commitQueue();
    });
  }

  async put(write: Omit<Write, 'expectedRevision'>): Promise<number> {
    const revision = await this.write({ ...write, expectedRevision: 'any' });
    if (revision === undefined) throw new Error('a write with no condition met a conflict');
    return revision;
  }

  /** A deletion is a record that has always been expired. */
  async delete(key: string): Promise<void> {
    await this.put({ key, value: new Uint8Array(), ttlMs: -Infinity });
  }

  async deleteBefore(revision: number): Promise<void> {
    const older = [...this.#index.records].filter(([, record]) => record.revision < revision);
    await Promise.all(older.map(([key]) => this.delete(key)));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#committing;
    await this.journal.close();
  }

  async #commitQueue(): Promise<void> {
    while (this.#queue.length > 0) {
      const writes = this.#queue;
      this.#queue = [];
      this.#queuedBytes = 0;
      await this.#commit(writes).catch((error: unknown) => {
        for (const write of writes) write.reject(error);
      });
    }
    this.#committing = undefined;
  }

  async #commit(writes: readonly QueuedWrite[]): Promise<void> {
    await this.#compact();
    const staged = new Map<string, JournalRecord & Expiry>();
    const revisions = writes.map((write) => {
      const { key, value, ttlMs } = write;
      const present = unlessExpired(staged.get(key) ?? this.#index.records.get(key));
      if (write.expectedRevision !== 'any' && present?.revision !== write.expectedRevision) return undefined;
      if (!present && this.#index.records.size + staged.size >= MAX_KEYS) {
        write.reject(new Error(`a bucket of the embedded store is full at ${MAX_KEYS} keys; use NATS`));
        return undefined;
      }
      const revision = ++this.#lastRevision;
      staged.delete(key);
      const expiry = { expiresAtUnixMs: Date.now() + ttlMs, expiresAtMs: performance.now() + ttlMs };
      staged.set(key, { key, value, revision, ...expiry });
      return revision;
    });

    const records = [...staged.values()];
    const places = records.length > 0 ? await this.journal.append(records) : [];
    records.forEach((record, i) => this.#index.set(record, places[i], record.expiresAtMs));
    for (const [index, write] of writes.entries()) write.resolve(revisions[index]);
  }

  async #compact(): Promise<void> {
    const [nowMs, unixMs] = [performance.now(), Date.now()];
    if (nowMs - this.#sweptAtMs >= SWEEP_INTERVAL_MS) {
      this.#sweptAtMs = nowMs;
      for (const [key, record] of this.#index.records) if (hasExpired(record, nowMs, unixMs)) this.#index.delete(key);
    }
    const isBloated = this.journal.extent.bytes > 2 * this.#index.liveBytes + COMPACTION_SLACK_BYTES;
    if (!isBloated || nowMs < this.#compactFromMs) return;
    try {
      await this.journal.compact([...this.#index.records.values()], this.#lastRevision);
    } catch (error) {
      if (!(error instanceof DraftError)) throw error;
      this.#compactFromMs = performance.now() + COMPACTION_RETRY_MS;
    }
  }
}

function hasExpired(record: Expiry, nowMs: number, unixMs: number): boolean {
  return nowMs > record.expiresAtMs && unixMs > record.expiresAtUnixMs;
}

function unlessExpired<Held extends Expiry>(record: Held | undefined): Held | undefined {
  return record === undefined || hasExpired(record, performance.now(), Date.now()) ? undefined : record;
}

class KeyIndex {
  /** In the order of the file. */
  readonly records = new Map<string, HeldRecord>();
  liveBytes = 0;

  set({ key, revision, expiresAtUnixMs }: JournalRecord, { position, bytes }: RecordPlace, expiresAtMs: number): void {
    this.delete(key);
    if (expiresAtUnixMs === -Infinity) return;
    this.records.set(key, { position, bytes, revision, expiresAtUnixMs, expiresAtMs });
    this.liveBytes += bytes;
  }

  delete(key: string): void {
    this.liveBytes -= this.records.get(key)?.bytes ?? 0;
    this.records.delete(key);
  }
}
