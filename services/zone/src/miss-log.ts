import type { Log } from '@fraynet/telemetry';
import type { RegionState } from './region/region-state.ts';
import type { Session } from './region/sessions/sessions.ts';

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
