// The arithmetic and the tables that all benchmarks share.
import type { Figure } from '@fraynet/bots';
import { formatTable } from '@fraynet/text';

/** Stands in a table for a figure that was not measured. */
export const NONE = '-';
/** With fewer, a third of them would have no middle one. */
const LEAST_LEVEL_SAMPLES = 9;

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null where either is missing, or there is nothing to divide by. */
export function quotient(dividend: Figure | undefined, divisor: Figure | undefined): Figure {
  const value = (dividend ?? NaN) / (divisor ?? NaN);
  return Number.isFinite(value) ? value : null;
}

/** The value that `share` of the figures lie below. It leaves out whatever is not a number, and is NaN for none. */
export function quantile(figures: readonly unknown[], share: number): number {
  const sorted = figures.filter((figure) => typeof figure === 'number').sort((a, b) => a - b);
  const at = share * (sorted.length - 1);
  return sorted[Math.floor(at)] + (at % 1) * (sorted[Math.ceil(at)] - sorted[Math.floor(at)]);
}

export function median(figures: readonly unknown[]): number {
  return quantile(figures, 0.5);
}

/** The same shape, with each number's median over the rounds that have it, or else null. Text is the first round's. */
export function mediansOf<Figures>(rounds: readonly Figures[]): Figures {
  const present = rounds.filter((round) => round !== undefined && round !== null);
  if (typeof present[0] === 'string') return present[0];
  if (typeof present[0] !== 'object') return (present.length > 0 ? median(present) : null) as Figures;
  const records = present as Record<string, unknown>[];
  const keys = new Set(records.flatMap((record) => Object.keys(record).filter((key) => record[key] !== undefined)));
  return Object.fromEntries([...keys].map((key) => [key, mediansOf(records.map((record) => record[key]))])) as Figures;
}

/** The medians of the first and the last third of a series, which a spike does not move. Undefined if it is too short. */
export function levelsOf(series: readonly number[]): { early: number; late: number } | undefined {
  if (series.length < LEAST_LEVEL_SAMPLES) return undefined;
  const third = Math.floor(series.length / 3);
  return { early: median(series.slice(0, third)), late: median(series.slice(-third)) };
}

export function fixed(figure: Figure | undefined, digits = 0): string {
  return typeof figure === 'number' && !Number.isNaN(figure) ? figure.toFixed(digits) : NONE;
}

/** The keys of the rows are the headings, and a number is shown whole. With no rows there is no table. */
export function table(rows: readonly Readonly<Record<string, string | Figure | undefined>>[]): string {
  if (rows.length === 0) return '';
  const cells = rows.map((row) => Object.values(row).map((cell) => (typeof cell === 'string' ? cell : fixed(cell))));
  return formatTable([Object.keys(rows[0]), ...cells]);
}
