import { EmbeddedBus } from '@fraynet/bus/adapters';
import { CONTROL_API } from '@fraynet/cluster';
import { grpcClient } from '@fraynet/rpc';
import { openFileStore } from '@fraynet/store/adapters';
import { Counters } from '@fraynet/telemetry';
import { eventually, recordingLog, scratchDir } from '@fraynet/test-support';
import { protoPath } from 'grpc-health-check';
import { expect, onTestFinished, test } from 'vitest';
import { Lifetime } from '../process/lifetime.ts';
import { resolveSettings } from '../settings/resolve-settings.ts';
import { SERVICE_SETTINGS } from '../settings/table.ts';
import { runServices } from './run-services.ts';

/** Runs fake services in this process. Their drains wait for `finishDrains`. */
async function runFakes(roles: string[], dir = scratchDir(), failing = '') {
  const story: string[] = [];
  let finishDrains;
  const drained = new Promise((resolve) => (finishDrains = resolve));
  const launchers = roles.map((role) => {
    const service = {
      ready: true,
      counters: new Counters(),
      gauges: () => ({}),
      configure: (settings) => story.push(`${role} takes ${JSON.stringify(settings)}`),
      drain: () => (story.push(`${role} drains`), drained),
      async stop() {
        story.push(`${role} stops`);
        if (role === failing) throw new Error(`the ${role} could not save`);
      },
    };
    return { role, start: async () => ({ service }) };
  });
  const store = await openFileStore(dir);
  const openAdapters = async () => ({ bus: new EmbeddedBus(), store, isShared: false, close: () => store.close() });
  const lifetime = new Lifetime();
  const { log } = recordingLog();
  const invocation = {
    ...(await resolveSettings(SERVICE_SETTINGS, { httpPort: '0', grpcPort: '0' }, {})),
    ...{ name: 'test', lifetime, log, logFor: () => log, terminal: { print() {}, progress() {} } },
    setLogLevel: (level) => story.push(`logs at ${level}`),
  };
  let ended;
  const { url, grpc } = await new Promise((onReady, reject) => {
    ended = runServices({ launchers, openAdapters, world: { elsewhere: '' }, onReady }, invocation).finally(() =>
      lifetime.end(),
    );
    ended.catch(reject);
  });
  const control = await grpcClient(CONTROL_API, { address: grpc });
  const health = await grpcClient({ file: protoPath, name: 'grpc.health.v1.Health' }, { address: grpc });
  const stop = () => (finishDrains(), lifetime.stop(), ended);
  onTestFinished(() => (control.close(), health.close(), failing ? undefined : stop()));
  const readiness = async () => [(await fetch(`${url}/readyz`)).status, (await health.call('Check')).status];
  return { story, control, readiness, stop };
}

const [SERVING, NOT_SERVING] = [1, 2];

test('a drain turns the process not ready, then drains and stops each service in turn', async () => {
  const { story, control, readiness, stop } = await runFakes(['gateway', 'zone', 'aoi']);
  expect(await readiness()).toEqual([200, SERVING]);
  const { processes } = await control.call('Status');
  await control.call('Drain', { processId: processes[0].id });
  await eventually(() => expect(story).toEqual(['gateway drains']));
  expect(await readiness()).toEqual([503, NOT_SERVING]);
  expect((await control.call('Status')).processes.map(({ draining }) => draining)).toEqual([true, true, true]);

  await stop();
  expect(story.join()).toBe('gateway drains,gateway stops,zone drains,zone stops,aoi drains,aoi stops');
});

test('a stop that throws fails the command, and the other services and the store still close', async () => {
  const dir = scratchDir();
  const { story, stop } = await runFakes(['zone', 'aoi'], dir, 'zone');
  await expect(stop()).rejects.toThrow('the zone could not save');
  expect(story.join()).toBe('zone drains,zone stops,aoi drains,aoi stops');
  await (await openFileStore(dir)).close();
});

test('live settings reach a service at once, and again after a restart', async () => {
  const dir = scratchDir();
  const first = await runFakes(['zone'], dir);
  const changes = [
    { name: 'rebalance', value: '0' },
    { name: 'logLevel', value: 'debug' },
  ];
  await first.control.call('SetConfig', { changes });
  const told = ['logs at debug', 'zone takes {"rebalance":0}'];
  expect(first.story).toEqual(told);
  await first.stop();
  expect((await runFakes(['zone'], dir)).story).toEqual(told);
});
