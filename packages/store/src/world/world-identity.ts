// What a store records of its world. The key `identity` of the bucket `world` says whose data this is, and gives the store
// a random id. Every other durable bucket holds that id under a marker key, so a bucket that has been emptied or replaced
// can be told from one that merely lacks a key. The identity is written before any marker, and says when they are all there.
import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import {
  BucketGoneError,
  StoreLostError,
  type BackingBucket,
  type BackingStore,
  type Bucket,
  type StoreEntry,
  type Truncation,
} from '../store.ts';

/** The durable buckets, which a backup copies. */
export const WORLD_BUCKETS = ['world', 'regions', 'checkpoints', 'journals', 'players', 'lobby', 'control'] as const;

/** Those that hold a marker. */
export const MARKED_BUCKETS = WORLD_BUCKETS.filter((name) => name !== 'world');

const IDENTITY_KEY = 'identity';
/** It is longer than any account, so no player has this key. */
const MARKER_KEY = 'fraynet-marker_this-key-shows-that-the-bucket-is-whole_do-not-delete-it';
/** Written and deleted again, to find out whether a full store has room, or who else has written during a restore. */
export const PROBE_KEY = `${MARKER_KEY}_probe`;
/** In the bucket `world`: until when gateways may have claimed tokens. */
export const CLAIMS_LEASE_KEY = 'token-claims';

const FORMAT_VERSION = 1;

/** Fields that a later build has added are carried along. */
const STORED = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  /** The game's name, or '' if it has none. Absent until a process that loads the game has run. */
  game: z.string().optional(),
  /** In decimal. Absent until a process that knows it has run. */
  protocolId: z.string().optional(),
  /** Random, and new for each store, also one that was restored or adopted. */
  storeId: z.string(),
  createdUnixMs: z.number(),
  /** The store is older than its identity, so `createdUnixMs` is only when it got one. */
  predatesIdentity: z.boolean().optional(),
  /** `marking`: some markers may be missing yet, and any service may write them. */
  state: z.enum(['marking', 'restoring', 'whole']),
});

export type StoredIdentity = z.infer<typeof STORED>;

/** The part of an identity that a process knows of itself. */
export type WorldNames = Pick<StoredIdentity, 'game' | 'protocolId'>;

export interface IdentityEntry {
  readonly identity: StoredIdentity;
  readonly revision: number;
}

/** What a tool that only reads needs of a bucket, and of a store. */
export type ReadableBucket = Pick<BackingBucket, 'get' | 'peek' | 'isEmpty' | 'truncation'>;
interface Readable {
  find(name: string): Promise<ReadableBucket | undefined>;
}

/** What is known of a store that has no identity. */
export type Unidentified =
  | { readonly kind: 'empty' }
  /** It was written by a version that kept no identity. */
  | { readonly kind: 'unmarked' }
  /** Its other buckets show that it had one. */
  | { readonly kind: 'orphaned'; readonly storeId: string };

/** Whether a key is about this one store and not its world, so that a backup must not copy it. */
export function isStoreOwnKey(bucket: string, key: string): boolean {
  if (key === MARKER_KEY || key === PROBE_KEY) return true;
  return bucket === 'world' && (key === IDENTITY_KEY || key === CLAIMS_LEASE_KEY);
}

/**
 * Checks, for a tool, that the store holds a whole world, and that it is of `game` if that is given. It changes nothing.
 * Resolves to the world's identity, or to undefined for a store from a version that kept none.
 */
