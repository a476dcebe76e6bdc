import { createHash } from 'node:crypto';

/** A key is part of a subject, and the server drops a connection whose protocol line passes 4 KiB. */
const MAX_KEY_LENGTH = 512;
const HASHED = 'sha256/';

/**
 * Maps any text to a key of its own that JetStream accepts, and that holds no wildcard. Plain keys stay readable in
 * `nats kv`. Stored data depends on this mapping, so it cannot change.
 */
export function kvKey(text: string): string {
  if (text === '') return '=';
  const escaped = text.replace(/[^\w-]/g, (unit) => `=${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return escaped.length <= MAX_KEY_LENGTH ? escaped : HASHED + createHash('sha256').update(escaped).digest('hex');
}

/** Undoes `kvKey`. Undefined for a key that is hashed, or to which no text maps. */
export function textOfKvKey(key: string): string | undefined {
  if (key === '=') return '';
  if (!/^(?:[\w-]|=[0-9a-f]{4})+$/.test(key)) return undefined;
  return key.replace(/=(.{4})/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
}

/** An account has at most 64 bytes, so its key is never long enough to be hashed. */
export function isHashedKey(key: string): boolean {
  return key.startsWith(HASHED);
}
