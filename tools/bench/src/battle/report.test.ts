import { expect, test } from 'vitest';
import { figuresOf } from './live-rounds.ts';
import { reportText } from './report-text.ts';
import { makeReport } from './report.ts';

const workload = { scenario: 'battle', players: 100, seconds: 10, budgetKbit: 256, restingNpcs: 0 };

/** A round of 100 players for 10 s, in which the gateway and the aoi spend so much for each player at 30 Hz. */
function side(gatewayUs: number, aoiUs: number, { datagrams = 1, hz = 30, failure = undefined } = {}) {
  const reading = (name, us) => ({ name, seconds: 10, cpuSeconds: us * 0.03, peakRssBytes: 2 ** 20 });
  const sent = { datagramsSent: 30_000 * datagrams, bytesSent: 30_000_000 * datagrams };
  const readings = [{ ...reading('gateway', gatewayUs), ...sent }, reading('aoi', aoiUs)];
  const clients = { snapshotHz: { p50: hz, min: hz }, kbitDown: { p50: 250 * datagrams, max: 250 * datagrams } };
  return { figures: figuresOf(readings, clients, 100), warnings: [], failure };
}

const roundsOf = (...rounds: object[]) => rounds.map((round) => new Map(Object.entries(round)));

test('a ratio is taken within each round, so a drift between rounds cancels', () => {
  const rounds = roundsOf(
    { fraynet: side(10, 10), floor: side(10, 0) },
    { fraynet: side(30, 30), floor: side(30, 0) },
    { fraynet: side(20, 20), floor: side(8, 0) },
  );
  const report = makeReport(rounds, workload, 30);
  expect(report.sides.fraynet.median.cpuUs).toBeCloseTo(40);
  expect(reportText(report)).toMatch(/^floor +CPU per player and tick +2\.00 +2\.00 +5\.00$/m);
  expect(report.warnings).toEqual([]);
});

test('a side that falls behind is charged for the ticks that it sent, and failures name their round', () => {
  const slow = side(10, 10, { hz: 15, failure: '3 of 100 bots were dropped' });
  const report = makeReport(roundsOf({ fraynet: slow }), workload, 30);
  expect(report.sides.fraynet.median.cpuUs).toBeCloseTo(40);
  expect(report.warnings).toEqual(['fraynet fell to 15.0 Hz, from 30.']);
  expect(report.failures).toEqual(['fraynet, round 1: 3 of 100 bots were dropped']);
});

test('an overflow datagram costs the added CPU over the added datagrams, if there are any', () => {
  const one = side(10, 10);
  const ratiosOf = (fraynet) =>
    makeReport(roundsOf({ fraynet, 'one-datagram': one }), workload, 30).ratios['one-datagram'];
  const { overflowCpu, overflowGatewayCpu } = ratiosOf(side(22, 30, { datagrams: 5 }));
  expect(overflowCpu.median).toBeCloseTo(8 / 20);
  expect(overflowGatewayCpu.median).toBeCloseTo(3 / 10);
  expect(ratiosOf(side(11, 10, { datagrams: 1.01 })).overflowCpu.median).toBeNull();
});

test('against the release, how much longer a reply takes is taken within each round', () => {
  const timed = (p50, p99) => {
    const round = side(10, 10);
    return { ...round, figures: { ...round.figures, replyMs: { p50, p99, samples: 200 } } };
  };
  const rounds = roundsOf(
    { fraynet: timed(30, 90), release: timed(20, 40) },
    { fraynet: timed(50, 100), release: timed(55, 80) },
    { fraynet: timed(40, 200), release: timed(20, 140) },
    { fraynet: timed(null, null), release: timed(20, 80) },
  );
  const report = makeReport(rounds, workload, 30);
  expect(report.differences).toEqual({
    release: { replyP50Ms: { median: 10, min: -5, max: 20 }, replyP99Ms: { median: 50, min: 20, max: 60 } },
  });
  expect(reportText(report)).toMatch(/^command to reply ms, p50 \/ p99 +40\.0 \/ 100\.0 +20\.0 \/ 80\.0$/m);
  expect(reportText(report)).toMatch(/^release +command to reply ms, p99 +50\.0 +20\.0 +60\.0$/m);
});

test('against the release, the zones are also compared by themselves', () => {
  const withZones = (...zonesUs: number[]) => {
    const round = side(10, 10);
    const zones = Object.fromEntries(zonesUs.map((cpuUs, i) => [`zone-${i}`, { cpuUs }]));
    return { ...round, figures: { ...round.figures, processes: { ...round.figures.processes, ...zones } } };
  };
  const report = makeReport(roundsOf({ fraynet: withZones(1, 2), release: withZones(6, 6) }), workload, 30);
  expect(reportText(report)).toMatch(/^release +CPU of the zones +0\.25 /m);
  expect(report.differences).toEqual({});
});
