// Lays out text for a terminal.
import { escapeControls } from '@fraynet/telemetry';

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
