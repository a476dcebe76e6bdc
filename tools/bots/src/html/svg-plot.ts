// Line and bar charts as SVG, for a load test's page and for the figures in the docs.
import type { Figure } from '../report/distribution.ts';

/** Text that is safe to put in a page. Only `html` makes it. */
class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type { Markup };

type Content = Markup | string | number | readonly Content[];

/** A template in which every value is escaped, unless it is itself such a template. Attributes must be quoted. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  const tidy = parts.map((part) => part.replace(/\n\s+/g, '\n'));
  return new Markup(tidy.reduce((text, part, i) => text + render(values[i - 1]) + part));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (typeof content === 'object') return content.map(render).join('');
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The title and the legend lie above y = 0. */
const HEADER_HEIGHT = 40;
const LINES = { width: 400, height: 190, left: 44, right: 380, top: 8, bottom: 168 };
const BARS = { width: 600, left: 190, right: 560, pitch: 20 };
const CHARACTER_WIDTH = 6;
const MOST_TICKS = 6;
const COLOUR_COUNT = 6;

/** A page may set `--ink`, `--dim` and `--rule`. The colours stay apart for those who cannot tell red from green. */
// prettier-ignore
export const PLOT_STYLE = html`<style>
  .s0 { color: #2f80d0; } .s1 { color: #e69f00; } .s2 { color: #009e73; }
  .s3 { color: #cc79a7; } .s4 { color: #56b4e9; } .s5 { color: #999; }
  text { fill: var(--dim, #555); font: 11px system-ui, sans-serif; }
  .title { fill: var(--ink, #111); font-size: 13px; font-weight: 700; }
  .middle { text-anchor: middle; }
  .end { text-anchor: end; }
  .grid { stroke: var(--rule, #ddd); }
  .limit { stroke: var(--dim, #555); stroke-dasharray: 5 4; }
  .shade { fill: var(--dim, #555); opacity: 0.1; }
  .line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; stroke-linecap: round; }
  .bar { stroke: currentColor; stroke-width: 15; }
</style>`;

export interface Axis {
  readonly from: number;
  readonly to: number;
  readonly ticks: readonly (readonly [at: number, label: string])[];
}

export interface LinePlot {
  readonly title: string;
  readonly unit: string;
  readonly x: Axis;
  /** By name. A line breaks where y is null. */
  readonly series: Readonly<Record<string, readonly (readonly [x: number, y: Figure])[]>>;
  /** Marks each point with a ring. The rings of each series are smaller than the last, so none hides another. */
  readonly hasRings?: boolean;
  /** What lies left of this x is shaded. */
  readonly shadedUntil?: number;
  /** A dashed line across the plot. */
  readonly limit?: readonly [y: number, label: string];
}

export interface Drawing {
  readonly svg: Markup;
  readonly width: number;
  readonly height: number;
}

/** The round step that cuts a length into a few parts. */
export function roundStep(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
  return power * ([1, 2, 5].find((factor) => length / (factor * power) <= MOST_TICKS) ?? 10);
}

export function axisOf(from: number, to: number, step: number, label: (at: number) => string): Axis {
  const first = Math.ceil(from / step);
  const ats = Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
  return { from, to, ticks: ats.map((at) => [at, label(Number(at.toPrecision(10)))]) };
}

/** From 0 to a round number a little above the highest value. */
export function axisOver(values: readonly number[]): Axis {
  const highest = Math.max(...values);
  const reach = highest > 1e-6 ? 1.04 * highest : 1;
  const step = roundStep(reach);
  const to = step * Math.ceil(reach / step);
  return axisOf(0, to, step, (at) => (to >= 10_000 && at > 0 ? `${at / 1000}k` : `${at}`));
}

