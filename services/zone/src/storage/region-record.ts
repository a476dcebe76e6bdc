// A region's manifest, in the bucket `regions`, says who owns the region and holds or names its checkpoint. A checkpoint
// that is too large for the manifest lies in chunks in the bucket `checkpoints`. See `Manifest` in store.proto.
import { MalformedRowsError } from '@fraynet/bus';
import { MAX_EPOCH, MAX_REGIONS } from '@fraynet/cluster';
import {
  manifestCodec,
  pastCodec,
  StoreError,
  type Manifest,
  type Past,
  type StoreEntry,
  type StorePort,
} from '@fraynet/store';
import type { Job } from './jobs.ts';
import { ask, DamagedError, getAll } from './zone-store.ts';

const MANIFEST_VERSION = 2;
/** Under the store's limit on a value, with room for the rest of a manifest. */
const CHUNK_BYTES = 900_000;
/** Checkpoints rotate through this many sets of keys, so that a write that arrives late spoils none that is in use. */
const SLOTS = 4;
/** How many earlier owners' chunks a new one looks for. */
const SWEPT_EPOCHS = 3;
/** How many owners in a row may have died before they could note their epoch. */
const UNNOTED_EPOCHS = 16;
const MANIFESTS_AT_ONCE = 32;
const NO_BYTES = new Uint8Array(0);

const BLANK: Manifest = {
  version: MANIFEST_VERSION,
  epoch: 0,
  owner: '',
  isReleased: false,
  checkpoint: NO_BYTES,
  chunkCount: 0,
  chunkEpoch: 0,
  chunkSlot: 0,
  clusterHash: '',
  sequence: 0,
  history: 0,
};

interface StoredManifest {
  readonly manifest: Manifest;
  readonly revision: number;
}

/** A region's manifest and checkpoint in the store, for as long as one zone owns it. Each job may throw `StoreError`. */
export class RegionRecord {
  readonly region: number;
  readonly epoch: number;
  /** Whether the last owner stopped at its checkpoint. */
  readonly wasReleased: boolean;
  /** A random number for this history of the region; see `Manifest`. */
  readonly history: number;
  /** The last commit that the stored checkpoint is known to include. */
  sequence: number;
  hasCheckpoint: boolean;
  readonly #store: StorePort;
  readonly #inheritedChunkEpoch: number;
  #manifest: Manifest;
  /** Undefined after a write whose outcome is unknown. */
  #revision: number | undefined;
  #slot = 0;

  private constructor(store: StorePort, region: number, manifest: Manifest, revision: number, wasReleased: boolean) {
    this.#store = store;
    this.region = region;
    this.epoch = manifest.epoch;
    this.wasReleased = wasReleased;
    ({ history: this.history, sequence: this.sequence } = manifest);
    this.hasCheckpoint = manifest.checkpoint.length > 0 || manifest.chunkCount > 0;
    this.#inheritedChunkEpoch = manifest.chunkEpoch;
    this.#manifest = manifest;
    this.#revision = revision;
  }

  /**
   * Raises the region's epoch by one compare-and-swap, after which the last owner can write no checkpoint. `nextEpoch`
   * sees the manifest first, and may refuse. `history` is used if the region has none. Throws `DamagedError` too.
   */
  static *claim(
    store: StorePort,
    region: number,
    owner: Pick<Manifest, 'owner' | 'clusterHash' | 'history'>,
    nextEpoch: (manifest: Manifest) => number | undefined,
  ): Job<RegionRecord | undefined> {
    const found = yield* readManifest(store, region);
    const epoch = nextEpoch(found.manifest);
    if (epoch === undefined) return undefined;
    const past = found.revision === 0 ? yield* readPast(store, region) : undefined;
    const firstFree = past?.epoch ? past.epoch + UNNOTED_EPOCHS : 0;
    const taken = { ...owner, history: found.manifest.history || owner.history, epoch: Math.max(epoch, firstFree) };
    const manifest = { ...found.manifest, ...taken, version: MANIFEST_VERSION, isReleased: false };
    const revision = yield* writeManifest(store, region, manifest, found.revision);
    return revision === 0 ? undefined : new RegionRecord(store, region, manifest, revision, found.manifest.isReleased);
  }

