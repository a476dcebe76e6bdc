import { eventually, scratchDir, testNatsClient, testNatsServer } from '@fraynet/test-support';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openFileStore } from './folder/file-store.ts';
import { MAX_VALUE_BYTES, type Bucket, type Store } from './store.ts';

async function embedded(dataDir: string): Promise<{ store: Store; stop(): Promise<void> }> {
  const store = await openFileStore(dataDir);
  onTestFinished(() => store.close());
  return { store, stop: () => store.close() };
}

async function jetStream(dataDir: string): Promise<{ store: Store; stop(): Promise<void> }> {
  const server = await testNatsServer({ dataDir });
  const { store, close } = await testNatsClient(server.url);
  return { store, stop: () => close().then(server.stop) };
}

const bytes = (value: string | number): Uint8Array => new TextEncoder().encode(String(value));

async function read(bucket: Bucket, key: string): Promise<string | undefined> {
  const entry = await bucket.get(key);
  return entry && new TextDecoder().decode(entry.value);
}

describe.each([
  { name: 'embedded', start: embedded },
  { name: 'JetStream', start: jetStream },
])('the $name store', ({ start }) => {
  const newStore = async (): Promise<Store> => (await start(scratchDir())).store;
  const newBucket = async (): Promise<Bucket> => (await newStore()).bucket('things');

  test('creates only an absent key, and updates only the present revision', async () => {
    const bucket = await newBucket();
    expect(await bucket.get('k')).toBeUndefined();
    expect(await bucket.update('k', bytes('x'), 0)).toBeUndefined();
    expect(await bucket.update('k', bytes('x'), 1)).toBeUndefined();

    const first = await bucket.create('k', bytes('one'));
    expect(await bucket.create('k', bytes('x'))).toBeUndefined();
    const second = await bucket.update('k', bytes('two'), first!);
    expect(second).toBeGreaterThan(first!);
    expect(await bucket.update('k', bytes('x'), first!)).toBeUndefined();
    expect([await read(bucket, 'k'), (await bucket.get('k'))?.revision]).toEqual(['two', second]);
  });

  test('puts whatever is there, and a deleted key is absent and can be created again', async () => {
    const bucket = await newBucket();
    await bucket.delete('k');
    const first = await bucket.put('k', bytes('one'));
    const second = await bucket.put('k', bytes('two'));
    expect(second).toBeGreaterThan(first);
    expect([await read(bucket, 'k'), (await bucket.get('k'))?.revision]).toEqual(['two', second]);

    await bucket.delete('k');
    expect(await bucket.get('k')).toBeUndefined();
    expect(await bucket.update('k', bytes('x'), second)).toBeUndefined();
    const revisions = await Promise.all([1, 2, 3].map((value) => bucket.create('k', bytes(value))));
    expect(revisions.filter(Boolean)).toHaveLength(1);
    expect(revisions.find(Boolean)).toBeGreaterThan(second);
  });

  test('of many writers at once, exactly one wins', async () => {
    const bucket = await newBucket();
    const race = async (write: (value: Uint8Array) => Promise<number | undefined>): Promise<number> => {
      const revisions = await Promise.all(Array.from({ length: 50 }, (_, index) => write(bytes(index))));
      expect(revisions.filter(Boolean)).toHaveLength(1);
      expect(await read(bucket, 'k')).toBe(String(revisions.findIndex(Boolean)));
      return revisions.find(Boolean)!;
    };
    const revision = await race((value) => bucket.create('k', value));
    await race((value) => bucket.update('k', value, revision));
  });

  test('takes a crowd of claims at once', async () => {
    const bucket = await (await newStore()).bucket('claims', { ttlMs: 600_000 });
    const revisions = await Promise.all(Array.from({ length: 1000 }, (_, key) => bucket.create(`${key}`, bytes(''))));
    expect(new Set(revisions.filter(Boolean)).size).toBe(1000);
    expect(await read(bucket, '999')).toBe('');
  });

  test('any text is a key of its own', async () => {
    const bucket = await newBucket();
    const long = 'é'.repeat(5000);
    const keys = [
      '',
      '=',
      '.',
      '=002e',
      'a.b',
      'a.*',
      '>',
      'a b\r\n',
      '../x',
      'a',
      'A',
      '😀',
      '\ud800',
      '\ud801',
      long,
      `${long}!`,
    ];
    for (const [index, key] of keys.entries()) expect(await bucket.create(key, bytes(index))).toBeDefined();
    for (const [index, key] of keys.entries()) expect(await read(bucket, key)).toBe(String(index));
  });

  test('takes a value at the limit, and refuses one over it', async () => {
    const bucket = await newBucket();
    await bucket.create('k', new Uint8Array(MAX_VALUE_BYTES));
    expect((await bucket.get('k'))?.value.length).toBe(MAX_VALUE_BYTES);
    await expect(bucket.create('l', new Uint8Array(MAX_VALUE_BYTES + 1))).rejects.toThrow('limit');
  });

  test('buckets are apart, and a name opens the same one again', async () => {
    const store = await newStore();
    const [a, again, b] = await Promise.all(['a', 'a', 'b'].map((name) => store.bucket(name)));
    await a.create('k', bytes('in a'));
    expect([await read(again, 'k'), await read(b, 'k')]).toEqual(['in a', undefined]);
    await expect(store.bucket('../a')).rejects.toThrow('not a bucket name');
  });

  test('a key goes after its TTL, and not before', async () => {
    const bucket = await (await newStore()).bucket('brief', { ttlMs: 300 });
    const writtenAtMs = Date.now();
    const revision = await bucket.create('k', bytes(1));
    await eventually(async () => expect(await bucket.get('k')).toBeUndefined());
    expect(Date.now() - writtenAtMs).toBeGreaterThanOrEqual(300);
    expect(await bucket.create('k', bytes(2))).toBeGreaterThan(revision!);
  });

  test('a longer TTL holds in a bucket that was made with a shorter one', async () => {
    const store = await newStore();
    const clock = await store.bucket('clock', { ttlMs: 600 });
    await store.bucket('claims', { ttlMs: 200 });
    const claims = await store.bucket('claims', { ttlMs: 600_000 });
    await claims.create('k', bytes('kept'));
    await clock.create('k', bytes(''));
    await eventually(async () => expect(await clock.get('k')).toBeUndefined());
    expect(await read(claims, 'k')).toBe('kept');
  });

  test('keys and revisions survive a restart', async () => {
    const dir = scratchDir();
    const before = await start(dir);
    const old = await before.store.bucket('claims', { ttlMs: 600_000 });
    const revision = await old.create('k', bytes('kept'));
    await old.put('gone', bytes('x'));
    await old.delete('gone');
    await before.stop();
    await expect(old.get('k')).rejects.toThrow();

    const bucket = await (await start(dir)).store.bucket('claims', { ttlMs: 600_000 });
    expect([await read(bucket, 'k'), await read(bucket, 'gone')]).toEqual(['kept', undefined]);
    expect(await bucket.create('k', bytes('x'))).toBeUndefined();
    expect(await bucket.update('k', bytes('new'), revision!)).toBeGreaterThan(revision!);
  });
});
