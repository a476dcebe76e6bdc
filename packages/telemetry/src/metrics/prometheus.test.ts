import { expect, test } from 'vitest';
import { Counters } from './counters.ts';
import { prometheusText } from './prometheus.ts';

test("histograms are cumulative, and each metric's samples stand together", () => {
  const services = new Map(
    ['zone', 'aoi'].map((role) => {
      const counters = new Counters();
      for (const seconds of [0.5, 1, 1.5, 9])
        counters.histogram('age_seconds', [1, 2], { tier: 'far' }).observe(seconds);
      counters.tally('bytes', { tier: 'far' }).count += 7;
      return [role, { ready: true, counters, gauges: () => ({}) }];
    }),
  );
  const ages = (role) => `fraynet_age_seconds_bucket{service="${role}",tier="far",le="1"} 2
fraynet_age_seconds_bucket{service="${role}",tier="far",le="2"} 3
fraynet_age_seconds_bucket{service="${role}",tier="far",le="+Inf"} 4
fraynet_age_seconds_sum{service="${role}",tier="far"} 12
fraynet_age_seconds_count{service="${role}",tier="far"} 4
`;
  expect(prometheusText(services)).toContain(`# TYPE fraynet_bytes_total counter
fraynet_bytes_total{service="zone",tier="far"} 7
fraynet_bytes_total{service="aoi",tier="far"} 7
# TYPE fraynet_age_seconds histogram
${ages('zone')}${ages('aoi')}`);
});
