import { expect, test } from 'vitest';
import { linePlot } from './svg-plot.ts';

test('a line is drawn to scale, and breaks where there is no figure', () => {
  const points = [0, 4, null, 2].map((y, x) => [x, y] as const);
  const { svg } = linePlot({ title: '', unit: '', x: { from: 0, to: 3, ticks: [] }, series: { points } });
  expect(svg.text).toContain('d="M44 168h0L156 40M380 104h0"');
});
