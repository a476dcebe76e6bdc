import { fromJson, isBlank, type Field, type Misfit } from '@fraynet/schema';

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
