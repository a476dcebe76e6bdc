import { createHash } from 'node:crypto';

/** A key is part of a subject, and the server drops a connection whose protocol line passes 4 KiB. */
const MAX_KEY_LENGTH = 512;

/**
 * Maps any text to a key of its own that JetStream accepts, and that holds no wildcard. Plain keys stay readable in
 * `nats kv`. Stored data depends on this mapping, so it cannot change.
 */
export function kvKey(text: string): string {
  if (text === '') return '=';
  const escaped = text.replace(/[^\w-]/g, (unit) => `=${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return escaped.length <= MAX_KEY_LENGTH ? escaped : `sha256/${createHash('sha256').update(escaped).digest('hex')}`;
}
