// The rounds of `fraynet bench --virtual`: the real cores in this process, with no sockets and no NATS.
import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { VirtualBots } from '@fraynet/bots';
import { layoutOf, type Game } from '@fraynet/schema';
import { VirtualCluster, type VirtualProcess } from '@fraynet/testing';
import { BenchCluster } from '../harness/bench-cluster.ts';
import { sum } from '../harness/figures.ts';
import { liveBytes } from '../harness/probe-protocol.ts';
import { buildRelease } from '../harness/release.ts';
import { gameOf } from './live-rounds.ts';
import type { BenchReport, ProcessFigures, Round, SideFigures, SideRound } from './report.ts';
import { VIRTUAL_BASELINES, type Plan, type SideName, type Workload } from './workload.ts';

/** Sides take turns this often, so that a change in the machine's speed meets them all. */
const TURN_MS = 200;
/** As often as real bots wake. */
const WAKE_MS = 3;
/** Long enough for the zones to share the regions. */
const BALANCE_MS = 20_000;
/** This only ends a run of the release that hangs. */
const RELEASE_LIMIT_MS = 3_600_000;

type VirtualWorkload = Pick<Plan, 'server' | 'scenario'> &
  Pick<Workload, 'players' | 'each' | 'seconds' | 'warmUpSeconds' | 'budgetKbit'>;

/** Each side joins once. Its rounds are stretches of one run, and the bots' figures cover them all. */
export async function measureVirtually({ workload, server, scenario, signal, ...plan }: Plan): Promise<Round[]> {
  const playAll = async (play: () => boolean): Promise<void> => {
    while (play()) {
      await nextTurn();
      if (signal.aborted) throw new Error('stopped before the benchmark was complete');
    }
  };

  const release = plan.against.includes('release') ? await buildRelease() : undefined;
  const sides: { name: SideName; players: number; run: VirtualRun; work: ReturnType<VirtualRun['takeWork']>[] }[] = [];
  for (const name of ['fraynet', ...plan.against.filter((one) => one !== 'release')] as const) {
    const changes = name === 'tenth' || name === 'one-each' ? VIRTUAL_BASELINES[name](workload) : {};
    const own = { ...workload, server, scenario, seconds: plan.rounds * workload.seconds, ...changes };
    const run = new VirtualRun(own);
    sides.push({ name, players: own.players, run, work: [] });
    plan.tell(`joins and warm-up, ${name}`);
    await playAll(() => run.warmUp(TURN_MS));
  }
  for (let number = 1; number <= plan.rounds; number++) {
    let leftMs = 1000 * workload.seconds;
    plan.tell(`round ${number} of ${plan.rounds}`);
    await playAll(() => {
      for (const { run } of sides) run.play(Math.min(leftMs, TURN_MS));
      return (leftMs -= TURN_MS) > 0;
    });
    for (const { run, work } of sides) work.push(run.takeWork());
  }

  const rounds = Array.from({ length: plan.rounds }, () => new Map<SideName, SideRound>());
  for (const { name, players, run, work } of sides) {
    const clients = run.finish();
    const heldBytes = liveBytes();
    run.close();
    const figures = { tickMs: {}, clients, kbPerPlayer: (heldBytes - liveBytes()) / players / 1000 };
    const stayed = clients.connected - clients.dropped;
    const failure = stayed < players ? `${stayed} of ${players} bots joined and stayed` : undefined;
    rounds.forEach((round, i) => round.set(name, { figures: { ...work[i], ...figures }, warnings: [], failure }));
  }
  if (release === undefined) return rounds;
  plan.tell('joins, warm-up and every round, release');
  const { sides: theirs, failures } = await measureRelease(workload, plan.rounds, release, signal);
  const failure = failures.at(0);
  return rounds.map((round, i) => round.set('release', { figures: theirs.fraynet.rounds[i], warnings: [], failure }));
}

/** Two builds cannot share a process, so the release runs its own `bench --virtual`. */
function measureRelease(workload: Workload, rounds: number, build: string, signal: AbortSignal): Promise<BenchReport> {
  return BenchCluster.run({ build, signal }, async (cluster) => {
    const { scenario, players, seconds, warmUpSeconds, each, budgetKbit, isNear, restingNpcs: npcs } = workload;
    const json = cluster.write('report.json', '');
    const game = workload.game === undefined ? {} : { game: gameOf(workload, build) };
    const settings = {
      players,
      rounds,
      seconds,
      'warm-up': warmUpSeconds,
      each,
      'budget-kbit': budgetKbit,
      npcs,
      json,
    };
    const flags = Object.entries({ ...settings, ...game }).map(([name, value]) => `--${name}=${String(value)}`);
    const run = cluster.spawn('release', ['bench', scenario, '--virtual', ...(isNear ? ['--near'] : []), ...flags]);
    await cluster.until('the release', () => run.ending !== undefined, RELEASE_LIMIT_MS);
    const text = readFileSync(json, 'utf8');
    if (text === '') throw new Error(run.causeOfEnd);
    return JSON.parse(text) as BenchReport;
  });
}

