import type { DisconnectReason } from '@fraynet/transport';
import { counterpartsOf, NOBODY, type Ledger } from '../../region/effects/ledger.ts';
import type { Arrival } from '../../region/ports.ts';
import type { RegionState } from '../../region/region-state.ts';
import type { Ending, Session } from '../../region/sessions/sessions.ts';
import { wait, type Job, type RunningJob } from '../../storage/jobs.ts';
import { blankRecord, readRecord, swapRecord, writeSave, type PlayerRecord } from '../../storage/player-record.ts';
import type { ZoneParts } from '../../zone-parts.ts';
import { Leavers } from './leavers.ts';

/** Calls to the store that one region's players may have under way. */
const MAX_JOBS = 128;
/** How long a player's work rests after the store has failed it. */
const RETRY_MS = 500;
/** Nudges can be lost, so the other side of a transfer is also read this often, and less often as time goes by. */
const FIRST_POLL_MS = 500;
const LAST_POLL_MS = 30_000;
/** A recipient who has not answered for this long is searched for. */
const UNANSWERED_MS = 10_000;
const MAX_NUDGES = 256;

/** What there is to do for a player who is in the region. One thing is done at a time, and enters the next tick. */
interface Desk {
  job: RunningJob | undefined;
  notBeforeMs: number;
  isSaveDue: boolean;
  readonly toRead: Set<string>;
  /** Since when its transfers have stood still, and when to look at them next. */
  stillSinceMs: number;
  pollMs: number;
}

/**
 * Keeps the saved records of a region's players: saves, and the store's side of transfers. A save is taken after a tick,
 * and written once that tick is stored, so a record is never ahead of its region.
 */
export class PlayerSaver {
  readonly leavers: Leavers;
  readonly #zone: ZoneParts;
  readonly #state: RegionState;
  readonly #arrive: (arrival: Arrival) => void;
  readonly #desks = new Map<Session, Desk>();
  /** The saves that wait for their ticks to be stored, oldest first. */
  #taken: { readonly tick: number; resume(): void }[] = [];
  /** When each player's last save from here was taken, and its ledger then. */
  readonly #written = new WeakMap<Session, { readonly tick: number; readonly ledger: Ledger }>();
  #sweptSecond = -1;

  constructor(zone: ZoneParts, state: RegionState, arrive: (arrival: Arrival) => void) {
    this.leavers = new Leavers(zone);
    this.#zone = zone;
    this.#state = state;
    this.#arrive = arrive;
  }

