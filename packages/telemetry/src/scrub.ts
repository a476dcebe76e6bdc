import { stdSerializers } from 'pino';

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
