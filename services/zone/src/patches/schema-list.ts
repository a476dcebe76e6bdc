// The schemas that have run on a world, in the bucket `world`: a list under the key `schemas`, and each one under its hash.
import { MAX_REGIONS } from '@fraynet/cluster';
import { isRecord, MalformedError } from '@fraynet/schema';
import { StoreError, type StorePort } from '@fraynet/store';
import { pathText, startsWith } from '@fraynet/world';
import { isMigrationNumber, parseJson } from '../region/stored/plain-entity.ts';
import type { Job } from '../storage/jobs.ts';
import { countRegions } from '../storage/region-record.ts';
import { ask, askAll, DamagedError } from '../storage/zone-store.ts';
import { MisfitError } from './misfits.ts';
import { changesBetween, pathsOf, StoredSchema, type MigrationHistory, type SchemaChange } from './stored-schema.ts';

const VERSION = 1;
const LIST = { bucket: 'world', key: 'schemas' } as const;
/** Past this the oldest are forgotten. */
const MAX_LISTED = 256;
const READ_AT_ONCE = 32;
const MAX_CONFLICTS = 16;
const NO_HISTORY: MigrationHistory = { last: 0, steps: [] };

interface Entry {
  readonly hash: string;
  /** The schema that `fraynet migrate` has found all of the data to fit, if this one has not run since. */
  readonly fits?: string;
}

/** It is stored as JSON. */
interface List {
  readonly version: number;
  /** The most regions that the world has had. */
  readonly regionCount: number;
  readonly history: MigrationHistory;
  /** Oldest first. */
  readonly schemas: readonly Entry[];
}

/**
 * One process's copy of the list. Its jobs throw `StoreError`, `DamagedError`, or `MisfitError` if the game's
 * migrations are not those that have run.
 */
export class SchemaList {
  readonly own: StoredSchema;
  /** It tells an older build what the later migrations did. */
  history: MigrationHistory = NO_HISTORY;
  /** Those beyond the game's own are left over from a larger grid. */
  regionCount: number;
  readonly #store: StorePort;
  readonly #known = new Map<string, StoredSchema>();
  #entries: readonly Entry[] = [];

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
    if (!list.schemas.some(({ hash }) => hash === this.own.hash)) {
      checkNumbers(this.own, list.history);
      yield* this.#checkEmptied(list.history);
    }
    this.history = list.history;
    this.regionCount = Math.max(this.regionCount, list.regionCount);
    this.#entries = list.schemas;
    return { list, revision };
  }

  /** Call before this build writes anything. With `fitsAll`, all that is stored has been found to fit it. */
  *enrol(fitsAll = false): Job {
    const { hash, json } = this.own;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const { list, revision } = yield* this.read();
      const entry = list.schemas.find((listed) => listed.hash === hash);
      if (entry && entry.fits === undefined && list.regionCount >= this.regionCount && !fitsAll) return;
      if (!entry) yield* ask(this.#store, { op: 'put', ...placeOf(hash), value: new TextEncoder().encode(json) });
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

  /** A world that is new, or from a release that kept no list. */
  *#firstList(): Job<List> {
    return {
      version: VERSION,
      regionCount: yield* countRegions(this.#store, this.regionCount),
      history: NO_HISTORY,
      schemas: [],
    };
  }
}

/**
 * Data that has had a number never has it again, so a build that gives it to another migration would pass over that data
 * in silence. To mend a migration is allowed: it then touches nothing that it did not before.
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

function placeOf(hash: string): { readonly bucket: 'world'; readonly key: string } {
  return { bucket: 'world', key: `schema-${hash}` };
}

function parseList(bytes: Uint8Array): List {
  const list = parseJson(new TextDecoder().decode(bytes));
  const isEntry = (entry: unknown): boolean => isRecord(entry) && typeof entry.hash === 'string';
  const isSound =
    isRecord(list) && list.version === VERSION && isRegionCount(list.regionCount) && isHistory(list.history);
  if (isSound && Array.isArray(list.schemas) && list.schemas.every(isEntry)) return list as unknown as List;
  throw new DamagedError('the key schemas of the bucket world is damaged, or is of a later Fraynet');
}

function isHistory(value: unknown): boolean {
  const isPath = (path: unknown): boolean =>
    Array.isArray(path) && path.length >= 2 && path.every((it) => typeof it === 'string');
  const isStep = (step: unknown): boolean => {
    if (!isRecord(step) || !isMigrationNumber(step.number)) return false;
    if (step.declares === 'convert') return Array.isArray(step.touched) && step.touched.every(isPath);
    return isPath(step.path) && (step.declares === 'drop' || (step.declares === 'rename' && isPath(step.to)));
  };
  return isRecord(value) && isMigrationNumber(value.last) && Array.isArray(value.steps) && value.steps.every(isStep);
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
