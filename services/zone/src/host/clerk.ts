import type { DisconnectReason } from '@fraynet/transport';
import type { Arrival } from '../region/arrival.ts';
import type { Ending } from '../region/ending.ts';
import { counterpartsOf } from '../region/ledger.ts';
import type { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/session.ts';
import { wait, type Job } from '../storage/jobs.ts';
import { readRecord, swapRecord, writeAsHolder, type PlayerRecord } from '../storage/player-record.ts';
import type { ZoneParts } from '../zone-parts.ts';
import { Leavers } from './leavers.ts';
import { recordOf } from './session-record.ts';
import { RETRY_MS, type Work } from './store-work.ts';

/** Calls to the store that one region's players may have under way. */
const MAX_JOBS = 128;
/** Nudges can be lost, so the other side of a transfer is also read this often, and less often as time goes by. */
const FIRST_POLL_MS = 500;
const LAST_POLL_MS = 30_000;
/** A recipient who has not answered for this long is searched for. */
const UNANSWERED_MS = 10_000;
const MAX_NUDGES = 256;

/** What there is to do for a player who is in the region. One thing is done at a time, and enters the next tick. */
interface Desk extends Work {
  isSaveDue: boolean;
  readonly toRead: Set<string>;
  /** Since when its transfers have stood still, and when to look at them next. */
  stillSinceMs: number;
  pollMs: number;
}

/** Keeps the saved records of a region's players: saves, the check after a crash, and the store's side of transfers. */
export class Clerk {
  readonly leavers: Leavers;
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  readonly #arrive: (arrival: Arrival) => void;
  readonly #desks = new Map<Session, Desk>();
  #sweptSecond = -1;

  constructor(zone: ZoneParts, state: RegionState, arrive: (arrival: Arrival) => void) {
    this.leavers = new Leavers(zone);
    this.#zone = zone;
    this.#state = state;
    this.#arrive = arrive;
  }

  /** Whether every player who has left, and all that `saveAll` asked for, is saved. */
  get isSettled(): boolean {
    return this.leavers.all.size === 0 && ![...this.#desks.values()].some(({ isSaveDue }) => isSaveDue);
  }

  /** Call for each session that comes to the region. */
  welcome(session: Session): void {
    if (!session.file.isVerified || counterpartsOf(session.ledger).size > 0) this.#deskOf(session);
  }

  /** Call for each that is handed off. */
  forget(session: Session): void {
    this.#desks.get(session)?.job?.cancel();
    this.#desks.delete(session);
  }

  /** Call for each that ends, while its entity is still there. */
  leave(session: Session, ending: Ending): void {
    this.forget(session);
    this.leavers.add(session, recordOf(session, this.#state), ending);
  }

  saveAll(): void {
    for (const session of this.#state.sessions.byEntity.values()) this.#deskOf(session).isSaveDue = true;
  }

  nudge(session: Session, about: string): void {
    const { toRead } = this.#deskOf(session);
    if (toRead.size < MAX_NUDGES) toRead.add(about);
  }

  /** Call after each tick. */
  update(): void {
    const { nowMs, jobs } = this.#zone;
    this.#sweep();
    for (const session of this.#state.sessions.unsaved) this.#deskOf(session);
    let running = 0;
    for (const { job } of [...this.leavers.all, ...this.#desks.values()]) running += Number(job?.isOver === false);
    const isFree = ({ job, notBeforeMs }: Work): boolean =>
      running < MAX_JOBS && job?.isOver !== false && nowMs >= notBeforeMs;
    for (const leaver of this.leavers.all) {
      if (!isFree(leaver)) continue;
      leaver.job = jobs.start(this.leavers.write(leaver));
      running++;
    }
    for (const [session, desk] of this.#desks) {
      const job = isFree(desk) ? this.#nextJob(session, desk) : undefined;
      if (!job) continue;
      desk.job = jobs.start(this.#attempt(session, desk, job));
      running++;
    }
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    for (const { job } of [...this.leavers.all, ...this.#desks.values()]) job?.cancel();
  }

  /** Each player has its own second for the periodic save, which it keeps from region to region. */
  #sweep(): void {
    const { time, layout, sessions } = this.#state;
    const second = Math.floor(time.tick / layout.tickHz);
    if (second === this.#sweptSecond) return;
    this.#sweptSecond = second;
    const every = Math.ceil(this.#zone.saveEverySeconds);
    for (const [id, session] of sessions.byEntity)
      if (((id % 65_521) + second) % every === 0) this.#deskOf(session).isSaveDue = true;
  }

  #deskOf(session: Session): Desk {
    const { nowMs } = this.#zone;
    let desk = this.#desks.get(session);
    desk ??= { job: undefined, notBeforeMs: 0, isSaveDue: false, toRead: new Set(), stillSinceMs: nowMs, pollMs: 0 };
    this.#desks.set(session, desk);
    return desk;
  }

  #nextJob(session: Session, desk: Desk): Job<DisconnectReason | undefined> | undefined {
    const { nowMs } = this.#zone;
    if (!session.file.isVerified) return this.#verify(session);
    const isWanted = desk.isSaveDue || this.#state.sessions.unsaved.has(session);
    const counterparts = counterpartsOf(session.ledger);
    if (nowMs >= desk.pollMs && !isWanted) {
      desk.pollMs = nowMs + Math.min(LAST_POLL_MS, Math.max(FIRST_POLL_MS, (nowMs - desk.stillSinceMs) / 2));
      for (const account of counterparts) desk.toRead.add(account);
    }
    if (isWanted || desk.toRead.size > 0) return this.#saveAndRead(session, desk, isWanted);
    if (counterparts.size === 0) this.#desks.delete(session);
    return undefined;
  }

  *#attempt(session: Session, desk: Desk, job: Job<DisconnectReason | undefined>): Job {
    const { storeFaults } = this.#zone;
    let ending: Ending | undefined;
    try {
      const reason = yield* job;
      ending = reason && { reason, detail: 'the saved player has passed to another session' };
    } catch (error) {
      desk.notBeforeMs = this.#zone.nowMs + RETRY_MS;
      if (!storeFaults.report(error, 'save a player', session.context, this.#zone.nowMs))
        ending = { reason: 'server-error', detail: 'the saved player is damaged' };
    }
    if (ending) this.#arrive({ type: 'leave', entity: session.entity.id, ending });
  }

  /** Rewrites the record under the new era, so that a holder from before the crash can write no more. */
  *#verify(session: Session): Job<DisconnectReason | undefined> {
    const { file, login } = session;
    let newer: PlayerRecord | undefined;
    const loss = yield* writeAsHolder(this.#zone.store, login.account, file, (stored) => {
      newer = stored && stored.serial > file.serial ? stored : undefined;
      return { ...(stored ?? recordOf(session, this.#state)), era: file.era };
    });
    if (loss) return loss;
    // The region must not run ticks that the record has had, so it reads that again once it has caught up.
    if (newer && this.#state.time.tick < newer.tick) {
      this.#zone.ticks.reach(newer.tick, this.#zone.nowMs);
      file.revision = 0;
      return undefined;
    }
    file.serial = newer?.serial ?? file.serial;
    this.#arrive({ type: 'verified', entity: session.entity.id, newer });
    return undefined;
  }

  /** Reads follow a save in the same job, or a player who saves in every tick would never get to them. */
  *#saveAndRead(session: Session, desk: Desk, isWanted: boolean): Job<DisconnectReason | undefined> {
    const loss = isWanted ? yield* this.#save(session, desk) : undefined;
    for (const account of loss ? [] : [...desk.toRead]) {
      desk.toRead.delete(account);
      try {
        yield* this.#read(session, desk, account);
      } catch (error) {
        this.#zone.storeFaults.report(error, 'read the other side of a transfer', { account }, this.#zone.nowMs);
      }
    }
    return loss;
  }

  *#save(session: Session, desk: Desk): Job<DisconnectReason | undefined> {
    const zone = this.#zone;
    const { file, login, saveTicket: ticket } = session;
    const record = recordOf(session, this.#state);
    file.serial = record.serial;
    const loss = yield* writeAsHolder(zone.store, login.account, file, () => record);
    if (loss) return loss;
    desk.isSaveDue = false;
    if (session.saveTicket === ticket) this.#state.sessions.unsaved.delete(session);
    zone.counters.add('player_saves');
    if (ticket === session.savedTicket) return undefined;
    this.#arrive({ type: 'saved', entity: session.entity.id, ticket });
    desk.stillSinceMs = zone.nowMs;
    desk.pollMs = zone.nowMs + FIRST_POLL_MS;
    for (const account of counterpartsOf(record.ledger)) zone.nudge(account, login.account);
    return undefined;
  }

  *#read(session: Session, desk: Desk, account: string): Job {
    const zone = this.#zone;
    const { record, revision } = yield* readRecord(zone.store, account);
    // An account whose record has been deleted has no stay left to answer in.
    const stay = revision === 0 ? Infinity : record.stay;
    const counterpart = { account, stay, isOnline: record.ended === null, ledger: record.ledger };
    this.#arrive({ type: 'counterpart', entity: session.entity.id, counterpart });
    const isWaiting = session.ledger.sent.some((sent) => sent.account === account && sent.stay === stay);
    const hasAnswered = record.ledger.received.some((receipt) => receipt.account === session.login.account);
    if (!isWaiting || !counterpart.isOnline) return;
    const stillMs = zone.nowMs - desk.stillSinceMs;
    if (!hasAnswered || stillMs >= FIRST_POLL_MS) zone.nudge(account, session.login.account);
    if (stillMs < UNANSWERED_MS) return;
    // A crash can lose a player who had only just joined. Ending that stay lets the transfer be refused.
    const region = yield* wait<number | undefined>((done) => zone.searches.find(account, done));
    if (region === undefined) yield* swapRecord(zone.store, { ...record, ended: 'session-lost' }, revision);
  }
}
