// Writes the saved records of a region's players. A save is taken after a tick, and is written only once that tick is
// stored, so a record is never ahead of its region.
import type { StoredLeaver } from '@fraynet/store';
import type { DisconnectReason } from '@fraynet/transport';
import { counterpartsOf, NOBODY, type Ledger } from '../../region/effects/ledger.ts';
import type { RegionState } from '../../region/region-state.ts';
import type { Ending, Session } from '../../region/sessions/sessions.ts';
import { KeyChanges } from '../../region/stored/key-changes.ts';
import { JobPool, wait, type Job } from '../../storage/jobs.ts';
import {
  blankRecord,
  parseRecord,
  readRecord,
  swapRecord,
  writeLastSave,
  writeSave,
  type PlayerRecord,
} from '../../storage/player-record.ts';
import type { StoreAccess } from '../../storage/zone-store.ts';
import type { ZoneContext } from '../../zone-context.ts';
import type { HostedRegion } from './attachments.ts';

/** Calls to the store that one region's players may have under way, and its leavers as many again. */
const MAX_JOBS = 128;
/** How long a player's work rests after the store has failed it. */
const RETRY_MS = 500;
/** Nudges can be lost, so the other side of a transfer is also read this often, and less often as time goes by. */
const FIRST_POLL_MS = 500;
const LAST_POLL_MS = 30_000;
/** A recipient who has not answered for this long is searched for. */
const UNANSWERED_MS = 10_000;
const MAX_NUDGES = 256;
/** A tick starts this many of its second's periodic saves, or more if they would not all be started in that second. */
const PERIODIC_SAVES_A_TICK = 32;

/** What it takes to find a player, or else to load one. */
export type PlayerAccess = StoreAccess & Pick<ZoneContext, 'searches' | 'patches' | 'unixMs'>;
type SaverZone = PlayerAccess & Pick<ZoneContext, 'saveEverySeconds' | 'nudge'>;

/** What is left to do in the store for one player. */
interface PlayerWork {
  isSaveDue: boolean;
  /** The accounts on the other side of its transfers, whose records are to be read. */
  readonly toRead: Set<string>;
  /** Since when its transfers have made no progress, and when to look at them next. */
  stillSinceMs: number;
  pollMs: number;
}

/** Saves the players who are in a region, and reads the other side of their transfers. Each has one job at a time. */
export class PlayerSaver {
  readonly leavers: Leavers;
  readonly jobs: JobPool<Session>;
  readonly #zone: SaverZone;
  readonly #state: RegionState;
  readonly #host: HostedRegion;
  readonly #works = new Map<Session, PlayerWork>();
  /** The saves that wait for their ticks to be stored, oldest first. */
  #taken: { readonly tick: number; resume(): void }[] = [];
  /** When each player's last save from here was taken, and its ledger then. */
  readonly #written = new WeakMap<Session, { readonly tick: number; readonly ledger: Ledger }>();
  #markedSecond = -1;
  /** Those whose periodic save is due in that second, and has yet to be asked for. */
  readonly #periodic: Session[] = [];

  constructor(zone: SaverZone, host: HostedRegion) {
    this.leavers = new Leavers(zone);
    this.jobs = new JobPool(zone, MAX_JOBS);
    this.#zone = zone;
    this.#state = host.state;
    this.#host = host;
  }

