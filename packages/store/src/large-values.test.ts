import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openFileStore } from './folder/file-store.ts';
import { withLargeValues } from './large-values.ts';

async function open() {
  const dir = mkdtempSync(join(tmpdir(), 'large-'));
  const store = await openFileStore(dir);
  onTestFinished(() => store.close().then(() => rmSync(dir, { recursive: true })));
  const [bucket, real] = [await store.bucket('players'), await store.bucket('checkpoints')];
  const held = new Set();
  const parts = {
    ...real,
    put: (key, value) => (held.add(key), real.put(key, value)),
    delete: (key) => (held.delete(key), real.delete(key)),
  };
  return { bucket, real, held, large: withLargeValues(bucket, parts), another: withLargeValues(bucket, parts) };
}

const noise = () => Buffer.from(JSON.stringify(randomBytes(2_400_000).toString('hex')));
const isSame = (entry, value) => Buffer.from(entry.value).equals(value);

test('a small value is stored as it is, and one that compresses needs no parts', async () => {
  const { bucket, large, held } = await open();
  const [small, controls] = [Buffer.from('{"gold":5}'), Buffer.from(JSON.stringify('\u0001'.repeat(200_000)))];
  await large.create('ann', small);
  await large.create('bob', controls);
  expect([isSame(await bucket.get('ann'), small), isSame(await large.get('bob'), controls), held.size]).toEqual([
    true,
    true,
    0,
  ]);
});

test('a value in parts is swapped whole, and neither the winner nor the loser leaves parts behind', async () => {
  const { large, another, held } = await open();
  const [first, second] = [noise(), noise()];
  await large.create('ann', first);
  const { revision } = await another.get('ann');
  const next = await another.update('ann', second, revision);
  expect(await large.update('ann', first, revision)).toBeUndefined();
  expect([isSame(await large.get('ann'), second), held.size]).toEqual([true, 3]);
  await large.update('ann', Buffer.from('{}'), next);
  expect(held.size).toBe(0);
});

test('a missing part is an error, and not an absent value', async () => {
  const { large, real, held } = await open();
  await large.create('ann', noise());
  await real.delete([...held][1]);
  await expect(large.get('ann')).rejects.toThrow('a part of the value of "ann" is missing');
});
