import type { StoredLeaver } from '@fraynet/store';
import { KeyChanges } from '../../region/stored/key-changes.ts';
import type { Job, RunningJob } from '../../storage/jobs.ts';
import { parseRecord, writeLastSave, type PlayerRecord } from '../../storage/player-record.ts';
import type { ZoneParts } from '../../zone-parts.ts';

/** Calls to the store that one region's leavers may have under way. */
const MAX_JOBS = 128;
const RETRY_MS = 500;

interface Leaver {
  readonly id: number;
  /** With null components, those that are stored are kept. */
  readonly record: PlayerRecord;
  /** It may be written once this tick is stored. */
  readonly tick: number;
  readonly onWritten?: () => void;
  job?: RunningJob;
  notBeforeMs?: number;
}

/** Players who have left a region, until their last saves are written. They are part of its stored state meanwhile. */
export class Leavers {
  readonly changes = new KeyChanges();
  readonly #zone: ZoneParts;
  readonly #all = new Map<number, Leaver>();
  /** By account. */
  readonly #counts = new Map<string, number>();
  #nextId = 1;

  constructor(zone: ZoneParts) {
    this.#zone = zone;
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  has(account: string): boolean {
    return this.#counts.has(account);
  }

  add(record: PlayerRecord, tick: number, onWritten?: () => void): void {
    this.changes.noteAdded(this.#nextId);
    this.#keep({ id: this.#nextId, record, tick, onWritten });
  }

  /** Call often. */
  update(storedTick: number): void {
    const { nowMs, jobs } = this.#zone;
    let running = 0;
    for (const { job } of this.#all.values()) running += Number(job?.isOver === false);
    for (const leaver of this.#all.values()) {
      if (running >= MAX_JOBS || leaver.tick > storedTick) return;
      if (leaver.job?.isOver === false || nowMs < (leaver.notBeforeMs ?? -Infinity)) continue;
      leaver.job = jobs.start(this.#write(leaver));
      running++;
    }
  }

  stop(): void {
    for (const { job } of this.#all.values()) job?.cancel();
  }

  /** All of them, or those with the given ids. */
  save(ids: Iterable<number> = this.#all.keys()): StoredLeaver[] {
    const chosen = [...ids].flatMap((id) => this.#all.get(id) ?? []);
    return chosen.map(({ id, record }) => ({ id, record: JSON.stringify(record) }));
  }

  /** Throws `DamagedError`. */
  load(stored: readonly StoredLeaver[]): void {
    for (const { id, record } of stored) this.#keep({ id, record: parseRecord(record), tick: 0 });
  }

  *#write(leaver: Leaver): Job {
    const zone = this.#zone;
    const { account } = leaver.record;
    try {
      if (yield* writeLastSave(zone.store, leaver.record)) zone.counters.add('player_saves');
    } catch (error) {
      leaver.notBeforeMs = zone.nowMs + RETRY_MS;
      if (zone.storeFaults.report(error, 'save a player', { account }, zone.nowMs)) return;
    }
    this.#all.delete(leaver.id);
    this.changes.noteRemoved(leaver.id);
    const left = (this.#counts.get(account) ?? 1) - 1;
    if (left > 0) this.#counts.set(account, left);
    else this.#counts.delete(account);
    leaver.onWritten?.();
  }

  #keep(leaver: Leaver): void {
    const { account } = leaver.record;
    this.#nextId = Math.max(this.#nextId, leaver.id + 1);
    this.#all.set(leaver.id, leaver);
    this.#counts.set(account, (this.#counts.get(account) ?? 0) + 1);
  }
}