  /** Whether every player who has left, and all that `saveAll` asked for, is saved. */
  get isSettled(): boolean {
    return this.leavers.isEmpty && ![...this.#desks.values()].some(({ isSaveDue }) => isSaveDue);
  }

  /** Call for each session that comes to the region. */
  welcome(session: Session): void {
    if (counterpartsOf(session.ledger).size > 0) this.#deskOf(session);
  }

  /** Call for each that is handed off. */
  forget(session: Session): void {
    this.#desks.get(session)?.job?.cancel();
    this.#desks.delete(session);
  }

  /** Call for each that ends, while its entity is still there. */
  leave(session: Session, { reason, banSeconds = 0 }: Ending, onWritten: () => void): void {
    const bannedUntilUnixMs = banSeconds > 0 ? this.#zone.unixMs() + 1000 * banSeconds : 0;
    const record = { ...this.#takeSave(session), ended: reason, bannedUntilUnixMs };
    this.forget(session);
    this.leavers.add(session.hasJoined ? record : { ...record, components: null }, this.#state.time.tick, onWritten);
  }

  saveAll(): void {
    for (const session of this.#state.sessions.byEntity.values()) this.#deskOf(session).isSaveDue = true;
  }

  nudge(session: Session, about: string): void {
    const { toRead } = this.#deskOf(session);
    if (toRead.size < MAX_NUDGES) toRead.add(about);
  }

  /** Call after each tick, before its commit is taken. */
  update(): void {
    const { nowMs, jobs } = this.#zone;
    this.#sweep();
    for (const session of this.#state.sessions.unsaved) this.#deskOf(session);
    let running = 0;
    for (const { job } of this.#desks.values()) running += Number(job?.isOver === false);
    for (const [session, desk] of this.#desks) {
      const isFree = running < MAX_JOBS && desk.job?.isOver !== false && nowMs >= desk.notBeforeMs;
      const job = isFree ? this.#nextJob(session, desk) : undefined;
      if (!job) continue;
      desk.job = jobs.start(this.#attempt(session, desk, job));
      running++;
    }
  }

  /** Writes the saves that have waited for that tick. */
  release(storedTick: number): void {
    while (this.#taken.length > 0 && this.#taken[0].tick <= storedTick) this.#taken.shift()?.resume();
    this.leavers.update(storedTick);
  }

  /** Nothing more is asked of the store. */
  stop(): void {
    this.leavers.stop();
    for (const { job } of this.#desks.values()) job?.cancel();
  }

  #takeSave(session: Session): PlayerRecord {
    const { login, file, entity, ledger, allowances } = session;
    const held = { stay: file.stay, serial: ++file.serial, session: login.session, ended: null };
    this.#state.sessions.changed.add(session);
    this.#state.wantsCommit = true;
    return { ...blankRecord(login.account), ...held, ...this.#state.savedOf(entity), ledger, allowances };
  }

  /** Each player has its own second for the periodic save, which it keeps from region to region. */
  #sweep(): void {
    const { time, layout, sessions } = this.#state;
    const second = Math.floor(time.tick / layout.tickHz);
    if (second === this.#sweptSecond) return;
    this.#sweptSecond = second;
    const every = Math.ceil(this.#zone.saveEverySeconds);
    for (const [id, session] of sessions.byEntity)
      if (((id % 65_521) + second) % every === 0 && this.#hasNews(session)) this.#deskOf(session).isSaveDue = true;
  }

  #hasNews(session: Session): boolean {
    const { entities, sessions } = this.#state;
    const last = this.#written.get(session);
    return last?.ledger !== session.ledger || entities.store.changedTicks[sessions.rows.slots[session.row]] > last.tick;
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
    const record = this.#takeSave(session);
    const { tick } = this.#state.time;
    yield* wait((done) => this.#taken.push({ tick, resume: () => done(undefined) }));
    const stored = yield* writeSave(zone.store, record);
    if (stored && stored.stay !== record.stay) return 'replaced';
    if (stored?.ended) return stored.ended;
    if (stored && stored.serial < record.serial) return 'banned';
    if (stored) {
      // The store has lost commits that the record had outlived, so the save is taken again with a higher serial.
      file.serial = stored.serial;
      return undefined;
    }
    desk.isSaveDue = false;
    this.#written.set(session, { tick, ledger: record.ledger });
    if (session.saveTicket === ticket) this.#state.sessions.unsaved.delete(session);
    zone.counters.add('player_saves');
    if (ticket === session.savedTicket) return undefined;
    this.#arrive({ type: 'saved', entity: session.entity.id, ticket });
    desk.stillSinceMs = zone.nowMs;
    desk.pollMs = zone.nowMs + FIRST_POLL_MS;
    for (const account of counterpartsOf(record.ledger))
      if (account !== NOBODY.account) zone.nudge(account, login.account);
    return undefined;
  }

  *#read(session: Session, desk: Desk, account: string): Job {
    const zone = this.#zone;
    const nothing = { record: blankRecord(account), revision: 0 };
    const { record, revision } = account === NOBODY.account ? nothing : yield* readRecord(zone.store, account);
    // With no record, the recipient's stay is over for good, and so the transfer is refused.
    const loginEpoch = revision === 0 ? Infinity : record.stay;
    yield* zone.patches.learn(record.migration);
    const ledger = zone.patches.translator.ledger(record.ledger);
    const counterpart = { account, loginEpoch, isOnline: record.ended === null, ledger };
    this.#arrive({ type: 'counterpart', entity: session.entity.id, counterpart });
    const isWaiting = session.ledger.sent.some((sent) => sent.account === account && sent.stay === loginEpoch);
    const hasAnswered = record.ledger.received.some((receipt) => receipt.account === session.login.account);
    if (!isWaiting || !counterpart.isOnline) return;
    const stillMs = zone.nowMs - desk.stillSinceMs;
    if (!hasAnswered || stillMs >= FIRST_POLL_MS) zone.nudge(account, session.login.account);
    if (stillMs < UNANSWERED_MS) return;
    // A crash can lose a player who had only just joined. Ending that stay lets the transfer be refused.
    if ((yield* zone.searches.locate(record)) === 'nowhere')
      yield* swapRecord(zone.store, { ...record, ended: 'session-lost' }, revision);
  }
}
