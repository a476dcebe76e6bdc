import type { ReplayPort } from '@fraynet/replay';
import type { EntityId } from '@fraynet/schema';
import { SYNC_MS, VirtualCluster } from '@fraynet/testing';
import type { RegionState } from '@fraynet/zone';
import { LEVELS, Nemesis, type Level } from '../nemesis.ts';
import type { SeedResult } from '../seed-result.ts';
import { economyOf, type Economy } from './economy.ts';
import {
  noBellIsHeardTwice,
  nothingIsInTwoPlaces,
  nothingIsLost,
  queuesAreBounded,
  worldIsWhole,
} from './invariants.ts';
import { Letters } from './letters.ts';
import { MailService } from './mail-service.ts';
import type { Market, MarketHooks } from './market-game.ts';
import { marketServer } from './market-server.ts';
import { PLANNED_ERROR } from './throwing.ts';
import { Trader } from './trader.ts';
import { WireWatch } from './wire-watch.ts';
import { eraOf } from './zone-internals.ts';

const TRADERS = 8;
const FAULTS_MS = 30_000;
/** Between checks, which is less than a tick. */
const STEP_MS = 30;
/** Long enough for every timeout that a fault can have started. */
const SETTLE_MS = 60_000;
const REST_MS = 3000;
/** The market would take more than the second. */
const BUDGETS_KBIT = [256, 48];
/** Ten times a poor crystal's. */
const DRIFT = 0.0005;
export const THROW_SHARE = 0.1;

/** These are for tests. */
export interface MarketOptions {
  /** Default true. Links delay, lose and reorder a little all the same. */
  readonly hasFaults?: boolean;
  /** Default `THROW_SHARE`. */
  readonly throwShare?: number;
  /** Shorten a run: how long the traders trade, and the most that the world then gets to come right. */
  readonly tradingMs?: number;
  readonly settleMs?: number;
  /** Plants a bug in the game. */
  readonly alter?: (economy: Economy) => Economy;
  /** Plants a bug in the cluster, or adds a fault. */
  readonly tamper?: (cluster: VirtualCluster<Market>, run: MarketParts) => void;
  readonly replays?: ReplayPort;
}

export interface MarketParts {
  readonly traders: readonly Trader[];
  readonly mail: MailService;
  readonly nemesis: Nemesis<Market>;
}

export interface MarketResult extends SeedResult {
  /** The mules stand still from this tick on, which a replay's game must know. */
  readonly closingTick: number;
}

