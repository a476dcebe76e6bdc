/** Virtual time, in steps of a millisecond. Calls that are due together run in the order that they were made. */
export class Scheduler {
  nowMs = 0;
  readonly #due = new Map<number, (() => void)[]>();

  /** Runs `call` in a later step, never in this one. */
  after(delayMs: number, call: () => void): void {
    const dueMs = this.nowMs + Math.max(1, Math.ceil(delayMs));
    const calls = this.#due.get(dueMs);
    if (calls) calls.push(call);
    else this.#due.set(dueMs, [call]);
  }

  step(): void {
    const calls = this.#due.get(++this.nowMs) ?? [];
    this.#due.delete(this.nowMs);
    for (const call of calls) call();
  }
}
