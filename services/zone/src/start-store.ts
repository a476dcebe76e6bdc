// Carries out a zone's requests: on the world's store, or for players on the studio's own database if the game names one.
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { shown } from '@fraynet/schema';
import {
  askBucket,
  type Bucket,
  type BucketRequest,
  type Store,
  type StoreReply,
  type StoreRequest,
} from '@fraynet/store';
import { withLargeValues } from '@fraynet/store/adapters';
import { asGameCode } from '@fraynet/telemetry/adapters';
import type { SaveStore } from '@fraynet/world';

/** A studio's database that takes longer is taken to have failed. */
const STUDIO_TIMEOUT_MS = 5000;
/** This is more than a checkpoint of the fullest region takes. */
const MAX_CHECKPOINT_BYTES = 2 ** 30;
/** Each step of zlib is a trip to a thread and back, so the steps are large. */
const ZLIB = { level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024, maxOutputLength: MAX_CHECKPOINT_BYTES };

/** Opens a zone's buckets, and returns what carries out its requests. */
export async function startStore(
  store: Pick<Store, 'bucket'>,
  studio: SaveStore | undefined,
): Promise<(request: StoreRequest) => Promise<StoreReply>> {
  const [world, regions, checkpoints, journals, players] = await Promise.all(
    ['world', 'regions', 'checkpoints', 'journals', 'players'].map((name) => store.bucket(name)),
  );
  const buckets: Record<string, Bucket> = {
    regions,
    checkpoints,
    journals,
    world: withLargeValues(world, checkpoints),
    players: withLargeValues(players, checkpoints),
  };
  return async (request) => {
    if (!('key' in request))
      return { value: await promisify(request.op === 'gzip' ? gzip : gunzip)(request.value, ZLIB) };
    if (studio && request.bucket === 'players') return withTimeout(asGameCode(() => askStudio(studio, request)));
    return askBucket(buckets[request.bucket], request);
  };
}

/** Carries out a request for the bucket `players` on a studio's own database. */
export async function askStudio(studio: SaveStore, request: BucketRequest): Promise<StoreReply> {
  if (request.op === 'swap') {
    const record = new TextDecoder().decode(request.value);
    const revision = await studio.save(request.key, record, request.revision || undefined);
    return revision === undefined ? {} : { revision: checkRevision('save', revision) };
  }
  const found = await studio.load(request.key);
  if (!found) return {};
  if (typeof found.record !== 'string')
    throw new TypeError(`saves.store.load must give the record as text, not ${shown(found.record)}`);
  return { value: new TextEncoder().encode(found.record), revision: checkRevision('load', found.revision) };
}

function checkRevision(hook: string, revision: unknown): number {
  if (typeof revision === 'number' && Number.isSafeInteger(revision) && revision > 0) return revision;
  throw new TypeError(
    `saves.store.${hook} must give a revision that is a whole number above 0, not ${shown(revision)}`,
  );
}

function withTimeout(reply: Promise<StoreReply>): Promise<StoreReply> {
  return new Promise((resolve, reject) => {
    const late = new Error(`saves.store did not answer within ${STUDIO_TIMEOUT_MS / 1000} s`);
    const timeout = setTimeout(reject, STUDIO_TIMEOUT_MS, late).unref();
    void reply.then(resolve, reject).finally(() => clearTimeout(timeout));
  });
}
