import assert from 'node:assert/strict';
import { changesEncoder, checkpointEncoder } from '@fraynet/store';
import { livesAt } from '../region/entities/id-counter.ts';
import { settle, type Job, type RunningJob } from '../storage/jobs.ts';
import { MAX_COMMIT_BYTES, type RegionJournal } from '../storage/region-journal.ts';
import type { RegionRecord } from '../storage/region-record.ts';
import type { StoreAccess } from '../storage/zone-store.ts';
import type { ZoneContext } from '../zone-context.ts';
import type { RegionTraffic } from './region-traffic.ts';

/** Changes that nothing waits for, such as movement, are committed this often. */
const EVERY_MS = 1000;
const RETRY_MS = 250;
/** A commit that has taken this long is a sign that the store is unwell. */
const SLOW_MS = 1000;

type CommitZone = StoreAccess & Pick<ZoneContext, 'layout'>;

/** A region with all that its host keeps for it. Each call is made between ticks. */
type Storable = Pick<RegionTraffic, 'state' | 'hasChanges' | 'takeChanges' | 'checkpoint'>;

/** What a region is stored in. */
export interface RegionStorage {
  readonly record: RegionRecord;
  readonly journal: RegionJournal;
  /** Whether the journal cannot go on from the stored checkpoint, which is of another version or schema. */
  readonly needsCheckpoint: boolean;
}

/** One write to the store. Its outcome may be unknown, so the same write is made again until it is answered. */
interface Write {
  readonly doing: string;
  readonly startMs: number;
  /** Returns false if another zone has taken the region. */
  attempt(): Job<boolean>;
  onWritten(): void;
  job?: RunningJob;
  notBeforeMs?: number;
}

/**
 * Stores a region. One commit is in flight at a time: an append of what has changed, or a checkpoint where the journal
 * cannot take that. Other checkpoints are written beside the commits, to keep the journal short.
 */
export class Committer {
  /** Set once another zone has taken the region, or once the last checkpoint is written. */
  outcome: 'fenced' | 'released' | undefined;
  /** All that the region did up to this tick is in the store. */
  storedTick: number;
  /** When the store last took a commit. */
  writtenMs = -Infinity;
  readonly #zone: CommitZone;
  readonly #record: RegionRecord;
  readonly #journal: RegionJournal;
  readonly #region: Storable;
  readonly #onTaken: () => () => void;
  readonly #encodeChanges = changesEncoder();
  readonly #encodeCheckpoint = checkpointEncoder();
  #commit: Write | undefined;
  #compaction: Write | undefined;
  /** Set when changes have been taken that only a checkpoint can hold. */
  #needsCheckpoint: boolean;
  /** True from the taking of changes until the store has them. */
  #holdsChanges = false;
  #dueMs = -Infinity;
  #latenciesMs = [0, 0];
  #hasNotedPast = false;
  #hasSwept = false;
  /** How often the region has begun, or zero until a commit has been taken since it started. */
  #lives = 0;

