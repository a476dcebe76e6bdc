import { Counters, newProcessId, runOnBus, type Service, type ServiceContext } from '@fraynet/platform';
import type { Game } from '@fraynet/schema';
import { AoiCore } from './aoi-core.ts';

/** Wires an aoi's core to the bus and the clock. */
export async function startAoi({ game }: { readonly game: Game }, { bus, log }: ServiceContext): Promise<Service> {
  const counters = new Counters();
  const core = new AoiCore(
    { id: newProcessId('aoi'), game },
    { publish: (subject, bytes) => bus.publish(subject, bytes), log, counters },
  );
  const stop = runOnBus(core, bus);
  await bus.flush();
  return {
    get ready(): boolean {
      return bus.connected && !core.isMismatched;
    },
    counters,
    gauges: () => core.gauges(),
    stop(): Promise<void> {
      stop();
      return Promise.resolve();
    },
  };
}
