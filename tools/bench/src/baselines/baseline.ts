// What the baselines that are not Fraynet share. Each is a server and a process of clients, both started by main.ts.
import { setTimeout as sleep } from 'node:timers/promises';
import { runLoop } from '@fraynet/cluster/adapters';
import type { ClientFigures } from '../battle/report.ts';
import type { Workload } from '../battle/workload.ts';
import { quantile } from '../harness/figures.ts';

/** IPv4 and UDP, as the bots count them. */
export const UDP_HEADER_BYTES = 28;
export const LOOPBACK = '127.0.0.1';
/** These two are the same as for Fraynet's bots. */
const WAKE_MS = 3;
const MAX_BUSY_RATIO = 0.9;

export interface BaselinePlan extends Workload {
  readonly name: 'floor' | 'colyseus';
  readonly sendHz: number;
  /** The mean UDP payload that Fraynet sent. */
  readonly datagramBytes: number;
}

export interface BaselineResult {
  readonly figures: ClientFigures;
  readonly warnings: readonly string[];
}

/** Writes a line of the log, which the benchmark reads. */
export function tell(msg: string, fields: object = {}): Promise<unknown> {
  return new Promise((resolve) =>
    process.stderr.write(`${JSON.stringify({ level: 'info', msg, ...fields })}\n`, resolve),
  );
}

/** Paces the clients of a baseline, and counts what they receive. */
export class BaselineCrowd {
  readonly #plan: BaselinePlan;
  readonly #states: Float64Array;
  readonly #wireBytes: Float64Array;
  readonly #inputs: Float64Array;

  constructor(plan: BaselinePlan) {
    this.#plan = plan;
    this.#states = new Float64Array(plan.players);
    this.#wireBytes = new Float64Array(plan.players);
    this.#inputs = new Float64Array(plan.players);
  }

  noteMessage(player: number, wireBytes: number, isState: boolean): void {
    this.#wireBytes[player] += wireBytes;
    if (isState) this.#states[player]++;
  }

  /**
   * Gives each player a turn on every tick, spread evenly over it. Turns that are over a tick late are skipped.
   * `takeTurn` returns whether it sent an input.
   */
  pace(takeTurn: (player: number) => boolean, afterTurns: (nowMs: number) => void): void {
    const { players, sendHz } = this.#plan;
    const startMs = performance.now();
    let turn = 0;
    runLoop((nowMs) => {
      const due = Math.floor(((nowMs - startMs) * sendHz * players) / 1000);
      for (turn = Math.max(turn, due - players); turn < due; turn++) {
        if (takeTurn(turn % players)) this.#inputs[turn % players]++;
      }
      afterTurns(nowMs);
      return nowMs + WAKE_MS;
    });
  }

  /** Waits out the warm-up and the measured time. */
  async measure(onStart?: () => void): Promise<BaselineResult> {
    await sleep(1000 * this.#plan.warmUpSeconds);
    for (const counts of [this.#states, this.#wireBytes, this.#inputs]) counts.fill(0);
    onStart?.();
    const [startMs, startUse] = [performance.now(), performance.eventLoopUtilization()];
    void tell('measuring');
    await sleep(1000 * this.#plan.seconds);

    const seconds = (performance.now() - startMs) / 1000;
    const rate = (counts: Float64Array, share: number, unit = 1): number =>
      quantile([...counts], share) / unit / seconds;
    const figures = {
      seconds,
      snapshotHz: { p50: rate(this.#states, 0.5), min: rate(this.#states, 0) },
      inputHz: { p50: rate(this.#inputs, 0.5), min: rate(this.#inputs, 0) },
      kbitDown: { p50: rate(this.#wireBytes, 0.5, 1000 / 8), max: rate(this.#wireBytes, 1, 1000 / 8) },
    };
    const busyRatio = performance.eventLoopUtilization(startUse).utilization;
    const warning = `The clients were a bottleneck: busy for ${Math.round(100 * busyRatio)}% of the time.`;
    return { figures, warnings: busyRatio > MAX_BUSY_RATIO ? [warning] : [] };
  }
}
