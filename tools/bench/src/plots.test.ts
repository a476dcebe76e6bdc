import { expect, test } from 'vitest';
import { cpuPlot, crowdPlot } from './plots.ts';

function reportOf(players: number, cpuUs: number | null, scenario = 'battle') {
  const processes = { gateway: { cpuUs: cpuUs && cpuUs / 4 }, zone: { cpuUs: cpuUs && (3 * cpuUs) / 4 } };
  const clients = { snapshotHz: { p50: 30, min: cpuUs && 15 } };
  return { workload: { scenario, players }, sides: { fraynet: { median: { cpuUs, processes, clients } } } };
}

test("a bar's parts are as long as its processes' CPU", () => {
  const widths = [...cpuPlot([reportOf(1000, 20)]).matchAll(/width="([\d.]+)" height="17"/g)].map(([, px]) => +px);
  expect(widths).toEqual([140, 420]);
});

test('a line goes through the crowds in order of size, and leaves out a figure that has no samples', () => {
  const plot = crowdPlot([reportOf(1000, 20), reportOf(750, null), reportOf(500, 20)]);
  const [median, slowest] = [...plot.matchAll(/points="(.*?)"/g)].map(([, points]) => points);
  expect([median, slowest]).toEqual(['132,52 175,52 218,52', '132,131 218,131']);
});

test('a side with no CPU figure and a name with markup still give valid SVG', () => {
  expect(cpuPlot([reportOf(10, null, '<a&b')])).not.toMatch(/NaN|<a&b/);
});
