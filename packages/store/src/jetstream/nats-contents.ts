/*
 * Copies the buckets of a running world as they were at one instant, with no help from the services. It goes in rounds:
 *
 *   1. Ask every stream for its last sequence number. That list is the round's cut.
 *   2. Read each stream on, from the last round's cut to this one.
 *
 * The first round reads nearly everything, and later ones only what was written meanwhile. The copy is done after a round
 * in which both of these hold:
 *
 *   - The cut was true at one instant. The busiest stream is asked between two askings of all the others, and those did
 *     not change. So they stood still while it answered.
 *   - No stream had a gap. A gap is a write that was superseded before it was read, perhaps by one that came after the
 *     cut. The gaps of earlier rounds do no harm: what superseded them was stored before this cut was asked for.
 *
 * A purge also looks like a gap, but nothing supersedes what it took. So at the end the store must still be whole.
 */
import type { Snapshot, StoreContents } from '../backup/store-contents.ts';
import { StoreFullError } from '../store.ts';
import { checkMarkers, isStoreOwnKey, readIdentityEntry, WORLD_BUCKETS } from '../world/world-identity.ts';
import type { NatsAdapters } from './jetstream-store.ts';
import { StreamReader } from './stream-reader.ts';

/** How long rounds are tried after the first, and how many at least, since the next few may still have much to read. */
const SEARCH_MS = 60_000;
const MIN_ROUNDS = 10;

type NatsStreams = Pick<NatsAdapters, 'connection' | 'kvNameOf' | 'store'>;

interface Source {
  readonly bucket: string;
  readonly reader: StreamReader;
  /** The last sequence number at the start, and at the latest cut. */
  readonly start: number;
  cut: number;
  /** How many keys it had at the start, deleted ones included. */
  readonly keys: number;
}

export function natsContents(nats: NatsStreams): StoreContents {
  const readerOf = (bucket: string): StreamReader =>
    new StreamReader(nats.connection, nats.kvNameOf(bucket), { keysOnly: true });
  return {
    hasBucket: async (bucket) => (await readerOf(bucket).info()) !== undefined,
    snapshot: (signal) => natsSnapshot(nats, signal),
    async *keys(bucket) {
      const reader = readerOf(bucket);
      try {
        for await (const writes of reader.readTo((await reader.info())?.state.last_seq ?? 0))
          for (const { key, value } of writes) if (value && !isStoreOwnKey(bucket, key)) yield key;
      } finally {
        await reader.close();
      }
    },
  };
}

export async function* natsSnapshot(nats: NatsStreams, signal?: AbortSignal, searchMs = SEARCH_MS): Snapshot {
  const readers = WORLD_BUCKETS.map((bucket) => new StreamReader(nats.connection, nats.kvNameOf(bucket), { signal }));
  try {
    const identity = (await readIdentityEntry(nats.store))?.identity;
    const states = await Promise.all(readers.map(async (reader) => (await reader.info())?.state));
    const sources = readers.map((reader, index): Source => {
      const start = states[index]?.last_seq ?? 0;
      return { bucket: WORLD_BUCKETS[index], reader, start, cut: start, keys: states[index]?.messages ?? 0 };
    });
    const total = sum(sources.map(({ keys }) => keys));
    let leaders = await confirmLeaders(nats, sources);
    let deadlineMs = Infinity;

    for (let round = 1; round <= MIN_ROUNDS || performance.now() < deadlineMs; round++) {
      const isInstant = await takeCut(sources);
      const gaps = sum(readers.map((reader) => reader.gaps));
      await Promise.all(sources.map(({ reader, cut }) => reader.pullTowards(cut)));
      for (const { bucket, reader, cut } of sources) {
        for await (const writes of reader.readTo(cut))
          yield { bucket, writes, share: Math.min(1, sum(readers.map(({ messages }) => messages)) / total) };
      }
      deadlineMs = Math.min(deadlineMs, performance.now() + searchMs);
      if (!isInstant || sum(readers.map((reader) => reader.gaps)) > gaps) continue;
      const earlier = leaders;
      leaders = await confirmLeaders(nats, sources);
      if (leaders === undefined || leaders !== earlier) continue;
      if (identity?.state === 'whole') await checkMarkers(nats.store, identity.storeId);
      else await checkNoneShrank(sources);
      return;
    }
    const [first, second] = byActivity(sources);
    throw new Error(
      `found no consistent instant within ${searchMs / 1000} s, as the buckets ${first.bucket} and ${second.bucket} ` +
        'never paused, or NATS kept changing leaders; run the backup nearer to NATS, or when fewer play',
    );
  } finally {
    await Promise.all(readers.map((reader) => reader.close()));
  }
}

/** This is for a store with no markers. A deleted key leaves a message behind, so only a purge makes them fewer. */
async function checkNoneShrank(sources: readonly Source[]): Promise<void> {
  for (const { bucket, reader, keys } of sources) {
    if (((await reader.info())?.state.messages ?? 0) < keys)
      throw new Error(`the store has lost data: its bucket ${bucket} was purged while it was being read`);
  }
}

/** Sets each source's `cut`. Resolves to whether they were all true at one instant. */
async function takeCut(sources: readonly Source[]): Promise<boolean> {
  const [busiest, ...others] = byActivity(sources);
  const ask = async (source: Source): Promise<number> =>
    (source.cut = (await source.reader.info())?.state.last_seq ?? 0);
  const before = await Promise.all(others.map(ask));
  await ask(busiest);
  const after = await Promise.all(others.map(ask));
  return after.every((last, index) => last === before[index]);
}

/**
 * A leader that is cut off, or newly elected, would answer from old data, and so look like a stream that stands still. A
 * cut is trusted only if the same leaders confirmed a write before it and after it; `get` makes one in a replicated
 * bucket. Resolves to their names, or to undefined if one did not.
 */
async function confirmLeaders({ store }: NatsStreams, sources: readonly Source[]): Promise<string | undefined> {
  const leaderOf = async ({ bucket, reader, cut }: Source): Promise<string | undefined> => {
    if (((await reader.info())?.config.num_replicas ?? 1) === 1) return '';
    try {
      await (await store.find(bucket))?.get('');
    } catch (error) {
      // A full stream confirms nothing, but it does not change either.
      return error instanceof StoreFullError ? '' : undefined;
    }
    const info = await reader.info();
    return info && info.state.last_seq > cut ? info.cluster?.leader : undefined;
  };
  const leaders = await Promise.all(sources.map(leaderOf));
  return leaders.includes(undefined) ? undefined : leaders.join();
}

function byActivity(sources: readonly Source[]): Source[] {
  return [...sources].sort((a, b) => b.cut - b.start - (a.cut - a.start));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
