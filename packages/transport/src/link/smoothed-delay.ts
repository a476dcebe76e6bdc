/** A delay's running mean and mean deviation, with the gains that TCP uses for its round trip. */
export class SmoothedDelay {
  meanMs = 0;
  deviationMs = 0;
  #measured = false;

  /** The first sample replaces `guessMs`. */
  constructor(guessMs: number) {
    this.meanMs = guessMs;
    this.deviationMs = guessMs / 2;
  }

  add(sampleMs: number): void {
    if (this.#measured) {
      this.deviationMs += (Math.abs(sampleMs - this.meanMs) - this.deviationMs) / 4;
      this.meanMs += (sampleMs - this.meanMs) / 8;
    } else {
      this.#measured = true;
      this.meanMs = sampleMs;
      this.deviationMs = sampleMs / 4;
    }
  }
}
