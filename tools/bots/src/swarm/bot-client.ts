import {
  ClientCore,
  CommandError,
  CORES,
  type ClientTable,
  type CommandOutcome,
  type Disconnect,
} from '@fraynet/client';
import { shown, type Game, type Random, type Vec3 } from '@fraynet/schema';
import type { PacketBatch, PacketOutbox } from '@fraynet/transport';
import type { Bot, BotScenario } from '@fraynet/world';
import { HeldBots, type Holdings } from '../measure/held-bots.ts';
import type { Measurements } from '../measure/measurements.ts';
import type { Moves } from '../report/run-record.ts';
import { InputPacer, type Replica } from './input-pacer.ts';
import type { BotPlan } from './roster.ts';

/** For a bot with no tick due. The handshake repeats every 100 ms. */
const POLL_MS = 50;
/** A gateway denies until it has found a zone and an aoi. */
const RETRY_DENIED_FOR_MS = 5000;
const RETRY_DENIED_EVERY_MS = 250;
/** Before a planned leave, a bot waits up to this long for the outcomes of its commands. */
const FINISH_COMMANDS_MS = 5000;
/** From a planned leave to the next token: long enough for the goodbye to arrive first. */
const REJOIN_PAUSE_MS = 250;

type Remote = NonNullable<ReturnType<Replica['view']['remoteAt']>>;

/** What a bot's clients have counted. */
export type SessionTotals = Moves & { duplicateReplies: number };

/** What all the bots of a run share. */
export interface BotContext {
  readonly game: Game;
  readonly scenario: BotScenario;
  readonly outbox: PacketOutbox;
  readonly measurements: Measurements;
  /** Each bot has the slot of its index. */
  readonly table: ClientTable;
  /** By bot: when `update` is next needed. It is one array, since every wake reads it all. */
  readonly dueMs: Float64Array;
  /** A token for that bot's account, or undefined if it is to ask again soon. */
  mint(plan: BotPlan): Uint8Array | undefined;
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
  #pacer: InputPacer | undefined;
  readonly plan: BotPlan;
  readonly socket: number;
  /** Once false, the scenario's commands are ignored. */
  mayCommand = true;
  readonly #random: Random;
  #held: HeldBots | undefined;
  /** The time, which it needs only until it has joined. */
  #nowMs = 0;
  #giveUpMs = 0;
  #hasLeft = false;
  /** While it is about to leave and join again: when it stops waiting for its commands. */
  #rejoinByMs: number | undefined;
  #pendingCommands = 0;
  /** The totals of its earlier sessions. */
  #earlier: SessionTotals = { duplicateReplies: 0, resumed: 0, handoffs: 0, matched: 0 };

  constructor(plan: BotPlan, socket: number, random: Random, context: BotContext) {
    this.plan = plan;
    this.socket = socket;
    this.#index = plan.index;
    this.#context = context;
    this.#random = random;
    if (plan.isFull) context.measurements.bots.markFull(plan.index);
  }

