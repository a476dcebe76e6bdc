import { checkNumber, DefinitionError, isRecord, type Vec3 } from '@fraynet/schema';

/** The most samples along a side of a heightmap, which then takes 64 MiB. */
const MAX_SAMPLES = 4097;
export const MAX_BOXES = 100_000;
/** No coordinate or size is larger. */
export const MAX_METRES = 1e6;

/** A map, or a file of one, cannot be used. */
export class MapError extends Error {
  override readonly name = 'MapError';
}

/** Runs `build`, in which the schema's checks of options then throw a `MapError` too. */
export function withMapErrors<Result>(build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    throw error instanceof DefinitionError ? new MapError(error.message) : error;
  }
}

export function checkMetres(what: string, value: unknown, min = -MAX_METRES): number {
  // Adding zero turns -0 into 0, so that equal maps have equal hashes.
  return checkNumber(what, value, min, MAX_METRES) + 0;
}

/** Other keys are allowed, so that a game engine's own vector will do. */
export function checkVector(what: string, value: unknown, min?: number): Vec3 {
  if (!isRecord(value)) throw new MapError(`${what} must be an object with x, y and z`);
  const { x, y, z } = value;
  return {
    x: checkMetres(`${what}.x`, x, min),
    y: checkMetres(`${what}.y`, y, min),
    z: checkMetres(`${what}.z`, z, min),
  };
}

export function checkSamples(what: string, columns: number, rows: number): void {
  if (Math.min(columns, rows) >= 2 && Math.max(columns, rows) <= MAX_SAMPLES) return;
  const remedy = Math.min(columns, rows) < 2 ? '' : '; export it at a lower resolution';
  throw new MapError(`${what} is ${columns} by ${rows} samples, and a side must have 2 to ${MAX_SAMPLES}${remedy}`);
}

/** How many of `count` samples make a row: as given, or as in a square. */
export function columnsOf(what: string, count: number, given: number | undefined): number {
  const columns = given === undefined ? Math.sqrt(count) : checkNumber('columns', given, 2, MAX_SAMPLES);
  if (given === undefined && !Number.isInteger(columns)) {
    const remedy = 'it is cut short, has a header, or needs `columns`';
    throw new MapError(`${what} has the wrong length: ${count} samples make no square; ${remedy}`);
  }
  if (!Number.isInteger(columns) || (count > 0 && count % columns !== 0))
    throw new MapError(`${what} has the wrong length: ${count} samples make no whole rows of ${columns} columns`);
  checkSamples(what, columns, count / (columns || 1));
  return columns;
}
