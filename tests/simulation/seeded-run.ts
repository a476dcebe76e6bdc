import type { Game } from '@fraynet/schema';
import type { VirtualCluster } from '@fraynet/testing';
import type { Actor } from './actor.ts';
import type { Level, Nemesis } from './nemesis.ts';

/** The time between two checks, which is less than a tick. */
const STEP_MS = 30;
/** By this time every actor has joined. */
const JOIN_MS = 2000;

export interface SeedResult {
  readonly seed: number;
  readonly level: Level;
  /** Empty if every invariant held. */
  readonly violations: readonly string[];
  /** The faults, with their times. */
  readonly story: readonly string[];
  /** A hash of the traffic and the stored values, which is the same in every run of a seed. */
  readonly digest: string;
  readonly virtualSeconds: number;
  /** What happened how often, by name. */
  readonly counts: Readonly<Record<string, number>>;
}

/** How long each part of a run takes. */
export interface Course {
  readonly playMs: number;
  readonly hasFaults: boolean;
  /** The least and the most that the cluster gets to come right, once the faults are over. */
  readonly restMs: number;
  readonly settleMs: number;
}

/**
 * One run of a game under faults. The actors join, and then play while the nemesis does harm. Then they stand still,
 * and the cluster must come right. The run stops at the first violation of an invariant.
 */
export abstract class SeededRun<G extends Game> {
  abstract readonly cluster: VirtualCluster<G>;
  abstract readonly actors: readonly Actor<G>[];
  abstract readonly nemesis: Nemesis<G>;
  protected readonly violations: string[] = [];

  readonly report = (...found: readonly string[]): void => {
    for (const what of found) this.violations.push(`${(this.cluster.nowMs / 1000).toFixed(2)} s: ${what}`);
  };

  play({ playMs, hasFaults, restMs, settleMs }: Course): void {
    const { cluster, nemesis } = this;
    try {
      this.#playUntil(cluster.nowMs + JOIN_MS);
      this.onJoined?.();
      this.#playUntil(cluster.nowMs + playMs, () => (hasFaults && nemesis.update(), false));
      for (const actor of this.actors) actor.isActive = false;
      this.onStill?.();
      this.#playUntil(nemesis.endMs);
      this.#playUntil(cluster.nowMs + restMs);
      this.#playUntil(cluster.nowMs + settleMs, () => this.wrongAtRest().length === 0);
      if (this.violations.length === 0) this.report(...this.wrongAtRest());
    } catch (error) {
      this.report(`a core threw ${error instanceof Error ? (error.stack ?? error.message) : String(error)}`);
    }
  }

  /** What is not yet as it must be once the faults are over, in words. */
  protected abstract wrongAtRest(): string[];
  protected onJoined?(): void;
  protected onStill?(): void;
  protected afterStep?(stepMs: number): void;

  /** Any error in the log is a violation too, unless its cause is planned. */
  protected result(digest: string, counts: SeedResult['counts'], plannedError?: string): Omit<SeedResult, 'seed'> {
    const { cluster, nemesis, violations } = this;
    for (const { process, message, fields } of cluster.logLines.filter((line) => line.level === 'error')) {
      const cause = String(fields.err ?? fields.reason);
      if (!plannedError || !cause.includes(plannedError)) this.report(`${process} logged "${message}": ${cause}`);
    }
    const { level, story } = nemesis;
    return { level, violations, story, digest, virtualSeconds: cluster.nowMs / 1000, counts };
  }

  #playUntil(untilMs: number, isDone: () => boolean = () => false): void {
    while (this.cluster.nowMs < untilMs && this.violations.length === 0 && !isDone()) {
      for (const actor of this.actors) actor.update();
      this.cluster.run(STEP_MS);
      this.afterStep?.(STEP_MS);
    }
  }
}
