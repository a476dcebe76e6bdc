/** Work that yields wherever it may be put aside for a while. */
export type Sliced<Result> = Generator<undefined, Result>;

export function atOnce<Result>(work: Sliced<Result>): Result {
  for (;;) {
    const next = work.next();
    if (next.done) return next.value;
  }
}
