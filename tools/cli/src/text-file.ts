import { readFile, stat } from 'node:fs/promises';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';

const MAX_FILE_BYTES = 1024 * 1024;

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

/**
 * Reads a small file that a user wrote. `what` names it in an error. A stray byte is an error too, unless it is in a part
 * that `withoutComments` takes out.
 */
export async function readTextFile(
  path: string,
  what: string,
  withoutComments = (text: string): string => text,
): Promise<string> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES} bytes`);
    return checkDecoded(withoutComments(decodeText(await readFile(path))));
  } catch (error) {
    throw new Error(`cannot read the ${what} ${path}: ${fileProblem(error)}`, { cause: error });
  }
}

/** Reads a file of BEGIN and END blocks, such as PEM or NATS credentials. What lies between the blocks is comment. */
export function readBlockFile(path: string, what: string): Promise<string> {
  return readTextFile(path, what, (text) => text.replace(/(-{3}BEGIN[^]*?-{3}END)|\ufffd/g, '$1'));
}
