import { Counters, type ServicesByRole } from '@fraynet/telemetry';
import { expect, onTestFinished, test } from 'vitest';
import { listenHttp } from './http-listener.ts';

type Service = NonNullable<ReturnType<ServicesByRole['get']>>;

function service(ready: boolean, gauges: Record<string, number> = {}): Service {
  return { ready, counters: new Counters(), gauges: () => gauges };
}

async function listen(services: Map<string, Service>): Promise<string> {
  const listener = await listenHttp({ host: '127.0.0.1', port: 0, services: () => services });
  onTestFinished(() => listener.close());
  return listener.url;
}

test('is healthy at once, and ready only when every service is', async () => {
  const services = new Map<string, Service>();
  const url = await listen(services);
  const status = async (path: string, method = 'GET'): Promise<number> => (await fetch(url + path, { method })).status;
  expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503]);
  services.set('zone', service(true)).set('aoi', service(false));
  expect(await status('/readyz')).toBe(503);
  services.set('aoi', service(true));
  expect([await status('/readyz?x=1'), await status('/x'), await status('/readyz', 'POST')]).toEqual([200, 404, 405]);
});

test('serves counters, drops and gauges, with each metric in one group', async () => {
  const [zone, aoi] = [service(true, { tick_ms: 1.5 }), service(true)];
  zone.counters.add('ticks', 3);
  zone.counters.drop('late-input');
  aoi.counters.add('ticks', 2);
  const url = await listen(new Map(Object.entries({ zone, aoi })));
  const text = await (await fetch(`${url}/metrics`)).text();
  expect(text).toContain(
    '# TYPE fraynet_ticks_total counter\nfraynet_ticks_total{service="zone"} 3\nfraynet_ticks_total{service="aoi"} 2\n',
  );
  expect(text).toContain('fraynet_drops_total{service="zone",reason="late-input"} 1\n');
  expect(text).toContain('fraynet_tick_ms{service="zone"} 1.5\n');
  expect(text).toMatch(/^process_cpu_seconds_total [\d.]+\n.*\n.*\nprocess_resident_memory_bytes \d+$/m);
});

test('names a port that is in use', async () => {
  const port = Number(new URL(await listen(new Map())).port);
  await expect(listenHttp({ host: '127.0.0.1', port, services: () => new Map() })).rejects.toThrow(
    `TCP port 127.0.0.1:${port} is in use`,
  );
});
