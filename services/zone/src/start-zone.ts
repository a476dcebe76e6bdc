import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counters, errorMessage, newProcessId, runOnBus, type Service, type ServiceContext } from '@fraynet/platform';
import { handlersOf, type ServerDefinition } from '@fraynet/world';
import { claimRegion } from './region-claims.ts';
import { TASK_TIMEOUT_SECONDS } from './region/tasks.ts';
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
  const tasks = new Set<Promise<void>>();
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
        const running = Promise.resolve()
          .then(() => handlersOf(server).tasks[name].run(data))
          .then(
            (value) => done({ ok: true, value }),
            (error: unknown) => {
              counters.add('handler_errors');
              log.error({ handler: `tasks.${name}.run`, err: error }, "a game's handler threw");
              done({ ok: false, error: errorMessage(error) });
            },
          );
        tasks.add(running);
        void running.finally(() => tasks.delete(running));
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
    async stop(): Promise<void> {
      stop();
      core.shutdown();
      // Such as the saves that `onLeave` has just started.
      const patience = new AbortController();
      const timeout = sleep(TASK_TIMEOUT_SECONDS * 1000, undefined, patience).catch(() => undefined);
      await Promise.race([Promise.all(tasks), timeout]);
      patience.abort();
      if (tasks.size > 0) log.warn({ tasks: tasks.size }, 'stopping with tasks that have not finished');
    },
  };
}
