import type { ReplayPort } from '@fraynet/replay';
import type { EntityId } from '@fraynet/schema';
import { SYNC_MS, VirtualCluster } from '@fraynet/testing';
import type { RegionState } from '@fraynet/zone';
import { Nemesis } from '../nemesis.ts';
import { SeededRun, type Course, type SeedResult } from '../seeded-run.ts';
import { EventOrder } from './event-order.ts';
import type { EconomyGame, GameHooks } from './game.ts';
import {
  eraOf,
  noBellIsHeardTwice,
  nothingIsInTwoPlaces,
  nothingIsLost,
  queuesAreBounded,
  sum,
  worldIsWhole,
} from './invariants.ts';
import { MailService } from './mail-service.ts';
import { economyServer } from './server.ts';
import { PLANNED_ERROR } from './throwing.ts';
import { Trader } from './trader.ts';
import { tradesOf, type Trades } from './trades.ts';
import { WireWatch } from './wire-watch.ts';

const TRADERS = 8;
/** To settle may take as long as every timeout that a fault can have started. */
const COURSE = { playMs: 30_000, hasFaults: true, restMs: 3000, settleMs: 60_000 };
/** The game would send more than the second budget allows. */
const BUDGETS_KBIT = [256, 40];
/** Clocks drift ten times as much as a poor crystal does. */
const DRIFT = 0.0005;
export const THROW_SHARE = 0.1;

/** These are for tests. */
export interface EconomyOptions extends Partial<Course> {
  /** Default `THROW_SHARE`. */
  readonly throwShare?: number;
  /** Plants a bug in the game. */
  readonly alter?: (trades: Trades) => Trades;
  /** Plants a bug in the cluster, or adds a fault. */
  readonly tamper?: (cluster: VirtualCluster<EconomyGame>, run: EconomyRun) => void;
  readonly replays?: ReplayPort;
}

export interface EconomyResult extends SeedResult {
  /** The mules stand still from this tick on, which a replay's game must know. */
  readonly closingTick: number;
}

/** Plays the economy's game on a whole cluster, under faults that the seed chooses. */
export function runEconomy(seed: number, options: EconomyOptions = {}): EconomyResult {
  const run = new EconomyRun(seed, options);
  options.tamper?.(run.cluster, run);
  run.play({ ...COURSE, ...options });
  return { seed, ...run.judge() };
}

class EconomyRun extends SeededRun<EconomyGame> {
  readonly cluster: VirtualCluster<EconomyGame>;
  readonly actors: Trader[];
  readonly mail: MailService;
  readonly nemesis: Nemesis<EconomyGame>;
  readonly #watch: WireWatch;
  readonly #eventOrder = new EventOrder();
  readonly #bells: string[] = [];
  /** How many bells rang before everyone had joined. */
  #earlyBells = 0;
  #closingTick = Infinity;
  #newestTick = 0;
  #powerCuts = 0;

