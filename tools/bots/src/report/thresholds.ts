// The thresholds of `--expect`, such as `dropped==0`, and whether a report meets them.
import { closest } from '@fraynet/text';
import type { Figure } from './distribution.ts';
import { figuresOf, type Figures } from './figures.ts';

export interface Verdict {
  /** The threshold, such as `dropped==0`. */
  readonly expect: string;
  readonly actual: Figure;
  readonly passed: boolean;
}

const COMPARISONS = {
  '<': (actual, limit) => actual < limit,
  '<=': (actual, limit) => actual <= limit,
  '>': (actual, limit) => actual > limit,
  '>=': (actual, limit) => actual >= limit,
  '==': (actual, limit) => actual === limit,
  '!=': (actual, limit) => actual !== limit,
} satisfies Record<string, (actual: number, limit: number) => boolean>;

export interface Threshold {
  /** The path of a figure, such as `updateAgeMs.all.p99`. */
  readonly field: string;
  readonly comparison: keyof typeof COMPARISONS;
  readonly limit: number;
}

/** Throws the rest of a sentence that starts with where the text came from. */
export function parseThreshold(text: string): Threshold {
  const refuse = (problem: string): never => {
    throw new RangeError(`has ${JSON.stringify(text)}; ${problem}`);
  };
  const [, field, comparison, limit] =
    /^([^<>=!\s]+)\s*([<>=!]=|[<>=])\s*(.*)$/.exec(text.trim()) ??
    refuse(
      "it must be a field, one of < <= > >= == != and a number, such as 'missedInputRatio<0.01', quoted in a shell",
    );
  const fields = [...byPath(figuresOf([])).keys()];
  if (!fields.includes(field)) refuse(`the report has no figure ${field}; ${adviceOn(field, fields)}`);
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(limit) || !Number.isFinite(Number(limit)))
    refuse('its limit must be a plain number, in the unit of the field');
  return {
    field,
    comparison: comparison === '=' ? '==' : (comparison as Threshold['comparison']),
    limit: Number(limit),
  };
}

/** A figure that has no samples meets no threshold. One that is given twice is judged once. */
export function judge(figures: Figures, thresholds: readonly Threshold[]): Verdict[] {
  const actuals = byPath(figures);
  const verdicts = thresholds.map(({ field, comparison, limit }): Verdict => {
    const actual = actuals.get(field) ?? null;
    const passed = actual !== null && COMPARISONS[comparison](actual, limit);
    return { expect: `${field}${comparison}${limit}`, actual, passed };
  });
  return [...new Map(verdicts.map((verdict) => [verdict.expect, verdict])).values()];
}

function byPath(group: object, prefix = ''): Map<string, Figure> {
  return new Map(
    Object.entries(group).flatMap(([name, value]: [string, unknown]): [string, Figure][] => {
      if (value === null || typeof value === 'number') return [[prefix + name, value]];
      return typeof value === 'object' ? [...byPath(value, `${prefix}${name}.`)] : [];
    }),
  );
}

function adviceOn(field: string, fields: readonly string[]): string {
  const inside = fields.filter((name) => name.startsWith(`${field}.`));
  if (inside.length > 0) return `name one of ${inside.join(', ')}`;
  const lowered = fields.map((name) => name.toLowerCase());
  const guess = closest(field.toLowerCase(), lowered);
  if (guess !== undefined) return `did you mean ${fields[lowered.indexOf(guess)]}?`;
  return `they are under ${[...new Set(fields.map((name) => name.split('.')[0]))].join(', ')}`;
}