/** A load test of the real cores in virtual time. All but its CPU times are the same in every run. */
export class VirtualRun {
  #servers: VirtualCluster<Game> | undefined;
  readonly #workload: VirtualWorkload;
  readonly #cpuUs = new Map<VirtualProcess, number>();
  #takenMs = 0;
  /** How much it has been asked to play and has not, as it plays whole wakes. */
  #owedMs = 0;
  #bots: VirtualBots | undefined;

  constructor(workload: VirtualWorkload) {
    const { server, players, each, budgetKbit } = workload;
    const counts = { gateways: each, zones: each, aois: each };
    const limits = { budgetKbit, maxConnections: 2 * players };
    const cluster = new VirtualCluster({ server, ...counts, ...limits, checksInvariants: false });
    const { regions } = layoutOf(server.game);
    const mostEach = Math.ceil(regions.count / each);
    cluster.runUntil(
      () => cluster.isWhole && cluster.zones.every(({ core }) => core.states.length <= mostEach),
      BALANCE_MS,
    );
    this.#bots = new VirtualBots({
      ...workload,
      game: server.game,
      count: players,
      seed: 1,
      gateways: cluster.gatewayAddresses,
      cipher: cluster.cipher,
      log: cluster.logOf('bots'),
      mint: (account, gateways, data) => cluster.mint(account, gateways, data),
    });
    this.#servers = cluster;
    this.#workload = workload;
    for (const service of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) {
      this.#cpuUs.set(service, 0);
      service.aroundWork = (work) => {
        const before = process.cpuUsage();
        work();
        const { user, system } = process.cpuUsage(before);
        this.#cpuUs.set(service, (this.#cpuUs.get(service) ?? 0) + user + system);
      };
    }
    cluster.onGatewaySend = (batch, gateway) => this.#bots?.carry(batch, gateway);
  }

  /** Lets the bots join and warm up for a while. Returns false once they have. */
  warmUp(forMs: number): boolean {
    const isWarming = (): boolean => this.#bots?.phase === 'joining' || this.#bots?.phase === 'warming';
    for (const endMs = this.#cluster.nowMs + forMs; isWarming() && this.#cluster.nowMs < endMs;) this.#wake();
    if (!isWarming()) this.takeWork();
    return isWarming();
  }

  play(forMs: number): void {
    for (this.#owedMs += forMs; this.#owedMs > 0; this.#owedMs -= WAKE_MS) this.#wake();
  }

  /** What each service has spent on a tick since the last call, or the warm-up. */
  takeWork(): Pick<SideFigures, 'cpuUs' | 'processes'> {
    const { players, server } = this.#workload;
    const seconds = (this.#cluster.nowMs - this.#takenMs) / 1000;
    const ticks = seconds * server.game.tickHz;
    this.#takenMs = this.#cluster.nowMs;
    const cpuUs = sum([...this.#cpuUs.values()]) / ticks / players;
    const processes: Record<string, ProcessFigures> = {};
    for (const [service, spentUs] of this.#cpuUs) {
      const { id, heard } = service;
      const bus = { messagesIn: heard.messages / ticks, bytesIn: heard.bytes / ticks };
      processes[id] = { cpuUs: spentUs / ticks / players, cpuCores: spentUs / 1e6 / seconds, bus };
      this.#cpuUs.set(service, (heard.messages = heard.bytes = 0));
    }
    return { cpuUs, processes };
  }

  /** Lets go of the bots, after which it holds only the servers' memory. */
  finish(): ReturnType<VirtualBots['figures']> {
    while (this.#bots?.phase === 'measuring') this.#wake();
    const figures = this.#bots?.figures();
    if (!figures) throw new Error('the run has finished before');
    this.#bots = undefined;
    return figures;
  }

  /** Lets go of the servers too. */
  close(): void {
    this.#servers = undefined;
    this.#cpuUs.clear();
  }

  get #cluster(): VirtualCluster<Game> {
    if (!this.#servers) throw new Error('the run is closed');
    return this.#servers;
  }

  #wake(): void {
    const cluster = this.#cluster;
    this.#bots?.step(cluster.nowMs);
    this.#bots?.uplinks.forEach((uplink, index) => {
      const gateway = cluster.gateways[index];
      if (!uplink.isEmpty)
        gateway.deliver(() => uplink.drain((batch) => gateway.core.receiveDatagrams(batch, gateway.nowMs)));
    });
    cluster.run(WAKE_MS);
  }
}