  /** The region as it is stored, whoever owns it, for reading only. Undefined if it has no checkpoint. */
  static *peek(store: StorePort, region: number): Job<RegionRecord | undefined> {
    const { manifest, revision } = yield* readManifest(store, region);
    const record = new RegionRecord(store, region, manifest, revision, manifest.isReleased);
    return record.hasCheckpoint ? record : undefined;
  }

  /** Reads the checkpoint, which is empty if the region has never had a checkpoint. Throws `DamagedError` too. */
  *load(): Job<Uint8Array> {
    const { checkpoint, chunkCount, chunkEpoch, chunkSlot } = this.#manifest;
    if (checkpoint.length === 0 && chunkCount === 0) return NO_BYTES;
    const parts = [checkpoint];
    for (let index = 0; index < chunkCount; index++) {
      const place = this.#chunkPlace(chunkEpoch, chunkSlot, index);
      const { value, revision } = yield* ask(this.#store, { op: 'get', ...place });
      if (revision === 0) throw new DamagedError(`the checkpoint's chunk ${place.key} is missing`);
      parts.push(value);
    }
    try {
      return (yield* ask(this.#store, { op: 'gunzip', value: Buffer.concat(parts) })).value;
    } catch (cause) {
      throw new DamagedError('the checkpoint fails its checksum', { cause });
    }
  }

  /** Whether no other zone has claimed the region. */
  *isStillOwned(): Job<boolean> {
    return this.#isOwn(yield* readManifest(this.#store, this.region));
  }

  /** Writes a checkpoint that includes the commits up to `sequence`. Returns false if another zone has taken the region. */
  *write(bytes: Uint8Array, { sequence, isReleased }: Pick<Manifest, 'sequence' | 'isReleased'>): Job<boolean> {
    const { value: packed } = yield* ask(this.#store, { op: 'gzip', value: bytes });
    if (this.#revision === undefined && !(yield* this.#reread())) return false;
    const place = packed.length <= CHUNK_BYTES ? { checkpoint: packed } : yield* this.#writeChunks(packed);
    const { owner, clusterHash } = this.#manifest;
    const lease = { epoch: this.epoch, history: this.history, owner, clusterHash };
    const manifest = { ...BLANK, ...lease, ...place, sequence, isReleased };
    const expected = this.#revision ?? 0;
    this.#revision = undefined;
    const revision = yield* writeManifest(this.#store, this.region, manifest, expected);
    if (revision === 0) {
      if (yield* this.#reread()) throw new StoreError('an earlier write of the manifest arrived late');
      return false;
    }
    this.#manifest = manifest;
    this.#revision = revision;
    this.sequence = sequence;
    this.hasCheckpoint = true;
    return true;
  }

  /** Records how often the region has begun, under a key that outlasts its manifest. Call it only after a commit. */
  *notePast(lives: number): Job {
    const value = pastCodec.encode({ lives, epoch: this.epoch });
    yield* ask(this.#store, { op: 'put', bucket: 'regions', key: `${this.region}-past`, value });
  }

  /** Deletes the chunks of earlier owners, except those that are still the checkpoint. */
  *sweep(): Job {
    const inUse = this.#manifest.chunkEpoch;
    if (inUse === 0 && this.#inheritedChunkEpoch === 0) return;
    const recent = Array.from({ length: SWEPT_EPOCHS }, (_, age) => this.epoch - 1 - age);
    for (const epoch of new Set([this.#inheritedChunkEpoch, ...recent])) {
      for (let slot = 0; epoch > 0 && epoch !== inUse && slot < SLOTS; slot++) {
        let count = 0;
        while ((yield* ask(this.#store, { op: 'get', ...this.#chunkPlace(epoch, slot, count) })).revision !== 0)
          count++;
        // The first goes last, since it is how the next sweep finds what this one may leave.
        while (count > 0) yield* ask(this.#store, { op: 'delete', ...this.#chunkPlace(epoch, slot, --count) });
      }
    }
  }

  /** Returns whether the region is still this zone's. A store that has lost its data is written afresh. */
  *#reread(): Job<boolean> {
    const { manifest, revision } = yield* readManifest(this.#store, this.region);
    if (!this.#isOwn({ manifest, revision })) return false;
    if (revision !== 0) this.#manifest = manifest;
    this.#revision = revision;
    return true;
  }

  *#writeChunks(packed: Uint8Array): Job<Pick<Manifest, 'chunkCount' | 'chunkEpoch' | 'chunkSlot'>> {
    do this.#slot = (this.#slot + 1) % SLOTS;
    while (this.#slot === this.#manifest.chunkSlot);
    const chunkCount = Math.ceil(packed.length / CHUNK_BYTES);
    for (let index = 0; index < chunkCount; index++) {
      const value = packed.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
      yield* ask(this.#store, { op: 'put', ...this.#chunkPlace(this.epoch, this.#slot, index), value });
    }
    return { chunkCount, chunkEpoch: this.epoch, chunkSlot: this.#slot };
  }

  #chunkPlace(epoch: number, slot: number, index: number): { bucket: string; key: string } {
    return { bucket: 'checkpoints', key: `${this.region}-${epoch}-${slot}-${index}` };
  }

  #isOwn({ manifest, revision }: StoredManifest): boolean {
    return revision === 0 || (manifest.epoch === this.epoch && manifest.owner === this.#manifest.owner);
  }
}

/** The epoch of each region's manifest. Throws `DamagedError` too. */
export function* readEpochs(store: StorePort, regionCount: number): Job<number[]> {
  return (yield* getManifests(store, 0, regionCount)).map((entry) => manifestOf(entry).manifest.epoch);
}

/** How many regions have a manifest, or `least` if that is more. */
export function* countRegions(store: StorePort, least: number): Job<number> {
  const entries = yield* getManifests(store, least, Math.min(MANIFESTS_AT_ONCE, MAX_REGIONS - least));
  const more = entries.findLastIndex(({ revision }) => revision !== 0) + 1;
  return more === 0 ? least : yield* countRegions(store, least + more);
}

function getManifests(store: StorePort, first: number, count: number): Job<StoreEntry[]> {
  const keys = Array.from({ length: count }, (_, i) => String(first + i));
  return getAll(store, 'regions', keys);
}

/** All zeros if the region has never been checkpointed. Throws `MalformedRowsError` and `DamagedError` too. */
export function* readPast(store: StorePort, region: number): Job<Past> {
  const past = pastCodec.decode((yield* ask(store, { op: 'get', bucket: 'regions', key: `${region}-past` })).value);
  if (past.epoch + UNNOTED_EPOCHS < MAX_EPOCH) return past;
  throw new DamagedError(`the region's past has the impossible epoch ${past.epoch}`);
}

function* readManifest(store: StorePort, region: number): Job<StoredManifest> {
  return manifestOf(yield* ask(store, { op: 'get', bucket: 'regions', key: String(region) }));
}

function manifestOf({ value, revision }: StoreEntry): StoredManifest {
  if (revision === 0) return { manifest: BLANK, revision };
  try {
    // A decoded message has its defaults on its prototype, and later spreads would lose them.
    const manifest = Object.assign({ ...BLANK, version: 0 }, manifestCodec.decode(value));
    const { version, epoch } = manifest;
    if (version < 1 || version > MANIFEST_VERSION)
      throw new DamagedError(`the manifest has version ${version}, and this Fraynet reads up to ${MANIFEST_VERSION}`);
    if (epoch === 0 || epoch >= MAX_EPOCH) throw new DamagedError(`the manifest has the impossible epoch ${epoch}`);
    return { manifest, revision };
  } catch (error) {
    throw error instanceof MalformedRowsError ? new DamagedError(error.message) : error;
  }
}

function* writeManifest(store: StorePort, region: number, manifest: Manifest, revision: number): Job<number> {
  const value = manifestCodec.encode(manifest);
  return (yield* ask(store, { op: 'swap', bucket: 'regions', key: String(region), value, revision })).revision;
}