/** Plays the market on a whole cluster, under faults that the seed chooses. */
export function runSeed(seed: number, options: MarketOptions = {}): MarketResult {
  const run = new MarketRun(seed, options);
  options.tamper?.(run.cluster, run);
  try {
    run.play(options);
  } catch (error) {
    run.report(`a core threw ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);
  }
  return run.judge();
}

class MarketRun implements MarketParts {
  readonly cluster: VirtualCluster<Market>;
  readonly traders: Trader[];
  readonly mail: MailService;
  readonly nemesis: Nemesis<Market>;
  readonly #hasFaults: boolean;
  readonly #seed: number;
  readonly #level: Level;
  readonly #watch: WireWatch;
  readonly #letters = new Letters();
  readonly #violations: string[] = [];
  readonly #bells: string[] = [];
  /** Those from before everyone had joined. */
  #earlyBells = 0;
  #closingTick = Infinity;
  #newestTick = 0;
  #powerCuts = 0;

  constructor(seed: number, { hasFaults = true, throwShare = THROW_SHARE, alter, replays }: MarketOptions) {
    const budgetKbit = BUDGETS_KBIT[seed % BUDGETS_KBIT.length];
    const hooks: MarketHooks = {
      throwShare,
      isOpen: (tick) => {
        this.#newestTick = Math.max(this.#newestTick, tick);
        return tick < this.#closingTick;
      },
      onViolation: this.report,
      onBell: (bell) => this.#bells.push(bell),
      onLetter: (letter, player) => {
        const ticking = cluster.zones.flatMap(({ core }) => core.states).filter(({ time }) => time.isRunning);
        this.#letters.noteSent(letter, this.#eraOf(ticking, player) ?? '');
      },
    };
    const cluster = new VirtualCluster({
      server: marketServer(hooks, alter?.(economyOf(hooks))),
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
    this.traders = Array.from({ length: TRADERS }, (_, index) => new Trader(cluster, index, this.report));
    this.#seed = seed;
    this.#level = LEVELS[seed % LEVELS.length];
    this.#hasFaults = hasFaults;
    this.mail = new MailService(cluster.scheduler, cluster.random, this.report);
    this.nemesis = new Nemesis(cluster, this.traders, this.#level, (sinceMs) => this.#notePowerCut(sinceMs));
    this.#watch = watch;

    cluster.onSeal = (batch, isFromGateway) => watch.noteDatagrams(batch, isFromGateway, cluster.nowMs);
    cluster.onSealed = (batch) => {
      for (let row = 0; row < batch.count; row++) watch.noteBytes(batch.datagram(row));
    };
    cluster.bus.onPublish = (bytes) => watch.noteBytes(bytes);
    cluster.store.onWrite = (key) => watch.noteBytes(cluster.store.entries.get(key)?.value ?? new Uint8Array(0));
  }

  readonly report = (...found: readonly string[]): void => {
    for (const what of found) this.#violations.push(`${(this.cluster.nowMs / 1000).toFixed(2)} s: ${what}`);
  };

  /** Stops at the first violation. */
  play({ tradingMs = FAULTS_MS, settleMs = SETTLE_MS }: MarketOptions): void {
    const { cluster, traders } = this;
    const whatIsWrong = (): string[] => [...worldIsWhole(cluster, traders, this.mail), ...this.#missingLetters()];
    this.#playUntil(cluster.nowMs + 2000);
    this.#earlyBells = this.#bells.length;
    this.#playUntil(cluster.nowMs + tradingMs, () => (this.#hasFaults && this.nemesis.update(), false));
    for (const trader of traders) trader.isActive = false;
    this.#closingTick = this.#newestTick + 1;
    this.#playUntil(this.nemesis.endMs);
    this.#playUntil(cluster.nowMs + REST_MS);
    this.#playUntil(cluster.nowMs + settleMs, () => whatIsWrong().length === 0);
    if (this.#violations.length === 0) this.report(...whatIsWrong());
  }

  judge(): MarketResult {
    const { cluster, traders, report } = this;
    const level = this.#level;
    if (level === 'deploys' && this.#powerCuts === 0 && this.#violations.length === 0)
      report(...nothingIsLost(cluster, traders, this.#bells.slice(this.#earlyBells)));
    report(...noBellIsHeardTwice(traders, this.#bells));
    if (this.#violations.length === 0) this.#checkLetters();
    for (const { account, drops } of level === 'storm' || this.#powerCuts > 0 ? [] : traders)
      report(...drops.map((why) => `${account} was dropped: ${why}`));
    for (const { process, message, fields } of cluster.logLines.filter((line) => line.level === 'error')) {
      const cause = String(fields.err ?? fields.reason);
      if (!cause.includes(PLANNED_ERROR)) report(`${process} logged "${message}": ${cause}`);
    }

    const { counters } = cluster;
    const sum = (count: (trader: Trader) => number): number => traders.reduce((total, one) => total + count(one), 0);
    const counts = {
      handoffs: counters.total('handoffs'),
      takeovers: counters.total('takeovers'),
      moves: counters.total('regions_released'),
      resumes: counters.total('resumes'),
      'power cuts': this.#powerCuts,
      'handler errors': counters.total('handler_errors'),
      'answered commands': sum(({ commands }) => commands.count('answered')),
      'unknown outcomes': sum(({ commands }) => commands.count('outcome-unknown')),
      purchases: sum(({ successes }) => successes.get('buy') ?? 0),
      gifts: sum(({ successes }) => successes.get('give') ?? 0),
      payments: sum(({ successes }) => successes.get('pay') ?? 0),
      'pick-ups': sum(({ successes }) => successes.get('pickUp') ?? 0),
      tasks: this.mail.runCount,
      letters: sum(({ letters }) => letters.flat().length),
    };
    return {
      seed: this.#seed,
      level,
      violations: this.#violations,
      story: this.nemesis.story,
      digest: this.#watch.digest,
      closingTick: this.#closingTick,
      virtualSeconds: cluster.nowMs / 1000,
      counts,
    };
  }

  /** The store has lost its writes from `sinceMs` on, so what was promised since then need not hold. */
  #notePowerCut(sinceMs: number): void {
    this.#powerCuts++;
    this.mail.forgetSince(sinceMs);
    this.#checkLetters();
    for (const { commands, letters } of this.traders) {
      commands.excuseSince(sinceMs);
      this.#letters.excuse(letters.at(-1) ?? []);
    }
  }

  /** After a power cut, the zones may give an era a name that a lost one had. */
  #eraOf(regions: readonly RegionState[], player: EntityId): string | undefined {
    const era = eraOf(regions, player);
    return era && `${era}, after ${this.#powerCuts} power cuts`;
  }

  #missingLetters(): string[] {
    const { regions } = this.cluster;
    return this.traders.flatMap(({ account, player, letters }) => {
      const era = this.#eraOf(regions, player?.core.replica?.entity ?? 0);
      return this.#letters.faultsOf(letters.at(-1) ?? [], era).map((fault) => `${account} ${fault}`);
    });
  }

  #checkLetters(): void {
    for (const { account, letters } of this.traders)
      this.report(...letters.flatMap((login) => this.#letters.faultsOf(login)).map((fault) => `${account} ${fault}`));
  }

  #playUntil(untilMs: number, isDone: () => boolean = () => false): void {
    const { cluster } = this;
    while (cluster.nowMs < untilMs && this.#violations.length === 0 && !isDone()) {
      for (const trader of this.traders) trader.update();
      cluster.run(STEP_MS);
      if (cluster.nowMs % 1000 < STEP_MS) this.#checkLetters();
      const { regions } = cluster;
      this.report(...nothingIsInTwoPlaces(regions), ...queuesAreBounded(cluster, regions));
    }
  }
}
