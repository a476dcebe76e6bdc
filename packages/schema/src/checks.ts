// Checks of a game's definition. Types catch most mistakes in it, but a game may be written in JavaScript.
import { DefinitionError, shown } from './errors.ts';

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether JSON says nothing, as most fields' defaults do. */
export function isBlank(json: unknown): boolean {
  return typeof json === 'object' && json !== null ? Object.values(json).every(isBlank) : !json;
}

export function checkRecord(what: string, value: unknown): asserts value is Readonly<Record<string, unknown>> {
  if (!isRecord(value)) throw new DefinitionError(`${what} must be an object, not ${shown(value)}`);
}

/** Refuses unknown keys, since a misspelt option would otherwise be ignored in silence. */
export function checkKeys(what: string, value: unknown, known: readonly string[]): void {
  checkRecord(what, value);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const hint = known.length > 0 ? `it takes ${known.join(', ')}` : 'it takes none';
  throw new DefinitionError(`${what} has an unknown key ${shown(unknown)}; ${hint}`);
}

/** Names become properties. Assigning to the first of these would replace an object's prototype, and views use the rest. */
const RESERVED_NAMES = ['__proto__', '__row__', '__first__', '__others__'];

export function checkName(what: string, name: string): void {
  if (RESERVED_NAMES.includes(name)) throw new DefinitionError(`${what}: nothing can be named ${name}; rename it`);
}

export function checkNumber(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw new DefinitionError(`${what} must be a number from ${min} to ${max}, not ${shown(value)}`);
}

export function checkInteger(what: string, value: unknown, min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw new DefinitionError(`${what} must be a whole number from ${min} to ${max}, not ${shown(value)}`);
}

export function checkChoice<Choice extends string | boolean>(
  what: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new DefinitionError(`${what} must be one of ${choices.map(shown).join(', ')}, not ${shown(value)}`);
}

export function checkFunction(what: string, value: unknown): void {
  if (typeof value !== 'function') throw new DefinitionError(`${what} must be a function, not ${shown(value)}`);
}

export function checkFits(what: string, bits: number, maxBytes: number, advice: string): void {
  const bytes = Math.ceil(bits / 8);
  if (bytes > maxBytes)
    throw new DefinitionError(`${what} can need ${bytes} bytes, and the most is ${maxBytes}; ${advice}`);
}
