import { randomInt } from 'node:crypto';
import { Counters, errorMessage, newProcessId, runOnBus, type Service, type ServiceContext } from '@fraynet/platform';
import { handlersOf, type ServerDefinition } from '@fraynet/world';
import { claimRegion } from './region-claims.ts';
import { ZoneCore } from './zone-core.ts';

/** The weight of the newest tick in the `tick_ms` gauge. */
const SMOOTHING = 0.05;

/** Wires a zone's core to the bus, the store and the clock. */
export async function startZone(
  { server }: { readonly server: ServerDefinition },
  context: ServiceContext,
): Promise<Service> {
  const { bus, store, log } = context;
  const id = newProcessId('zone');
  const counters = new Counters();
  const regions = await store.bucket('regions');
  const core = new ZoneCore(
    { id, server, seed: randomInt(2 ** 48 - 1) },
    {
      publish: (subject, bytes) => bus.publish(subject, bytes),
      isBusConnected: () => bus.connected,
      claimRegion(region, epoch, done) {
        claimRegion(regions, region, epoch, id).then(done, (error: unknown) => {
          log.warn({ region, reason: errorMessage(error) }, 'cannot claim the region in the store; trying again');
          done('unavailable');
        });
      },
      runTask(name, data, done) {
        Promise.resolve()
          .then(() => handlersOf(server).tasks[name].run(data))
          .then(
            (value) => done({ ok: true, value }),
            (error: unknown) => {
              counters.add('handler_errors');
              log.error({ handler: `tasks.${name}.run`, err: error }, "a game's handler threw");
              done({ ok: false, error: errorMessage(error) });
            },
          );
      },
      log,
      counters,
    },
  );

  let tickMs = 0;
  let timedTick: number | undefined;
  const stop = runOnBus(core, bus, (tookMs) => {
    if (core.state?.time.tick !== timedTick) tickMs += (tookMs - tickMs) * SMOOTHING;
    timedTick = core.state?.time.tick;
  });

  return {
    get ready(): boolean {
      return core.ready && bus.connected;
    },
    counters,
    gauges: () => ({
      players: core.state?.sessions.bySeat.size ?? 0,
      entities: core.state?.entities.store.size ?? 0,
      tick_ms: tickMs,
    }),
    stop(): Promise<void> {
      stop();
      core.shutdown();
      return Promise.resolve();
    },
  };
}
