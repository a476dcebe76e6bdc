import { recordingTracer } from '@fraynet/test-support';
import { expect, it } from 'vitest';
import { FeatureCluster, shuttle } from '../support/feature-cluster.ts';

const REGIONS = { columns: 2, rows: 1, sizeM: 500 };

function tracedCluster(options = {}) {
  let cluster = undefined;
  const tracer = recordingTracer(() => cluster?.nowMs ?? 0);
  const tracerFor = (id) => ({
    ...tracer,
    start: (name, { parent, attributes } = {}) => tracer.start(`${id.split('-')[0]}: ${name}`, { parent, attributes }),
  });
  cluster = new FeatureCluster({ tracerFor, ...options });
  /** Each trace that begins with that span, in the order that its spans began. */
  const tracesOf = (name) =>
    tracer.spans
      .filter((span) => span.name === name)
      .map(({ traceId }) =>
        tracer.spans
          .filter((span) => span.traceId === traceId)
          .sort((a, b) => a.context.split('-')[2] - b.context.split('-')[2]),
      );
  return { cluster, tracesOf };
}

const namesOf = (trace) => trace.map(({ name }) => name).join(', ');
const INPUT_WAY =
  'gateway: input, gateway: gateway receive, bus to zone, zone: jitter buffer, zone: zone tick, ' +
  'bus to aoi, aoi: aoi batch, bus to gateway, gateway: gateway send';

it.each([{}, { tickHz: 60, sendHz: 15 }])(
  'a followed player has whole traces across borders and two aoi, at %o',
  (rates) => {
    const { cluster, tracesOf } = tracedCluster({ rates: { ...rates, regions: REGIONS }, zones: 2, aois: 2 });
    cluster.joinAt(1, 0);
    const player = cluster.joinAt(-1, 0, { input: shuttle(5) });
    cluster.run(3000);
    cluster.gateways[0].core.follow(player.account, 10);
    cluster.run(13_000);
    const traces = tracesOf('gateway: input');
    const whole = traces.filter((trace) => namesOf(trace) === INPUT_WAY && !trace[0].attributes.error);
    const handoffs = tracesOf('zone: handoff');
    expect(handoffs.length).toBeGreaterThan(4);
    expect(new Set(handoffs.map(namesOf))).toEqual(new Set(['zone: handoff, gateway: reroute, zone: admit']));
    expect(traces.length).toBeGreaterThan(140);
    expect(whole.length).toBe(traces.length);
    for (const trace of whole) trace.slice(1).forEach(({ parent }, index) => expect(parent).toBe(trace[index].context));
  },
);

it('jitter shows as a longer wait in the buffer, and the log names a player whose inputs are missed', () => {
  const { cluster, tracesOf } = tracedCluster();
  const links = [{ delayMs: 20 }, { delayMs: 20, jitterMs: 120 }, { delayMs: 20 }];
  const players = links.map((link) => cluster.joinAt(0, 0, { link }));
  cluster.run(11_000);
  for (const { account } of players.slice(0, 2)) cluster.gateways[0].core.follow(account, 3);
  players[2].link = { delayMs: 20, loss: 0.93 };
  cluster.run(10_000);
  const [clean, jittery] = players.map(({ account }) => {
    const waits = tracesOf('gateway: input').flatMap(([root, , , wait]) =>
      root.attributes.account === account ? wait.endMs - wait.startMs : [],
    );
    return waits.reduce((a, b) => a + b, 0) / waits.length;
  });
  expect(clean).toBeLessThan(50);
  expect(jittery).toBeGreaterThan(clean + 30);
  const named = cluster.logLines.filter(({ message }) => message.includes('missed many inputs'));
  expect(named.map(({ fields }) => fields)).toMatchObject([{ players: 1, account: players[2].account }]);
});

it('a join, a resume and a takeover are each one trace', () => {
  const { cluster, tracesOf } = tracedCluster({ zones: 2 });
  const player = cluster.joinAt(0, 0);
  cluster.run(2000);
  cluster.changeAddress(player);
  cluster.run(2000);
  cluster.zoneOf(player.client.self.id).status = 'killed';
  cluster.run(3000);
  expect(['gateway: join', 'gateway: resume', 'zone: takeover'].map((name) => tracesOf(name).map(namesOf))).toEqual([
    ['gateway: join, zone: admit'],
    ['gateway: resume, zone: admit'],
    ['zone: takeover, zone: claim, zone: read checkpoint, zone: read journal, zone: restore'],
  ]);
});

it("the aoi's ages follow each tier's rate, and its bytes add up to what the gateway sends", () => {
  const cluster = new FeatureCluster();
  cluster.spawnCrates([{ x: 5 }, { z: 100 }, { z: 200 }]);
  cluster.joinAt(0, 0);
  cluster.run(20_000);
  const { histograms, tallies } = cluster.counters;
  const ages = histograms
    .filter(({ name }) => name === 'update_age_seconds')
    .map(({ value }) => value.sum / value.count);
  expect(ages[0]).toBeCloseTo(1 / 30, 3);
  expect([ages[1] > ages[0], ages[1] <= 0.1]).toEqual([true, true]);
  // The far tier's age is the length of its sweep.
  expect(ages[2]).toBeCloseTo(0.5, 2);
  const bytes = tallies.filter(({ name }) => name === 'tier_bytes').reduce((sum, { value }) => sum + value.count, 0);
  const sent = cluster.counters.total('bytes_sent') + 28 * cluster.counters.total('datagrams_sent');
  expect(Math.abs(bytes / sent - 1)).toBeLessThan(0.1);
});
