import { RecentMax } from '@fraynet/transport';

/** The worst lag is remembered for one to two of these. */
const PERIOD_MS = 500;

/** How long this process has lately left its socket unread. Its sends were as late, which is no fault of any link. */
export class LagMeter {
  readonly #worstMs = new RecentMax(PERIOD_MS);

  get recentMs(): number {
    return Math.max(0, this.#worstMs.value);
  }

  note(unreadMs: number, nowMs: number): void {
    this.#worstMs.note(Math.ceil(unreadMs), nowMs);
  }
}