export async function openExistingWorld(
  store: Readable,
  { game }: Pick<WorldNames, 'game'> = {},
): Promise<StoredIdentity | undefined> {
  const found = await inspect(store);
  await checkNotTruncated(store, storeIdOf(found));
  if (!('identity' in found)) {
    if (found.kind === 'unmarked') return undefined;
    if (found.kind === 'orphaned') throw lossOf(['world'], found.storeId);
    throw new Error('the store holds no world; check --data, or --nats and --namespace');
  }
  const { identity } = found;
  checkNotRestoring(identity);
  if (!isSameWorld(identity, { game })) {
    throw new Error(
      `the store holds ${describeWorld(identity)}, but this is ${describeWorld({ game })}; give that world's --game`,
    );
  }
  if (identity.state === 'whole') await checkMarkers(store, identity.storeId);
  return identity;
}

/** Says that those buckets have vanished or come back empty, and what to do. */
export function lossOf(buckets: readonly string[], storeId: string): StoreLostError {
  const which = buckets.length === 1 ? `its bucket ${buckets[0]} is` : `its buckets ${buckets.join(', ')} are`;
  return new StoreLostError(
    `the store has lost data: ${which} missing, emptied or replaced. Bring the store's files back, or restore a ` +
      `backup. To go on without that data, stop every service and start again with --adopt ${storeId}`,
    storeId,
  );
}

/** Throws if a bucket's file holds less than it did. A store with no id cannot be adopted. */
export async function checkNotTruncated(store: Readable, storeId: string | undefined): Promise<void> {
  const paths = (await truncationsIn(store)).map(({ path }) => path);
  if (paths.length === 0) return;
  const problem =
    `the store has lost data: ${paths.join(', ')} ${paths.length === 1 ? 'is' : 'are'} cut short, or older than at ` +
    "the store's last stop. Bring the whole back, or restore a backup. To go on without that data, ";
  if (storeId === undefined) throw new Error(`${problem}move what is left away`);
  throw new StoreLostError(`${problem}start with --adopt ${storeId}`, storeId);
}

export async function acceptTruncations(store: Readable): Promise<void> {
  for (const truncation of await truncationsIn(store)) await truncation.accept();
}

async function truncationsIn(store: Readable): Promise<Truncation[]> {
  const buckets = await Promise.all(WORLD_BUCKETS.map((name) => store.find(name)));
  return buckets.flatMap((bucket) => bucket?.truncation ?? []);
}

export function newIdentity({ game, protocolId }: WorldNames): StoredIdentity {
  const storeId = randomBytes(8).toString('hex');
  return { version: FORMAT_VERSION, game, protocolId, storeId, createdUnixMs: Date.now(), state: 'marking' };
}

/** A name that either side does not know counts as the same. */
export function isSameWorld(a: WorldNames, b: WorldNames): boolean {
  return (['game', 'protocolId'] as const).every(
    (part) => a[part] === undefined || b[part] === undefined || a[part] === b[part],
  );
}

export function describeWorld({ game, protocolId }: WorldNames): string {
  const name = game === undefined ? 'a game' : game === '' ? 'a game with no name' : `the game ${JSON.stringify(game)}`;
  return protocolId === undefined ? name : `${name} with protocol id ${protocolId}`;
}

export function checkNotRestoring({ state }: StoredIdentity): void {
  if (state === 'restoring')
    throw new Error('the store is half restored; wait for `fraynet restore` to finish, or run it again');
}

/** Finds the store's identity, or else what sort of store it is. */
export async function inspect(store: Readable): Promise<IdentityEntry | Unidentified> {
  const entry = await readIdentityEntry(store);
  if (entry) return entry;
  const buckets = (await Promise.all(MARKED_BUCKETS.map((name) => store.find(name)))).filter((found) => !!found);
  const areEmpty = await Promise.all(buckets.map((bucket) => bucket.isEmpty()));
  const marker = (await Promise.all(buckets.map((bucket) => bucket.peek(MARKER_KEY)))).find((found) => !!found);
  // Another process may have founded the world since the first look, and what was seen is then its work.
  const founded = await readIdentityEntry(store);
  if (founded) return founded;
  if (marker) return { kind: 'orphaned', storeId: textOf(marker) };
  return { kind: areEmpty.includes(false) ? 'unmarked' : 'empty' };
}

