import { errorMessage } from '@fraynet/telemetry';
import { CST, Lexer } from 'yaml';
import { readTextFile } from '../text-file.ts';
import { UsageError } from '../usage-error.ts';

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
