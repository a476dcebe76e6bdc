// How well a zone keeps up with its ticks, and how well its players' inputs keep up with it.
import type { Log } from '@fraynet/telemetry';
import type { Policy } from '@fraynet/transport';
import type { RegionState } from '../region/region-state.ts';
import type { Session } from '../region/sessions/sessions.ts';

/** Lateness is averaged over about this long, so that one garbage collection does not show. */
const SMOOTHING_MS = 500;
/** A level is shown for at least this long. */
const HOLD_MS = 2000;
const LOG_EVERY_MS = 10_000;
/** A player whose inputs were missing in this share of the ticks is logged. */
const BAD_SHARE = 0.05;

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

/** As no metric names a player, this logs the one whose inputs are most often missing. */
export class MissLog {
  /** Each player's count at the last look. */
  readonly #missed = new WeakMap<Session, number>();
  #dueMs = -Infinity;

  review(core: { readonly states: readonly RegionState[]; readonly log: Log }, nowMs: number): void {
    if (nowMs < this.#dueMs) return;
    this.#dueMs = nowMs + LOG_EVERY_MS;
    const worst = { players: 0, account: '', region: 0, missedInputs: 0 };
    for (const { sessions, region, layout } of core.states) {
      for (const session of sessions.byEntity.values()) {
        const total = session.missedInputs;
        const missedInputs = total - (this.#missed.get(session) ?? total);
        this.#missed.set(session, total);
        if (missedInputs < (BAD_SHARE * LOG_EVERY_MS) / layout.tickMs) continue;
        worst.players++;
        if (missedInputs > worst.missedInputs) Object.assign(worst, { account: session.account, region, missedInputs });
      }
    }
    if (worst.players > 0) core.log.info(worst, 'players missed many inputs in the last 10 s; this is the worst');
  }
}
