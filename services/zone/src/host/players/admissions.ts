import { mismatchOf } from '@fraynet/replication';
import type { DisconnectReason } from '@fraynet/transport';
import type { Place } from '../../cluster/searches.ts';
import { MisfitError } from '../../patches/misfits.ts';
import type { Arrival } from '../../region/ports.ts';
import type { RegionState } from '../../region/region-state.ts';
import type { Session } from '../../region/sessions/sessions.ts';
import { savedPartOf } from '../../region/stored/plain-entity.ts';
import type { Job, RunningJob } from '../../storage/jobs.ts';
import { blankRecord, readRecord, swapRecord, type PlayerRecord } from '../../storage/player-record.ts';
import type { ZoneParts } from '../../zone-parts.ts';
import type { Attachments } from './attachments.ts';
import type { Route } from './gateway-peers.ts';
import type { Leavers } from './leavers.ts';

/** Calls to the store that one region's logins may have under way. */
const MAX_JOBS = 256;
/** Longer than the store takes to elect a leader, and shorter than a client waits. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 100;
/** A connection that follows a handoff is often just ahead of the parcel. */
const PARCEL_WAIT_MS = 50;

interface Queue {
  /** The first is being admitted. */
  readonly routes: { readonly route: Route; readonly untilMs: number }[];
  job: RunningJob | undefined;
  notBeforeMs: number;
  /** From the write that claims the account until the player is in the world. */
  isClaiming: boolean;
}

export interface AdmissionParts {
  readonly state: RegionState;
  readonly attachments: Attachments;
  readonly leavers: Leavers;
  arrive(arrival: Arrival): void;
}

/**
 * Finds each connection its session: here, in another region, or new from the saved record. The record's
 * compare-and-swap keeps an account to one holder. A record that is still held lags behind its player, so it is loaded
 * only once a search has shown that no region has that player.
 */
export class Admissions {
  readonly #zone: ZoneParts;
  readonly #parts: AdmissionParts;
  /** By account. */
  readonly #queues = new Map<string, Queue>();

  constructor(zone: ZoneParts, parts: AdmissionParts) {
    this.#zone = zone;
    this.#parts = parts;
  }

  get isEmpty(): boolean {
    return this.#queues.size === 0;
  }

  isClaiming(account: string): boolean {
    return this.#queues.get(account)?.isClaiming ?? false;
  }

  add(route: Route): void {
    const { nowMs, layout, counters } = this.#zone;
    const { account, isResume, schemaHash: hash, mapCode } = route.join;
    const mismatch = hash === '' ? undefined : mismatchOf(layout, { hash, mapCode });
    if (mismatch !== undefined) {
      route.close('schema-mismatch', mismatch);
      counters.add('joins_refused');
      return;
    }
    const notBeforeMs = nowMs + (isResume ? PARCEL_WAIT_MS : 0);
    const queue = this.#queues.get(account) ?? { routes: [], job: undefined, notBeforeMs, isClaiming: false };
    queue.routes.push({ route, untilMs: nowMs + PATIENCE_MS });
    this.#queues.set(account, queue);
  }

