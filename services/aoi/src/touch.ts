const WORDS_PER_LINE = 16;

/** Reads a word in each cache line of a range, and returns something that depends on them all. */
export function touch(words: Int32Array, from: number, to: number): number {
  if (to <= from) return 0;
  let bits = words[to - 1];
  for (let at = from; at < to; at += WORDS_PER_LINE) bits |= words[at];
  return bits;
}
