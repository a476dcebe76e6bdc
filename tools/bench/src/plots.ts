// The plots of docs/performance.md, as SVG, from the reports of `fraynet bench`.
import { roundStep, ticksOf, type Figure } from '@fraynet/bots';
import { quotient, type SideFigures } from './figures.ts';
import type { BenchReport } from './report.ts';

const WIDTH = 720;
/** They stay apart for those who cannot tell red from green. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#999'];
const GRID = 'stroke="#ddd"';

const round = (at: number): number => Math.round(10 * at) / 10;
const escaped = (words: string): string => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x: number, y: number, anchor: string, words: string, style = ''): string =>
  `<text x="${round(x)}" y="${round(y)}" text-anchor="${anchor}"${style}>${escaped(words)}</text>`;
const heading = (x: number, y: number, words: string): string => text(x, y, 'start', words, ' font-weight="bold"');
const box = (x: number, y: number, width: number, height: number, colour: string): string =>
  `<rect x="${round(x)}" y="${y}" width="${round(width)}" height="${height}" fill="${colour}"/>`;

function svg(height: number, parts: readonly string[]): string {
  const head = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13">`;
  return `${[head, box(0, 0, WIDTH, height, '#fff'), ...parts, '</svg>'].join('\n')}\n`;
}

function legend(x: number, y: number, names: readonly string[], pitch: number): string[] {
  return names.flatMap((name, i) => [
    box(x + i * pitch, y - 10, 10, 10, COLOURS[i % COLOURS.length]),
    text(x + i * pitch + 14, y, 'start', name),
  ]);
}

/** From 0 to a round number that is at least the highest value. */
function axisOf(values: readonly Figure[]): { readonly to: number; readonly ticks: ReturnType<typeof ticksOf> } {
  const highest = Math.max(1, ...values.map((value) => value ?? 0));
  const step = roundStep(highest);
  const to = step * Math.ceil(highest / step);
  return { to, ticks: ticksOf(0, to, step, (at) => at.toLocaleString('en')) };
}

/** A bar for each side of each report, in a part for each of its processes. */
export function cpuPlot(reports: readonly BenchReport[]): string {
  const [left, right, top, pitch] = [110, WIDTH - 50, 52, 22];
  const sides = reports.flatMap((report) => Object.values(report.sides).map(({ median }) => median));
  const processes = [...new Set(sides.flatMap((side) => Object.keys(side.processes)))];
  const axis = axisOf(sides.map(({ cpuUs }) => cpuUs));
  const xOf = (cpuUs: number): number => left + ((right - left) * cpuUs) / axis.to;
  const rows: string[] = [];
  let y = top;
  for (const { workload, sides: each } of reports) {
    const { scenario, players, isEmbedded } = workload;
    rows.push(heading(10, y + 15, `${scenario}, ${players.toLocaleString('en')}${isEmbedded ? ', embedded' : ''}`));
    for (const [name, { median }] of Object.entries(each)) {
      y += pitch;
      const parts = Object.entries(median.processes);
      // The median of a sum is not the sum of the medians, so the parts are scaled to it.
      const partsUs = parts.reduce((sum, [, { cpuUs }]) => sum + (cpuUs ?? 0), 0);
      const scale = quotient(median.cpuUs, partsUs) ?? 0;
      let fromUs = 0;
      for (const [process, { cpuUs }] of parts) {
        const toUs = fromUs + scale * (cpuUs ?? 0);
        const colour = COLOURS[processes.indexOf(process) % COLOURS.length];
        rows.push(box(xOf(fromUs), y + 2, xOf(toUs) - xOf(fromUs), pitch - 5, colour));
        fromUs = toUs;
      }
      rows.push(text(left - 8, y + 15, 'end', name), text(xOf(fromUs) + 6, y + 15, 'start', fromUs.toFixed(1)));
    }
    y += pitch + 4;
  }
  const grid = axis.ticks.flatMap(([at, label]) => [
    `<path d="M${round(xOf(at))} ${top}V${y}" ${GRID}/>`,
    text(xOf(at), y + 16, 'middle', label),
  ]);
  const title = heading(10, 18, 'CPU for each player and tick, µs');
  return svg(y + 26, [title, ...legend(left, 40, processes, 100), ...grid, ...rows]);
}

const PANELS: Readonly<Record<string, Readonly<Record<string, (side: SideFigures) => Figure | undefined>>>> = {
  'States a second': {
    median: ({ clients }) => clients.snapshotHz.p50,
    slowest: ({ clients }) => clients.snapshotHz.min,
  },
  'Input to ack, ms': {
    p50: ({ clients }) => clients.inputToAckMs?.p50,
    p99: ({ clients }) => clients.inputToAckMs?.p99,
  },
  'Age of the closest, p99, ms': {
    '16': ({ clients }) => clients.updateAgeMs?.closest16.p99,
    '100': ({ clients }) => clients.updateAgeMs?.closest100.p99,
  },
};

/** What Fraynet's bots saw, against the number of players in each report. */
export function crowdPlot(reports: readonly BenchReport[]): string {
  const [top, bottom] = [52, 210];
  const panelWidth = WIDTH / Object.keys(PANELS).length;
  const sorted = reports.toSorted((a, b) => a.workload.players - b.workload.players);
  const across = axisOf(sorted.map(({ workload }) => workload.players));
  const panels = Object.entries(PANELS).flatMap(([title, readers], panel) => {
    const [left, right] = [panel * panelWidth + 46, (panel + 1) * panelWidth - 22];
    const series = Object.values(readers).map((read) =>
      sorted.flatMap(({ workload, sides }) => {
        const value = read(sides.fraynet.median);
        return typeof value === 'number' ? [{ players: workload.players, value }] : [];
      }),
    );
    const up = axisOf(series.flat().map(({ value }) => value));
    const xOf = (players: number): number => round(left + ((right - left) * players) / across.to);
    const yOf = (value: number): number => round(bottom - ((bottom - top) * value) / up.to);
    const lines = series.flatMap((points, i) => [
      `<polyline points="${points.map(({ players, value }) => `${xOf(players)},${yOf(value)}`).join(' ')}" fill="none" stroke="${COLOURS[i]}" stroke-width="2"/>`,
      ...points.map(
        ({ players, value }) => `<circle cx="${xOf(players)}" cy="${yOf(value)}" r="3" fill="${COLOURS[i]}"/>`,
      ),
    ]);
    return [
      heading(left - 36, 18, title),
      ...legend(left, 38, Object.keys(readers), 80),
      ...up.ticks.flatMap(([at, label]) => [
        `<path d="M${left} ${yOf(at)}H${right}" ${GRID}/>`,
        text(left - 6, yOf(at) + 4, 'end', label),
      ]),
      // A panel has room for every other label.
      ...across.ticks.flatMap(([at, label], i) => (i % 2 === 0 ? text(xOf(at), bottom + 18, 'middle', label) : [])),
      ...lines,
    ];
  });
  return svg(bottom + 46, [...panels, text(WIDTH / 2, bottom + 38, 'middle', 'players')]);
}
