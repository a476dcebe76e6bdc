import {
  ClientCore,
  CommandError,
  CORES,
  type ClientTable,
  type CommandOutcome,
  type Disconnect,
} from '@fraynet/client';
import { shown, type Game } from '@fraynet/schema';
import type { PacketBatch, PacketOutbox } from '@fraynet/transport';
import type { Bot, BotScenario, Random } from '@fraynet/world';
import { HeldBots, type Holdings } from './measure/held-bots.ts';
import type { Measurements } from './measure/measurements.ts';
import { Pilot, type Replica } from './pilot.ts';
import { blankTotals, type SessionTotals } from './report/report.ts';
import type { Seat } from './roster.ts';
import { entitiesOf, positionsOf } from './surroundings.ts';

/** For a bot with no tick due. The handshake repeats every 100 ms. */
const POLL_MS = 50;
/** A gateway denies until it has found a zone and an aoi. */
const RETRY_DENIED_FOR_MS = 5000;
const RETRY_DENIED_EVERY_MS = 250;
/** Before a planned leave, a bot waits up to this long for the outcomes of its commands. */
const FINISH_COMMANDS_MS = 5000;
/** From a planned leave to the next token: long enough for the goodbye to arrive first. */
const REJOIN_PAUSE_MS = 250;

/** What all the bots of a run share. */
export interface BotContext {
  readonly game: Game;
  readonly scenario: BotScenario;
  readonly outbox: PacketOutbox;
  readonly measurements: Measurements;
  /** A bot's slot is the index of its seat. */
  readonly table: ClientTable;
  /** By seat: when `update` is next needed. It is one array, since every wake reads it all. */
  readonly dueMs: Float64Array;
  /** A token for the account of that seat, or undefined if it is to ask again soon. */
  mint(seat: Seat): Uint8Array | undefined;
  /** A bot joins or fails. One that has joined may be dropped, and so may one that cannot join again. */
  onJoin(): void;
  onFail(disconnect: Disconnect): void;
  onDrop(disconnect: Disconnect): void;
  onError(error: unknown): void;
}

/** One bot, from its first token to its last goodbye. With churn, that is one session after another. */
export class BotClient {
  readonly #index: number;
  readonly #context: BotContext;
  /** Undefined before the start, and between a denial and the next try. */
  #core: ClientCore | undefined;
  #pilot: Pilot | undefined;
  readonly seat: Seat;
  readonly socket: number;
  /** Once false, the scenario's commands are ignored. */
  mayCommand = true;
  readonly #random: Random;
  #held: HeldBots | undefined;
  /** Kept only until it has joined. */
  #nowMs = 0;
  #giveUpMs = 0;
  #hasLeft = false;
  /** While it is about to leave and join again: when it stops waiting for its commands. */
  #rejoinByMs: number | undefined;
  #pendingCommands = 0;
  /** Of its earlier sessions. */
  readonly #earlier = blankTotals();

  constructor(seat: Seat, socket: number, random: Random, context: BotContext) {
    this.seat = seat;
    this.socket = socket;
    this.#index = seat.index;
    this.#context = context;
    this.#random = random;
    if (seat.isFull) context.measurements.bots.markFull(seat.index);
  }

