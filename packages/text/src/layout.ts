/** Lines up rows in columns. A column of numbers, under any heading, is aligned to the right. */
export function formatTable(rows: readonly (readonly string[])[]): string {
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
