// What a process does about its store: it waits for one that is away, and its services show when theirs is not sound.
import type { Service } from '@fraynet/cluster';
import {
  StoreLostError,
  StoreSilentError,
  type OpenWorldOptions,
  type Store,
  type StoreFault,
  type WorldAdapters,
} from '@fraynet/store';
import { answerWhileWaiting, openWorld } from '@fraynet/store/adapters';
import type { Invocation } from '../commands/command.ts';
import { supervised } from './parent-link.ts';

const RETRY_MS = 1000;
/** Outlasts the election of a leader. */
const SILENCE_MS = 15_000;

/**
 * Opens the world. A service that runs by itself waits for a lost store to come back, and calls `onLost`. Under `dev` and
 * `cluster` somebody is watching, so that is an error. Resolves to undefined if asked to stop.
 */
export async function enterWorld(
  adapters: WorldAdapters,
  world: OpenWorldOptions,
  onLost: () => void,
  { lifetime, log }: Pick<Invocation<never>, 'lifetime' | 'log'>,
): Promise<Store | undefined> {
  const deadlineMs = performance.now() + SILENCE_MS;
  let loss: StoreLostError | undefined;
  let stopAnswering: (() => void) | undefined;
  try {
    do {
      try {
        return await openWorld(adapters, { ...world, lostStoreId: loss?.storeId }, log);
      } catch (error) {
        if (error instanceof StoreLostError && adapters.isShared && !supervised) {
          stopAnswering ??= answerWhileWaiting(adapters.bus, error.storeId);
          if (error.message !== loss?.message) log.error({ fault: 'lost' }, `${error.message}. This process waits`);
          loss = error;
          onLost();
        } else if (!(error instanceof StoreSilentError) || (loss === undefined && performance.now() > deadlineMs)) {
          throw error;
        }
      }
    } while (await lifetime.pause(RETRY_MS));
    return undefined;
  } finally {
    stopAnswering?.();
  }
}

/** The service as probes, scrapers and the control plane see it: not ready while its store has a fault. */
export function withStoreFault(service: Service, store: Store): Service {
  return {
    ...service,
    get ready(): boolean {
      return service.ready && store.fault === undefined;
    },
    gauges: () => ({ ...service.gauges(), ...storeGauges(store.fault) }),
  };
}

export function storeGauges(fault: StoreFault | undefined): Record<string, number> {
  return {
    store_lost: Number(fault === 'lost'),
    store_full: Number(fault === 'full'),
    store_silent: Number(fault === 'silent'),
  };
}
