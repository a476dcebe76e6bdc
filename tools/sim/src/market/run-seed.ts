import type { ReplayPort } from '@fraynet/zone';
import { LEVELS, Nemesis, type Level } from '../nemesis.ts';
import type { SeedResult } from '../seed-result.ts';
import { VirtualCluster } from '../virtual-cluster.ts';
import {
  eraOf,
  noBellIsHeardTwice,
  nothingIsLost,
  oneWriterEach,
  queuesAreBounded,
  storedGoldIsConserved,
  worldIsWhole,
} from './invariants.ts';
import { Letters } from './letters.ts';
import { marketServer, type Market } from './market-game.ts';
import { Trader } from './trader.ts';
import { WireWatch } from './wire-watch.ts';

const TRADERS = 8;
const FAULTS_MS = 30_000;
/** Between checks. A handoff takes a tick. */
const STEP_MS = 30;
/** Long enough for every timeout that a fault can have started. */
const SETTLE_MS = 60_000;
const REST_MS = 3000;
/** The market would take more than the second. */
const BUDGETS_KBIT = [256, 48];
/** Ten times a poor crystal's. */
const DRIFT = 0.0005;

export interface MarketResult extends SeedResult {
  /** The mules stand still from this tick on, which a replay's game must know. */
  readonly closingTick: number;
}

/** Plays the market on a whole cluster, under faults that the seed chooses. `tamper` lets a test plant a bug. */
export function runSeed(
  seed: number,
  tamper?: (cluster: VirtualCluster<Market>, traders: readonly Trader[]) => void,
  replays?: ReplayPort,
): MarketResult {
  const run = new MarketRun(seed, replays);
  tamper?.(run.cluster, run.traders);
  try {
    run.play();
  } catch (error) {
    run.report(`a core threw ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);
  }
  return run.judge();
}

class MarketRun {
  readonly cluster: VirtualCluster<Market>;
  readonly traders: Trader[];
  readonly #seed: number;
  readonly #level: Level;
  readonly #nemesis: Nemesis<Market>;
  readonly #watch: WireWatch;
  readonly #letters = new Letters();
  readonly #violations: string[] = [];
  readonly #bells: string[] = [];
  /** Those from before everyone had joined. */
  #earlyBells = 0;
  #closingTick = Infinity;
  #newestTick = 0;

  constructor(seed: number, replays: ReplayPort | undefined) {
    const budgetKbit = BUDGETS_KBIT[seed % BUDGETS_KBIT.length];
    const server = marketServer({
      isOpen: (tick) => {
        this.#newestTick = Math.max(this.#newestTick, tick);
        return tick < this.#closingTick;
      },
      onViolation: this.report,
      onBell: (bell) => this.#bells.push(bell),
      onLetter: (letter, player) => {
        const ticking = cluster.zones.flatMap(({ core }) => core.states).filter(({ time }) => time.isRunning);
        this.#letters.noteSent(letter, eraOf(ticking, player) ?? '');
      },
    });
    const processes = { gateways: 2, zones: 3, aois: 2 };
    const cluster = new VirtualCluster({ server, seed, ...processes, budgetKbit, drift: DRIFT, replays });
    const watch = new WireWatch(budgetKbit, this.report);
    this.cluster = cluster;
    this.traders = Array.from({ length: TRADERS }, (_, index) => new Trader(cluster, index, this.report));
    this.#seed = seed;
    this.#level = LEVELS[seed % LEVELS.length];
    this.#nemesis = new Nemesis(cluster, this.traders, this.#level);
    this.#watch = watch;

    cluster.onSeal = (batch, isFromGateway) => watch.noteDatagrams(batch, isFromGateway, cluster.nowMs);
    cluster.onSealed = (batch) => {
      for (let row = 0; row < batch.count; row++) watch.noteBytes(batch.datagram(row));
    };
    cluster.bus.onPublish = (bytes) => watch.noteBytes(bytes);
    cluster.store.onWrite = (key) => {
      watch.noteBytes(cluster.store.entries.get(key)?.value ?? new Uint8Array(0));
      if (key.startsWith('players/')) this.report(...storedGoldIsConserved(cluster, this.traders));
    };
  }

  readonly report = (...found: readonly string[]): void => {
    for (const what of found) this.#violations.push(`${(this.cluster.nowMs / 1000).toFixed(2)} s: ${what}`);
  };

  /** Stops at the first violation. */
  play(): void {
    const { cluster, traders } = this;
    const whatIsWrong = (): string[] => worldIsWhole(cluster, traders, this.#letters);
    this.#playUntil(cluster.nowMs + 2000);
    this.#earlyBells = this.#bells.length;
    this.#playUntil(cluster.nowMs + FAULTS_MS, () => (this.#nemesis.update(), false));
    for (const trader of traders) trader.isActive = false;
    this.#closingTick = this.#newestTick + 1;
    this.#playUntil(this.#nemesis.endMs);
    this.#playUntil(cluster.nowMs + REST_MS);
    this.#playUntil(cluster.nowMs + SETTLE_MS, () => whatIsWrong().length === 0);
    if (this.#violations.length === 0) this.report(...whatIsWrong());
  }

  judge(): MarketResult {
    const { cluster, traders, report } = this;
    const level = this.#level;
    if (level === 'deploys' && this.#violations.length === 0)
      report(...nothingIsLost(cluster, traders, this.#bells.slice(this.#earlyBells)));
    report(...noBellIsHeardTwice(traders, this.#bells));
    if (this.#violations.length === 0) this.#checkLetters();
    for (const { account, drops } of level === 'storm' ? [] : traders)
      report(...drops.map((why) => `${account} was dropped: ${why}`));
    for (const { process, message, fields } of cluster.logLines.filter((line) => line.level === 'error'))
      report(`${process} logged "${message}": ${String(fields.err ?? fields.reason)}`);

    const { counters } = cluster;
    const sum = (count: (trader: Trader) => number): number => traders.reduce((total, one) => total + count(one), 0);
    const counts = {
      handoffs: counters.total('handoffs'),
      takeovers: counters.total('takeovers'),
      moves: counters.total('regions_released'),
      resumes: counters.total('resumes'),
      purchases: sum(({ purchases }) => purchases.confirmed),
      gifts: sum(({ gifts }) => gifts),
      letters: sum(({ letters }) => letters.flat().length),
    };
    return {
      seed: this.#seed,
      level,
      violations: this.#violations,
      story: this.#nemesis.story,
      digest: this.#watch.digest,
      closingTick: this.#closingTick,
      virtualSeconds: cluster.nowMs / 1000,
      counts,
    };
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
      this.report(...oneWriterEach(cluster), ...queuesAreBounded(cluster));
    }
  }
}
