import type { StoredLeaver } from '@fraynet/proto';
import { MalformedError } from '@fraynet/schema';
import type { Ending } from '../region/ending.ts';
import type { PlayerFile, Session } from '../region/session.ts';
import type { Job } from '../storage/jobs.ts';
import { parseRecord, writeAsHolder, type PlayerRecord } from '../storage/player-record.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { RETRY_MS, type Work } from './store-work.ts';

export interface Leaver extends Work {
  readonly file: PlayerFile;
  /** With null components, those that are stored are kept. */
  readonly record: PlayerRecord;
}

/** Players who have left a region, until their last saves are in the store. A checkpoint holds them meanwhile. */
export class Leavers {
  readonly #zone: ZoneParts;
  readonly #all = new Set<Leaver>();
  /** By account. */
  readonly #counts = new Map<string, number>();

  constructor(zone: ZoneParts) {
    this.#zone = zone;
  }

  get all(): ReadonlySet<Leaver> {
    return this.#all;
  }

  has(account: string): boolean {
    return this.#counts.has(account);
  }

  add(session: Session, last: PlayerRecord, { reason, banSeconds = 0 }: Ending): void {
    const bannedUntilUnixMs = banSeconds > 0 ? this.#zone.unixMs() + 1000 * banSeconds : 0;
    const record = { ...last, ended: reason, bannedUntilUnixMs };
    const file = { ...session.file, ...(session.hasJoined ? {} : { revision: 0 }) };
    const kept = session.hasJoined ? record : { ...record, components: null };
    this.#keep(file, kept);
  }

  save(): StoredLeaver[] {
    return [...this.#all].map(({ record, file }) => ({ record: JSON.stringify(record), file }));
  }

  /** Give `eraTick` after a crash. Throws `DamagedError` or `MalformedError`. */
  load(stored: readonly StoredLeaver[], eraTick: number | undefined): void {
    for (const { record, file: given } of stored) {
      if (!given) throw new MalformedError('a player who left has no file');
      const era = Math.max(given.era, eraTick ?? 0);
      const isVerified = given.isVerified && eraTick === undefined;
      const file = { stay: given.stay, serial: given.serial, era, isVerified, revision: 0 };
      this.#keep(file, parseRecord(record));
    }
  }

  *write(leaver: Leaver): Job {
    const zone = this.#zone;
    const { file, record } = leaver;
    const { account, ended, bannedUntilUnixMs } = record;
    try {
      const loss = yield* writeAsHolder(zone.store, account, file, (stored) => {
        const isNewer = stored && (record.components === null || (!file.isVerified && stored.serial > file.serial));
        return isNewer ? { ...stored, ended, bannedUntilUnixMs } : record;
      });
      if (!loss) zone.counters.add('player_saves');
    } catch (error) {
      leaver.notBeforeMs = zone.nowMs + RETRY_MS;
      if (zone.storeFaults.report(error, 'save a player', { account }, zone.nowMs)) return;
    }
    this.#all.delete(leaver);
    const left = (this.#counts.get(account) ?? 1) - 1;
    if (left > 0) this.#counts.set(account, left);
    else this.#counts.delete(account);
  }

  #keep(file: PlayerFile, record: PlayerRecord): void {
    this.#all.add({ file, record, job: undefined, notBeforeMs: 0 });
    this.#counts.set(record.account, (this.#counts.get(record.account) ?? 0) + 1);
  }
}
