import { expect, test } from 'vitest';
import { Counters } from './counters.ts';
import { openScraper } from './scrape.ts';

async function scrape(count: (counters: Counters) => void): Promise<string> {
  const services = new Map(
    ['zone', 'aoi'].map((role) => {
      const counters = new Counters();
      count(counters);
      return [role, { ready: true, counters, gauges: () => ({}) }];
    }),
  );
  return (await openScraper(() => services))();
}

test("histograms are cumulative, and each metric's samples stand together", async () => {
  const text = await scrape((counters) => {
    for (const seconds of [0.5, 1, 1.5, 9])
      counters.histogram('update_age_seconds', [1, 2], { tier: 'far' }).observe(seconds);
    counters.tally('tier_bytes', { tier: 'far' }).count += 7;
  });
  const ages = (role) => `fraynet_update_age_seconds_count{service="${role}",tier="far"} 4
fraynet_update_age_seconds_sum{service="${role}",tier="far"} 12
fraynet_update_age_seconds_bucket{service="${role}",tier="far",le="1"} 2
fraynet_update_age_seconds_bucket{service="${role}",tier="far",le="2"} 3
fraynet_update_age_seconds_bucket{service="${role}",tier="far",le="+Inf"} 4
`;
  expect(text.replace(/^# HELP .*\n/gm, '')).toContain(`# TYPE fraynet_tier_bytes_total counter
fraynet_tier_bytes_total{service="zone",tier="far"} 7
fraynet_tier_bytes_total{service="aoi",tier="far"} 7
# TYPE fraynet_update_age_seconds histogram
${ages('zone')}${ages('aoi')}`);
});

test('each metric has the help of its row, and the SDK adds no metric or label of its own', async () => {
  const text = await scrape((counters) => counters.add('disconnects_timed_out'));
  expect(text).toContain('# HELP fraynet_disconnects_timed_out_total Connections that ended for');
  expect(text).not.toMatch(/description missing|target_info|otel_|# UNIT/);
});

test('a metric with no row is served all the same, and says that it lacks its help', async () => {
  expect(await scrape((counters) => counters.add('novel'))).toContain('# HELP fraynet_novel_total description missing');
});

test("every label set is served, even past the SDK's usual limit of 2,000", async () => {
  const text = await scrape((counters) => {
    for (let count = 1; count <= 2500; count++) counters.drop(`reason-${count}`, count);
  });
  expect(text.match(/^fraynet_drops_total\{service="(zone|aoi)",reason="reason-(\d+)"\} \2$/gm)).toHaveLength(5000);
});
