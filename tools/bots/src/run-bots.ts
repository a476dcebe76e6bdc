import { randomBytes } from 'node:crypto';
import { errorMessage, runLoop } from '@fraynet/platform';
import type { Game } from '@fraynet/schema';
import { checkPrivateKey, checkWhole, mintToken, type Address, type PacketBatch } from '@fraynet/transport';
import type { BotScenario } from '@fraynet/world';
import { BotNetwork, type NetworkOptions } from './bot-network.ts';
import { takePulse } from './pulse.ts';
import type { BotReport } from './report.ts';
import { planRoster } from './roster.ts';
import { RunPhases, type BotProgress } from './run-phases.ts';
import { Swarm } from './swarm.ts';

/** Arrival times are no finer than this, and each wake costs a few system calls. */
const WAKE_MS = 3;
const PROGRESS_MS = 500;
/** After a stall this long, the event loop gets a turn to read sockets before anything may time out. */
const LONG_STALL_MS = 1000;
/** Each bot has a port of its own. */
const MAX_BOTS = 65_535;

export interface BotOptions extends NetworkOptions {
  readonly game: Game;
  readonly scenario: BotScenario;
  readonly gateways: readonly Address[];
  readonly privateKey: Uint8Array;
  /** The measured time. With Infinity, the run lasts until `signal` ends it or no bot is left. */
  readonly seconds: number;
  /** Ends the run early, with a report of the time so far. */
  readonly signal?: AbortSignal;
  /** Called when the phase changes, and twice a second. */
  readonly onProgress?: (progress: BotProgress) => void;
}

/** Runs a load test. Bots that fail or are dropped show in the report; it rejects if the game's own code throws. */
export async function runBots(options: BotOptions): Promise<BotReport> {
  checkOptions(options);
  const { game, scenario, privateKey, protocolId, seed, log, udp } = options;
  if (udp.fallbackReason !== undefined)
    log.warn({ reason: udp.fallbackReason }, 'the bots use node:dgram, which costs more CPU');
  const network = new BotNetwork(options);
  try {
    const seats = planRoster(options.count, options.gateways);
    const sockets = await network.bindFor(seats.map(({ gateways }) => gateways[0]));
    const mint = (addresses: readonly Address[]): Uint8Array =>
      mintToken({
        privateKey,
        protocolId,
        addresses,
        nowUnixSeconds: Date.now() / 1000,
        account: `bot-${randomBytes(8).toString('hex')}`,
        data: scenario.tokenData,
        random: randomBytes,
      });
    const thrown: unknown[] = [];
    const onError = (error: unknown): void => void (thrown[0] ??= error);
    const { cipher, outbox } = network;
    const swarm = new Swarm({ game, scenario, seats, sockets, cipher, outbox, seed, log, mint, onError });
    try {
      return await play(swarm, network, options, thrown);
    } catch (error) {
      throw new Error(`the bots have stopped: ${errorMessage(error)}`, { cause: error });
    } finally {
      network.mendUplink();
      await repeat(() => {
        const haveLeft = swarm.dismiss();
        network.flush();
        return haveLeft ? 'done' : 'idle';
      });
    }
  } finally {
    await network.close();
  }
}

/** Returns the report before any bot leaves, since leaving would give each unanswered command an outcome. */
async function play(swarm: Swarm, network: BotNetwork, options: BotOptions, thrown: unknown[]): Promise<BotReport> {
  const { seconds, signal, onProgress, udp, log } = options;
  const { time } = swarm.measurements;
  const phases = new RunPhases(swarm, seconds);
  // A gateway would take the time that the swarm leaves its sockets unread for a queue in the network.
  let drainedMs = performance.now();
  const receive = (batch: PacketBatch): void => {
    const nowMs = performance.now();
    swarm.receive(batch, nowMs, (nowMs - drainedMs) | 0);
  };
  let shownPhase = phases.phase;
  let shownMs = -Infinity;
  let lastMs = performance.now();
  let hasWaited = false;
  let longestStallMs = 0;
  let recentStallMs = 0;
  let cpuSeconds = 0;

  await repeat(() => {
    const drainingMs = performance.now();
    network.drain(receive);
    drainedMs = drainingMs;
    const nowMs = performance.now();
    if (time.isRunning) recentStallMs = Math.max(recentStallMs, nowMs - lastMs);
    longestStallMs = Math.max(longestStallMs, recentStallMs);
    hasWaited = !hasWaited && nowMs - lastMs > LONG_STALL_MS;
    lastMs = nowMs;
    if (hasWaited) return 'idle';

    const wasMeasuring = time.isRunning;
    const isOver = phases.update(nowMs, signal?.aborted ?? false);
    if (time.isRunning !== wasMeasuring) cpuSeconds = processCpuSeconds() - cpuSeconds;
    swarm.sampleViews(nowMs);
    const isBusy = swarm.update(nowMs);
    network.flush();
    if (thrown.length > 0) throw thrown[0];
    if (phases.phase !== shownPhase || nowMs - shownMs >= PROGRESS_MS) {
      shownPhase = phases.phase;
      shownMs = nowMs;
      onProgress?.(phases.progress(nowMs));
      if (time.isRunning || wasMeasuring)
        log.debug({ pulse: takePulse(swarm, phases.measuredTotals(), recentStallMs, nowMs) }, 'how the bots are');
      recentStallMs = 0;
    }
    if (isOver) return 'done';
    return isBusy ? 'busy' : 'idle';
  });

  const hasMeasured = time.seconds > 0;
  return {
    ...swarm.attendance(),
    ...phases.moves,
    // There are no rooms.
    matched: 0,
    ...swarm.measurements.figures(),
    tester: {
      udp: udp.name,
      cpuCores: hasMeasured ? cpuSeconds / time.seconds : null,
      longestStallMs: hasMeasured ? longestStallMs : null,
      drops: Object.fromEntries(network.counters.drops),
    },
  };
}

/** Calls `step` every few milliseconds, or at once if it is busy, until it is done or throws. */
function repeat(step: () => 'idle' | 'busy' | 'done'): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = runLoop((startMs) => {
      try {
        const state = step();
        if (state !== 'done') return state === 'busy' ? startMs : startMs + WAKE_MS;
        resolve();
      } catch (error) {
        reject(error instanceof Error ? error : new Error(errorMessage(error)));
      }
      stop();
      return Infinity;
    });
  });
}

function processCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function checkOptions({ privateKey, gateways, count, seconds, rttMs, jitterMs, lossRatio }: BotOptions): void {
  checkPrivateKey(privateKey);
  checkWhole('the number of bots', count, 1, MAX_BOTS);
  if (gateways.length === 0) throw new RangeError('the bots need at least one gateway');
  if (!(seconds > 0)) throw new RangeError(`the measured time is ${seconds} s; it must be above 0`);
  if (!(lossRatio >= 0 && lossRatio <= 1)) throw new RangeError(`the loss is ${lossRatio}; it must be from 0 to 1`);
  for (const [name, ms] of Object.entries({ rttMs, jitterMs }))
    if (!(ms >= 0 && ms < Infinity)) throw new RangeError(`${name} is ${ms}; it must be finite, and 0 or more`);
}
