// A session is one login of a player in the world. It knows nothing of connections, and goes from region to region
// with its entity. What each tick needs of it is in session-rows.ts.
import { MAX_TICK } from '@fraynet/cluster';
import { InputCodec, SequenceFilter, type Restart } from '@fraynet/replication';
import { isRecord, shown, type CommandLayout, type EntityId, type GameLayout } from '@fraynet/schema';
import type { StoredSession } from '@fraynet/store';
import type { LogFields } from '@fraynet/telemetry';
import type { DisconnectReason } from '@fraynet/transport';
import { EVERYONE_GROUP } from '@fraynet/world';
import type { AccountLogin, Ledger } from '../effects/ledger.ts';
import { EntityHandle } from '../entities/entities.ts';
import { Sightline } from '../rewind/sightline.ts';
import type { SnapshotReader, SnapshotWriter } from '../stored/snapshot-io.ts';
import type { TickState } from '../tick-state.ts';
import { InputRow } from './jitter-buffer.ts';
import { HeldReplies, Outbox, ReplyQueue } from './message-queues.ts';
import { SessionRows } from './session-rows.ts';

/** About three hundred years. */
const MAX_BAN_SECONDS = 1e10;
/** An era holds the epoch modulo this, so that it stays an exact integer. */
const ERA_EPOCHS = 2 ** 53 / MAX_TICK;

/** Why a session is over, as its client is told. */
export interface Ending {
  readonly reason: DisconnectReason;
  readonly detail: string;
  readonly banSeconds?: number;
}

export function kickOf(detail: string, banSeconds: unknown): Ending {
  if (typeof banSeconds !== 'number' || !(banSeconds >= 0))
    throw new RangeError(`banSeconds must be a number, 0 or more, not ${shown(banSeconds)}`);
  if (banSeconds === 0) return { reason: 'kicked', detail };
  return { reason: 'banned', detail, banSeconds: Math.min(banSeconds, MAX_BAN_SECONDS) };
}

interface Login {
  readonly account: string;
  readonly session: string;
  readonly generation: number;
  readonly data: Uint8Array;
}

/** What a region knows of a player's saved record; see storage/player-record.ts. */
interface PlayerFile {
  /** The login epoch, under the name that it is stored by. */
  readonly stay: number;
  /** The number of the last save that was taken, whether or not it has been written. */
  serial: number;
}

/** A player's rate limits: for each command, the tick from which its whole allowance is available again. */
export type Allowances = Readonly<Record<string, number>>;

export const FULL_ALLOWANCES: Allowances = Object.freeze({});

export function isAllowances(value: unknown): value is Allowances {
  return isRecord(value) && Object.values(value).every((tick) => Number.isFinite(tick));
}

export interface SessionStart {
  readonly login: Login;
  readonly file: PlayerFile;
  readonly ledger: Ledger;
  readonly allowances: Allowances;
  readonly isNew: boolean;
}

export class Session {
  readonly entity: EntityHandle;
  /** Its place in the `SessionRows`, until it leaves the region. */
  readonly row: number;
  /** What the game sees as a `Player`. */
  readonly player: object;
  readonly outbox = new Outbox();
  readonly sightline: Sightline;
  /** What the game's hooks last said. They are asked again in each region. */
  groups = EVERYONE_GROUP;
  readonly promoted: EntityId[] = [];
  readonly login: Login;
  generation: number;
  readonly isNew: boolean;
  /** Whether `onJoin` has let the player in. Until then there is nothing to save. */
  hasJoined = true;
  readonly commands = new SequenceFilter();
  readonly held = new HeldReplies();
  readonly queue = new ReplyQueue();
  /** A crash begins a new era, in which nothing is exchanged until the client has said where its numbering restarts. */
  era = 0;
  awaitsRestart = false;
  /** Whether a connection has reached it in this region, and has had its sync. */
  link: 'none' | 'synced' = 'none';
  readonly file: PlayerFile;
  /** Each request for a save takes the next ticket. These are the last taken, and the last whose save is written. */
  saveTicket = 0;
  savedTicket = 0;
  /** It has had all broadcasts up to `heardTick`, and from each region in `heard` those up to that serial. */
  heardTick: number;
  readonly heard = new Map<number, number>();
  /** Names the player in a log line. */
  readonly context: LogFields;
  ending: Ending | undefined;
  /** What the last checkpoint held of it. The next can hold the same, unless a commit has had to write it since. */
  stored: StoredSession | undefined;
  readonly #all: Sessions;
  readonly #inputRow: InputRow;
  /** Its `Allowances`, by the command's index. */
  readonly #restedTicks: number[];
  #ledger: Ledger;

