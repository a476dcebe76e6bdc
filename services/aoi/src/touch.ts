const WORDS_PER_LINE = 16;

/** Reads one word in each cache line of a range, and returns something that depends on them all. */
export function touch(words: Int32Array, from: number, to: number): number {
  let bits = 0;
  for (let at = from, end = Math.min(to, words.length); at < end; at += WORDS_PER_LINE) bits |= words[at];
  return bits & 1;
}
