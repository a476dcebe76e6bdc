import { ClientTable, type Disconnect } from '@fraynet/client';
import { layoutOf, Random } from '@fraynet/schema';
import type { Log } from '@fraynet/telemetry';
import { TokenBucket, type PacketBatch, type PacketCipher } from '@fraynet/transport';
import { Measurements } from '../measure/measurements.ts';
import { sums } from '../report/figures.ts';
import type { Attendance } from '../report/run-record.ts';
import { BotClient, type BotContext, type SessionTotals } from './bot-client.ts';
import { Churn, type BotPlan } from './roster.ts';

/** For all the workers of a run together. */
const JOINS_PER_SECOND = 400;
const JOIN_BURST_MS = 20;
/** A goodbye is several datagrams, and all at once would overflow a gateway's socket. */
const LEAVES_PER_CALL = 16;
/** All the bots fall due at about the same moment, and the sockets would go unread for the whole of their pass. */
const UPDATES_PER_CALL = 128;
/** Enough to keep the memory busy, and few enough to stay in the nearest cache until they are used. */
const PREFETCH_BOTS = 16;

type ReasonCounts = Record<string, number>;

export interface SwarmOptions extends Pick<BotContext, 'game' | 'scenario' | 'outbox' | 'mint' | 'onError'> {
  readonly roster: readonly BotPlan[];
  /** By bot. */
  readonly sockets: readonly number[];
  readonly cipher: PacketCipher;
  readonly seed: number;
  /** The time over which the joins are spread, if that is slower than their usual pace. */
  readonly rampSeconds?: number;
  readonly joinsPerSecond?: number;
  /** How many bots the run's other workers have. */
  readonly bystanders?: number;
  readonly log: Log;
}

/**
 * All the bots of a process, with no I/O and no clock. On each wake its driver calls, in this order:
 * 1. `receive`, with every batch of datagrams that has come;
 * 2. `admit` until all have joined, and after that `churn`, both through `RunPhases`;
 * 3. the `update` of `measurements.views`, and then its own `update` for as long as that returns true;
 * 4. the outbox's `flush`.
 * At the end it calls `stopCommands`, reads the measurements, and calls `dismiss` until all have left.
 */
export class Swarm {
  readonly measurements: Measurements;
  connected = 0;
  failed = 0;
  dropped = 0;
  /** Keeps the reads of a prefetch from being optimized away. */
  prefetched = 0;
  readonly #options: SwarmOptions;
  readonly #bots: BotClient[];
  readonly #dueMs: Float64Array;
  readonly #bySocket: BotClient[] = [];
  /** Those that the present pass visits. */
  readonly #visited: BotClient[] = [];
  readonly #failedReasons: ReasonCounts = {};
  readonly #droppedReasons: ReasonCounts = {};
  readonly #churn: Churn;
  #joins: TokenBucket | undefined;
  #firstJoinMs: number | undefined;
  #started = 0;
  #left = 0;
  #nextToUpdate = 0;

