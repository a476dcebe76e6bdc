import type { Figure } from '../report/report.ts';
import { html, type Markup } from './markup.ts';

const WIDTH = 400;
const HEIGHT = 190;
const AREA = { left: 44, right: WIDTH - 20, top: 8, bottom: HEIGHT - 22 };
const MOST_TICKS = 6;

export interface Series {
  readonly name: string;
  /** A line breaks where y is null. */
  readonly points: readonly (readonly [x: number, y: Figure])[];
}

export interface Axis {
  readonly from: number;
  readonly to: number;
  readonly ticks: readonly (readonly [at: number, label: string])[];
}

export interface Plot {
  readonly title: string;
  readonly unit: string;
  readonly x: Axis;
  readonly series: readonly Series[];
  /** What lies left of this x is shaded. */
  readonly shadedUntil?: number;
}

/** The round step that cuts a length into a few parts. */
export function roundStep(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length / MOST_TICKS));
  return power * ([1, 2, 5].find((factor) => length / (factor * power) <= MOST_TICKS) ?? 10);
}

export function ticksOf(from: number, to: number, step: number, label: (at: number) => string): Axis['ticks'] {
  const first = Math.ceil(from / step);
  const ats = Array.from({ length: Math.floor(to / step + 1e-9) - first + 1 }, (_, i) => (first + i) * step);
  return ats.map((at) => [at, label(Number(at.toPrecision(10)))]);
}

/** A line chart as inline SVG, whose y axis starts at 0. */
export function plot({ title, unit, x, series, shadedUntil }: Plot): Markup {
  const values = series.flatMap(({ points }) => points.flatMap(([, value]) => value ?? []));
  const legend = series.map(({ name }, i) => html`<span class="s${i}">${name}</span>`);
  const caption = html`<figcaption><b>${title}</b> <i>${unit}</i></figcaption>
    <div class="legend">${legend}</div>`;
  if (values.length === 0)
    return html`<figure>
      ${caption}
      <p class="empty">No samples</p>
    </figure>`;

  const y = axisUpTo(Math.max(...values));
  const left = (at: number): string => along(x, at, AREA.left, AREA.right);
  const top = (at: number): string => along(y, at, AREA.bottom, AREA.top);
  const shade =
    shadedUntil === undefined || shadedUntil <= x.from
      ? []
      : html`<path class="shade" d="M${AREA.left} ${AREA.top}H${left(shadedUntil)}V${AREA.bottom}H${AREA.left}z" />`;
  const rows = y.ticks.map(
    ([at, label]) =>
      html`<path class="grid" d="M${AREA.left} ${top(at)}H${AREA.right}" />
        <text class="y" x="${AREA.left - 6}" y="${top(at)}">${label}</text>`,
  );
  const columns = x.ticks.map(([at, label]) => html`<text class="x" x="${left(at)}" y="${HEIGHT - 5}">${label}</text>`);
  const lines = series.map(({ points }, i) => {
    // A line of no length still shows, as a dot.
    const moves = points.map(([at, value], j) => {
      if (value === null) return '';
      const place = `${left(at)} ${top(value)}`;
      return j === 0 || points[j - 1][1] === null ? `M${place}h0` : `L${place}`;
    });
    return html`<path class="line s${i}" d="${moves}" />`;
  });
  return html`<figure>
    ${caption}
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">
      ${shade}${rows}${columns}${lines.reverse()}
    </svg>
  </figure>`;
}

function axisUpTo(highest: number): Axis {
  const reach = highest > 1e-6 ? 1.04 * highest : 1;
  const step = roundStep(reach);
  const to = step * Math.ceil(reach / step);
  return { from: 0, to, ticks: ticksOf(0, to, step, (at) => (to >= 10_000 && at > 0 ? `${at / 1000}k` : `${at}`)) };
}

function along({ from, to }: Axis, at: number, start: number, end: number): string {
  return (start + Math.min(1, (at - from) / (to - from)) * (end - start)).toFixed(1);
}
