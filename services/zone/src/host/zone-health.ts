import type { Log } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import type { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/sessions/sessions.ts';

/** Lateness is averaged over about this long, so that one garbage collection does not show. */
const SMOOTHING_MS = 500;
/** A level is shown for at least this long. */
const HOLD_MS = 2000;

/** How well a zone keeps up with the timeline. It goes by its own ticks alone, so no player's network can change it. */
export class HostHealth {
  lateMs = 0;
  #worstMs = 0;
  #reviewedMs = -Infinity;
  /** When lateness was last at each of the levels above fine. */
  readonly #reachedMs = [-Infinity, -Infinity];

  /** Takes how long after its time a tick has begun. */
  note(lateMs: number): void {
    this.#worstMs = Math.max(this.#worstMs, lateMs);
  }

  /** Call a few times a second. Returns 0 for fine, 1 for yellow and 2 for red. */
  review({ hostYellowMs, hostRedMs }: Policy, nowMs: number): number {
    this.lateMs += (this.#worstMs - this.lateMs) * Math.min(1, (nowMs - this.#reviewedMs) / SMOOTHING_MS);
    this.#worstMs = 0;
    this.#reviewedMs = nowMs;
    [hostYellowMs, hostRedMs].forEach((limitMs, index) => {
      if (this.lateMs >= limitMs) this.#reachedMs[index] = nowMs;
    });
    return this.#reachedMs.findLastIndex((reachedMs) => nowMs - reachedMs < HOLD_MS) + 1;
  }
}

const LOG_EVERY_MS = 10_000;
/** Of the ticks in that time. */
const BAD_SHARE = 0.05;

/** As no metric names a player, this logs the one whose inputs are most often missing. */
export class MissLog {
  readonly #log: Log;
  readonly #badTicks: number;
  /** Each player's count at the last look. */
  readonly #missed = new WeakMap<Session, number>();
  #dueMs = -Infinity;

  constructor(log: Log, tickMs: number) {
    this.#log = log;
    this.#badTicks = (BAD_SHARE * LOG_EVERY_MS) / tickMs;
  }

  isDue(nowMs: number): boolean {
    return nowMs >= this.#dueMs;
  }

  review(states: readonly RegionState[], nowMs: number): void {
    this.#dueMs = nowMs + LOG_EVERY_MS;
    const worst = { players: 0, account: '', region: 0, missedInputs: 0 };
    for (const { sessions, region } of states) {
      for (const session of sessions.byEntity.values()) {
        const total = sessions.rows.inputs.missed(session.row);
        const missedInputs = total - (this.#missed.get(session) ?? total);
        this.#missed.set(session, total);
        if (missedInputs < this.#badTicks) continue;
        worst.players++;
        if (missedInputs > worst.missedInputs)
          Object.assign(worst, { account: session.login.account, region, missedInputs });
      }
    }
    if (worst.players > 0) this.#log.info(worst, 'players missed many inputs in the last 10 s; this is the worst');
  }
}
