import { mismatchOf } from '@fraynet/replication';
import type { DisconnectReason } from '@fraynet/transport';
import type { Place } from '../../cluster/searches.ts';
import { MisfitError } from '../../patches/misfits.ts';
import type { Session } from '../../region/sessions/sessions.ts';
import { savedPartOf } from '../../region/stored/plain-entity.ts';
import { JobPool, type Job } from '../../storage/jobs.ts';
import { blankRecord, readRecord, swapRecord, type PlayerRecord } from '../../storage/player-record.ts';
import type { Attachments, HostedRegion } from './attachments.ts';
import type { Route } from './gateway-peers.ts';
import type { Leavers, PlayerAccess } from './player-saver.ts';

/** Calls to the store that one region's logins may have under way. */
const MAX_JOBS = 256;
/** Longer than the store takes to elect a leader, and shorter than a client waits. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 100;
/** A connection that follows its player to this region is often just ahead of the handoff. */
const HANDOFF_WAIT_MS = 50;

/** The connections that wait for one account. */
interface Queue {
  /** The first is being admitted. */
  readonly routes: { readonly route: Route; readonly untilMs: number }[];
  /** From the write that claims the account until the player is in the world. */
  isClaiming: boolean;
}

interface AdmissionParts extends HostedRegion {
  readonly attachments: Pick<Attachments, 'attach'>;
  readonly leavers: Pick<Leavers, 'has'>;
}

/**
 * Finds each connection its session: here, in another region, or new from the saved record. The record's
 * compare-and-swap keeps an account to one holder. A record that is still held lags behind its player, so it is loaded
 * only once a search has shown that no region has that player.
 */
export class Admissions {
  /** By account. */
  readonly jobs: JobPool<string>;
  readonly #zone: PlayerAccess;
  readonly #parts: AdmissionParts;
  readonly #queues = new Map<string, Queue>();

  constructor(zone: PlayerAccess, parts: AdmissionParts) {
    this.#zone = zone;
    this.#parts = parts;
    this.jobs = new JobPool(zone, MAX_JOBS);
  }

  get isEmpty(): boolean {
    return this.#queues.size === 0;
  }

  isClaiming(account: string): boolean {
    return this.#queues.get(account)?.isClaiming ?? false;
  }

  add(route: Route): void {
    const { nowMs, counters } = this.#zone;
    const { account, isResume, schemaHash: hash, mapCode } = route.join;
    const mismatch = hash === '' ? undefined : mismatchOf(this.#parts.state.layout, { hash, mapCode });
    if (mismatch !== undefined) {
      route.close('schema-mismatch', mismatch);
      counters.add('joins_refused');
      return;
    }
    if (isResume && !this.#queues.has(account)) this.jobs.rest(account, HANDOFF_WAIT_MS);
    const queue = this.#queues.get(account) ?? { routes: [], isClaiming: false };
    queue.routes.push({ route, untilMs: nowMs + PATIENCE_MS });
    this.#queues.set(account, queue);
  }

  /** Call before each tick. */
  update(): void {
    const { state, leavers } = this.#parts;
    for (const [account, queue] of this.#queues) {
      while (queue.routes.length > 0 && !queue.isClaiming && this.#settle(account, queue)) {
        this.jobs.cancel(account);
        queue.routes.shift();
      }
      if (queue.routes.length === 0) {
        this.#queues.delete(account);
        this.jobs.forget(account);
      } else if (!queue.isClaiming && !this.jobs.isFull && this.jobs.isFree(account)) {
        if (!state.sessionOf(account) && !leavers.has(account))
          this.jobs.start(account, this.#attempt(queue, queue.routes[0].route));
      }
    }
  }

  /** The `join` arrival has had its tick. With a reason, the player was turned away. */
  finish(account: string, reason?: DisconnectReason, detail = ''): void {
    const queue = this.#queues.get(account);
    if (!queue?.isClaiming) return;
    queue.isClaiming = false;
    if (reason) queue.routes[0].route.close(reason, detail);
  }

  /** Does what needs no store, and returns whether that has settled the first route. */
  #settle(account: string, queue: Queue): boolean {
    const { route, untilMs } = queue.routes[0];
    if (!route.isOpen) return true;
    const session = this.#parts.state.sessionOf(account);
    if (session) this.jobs.cancel(account);
    if (session && this.#matchSession(route, session)) return true;
    if (this.#zone.nowMs < untilMs) return false;
    route.close('server-error', 'the saved player could not be loaded in time');
    return true;
  }

  #matchSession(route: Route, session: Session): boolean {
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
      if (!zone.storeFaults.report(error, 'load a player', { account: route.join.account }))
        route.close('server-error', error instanceof MisfitError ? unfitDetail(error) : 'the saved player is damaged');
    }
    this.jobs.rest(route.join.account, RETRY_MS);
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
    const loginEpoch = record.stay + 1;
    const held = { stay: loginEpoch, serial, session, ended: null, ledger: record.ledger, allowances };
    const claimed = { ...blankRecord(account), ...savedPartOf(record), ...held };
    queue.isClaiming = true;
    queue.isClaiming = (yield* swapRecord(zone.store, claimed, revision)) !== 0;
    if (!queue.isClaiming) return;
    const login = { account, session, generation: route.join.generation, data: route.join.data };
    const ledger = zone.patches.translator.ledger(record.ledger);
    const start = { login, file: { stay: loginEpoch, serial }, ledger, allowances, isNew: saved.components === null };
    this.#parts.arrive({ type: 'join', start, saved, isLost: isResume });
  }

  /** Returns whether the account was found. If it is said to be in this region, its handoff has yet to arrive. */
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
    else if (route.closeReason && ended !== null) route.close(route.closeReason, '');
    if (!route.isOpen) this.#zone.counters.add('joins_refused');
    return !route.isOpen;
  }
}

/** The value itself is only logged, since it may be one that players are never sent. */
function unfitDetail({ field }: MisfitError): string {
  return `the saved player does not fit this version of the game, and is kept; see ${field} in the zone's log`;
}
