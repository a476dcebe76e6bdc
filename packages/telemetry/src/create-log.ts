import { pino, stdSerializers, stdTimeFunctions } from 'pino';
import { writeLogLine, type Log, type LogOutput } from './log.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export type LogLevel = (typeof LOG_LEVELS)[number];

export interface LogOptions {
  /** Appears in each line as `service`. */
  readonly name: string;
  readonly level?: LogLevel;
  readonly output?: LogOutput;
}

export interface AdjustableLog extends Log {
  level: string;
}

/** JSON lines, or readable ones on a terminal. Bytes, and fields named like a secret, are never written. */
export function createLog({ name, level = 'info', output = process.stderr }: LogOptions): AdjustableLog {
  return pino(
    {
      level,
      base: { service: name, pid: process.pid },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }), log: (fields) => scrub(fields) as Record<string, unknown> },
      // Scrubbing has serialized it already.
      serializers: { err: (err: unknown) => err },
    },
    {
      write(line): void {
        writeLogLine(output, line.trimEnd());
      },
    },
  );
}

const SECRET_NAME = /(key|token|secret|pass|password|authorization)$/i;

/** Also what ends a cycle. */
const MAX_DEPTH = 5;

/** A copy of a log field that is safe to write. Keys and tokens are bytes, so bytes are hidden under any name. */
export function scrub(value: unknown, depth = 0): unknown {
  try {
    return copy(value, depth);
  } catch {
    // A getter has thrown, or the serializer could not tag a frozen error. Logging a fault must not be another.
    return value instanceof Error ? { type: value.name, message: value.message, stack: value.stack } : '[unreadable]';
  }
}

function copy(value: unknown, depth: number): unknown {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`;
  if (depth === MAX_DEPTH) return '[nested]';
  if (Array.isArray(value)) return value.map((item) => scrub(item, depth + 1));
  const fields = Object.entries(value instanceof Error ? stdSerializers.err(value) : value);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, SECRET_NAME.test(name) ? '[hidden]' : scrub(field, depth + 1)]),
  );
}