  /** `onTaken` is called as each commit is taken, and what it returns is called once the store has that commit. */
  constructor(zone: CommitZone, stored: RegionStorage, region: Storable, onTaken: () => () => void) {
    this.#zone = zone;
    ({ record: this.#record, journal: this.#journal, needsCheckpoint: this.#needsCheckpoint } = stored);
    this.#region = region;
    this.#onTaken = onTaken;
    this.storedTick = this.#needsCheckpoint ? 0 : region.state.tick;
    // The last owner may have stopped before it got to this.
    this.#tidy(this.#record.sweep());
  }

  /** Whether a commit could start at once. */
  get isFree(): boolean {
    return !this.#commit && !this.outcome && !(this.#compaction && (this.#needsCheckpoint || this.#journal.isFull));
  }

  get isCompacting(): boolean {
    return this.#compaction !== undefined;
  }

  get isWriting(): boolean {
    return this.#commit !== undefined || this.#compaction !== undefined;
  }

  /** Whether the store has all of the region, and nothing is being written. */
  get isSettled(): boolean {
    return !this.isWriting && !this.#needsCheckpoint && !this.#region.hasChanges;
  }

  /** Whether anything would be lost if the zone stopped now. */
  get hasUnstored(): boolean {
    return this.#holdsChanges || this.#region.hasChanges;
  }

  /** False while a write has failed or is slow to be answered. */
  get isHealthy(): boolean {
    const isLate = (write: Write | undefined): boolean =>
      write !== undefined && (write.notBeforeMs !== undefined || this.#zone.nowMs - write.startMs > SLOW_MS);
    return !isLate(this.#commit) && !isLate(this.#compaction);
  }

  /** How long commits have lately taken. One slow commit alone does not count. */
  get latencyMs(): number {
    return Math.min(...this.#latenciesMs);
  }

  /**
   * Starts a commit if something waits for one, or if one is due. With `mustWrite` it writes even though nothing has
   * changed, which shows whether the store is there. Returns whether it has taken the region as it is now.
   */
  update(isAwaited: boolean, mustWrite = false): boolean {
    const { nowMs, layout } = this.#zone;
    this.retry();
    if (!this.isFree || !(isAwaited || mustWrite || nowMs >= this.#dueMs)) return false;
    // Each region has its own part of the second, so that a zone does not write them all in one tick.
    const phaseMs = ((this.#record.region / layout.regions.count) % 1) * EVERY_MS;
    this.#dueMs = (Math.floor((nowMs - phaseMs) / EVERY_MS) + 1) * EVERY_MS + phaseMs;
    const { hasChanges, state } = this.#region;
    const { tick } = state;
    const tell = this.#onTaken();
    const onStored = (): void => {
      assert(tick >= this.storedTick, 'commits are stored in the order of their ticks');
      this.storedTick = tick;
      this.#holdsChanges = false;
      tell();
    };
    this.#holdsChanges ||= hasChanges;
    if (hasChanges || mustWrite || this.#needsCheckpoint) return this.#start(onStored);
    onStored();
    return true;
  }

  /**
   * Writes a last checkpoint, which also holds what is under way with clients and other regions. Call it until there is
   * an outcome, and never run the region again: even a write that seemed to fail may count.
   */
  release(): void {
    this.retry();
    if (this.isWriting || this.outcome) return;
    this.#commit = this.#checkpointWrite(this.#journal.sequence + 1, true, () => (this.outcome = 'released'));
    this.#run(this.#commit);
  }

  /** Makes the writes again that have failed. */
  retry(): void {
    this.#retry(this.#commit);
    this.#retry(this.#compaction);
  }

  stop(): void {
    this.#commit?.job?.cancel();
    this.#compaction?.job?.cancel();
  }

  #start(onStored: () => void): boolean {
    assert(!this.#commit, 'one commit is in flight at a time');
    const { nowMs: startMs, counters } = this.#zone;
    const journal = this.#journal;
    const sequence = journal.sequence + 1;
    const changes = this.#region.takeChanges();
    if (changes.written?.hasStarted) this.#lives = livesAt(changes.written.nextSerial ?? 0);
    const bytes = this.#needsCheckpoint || journal.isFull ? undefined : this.#encodeChanges(changes);
    const onWritten = (): void => {
      if (this.#compaction && !this.#compaction.job) this.#run(this.#compaction);
      this.#commit = undefined;
      this.writtenMs = this.#zone.nowMs;
      this.#latenciesMs = [this.#latenciesMs[1], this.writtenMs - startMs];
      counters.add('commits');
      onStored();
      if (!this.#hasNotedPast && this.#lives > 0)
        this.#tidy(this.#record.notePast(this.#lives), () => (this.#hasNotedPast = true));
    };
    if (bytes && bytes.length <= MAX_COMMIT_BYTES) {
      counters.add('commit_bytes', bytes.length);
      this.#commit = { doing: 'write a commit', startMs, attempt: () => journal.append(bytes), onWritten };
      // This checkpoint is of the same moment as the commit, and is written once that has been.
      if (journal.wantsCheckpoint && !this.#compaction)
        this.#compaction = this.#checkpointWrite(sequence, false, () => (this.#compaction = undefined));
    } else {
      // There is one manifest, so this waits for a checkpoint that is being written.
      this.#needsCheckpoint = this.#compaction !== undefined;
      if (this.#needsCheckpoint) return false;
      this.#commit = this.#checkpointWrite(sequence, false, onWritten);
    }
    this.#run(this.#commit);
    return true;
  }

  #checkpointWrite(sequence: number, isFinal: boolean, onWritten: () => void): Write {
    const { nowMs: startMs, counters } = this.#zone;
    const checkpoint = this.#region.checkpoint(isFinal);
    const bytes = this.#encodeCheckpoint(checkpoint);
    return {
      doing: 'write a checkpoint',
      startMs,
      attempt: () => this.#record.write(bytes, { sequence, isReleased: isFinal }),
      onWritten: () => {
        counters.add('checkpoints');
        counters.add('checkpoint_bytes', bytes.length);
        this.#tidy(this.#journal.noteCheckpoint());
        if (!this.#hasSwept) this.#tidy(this.#record.sweep(), () => (this.#hasSwept = true));
        onWritten();
      },
    };
  }

  #retry(write: Write | undefined): void {
    if (write?.job?.isOver && !this.outcome && this.#zone.nowMs >= (write.notBeforeMs ?? Infinity)) this.#run(write);
  }

  #run(write: Write): void {
    const zone = this.#zone;
    const onAnswer = (isOwned: boolean): void => {
      if (isOwned) write.onWritten();
      else this.outcome = 'fenced';
    };
    const onError = (error: unknown): void => {
      write.notBeforeMs = zone.nowMs + RETRY_MS;
      zone.storeFaults.report(error, write.doing, { region: this.#record.region });
    };
    write.job = zone.jobs.start(settle(write.attempt(), onAnswer, onError));
  }

  /** Starts work that nothing waits for. */
  #tidy(work: Job, onDone?: () => void): void {
    const { jobs, storeFaults } = this.#zone;
    const { region } = this.#record;
    jobs.start(settle(work, onDone, (error) => storeFaults.report(error, 'tidy what is stored', { region })));
  }
}
