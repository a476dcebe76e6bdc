// How a service comes to use a store: it founds a world in an empty one, joins the world that is there, or is refused.
// Services start in any order and may race, so each step is a compare-and-swap on the identity, followed by a new look.
import type { Bus } from '../bus/bus.ts';
import type { Log } from '../ports.ts';
import { GuardedStore } from './guarded-store.ts';
import { isAnyoneRunning } from './roll-call.ts';
import { StoreLostError, type BackingStore } from './store.ts';
import {
  checkMarkers,
  checkNotRestoring,
  describeWorld,
  isSameWorld,
  lossOf,
  markBuckets,
  newIdentity,
  survey,
  WORLD_BUCKETS,
  writeIdentity,
  type IdentityEntry,
  type StoredIdentity,
  type Unidentified,
  type WorldNames,
} from './world-identity.ts';

export interface OpenWorldOptions extends WorldNames {
  /** The id of a store whose data this world takes over as it is. That gives the store a new id, so it works once. */
  readonly adopt?: string | undefined;
  /** What else the operator can do when the store is another world's, as a sentence without its full stop. */
  readonly elsewhere: string;
  /** This process has found the store lost before, so it never takes an empty one for a new one. */
  readonly hasSeenLoss?: boolean;
  /** Called before this game's name is given to data that has none yet. It throws to refuse. */
  readonly checkUnnamed?: ((store: BackingStore) => Promise<void>) | undefined;
}

export interface WorldAdapters {
  readonly store: BackingStore;
  readonly bus: Bus;
  /** Whether other processes may be on the bus. */
  readonly isShared: boolean;
}

/** Resolves to the store that services get. Throws a StoreLostError if that may pass, and else an error that is final. */
export async function openWorld(adapters: WorldAdapters, options: OpenWorldOptions, log: Log): Promise<GuardedStore> {
  const { store, bus } = adapters;
  let identity: StoredIdentity | undefined;
  while (!identity) {
    const found = await survey(store);
    if ('identity' in found) identity = await join(found, adapters, options, log);
    else await identify(found, adapters, options, log);
  }
  await checkMarkers(store, identity.storeId);
  const buckets = await Promise.all(WORLD_BUCKETS.map(async (name) => [name, await store.bucket(name)] as const));
  const { game, protocolId, storeId } = identity;
  log.info({ game, protocolId, storeId }, 'opened the world');
  if (options.adopt !== undefined) log.warn({ adopt: options.adopt }, '--adopt has no more to do here; remove it');
  return new GuardedStore({ backing: store, buckets: new Map(buckets), storeId, bus, log });
}

/** Takes the next step on a store that has an identity. Resolves to that once there is none left to take. */
async function join(
  entry: IdentityEntry,
  adapters: WorldAdapters,
  options: OpenWorldOptions,
  log: Log,
): Promise<StoredIdentity | undefined> {
  const { store } = adapters;
  const { identity, revision } = entry;
  checkNotRestoring(identity);
  const { game = options.game, protocolId = options.protocolId } = identity;
  if (options.adopt === identity.storeId) {
    await adopt(identity.storeId, revision, adapters, options, log);
  } else if (!isSameWorld(identity, options)) {
    throw new Error(
      `the store holds ${describeWorld(identity)}, but this process is for ${describeWorld(options)}. ` +
        `Nothing was changed. Check --game and --protocol-id. ${options.elsewhere}. ` +
        `To take over its data on purpose, stop every service and start again with --adopt ${identity.storeId}`,
    );
  } else if (game !== identity.game || protocolId !== identity.protocolId) {
    if (game !== identity.game && identity.predatesIdentity) await options.checkUnnamed?.(store);
    await writeIdentity(store, { ...identity, game, protocolId }, revision);
  } else if (identity.state === 'marking') {
    await markBuckets(store, entry);
  } else {
    return identity;
  }
  return undefined;
}

/** Gives an identity to a store that has none, unless another process does so first. */
async function identify(
  found: Unidentified,
  adapters: WorldAdapters,
  options: OpenWorldOptions,
  log: Log,
): Promise<void> {
  const { store, bus, isShared } = adapters;
  if (found.kind === 'orphaned') {
    if (options.adopt !== found.storeId) throw lossOf(['world'], found.storeId);
    await adopt(found.storeId, undefined, adapters, options, log);
  } else if (found.kind === 'unmarked') {
    await options.checkUnnamed?.(store);
    await writeIdentity(store, { ...newIdentity(options), predatesIdentity: true });
  } else if (!options.hasSeenLoss && !(isShared && (await isAnyoneRunning(bus)))) {
    if (await writeIdentity(store, newIdentity(options))) log.info({}, 'the store is empty, so a new world begins');
  } else if (!('identity' in (await survey(store)))) {
    throw new StoreLostError(
      "the store is empty, but this NATS has had a world. Bring the store's files back; or stop " +
        'every service, and then restore a backup or begin a new world',
    );
  }
}

/** What this process does not know of the new world is left for one that does. */
async function adopt(
  storeId: string,
  revision: number | undefined,
  { store, bus, isShared }: WorldAdapters,
  options: OpenWorldOptions,
  log: Log,
): Promise<void> {
  if (isShared && (await isAnyoneRunning(bus, storeId)))
    throw new Error(`cannot adopt the store ${storeId} while processes run on it; stop every service first`);
  if (await writeIdentity(store, newIdentity(options), revision)) log.warn({ was: storeId }, 'adopted the store');
}
