// Reads the files that a user names, and writes those that a user asks for. Each error names the file and the cause.
import { access, chmod, constants, mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { errorMessage } from '@fraynet/telemetry';
import { checkDecoded, decodeText } from '@fraynet/text';
import { CST, Lexer } from 'yaml';
import { attempt, UsageError } from './errors.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?<=^|[\s,{[])(?:\/\/.*|\/\*[^]*?\*\/)/g;

/**
 * Reads a small file that a user wrote. `what` names it in an error. A stray byte is an error too, unless it is in a part
 * that `withoutComments` takes out, and that error names the `form` that the file must have.
 */
export function readTextFile(
  path: string,
  what: string,
  { maxBytes = MAX_FILE_BYTES, withoutComments = (text: string): string => text, form = '' } = {},
): Promise<string> {
  return attempt(`read the ${what} ${path}`, async () => {
    if ((await stat(path)).size > maxBytes) throw new Error(`it is over ${maxBytes} bytes`);
    return checkDecoded(withoutComments(decodeText(await readFile(path))), form);
  });
}

/** Reads a file of BEGIN and END blocks, such as PEM or NATS credentials. A stray byte between the blocks is dropped. */
export function readBlockFile(path: string, what: string, form?: string): Promise<string> {
  const withoutComments = (text: string): string => text.replace(/(-{3}BEGIN[^]*?-{3}END)|\ufffd/g, '$1');
  return readTextFile(path, what, { withoutComments, form });
}

/** Reads a YAML or JSON file as text that a YAML parser takes, line for line. `what` names it in an error. */
export async function readYamlText(file: string, what: string): Promise<string> {
  const text = await readTextFile(file, what, { withoutComments: plainYaml }).catch((error: unknown) => {
    throw new UsageError(errorMessage(error));
  });
  // An empty file is more likely a write that failed than a wish for every default.
  if (text.trim() === '') throw new UsageError(`${file} is empty; put settings or a comment in it`);
  return text;
}

/** Takes out comments, and what else editors add that a YAML parser would misread. */
function plainYaml(text: string): string {
  // Text that is copied from a web page may have no-break spaces where YAML needs plain ones.
  const spaced = text.replace(/^[ \u00a0-]+|:\u00a0/gm, (gap) => gap.replaceAll('\u00a0', ' '));
  return withoutYamlComments(withoutJsonComments(spaced));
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
  return attempt(`write ${path}`, async () => {
    await mkdir(dirname(path), { recursive: true });
    // Writing to a file that exists does not change its mode. That of a device or a pipe is left alone.
    if (mode !== undefined && (await stat(path).catch(() => undefined))?.isFile()) await chmod(path, mode);
    await writeFile(path, contents, { mode });
  });
}

/** Throws if such a file could not be written. It makes the folders, and leaves the file as it is. */
export function checkResultFile(path: string): Promise<void> {
  return attempt(`write ${path}`, async () => {
    await mkdir(dirname(path), { recursive: true });
    const stats = await stat(path).catch(() => undefined);
    if (stats?.isDirectory()) throw new Error('it is a folder');
    await access(stats ? path : dirname(path), constants.W_OK);
  });
}
