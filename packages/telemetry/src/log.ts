export type LogFields = Readonly<Record<string, unknown>>;

/** Text from users goes in a field, never in the message. An error goes in the field `err`. */
export interface Log {
  debug(fields: LogFields, message: string): void;
  info(fields: LogFields, message: string): void;
  warn(fields: LogFields, message: string): void;
  error(fields: LogFields, message: string): void;
}

/** Where log lines go, such as `process.stderr`. */
export interface LogOutput {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Whatever could move a cursor, break a line or reverse its text. */
const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** The escapes are JSON's, so a line of JSON keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Writes one line of a JSON log: as it is, or made readable on a terminal. Any other line passes as plain text. */
export function writeLogLine(output: LogOutput, line: string): void {
  const lines = (output.isTTY === true ? readable(line) : undefined) ?? [line];
  output.write(`${lines.map(escapeControls).join('\n')}\n`);
}

function readable(line: string): string[] | undefined {
  const { time, level, service, msg, err, ...fields } = parseObject(line);
  if (typeof time !== 'string' || typeof level !== 'string' || typeof msg !== 'string') return undefined;
  delete fields.pid;
  const stack = typeof err === 'object' && err !== null && 'stack' in err ? String(err.stack).split('\n') : [];
  if (err !== undefined && stack.length === 0) fields.err = err;

  const clock = new Date(time).toTimeString().slice(0, 'HH:MM:SS'.length);
  const pairs = Object.entries(fields).map(([name, value]) => ` ${name}=${readableValue(value)}`);
  const head = `${clock} ${level.toUpperCase().padEnd(5)} ${String(service)}: ${msg}${pairs.join('')}`;
  return [head, ...stack.map((frame) => `    ${frame}`)];
}

function readableValue(value: unknown): string {
  return typeof value === 'string' && /^[^\s"=]+$/.test(value) ? value : JSON.stringify(value);
}

function parseObject(line: string): Record<string, unknown> {
  try {
    return { ...(JSON.parse(line) as object) };
  } catch {
    return {};
  }
}

/** The text of whatever was thrown. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system or library error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
