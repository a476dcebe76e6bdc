export interface Sample {
  readonly seconds: number;
  readonly value: number;
}

/** So that each third has a middle one. */
const LEAST_SAMPLES = 9;

/**
 * The medians of the first and the last third of the samples after a warm-up, which a spike does not move. Undefined
 * if there are too few.
 */
export function levelsAfter(
  samples: readonly Sample[],
  warmUpSeconds: number,
): { early: number; late: number } | undefined {
  const values = samples.filter(({ seconds }) => seconds >= warmUpSeconds).map(({ value }) => value);
  if (values.length < LEAST_SAMPLES) return undefined;
  const third = Math.floor(values.length / 3);
  return { early: median(values.slice(0, third)), late: median(values.slice(-third)) };
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
