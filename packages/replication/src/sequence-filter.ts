/** Which of a session's numbered messages have arrived, in whatever order. */
export class SequenceFilter {
  /** Every message below this has arrived. */
  contiguous = 0;
  /** Those that have arrived beyond a gap. The owner bounds it, by refusing messages that are too far ahead. */
  readonly ahead = new Set<number>();

  has(sequence: number): boolean {
    return sequence < this.contiguous || this.ahead.has(sequence);
  }

  /** Takes every message below `sequence` to have arrived, and none from there on. */
  restartAt(sequence: number): void {
    this.contiguous = sequence;
    this.ahead.clear();
  }

  /** Records a message, and returns false if it had arrived before. */
  admit(sequence: number): boolean {
    if (this.has(sequence)) return false;
    if (sequence > this.contiguous) this.ahead.add(sequence);
    else
      do this.contiguous++;
      while (this.ahead.delete(this.contiguous));
    return true;
  }
}
