// Turns the bytes of a user's file into text. Nothing guesses at an encoding: a wrong guess would turn a name or a path
// into another one in silence.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** What bytes that are not UTF-8 decode to, and what UTF-16 without a byte-order mark is full of. */
const UNDECODED = /[\0\ufffd]/;

/** Decodes UTF-8, or the UTF-16 that a byte-order mark announces. The text has no mark, and its lines end in LF. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
}

/**
 * Returns the text, or throws if some of it could not be decoded. The error names the line and does not show it, as it
 * may hold a secret. Blank out a file's comments first, since a stray byte does no harm there. `form` says what the
 * file must hold, where a binary file may have been given in its place.
 */
export function checkDecoded(text: string, form?: string): string {
  const at = text.search(UNDECODED);
  if (at < 0) return text;
  throw new Error(`line ${lineAt(text, at)} is not UTF-8 text; save the file as UTF-8${form ? ` (${form})` : ''}`);
}

/** The line of an index into a text, counted from 1. */
export function lineAt(text: string, index: number): number {
  return text.slice(0, index).split('\n').length;
}
