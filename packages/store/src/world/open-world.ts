// How a service comes to use a store: it founds a world in an empty one, joins the world that is there, or is refused.
// Services start in any order and may race, so each step is a compare-and-swap on the identity, followed by a new look.
import type { Bus } from '@fraynet/bus';
import type { Log } from '@fraynet/telemetry';
import { StoreFullError, StoreLostError, type BackingStore } from '../store.ts';
import { GuardedStore } from './guarded-store.ts';
import { isAnyoneRunning, storeOfOthers } from './store-presence.ts';
import {
  acceptTruncations,
  checkMarkers,
  checkNotRestoring,
  checkNotTruncated,
  describeWorld,
  inspect,
  isSameWorld,
  lossOf,
  markBuckets,
  newIdentity,
  storeIdOf,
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
  /** The id of a store that this process has found lost. It then founds no world, and joins no other store. */
  readonly lostStoreId?: string | undefined;
  /** Called before this game's name is given to data that has none yet. It throws to refuse. */
  readonly checkUnnamed?: ((store: BackingStore) => Promise<void>) | undefined;
}

export interface WorldAdapters {
  readonly store: BackingStore;
  readonly bus: Bus;
  /** Whether other processes may be on the bus. */
  readonly isShared: boolean;
}

type Opening = WorldAdapters & OpenWorldOptions & { readonly log: Log };

/** Resolves to the store that services get. Throws a StoreLostError if that may pass, and else an error that is final. */
export async function openWorld(adapters: WorldAdapters, options: OpenWorldOptions, log: Log): Promise<GuardedStore> {
  const { store, bus } = adapters;
  const { identity, hasAdopted } = await settleIdentity({ ...options, ...adapters, log }).catch((cause: unknown) => {
    if (!(cause instanceof StoreFullError)) throw cause;
    const problem = `cannot open the world, as its store is full (${cause.message})`;
    throw new Error(`${problem}; make room, and start again`, { cause });
  });
  await checkMarkers(store, identity.storeId);
  const buckets = await Promise.all(WORLD_BUCKETS.map(async (name) => [name, await store.bucket(name)] as const));
  const { game, protocolId, storeId } = identity;
  log.info({ game, protocolId, storeId }, 'opened the world');
  if (hasAdopted) {
    log.warn({ adopt: options.adopt }, '--adopt has no more to do here; remove it');
  } else if (options.adopt !== undefined) {
    log.warn(
      { adopt: options.adopt, storeId },
      `--adopt ${options.adopt} adopted nothing, as this store's id is ${storeId}. ` +
        'If the store has been adopted already, remove the setting; if not, give that id',
    );
  }
  return new GuardedStore({ backing: store, buckets: new Map(buckets), storeId, bus, log });
}

/** Takes steps until the store has an identity that fits this process. */
async function settleIdentity(opening: Opening): Promise<{ identity: StoredIdentity; hasAdopted: boolean }> {
  const { store, lostStoreId } = opening;
  let hasAdopted = false;
  for (;;) {
    const found = await inspect(store);
    const storeId = storeIdOf(found);
    if (lostStoreId !== undefined && storeId !== lostStoreId && !hasAdopted) throw notTheStore(found, lostStoreId);
    if (storeId !== undefined && storeId === opening.adopt) {
      if ('identity' in found) checkNotRestoring(found.identity);
      await adopt(storeId, 'identity' in found ? found.revision : undefined, opening);
      hasAdopted = true;
      continue;
    }
    await checkNotTruncated(store, storeId);
    if ('identity' in found) {
      const identity = await join(found, opening);
      if (identity) return { identity, hasAdopted };
    } else {
      await identify(found, opening);
    }
  }
}

/** Says what was found in the place of a store that is lost. */
function notTheStore(found: IdentityEntry | Unidentified, lostStoreId: string): StoreLostError {
  const message =
    'kind' in found && found.kind === 'empty'
      ? "the store is empty, but this NATS has had a world. Bring the store's files back; or stop " +
        'every service, and then restore a backup or begin a new world'
      : `the store ${lostStoreId} is lost, and another (${storeIdOf(found) ?? 'with no id'}) is in its place. ` +
        'Bring its files back. If it was adopted or replaced on purpose, restart this process';
  return new StoreLostError(message, lostStoreId);
}

/** Takes the next step on a store that has an identity. Resolves to that once there is none left to take. */
async function join(entry: IdentityEntry, opening: Opening): Promise<StoredIdentity | undefined> {
  const { identity, revision } = entry;
  const { store } = opening;
  checkNotRestoring(identity);
  const { game = opening.game, protocolId = opening.protocolId } = identity;
  if (!isSameWorld(identity, opening)) {
    throw new Error(
      `the store holds ${describeWorld(identity)}, but this process is for ${describeWorld(opening)}. ` +
        `Nothing was changed. Check --game and --protocol-id. ${opening.elsewhere}. ` +
        `To take over its data on purpose, stop every service and start again with --adopt ${identity.storeId}`,
    );
  } else if (game !== identity.game || protocolId !== identity.protocolId) {
    if (game !== identity.game) await opening.checkUnnamed?.(store);
    await writeIdentity(store, { ...identity, game, protocolId }, revision);
  } else if (identity.state === 'marking') {
    await markBuckets(store, entry);
  } else {
    return identity;
  }
  return undefined;
}

/** Gives an identity to a store that has none, unless another process does so first. */
async function identify(found: Unidentified, opening: Opening): Promise<void> {
  const { store, bus, isShared, log } = opening;
  if (found.kind === 'orphaned') throw lossOf(['world'], found.storeId);
  if (found.kind === 'unmarked') {
    await opening.checkUnnamed?.(store);
    await writeIdentity(store, { ...newIdentity(opening), predatesIdentity: true });
    return;
  }
  const othersStoreId = isShared ? await storeOfOthers(bus) : undefined;
  if (othersStoreId === undefined) {
    if (await writeIdentity(store, newIdentity(opening))) log.info({}, 'the store is empty, so a new world begins');
    return;
  }
  // The others may have founded the world since the first look.
  const now = await inspect(store);
  if (storeIdOf(now) !== othersStoreId) throw notTheStore(now, othersStoreId);
}

/** Gives the store a new identity. A name that this process does not know is filled in by the first one that does. */
async function adopt(storeId: string, revision: number | undefined, opening: Opening): Promise<void> {
  const { store, bus, isShared, log } = opening;
  if (isShared && (await isAnyoneRunning(bus, storeId)))
    throw new Error(`cannot adopt the store ${storeId} while processes run on it; stop every service first`);
  if (!(await writeIdentity(store, newIdentity(opening), revision))) return;
  await acceptTruncations(store);
  log.warn({ was: storeId }, 'adopted the store');
}
