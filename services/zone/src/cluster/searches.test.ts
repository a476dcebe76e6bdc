import { Phase } from '@fraynet/bus';
import { manifestCodec, StoreError } from '@fraynet/store';
import { describe, expect, test } from 'vitest';
import { Jobs } from '../storage/jobs.ts';
import { MemoryStore } from '../testing/memory-store.ts';
import { answerTo, Searches } from './searches.ts';

const [EPOCH, LOGIN_EPOCH] = [5, 3];
const ALL = [0, 1, 2];

/** Searches in a world of three regions, each of which is at `EPOCH`. */
function searching(...accounts: string[]) {
  const rounds: { round: number; accounts: string[]; loginEpochs: number[] }[] = [];
  const results: Record<string, unknown[]> = {};
  const laterEpochs: number[][] = [];
  const [store, jobs] = [new MemoryStore(), new Jobs()];
  const bus = { publish: (_subject, { search }) => rounds.push(search) };
  const onLaterEpoch = (region: number, epoch: number) => laterEpochs.push([region, epoch]);
  const searches = new Searches({ bus, store: store.port, jobs, onLaterEpoch, regionCount: () => ALL.length });
  const setEpoch = (region: number, epoch: number) =>
    store.set(`regions/${region}`, manifestCodec.encode({ version: 2, epoch }));
  let clockMs = 0;

  function* locate(account: string, loginEpoch: number) {
    let result;
    try {
      result = yield* searches.locate({ account, stay: loginEpoch });
    } catch (error) {
      result = error;
    }
    (results[account] ??= []).push(result);
  }
  function update(nowMs: number): void {
    searches.update((clockMs = nowMs));
    while (jobs.hasWork) jobs.run();
  }
  function answer(round: number, searched: number[], found = {}, rest = {}): void {
    const places = { accounts: Object.keys(found), regions: Object.values(found) };
    searches.receive({ round, searched, epochs: searched.map(() => EPOCH), passed: [], ...places, ...rest }, clockMs);
    while (jobs.hasWork) jobs.run();
  }
  const find = (account: string, loginEpoch = LOGIN_EPOCH) => jobs.start(locate(account, loginEpoch));

  for (const region of ALL) setEpoch(region, EPOCH);
  for (const account of accounts) find(account);
  update(0);
  return { store, rounds, results, laterEpochs, setEpoch, update, find, answer };
}

test('accounts are asked for together every 100 ms until each is found, once', () => {
  const { update, rounds, results, answer } = searching('ada', 'bob');
  answer(1, [0], { ada: 0 });
  for (const nowMs of [99, 100]) update(nowMs);
  answer(1, [1, 2], { ada: 1, bob: 2 });
  answer(2, [1, 2], { bob: 2 });
  update(200);
  expect(rounds.map(({ accounts }) => accounts)).toEqual([['ada', 'bob'], ['bob']]);
  expect(rounds[0].loginEpochs).toEqual([LOGIN_EPOCH, LOGIN_EPOCH]);
  expect(results).toEqual({ ada: [0], bob: [2] });
});

test('an account is nowhere only once every region has said so in one round', () => {
  const { update, results, answer } = searching('ada');
  update(100);
  answer(1, [0, 1]);
  answer(1, [1]);
  answer(2, [2]);
  answer(1, [3]);
  expect(results).toEqual({});
  answer(1, [2]);
  expect(results).toEqual({ ada: ['nowhere'] });
});

test('answers to a round that did not name an account say nothing of it', () => {
  const { results, find, answer } = searching('ada');
  find('bob');
  answer(1, [0, 1, 2]);
  answer(99, [0, 1, 2], { bob: 1 });
  expect(results).toEqual({ ada: ['nowhere'] });
});

test('answers count for 2 s', () => {
  const { update, results, answer } = searching('ada');
  for (let nowMs = 100; nowMs <= 2100; nowMs += 100) update(nowMs);
  answer(1, [0], { ada: 0 });
  answer(2, [1], { ada: 1 });
  expect(results).toEqual({ ada: [1] });
});

test('an answer that comes later does not count, even if no round has begun since', () => {
  const { update, results, answer } = searching('ada');
  update(1950);
  update(2001);
  answer(1, ALL);
  expect(results).toEqual({});
  answer(2, ALL);
  expect(results).toEqual({ ada: ['nowhere'] });
});

test('a search that some region does not answer fails after 20 s', () => {
  const { update, results } = searching('ada');
  for (let nowMs = 100; nowMs < 20_000; nowMs += 100) update(nowMs);
  expect(results).toEqual({});
  update(20_000);
  expect(results).toEqual({ ada: [expect.any(StoreError)] });
});

