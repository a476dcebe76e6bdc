// How a command fails. Any error ends it with its message on one line, and with exit code 1 unless it is a UsageError.
import { errorCode, errorMessage } from '@fraynet/telemetry';

/** The command was called wrongly, as opposed to having failed. It ends with exit code 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** Runs a check of what the user typed. What it throws becomes a UsageError, with `prefix` before its message. */
export function asUsage<T>(check: () => T, prefix = ''): T {
  try {
    return check();
  } catch (cause) {
    throw new UsageError(prefix + errorMessage(cause), { cause });
  }
}

const PROBLEMS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
  EEXIST: 'it exists already',
};

/** Why a file could not be used, without the system call and the path that Node's message repeats. */
export function fileProblem(error: unknown): string {
  return PROBLEMS[errorCode(error) ?? ''] ?? errorMessage(error);
}

/** Does `work`. If that fails, the error says `cannot DOING: why`. */
export async function attempt<T>(doing: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`cannot ${doing}: ${fileProblem(cause)}`, { cause });
  }
}
