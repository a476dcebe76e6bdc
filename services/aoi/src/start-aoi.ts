import type { Service, ServiceContext } from '@fraynet/cluster';
import { runOnBus, waitUntil } from '@fraynet/cluster/adapters';
import { Counters, SHORT_SECONDS } from '@fraynet/telemetry';
import { AoiCore, type AoiOptions } from './aoi-core.ts';

/** Wires an aoi's core to the bus and the clock. */
export async function startAoi(
  { game, gateway }: Pick<AoiOptions, 'game' | 'gateway'>,
  { id, bus, log, tracer }: ServiceContext,
): Promise<Service> {
  const counters = new Counters();
  const core = new AoiCore({ id, game, gateway }, { publish: bus.publish.bind(bus), log, tracer, counters });
  const tickSeconds = counters.histogram('tick_seconds', SHORT_SECONDS);
  let sends = 0;
  const running = runOnBus(core, bus, (tookMs) => {
    if (counters.total('sends') > sends) tickSeconds.observe(tookMs / 1000);
    sends = counters.total('sends');
  });
  await bus.flush();
  return {
    get ready(): boolean {
      return bus.connected && !core.isMismatched && !core.isDraining;
    },
    counters,
    gauges: () => core.gauges(),
    facts: () => ({ regions: core.regions.sort((a, b) => a - b).join(',') }),
    async drain(): Promise<void> {
      running.call((nowMs) => core.drain(nowMs));
      await waitUntil(() => core.isDrained || running.isStopped);
    },
    stop(): Promise<void> {
      running.stop();
      return Promise.resolve();
    },
  };
}
