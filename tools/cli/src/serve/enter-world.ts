// What a process does about its store: it checks that the store is its world's, waits for one that is away, and shows
// when one has a fault.
import type { Service } from '@fraynet/cluster';
import { layoutOf } from '@fraynet/schema';
import {
  manifestCodec,
  StoreLostError,
  StoreSilentError,
  type BackingStore,
  type OpenWorldOptions,
  type Store,
  type StoreFault,
  type WorldAdapters,
} from '@fraynet/store';
import { answerWhileWaiting, openWorld } from '@fraynet/store/adapters';
import type { Invocation } from '../commands/command.ts';
import type { GameModule } from '../game/load-game.ts';
import { supervised } from '../process/child.ts';

/** What manifests call the battle example in version 0.1.0, whose stores record no game. */
const RELEASED_EXAMPLE_HASH = '2197dc39919df775';
const RETRY_MS = 1000;
/** How long a store may be silent at the start. It outlasts the election of a NATS leader. */
const SILENCE_MS = 15_000;

/** Which world a process is for, as far as its settings say. */
export function worldOf(
  game: GameModule | undefined,
  { game: path, protocolId }: { readonly game?: string | undefined; readonly protocolId: bigint | undefined },
): Pick<OpenWorldOptions, 'game' | 'protocolId' | 'checkUnnamed'> {
  return {
    game: game && layoutOf(game.server.game).name,
    protocolId: protocolId?.toString(),
    checkUnnamed: game && path === undefined ? (store) => checkHoldsExample(store, game) : undefined,
  };
}

/**
 * A store of version 0.1.0 names no game. A game that was asked for may have been patched since, so it takes any such
 * store. The example also runs when --game is forgotten, so it must not take over another game's.
 */
async function checkHoldsExample(store: BackingStore, { title, server }: GameModule): Promise<void> {
  const { clusterHash, regions } = layoutOf(server.game);
  const manifests = await store.find('regions');
  for (let region = 0; manifests && region < regions.count; region++) {
    const manifest = await manifests.peek(String(region));
    const hash = manifest && manifestCodec.decode(manifest.value).clusterHash;
    if (hash === undefined || hash === clusterHash || hash === RELEASED_EXAMPLE_HASH) continue;
    throw new Error(
      `the store holds a game whose schema is ${hash}, but with no --game this process is for ${title}. ` +
        "Nothing was changed. Give the store's game as --game, or choose another --data or --namespace",
    );
  }
}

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
