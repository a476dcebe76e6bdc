import { NEVER_SAVED, type SavedPlayer } from '../../region/stored/plain-entity.ts';
import { JobPool, type Job } from '../../storage/jobs.ts';
import { readRecord, swapRecord, type PlayerRecord } from '../../storage/player-record.ts';
import type { HostedRegion } from './attachments.ts';
import type { Leavers, PlayerAccess } from './player-saver.ts';

/** Accounts that one region looks for at a time. */
const MAX_LOOKUPS = 64;
const RETRY_MS = 250;
/** An operator may have mended a damaged record by then. */
const DAMAGED_MS = 600_000;

/**
 * Finds the players for whom a region keeps messages. The messages follow a player who has logged in again. For one who
 * has not, the record is claimed as a login would claim it, the handlers run on its components, and it is saved as a
 * leaver's is.
 */
export class OfflineDelivery {
  /** By account. */
  readonly jobs: JobPool<string>;
  /** From the write that claims a record until the messages have run: that record as it is to be left, by account. */
  readonly claims = new Map<string, PlayerRecord>();
  readonly #zone: PlayerAccess;
  readonly #host: HostedRegion & { readonly leavers: Leavers };

  constructor(zone: PlayerAccess, host: HostedRegion & { readonly leavers: Leavers }) {
    this.jobs = new JobPool(zone, MAX_LOOKUPS);
    this.#zone = zone;
    this.#host = host;
  }

  /** Call after each tick. */
  update(): void {
    const { state, leavers } = this.#host;
    const { accounts } = state.kept;
    for (const account of this.jobs.restEndsMs.keys()) {
      if (accounts.has(account) || this.jobs.isRunning(account)) continue;
      this.jobs.forget(account);
      this.claims.delete(account);
    }
    for (const account of accounts.keys()) {
      if (this.jobs.isFull) return;
      if (this.jobs.isFree(account) && !leavers.has(account)) this.jobs.start(account, this.#attempt(account));
    }
  }

  /** The messages have run, and have left the player like this. */
  finish(account: string, saved: SavedPlayer): void {
    const { state, leavers } = this.#host;
    const claim = this.claims.get(account);
    if (!claim) throw new Error(`the record of ${account} has not been claimed`);
    leavers.add({ ...claim, ...saved }, state.tick);
    state.wantsCommit = true;
    this.claims.delete(account);
  }

  *#attempt(account: string): Job {
    try {
      yield* this.#find(account);
      this.jobs.rest(account, RETRY_MS);
    } catch (error) {
      this.claims.delete(account);
      const isPassing = this.#zone.storeFaults.report(error, 'deliver messages to a player', { account });
      this.jobs.rest(account, isPassing ? RETRY_MS : DAMAGED_MS);
    }
  }

  *#find(account: string): Job {
    const { store, searches, patches } = this.#zone;
    const { sessions, region: here } = this.#host.state;
    const tell = (region: number | undefined, saved = NEVER_SAVED): void =>
      this.#host.arrive({ type: 'whereabouts', whereabouts: { account, region, saved } });
    if (sessions.byAccount.has(account)) {
      tell(here);
      return;
    }
    const { record, revision } = yield* readRecord(store, account);
    const place = record.ended === null ? yield* searches.locate(record) : 'nowhere';
    if (typeof place === 'number' && place !== here) tell(place);
    if (place !== 'nowhere') return;
    if (record.components === null) {
      tell(undefined);
      return;
    }
    const saved = yield* patches.openPlayer(record);
    const loginEpoch = record.stay + 1;
    this.claims.set(account, {
      ...record,
      stay: loginEpoch,
      serial: record.serial + 1,
      ended: record.ended ?? 'session-lost',
    });
    // With no session named, a spare token cannot resume this login if a crash leaves it open.
    if ((yield* swapRecord(store, { ...record, stay: loginEpoch, session: '', ended: null }, revision)) === 0)
      this.claims.delete(account);
    else tell(undefined, saved);
  }
}
