// Most counters appear only once they have counted, so a scrape cannot list them all. This reads the source for them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { metricNamed, METRICS } from '@fraynet/telemetry';
import { packageRoot } from '@fraynet/telemetry/adapters';
import { expect, test } from 'vitest';

const source = ['services', 'packages', 'tools/cli']
  .flatMap((folder) => readdirSync(join(packageRoot(), folder), { recursive: true, withFileTypes: true }))
  .map(({ parentPath, name }) => join(parentPath, name).slice(packageRoot().length))
  .filter((path) => path.endsWith('.ts') && !/\.test\.ts$|\/(testing|node_modules)\/|metric-table/.test(path))
  .map((path) => readFileSync(join(packageRoot(), path), 'utf8'))
  .join('\n');

test('every counter and histogram that the source names has a row of its type', () => {
  const calls = [...source.matchAll(/ounters\??\.(add|tally|histogram)\((?:[^'`()]*\? )?'(\w+)'/g)];
  expect(calls.length).toBeGreaterThan(50);
  const lacking = calls.filter(([, method, name]) =>
    method === 'histogram'
      ? metricNamed(`fraynet_${name}`)?.type !== 'histogram'
      : metricNamed(`fraynet_${name}_total`)?.type !== 'counter',
  );
  expect(lacking.map(([, , name]) => name)).toEqual([]);
});

test('every row is of a metric that the source names', () => {
  const unused = METRICS.filter(({ name }) => !source.includes(name.replace(/^fraynet_|(REASON)?_total$/g, '')));
  expect(unused).toEqual([]);
});
