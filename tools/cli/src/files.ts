import { access, chmod, constants, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorCode, errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';
import { CST, Lexer } from 'yaml';
import { UsageError } from './errors.ts';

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

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?<=^|[\s,{[])(?:\/\/.*|\/\*[^]*?\*\/)/g;

/** Reads a YAML or JSON file as text that a YAML parser takes, line for line. `what` names it in an error. */
export async function readYamlText(file: string, what: string): Promise<string> {
  const text = await readTextFile(file, what, (raw) => withoutYamlComments(plainYaml(raw))).catch((error: unknown) => {
    throw new UsageError(errorMessage(error));
  });
  // A file that failed to be written must not pass for one with no thresholds.
  if (text.trim() === '') throw new UsageError(`${file} is empty; put settings or a comment in it`);
  return text;
}

function plainYaml(text: string): string {
  // Text that is copied from a web page may have no-break spaces where YAML needs plain ones.
  return withoutJsonComments(text.replace(/^[ \u00a0-]+|:\u00a0/gm, (gap) => gap.replaceAll('\u00a0', ' ')));
}

/** Editors allow comments in JSON settings, and YAML would take them for text. Errors keep their line and column. */
function withoutJsonComments(text: string): string {
  const bare = text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : found.replace(/./g, ' ')));
  return bare.trimStart().startsWith('{') ? bare : text;
}

/** Leaves the `#` of each comment, and the lines where they were. Only YAML's lexer can tell a comment from a `#` in a value. */
function withoutYamlComments(text: string): string {
  const marks: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];
  const tokens = [...new Lexer().lex(text)];
  const isComment = (index: number): boolean => tokens[index].startsWith('#') && tokens[index - 1] !== CST.SCALAR;
  return tokens.map((token, index) => (isComment(index) ? '#' : marks.includes(token) ? '' : token)).join('');
}

/** Writes a file that the user asked for, and any folders on the way to it. */
export function writeResultFile(path: string, contents: string | Uint8Array, mode?: number): Promise<void> {
  return inFolderOf(path, async () => {
    // A file that exists would keep the mode that it has. A device or a pipe must.
    if (mode !== undefined && (await stat(path).catch(() => undefined))?.isFile()) await chmod(path, mode);
    await writeFile(path, contents, { mode });
  });
}

/** Throws if such a file could not be written. It makes the folders, and leaves the file as it is. */
export function checkResultFile(path: string): Promise<void> {
  return inFolderOf(path, async () => {
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isDirectory()) throw new Error('it is a folder');
    await access(stats ? path : dirname(path), constants.W_OK);
  });
}

async function inFolderOf(path: string, use: () => Promise<void>): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await use();
  } catch (error) {
    throw new Error(`cannot write ${path}: ${fileProblem(error)}`, { cause: error });
  }
}
