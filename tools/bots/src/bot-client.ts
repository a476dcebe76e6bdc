import { ClientCore, CommandError, type ClientTable, type CommandOutcome, type Disconnect } from '@fraynet/client';
import type { Game } from '@fraynet/schema';
import type { Address, PacketBatch, PacketOutbox } from '@fraynet/transport';
import type { Bot, BotScenario, Random } from '@fraynet/world';
import { HeldBots, type Holdings } from './measure/held-bots.ts';
import type { Measurements } from './measure/measurements.ts';
import { Pilot, type Replica } from './pilot.ts';
import { positionsOf } from './positions.ts';
import type { SessionTotals } from './report.ts';
import type { Seat } from './roster.ts';

/** For a bot with no tick due. The handshake repeats every 100 ms. */
const POLL_MS = 50;
/** A gateway denies until it has found a zone and an aoi. */
const RETRY_DENIED_FOR_MS = 5000;
const RETRY_DENIED_EVERY_MS = 250;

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
  /** A token for a new account. */
  mint(gateways: readonly Address[]): Uint8Array;
  /** A bot joins or fails, and one that has joined may be dropped. */
  onJoin(): void;
  onFail(disconnect: Disconnect): void;
  onDrop(disconnect: Disconnect): void;
  onError(error: unknown): void;
}

/** One bot's session, from its first token to its goodbye. */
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

  constructor(seat: Seat, socket: number, random: Random, context: BotContext) {
    this.seat = seat;
    this.socket = socket;
    this.#index = seat.index;
    this.#context = context;
    this.#random = random;
    if (seat.samplePhase !== undefined) context.measurements.bots.markFull(seat.index);
  }

  /** The other entities that it holds, while it is in the world. */
  get held(): Holdings | undefined {
    const replica = this.#core?.isInWorld ? this.#core.replica : undefined;
    return replica && (this.#held ??= new HeldBots(replica.view, this.#context.measurements.truth.count));
  }

  addTotalsTo(totals: SessionTotals): void {
    totals.duplicateReplies += this.#core?.drops.duplicateReplies ?? 0;
    totals.resumed += this.#core?.resumes ?? 0;
    totals.handoffs += this.#core?.handoffs ?? 0;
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
    return this.#core?.warm() ?? 0;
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
    const core = (this.#core ??= this.#connect(nowMs));
    if (!this.#pilot) this.#nowMs = nowMs;
    // Set first, since a disconnect during the update has the last word.
    this.#dueMs = nowMs + POLL_MS;
    if (!core.replica?.hasOwnState) {
      core.poll(nowMs);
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

  #connect(nowMs: number): ClientCore {
    const context = this.#context;
    const { gateways } = this.seat;
    const meters = context.measurements.bots;
    const index = this.#index;
    const core = new ClientCore({
      game: context.game,
      token: context.mint(gateways),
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
    const { bots, truth, tickTimes } = this.#context.measurements;
    const { states } = this.#context.table;
    const index = this.#index;
    if (!bots.hasJoined(index)) {
      this.#dueMs = nowMs;
      this.#context.onJoin();
    }
    bots.noteState(index, tick, missedInputs, prediction?.corrections ?? 0, nowMs);
    truth.put(index, entity, tick, states.lanes, states.baseOf(index));
    tickTimes.noteArrival(tick, nowMs);
  }

  #startScenario(core: ClientCore, replica: Replica): Pilot {
    const bot: Bot<Game> = {
      self: replica.self,
      positionsOf: (kind) => positionsOf(replica.view, core.layout.kinds.named(kind)),
      random: () => this.#random.next(),
      command: (name, data, onReply) => this.#command(core, name, data, onReply),
    };
    const { scenario, measurements } = this.#context;
    return new Pilot(core, replica, scenario.start(bot), measurements.bots, this.#index);
  }

  #command(core: ClientCore, name: string, data: unknown, onReply?: (result: unknown) => void): void {
    if (!this.mayCommand) return;
    const { time, commands } = this.#context.measurements;
    const isMeasured = time.isRunning;
    let number: number | undefined;
    const onOutcome = (outcome: CommandOutcome): void => {
      if (number !== undefined) commands.noteOutcome(number, outcome);
      if (outcome.ok) onReply?.(outcome.value);
    };
    try {
      core.command(name, data, onOutcome);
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
    if (this.#context.measurements.bots.hasJoined(this.#index)) {
      this.#context.onDrop(disconnect);
    } else if (disconnect.reason === 'denied' && this.#nowMs < this.#giveUpMs) {
      this.#core = undefined;
      this.#dueMs = this.#nowMs + RETRY_DENIED_EVERY_MS;
    } else {
      this.#context.onFail(disconnect);
    }
  }
}