  /** The other entities that it holds, while it is in the world. */
  get held(): Holdings | undefined {
    const replica = this.#core?.isInWorld ? this.#core.replica : undefined;
    return replica && (this.#held ??= new HeldBots(replica.view, this.#context.measurements.truth.count));
  }

  get totals(): SessionTotals {
    const [earlier, core] = [this.#earlier, this.#core];
    return {
      duplicateReplies: earlier.duplicateReplies + (core?.drops.duplicateReplies ?? 0),
      resumed: earlier.resumed + (core?.resumes ?? 0),
      handoffs: earlier.handoffs + (core?.handoffs ?? 0),
      matched: earlier.matched || Number(core?.lobby?.hasHadRoom ?? false),
    };
  }

  /** Makes it leave once its commands have their outcomes, and then join again. Returns false if it is not playing. */
  beginRejoin(nowMs: number): boolean {
    if (!this.#pacer || !this.#core?.isInWorld || this.#rejoinByMs !== undefined) return false;
    this.#rejoinByMs = nowMs + FINISH_COMMANDS_MS;
    return true;
  }

  start(nowMs: number): void {
    this.#dueMs = nowMs;
    this.#giveUpMs = nowMs + RETRY_DENIED_FOR_MS;
  }

  /** These two each read one step further from the bot, to bring it into the CPU's cache; see `Swarm`. */
  prefetchNear(): number {
    return (this.#core?.resumes ?? 0) + (this.#pacer?.bot ?? 0) + this.#index;
  }

  prefetchFar(): number {
    if (!this.#core) return 0;
    const { connection, replica, nowMs } = this.#core;
    return Number(connection.heardMs + connection.rttMs > nowMs) + (replica?.serverTick ?? 0);
  }

  classify(batch: PacketBatch, row: number): void {
    this.#context.measurements.bots.noteDatagram(this.#index, batch.length(row));
    this.#core?.classify(batch, row);
  }

  handle(batch: PacketBatch, row: number, nowMs: number, blindMs: number): void {
    if (!this.#pacer) this.#nowMs = nowMs;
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
    if (!this.#pacer) this.#nowMs = nowMs;
    // Set first, since a disconnect during the update has the last word.
    this.#dueMs = nowMs + POLL_MS;
    if (!core?.replica?.hasOwnState) {
      core?.poll(nowMs);
      return;
    }
    this.#pacer ??= this.#startScenario(core, core.replica);
    const nextTickMs = this.#pacer.update(nowMs);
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
    this.#earlier = this.totals;
    this.leave();
    this.#context.measurements.bots.noteLeave(this.#index, nowMs);
    this.#core = this.#pacer = this.#held = this.#rejoinByMs = undefined;
    this.#hasLeft = false;
    this.start(nowMs + REJOIN_PAUSE_MS);
  }

  #connect(nowMs: number): ClientCore | undefined {
    const context = this.#context;
    const token = context.mint(this.plan);
    if (!token) return undefined;
    const { gateways, isFull } = this.plan;
    const meters = context.measurements.bots;
    const index = this.#index;
    const core = new ClientCore({
      game: context.game,
      token,
      outbox: context.outbox,
      socketFor: (family) => (family === gateways[0].family ? this.socket : undefined),
      nowMs,
      isLight: !isFull,
      place: { table: context.table, slot: index },
      onDisconnect: (disconnect) => this.#end(disconnect),
      onError: (error) => context.onError(error),
    });
    if (isFull)
      for (const name of core.layout.events.names)
        core.callbacks.listen(`event ${name}`, () => meters.noteEvent(index));
    return core;
  }

  #takeState({ entity, serverTick: tick, prediction, missedInputs }: Replica, nowMs: number): void {
    const { measurements, table } = this.#context;
    const { bots, truth } = measurements;
    const index = this.#index;
    if (!bots.hasJoined(index)) {
      this.#dueMs = nowMs;
      this.#context.onJoin();
    } else if (bots.isAway(index)) {
      this.#dueMs = nowMs;
      bots.noteRejoin(index, tick, missedInputs, REJOIN_PAUSE_MS, nowMs);
    }
    bots.noteState(index, tick, missedInputs, prediction?.corrections ?? 0, nowMs);
    truth.put(index, entity, tick, table.ownLanes, table.baseOf(index));
    truth.noteArrival(tick, nowMs);
  }

  #startScenario(core: ClientCore, replica: Replica): InputPacer {
    const ofKind = <Item>(name: string, read: (remote: Remote) => Item): Item[] => {
      const kind = core.layout.kinds.named(name);
      const items: Item[] = [];
      for (const remote of replica.view.remotes.values()) if (remote.kind === kind) items.push(read(remote));
      return items;
    };
    const bot: Bot<Game> = {
      self: replica.self as Bot<Game>['self'],
      positionsOf: (kind) => ofKind(kind, positionOf),
      entitiesOf: (kind) => ofKind(kind, entityOf) as never,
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
    return new InputPacer(core, replica, nextInput as () => unknown, measurements.bots, this.#index);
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
    const { bots, truth } = this.#context.measurements;
    truth.remove(this.#index);
    if (this.#hasLeft) return;
    const isAway = bots.isAway(this.#index);
    const hasJoined = bots.hasJoined(this.#index);
    if ((isAway || !hasJoined) && disconnect.reason === 'denied' && this.#nowMs < this.#giveUpMs) {
      this.#core = undefined;
      this.#dueMs = this.#nowMs + RETRY_DENIED_EVERY_MS;
    } else if (hasJoined) {
      if (isAway) bots.endAbsence(this.#index, this.#nowMs);
      this.#context.onDrop(disconnect);
    } else {
      this.#context.onFail(disconnect);
    }
  }
}

const entityOf = ({ entity }: Remote): object => entity;

function positionOf(remote: Remote): Vec3 {
  const position = { x: 0, y: 0, z: 0 };
  remote.drawPosition(position);
  return position;
}
