/** Visits are counted in this fraction of one. Every small number divides it, so common intervals are kept exactly. */
const VISIT = 5040;
/** What urgent visits have had to wait is made up for, up to this share of a round, and so is what they were ahead by. */
const URGENT_SLACK = 1 / 32;
const MIN_SLACK_VISITS = 2;

/**
 * A round robin over the members of a tier, or over the far tier's chunks: where it has come to, and how many visits are
 * due. Those that it needs in order to keep even a slower pace are urgent.
 */
export class Round {
  /** The index that is visited next. */
  cursor = 0;
  #credit: number;
  #urgentCredit = 0;

  /** With `isAllDue`, its first round goes as fast as the budget allows. */
  constructor(isAllDue = false) {
    this.#credit = isAllDue ? 2 ** 30 : 0;
  }

  /**
   * Call once a send. A round of `count` visits should take `everySends` sends, and at most `stretch` times as long. What
   * the budget has held back stays due, up to one whole round.
   */
  schedule(count: number, everySends: number, stretch: number): void {
    const gain = (count * VISIT) / everySends;
    const slack = Math.max(MIN_SLACK_VISITS, count * URGENT_SLACK) * VISIT;
    this.#credit = Math.min(count * VISIT, this.#credit + Math.ceil(gain)) | 0;
    this.#urgentCredit =
      Math.min(this.#credit, Math.max(-slack, Math.min(slack, this.#urgentCredit)) + gain / stretch) | 0;
  }

  dueVisits(isUrgentOnly: boolean): number {
    return (Math.max(0, isUrgentOnly ? this.#urgentCredit : this.#credit) / VISIT) | 0;
  }

  noteVisits(count: number): void {
    this.cursor += count;
    this.#credit -= count * VISIT;
    this.#urgentCredit -= count * VISIT;
  }
}