  constructor(seed: number, { throwShare = THROW_SHARE, alter, replays }: EconomyOptions) {
    super();
    const budgetKbit = BUDGETS_KBIT[seed % BUDGETS_KBIT.length];
    const hooks: GameHooks = {
      throwShare,
      isOpen: (tick) => {
        this.#newestTick = Math.max(this.#newestTick, tick);
        return tick < this.#closingTick;
      },
      onViolation: this.report,
      onBell: (bell) => this.#bells.push(bell),
      onPing: (ping, player) => {
        const ticking = cluster.zones.flatMap(({ core }) => core.states).filter(({ time }) => time.isRunning);
        this.#eventOrder.noteSent(ping, this.#eraOf(ticking, player) ?? '');
      },
    };
    const cluster = new VirtualCluster({
      server: economyServer(hooks, alter?.(tradesOf(hooks))),
      seed,
      gateways: 2,
      zones: 3,
      aois: 2,
      budgetKbit,
      drift: DRIFT,
      syncMs: SYNC_MS,
      runTask: (name, data, done) => this.mail.run(name, data, done),
      replays,
    });
    const watch = new WireWatch(budgetKbit, this.report);
    this.cluster = cluster;
    this.actors = Array.from({ length: TRADERS }, (_, index) => new Trader(cluster, index, this.report));
    this.mail = new MailService(cluster.scheduler, cluster.random, this.report);
    this.nemesis = new Nemesis(cluster, this.actors, seed, (sinceMs) => this.#notePowerCut(sinceMs));
    this.#watch = watch;

    cluster.onSeal = (batch, isFromGateway) => watch.noteDatagrams(batch, isFromGateway, cluster.nowMs);
    cluster.onSealed = (batch) => {
      for (let row = 0; row < batch.count; row++) watch.noteBytes(batch.datagram(row));
    };
    cluster.bus.onPublish = (bytes) => watch.noteBytes(bytes);
    cluster.store.onWrite = (key) => watch.noteBytes(cluster.store.entries.get(key)?.value ?? new Uint8Array(0));
  }

  judge(): Omit<EconomyResult, 'seed'> {
    const { cluster, actors: traders, report } = this;
    const { level } = this.nemesis;
    if (level === 'deploys' && this.#powerCuts === 0 && this.violations.length === 0)
      report(...nothingIsLost(cluster, traders, this.#bells.slice(this.#earlyBells)));
    report(...noBellIsHeardTwice(traders, this.#bells));
    if (this.violations.length === 0) this.#checkEvents();
    for (const { account, drops } of level === 'storm' || this.#powerCuts > 0 ? [] : traders)
      report(...drops.map((why) => `${account} was dropped: ${why}`));

    const { counters } = cluster;
    const counts = {
      handoffs: counters.total('handoffs'),
      takeovers: counters.total('takeovers'),
      moves: counters.total('regions_released'),
      resumes: counters.total('resumes'),
      'power cuts': this.#powerCuts,
      'handler errors': counters.total('handler_errors'),
      'answered commands': sum(traders, ({ commands }) => commands.count('answered')),
      'unknown outcomes': sum(traders, ({ commands }) => commands.count('outcome-unknown')),
      purchases: sum(traders, ({ successes }) => successes.get('buy') ?? 0),
      gifts: sum(traders, ({ successes }) => successes.get('give') ?? 0),
      payments: sum(traders, ({ successes }) => successes.get('pay') ?? 0),
      'pick-ups': sum(traders, ({ successes }) => successes.get('pickUp') ?? 0),
      tasks: this.mail.runCount,
      'reliable events': sum(traders, ({ pings }) => pings.flat().length),
      'thieves on bare pages': sum(traders, ({ batches }) => batches.pagedThieves),
    };
    return { ...this.result(this.#watch.digest, counts, PLANNED_ERROR), closingTick: this.#closingTick };
  }

  protected override onJoined(): void {
    this.#earlyBells = this.#bells.length;
  }

  protected override onStill(): void {
    this.#closingTick = this.#newestTick + 1;
  }

  protected override afterStep(stepMs: number): void {
    const { regions, nowMs } = this.cluster;
    if (nowMs % 1000 < stepMs) this.#checkEvents();
    this.report(...nothingIsInTwoPlaces(regions), ...queuesAreBounded(this.cluster, regions));
  }

  protected wrongAtRest(): string[] {
    return [...worldIsWhole(this.cluster, this.actors, this.mail), ...this.#missingEvents()];
  }

  /** The store has lost its writes from `sinceMs` on, so what was promised since then need not hold. */
  #notePowerCut(sinceMs: number): void {
    this.#powerCuts++;
    this.mail.forgetSince(sinceMs);
    this.#checkEvents();
    for (const { commands, pings } of this.actors) {
      commands.excuseSince(sinceMs);
      this.#eventOrder.excuse(pings.at(-1) ?? []);
    }
  }

  /** After a power cut, the zones may give an era a name that a lost one had. */
  #eraOf(regions: readonly RegionState[], player: EntityId): string | undefined {
    const era = eraOf(regions, player);
    return era && `${era}, after ${this.#powerCuts} power cuts`;
  }

  #missingEvents(): string[] {
    const { regions } = this.cluster;
    return this.actors.flatMap(({ account, player, pings }) => {
      const era = this.#eraOf(regions, player?.core.replica?.entity ?? 0);
      return this.#eventOrder.faultsOf(pings.at(-1) ?? [], era).map((fault) => `${account} ${fault}`);
    });
  }

  #checkEvents(): void {
    for (const { account, pings } of this.actors)
      this.report(...pings.flatMap((login) => this.#eventOrder.faultsOf(login)).map((fault) => `${account} ${fault}`));
  }
}
