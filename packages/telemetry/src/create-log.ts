// A process's log: pino's JSON lines, with secrets hidden, and made readable when they go to a terminal.
import { createRequire } from 'node:module';
import type * as Pino from 'pino';
import { escapeControls, type Log, type LogLevel, type LogOutput } from './log.ts';

/** Loaded at the first use, so that a program which writes no log, such as a client, does not carry it. */
const loadPino = (): typeof Pino => createRequire(import.meta.url)('pino') as typeof Pino;

interface LogOptions {
  /** Appears in each line as `service`. */
  readonly name: string;
  readonly level?: LogLevel;
  readonly output?: LogOutput;
}

/** JSON lines, or readable ones on a terminal. Bytes, and fields named like a secret, are never written. */
export function createLog({ name, level = 'info', output = process.stderr }: LogOptions): Log & { level: string } {
  const { pino, stdTimeFunctions } = loadPino();
  return pino(
    {
      level,
      base: { service: name, pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }), log: (fields) => scrub(fields) as Record<string, unknown> },
      // Scrubbing has serialized it already.
      serializers: { err: (err: unknown) => err },
    },
    { write: (line) => writeLogLine(output, line.trimEnd()) },
  );
}

const SECRET_NAME = /(key|token|secret|pass|password|authorization)$/i;

/** How deep a field is copied. This also ends an object that refers to itself. */
const MAX_DEPTH = 5;

/** A copy of a log field that is safe to write. Keys and tokens are bytes, so bytes are hidden under any name. */
function scrub(value: unknown, depth = 0): unknown {
  try {
    return copy(value, depth);
  } catch {
    // A getter has thrown, or the serializer could not tag a frozen error. Logging an error must not throw another.
    return value instanceof Error ? { type: value.name, message: value.message, stack: value.stack } : '[unreadable]';
  }
}

function copy(value: unknown, depth: number): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (depth === MAX_DEPTH) return '[nested]';
  if (Array.isArray(value)) return value.map((item) => scrub(item, depth + 1));
  const fields = Object.entries(value instanceof Error ? loadPino().stdSerializers.err(value) : value);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, SECRET_NAME.test(name) ? '[hidden]' : scrub(field, depth + 1)]),
  );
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
