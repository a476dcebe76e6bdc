// The schemas that have run on a world, in the bucket `world`: a list under the key `schemas`, and each one under its hash.
import { MAX_REGIONS } from '@fraynet/proto';
import { isRecord, MalformedError } from '@fraynet/schema';
import { parseJson } from '../region/plain-entity.ts';
import { isMigrationNumber } from '../region/saved-player.ts';
import type { Job } from '../storage/jobs.ts';
import { countRegions } from '../storage/region-record.ts';
import { ask, askAll, DamagedError, StoreError, type StorePort } from '../storage/zone-store.ts';
import { changesBetween, type SchemaChange } from './schema-changes.ts';
import { StoredSchema } from './stored-schema.ts';

const VERSION = 1;
const LIST = { bucket: 'world', key: 'schemas' } as const;
/** Past this the oldest are forgotten, but for the one with the most migrations. */
const MAX_LISTED = 256;
const READ_AT_ONCE = 32;
const MAX_CONFLICTS = 16;

interface Entry {
  readonly hash: string;
  readonly migration: number;
  /** The schema that `fraynet migrate` has found all of the data to fit, if this one has not run since. */
  readonly fits?: string;
}

/** It is stored as JSON. */
interface List {
  readonly version: number;
  /** The most regions that the world has had. */
  readonly regionCount: number;
  /** In the order in which they last began to run. */
  readonly schemas: readonly Entry[];
}

/** One process's copy of the list. Its jobs throw `StoreError` or `DamagedError`. */
export class SchemaList {
  readonly own: StoredSchema;
  /** The one with the most migrations, whose notes tell an older build what those did. */
  latest: StoredSchema;
  /** Those beyond the game's own are left over from a larger grid. */
  regionCount: number;
  readonly #store: StorePort;
  readonly #known = new Map<string, StoredSchema>();
  #entries: readonly Entry[] = [];

  constructor(store: StorePort, own: StoredSchema, regionCount: number) {
    this.own = this.latest = own;
    this.regionCount = regionCount;
    this.#store = store;
    this.#known.set(own.hash, own);
  }

  get all(): Iterable<StoredSchema> {
    return this.#known.values();
  }

  find(hash: string): StoredSchema | undefined {
    return this.#known.get(hash);
  }

  /** What the others may have stored that this build cannot hold, each once. */
  get changes(): SchemaChange[] {
    const changes = this.#entries.toReversed().flatMap(({ hash, fits }) => {
      const schema = hash === this.own.hash ? undefined : this.find(hash);
      const checked = fits === undefined ? undefined : this.find(fits);
      // What was found to fit another schema can hold no more than that does, and that one is compared too.
      return schema ? changesBetween(schema, this.own).filter(({ narrowing }) => !checked || !narrowing) : [];
    });
    return [...new Map(changes.toReversed().map((change) => [change.path, change])).values()];
  }

  /** Reads the list, and the schemas in it that are new to this process. It writes nothing. */
  *read(): Job<{ list: List; revision: number }> {
    const { value, revision } = yield* ask(this.#store, { op: 'get', ...LIST });
    const list = revision === 0 ? yield* this.#firstList() : parseList(value);
    const hashes = list.schemas.map(({ hash }) => hash).filter((hash) => !this.#known.has(hash));
    while (hashes.length > 0) {
      const wanted = hashes.splice(0, READ_AT_ONCE);
      const replies = yield* askAll(
        this.#store,
        wanted.map((hash) => ({ op: 'get', ...placeOf(hash) })),
      );
      wanted.forEach((hash, i) => this.#known.set(hash, parseSchema(replies[i].value, hash)));
    }
    for (const { hash, migration } of list.schemas)
      if (migration >= this.latest.migration && migration > this.own.migration)
        this.latest = this.find(hash) ?? this.latest;
    this.regionCount = Math.max(this.regionCount, list.regionCount);
    this.#entries = list.schemas;
    return { list, revision };
  }

  /** Call before this build writes anything. With `fitsAll`, all that is stored has been found to fit it. */
  *enrol(fitsAll = false): Job {
    const { hash, migration, json } = this.own;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const { list, revision } = yield* this.read();
      const entry = list.schemas.find((listed) => listed.hash === hash);
      if (entry && entry.fits === undefined && list.regionCount >= this.regionCount && !fitsAll) return;
      if (!entry) yield* ask(this.#store, { op: 'put', ...placeOf(hash), value: new TextEncoder().encode(json) });
      const others = list.schemas.filter((listed) => listed !== entry);
      const kept = others.filter((listed, i) => i > others.length - MAX_LISTED || listed.hash === this.latest.hash);
      const schemas = [...kept.map((listed) => (fitsAll ? { ...listed, fits: hash } : listed)), { hash, migration }];
      const value = new TextEncoder().encode(JSON.stringify({ ...list, regionCount: this.regionCount, schemas }));
      if ((yield* ask(this.#store, { op: 'swap', ...LIST, value, revision })).revision !== 0) return;
    }
    throw new StoreError('the list of schemas keeps changing');
  }

  /** A world that is new, or from a release that kept no list. */
  *#firstList(): Job<List> {
    return { version: VERSION, regionCount: yield* countRegions(this.#store, this.regionCount), schemas: [] };
  }
}

function placeOf(hash: string): { readonly bucket: 'world'; readonly key: string } {
  return { bucket: 'world', key: `schema-${hash}` };
}

function parseList(bytes: Uint8Array): List {
  const list = parseJson(new TextDecoder().decode(bytes));
  const isEntry = (entry: unknown): boolean =>
    isRecord(entry) && typeof entry.hash === 'string' && isMigrationNumber(entry.migration);
  const isSound = isRecord(list) && list.version === VERSION && isRegionCount(list.regionCount);
  if (isSound && Array.isArray(list.schemas) && list.schemas.every(isEntry)) return list as unknown as List;
  throw new DamagedError('the key schemas of the bucket world is damaged, or is of a later Fraynet');
}

function isRegionCount(value: unknown): boolean {
  return isMigrationNumber(value) && value <= MAX_REGIONS;
}

function parseSchema(bytes: Uint8Array, hash: string): StoredSchema {
  try {
    return StoredSchema.parse(new TextDecoder().decode(bytes), hash);
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new DamagedError(`${error.message}; put it back, or delete the key schemas of the bucket world`);
  }
}