  /** Whether every player who has left, and all that `saveAll` asked for, is saved. */
  get isSettled(): boolean {
    return this.leavers.isEmpty && ![...this.#works.values()].some(({ isSaveDue }) => isSaveDue);
  }

  /** Call for each session that comes to the region. */
  welcome(session: Session): void {
    if (counterpartsOf(session.ledger).size > 0) this.#workOf(session);
  }

  /** Call for each session that is handed off. */
  forget(session: Session): void {
    this.jobs.forget(session);
    this.#works.delete(session);
  }

  /** Call for each session that ends, while its entity is still there. */
  leave(session: Session, { reason, banSeconds = 0 }: Ending, onWritten: () => void): void {
    const bannedUntilUnixMs = banSeconds > 0 ? this.#zone.unixMs() + 1000 * banSeconds : 0;
    const record = { ...this.#takeSave(session), ended: reason, bannedUntilUnixMs };
    this.forget(session);
    this.leavers.add(session.hasJoined ? record : { ...record, components: null }, this.#state.tick, onWritten);
  }

  saveAll(): void {
    for (const session of this.#state.sessions.byEntity.values()) this.#workOf(session).isSaveDue = true;
  }

  nudge(session: Session, about: string): void {
    const { toRead } = this.#workOf(session);
    if (toRead.size < MAX_NUDGES) toRead.add(about);
  }

  /** Call after each tick, before its commit is taken. */
  update(): void {
    const { unsaved } = this.#state.sessions;
    this.#markPeriodicSaves();
    for (const session of unsaved) this.#workOf(session);
    for (const [session, work] of this.#works)
      if (!this.jobs.isFull && this.jobs.isFree(session))
        this.#start(session, work, work.isSaveDue || unsaved.has(session));
  }

  /** Writes the saves that have waited for that tick. */
  release(storedTick: number): void {
    while (this.#taken.length > 0 && this.#taken[0].tick <= storedTick) this.#taken.shift()?.resume();
    this.leavers.update(storedTick);
  }

  #takeSave(session: Session): PlayerRecord {
    const { login, file, entity, ledger, allowances } = session;
    const held = { stay: file.stay, serial: ++file.serial, session: login.session, ended: null };
    this.#state.sessions.changed.add(session);
    this.#state.wantsCommit = true;
    return { ...blankRecord(login.account), ...held, ...this.#state.savedOf(entity), ledger, allowances };
  }

  /** Each player has its own second for the periodic save, which it keeps from region to region. */
  #markPeriodicSaves(): void {
    const { tick, layout, sessions } = this.#state;
    const second = Math.floor(tick / layout.tickHz);
    const due = this.#periodic;
    if (second !== this.#markedSecond) {
      this.#markedSecond = second;
      const every = Math.ceil(this.#zone.saveEverySeconds);
      const { order, entities } = sessions.rows;
      for (const row of order) if (((entities[row] % 65_521) + second) % every === 0) due.push(sessions.at(row));
    }
    if (due.length === 0) return;
    const ticksLeft = (second + 1) * layout.tickHz - tick;
    for (const session of due.splice(0, Math.max(PERIODIC_SAVES_A_TICK, Math.ceil(due.length / ticksLeft))))
      if (sessions.has(session) && this.#hasChanged(session)) this.#workOf(session).isSaveDue = true;
  }

  #hasChanged(session: Session): boolean {
    const last = this.#written.get(session);
    return last?.ledger !== session.ledger || this.#state.entities.changedTickOf(session.entity) > last.tick;
  }

  #workOf(session: Session): PlayerWork {
    const { nowMs } = this.#zone;
    const work = this.#works.get(session) ?? { isSaveDue: false, toRead: new Set(), stillSinceMs: nowMs, pollMs: 0 };
    this.#works.set(session, work);
    return work;
  }

  #start(session: Session, work: PlayerWork, mustSave: boolean): void {
    const { nowMs } = this.#zone;
    const counterparts = counterpartsOf(session.ledger);
    if (nowMs >= work.pollMs && !mustSave) {
      work.pollMs = nowMs + Math.min(LAST_POLL_MS, Math.max(FIRST_POLL_MS, (nowMs - work.stillSinceMs) / 2));
      for (const account of counterparts) work.toRead.add(account);
    }
    if (mustSave || work.toRead.size > 0) this.jobs.start(session, this.#saveAndRead(session, work, mustSave));
    else if (counterparts.size === 0) this.forget(session);
  }

  /** Reads follow a save in the same job, or a player who saves in every tick would never get to them. */
  *#saveAndRead(session: Session, work: PlayerWork, mustSave: boolean): Job {
    const { storeFaults } = this.#zone;
    const end = (reason: DisconnectReason, detail: string): void =>
      this.#host.arrive({ type: 'leave', entity: session.entity.id, ending: { reason, detail } });
    try {
      const loss = mustSave ? yield* this.#save(session, work) : undefined;
      if (loss) end(loss, 'the saved player has passed to another session');
      if (loss) return;
    } catch (error) {
      this.jobs.rest(session, RETRY_MS);
      if (!storeFaults.report(error, 'save a player', session.context))
        end('server-error', 'the saved player is damaged');
      return;
    }
    for (const account of [...work.toRead]) {
      work.toRead.delete(account);
      try {
        yield* this.#read(session, work, account);
      } catch (error) {
        storeFaults.report(error, 'read the other side of a transfer', { account });
      }
    }
  }

  /** Returns why the session must end, if its record shows that it has lost the account. */
  *#save(session: Session, work: PlayerWork): Job<DisconnectReason | undefined> {
    const zone = this.#zone;
    const { file, login, saveTicket: ticket } = session;
    const record = this.#takeSave(session);
    const { tick } = this.#state;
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
    work.isSaveDue = false;
    this.#written.set(session, { tick, ledger: record.ledger });
    if (session.saveTicket === ticket) this.#state.sessions.unsaved.delete(session);
    zone.counters.add('player_saves');
    if (ticket === session.savedTicket) return undefined;
    this.#host.arrive({ type: 'saved', entity: session.entity.id, ticket });
    work.stillSinceMs = zone.nowMs;
    work.pollMs = zone.nowMs + FIRST_POLL_MS;
    for (const account of counterpartsOf(record.ledger))
      if (account !== NOBODY.account) zone.nudge(account, login.account);
    return undefined;
  }

  *#read(session: Session, work: PlayerWork, account: string): Job {
    const zone = this.#zone;
    const nothing = { record: blankRecord(account), revision: 0 };
    const { record, revision } = account === NOBODY.account ? nothing : yield* readRecord(zone.store, account);
    // With no record, the recipient's login is over for good, and so the transfer is refused.
    const loginEpoch = revision === 0 ? Infinity : record.stay;
    yield* zone.patches.learn(record.migration);
    const ledger = zone.patches.translator.ledger(record.ledger);
    const counterpart = { account, loginEpoch, isOnline: record.ended === null, ledger };
    this.#host.arrive({ type: 'counterpart', entity: session.entity.id, counterpart });
    const isWaiting = session.ledger.sent.some((sent) => sent.account === account && sent.stay === loginEpoch);
    const hasAnswered = record.ledger.received.some((receipt) => receipt.account === session.login.account);
    if (!isWaiting || !counterpart.isOnline) return;
    const stillMs = zone.nowMs - work.stillSinceMs;
    if (!hasAnswered || stillMs >= FIRST_POLL_MS) zone.nudge(account, session.login.account);
    if (stillMs < UNANSWERED_MS) return;
    // A crash can lose a player who had only just joined. Ending that login lets the transfer be refused.
    if ((yield* zone.searches.locate(record)) === 'nowhere')
      yield* swapRecord(zone.store, { ...record, ended: 'session-lost' }, revision);
  }
}

interface Leaver {
  readonly id: number;
  /** With null components, those that are stored are kept. */
  readonly record: PlayerRecord;
  /** It may be written once this tick is stored. */
  readonly tick: number;
  readonly onWritten?: () => void;
}

/** Players who have left a region, until their last saves are written. They are part of its stored state meanwhile. */
export class Leavers {
  readonly changes = new KeyChanges();
  readonly jobs: JobPool<Leaver>;
  readonly #zone: StoreAccess;
  readonly #all = new Map<number, Leaver>();
  /** How many of them each account has. */
  readonly #counts = new Map<string, number>();
  #nextId = 1;

  constructor(zone: StoreAccess) {
    this.#zone = zone;
    this.jobs = new JobPool(zone, MAX_JOBS);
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

  /** Starts to write those whose ticks are stored. */
  update(storedTick: number): void {
    for (const leaver of this.#all.values()) {
      if (this.jobs.isFull || leaver.tick > storedTick) return;
      if (this.jobs.isFree(leaver)) this.jobs.start(leaver, this.#write(leaver));
    }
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
      this.jobs.rest(leaver, RETRY_MS);
      if (zone.storeFaults.report(error, 'save a player', { account })) return;
    }
    this.jobs.forget(leaver);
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
