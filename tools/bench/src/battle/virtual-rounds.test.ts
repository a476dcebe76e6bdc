// Guards the figures of docs/performance.md that do not depend on the machine.
import server, { bots } from '@fraynet/battle';
import { expect, it, vi } from 'vitest';
import { measureDenseCrowd } from './testing/dense-crowd.ts';
import { VirtualRun } from './virtual-rounds.ts';
import { variableOf, VARIANT_VARIABLE } from './workload.ts';

function measure(scenario, players, more = {}) {
  const run = new VirtualRun({
    server,
    scenario: bots[scenario],
    players,
    each: 1,
    seconds: 2,
    warmUpSeconds: 3,
    budgetKbit: 256,
    ...more,
  });
  while (run.warmUp(1000));
  run.play(2000);
  const work = Object.fromEntries(Object.entries(run.takeWork().processes).map(([name, { bus }]) => [name, bus]));
  return { work, clients: run.finish() };
}

it('a battle of 1,000 is fresh and true on 170 kbit/s, and takes a few bus messages a tick', () => {
  const { work, clients } = measure('battle', 1000, { budgetKbit: 170 });
  expect(clients).toMatchObject({ connected: 1000, dropped: 0, missedInputRatio: 0 });
  expect(clients.kbitDown.max).toBeLessThanOrEqual(170);
  // This is the documented target. The figure itself depends on where the ten sampled bots happen to stand.
  expect(clients.visible.p50).toBeGreaterThanOrEqual(600);
  for (const [rank, ageMs, errorM] of [
    ['closest16', 70, 0.03],
    ['closest100', 150, 0.1],
    ['all', 1000, 0.7],
  ]) {
    expect(clients.updateAgeMs[rank].p99, rank).toBeLessThanOrEqual(ageMs);
    expect(clients.positionErrorM[rank].p99, rank).toBeLessThanOrEqual(errorM);
  }
  expect(clients.inputToAckMs.p99).toBeLessThan(2000 / 30);
  // The gateway gets its batches in four slices.
  for (const [name, { messagesIn }] of Object.entries(work))
    expect(messagesIn, name).toBeLessThan(name === 'gateway-0' ? 6.5 : 3.5);
  const bytesPerPlayer = (name) => work[name].bytesIn / 1000;
  expect(bytesPerPlayer('gateway-0')).toBeLessThan(520);
  expect(bytesPerPlayer('zone-0')).toBeLessThan(30);
  expect(bytesPerPlayer('aoi-0')).toBeLessThan(65);
});

it('a battle of 100 with everything on every tick costs a client under 170 kbit/s', async () => {
  vi.stubEnv(VARIANT_VARIABLE, variableOf({ isNear: true, restingNpcs: 0 })[VARIANT_VARIABLE]);
  const { default: allNear } = await import('./game.ts');
  vi.unstubAllEnvs();
  const { clients } = measure('battle', 100, { server: allNear, budgetKbit: 1_000_000 });
  expect(clients.visible.p50).toBeGreaterThanOrEqual(99);
  expect(clients.updateAgeMs.all.p99).toBeLessThanOrEqual(70);
  expect(clients.kbitDown.p50).toBeLessThan(170);
});

it('in a crowd of 10,000, 256 kbit/s hold 8,000, and keep the closest 100 fresh and true', () => {
  const figures = measureDenseCrowd({ count: 10_000, viewers: 4, budgetKbit: 256, warmUpSeconds: 11, seconds: 2 });
  expect(figures.kbitDown).toBeLessThanOrEqual(256);
  expect(figures.held).toBeGreaterThanOrEqual(8000);
  expect(figures.closestAgeMs).toBeLessThanOrEqual(150);
  expect(figures.ageMs).toBeLessThanOrEqual(2500);
  expect(figures.closestErrorM).toBeLessThanOrEqual(0.5);
});

it('a field costs a client under 40 kbit/s, and four gateways share its batches evenly', () => {
  const [one, four] = [1, 4].map((each) => measure('field', 200, { each }));
  expect(one.clients.kbitDown.p50).toBeLessThan(40);
  expect(four.clients).toMatchObject({ connected: 200, dropped: 0 });
  for (let i = 0; i < 4; i++)
    expect(four.work[`gateway-${i}`].bytesIn).toBeLessThan(0.45 * one.work['gateway-0'].bytesIn);
});