export function linePlot({ title, unit, x, series, hasRings, shadedUntil = x.from, limit }: LinePlot): Drawing {
  const { width, height, left, right, top, bottom } = LINES;
  const values = Object.values(series).flatMap((points) => points.flatMap(([, value]) => value ?? []));
  const draw = (parts: Content): Drawing => frame(title, unit, Object.keys(series), width, height, parts);
  if (values.length === 0) return draw(text(width / 2, height / 2, 'middle', 'No samples'));

  const y = axisOver([...values, limit?.[0] ?? 0]);
  const [xOf, yOf] = [scale(x, left, right), scale(y, bottom, top)];
  const across = (style: string, at: number): Markup => path(style, `M${left} ${yOf(at)}H${right}`);
  const lines = Object.values(series).map((points, i, { length }) =>
    points.map(([at, value], j) => {
      if (value === null) return '';
      const [place, radius] = [`${xOf(at)} ${yOf(value)}`, 3 * (length - i)];
      const ring = hasRings ? `m${-radius} 0a${radius} ${radius} 0 1 0 0 -0.01M${place}` : '';
      // A line of no length still shows, as a dot.
      return (j === 0 || points[j - 1][1] === null ? `M${place}h0` : `L${place}`) + ring;
    }),
  );
  return draw([
    path('shade', `M${left} ${top}H${xOf(shadedUntil)}V${bottom}H${left}z`),
    y.ticks.map(([at, label]) => [across('grid', at), text(left - 6, yOf(at) + 4, 'end', label)]),
    x.ticks.map(([at, label]) => text(xOf(at), height - 5, 'middle', label)),
    limit ? [across('limit', limit[0]), text(right, yOf(limit[0]) - 5, 'end', limit[1])] : [],
    lines.map((moves, i) => path(`line ${colour(i)}`, moves.join(''))).reverse(),
  ]);
}

/** A bar for each row, made of its named parts. Parts of the same name have the same colour in every bar. */
export function barPlot(title: string, unit: string, rows: readonly [string, Record<string, number>][]): Drawing {
  const { width, left, right, pitch } = BARS;
  const names = [...new Set(rows.flatMap(([, parts]) => Object.keys(parts)))];
  const x = axisOver(rows.map(([, parts]) => Object.values(parts).reduce((sum, part) => sum + part, 0)));
  const [xOf, bottom] = [scale(x, left, right), pitch * rows.length];
  const bars = rows.map(([label, parts], row) => {
    const y = pitch * (row + 0.5);
    let total = 0;
    const pieces = Object.entries(parts).map(([name, part]) =>
      path(`bar ${colour(names.indexOf(name))}`, `M${xOf(total)} ${y}H${xOf((total += part))}`),
    );
    return [text(left - 8, y + 4, 'end', label), pieces, text(xOf(total) + 6, y + 4, '', total.toFixed(1))];
  });
  return frame(title, unit, names, width, bottom + pitch, [
    x.ticks.map(([at, label]) => [
      path('grid', `M${xOf(at)} 0V${bottom}`),
      text(xOf(at), bottom + 14, 'middle', label),
    ]),
    bars,
  ]);
}

/** The text of an .svg file with these drawings side by side. */
export function svgFile(drawings: readonly Drawing[]): string {
  let width = 0;
  const placed = drawings.map(
    (one) => html`<g transform="translate(${(width += one.width) - one.width})">${one.svg}</g>`,
  );
  const height = Math.max(...drawings.map((one) => one.height));
  const file = html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">
    ${PLOT_STYLE}
    <rect width="100%" height="100%" fill="#fff" />
    ${placed}
  </svg>`;
  return `${file.text}\n`;
}

function frame(title: string, unit: string, names: string[], width: number, below: number, parts: Content): Drawing {
  const height = HEADER_HEIGHT + below;
  const legend = names.map((name, i) => {
    const x = 6 + names.slice(0, i).reduce((sum, { length }) => sum + CHARACTER_WIDTH * length + 28, 0);
    return [path(`line ${colour(i)}`, `M${x} -12h10`), text(x + 15, -8, '', name)];
  });
  const box = `0 ${-HEADER_HEIGHT} ${width} ${height}`;
  const svg = html`<svg width="${width}" height="${height}" viewBox="${box}" role="img" aria-label="${title}">
    <text x="4" y="-26">
      <tspan class="title">${title}</tspan>
      ${unit}
    </text>
    ${legend}${parts}
  </svg>`;
  return { svg, width, height };
}

/** Returns the function from a value on an axis to its place, to a tenth of a pixel. */
function scale({ from, to }: Axis, start: number, end: number): (at: number) => number {
  return (at) => Math.round(10 * (start + Math.max(0, Math.min(1, (at - from) / (to - from))) * (end - start))) / 10;
}

const colour = (series: number): string => `s${series % COLOUR_COUNT}`;
const path = (style: string, moves: string): Markup => html`<path class="${style}" d="${moves}" />`;
const text = (x: number, y: number, style: string, words: string): Markup =>
  html`<text class="${style}" x="${x}" y="${y}">${words}</text>`;
