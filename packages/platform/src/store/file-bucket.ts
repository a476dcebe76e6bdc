import { recordBytes, type JournalContents, type JournalRecord } from './journal-format.ts';
import { DraftError, type Journal } from './journal.ts';
import { checkValueSize } from './store-limits.ts';
import type { StoreEntry } from './store.ts';

/** A bucket is held in memory. Past this, a write that would grow it rejects. */
const MAX_BUCKET_BYTES = 256 * 1024 * 1024;

/** Writes that may wait for the disk. Past this, a write rejects. */
const MAX_QUEUED_BYTES = 64 * 1024 * 1024;

/** The journal is rewritten once it is this much larger than twice its live records. */
const COMPACTION_SLACK_BYTES = 1024 * 1024;

/** How long after a rewrite has found no room the next is tried. Writes go on meanwhile, while they fit. */
const COMPACTION_RETRY_MS = 10_000;

/** How often a write looks for expired keys to free. Reads never see them. */
const SWEEP_INTERVAL_MS = 10_000;

export interface Write {
  readonly key: string;
  readonly value: Uint8Array;
  /** Undefined when the key must be absent. */
  readonly expectedRevision: number | undefined | 'any';
  readonly ttlMs: number;
}

interface HeldRecord extends JournalRecord {
  /** Its expiry by the monotonic clock. Both must have passed, so a step of the wall clock cannot cut its life short. */
  readonly expiresAtMs: number;
}

interface QueuedWrite extends Write {
  resolve(revision: number | undefined): void;
  reject(error: unknown): void;
}

/** Keys in memory, backed by a journal. Writes that arrive during one sync share the next; reads see only synced ones. */
export class FileBucket {
  readonly #journal: Journal;
  readonly #records = new Map<string, HeldRecord>();
  #liveBytes = 0;
  #lastRevision: number;
  #sweptAtMs = -Infinity;
  #compactFromMs = -Infinity;
  #queue: QueuedWrite[] = [];
  #queuedBytes = 0;
  #committing: Promise<void> | undefined;
  #closed = false;

  constructor(journal: Journal, contents: JournalContents) {
    this.#journal = journal;
    this.#lastRevision = contents.lastRevision;
    // Only the wall clock can tell how long the store was closed.
    const originUnixMs = Date.now() - performance.now();
    for (const record of contents.records)
      this.#remember({ ...record, expiresAtMs: record.expiresAtUnixMs - originUnixMs });
  }

  get(key: string): Promise<StoreEntry | undefined> {
    if (this.#closed) return Promise.reject(new Error('the store is closed'));
    const record = unlessExpired(this.#records.get(key));
    return Promise.resolve(record && { value: record.value.slice(), revision: record.revision });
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

  async close(): Promise<void> {
    this.#closed = true;
    await this.#committing;
    await this.#journal.close();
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
    const staged = new Map<string, HeldRecord>();
    let freeBytes = MAX_BUCKET_BYTES - this.#liveBytes;
    const revisions = writes.map((write) => {
      const { key, value, ttlMs } = write;
      const present = unlessExpired(staged.get(key) ?? this.#records.get(key));
      if (write.expectedRevision !== 'any' && present?.revision !== write.expectedRevision) return undefined;
      const growthBytes = recordBytes(write) - (present ? recordBytes(present) : 0);
      if (growthBytes > freeBytes) {
        write.reject(new Error(`a bucket of the embedded store is full at ${MAX_BUCKET_BYTES} bytes; use NATS`));
        return undefined;
      }
      freeBytes -= growthBytes;
      const revision = ++this.#lastRevision;
      staged.delete(key);
      const expiry = { expiresAtUnixMs: Date.now() + ttlMs, expiresAtMs: performance.now() + ttlMs };
      staged.set(key, { key, value, revision, ...expiry });
      return revision;
    });

    if (staged.size > 0) await this.#journal.append([...staged.values()]);
    for (const record of staged.values()) this.#remember(record);
    for (const [index, write] of writes.entries()) write.resolve(revisions[index]);
  }

  async #compact(): Promise<void> {
    const [nowMs, unixMs] = [performance.now(), Date.now()];
    if (nowMs - this.#sweptAtMs >= SWEEP_INTERVAL_MS) {
      this.#sweptAtMs = nowMs;
      for (const record of this.#records.values()) if (hasExpired(record, nowMs, unixMs)) this.#forget(record.key);
    }
    const isBloated = this.#journal.bytes > 2 * this.#liveBytes + COMPACTION_SLACK_BYTES;
    if (!isBloated || nowMs < this.#compactFromMs) return;
    try {
      await this.#journal.replace([...this.#records.values()], this.#lastRevision);
    } catch (error) {
      if (!(error instanceof DraftError)) throw error;
      this.#compactFromMs = performance.now() + COMPACTION_RETRY_MS;
    }
  }

  #remember(record: HeldRecord): void {
    this.#forget(record.key);
    if (record.expiresAtUnixMs === -Infinity) return;
    this.#records.set(record.key, record);
    this.#liveBytes += recordBytes(record);
  }

  #forget(key: string): void {
    const record = this.#records.get(key);
    if (record === undefined) return;
    this.#records.delete(key);
    this.#liveBytes -= recordBytes(record);
  }
}

function hasExpired(record: HeldRecord, nowMs: number, unixMs: number): boolean {
  return nowMs > record.expiresAtMs && unixMs > record.expiresAtUnixMs;
}

function unlessExpired(record: HeldRecord | undefined): HeldRecord | undefined {
  return record === undefined || hasExpired(record, performance.now(), Date.now()) ? undefined : record;
}
