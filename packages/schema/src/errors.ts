/** A game's definition cannot work as written. */
export class DefinitionError extends Error {
  override readonly name = 'DefinitionError';
}

/** Bytes from a peer do not match the game's layout. */
export class MalformedError extends Error {
  override readonly name = 'MalformedError';
}

/** A value does not fit its field. */
export class FieldError extends Error {
  override readonly name = 'FieldError';
  /** The message without its path. */
  readonly problem: string;
  readonly #path: string;

  constructor(problem: string, path = '') {
    super(`${path || 'the value'} ${problem}`);
    this.#path = path;
    this.problem = problem;
  }

  /** Adds `name` to the front of a field error's path. Any other error passes through. */
  static within(name: string, error: unknown): unknown {
    if (!(error instanceof FieldError)) return error;
    const joint = error.#path === '' || error.#path.startsWith('[') ? '' : '.';
    return new FieldError(error.problem, name + joint + error.#path);
  }
}

/** A short rendering of any value, for an error message. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'an array' : 'an object';
  return String(value);
}
