import { readFile, stat } from 'node:fs/promises';
import { errorCode, errorMessage } from '@fraynet/telemetry';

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

/** Reads a small file in whichever encoding an editor or a shell saved it. `what` names it in an error. */
export async function readTextFile(path: string, what: string): Promise<string> {
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES} bytes`);
    return decodeText(await readFile(path));
  } catch (error) {
    throw new Error(`cannot read the ${what} ${path}: ${fileProblem(error)}`, { cause: error });
  }
}

/** The text has no byte-order mark, and its lines end in LF. */
export function decodeText(bytes: Uint8Array): string {
  // These files start with ASCII, so UTF-16 shows by a zero byte even without its mark.
  let encoding = 'utf-8';
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) encoding = 'utf-16le';
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0) encoding = 'utf-16be';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // Unless it streams, Node 20 decodes this as Latin-1, which has no € and no curly quotes.
    text = new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
  return text.replace(/\r\n?/g, '\n');
}
