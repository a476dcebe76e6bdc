import { createContext, runInContext } from 'node:vm';

/** No run comes near these. They turn a hang and a runaway allocation into failures that name their seed. */
const HANG_MS = 100_000;
const MAX_GROWTH_BYTES = 256 * 1024 * 1024;
/** A test stops after this many seeds have failed. */
const MAX_FAILURES = 10;

const watched = createContext({});

function wholeVariable(name: string): number {
  const value = Number(process.env[name] || 1);
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw new RangeError(`${name} is ${JSON.stringify(process.env[name])}; it must be a whole number above 0`);
}

/** The seeds to try, of which an ordinary test run takes `usual`. */
export function fuzzSeeds(usual: number): number[] {
  const first = wholeVariable('FRAYNET_FUZZ_SEED');
  return Array.from({ length: usual * wholeVariable('FRAYNET_FUZZ_RUNS') }, (_, i) => first + i);
}

/** Throws if `run` hangs, which a test's own timeout could not end, or if it leaves far more in buffers than before. */
export function bounded<Result>(run: () => Result): Result {
  const beforeBytes = process.memoryUsage().arrayBuffers;
  watched.run = run;
  const result = runInContext('run()', watched, { timeout: HANG_MS, displayErrors: false }) as Result;
  const grownBytes = process.memoryUsage().arrayBuffers - beforeBytes;
  if (grownBytes > MAX_GROWTH_BYTES) throw new Error(`buffers grew by ${grownBytes} bytes`);
  return result;
}

/** For runs too short to be a test each. Gives the outcomes that were seen, so that a test can tell that it got far. */
export function forSeeds<Outcome>(usual: number, run: (seed: number) => Outcome): Set<Outcome> {
  const outcomes = new Set<Outcome>();
  const failures: Error[] = [];
  for (const seed of fuzzSeeds(usual)) {
    try {
      outcomes.add(bounded(() => run(seed)));
    } catch (cause) {
      failures.push(new Error(`it fails with FRAYNET_FUZZ_SEED=${seed}: ${String(cause)}`, { cause }));
      if (failures.length === MAX_FAILURES) break;
    }
  }
  if (failures.length > 0) throw new AggregateError(failures);
  return outcomes;
}

/** Undefined if `read` throws the error by which it refuses bad input. Any other error is a failure. */
export function resultOrRefusal<Result>(
  Refusal: new (message: string) => Error,
  read: () => Result,
): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
