import { setTimeout as sleep } from 'node:timers/promises';
import { EmbeddedBus } from '@fraynet/bus/adapters';
import { component, defineGame, q, task } from '@fraynet/schema';
import { openFileStore } from '@fraynet/store/adapters';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { defineServer } from '@fraynet/world';
import { expect, onTestFinished, test } from 'vitest';
import { startZone } from './start-zone.ts';

const body = component({ position: q.vec3({ step: 1 }) });
const game = defineGame({
  entities: { player: { body }, chest: { body } },
  input: {},
  tasks: { save: task({}) },
  step() {},
});

let zoneCount = 0;

async function adapters() {
  const store = await openFileStore(scratchDir());
  onTestFinished(() => store.close());
  return { bus: new EmbeddedBus(), store, ...recordingLog() };
}

async function start(context, { run = async () => undefined, ...hooks } = {}) {
  const zone = await startZone(
    { server: defineServer(game, { tasks: { save: { run, done() {} } }, ...hooks }) },
    { ...context, id: `zone-${zoneCount++}` },
  );
  onTestFinished(() => zone.stop());
  return zone;
}

test('a stop waits for the tasks that are under way', async () => {
  const steps = [];
  const zone = await start(await adapters(), {
    onStart: (world) => world.start('save', world.spawn('chest')),
    async run() {
      steps.push('began');
      await sleep(300);
      steps.push('saved');
    },
  });
  await eventually(() => expect(steps).toContain('began'));
  await zone.stop();
  expect(steps).toEqual(['began', 'saved']);
});

test('an error that cannot be serialized is logged all the same, and the zone runs on', async () => {
  const context = await adapters();
  const fail = () => {
    throw Object.freeze(new Error('a shared constant'));
  };
  const zone = await start(context, { systems: [fail] });
  await eventually(() => expect(zone.counters.total('handler_errors')).toBeGreaterThan(2));
  expect(context.lines.join()).toContain('a shared constant');
});

test('of two zones that start together one runs the region, and the other takes over at the next epoch', async () => {
  const context = await adapters();
  const zones = await Promise.all([start(context), start(context)]);
  await eventually(() => expect(zones.map(({ ready }) => ready)).toEqual([true, true]));
  const epochs = () =>
    context.lines
      .map((line) => JSON.parse(line))
      .flatMap(({ msg, epoch }) => (msg === 'running a region' ? epoch : []));
  await eventually(() => expect(zones.map((zone) => zone.gauges().regions).sort()).toEqual([0, 1]));
  expect(epochs()).toEqual([1]);
  await zones.find((zone) => zone.gauges().regions > 0).stop();
  await eventually(() => expect(epochs()).toEqual([1, 2]));
});
