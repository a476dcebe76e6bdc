import type { ReplayPort } from '@fraynet/zone';
import { VirtualCluster } from '../virtual-cluster.ts';
import { noBellIsHeardTwice, nothingIsLost, oneWriterEach, storedGoldIsConserved, worldIsWhole } from './invariants.ts';
import { marketServer, type Market } from './market-game.ts';
import { LEVELS, Nemesis, type Level } from './nemesis.ts';
import { Trader } from './trader.ts';

const TRADERS = 8;
const FAULTS_MS = 30_000;
/** Between checks. A handoff takes a tick. */
const STEP_MS = 20;
/** Long enough for every timeout that a fault can have started. */
const SETTLE_MS = 60_000;
const REST_MS = 4000;

export interface SeedResult {
  readonly seed: number;
  readonly level: Level;
  /** Empty if every invariant held. */
  readonly violations: readonly string[];
  /** The faults, with their times. */
  readonly story: readonly string[];
  /** The mules stand still from this tick on, which a replay's game must know. */
  readonly closingTick: number;
  readonly virtualSeconds: number;
  readonly counts: Readonly<Record<'handoffs' | 'takeovers' | 'moves' | 'resumes' | 'purchases' | 'gifts', number>>;
}

/** Plays the market on a whole cluster, under faults that the seed chooses. `tamper` lets a test plant a bug. */
export function runSeed(
  seed: number,
  tamper?: (cluster: VirtualCluster<Market>) => void,
  replays?: ReplayPort,
): SeedResult {
  const level = LEVELS[seed % LEVELS.length];
  const violations: string[] = [];
  const bells: string[] = [];
  /** Those from before everyone had joined. */
  let earlyBells = 0;
  let closingTick = Infinity;
  let newestTick = 0;
  const server = marketServer({
    isOpen(tick) {
      newestTick = Math.max(newestTick, tick);
      return tick < closingTick;
    },
    onViolation: (what) => report([what]),
    onBell: (bell) => bells.push(bell),
  });
  const cluster = new VirtualCluster({ server, seed, gateways: 2, zones: 3, aois: 2, replays });
  const traders = Array.from({ length: TRADERS }, (_, index) => new Trader(cluster, `trader-${index}`));
  const nemesis = new Nemesis(cluster, traders, level);

  function report(found: readonly string[]): void {
    violations.push(...found.map((what) => `${(cluster.nowMs / 1000).toFixed(2)} s: ${what}`));
  }

  function play(untilMs: number, isDone: () => boolean = () => false): void {
    while (cluster.nowMs < untilMs && violations.length === 0 && !isDone()) {
      for (const trader of traders) trader.update();
      cluster.run(STEP_MS);
      report(oneWriterEach(cluster));
    }
  }

  cluster.store.onWrite = (key) => report(key.startsWith('players/') ? storedGoldIsConserved(cluster, traders) : []);
  tamper?.(cluster);
  try {
    play(cluster.nowMs + 2000);
    earlyBells = bells.length;
    play(cluster.nowMs + FAULTS_MS, () => (nemesis.update(), false));
    for (const trader of traders) trader.isActive = false;
    closingTick = newestTick + 1;
    play(nemesis.endMs);
    play(cluster.nowMs + REST_MS);
    play(cluster.nowMs + SETTLE_MS, () => worldIsWhole(cluster, traders).length === 0);
    if (violations.length === 0) report(worldIsWhole(cluster, traders));
  } catch (error) {
    report([`a core threw ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`]);
  }
  if (level === 'deploys' && violations.length === 0) report(nothingIsLost(cluster, traders, bells.slice(earlyBells)));
  report(noBellIsHeardTwice(traders, bells));
  if (level !== 'storm')
    report(traders.flatMap(({ account, drops }) => drops.map((why) => `${account} was dropped: ${why}`)));
  const errors = cluster.logLines.filter((line) => line.level === 'error');
  report(
    errors.map(
      ({ process, message, fields }) => `${process} logged "${message}": ${String(fields.err ?? fields.reason)}`,
    ),
  );

  const { counters } = cluster;
  const counts = {
    handoffs: counters.total('handoffs'),
    takeovers: counters.total('takeovers'),
    moves: counters.total('regions_released'),
    resumes: counters.total('resumes'),
    purchases: traders.reduce((sum, { purchases }) => sum + purchases.confirmed, 0),
    gifts: traders.reduce((sum, { gifts }) => sum + gifts, 0),
  };
  return { seed, level, violations, story: nemesis.story, closingTick, virtualSeconds: cluster.nowMs / 1000, counts };
}
