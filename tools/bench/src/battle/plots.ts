// The plots of docs/performance.md, as SVG, from the reports of `fraynet bench`.
import { axisOver, barPlot, linePlot, mapValues, svgFile, type Figure } from '@fraynet/bots';
import { quotient, sum } from '../harness/figures.ts';
import type { BenchReport, ClientFigures } from './report.ts';

/** A bar for each side of each report, in a part for each of its processes. */
export function cpuPlot(reports: readonly BenchReport[]): string {
  const bars = reports.flatMap(({ workload: { scenario, players, isEmbedded }, sides }) =>
    Object.entries(sides).map(([name, { median }]): [string, Record<string, number>] => {
      const parts = mapValues(median.processes, ({ cpuUs }) => cpuUs ?? 0);
      // The median of a sum is not the sum of the medians, so the parts are scaled to it.
      const scale = quotient(median.cpuUs, sum(Object.values(parts))) ?? 0;
      const label = `${scenario}, ${players.toLocaleString('en')}${isEmbedded ? ', embedded' : ''}: ${name}`;
      return [label, mapValues(parts, (cpuUs) => scale * cpuUs)];
    }),
  );
  return svgFile([barPlot('CPU for each player and tick', 'µs', bars)]);
}

const PANELS: Record<string, Record<string, (clients: ClientFigures) => Figure | undefined>> = {
  'States a second': { median: ({ snapshotHz }) => snapshotHz.p50, slowest: ({ snapshotHz }) => snapshotHz.min },
  'Input to ack, ms': { p50: ({ inputToAckMs }) => inputToAckMs?.p50, p99: ({ inputToAckMs }) => inputToAckMs?.p99 },
  'Update age, p99, ms': {
    'closest 16': ({ updateAgeMs }) => updateAgeMs?.closest16.p99,
    'closest 100': ({ updateAgeMs }) => updateAgeMs?.closest100.p99,
  },
};

/** What Fraynet's bots saw, against the number of players in each report. */
export function crowdPlot(reports: readonly BenchReport[]): string {
  const sorted = reports.toSorted((a, b) => a.workload.players - b.workload.players);
  const x = axisOver(sorted.map(({ workload }) => workload.players));
  const panels = Object.entries(PANELS).map(([title, readers]) => {
    const series = mapValues(readers, (read) =>
      sorted.map(({ workload, sides }) => [workload.players, read(sides.fraynet.median.clients) ?? null] as const),
    );
    return linePlot({ title, unit: 'by players', x, series, hasRings: true });
  });
  return svgFile(panels);
}
