import { expect, test } from 'vitest';
import { cpuPlot, crowdPlot } from './plots.ts';

function reportOf(players: number, cpuUs: number | null, scenario = 'battle') {
  const processes = { gateway: { cpuUs: cpuUs && cpuUs / 4 }, zone: { cpuUs: cpuUs && (3 * cpuUs) / 4 } };
  const clients = { snapshotHz: { p50: 30, min: cpuUs && 15 } };
  return { workload: { scenario, players }, sides: { fraynet: { median: { cpuUs, processes, clients } } } };
}

test("a bar's parts are as long as its processes' CPU", () => {
  const parts = [...cpuPlot([reportOf(1000, 20)]).matchAll(/class="bar s\d" d="M([\d.]+) \d+H([\d.]+)"/g)];
  expect(parts.map(([, from, to]) => to - from)).toEqual([74, 222]);
});

test('a line goes through the crowds in order of size, and leaves out a figure that has no samples', () => {
  const plot = crowdPlot([reportOf(1000, 20), reportOf(750, null), reportOf(500, 20)]);
  const placesOf = (series) =>
    new RegExp(`s${series}" d="(M[^"]*h0.*?)"`).exec(plot)[1].match(/(?<=M)[\d.]+ [\d.]+(?=[LM]|$)/g);
  expect(placesOf(0)).toEqual(['184 48', '254 48', '324 48']);
  expect(placesOf(1)).toEqual(['184 108', '324 108']);
});

test('a side with no CPU figure and a name with markup still give valid SVG', () => {
  expect(cpuPlot([reportOf(10, null, '<a&b')])).not.toMatch(/NaN|<a&b/);
});
