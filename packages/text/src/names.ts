/** The candidate that `word` is most likely a slip for, if any is near enough. */
export function closest(word: string, candidates: readonly string[]): string | undefined {
  const ranked = candidates.map((candidate) => ({ candidate, edits: editDistance(word, candidate) }));
  const best = ranked.sort((a, b) => a.edits - b.edits).at(0);
  if (best !== undefined && best.edits <= Math.max(2, word.length / 3)) return best.candidate;
  return candidates.find((candidate) => candidate.startsWith(word) || word.startsWith(candidate));
}

function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const edits = [row + 1];
    for (let column = 0; column < to.length; column++) {
      edits.push(Math.min(above[column] + Number(from[row] !== to[column]), above[column + 1] + 1, edits[column] + 1));
    }
    above = edits;
  }
  return above[to.length];
}

/** A key of a configuration file, in the form in which http-port, http_port and httpPort are the same. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}
