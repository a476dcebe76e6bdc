// The schemas that have run on a world, in the bucket `world`: a list under the key `schemas`, and each one under its hash.
import { MAX_REGIONS } from '@fraynet/cluster';
import { MalformedError } from '@fraynet/schema';
import { StoreError, type StorePort } from '@fraynet/store';
import { pathText, startsWith } from '@fraynet/world';
import { z } from 'zod';
import { parseJson } from '../region/stored/plain-entity.ts';
import type { Job } from '../storage/jobs.ts';
import { countRegions } from '../storage/region-record.ts';
import { ask, DamagedError, getAll } from '../storage/zone-store.ts';
import { MisfitError } from './misfits.ts';
import {
  changesBetween,
  MIGRATION_HISTORY,
  pathsOf,
  StoredSchema,
  type MigrationHistory,
  type SchemaChange,
} from './stored-schema.ts';

const VERSION = 1;
const LIST = { bucket: 'world', key: 'schemas' } as const;
/** Past this the oldest are forgotten. */
const MAX_LISTED = 256;
const MAX_CONFLICTS = 16;
const NO_HISTORY: MigrationHistory = { last: 0, steps: [] };

const SCHEMA_LIST = z.object({
  version: z.literal(VERSION),
  /** The most regions that the world has had. */
  regionCount: z.uint32().max(MAX_REGIONS),
  history: MIGRATION_HISTORY,
  /** Oldest first. `fits` is the schema that `fraynet migrate` has found all data to fit, unless this one has run since. */
  schemas: z.array(z.object({ hash: z.string(), fits: z.string().optional() })),
});
type List = z.infer<typeof SCHEMA_LIST>;

/**
 * One process's copy of the list. Its jobs throw `StoreError`, `DamagedError`, or `MisfitError` if the game's
 * migrations are not those that have run.
 */
export class SchemaList {
  readonly own: StoredSchema;
  /** It tells an older build what the later migrations did. */
  history: MigrationHistory = NO_HISTORY;
  /** How many regions the world has. Those beyond the game's own are left over from a larger grid. */
  regionCount: number;
  readonly #store: StorePort;
  readonly #known = new Map<string, StoredSchema>();
  #entries: List['schemas'] = [];

  constructor(store: StorePort, own: StoredSchema, regionCount: number) {
    this.own = own;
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

  /** What the other builds may have stored that this build cannot hold, each once. */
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
    const entries = yield* getAll(this.#store, 'world', hashes.map(keyOf));
    hashes.forEach((hash, i) => this.#known.set(hash, parseSchema(entries[i].value, hash)));
    if (!list.schemas.some(({ hash }) => hash === this.own.hash)) {
      checkNumbers(this.own, list.history);
      yield* this.#checkEmptied(list.history);
    }
    this.history = list.history;
    this.regionCount = Math.max(this.regionCount, list.regionCount);
    this.#entries = list.schemas;
    return { list, revision };
  }

  /** Adds this build to the list. Call it before the build writes anything. With `fitsAll`, all that is stored has been found to fit it. */
  *enrol(fitsAll = false): Job {
    const { hash, json } = this.own;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const { list, revision } = yield* this.read();
      const entry = list.schemas.find((listed) => listed.hash === hash);
      if (entry && entry.fits === undefined && list.regionCount >= this.regionCount && !fitsAll) return;
      if (!entry) yield* ask(this.#store, { op: 'put', bucket: 'world', key: keyOf(hash), value: Buffer.from(json) });
      const others = list.schemas.filter((listed) => listed !== entry);
      const kept = others.slice(1 - MAX_LISTED).map((listed) => (fitsAll ? { ...listed, fits: hash } : listed));
      const history = entry ? list.history : joined(list.history, this.own);
      const next = { ...list, regionCount: this.regionCount, history, schemas: [...kept, { hash }] };
      const value = new TextEncoder().encode(JSON.stringify(next));
      if ((yield* ask(this.#store, { op: 'swap', ...LIST, value, revision })).revision !== 0) return;
    }
    throw new StoreError('the list of schemas keeps changing');
  }

  /** A world that has missed a migration, such as one from an earlier backup, still needs its code. A new world does not. */
  *#checkEmptied({ last }: MigrationHistory): Job {
    const number = this.own.emptied.find((emptied) => emptied > last);
    if (number === undefined) return;
    if ((yield* ask(this.#store, { op: 'get', bucket: 'regions', key: '0' })).revision === 0) return;
    const misfit = { path: `migrations.${number}`, value: [], problem: 'is empty, and has never run on this world' };
    throw new MisfitError(misfit, `put migration ${number} back`);
  }

  /** The list of a world that is new, or is from a release that kept none. */
  *#firstList(): Job<List> {
    const regionCount = yield* countRegions(this.#store, this.regionCount);
    return { version: VERSION, regionCount, history: NO_HISTORY, schemas: [] };
  }
}

/**
 * Data never has the migration of one number twice. So a build that gives a used number to another migration would skip
 * that data in silence, and is refused. A migration may be mended, as long as it touches nothing that it did not before.
 */
function checkNumbers(own: StoredSchema, { last, steps }: MigrationHistory): void {
  for (const step of own.steps.filter(({ number }) => number <= last)) {
    const ran = steps.filter(({ number }) => number === step.number);
    const path = pathsOf(step).find((it) => !ran.flatMap(pathsOf).some((before) => startsWith(it, before)));
    if (!path) continue;
    const problem = `touches ${pathText(path)}, and the one of that number that has run on this world did not`;
    const remedy = `keep migrations 1 to ${last} as they ran, and number the new step ${last + 1}`;
    throw new MisfitError({ path: `migrations.${step.number}`, value: ran, problem }, remedy);
  }
}

/** A migration that has been mended replaces its notes, and one that has been left empty keeps them. */
function joined({ last, steps }: MigrationHistory, own: StoredSchema): MigrationHistory {
  const others = steps.filter(({ number }) => !own.steps.some((step) => step.number === number));
  return { last: Math.max(last, own.migration), steps: [...others, ...own.steps].sort((a, b) => a.number - b.number) };
}

function keyOf(hash: string): string {
  return `schema-${hash}`;
}

function parseList(bytes: Uint8Array): List {
  const list = parseJson(new TextDecoder().decode(bytes));
  // The JSON itself is kept, so that fields which a later Fraynet has added are written back.
  if (SCHEMA_LIST.safeParse(list).success) return list as List;
  throw new DamagedError('the key schemas of the bucket world is damaged, or is of a later Fraynet');
}

function parseSchema(bytes: Uint8Array, hash: string): StoredSchema {
  try {
    return StoredSchema.parse(new TextDecoder().decode(bytes), hash);
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    throw new DamagedError(`${error.message}; put it back, or delete the key schemas of the bucket world`);
  }
}
