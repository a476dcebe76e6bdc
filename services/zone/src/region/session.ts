import { MAX_TICK } from '@fraynet/cluster';
import { SequenceFilter } from '@fraynet/replication';
import { isRecord, type CommandLayout, type EntityId, type GameLayout } from '@fraynet/schema';
import type { LogFields } from '@fraynet/telemetry';
import { EVERYONE_GROUP } from '@fraynet/world';
import { kickOf, type Ending } from './ending.ts';
import { EntityHandle } from './entities.ts';
import { HeldReplies } from './held-replies.ts';
import type { AccountLogin, Ledger } from './ledger.ts';
import { Outbox } from './outbox.ts';
import { ReplyQueue } from './reply-queue.ts';
import { Sightline } from './rewind/sightline.ts';
import { InputRow, type Seats } from './seats.ts';
import type { SnapshotReader, SnapshotWriter } from './snapshot-io.ts';
import type { TickState } from './tick-state.ts';

/** As many as keep an era exact. */
const ERA_EPOCHS = 2 ** 53 / MAX_TICK;

export interface Login {
  readonly account: string;
  readonly session: string;
  readonly generation: number;
  readonly data: Uint8Array;
}

/** What a region knows of a player's saved record; see player-record.ts. */
export interface PlayerFile {
  readonly stay: number;
  /** That of the last save that was taken, whether or not it has been written. */
  serial: number;
}

/** By command: the tick from which a player has its whole allowance again. */
export type Allowances = Readonly<Record<string, number>>;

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

export interface SessionHost {
  readonly layout: GameLayout;
  readonly seats: Seats;
  readonly time: TickState;
  /** Sessions that are to end with the tick, that want a save, and that have something else to do in each tick. */
  readonly ending: Set<Session>;
  readonly unsaved: Set<Session>;
  readonly waiting: Set<Session>;
  /** Those that aim at an entity, or still have one promoted for that. */
  readonly aiming: Set<Session>;
  /** Those of which the next commit has something to say. */
  readonly changed: Set<Session>;
}

/** A player's stay in the world. It knows nothing of connections, and goes from region to region with its entity. */
export class Session {
  readonly entity: EntityHandle;
  /** Where its inputs are, until it vacates the seat. */
  readonly seat: number;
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
  /** See session-messages.ts. */
  era = 0;
  awaitsRestart = false;
  /** Whether a connection has reached it in this region, and has had its sync. */
  link: 'none' | 'synced' = 'none';
  readonly file: PlayerFile;
  /** Each wish for a save has a ticket. */
  saveTicket = 0;
  savedTicket = 0;
  /** It has had the events for everyone up to this tick, and from each of these regions up to that serial. */
  heardTick: number;
  readonly heard = new Map<number, number>();
  /** Names the player in a log line. */
  readonly context: LogFields;
  ending: Ending | undefined;
  readonly #host: SessionHost;
  readonly #inputRow: InputRow;
  /** By command: the tick from which the player has its whole allowance again. */
  readonly #restedTicks: Float64Array;
  #ledger: Ledger;

