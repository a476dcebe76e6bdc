// A misfit is a stored value that its field cannot hold in this build, or a stored name that this build lacks.
import { EACH_ITEM, fromJson, isBlank, type Field, type Misfit, type OnMisfit } from '@fraynet/schema';
import type { LogFields } from '@fraynet/telemetry';

const MAX_VALUE_CHARACTERS = 200;
const MAX_NAMED = 16;
const WIDEN_OR_CONVERT = 'widen the field again, or add a migration that converts it';

/** Something that is stored cannot be read by this build without harm. It is left as it is. */
export class MisfitError extends Error {
  override readonly name = 'MisfitError';
  readonly field: string;
  /** As JSON, cut short if it is long. */
  readonly value: string;
  readonly remedy: string;
  /** Its owner's other fields that do not fit. */
  readonly others: readonly MisfitError[];
  /** Whose it is, as far as the reader knows. */
  owner: { readonly entity?: number; readonly account?: string } = {};

  constructor(misfit: Misfit, remedy = WIDEN_OR_CONVERT, others: readonly MisfitError[] = []) {
    super(misfitText(misfit));
    const json = JSON.stringify(misfit.value ?? null);
    this.field = misfit.path;
    this.value = json.length > MAX_VALUE_CHARACTERS ? `${json.slice(0, MAX_VALUE_CHARACTERS)}…` : json;
    this.remedy = remedy;
    this.others = others;
  }

  get logFields(): LogFields {
    const { field, value, message: reason, remedy } = this;
    const also = this.others.length > 0 && { also: this.others.map(({ message }) => message).join('; ') };
    return { ...this.owner, field, value, reason, ...also, remedy };
  }
}

/** Undefined if `read` throws `MisfitError`. */
export function unlessMisfit<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof MisfitError) return undefined;
    throw error;
  }
}

/**
 * Runs `read`, which passes its argument on to `Field.fit`. A name that this build lacks is carried along, and is given
 * to `onCarried`. Any other misfit throws `MisfitError` in the end, so that all of an entity's are named at once.
 */
export function refusingMisfits<Result>(
  read: (onMisfit: OnMisfit) => Result,
  onCarried?: (path: string) => void,
): Result {
  const found = new Map<string, Misfit>();
  const result = read((misfit) => {
    const path = withoutIndexes(misfit.path);
    if (misfit.problem === undefined) onCarried?.(path);
    else if (!found.has(path) && found.size < MAX_NAMED) found.set(path, misfit);
  });
  if (found.size === 0) return result;
  const [first, ...rest] = found.values();
  const others = rest.map((misfit) => new MisfitError(misfit));
  throw new MisfitError(first, WIDEN_OR_CONVERT, others);
}

/**
 * Reads the data of an effect, a task or a transfer, which another build may have made. A handler is not run on a part of
 * it, since the rest may be goods: if a value does not fit, or a field that this build lacks is in use, that is returned.
 */
export function readMessage(field: Field | undefined, json: unknown, path: string): { data: unknown; misfit?: Misfit } {
  let misfit: Misfit | undefined;
  const data = fromJson(field, json, path, (found) => {
    if (found.problem !== undefined) misfit = found;
    else if (!isBlank(found.value)) misfit ??= found;
  });
  return { data, misfit };
}

export function misfitText({ path, problem }: Misfit): string {
  return `${path} ${problem ?? 'is not in this version of the game'}`;
}

/** The path of a field, from that of one of its values. */
export function withoutIndexes(path: string): string {
  return path.replaceAll(/\[\d+\]/g, EACH_ITEM);
}
