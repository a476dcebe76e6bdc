const isWhole = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;

/** The fields of bus.proto and store.proto that hold anything but a whole number from 0 to 2^53 - 1. */
const EXCEPTIONS = new Map<string, (value: number) => boolean>([
  ['sentMs', Number.isFinite],
  ['sentUnixMs', Number.isFinite],
  ['tickTime', Number.isFinite],
  ['load', Number.isFinite],
  ['fanOutClearTick', Number.isFinite],
  ['visibleTo', Number.isInteger],
  // In a checkpoint of version 1, a departure that had yet to be posted.
  ['position', (value) => isWhole(value) || value === Infinity],
]);

/**
 * Describes the first number in a decoded message that no writer could have meant. Ticks and ids travel as doubles, and
 * one NaN among them would stick in every maximum and fail every comparison from then on.
 */
export function unsoundNumberIn(message: object): string | undefined {
  for (const name of Object.keys(message)) {
    const found = unsound(name, (message as Record<string, unknown>)[name]);
    if (found !== undefined) return found;
  }
  return undefined;
}

function unsound(name: string, value: unknown): string | undefined {
  if (typeof value === 'number')
    return isWhole(value) || EXCEPTIONS.get(name)?.(value) ? undefined : `${name} holds ${value}`;
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return undefined;
  if (!Array.isArray(value)) return unsoundNumberIn(value);
  for (const item of value) {
    const found = unsound(name, item);
    if (found !== undefined) return found;
  }
  return undefined;
}