test('a round names at most 4,096 accounts, and the rest come next', () => {
  const { update, rounds, answer } = searching(...Array.from({ length: 4100 }, (_, i) => `bot-${i}`));
  answer(1, [0, 1, 2]);
  update(100);
  expect(rounds.map(({ accounts }) => accounts.length)).toEqual([4096, 4]);
});

describe('an account that no region has', () => {
  test('is unsure if no login epoch was given, and the store is not asked', () => {
    const { store, update, results, find, answer } = searching();
    find('ada', 0);
    update(1);
    answer(1, ALL);
    expect([results, store.requests]).toEqual([{ ada: ['unsure'] }, []]);
  });

  test('is unsure if some region cannot be read', () => {
    const { results, answer } = searching('ada', 'bob');
    answer(1, ALL, { bob: 2 }, { epochs: [EPOCH, 0, EPOCH] });
    expect(results).toEqual({ ada: ['unsure'], bob: [2] });
  });

  test('is unsure if some region has handed it off lately', () => {
    const { results, answer } = searching('ada', 'bob', 'eve');
    answer(1, [0], {}, { passed: ['ada', 'eve'] });
    answer(1, [1, 2], { eve: 1 });
    expect(results).toEqual({ ada: ['unsure'], bob: ['nowhere'], eve: [1] });
  });

  test('is unsure if a region was taken over before the last answer came, and the later epoch is reported', () => {
    const { results, laterEpochs, setEpoch, answer } = searching('ada');
    answer(1, [0, 1]);
    setEpoch(1, EPOCH + 1);
    answer(1, [2]);
    expect([results, laterEpochs]).toEqual([{ ada: ['unsure'] }, [[1, EPOCH + 1]]]);
  });

  test('is nowhere if the true owner has answered as well as an earlier one', () => {
    const { results, laterEpochs, answer } = searching('ada');
    answer(1, [0, 1]);
    answer(1, [1, 2], {}, { epochs: [EPOCH - 1, EPOCH] });
    expect([results, laterEpochs]).toEqual([{ ada: ['nowhere'] }, []]);
  });

  test('is unsure if a manifest is damaged', () => {
    const { store, results, answer } = searching('ada');
    store.set('regions/1', Uint8Array.of(0x2a, 9, 1));
    answer(1, ALL);
    expect(results).toEqual({ ada: ['unsure'] });
  });

  test('fails its search if the store is away', () => {
    const { store, results, answer } = searching('ada');
    store.failOnce('get regions/1', 'refused');
    answer(1, ALL);
    expect(results).toEqual({ ada: [expect.any(StoreError)] });
  });

  test('shares one reading of the manifests with the rest of its round', () => {
    const { store, results, answer } = searching('ada', 'bob');
    answer(1, ALL);
    answer(1, ALL);
    expect([results, store.requests.length]).toEqual([{ ada: ['nowhere'], bob: ['nowhere'] }, ALL.length]);
  });
});

describe("a zone's answer", () => {
  const running = (region: number, places: Record<string, number>, passed: Record<string, number> = {}) => ({
    region,
    whereIs: (account: string) => places[account],
    hasPassed: (account: string, loginEpoch: number) => passed[account] === loginEpoch,
  });

  test('names the region that has a player before one that it is being sent to', () => {
    const search = { round: 7, accounts: ['ada', 'bob', 'eve'], loginEpochs: [1, 1, 1] };
    const answer = answerTo(search, [running(1, { ada: 2, bob: 2 }), running(0, { ada: 0 })], []);
    expect(answer).toMatchObject({ round: 7, accounts: ['ada', 'bob'], regions: [0, 2], passed: [] });
  });

  test('names those who were handed off in the login that is asked about, unless they are found', () => {
    const search = { round: 7, accounts: ['ada', 'bob', 'eve'], loginEpochs: [1, 2, 3] };
    const hosts = [running(0, {}, { ada: 1, bob: 1, eve: 3 }), running(1, { ada: 1 })];
    expect(answerTo(search, hosts, [])).toMatchObject({ accounts: ['ada'], passed: ['eve'] });
  });

  test('covers running regions with their epochs, broken ones with 0, and no others', () => {
    const others = Object.values(Phase).filter((phase) => phase !== Phase.running && phase !== Phase.broken);
    const claims = [Phase.running, Phase.broken, ...others].map((phase, region) => ({ region, phase, epoch: EPOCH }));
    const answer = answerTo({ round: 7, accounts: [], loginEpochs: [] }, [], claims);
    expect(answer).toMatchObject({ searched: [0, 1], epochs: [EPOCH, 0] });
  });
});
