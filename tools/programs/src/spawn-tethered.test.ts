import { expect, onTestFinished, test, vi } from 'vitest';
import { envWithoutSettings } from './spawn-tethered.ts';

test('a clean environment has no settings, and still says where programs are', () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const kept = ['FRAYNET_NATS_SERVER', 'FRAYNET_JAEGER_ALL_IN_ONE', 'FRAYNET_JAEGER_ALL_IN_ONE_MIRROR'];
  const names = [...kept, 'FRAYNET_NATS', 'OTEL_TRACES_EXPORTER'];
  for (const name of names) vi.stubEnv(name, 'set');
  expect(names.filter((name) => name in envWithoutSettings())).toEqual(kept);
});
