import { ClientCore, CommandError, type CommandOutcome, type Disconnect } from '@fraynet/client';
import type { Game } from '@fraynet/schema';
import type { Address, PacketBatch, PacketOutbox } from '@fraynet/transport';
import type { Bot, BotScenario, Random } from '@fraynet/world';
import type { BotMeter } from './measure/bot-meter.ts';
import { HeldBots, type Holdings } from './measure/held-bots.ts';
import type { Measurements } from './measure/measurements.ts';
import { Pilot, type Replica } from './pilot.ts';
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
  readonly seat: Seat;
  readonly socket: number;
  /** Once false, the scenario's commands are ignored. */
  mayCommand = true;
  readonly #index: number;
  readonly #context: BotContext;
  readonly #random: Random;
  readonly #meter: BotMeter;
  /** Undefined before the start, and between a denial and the next try. */
  #core: ClientCore | undefined;
  #pilot: Pilot | undefined;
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
    this.#meter = context.measurements.addMeter(seat.samplePhase !== undefined);
  }

  /** The other entities that it holds, while it is in the world. */
  get held(): Holdings | undefined {
    const replica = this.#core?.isInWorld ? this.#core.replica : undefined;
    return replica && (this.#held ??= new HeldBots(replica.view, this.#context.measurements.truth.count));
  }

  get duplicateMessages(): number {
    return this.#core?.drops.duplicateMessages ?? 0;
  }

  start(nowMs: number): void {
    this.#dueMs = nowMs;
    this.#giveUpMs = nowMs + RETRY_DENIED_FOR_MS;
  }

  classify(batch: PacketBatch, row: number): void {
    this.#meter.noteDatagram(batch.length(row));
    this.#core?.classify(batch, row);
  }

  handle(batch: PacketBatch, row: number, nowMs: number): void {
    if (!this.#pilot) this.#nowMs = nowMs;
    this.#core?.handle(batch, row, nowMs);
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
    const meter = this.#meter;
    const core: ClientCore = new ClientCore({
      game: context.game,
      token: context.mint(gateways),
      outbox: context.outbox,
      socketFor: (family) => (family === gateways[0].family ? this.socket : undefined),
      nowMs,
      isLight: !meter.isFull,
      onOwnState: (tick, stateMs) => {
        if (core.replica) this.#takeState(core.replica, tick, stateMs);
      },
      onDisconnect: (disconnect) => this.#end(disconnect),
      onError: (error) => context.onError(error),
    });
    if (meter.isFull)
      for (const name of core.layout.events.names) core.callbacks.listen(`event ${name}`, () => meter.noteEvent());
    return core;
  }

  #takeState({ entity, serverLanes, prediction, missedInputs }: Replica, tick: number, nowMs: number): void {
    const { truth, tickTimes } = this.#context.measurements;
    if (!this.#meter.hasJoined) {
      this.#dueMs = nowMs;
      this.#context.onJoin();
    }
    this.#meter.noteState(tick, missedInputs, prediction?.corrections ?? 0, nowMs);
    truth.put(this.#index, entity, tick, serverLanes);
    tickTimes.noteArrival(tick, nowMs);
  }

  #startScenario(core: ClientCore, replica: Replica): Pilot {
    const bot: Bot<Game> = {
      self: replica.self,
      random: () => this.#random.next(),
      command: (name, data, onReply) => this.#command(core, name, data, onReply),
    };
    return new Pilot(core, replica, this.#context.scenario.start(bot), this.#meter);
  }

  #command(core: ClientCore, name: string, data: unknown, onReply?: (result: unknown) => void): void {
    if (!this.mayCommand) return;
    const { time, commands } = this.#context.measurements;
    const isMeasured = time.isRunning;
    const onOutcome = (outcome: CommandOutcome): void => {
      if (isMeasured) commands.noteOutcome(outcome);
      if (outcome.ok) onReply?.(outcome.value);
    };
    try {
      core.command(name, data, onOutcome);
      if (isMeasured) commands.counts.sent++;
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      if (isMeasured) commands.counts.unsent++;
    }
  }

  #end(disconnect: Disconnect): void {
    this.#dueMs = Infinity;
    this.#context.measurements.truth.remove(this.#index);
    if (this.#hasLeft) return;
    if (this.#meter.hasJoined) {
      this.#context.onDrop(disconnect);
    } else if (disconnect.reason === 'denied' && this.#nowMs < this.#giveUpMs) {
      this.#core = undefined;
      this.#dueMs = this.#nowMs + RETRY_DENIED_EVERY_MS;
    } else {
      this.#context.onFail(disconnect);
    }
  }
}