  constructor(host: SessionHost, { login, file, ledger, allowances, isNew }: SessionStart, entity: EntityHandle) {
    const { layout, time, seats } = host;
    this.#host = host;
    this.entity = entity;
    this.seat = seats.take(entity.id, EntityHandle.rowOf(entity).slot);
    this.#inputRow = new InputRow(seats.inputs, this.seat);
    this.sightline = new Sightline(layout);
    this.login = { ...login, data: Uint8Array.from(login.data) };
    this.generation = login.generation;
    this.isNew = isNew;
    this.file = { ...file };
    this.#ledger = ledger;
    this.heardTick = time.tick - 1;
    this.context = { account: login.account, entity: entity.id };
    this.#restedTicks = Float64Array.from(layout.commands.list, (command) => {
      // The save may be from another timeline, whose ticks are far ahead of this one's.
      const restedTick = Object.hasOwn(allowances, command.name) ? allowances[command.name] : 0;
      return Math.min(restedTick, time.tick + Math.max(layout.tickHz, layout.tickHz / command.perSecond));
    });
    this.player = Object.freeze({
      account: login.account,
      data: Uint8Array.from(login.data),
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

  get ledger(): Ledger {
    return this.#ledger;
  }

  set ledger(ledger: Ledger) {
    const before = this.#ledger;
    this.#host.time.undo?.push(() => (this.#ledger = before));
    this.#ledger = ledger;
    this.#host.changed.add(this);
  }

  /** Of the commands that it has used lately. */
  get allowances(): Allowances {
    const { layout, time } = this.#host;
    const used = layout.commands.list.filter(({ index }) => this.#restedTicks[index] > time.tick);
    return Object.fromEntries(used.map(({ name, index }) => [name, this.#restedTicks[index]]));
  }

  /** The session ends with the tick. The first reason given stands, unless a later one has a longer ban. */
  end(ending: Ending): void {
    const before = this.ending;
    this.#host.time.undo?.push(() => {
      this.ending = before;
      if (!before) this.#host.ending.delete(this);
    });
    if ((ending.banSeconds ?? 0) > (this.ending?.banSeconds ?? 0)) this.ending = ending;
    this.ending ??= ending;
    this.#host.ending.add(this);
  }

  /** Call as it leaves the region. */
  vacate(): void {
    this.#inputRow.detach(this.#host.layout.input.laneCount);
    this.#host.seats.release(this.seat);
  }

  /** Returns the ticket. */
  wantSave(): number {
    this.#host.unsaved.add(this);
    this.#host.changed.add(this);
    return ++this.saveTicket;
  }

  /**
   * After a crash, the region no longer knows what its client has had. The client must not have met the new era before.
   * Owners that start cut off from the timeline can run the same tick, so the era has their epoch in it too.
   */
  beginEra(epoch: number, tick: number): void {
    this.era = (epoch % ERA_EPOCHS) * MAX_TICK + tick;
    this.awaitsRestart = true;
  }

  /** Spends one use of the command's rate, if there is one to spend. */
  allow(command: CommandLayout, tick: number): boolean {
    const { tickHz } = this.#host.layout;
    const costTicks = tickHz / command.perSecond;
    const restedTick = Math.max(this.#restedTicks[command.index], tick) + costTicks;
    // The margin forgives the rounding in a sum of fractions.
    if (restedTick - tick > Math.max(tickHz, costTicks) + 1e-3) return false;
    this.#restedTicks[command.index] = restedTick;
    // Any other allowance is whole again before a region can be taken over.
    if (costTicks > tickHz) this.#host.changed.add(this);
    return true;
  }

  /** Saves what is under way with the client, which is of no use after a crash. */
  saveLive(out: SnapshotWriter): void {
    this.#host.seats.inputs.save(this.seat, out);
    this.#host.seats.conduct.save(this.seat, out);
    this.sightline.save(out);
    this.outbox.save(out);
    this.held.save(out);
    const { era, awaitsRestart, saveTicket, savedTicket, heardTick, commands } = this;
    for (const number of [era, Number(awaitsRestart), saveTicket, savedTicket, heardTick + 1, commands.contiguous])
      out.varuint(number);
    out.list(commands.ahead, (sequence) => out.varuint(sequence));
    out.list(this.heard, (pair) => pair.forEach((number) => out.varuint(number)));
    for (const tick of this.#restedTicks) out.float(tick);
  }

  loadLive(input: SnapshotReader): void {
    this.#host.seats.inputs.load(this.seat, input);
    this.#host.seats.conduct.load(this.seat, input);
    this.sightline.load(input);
    this.outbox.load(input);
    this.held.load(input, this.#host.layout);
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
    if (this.saveTicket > this.savedTicket) this.#host.unsaved.add(this);
    if (this.sightline.target !== 0) this.#host.aiming.add(this);
    if (!this.held.isEmpty || !this.queue.isEmpty) this.#host.waiting.add(this);
  }
}
