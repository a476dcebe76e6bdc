// The fake zone passes no trace on, so each of these ends when its patience does.
import { expect, test } from 'vitest';
import { TestCluster } from '../testing/test-cluster.ts';

function crowd(count: number) {
  const cluster = new TestCluster({ isTraced: true });
  for (let i = 0; i < count; i++) cluster.addClient(cluster.mint({ account: `p${i}` }));
  cluster.run(500);
  /** The accounts of the inputs that are traced in that time. */
  function tracedIn(ms: number) {
    const startMs = cluster.nowMs;
    cluster.run(ms + 2200, undefined, 3);
    const roots = cluster.tracer.spans.filter(({ name }) => name === 'input');
    return roots
      .filter((root) => root.startMs >= startMs && root.startMs < startMs + ms)
      .map(({ attributes }) => attributes.account);
  }
  return { cluster, tracedIn };
}

test.each([
  [0.1, 1000, 300],
  [1, 1000, 3000],
  [0.9, 15, 150],
])(
  'a ratio of %d under a cap of %d traces about %d of 3,000 inputs, evenly over the players',
  (ratio, perSecond, count) => {
    const { cluster, tracedIn } = crowd(10);
    Object.assign(cluster.tracer, { ratio, perSecond });
    const accounts = tracedIn(10_000);
    expect(Math.abs(accounts.length / count - 1)).toBeLessThan(0.05);
    for (let i = 0; i < 10; i++)
      expect(accounts.filter((account) => account === `p${i}`).length).toBeGreaterThan(count / 25);
  },
);

test('a followed player has every input traced and its uplink probed, until the time is up', () => {
  const { cluster, tracedIn } = crowd(3);
  const { core, logLines } = cluster.gateway;
  core.follow('p1', 4);
  expect(tracedIn(1000)).toEqual(Array(30).fill('p1'));
  expect([core.playerFacts('p1').upLossPercent, core.playerFacts('p2').upLossPercent]).toEqual([0, undefined]);
  cluster.run(1000);
  expect([tracedIn(1000), core.playerFacts('p1').upLossPercent]).toEqual([[], undefined]);

  const lost = cluster.tracer.spans.find(({ name }) => name === 'input');
  expect(lost.attributes.error).toBe('no batch came back');
  const slow = logLines.map((line) => JSON.parse(line)).filter(({ msg }) => msg === 'a traced input was slow');
  expect(slow).toMatchObject([{ account: 'p1', traceId: lost.traceId }]);
});

test('only so many players are followed at once', () => {
  const { core } = crowd(0).cluster.gateway;
  for (let i = 0; i < 16; i++) core.follow(`p${i}`, 60);
  expect(() => core.follow('one more', 60)).toThrow('16 players are being traced already');
  core.follow('p0', 0);
  expect(() => core.follow('one more', 60)).not.toThrow();
});
