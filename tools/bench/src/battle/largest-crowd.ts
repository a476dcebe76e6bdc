// The search for the largest crowd that a build carries. Each try takes many seconds, so it makes few.

/** Until one size holds and another does not, each try is this many times the last, or that much smaller. */
const STRIDE = 1.12;
/** It stops once the size that holds is this close to one that does not. */
const CLOSE_ENOUGH = 1.07;
const ROUND_TO = 10;

/** Ask for `next`, try that size, and `note` the outcome, until `next` is undefined. */
export class CrowdSearch {
  /** The largest that has held, or 0. */
  largest = 0;
  #failed = Infinity;
  readonly #first: number;

  constructor(first: number) {
    this.#first = first;
  }

  get next(): number | undefined {
    const [held, failed] = [this.largest, this.#failed];
    if (held === 0 && failed === Infinity) return this.#first;
    const guess = held === 0 ? failed / STRIDE : failed === Infinity ? held * STRIDE : Math.sqrt(held * failed);
    const players = ROUND_TO * (failed === Infinity ? Math.ceil(guess / ROUND_TO) : Math.floor(guess / ROUND_TO));
    return failed > held * CLOSE_ENOUGH && players > held ? players : undefined;
  }

  note(players: number, hasHeld: boolean): void {
    if (hasHeld) this.largest = players;
    else this.#failed = players;
  }
}