  /** Call before each tick, and after it. */
  update(): void {
    let running = 0;
    for (const { job } of this.#queues.values()) running += Number(job?.isOver === false);
    for (const [account, queue] of this.#queues) {
      while (queue.routes.length > 0 && !queue.isClaiming && this.#settle(account, queue)) {
        queue.job?.cancel();
        queue.routes.shift();
      }
      const route = queue.routes.at(0)?.route;
      if (!route) this.#queues.delete(account);
      if (!route || running >= MAX_JOBS || !this.#mayStart(account, queue)) continue;
      queue.job = this.#zone.jobs.start(this.#attempt(queue, route));
      running++;
    }
  }

  /** The `join` arrival has had its tick. With a reason, the player was turned away. */
  finish(account: string, reason?: DisconnectReason, detail = ''): void {
    const queue = this.#queues.get(account);
    if (!queue?.isClaiming) return;
    queue.isClaiming = false;
    if (reason) queue.routes[0].route.close(reason, detail);
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    for (const { job } of this.#queues.values()) job?.cancel();
  }

  #mayStart(account: string, { job, notBeforeMs, isClaiming }: Queue): boolean {
    const { state, leavers } = this.#parts;
    if (isClaiming || job?.isOver === false || this.#zone.nowMs < notBeforeMs) return false;
    return !state.sessions.byAccount.has(account) && !leavers.has(account);
  }

  /** Does what needs no store, and returns whether that has settled the first route. */
  #settle(account: string, queue: Queue): boolean {
    const { route, untilMs } = queue.routes[0];
    const { sessions } = this.#parts.state;
    if (!route.isOpen) return true;
    const session = sessions.byAccount.get(account);
    if (session) queue.job?.cancel();
    if (session && this.#meet(route, session)) return true;
    if (this.#zone.nowMs < untilMs) return false;
    route.close('server-error', 'the saved player could not be loaded in time');
    return true;
  }

  #meet(route: Route, session: Session): boolean {
    if (session.login.session === route.join.session) {
      this.#parts.attachments.attach(route, session);
    } else if (!route.join.isResume) {
      const ending = { reason: 'replaced', detail: 'the account logged in again' } as const;
      this.#parts.arrive({ type: 'leave', entity: session.entity.id, ending });
    } else {
      route.close('replaced', 'the account logged in again');
    }
    return !route.isOpen || route.entity !== 0;
  }

  *#attempt(queue: Queue, route: Route): Job {
    const zone = this.#zone;
    try {
      yield* this.#admit(queue, route);
    } catch (error) {
      queue.isClaiming = false;
      if (!zone.storeFaults.report(error, 'load a player', { account: route.join.account }, zone.nowMs))
        route.close('server-error', error instanceof MisfitError ? unfitDetail(error) : 'the saved player is damaged');
    }
    queue.notBeforeMs = zone.nowMs + RETRY_MS;
  }

  *#admit(queue: Queue, route: Route): Job {
    const zone = this.#zone;
    const { account, session, isResume } = route.join;
    // Most resumes are found this way, which works while the store is away.
    if (isResume && this.#sendOn(route, yield* zone.searches.locate({ account }))) return;
    const { record, revision } = yield* readRecord(zone.store, account);
    if (this.#refuses(route, record)) return;
    const place = record.ended === null ? yield* zone.searches.locate(record) : 'nowhere';
    if (this.#sendOn(route, place) || place === 'unsure') return;

    // This throws for a save that does not fit, before anything is written.
    const saved = yield* zone.patches.openPlayer(record);
    const { serial, allowances } = record;
    const stay = record.stay + 1;
    const held = { stay, serial, session, ended: null, ledger: record.ledger, allowances };
    const claimed = { ...blankRecord(account), ...savedPartOf(record), ...held };
    queue.isClaiming = true;
    queue.isClaiming = (yield* swapRecord(zone.store, claimed, revision)) !== 0;
    if (!queue.isClaiming) return;
    const login = { account, session, generation: route.join.generation, data: route.join.data };
    const ledger = zone.patches.translator.ledger(record.ledger);
    const start = { login, file: { stay, serial }, ledger, allowances, isNew: saved.components === null };
    this.#parts.arrive({ type: 'join', start, saved, isLost: isResume });
  }

  /** Returns whether the account was found. One that is said to be here is on its way. */
  #sendOn(route: Route, place: Place): boolean {
    if (typeof place === 'number' && place !== this.#parts.state.region) route.sendOn(place, 0);
    return typeof place === 'number';
  }

  #refuses(route: Route, { session, ended, bannedUntilUnixMs }: PlayerRecord): boolean {
    const { isResume } = route.join;
    const bannedSeconds = Math.ceil((bannedUntilUnixMs - this.#zone.unixMs()) / 1000);
    if (bannedSeconds > 0) route.close('banned', `the account is banned for another ${bannedSeconds} s`);
    else if (isResume && session !== route.join.session) route.close(session ? 'replaced' : 'session-lost', '');
    else if (session === route.join.session && ended !== null) route.close(ended, 'the session has ended');
    else if (route.farewell && ended !== null) route.close(route.farewell, '');
    if (!route.isOpen) this.#zone.counters.add('joins_refused');
    return !route.isOpen;
  }
}

/** The value stays in the log, since it may be one that players are never sent. */
function unfitDetail({ field }: MisfitError): string {
  return `the saved player does not fit this version of the game, and is kept; see ${field} in the zone's log`;
}