  constructor(all: Sessions, { login, file, ledger, allowances, isNew }: SessionStart, entity: EntityHandle) {
    const { layout, time, rows } = all;
    this.#all = all;
    this.entity = entity;
    this.row = rows.take(entity.id, EntityHandle.rowOf(entity).slot);
    this.#inputRow = new InputRow(rows.inputs, this.row);
    this.sightline = new Sightline(layout, rows.sightings, this.row);
    this.login = { ...login, data: new Uint8Array(login.data) };
    this.generation = login.generation;
    this.isNew = isNew;
    this.file = { ...file };
    this.#ledger = ledger;
    this.heardTick = time.tick - 1;
    this.context = { account: login.account, entity: entity.id };
    this.#restedTicks = layout.commands.list.map((command) => {
      // The save may be from another timeline, whose ticks are far ahead of this one's.
      const restedTick = Object.hasOwn(allowances, command.name) ? allowances[command.name] : 0;
      return Math.min(restedTick, time.tick + Math.max(layout.tickHz, layout.tickHz / command.perSecond));
    });
    this.player = Object.freeze({
      account: login.account,
      data: new Uint8Array(login.data),
      entity,
      input: layout.makeInputView(this.#inputRow),
      isNew,
      kick: (detail: unknown = '', { banSeconds }: { readonly banSeconds?: unknown } = {}) => {
        time.checkRunning();
        this.end(kickOf(String(detail), banSeconds ?? 0));
      },
    });
  }

  get accountLogin(): AccountLogin {
    return { account: this.login.account, loginEpoch: this.file.stay };
  }

  get account(): string {
    return this.login.account;
  }

  /** How many ticks have run without its input. */
  get missedInputs(): number {
    return this.#all.rows.inputs.missed(this.row);
  }

  /** The newest tick that an input has come for, or 0. */
  get newestInputTick(): number {
    return this.#all.rows.inputs.newestTick(this.row);
  }

  get ledger(): Ledger {
    return this.#ledger;
  }

  set ledger(ledger: Ledger) {
    const before = this.#ledger;
    this.#all.time.undo?.push(() => (this.#ledger = before));
    this.#ledger = ledger;
    this.#all.changed.add(this);
  }

  /** It lists only the commands that the player has used lately. */
  get allowances(): Allowances {
    const { layout, time } = this.#all;
    if (this.#restedTicks.every((restedTick) => restedTick <= time.tick)) return FULL_ALLOWANCES;
    const used = layout.commands.list.filter(({ index }) => this.#restedTicks[index] > time.tick);
    return Object.fromEntries(used.map(({ name, index }) => [name, this.#restedTicks[index]]));
  }

  /** The session ends with the tick. The first reason given stands, unless a later one has a longer ban. */
  end(ending: Ending): void {
    const before = this.ending;
    this.#all.time.undo?.push(() => {
      this.ending = before;
      if (!before) this.#all.ending.delete(this);
    });
    if ((ending.banSeconds ?? 0) > (this.ending?.banSeconds ?? 0)) this.ending = ending;
    this.ending ??= ending;
    this.#all.ending.add(this);
  }

  /** Call as it leaves the region. */
  vacate(): void {
    this.#inputRow.detach(this.#all.layout.input.laneCount);
    this.#all.rows.release(this.row);
  }

  /** Asks the host to save the player, and returns the request's ticket. */
  wantSave(): number {
    this.#all.unsaved.add(this);
    this.#all.changed.add(this);
    return ++this.saveTicket;
  }

  /**
   * Call after a crash, when the region does not know what the client has had. The era must be new to the client. Two
   * owners that are cut off from the timeline can run the same tick, so it includes their epoch too.
   */
  beginEra(epoch: number, tick: number): void {
    this.era = (epoch % ERA_EPOCHS) * MAX_TICK + tick;
    this.awaitsRestart = true;
  }

  /** Takes the client's answer to a new era. Returns false if that is not the answer that it awaits. */
  restart({ era, firstCommand, firstMessage }: Restart): boolean {
    if (!this.awaitsRestart || era !== this.era) return false;
    this.awaitsRestart = false;
    this.commands.restartAt(firstCommand);
    this.outbox.acked = firstMessage;
    this.heardTick = Math.max(this.heardTick, this.#all.time.tick);
    return true;
  }

  /** Takes the client's count of the reliable messages that it has. Returns false if so many were never sent. */
  ack(received: number): boolean {
    if (this.awaitsRestart) return true;
    if (!this.outbox.ack(received)) return false;
    this.#all.rows.acks[this.row] = received;
    return true;
  }

  /** Spends one use of the command's rate, if there is one to spend. */
  allow(command: CommandLayout, tick: number): boolean {
    const { tickHz } = this.#all.layout;
    const costTicks = tickHz / command.perSecond;
    const restedTick = Math.max(this.#restedTicks[command.index], tick) + costTicks;
    // The margin forgives the rounding in a sum of fractions.
    if (restedTick - tick > Math.max(tickHz, costTicks) + 1e-3) return false;
    this.#restedTicks[command.index] = restedTick;
    // A faster rate need not be stored: its allowance is whole again before another zone can take the region over.
    if (costTicks > tickHz) this.#all.changed.add(this);
    return true;
  }

  /** Saves what is under way with the client, which is of no use after a crash. */
  saveLive(out: SnapshotWriter): void {
    this.#all.rows.save(this.row, out);
    this.sightline.save(out);
    this.outbox.save(out);
    this.held.save(out);
    const { era, awaitsRestart, saveTicket, savedTicket, heardTick, commands } = this;
    out.wholes(era, Number(awaitsRestart), saveTicket, savedTicket, heardTick + 1, commands.contiguous);
    out.list(commands.ahead, (sequence) => out.varuint(sequence));
    out.list(this.heard, (pair) => out.wholes(...pair));
    out.floats(...this.#restedTicks);
  }

  loadLive(input: SnapshotReader): void {
    this.#all.rows.load(this.row, input);
    this.sightline.load(input);
    this.outbox.load(input);
    this.held.load(input, this.#all.layout);
    this.era = input.varuint();
    this.awaitsRestart = input.varuint() !== 0;
    this.saveTicket = input.varuint();
    this.savedTicket = input.varuint();
    this.heardTick = input.varuint() - 1;
    this.commands.contiguous = input.varuint();
    input.list(() => this.commands.ahead.add(input.varuint()));
    input.list(() => this.heard.set(input.varuint(), input.varuint()));
    for (let i = 0; i < this.#restedTicks.length; i++) this.#restedTicks[i] = input.float();
    input.end();
    if (this.saveTicket > this.savedTicket) this.#all.unsaved.add(this);
    if (this.sightline.target !== 0) this.#all.aiming.add(this);
    if (!this.held.isEmpty || !this.queue.isEmpty) this.#all.waiting.add(this);
  }
}

/** A region's sessions, in the order that they came. */
export class Sessions {
  readonly layout: GameLayout;
  readonly time: TickState;
  readonly inputCodec: InputCodec;
  readonly rows: SessionRows;
  readonly byAccount = new Map<string, Session>();
  readonly byEntity = new Map<EntityId, Session>();
  /** What the game sees as `world.players`. */
  readonly players = new Set<object>();
  /** Those that are to end with the tick. */
  readonly ending = new Set<Session>();
  /** Those that have asked for a save. */
  readonly unsaved = new Set<Session>();
  /** Those with replies that wait for the store. */
  readonly waiting = new Set<Session>();
  /** Those that aim at an entity, or still have one promoted for that. */
  readonly aiming = new Set<Session>();
  /** Those that the next commit must write. */
  readonly changed = new Set<Session>();
  readonly #byRow: (Session | undefined)[] = [];

  constructor(layout: GameLayout, time: TickState) {
    this.layout = layout;
    this.time = time;
    this.inputCodec = new InputCodec(layout);
    this.rows = new SessionRows(layout, this.inputCodec);
  }

  at(row: number): Session {
    const session = this.#byRow[row];
    if (!session) throw new Error(`session row ${row} is free`);
    return session;
  }

  has(session: Session): boolean {
    return this.#byRow[session.row] === session;
  }

  /** Those that the next commit must write. They count as written from then on. */
  takeChanged(): Session[] {
    const changed = [...this.changed];
    for (const session of changed) session.stored = undefined;
    this.changed.clear();
    return changed;
  }

  ofPlayer(player: unknown): Session | undefined {
    const session = isRecord(player) ? this.byAccount.get(String(player.account)) : undefined;
    return session?.player === player ? session : undefined;
  }

  /** An operator who deletes a record can leave its account with two sessions. If they meet, the earlier login ends. */
  add(start: SessionStart, entity: EntityHandle): Session {
    const session = new Session(this, start, entity);
    const rival = this.byAccount.get(session.account);
    const [loser, winner] = rival && rival.file.stay > session.file.stay ? [session, rival] : [rival, session];
    loser?.end({ reason: 'replaced', detail: 'the account logged in again' });
    this.byAccount.set(session.account, winner);
    this.byEntity.set(entity.id, session);
    this.#byRow[session.row] = session;
    this.players.add(session.player);
    this.changed.add(session);
    return session;
  }

  remove(session: Session): void {
    if (this.has(session)) {
      session.vacate();
      this.#byRow[session.row] = undefined;
    }
    if (this.byAccount.get(session.account) === session) this.byAccount.delete(session.account);
    this.byEntity.delete(session.entity.id);
    this.players.delete(session.player);
    for (const set of [this.ending, this.unsaved, this.waiting, this.aiming, this.changed]) set.delete(session);
  }
}