  constructor(options: SwarmOptions) {
    const { roster, sockets } = options;
    if (sockets.length !== roster.length) throw new Error(`${roster.length} bots have ${sockets.length} sockets`);
    const layout = layoutOf(options.game);
    const measurements = (this.measurements = new Measurements(layout, roster.length, options.bystanders));
    this.#options = options;
    this.#dueMs = new Float64Array(roster.length).fill(Infinity);
    const context: BotContext = {
      ...options,
      measurements,
      table: new ClientTable(layout, roster.length),
      dueMs: this.#dueMs,
      onJoin: () => this.connected++,
      onFail: (disconnect) => {
        this.failed++;
        this.#count(this.#failedReasons, disconnect, 'a bot could not join');
      },
      onDrop: (disconnect) => {
        this.dropped++;
        this.#count(this.#droppedReasons, disconnect, 'a bot was dropped');
      },
    };
    const seeds = new Random(options.seed);
    this.#bots = roster.map(
      (plan) => new BotClient(plan, sockets[plan.index], new Random(seeds.next() * 2 ** 52), context),
    );
    this.#churn = new Churn(this.#bots, options.scenario.churnPerSecond ?? 0, seeds);
    for (const bot of this.#bots) {
      const { index, samplePhase: phase } = bot.plan;
      this.#bySocket[bot.socket] = bot;
      if (phase !== undefined) measurements.views.watch(index, phase, () => bot.held);
    }
  }

  get count(): number {
    return this.#bots.length;
  }

  totals(): SessionTotals {
    const each = this.#bots.map((bot) => bot.totals);
    return sums(each, ['duplicateReplies', 'resumed', 'handoffs', 'matched']);
  }

  /** Starts the bots whose turn it is. Returns true once all have joined or failed. */
  admit(nowMs: number): boolean {
    const { rampSeconds = 0, bystanders = 0, joinsPerSecond = JOINS_PER_SECOND } = this.#options;
    const perMs = (joinsPerSecond * this.count) / (this.count + bystanders) / 1000;
    const joins = (this.#joins ??= new TokenBucket({ perMs, burst: (joinsPerSecond * JOIN_BURST_MS) / 1000 }, nowMs));
    const elapsedMs = nowMs - (this.#firstJoinMs ??= nowMs);
    const isDue = (): boolean => this.#started * 1000 * rampSeconds <= elapsedMs * this.count;
    // If one has failed and none has got in, the rest would only fail the same way.
    const wanted = this.failed > 0 && this.connected === 0 ? this.#started : this.count;
    while (this.#started < wanted && isDue() && joins.take(1, nowMs)) this.#bots[this.#started++].start(nowMs);
    return this.connected + this.failed === wanted;
  }

  /** Makes bots leave and join again, if the scenario asks for that. */
  churn(nowMs: number): void {
    this.#churn.update(nowMs);
  }

  /** The datagrams may have lain unread for up to `blindMs`, a whole number. */
  receive(batch: PacketBatch, nowMs: number, blindMs = 0): void {
    const bots = this.#visited;
    const { count } = batch;
    for (let row = 0; row < count; row++) bots[row] = this.#bySocket[batch.socket(row)];
    for (let row = 0; row < count; row++) {
      if (row % PREFETCH_BOTS === 0) this.#prefetch(row, count);
      bots[row].classify(batch, row);
    }
    this.#options.cipher.open(batch);
    for (let row = 0; row < count; row++) bots[row].handle(batch, row, nowMs, blindMs);
  }

  /** Updates some of the bots that are due, in turn, and returns true if more may be. No datagram may be waiting. */
  update(nowMs: number): boolean {
    const dueMs = this.#dueMs;
    const bots = this.#visited;
    let index = this.#nextToUpdate;
    let updates = 0;
    for (let seen = 0; seen < dueMs.length && updates < UPDATES_PER_CALL; seen++) {
      if (dueMs[index] <= nowMs) bots[updates++] = this.#bots[index];
      if (++index === dueMs.length) index = 0;
    }
    this.#nextToUpdate = index;
    for (let i = 0; i < updates; i++) {
      if (i % PREFETCH_BOTS === 0) this.#prefetch(i, updates);
      bots[i].update(nowMs);
    }
    return updates === UPDATES_PER_CALL;
  }

  stopCommands(): void {
    for (const bot of this.#bots) bot.mayCommand = false;
  }

  /** Makes a few more bots leave. Returns true once all have. */
  dismiss(): boolean {
    const end = Math.min(this.count, this.#left + LEAVES_PER_CALL);
    while (this.#left < end) this.#bots[this.#left++].leave();
    return end === this.count;
  }

  attendance(): Attendance {
    return {
      count: this.count,
      fullClients: this.#options.roster.filter(({ isFull }) => isFull).length,
      connected: this.connected,
      dropped: this.dropped,
      failedReasons: { ...this.#failedReasons },
      droppedReasons: { ...this.#droppedReasons },
    };
  }

  /**
   * Fetches the objects of the bots that a pass is about to visit. Within one bot each cache miss waits for the one
   * before, but in a short loop over many bots they overlap. Each loop finds the addresses for the next.
   */
  #prefetch(start: number, count: number): void {
    const bots = this.#visited;
    const end = Math.min(start + PREFETCH_BOTS, count);
    let mixed = 0;
    for (let i = start; i < end; i++) mixed ^= bots[i].socket;
    for (let i = start; i < end; i++) mixed ^= bots[i].prefetchNear();
    for (let i = start; i < end; i++) mixed ^= bots[i].prefetchFar();
    this.prefetched = mixed & 1;
  }

  #count(reasons: ReasonCounts, { reason, detail }: Disconnect, message: string): void {
    reasons[reason] = (Object.hasOwn(reasons, reason) ? reasons[reason] : 0) + 1;
    if (reasons[reason] === 1)
      this.#options.log.warn({ reason, detail }, `${message}; others like it are only counted`);
  }
}
