import { pino, stdTimeFunctions } from 'pino';
import { writeLogLine, type LogOutput } from './log-line.ts';
import type { Log } from './log.ts';
import { scrub } from './scrub.ts';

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