/** Undefined if nothing in the store shows that it ever had an id. */
export function storeIdOf(found: IdentityEntry | Unidentified): string | undefined {
  if ('identity' in found) return found.identity.storeId;
  return found.kind === 'orphaned' ? found.storeId : undefined;
}

/** Writes over that revision, or with none only if there is no identity. Resolves to the new revision if it did. */
export async function writeIdentity(
  store: BackingStore,
  identity: StoredIdentity,
  revision?: number,
): Promise<number | undefined> {
  const world = await store.bucket('world');
  const value = Buffer.from(JSON.stringify(identity));
  return revision === undefined ? world.create(IDENTITY_KEY, value) : world.update(IDENTITY_KEY, value, revision);
}

/** Creates and marks every bucket, and then records that. Resolves to false if another process wrote the identity first. */
export async function markBuckets(store: BackingStore, { identity, revision }: IdentityEntry): Promise<boolean> {
  const marker = Buffer.from(identity.storeId);
  await Promise.all(MARKED_BUCKETS.map(async (name) => (await store.bucket(name)).put(MARKER_KEY, marker)));
  return (await writeIdentity(store, { ...identity, state: 'whole' }, revision)) !== undefined;
}

/** Throws a StoreLostError unless every bucket is of that store. */
export async function checkMarkers(store: Readable, storeId: string): Promise<void> {
  const isMarked = async (name: string): Promise<boolean> => isOfStore(name, await store.find(name), storeId);
  const areMarked = await Promise.all(WORLD_BUCKETS.map(isMarked));
  const lost = WORLD_BUCKETS.filter((_, index) => !areMarked[index]);
  if (lost.length > 0) throw lossOf(lost, storeId);
}

/** Whether one of the world's buckets is still that store's. Rejects if the store does not answer. */
export async function isOfStore(name: string, bucket: ReadableBucket | undefined, storeId: string): Promise<boolean> {
  const key = name === 'world' ? IDENTITY_KEY : MARKER_KEY;
  const matches = (entry: StoreEntry | undefined): boolean =>
    entry !== undefined && (name === 'world' ? parseIdentity(entry)?.storeId : textOf(entry)) === storeId;
  try {
    // The cheap read may be out of date, so it is not enough to call a bucket lost.
    return matches(await bucket?.peek(key)) || matches(await bucket?.get(key));
  } catch (error) {
    if (error instanceof BucketGoneError) return false;
    throw error;
  }
}

/** When the world began to use this store, or 0 if that is not known. Tokens from before may have been used in another. */
export async function storeBeganUnixMs(world: Bucket): Promise<number> {
  const identity = (await identityIn(world))?.identity;
  return identity === undefined || identity.predatesIdentity ? 0 : identity.createdUnixMs;
}

/** Reads the identity from the bucket `world`. */
async function identityIn(world: Pick<Bucket, 'get'>): Promise<IdentityEntry | undefined> {
  const entry = await world.get(IDENTITY_KEY);
  if (entry === undefined) return undefined;
  const identity = parseIdentity(entry);
  if (identity) return { identity, revision: entry.revision };
  throw new Error(
    `the key ${IDENTITY_KEY} of the store's bucket world is damaged, or of a later version. ` +
      'It was left as it is; run the version that wrote it, or restore a backup',
  );
}

/** A peek is enough, and works on a full store: whatever is decided from it is written by compare-and-swap. */
export async function readIdentityEntry(store: Readable): Promise<IdentityEntry | undefined> {
  const world = await store.find('world');
  return world && identityIn({ get: (key) => world.peek(key) });
}

function parseIdentity(entry: StoreEntry): StoredIdentity | undefined {
  try {
    return STORED.parse(JSON.parse(textOf(entry)));
  } catch {
    return undefined;
  }
}

function textOf({ value }: StoreEntry): string {
  return new TextDecoder().decode(value);
}