  /** The other entities that it holds, while it is in the world. */
  get held(): Holdings | undefined {
    const replica = this.#core?.isInWorld ? this.#core.replica : undefined;
    return replica && (this.#held ??= new HeldBots(replica.view, this.#context.measurements.truth.count));
  }

  addTotalsTo(totals: SessionTotals): void {
    totals.duplicateReplies += this.#earlier.duplicateReplies + (this.#core?.drops.duplicateReplies ?? 0);
    totals.resumed += this.#earlier.resumed + (this.#core?.resumes ?? 0);
    totals.handoffs += this.#earlier.handoffs + (this.#core?.handoffs ?? 0);
    totals.matched += this.#earlier.matched || Number(this.#core?.lobby?.hasHadRoom ?? false);
  }

  /** Makes it leave once its commands have their outcomes, and then join again. Returns false if it is not playing. */
  beginRejoin(nowMs: number): boolean {
    if (!this.#pilot || !this.#core?.isInWorld || this.#rejoinByMs !== undefined) return false;
    this.#rejoinByMs = nowMs + FINISH_COMMANDS_MS;
    return true;
  }

  start(nowMs: number): void {
    this.#dueMs = nowMs;
    this.#giveUpMs = nowMs + RETRY_DENIED_FOR_MS;
  }

  /** These two each read one step further from the bot; see `Warmer`. */
  warmNear(): number {
    return (this.#core?.resumes ?? 0) + (this.#pilot?.bot ?? 0) + this.#index;
  }

  warmFar(): number {
    if (!this.#core) return 0;
    const { connection, replica, nowMs } = this.#core;
    return Number(connection.heardMs + connection.rttMs > nowMs) + (replica?.serverTick ?? 0);
  }

  classify(batch: PacketBatch, row: number): void {
    this.#context.measurements.bots.noteDatagram(this.#index, batch.length(row));
    this.#core?.classify(batch, row);
  }

  handle(batch: PacketBatch, row: number, nowMs: number, blindMs: number): void {
    if (!this.#pilot) this.#nowMs = nowMs;
    const core = this.#core;
    if (!core) return;
    const lastTick = core.replica?.serverTick ?? 0;
    core.handle(batch, row, nowMs, blindMs);
    // A datagram holds at most one own state.
    if (core.replica && core.replica.serverTick > lastTick && !core.disconnect) this.#takeState(core.replica, nowMs);
  }

  update(nowMs: number): void {
    if (this.#rejoinByMs !== undefined && (this.#pendingCommands === 0 || nowMs >= this.#rejoinByMs)) {
      this.#rejoin(nowMs);
      return;
    }
    const core = (this.#core ??= this.#connect(nowMs));
    if (!this.#pilot) this.#nowMs = nowMs;
    // Set first, since a disconnect during the update has the last word.
    this.#dueMs = nowMs + POLL_MS;
    if (!core?.replica?.hasOwnState) {
      core?.poll(nowMs);
      return;
    }
    this.#pilot ??= this.#startScenario(core, core.replica);
    const nextTickMs = this.#pilot.update(nowMs);
    if (!core.disconnect) this.#dueMs = Math.min(nowMs + POLL_MS, nextTickMs);
  }

  leave(): void {
    this.#hasLeft = true;
    this.#dueMs = Infinity;
    this.#core?.close();
  }

  set #dueMs(dueMs: number) {
    this.#context.dueMs[this.#index] = dueMs;
  }

  #rejoin(nowMs: number): void {
    const totals = blankTotals();
    this.addTotalsTo(totals);
    Object.assign(this.#earlier, totals);
    this.leave();
    this.#context.measurements.noteLeave(this.#index, nowMs);
    this.#core = this.#pilot = this.#held = this.#rejoinByMs = undefined;
    this.#hasLeft = false;
    this.start(nowMs + REJOIN_PAUSE_MS);
  }

  #connect(nowMs: number): ClientCore | undefined {
    const context = this.#context;
    const token = context.mint(this.seat);
    if (!token) return undefined;
    const { gateways } = this.seat;
    const meters = context.measurements.bots;
    const index = this.#index;
    const core = new ClientCore({
      game: context.game,
      token,
      outbox: context.outbox,
      socketFor: (family) => (family === gateways[0].family ? this.socket : undefined),
      nowMs,
      isLight: !meters.isFull(index),
      place: { table: context.table, slot: index },
      onDisconnect: (disconnect) => this.#end(disconnect),
      onError: (error) => context.onError(error),
    });
    if (meters.isFull(index))
      for (const name of core.layout.events.names)
        core.callbacks.listen(`event ${name}`, () => meters.noteEvent(index));
    return core;
  }

  #takeState({ entity, serverTick: tick, prediction, missedInputs }: Replica, nowMs: number): void {
    const { measurements } = this.#context;
    const { bots, truth, tickTimes } = measurements;
    const { table } = this.#context;
    const index = this.#index;
    if (!bots.hasJoined(index)) {
      this.#dueMs = nowMs;
      this.#context.onJoin();
    } else if (bots.isAway(index)) {
      this.#dueMs = nowMs;
      measurements.noteRejoin(index, tick, missedInputs, REJOIN_PAUSE_MS, nowMs);
    }
    bots.noteState(index, tick, missedInputs, prediction?.corrections ?? 0, nowMs);
    truth.put(index, entity, tick, table.ownLanes, table.baseOf(index));
    tickTimes.noteArrival(tick, nowMs);
  }

  #startScenario(core: ClientCore, replica: Replica): Pilot {
    const bot: Bot<Game> = {
      self: replica.self as Bot<Game>['self'],
      positionsOf: (kind) => positionsOf(replica.view, core.layout.kinds.named(kind)),
      entitiesOf: (kind) => entitiesOf(replica.view, core.layout.kinds.named(kind)) as never,
      onEvent: (name, listener) => void core.callbacks.listen(`event ${core.layout.events.named(name).name}`, listener),
      random: () => this.#random.next(),
      command: (name, data, onReply) => this.#command(core, name, data, onReply),
    };
    const { scenario, measurements } = this.#context;
    // The swarm flushes the outbox after each pass.
    CORES.set(bot, { core, flush: () => undefined });
    const nextInput: unknown = scenario.start(bot);
    if (typeof nextInput !== 'function')
      throw new TypeError(
        `the scenario's start returned ${shown(nextInput)}; it must return a function that gives the input`,
      );
    return new Pilot(core, replica, nextInput as () => unknown, measurements.bots, this.#index);
  }

  #command(core: ClientCore, name: string, data: unknown, onReply?: (result: unknown) => void): void {
    if (!this.mayCommand || this.#rejoinByMs !== undefined) return;
    const { time, commands } = this.#context.measurements;
    const isMeasured = time.isRunning;
    let number: number | undefined;
    const onOutcome = (outcome: CommandOutcome): void => {
      this.#pendingCommands--;
      if (number !== undefined) commands.noteOutcome(number, outcome);
      if (outcome.ok) onReply?.(outcome.value);
    };
    try {
      core.command(name, data, onOutcome);
      this.#pendingCommands++;
      if (isMeasured) number = commands.noteSent();
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (isMeasured) commands.counts.unsent++;
    }
  }

  #end(disconnect: Disconnect): void {
    this.#dueMs = Infinity;
    this.#context.measurements.truth.remove(this.#index);
    if (this.#hasLeft) return;
    const { bots } = this.#context.measurements;
    const isAway = bots.isAway(this.#index);
    const hasJoined = bots.hasJoined(this.#index);
    if ((isAway || !hasJoined) && disconnect.reason === 'denied' && this.#nowMs < this.#giveUpMs) {
      this.#core = undefined;
      this.#dueMs = this.#nowMs + RETRY_DENIED_EVERY_MS;
    } else if (hasJoined) {
      if (isAway) this.#context.measurements.noteFailedRejoin(this.#index, this.#nowMs);
      this.#context.onDrop(disconnect);
    } else {
      this.#context.onFail(disconnect);
    }
  }
}
