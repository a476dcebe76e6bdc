import { ReplayError, type ReplayFile } from '@fraynet/replay';
import type { Difference } from './difference.ts';
import { Playhead } from './playhead.ts';
import type { ReplayContext } from './rerun.ts';

export interface Verdict {
  readonly file: ReplayFile;
  /** How many ticks came to their checksums. */
  ticks: number;
  /** Whether the region ran on from the file before, and did not start from this one's keyframe. */
  ranOn: boolean;
  difference?: Difference;
  /** Why it could not be played, or not to its end. It goes on from the file's name. */
  problem?: string;
}

/** By region, then as they were recorded. */
export function inOrder(files: readonly ReplayFile[]): ReplayFile[] {
  const keysOf = ({ head, firstTick }: ReplayFile): number[] => [head?.region ?? 0, head?.epoch ?? 0, firstTick];
  return files.toSorted((a, b) => {
    const keys = keysOf(b);
    return keysOf(a).reduce((order, key, i) => (order === 0 ? key - keys[i] : order), 0);
  });
}

/** Plays each file up to its first difference. It yields each tick's verdict so far, and returns them all. */
export function* verify(files: readonly ReplayFile[], context: ReplayContext): Generator<Verdict, Verdict[]> {
  const verdicts: Verdict[] = [];
  let last: Playhead | undefined;
  for (const file of inOrder(files)) {
    const verdict: Verdict = { file, ticks: 0, ranOn: false };
    verdicts.push(verdict);
    const onward = last?.into(file);
    last = undefined;
    if (!file.head) continue;
    try {
      const playhead = onward ?? Playhead.before(file, -Infinity, context);
      verdict.ranOn = onward !== undefined;
      while (playhead.step() && !playhead.rerun.difference) {
        verdict.ticks++;
        yield verdict;
      }
      verdict.difference = playhead.rerun.difference;
      if (verdict.difference) continue;
      if (file.damage) throw file.damage;
      last = playhead;
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      verdict.problem = error.message;
    }
  }
  return verdicts;
}
