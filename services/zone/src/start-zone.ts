import { randomInt } from 'node:crypto';
import { HandlerGuard, type RunningCore, type Service, type ServiceContext } from '@fraynet/cluster';
import { runOnBus, startWatchdog, waitUntil } from '@fraynet/cluster/adapters';
import type { ReplayPort } from '@fraynet/replay';
import { ApiError } from '@fraynet/rpc';
import { StoreError, storePort } from '@fraynet/store';
import { Counters, errorMessage, SHORT_SECONDS, type LogFields } from '@fraynet/telemetry';
import { optimizeSooner } from '@fraynet/telemetry/adapters';
import { handlersOf } from '@fraynet/world';
import { MisfitError } from './patches/misfits.ts';
import type { RegionState } from './region/region-state.ts';
import { startStore } from './start-store.ts';
import { settle, type Job } from './storage/jobs.ts';
import { DamagedError } from './storage/zone-store.ts';
import { ban, exportPlayer, ImportError, importPlayer, kick, playerFacts } from './zone-admin.ts';
import type { ZoneOptions } from './zone-context.ts';
import { ZoneCore } from './zone-core.ts';

/** The weight of the newest tick in the `tick_ms` gauge. */
const SMOOTHING = 0.05;
const DRAIN_MS = 30_000;

/** Wires a zone's core to the bus, the store and the clock. */
export async function startZone(
  { server, replays, afresh }: Pick<ZoneOptions, 'server' | 'afresh'> & { readonly replays?: ReplayPort },
  { id, bus, store, log, tracer }: ServiceContext,
): Promise<Service> {
  optimizeSooner();
  const counters = new Counters();
  const handlers = handlersOf(server);
  const watchdog = await startWatchdog();
  /** Calls the game's asynchronous code from outside any tick. What it does until it first waits is watched. */
  const callGame = <Result>(name: string, fields: LogFields, call: () => Promise<Result>): Promise<Result> =>
    Promise.resolve().then(() => guard.call(name, fields, () => Promise.resolve(call())));
  const studio = handlers.saves?.store;
  const askStore = await startStore(
    store,
    studio && {
      load: (account) => callGame('saves.store.load', { account }, () => studio.load(account)),
      save: (account, ...rest) => callGame('saves.store.save', { account }, () => studio.save(account, ...rest)),
    },
  );
  let tasks = 0;
  const core = new ZoneCore(
    { id, server, afresh, seed: randomInt(2 ** 48 - 1) },
    {
      publish: (subject, bytes) => bus.publish(subject, bytes),
      store: storePort(askStore, (answer) => running.call(answer)),
      runTask({ name, entity, data }, done) {
        tasks++;
        void callGame(`tasks.${name}.run`, { entity }, () => handlers.tasks[name].run(data))
          .then(
            (value) => done({ ok: true, value }),
            (error: unknown) => {
              counters.add('handler_errors');
              log.error({ handler: `tasks.${name}.run`, entity, err: error }, "a game's handler threw");
              done({ ok: false, error: errorMessage(error) });
            },
          )
          .finally(() => tasks--);
      },
      unixMs: Date.now,
      cannotStore: () => store.fault !== undefined,
      watchdog,
      log,
      counters,
      tracer,
      replays,
    },
  );

  const limitMs = (): number => core.policy.handlerLimitMs;
  const guard: HandlerGuard = new HandlerGuard({ watchdog, log, counters, limitMs }, core.strikes);
  const tickSeconds = counters.histogram('tick_seconds', SHORT_SECONDS);
  let tickMs = 0;
  let busyMs = 0;
  let timedTick = 0;
  const running: RunningCore = runOnBus(core, bus, (tookMs) => {
    const tick = core.ticks.tickAt(core.nowMs);
    if (tick !== timedTick) {
      if (core.hosts.size > 0) tickSeconds.observe(busyMs / 1000);
      [tickMs, busyMs, timedTick] = [tickMs + (busyMs - tickMs) * SMOOTHING, 0, tick];
    }
    busyMs += tookMs;
  });

  async function moveAway(): Promise<void> {
    running.call((nowMs) => core.drain(nowMs));
    await waitUntil(() => core.isDrained && tasks === 0, DRAIN_MS);
    if (tasks > 0) log.warn({ tasks }, 'stopping with tasks that have not finished');
  }

  function runInCore<Result>(job: Job<Result>): Promise<Result> {
    return new Promise((resolve, reject) => running.call(() => core.jobs.start(settle(job, resolve, reject))));
  }

  let draining: Promise<void> | undefined;
  const drain = (): Promise<void> => (draining ??= moveAway());

  /** Leaves out the regions that are left over from a larger grid. */
  const landRegions = (): number[] =>
    core.states.flatMap(({ region, hasLand }) => (hasLand ? region : [])).sort((a, b) => a - b);

  function gauges(): Record<string, number> {
    const { states } = core;
    const sum = (count: (state: RegionState) => number): number =>
      states.reduce((total, state) => total + count(state), 0);
    return {
      regions: landRegions().length,
      players: sum(({ playerCount }) => playerCount),
      entities: sum(({ ownCount }) => ownCount),
      ghosts: sum(({ ghosts }) => ghosts.size),
      tick_ms: tickMs,
      tick_late_ms: core.health.lateMs,
      host_health: core.hostHealth,
      dormant_entities: sum(({ entities }) => entities.dormant.size),
      kept_mail: sum(({ kept }) => kept.size),
      handlers_set_aside: core.strikes.names.length,
    };
  }

  return {
    get ready(): boolean {
      return core.ready && bus.connected;
    },
    counters,
    gauges,
    facts: () => ({
      regions: landRegions().join(','),
      ...(core.strikes.names.length > 0 && { setAside: core.strikes.names.join(',') }),
    }),
    playerFacts: (account) => playerFacts(core.hosts, account),
    kick: (account, detail, banSeconds) => Promise.resolve(kick(core.hosts, account, detail, banSeconds)),
    ban: (account, seconds) => runInCore(ban(core, account, seconds)),
    async exportPlayer(account): Promise<string> {
      const json = await runInCore(exportPlayer(core, account)).catch(refuse);
      if (json === undefined) throw new ApiError('not-found', `${JSON.stringify(account)} has never been in the world`);
      return json;
    },
    importPlayer: (account, json) => runInCore(importPlayer(core, account, json)).catch(refuse),
    configure: (settings) => core.configure(settings),
    drain,
    async stop(): Promise<void> {
      await drain();
      running.stop();
      if (core.hosts.size > 0) log.error({ regions: [...core.hosts.keys()] }, 'stopping without a last checkpoint');
      const regions = [...core.hosts.values()].flatMap(({ region, committer }) =>
        committer.hasUnstored ? region : [],
      );
      if (regions.length === 0) return;
      throw new Error(
        `could not save ${regions.length === 1 ? 'region' : 'regions'} ${regions.join(', ')}, as the store is ` +
          `${store.fault ?? 'failing'}; what happened there since the last commit is lost`,
      );
    },
  };
}

/** Says to an operator why a player could not be exported or imported. */
function refuse(error: unknown): never {
  if (error instanceof MisfitError)
    throw new ApiError('invalid', [error, ...error.others].map(({ message }) => message).join('; '));
  if (error instanceof ImportError) throw new ApiError('invalid', error.message);
  if (error instanceof DamagedError) throw new ApiError('damaged', error.message);
  throw error instanceof StoreError ? new ApiError('unavailable', `the store failed: ${error.message}`) : error;
}
