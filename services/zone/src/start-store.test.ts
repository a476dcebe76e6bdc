import { openFileStore } from '@fraynet/store/adapters';
import { scratchDir } from '@fraynet/test-support';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startStore } from './start-store.ts';

const ADA = { bucket: 'players', key: 'ada' };
const value = new TextEncoder().encode('{"name":"åda"}');
const GET = { ...ADA, op: 'get' };
const swap = (revision: number) => ({ ...ADA, op: 'swap', value, revision });

async function start(studio?: object) {
  const store = await openFileStore(scratchDir());
  onTestFinished(() => store.close());
  return startStore(store, studio);
}

test('a swap writes only at its revision, and buckets are apart', async () => {
  const ask = await start();
  expect(await ask(GET)).toEqual({});
  const { revision } = await ask(swap(0));
  for (const wrong of [0, revision + 1]) expect((await ask(swap(wrong))).revision).toBeFalsy();
  expect((await ask(swap(revision))).revision).toBeGreaterThan(revision);
  expect([...(await ask(GET)).value]).toEqual([...value]);
  expect(await ask({ ...GET, bucket: 'regions' })).toEqual({});
  await ask({ ...ADA, op: 'delete' });
  expect(await ask(GET)).toEqual({});
});

test('what is zipped comes back, unless it is damaged', async () => {
  const ask = await start();
  const { value: packed } = await ask({ op: 'gzip', value });
  expect([...(await ask({ op: 'gunzip', value: packed })).value]).toEqual([...value]);
  for (const damaged of [packed.subarray(0, -1), packed.with(-5, packed.at(-5) ^ 1)])
    await expect(ask({ op: 'gunzip', value: damaged })).rejects.toThrow();
});

describe("a studio's store", () => {
  test('gets the players as text, and nothing else', async () => {
    const studio = { load: vi.fn(), save: vi.fn() };
    const ask = await start(studio);
    studio.save.mockResolvedValueOnce(5);
    expect([await ask(GET), await ask(swap(0)), await ask(swap(4))]).toEqual([{}, { revision: 5 }, {}]);
    studio.load.mockResolvedValueOnce({ record: '{"name":"åda"}', revision: 5 });
    expect(await ask(GET)).toEqual({ value, revision: 5 });
    await ask({ op: 'put', bucket: 'checkpoints', key: 'ada', value });
    expect(await ask({ ...GET, bucket: 'checkpoints' })).toHaveProperty('revision');
    expect(studio.load.mock.calls).toEqual([['ada'], ['ada']]);
    expect(studio.save.mock.calls).toEqual([
      ['ada', '{"name":"åda"}', undefined],
      ['ada', '{"name":"åda"}', 4],
    ]);
  });

  test.each([
    ['load must give the record as text, not an object', GET, { record: {}, revision: 1 }],
    ['load must give the record as text, not undefined', GET, '{}'],
    ['load must give a revision that is a whole number above 0, not "1"', GET, { record: '{}', revision: '1' }],
    ['load must give a revision that is a whole number above 0, not 0', GET, { record: '{}', revision: 0 }],
    ['save must give a revision that is a whole number above 0, not true', swap(1), true],
    ['save must give a revision that is a whole number above 0, not null', swap(1), null],
    ['save must give a revision that is a whole number above 0, not 1.5', swap(1), 1.5],
  ])('is told: saves.store.%s', async (text, request, answer) => {
    const ask = await start({ load: async () => answer, save: async () => answer });
    await expect(ask(request)).rejects.toThrow(`saves.store.${text}`);
  });

  test('may throw or reject', async () => {
    const load = () => {
      throw new Error('no driver');
    };
    const ask = await start({ load, save: () => Promise.reject(new Error('no connection')) });
    await expect(ask(GET)).rejects.toThrow('no driver');
    await expect(ask(swap(1))).rejects.toThrow('no connection');
  });

  test('is given up after 5 s, and may still fail later', async () => {
    let failLate;
    const ask = await start({ load: () => new Promise((_, reject) => (failLate = reject)) });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const onError = vi.fn();
    ask(GET).catch(onError);
    await vi.advanceTimersByTimeAsync(4999);
    expect(onError).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    failLate(new Error('too late'));
    await vi.advanceTimersByTimeAsync(1);
    expect(onError.mock.calls).toEqual([[new Error('saves.store did not answer within 5 s')]]);
  });
});
