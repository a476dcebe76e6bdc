import type { Arrival } from '../../region/ports.ts';
import type { RegionState } from '../../region/region-state.ts';
import { NEVER_SAVED, type SavedPlayer } from '../../region/stored/plain-entity.ts';
import type { Job, RunningJob } from '../../storage/jobs.ts';
import { readRecord, swapRecord, type PlayerRecord } from '../../storage/player-record.ts';
import type { ZoneParts } from '../../zone-parts.ts';
import type { Leavers } from './leavers.ts';

/** Accounts that one region looks for at a time. */
const MAX_LOOKUPS = 64;
const RETRY_MS = 250;
/** An operator may have mended a damaged record by then. */
const DAMAGED_MS = 600_000;

interface Lookup {
  job?: RunningJob;
  notBeforeMs: number;
  /** From the write that claims the record until the mail has run: the record as it is to be left. */
  claim?: PlayerRecord;
}

/**
 * Finds the players for whom a region keeps mail. Mail follows one who has logged in again. For one who has not, the
 * record is claimed as a login would claim it, the handlers run on its components, and it is saved as a leaver's is.
 */
export class OfflineDelivery {
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  readonly #leavers: Leavers;
  readonly #arrive: (arrival: Arrival) => void;
  /** By account. */
  readonly #lookups = new Map<string, Lookup>();

  constructor(zone: ZoneParts, state: RegionState, leavers: Leavers, arrive: (arrival: Arrival) => void) {
    this.#zone = zone;
    this.#state = state;
    this.#leavers = leavers;
    this.#arrive = arrive;
  }

  isClaiming(account: string): boolean {
    return this.#lookups.get(account)?.claim !== undefined;
  }

  /** Call after each tick. */
  update(): void {
    const { nowMs, jobs } = this.#zone;
    const { accounts } = this.#state.kept;
    let running = 0;
    for (const [account, { job }] of this.#lookups) {
      if (job?.isOver === false) running++;
      else if (!accounts.has(account)) this.#lookups.delete(account);
    }
    for (const account of accounts.keys()) {
      if (running >= MAX_LOOKUPS) return;
      const lookup = this.#lookups.get(account) ?? { notBeforeMs: -Infinity };
      if (lookup.job?.isOver === false || nowMs < lookup.notBeforeMs || this.#leavers.has(account)) continue;
      this.#lookups.set(account, lookup);
      lookup.job = jobs.start(this.#attempt(account, lookup));
      running++;
    }
  }

  /** The mail has run. */
  finish(account: string, saved: SavedPlayer): void {
    const lookup = this.#lookups.get(account);
    if (!lookup?.claim) throw new Error(`the record of ${account} has not been claimed`);
    this.#leavers.add({ ...lookup.claim, ...saved }, this.#state.time.tick);
    this.#state.wantsCommit = true;
    lookup.claim = undefined;
  }

  stop(): void {
    for (const { job } of this.#lookups.values()) job?.cancel();
  }

  *#attempt(account: string, lookup: Lookup): Job {
    const zone = this.#zone;
    let restMs = RETRY_MS;
    try {
      yield* this.#find(account, lookup);
    } catch (error) {
      lookup.claim = undefined;
      if (!zone.storeFaults.report(error, 'bring mail to a player', { account }, zone.nowMs)) restMs = DAMAGED_MS;
    }
    lookup.notBeforeMs = zone.nowMs + restMs;
  }

  *#find(account: string, lookup: Lookup): Job {
    const { store, searches, patches } = this.#zone;
    const { sessions, region: here } = this.#state;
    const tell = (region: number | undefined, saved = NEVER_SAVED): void =>
      this.#arrive({ type: 'whereabouts', whereabouts: { account, region, saved } });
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
    const stay = record.stay + 1;
    lookup.claim = { ...record, stay, serial: record.serial + 1, ended: record.ended ?? 'session-lost' };
    // With no session named, a spare token cannot resume this stay if a crash leaves it open.
    if ((yield* swapRecord(store, { ...record, stay, session: '', ended: null }, revision)) === 0)
      lookup.claim = undefined;
    else tell(undefined, saved);
  }
}
