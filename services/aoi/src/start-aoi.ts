import { Counters, runOnBus, waitUntil, type Service, type ServiceContext } from '@fraynet/platform';
import type { Game } from '@fraynet/schema';
import { AoiCore } from './aoi-core.ts';

/** Wires an aoi's core to the bus and the clock. */
export async function startAoi({ game }: { readonly game: Game }, { id, bus, log }: ServiceContext): Promise<Service> {
  const counters = new Counters();
  const core = new AoiCore({ id, game }, { publish: (subject, bytes) => bus.publish(subject, bytes), log, counters });
  const running = runOnBus(core, bus);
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
