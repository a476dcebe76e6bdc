// Guards the figures of docs/performance.md that do not depend on the machine.
import server, { bots } from '@fraynet/battle';
import { expect, it } from 'vitest';
import { VirtualRun } from './virtual-rounds.ts';

function measure(scenario, players, each = 1) {
  const run = new VirtualRun({
    server,
    scenario: bots[scenario],
    players,
    each,
    seconds: 2,
    warmUpSeconds: 3,
    budgetKbit: 256,
  });
  while (run.warmUp(1000));
  run.play(2000);
  const work = Object.fromEntries(Object.entries(run.takeWork().processes).map(([name, { bus }]) => [name, bus]));
  return { work, clients: run.finish() };
}

it('a battle of 1,000 keeps its budget and its freshness, on a few bus messages a tick', () => {
  const { work, clients } = measure('battle', 1000);
  expect(clients).toMatchObject({ connected: 1000, dropped: 0, missedInputRatio: 0 });
  expect(clients.kbitDown.max).toBeLessThanOrEqual(256);
  // This is the documented target. The figure itself depends on where the ten sampled bots happen to stand.
  expect(clients.visible.p50).toBeGreaterThanOrEqual(600);
  const { closest16, closest100, all } = clients.updateAgeMs;
  expect([closest16.p99 <= 70, closest100.p99 <= 150, all.p99 <= 1000]).toEqual([true, true, true]);
  expect(clients.inputToAckMs.p99).toBeLessThan(2000 / 30);
  for (const { messagesIn } of Object.values(work)) expect(messagesIn).toBeLessThan(3.5);
  const bytesPerPlayer = (name) => work[name].bytesIn / 1000;
  expect(bytesPerPlayer('gateway-0')).toBeLessThan(380);
  expect(bytesPerPlayer('zone-0')).toBeLessThan(30);
  expect(bytesPerPlayer('aoi-0')).toBeLessThan(125);
});

it('a field costs a client under 40 kbit/s, and four gateways share its batches evenly', () => {
  const [one, four] = [1, 4].map((each) => measure('field', 200, each));
  expect(one.clients.kbitDown.p50).toBeLessThan(40);
  expect(four.clients).toMatchObject({ connected: 200, dropped: 0 });
  for (let i = 0; i < 4; i++)
    expect(four.work[`gateway-${i}`].bytesIn).toBeLessThan(0.45 * one.work['gateway-0'].bytesIn);
});
