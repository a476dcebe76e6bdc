// Text that people write and read: the bytes of their files, the names that they type, and what a terminal shows them.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { escapeControls } from '@fraynet/telemetry';
import { closestMatch } from 'leven';

/** What bytes that are not UTF-8 decode to, and what UTF-16 without a byte-order mark is full of. */
const UNDECODED = /[\0\ufffd]/;

/**
 * Decodes UTF-8, or the UTF-16 that a byte-order mark announces. The text has no mark, and its lines end in LF. It never
 * guesses at an encoding, as a wrong guess would turn a name or a path into another one in silence.
 */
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

/** The form of a name in which http-port, http_port and httpPort are the same. */
function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, '');
}

/** The name that `typed` spells, whatever its case, dashes and underscores. */
export function findName<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  return names.find((name) => name === typed) ?? names.find((name) => plainKey(name) === plainKey(typed));
}

/** The name that `typed` is most likely a slip for: one that is a few edits away, or that begins the same. */
export function closest(typed: string, names: readonly string[]): string | undefined {
  return (
    closestMatch(typed, names, { maxDistance: Math.max(2, Math.floor(typed.length / 3)) }) ??
    names.find((name) => name.startsWith(typed) || typed.startsWith(name))
  );
}

/** The advice that ends an error about an unknown name: a suggestion if there is one, and else `otherwise`. */
export function didYouMean(typed: string, names: readonly string[], otherwise: string): string {
  const plainNames = names.map(plainKey);
  const guess = plainKey(typed) === '' ? undefined : closest(plainKey(typed), plainNames);
  return guess === undefined ? otherwise : `did you mean ${names[plainNames.indexOf(guess)]}?`;
}

/**
 * Lines up rows in columns. A column of numbers, under any heading, is aligned to the right. Control characters are
 * escaped, as a cell may hold what a player wrote.
 */
export function formatTable(cells: readonly (readonly string[])[]): string {
  const rows = cells.map((row) => row.map(escapeControls));
  const columns = (rows.at(0) ?? []).map((_, index) => ({
    width: Math.max(...rows.map((row) => row[index].length)),
    numeric: rows.length > 1 && rows.slice(1).every((row) => /^[\d.,-]+$/.test(row[index])),
  }));
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, numeric }, index) => (numeric ? row[index].padStart(width) : row[index].padEnd(width)))
      .join('  ');
  return rows.map((row) => `${line(row).trimEnd()}\n`).join('');
}

/** A count with commas between its thousands, whatever the machine's locale. */
export function numeral(count: number): string {
  return count.toLocaleString('en-US');
}

/** A command line that can be pasted into a shell. */
export function shellWords(words: readonly string[]): string {
  return words.map((word) => (/^[\w./:,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
