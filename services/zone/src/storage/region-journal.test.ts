import { Random } from '@fraynet/schema';
import { commitCodec, StoreError, type StorePort } from '@fraynet/store';
import { describe, expect, test } from 'vitest';
import { finish, MemoryStore } from '../testing/memory-store.ts';
import { Jobs, wait, type Job, type RunningJob } from './jobs.ts';
import { checkCheckpoint, RegionJournal } from './region-journal.ts';
import { RegionRecord } from './region-record.ts';
import { DamagedError } from './zone-store.ts';

const SLOTS = 128;
const LARGE_BYTES = 64 * 1024;
const FAULTS = ['refused', 'unconfirmed', 'late'];

const placeOf = (sequence: number) => `journals/7-${sequence % SLOTS}`;
const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();
const marks = (count: number, prefix = 'a') => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/** An owner of region 7, whose state is a list of marks. Each commit adds one, and a checkpoint holds them all. */
class Owner {
  readonly record: RegionRecord;
  readonly journal: RegionJournal;
  state: string[] = [];

  constructor(port: StorePort, record: RegionRecord) {
    this.record = record;
    this.journal = new RegionJournal(port, record);
  }

  static *claim(port: StorePort, history = 11): Job<Owner | undefined> {
    const record = yield* RegionRecord.claim(port, 7, { owner: 'z', clusterHash: '', history }, (m) => m.epoch + 1);
    return record && new Owner(port, record);
  }

  /** Undefined if a later owner has been here first. */
  *open(): Job<string[] | undefined> {
    if (!this.record.hasCheckpoint) return [];
    const { epoch, state } = JSON.parse(textOf(yield* this.record.load()));
    const changes = yield* this.journal.takeOver(epoch);
    return changes && [...(this.state = [...state, ...changes.map(textOf)])];
  }

  *append(mark: string): Job<boolean> {
    const isWritten = yield* this.journal.append(Buffer.from(mark));
    if (isWritten) this.state.push(mark);
    return isWritten;
  }

  *checkpoint(state: string[], sequence: number): Job<boolean> {
    const bytes = Buffer.from(JSON.stringify({ epoch: this.record.epoch, state }));
    return yield* this.record.write(bytes, { sequence, isReleased: false });
  }
}

const claim = (store: MemoryStore, history?: number): Owner => finish(Owner.claim(store.port, history));
/** What one more owner finds. */
const readBack = (store: MemoryStore) => finish(claim(store).open());

/** A checkpoint of what has been committed. */
function compact(owner: Owner): void {
  expect(finish(owner.checkpoint(owner.state, owner.journal.sequence))).toBe(true);
  finish(owner.journal.noteCheckpoint());
}

function appendAll(owner: Owner, all: string[], { compacts = true } = {}): void {
  for (const mark of all) {
    expect([owner.journal.isFull, finish(owner.append(mark))]).toEqual([false, true]);
    if (compacts && owner.journal.wantsCheckpoint) compact(owner);
  }
}

/** A region's first owner, with an empty checkpoint and then `count` commits. */
function owned(count = 0) {
  const store = new MemoryStore();
  const first = claim(store);
  compact(first);
  appendAll(first, marks(count));
  return { store, first };
}

describe('appends', () => {
  test.each([0, 1, 63, 64, 127, 128, 129, 500])('come back in order, %i of them', (count) => {
    const { store } = owned(count);
    expect([readBack(store), readBack(store)]).toEqual([marks(count), marks(count)]);
  });

  test('of one owner after another come back in order over several rounds of the ring, and take 128 keys', () => {
    const { store } = owned();
    const all: string[] = [];
    for (const prefix of 'bcdefghi') {
      const owner = claim(store);
      expect(finish(owner.open())).toEqual(all);
      appendAll(owner, marks(75, prefix));
      all.push(...marks(75, prefix));
    }
    expect(readBack(store)).toEqual(all);
    expect([...store.entries.keys()].filter((place) => place.startsWith('journals/'))).toHaveLength(SLOTS);
  });

  test('take one swap each after the first round', () => {
    const { store, first } = owned(SLOTS);
    store.requests.length = 0;
    appendAll(first, ['x', 'y']);
    expect(store.requests).toEqual([`swap ${placeOf(1)}`, `swap ${placeOf(2)}`]);
  });

  test('go on after a commit that was written as a checkpoint', () => {
    const { store, first } = owned(2);
    finish(first.checkpoint([...first.state, 'x'], first.journal.sequence + 1));
    finish(first.journal.noteCheckpoint());
    appendAll(first, ['y']);
    expect([first.journal.sequence, readBack(store)]).toEqual([4, ['a0', 'a1', 'x', 'y']]);
  });
});

describe('a checkpoint', () => {
  test('has to be the first commit of a region', () => {
    expect(claim(new MemoryStore()).journal.isFull).toBe(true);
  });

  test('is wanted at half of the ring, and has to be the next commit at all of it', () => {
    const { first } = owned();
    const after = (count: number) => {
      appendAll(first, marks(count), { compacts: false });
      return [first.journal.wantsCheckpoint, first.journal.isFull];
    };
    expect([63, 1, 63, 1].map(after)).toEqual([
      [false, false],
      [true, false],
      [true, false],
      [true, true],
    ]);
    compact(first);
    expect(after(0)).toEqual([false, false]);
  });

  test('is wanted at 8 MiB of commits, also by the owner that inherits them', () => {
    const { store, first } = owned();
    const wants = marks(16).map(() => {
      finish(first.journal.append(new Uint8Array(512 * 1024)));
      return first.journal.wantsCheckpoint;
    });
    const { record, journal } = claim(store);
    finish(journal.takeOver(1));
    expect([wants.indexOf(true), journal.wantsCheckpoint]).toEqual([15, true]);
    finish(record.write(Uint8Array.of(1), { sequence: journal.sequence, isReleased: false }));
    finish(journal.noteCheckpoint());
    expect(journal.wantsCheckpoint).toBe(false);
  });
});

describe.each([
  ['in the first round', 3],
  ['in a later round', SLOTS + 3],
])('%s', (_, count) => {
  const SWAP = `swap ${placeOf(count + 1)}`;
  const before = marks(count);

  test('a new owner fences the old one, however far it has gone since', () => {
    const { store, first } = owned(count);
    const next = claim(store);
    expect([finish(next.open()), finish(first.append('x'))]).toEqual([before, false]);
    appendAll(next, marks(200, 'b'));
    expect([finish(first.append('x')), readBack(store)]).toEqual([false, [...before, ...marks(200, 'b')]]);
  });

  test('what the old owner appends after the claim and during the takeover is read', () => {
    const { store, first } = owned(count);
    const next = claim(store);
    appendAll(first, ['x']);
    const racing = ['y', 'z'];
    // The old owner gets in just ahead of each try at the fence.
    store.before = function race(request) {
      if (!request.startsWith('swap') || racing.length === 0) return;
      store.before = undefined;
      appendAll(first, racing.splice(0, 1));
      store.before = race;
    };
    expect([finish(next.open()), finish(first.append('late'))]).toEqual([[...before, 'x', 'y', 'z'], false]);
  });

  test('a fence that lands just ahead of an append refuses it', () => {
    const { store, first } = owned(count);
    let found;
    store.before = (request) => {
      if (request !== SWAP) return;
      store.before = undefined;
      found = readBack(store);
    };
    const attempt = () => finish(first.append('x'));
    // In the first round the slot has been read already, so it takes a second try to see who has written it.
    if (count < SLOTS) expect(attempt).toThrow(StoreError);
    expect([attempt(), found, readBack(store)]).toEqual([false, before, before]);
  });

  test('of two claimants, the earlier gives way if the later has been there first', () => {
    const { store } = owned(count);
    const [earlier, later] = [claim(store), claim(store)];
    expect([finish(later.open()), finish(earlier.open())]).toEqual([before, undefined]);
    appendAll(later, ['x']);
    expect(readBack(store)).toEqual([...before, 'x']);
  });

  test('of two claimants, the later reads what the earlier has appended, and fences it', () => {
    const { store, first } = owned(count);
    const [earlier, later] = [claim(store), claim(store)];
    finish(earlier.open());
    appendAll(earlier, ['x']);
    expect(finish(later.open())).toEqual([...before, 'x']);
    expect([first, earlier, later].map((owner) => finish(owner.append('y')))).toEqual([false, false, true]);
  });

  test.each(FAULTS)('an append that was %s is made again, and is read once', (fault) => {
    const { store, first } = owned(count);
    store.failOnce(SWAP, fault);
    expect(() => finish(first.append('x'))).toThrow(StoreError);
    appendAll(first, ['x', 'y']);
    store.landLate();
    expect(readBack(store)).toEqual([...before, 'x', 'y']);
  });

  test.each([
    ['refused', false],
    ['unconfirmed', true],
    ['late', false],
  ])('an append that was %s before a takeover is told whether it counted', (fault, hasCounted) => {
    const { store, first } = owned(count);
    store.failOnce(SWAP, fault);
    expect(() => finish(first.append('x'))).toThrow(StoreError);
    const found = readBack(store);
    store.landLate();
    expect(found).toEqual(hasCounted ? [...before, 'x'] : before);
    expect([finish(first.append('x')), readBack(store)]).toEqual([hasCounted, found]);
  });

  test('a late append that lands before its retry is read once', () => {
    const { store, first } = owned(count);
    store.failOnce(SWAP, 'late');
    expect(() => finish(first.append('x'))).toThrow(StoreError);
    store.landLate();
    appendAll(first, ['x', 'y']);
    expect(readBack(store)).toEqual([...before, 'x', 'y']);
  });

  test('a late append that lands a round later spoils nothing', () => {
    const { store, first } = owned(count);
    store.failOnce(SWAP, 'late');
    expect(() => finish(first.append('b0'))).toThrow(StoreError);
    appendAll(first, marks(SLOTS + 2, 'b'));
    store.landLate();
    expect(readBack(store)).toEqual([...before, ...marks(SLOTS + 2, 'b')]);
  });

  test.each(FAULTS)('a fence that was %s does not harm the next owner', (fault) => {
    const { store } = owned(count);
    store.failOnce(SWAP, fault);
    expect(() => readBack(store)).toThrow(StoreError);
    const next = claim(store);
    finish(next.open());
    appendAll(next, ['x']);
    store.landLate();
    expect(readBack(store)).toEqual([...before, 'x']);
  });

  test('a commit that cannot be fetched just now is not the end of the journal', () => {
    const { store } = owned(count);
    store.failOnce(`get ${placeOf(count)}`, 'refused');
    expect(() => readBack(store)).toThrow(StoreError);
    expect(readBack(store)).toEqual(before);
  });

  test("a deleted manifest's commits are ignored and written over, and their owner is stopped", () => {
    const { store, first } = owned(count);
    store.entries.delete('regions/7');
    compact(claim(store, 22));
    const next = claim(store);
    expect(finish(next.open())).toEqual([]);
    appendAll(next, marks(5, 'b'));
    expect(finish(first.record.isStillOwned())).toBe(false);
    expect([finish(first.append('x')), readBack(store)]).toEqual([false, marks(5, 'b')]);
  });
});

test("a deleted manifest's commits are ignored even if their epoch is later", () => {
  const { store } = owned();
  const old = [claim(store), claim(store), claim(store)][2];
  finish(old.open());
  appendAll(old, marks(5));
  store.entries.delete('regions/7');
  const fresh = claim(store, 22);
  compact(fresh);
  appendAll(fresh, ['x']);
  expect(readBack(store)).toEqual(['x']);
});

describe('a takeover writes over no commit that the checkpoint lacks', () => {
  test('when the ring is full', () => {
    const { store, first } = owned();
    appendAll(first, marks(SLOTS), { compacts: false });
    expect(readBack(store)).toEqual(marks(SLOTS));
    expect(readBack(store)).toEqual(marks(SLOTS));
  });

  test('when owner after owner dies before it has written one', () => {
    const { store } = owned(60);
    for (let owners = 0; owners < 80; owners++) expect(readBack(store)).toEqual(marks(60));
  });
});

describe('a damaged commit', () => {
  test.each([
    ['is cut short', (value: Uint8Array) => value.subarray(0, -1)],
    ['is empty', () => new Uint8Array(0)],
    ['has other changes', (value) => commitCodec.encode({ ...commitCodec.decode(value), changes: Buffer.from('a9') })],
  ])('that %s is refused by each owner, and is kept', (_, damage) => {
    const { store } = owned(3);
    store.set(placeOf(2), damage(store.entries.get(placeOf(2)).value));
    store.requests.length = 0;
    for (const expected of [DamagedError, 'commit 2 of the journal']) expect(() => readBack(store)).toThrow(expected);
    expect(store.requests.filter((request) => request.startsWith('swap journals'))).toEqual([]);
  });

  test.each([{ history: 12 }, { sequence: 3 }, { epoch: 0 }, { epoch: 9 }])(
    'whose header has turned to %j is refused too',
    (fields) => {
      const { store } = owned(3);
      store.set(
        placeOf(2),
        commitCodec.encode({ ...commitCodec.decode(store.entries.get(placeOf(2)).value), ...fields }),
      );
      expect(() => readBack(store)).toThrow(DamagedError);
    },
  );

  test('that a checkpoint includes is written over by its owner', () => {
    const { store, first } = owned(SLOTS);
    store.set(placeOf(1), Uint8Array.of(0xff));
    appendAll(first, ['x']);
    expect(readBack(store)).toEqual([...marks(SLOTS), 'x']);
  });
});

describe('a store that has lost commits', () => {
  test('gives those before the gap, and what lies behind it never comes back', () => {
    const { store } = owned(6);
    store.entries.delete(placeOf(3));
    expect([readBack(store), readBack(store)]).toEqual([marks(2), marks(2)]);
    const next = claim(store);
    finish(next.open());
    compact(next);
    expect(readBack(store)).toEqual(marks(2));
  });

  test('gives nothing of the round before in their place', () => {
    const { store, first } = owned(SLOTS + 2);
    const earlier = store.entries.get(placeOf(3));
    appendAll(first, ['x', 'y']);
    store.entries.set(placeOf(3), earlier);
    expect(readBack(store)).toEqual(marks(SLOTS + 2));
  });

  test('is made whole by an owner that misses a key, whose next commit has to be a checkpoint', () => {
    const { store, first } = owned(SLOTS + 2);
    store.entries.clear();
    expect([finish(first.append('x')), first.journal.isFull]).toEqual([true, true]);
    expect(() => compact(first)).toThrow(StoreError);
    compact(first);
    appendAll(first, ['y']);
    expect(readBack(store)).toEqual([...marks(SLOTS + 2), 'x', 'y']);
  });

  test('does not let an old owner in where it has lost the fence', () => {
    const { store, first } = owned(SLOTS + 2);
    readBack(store);
    store.entries.delete(placeOf(3));
    expect(finish(first.append('x'))).toBe(false);
  });
});

describe('a large commit', () => {
  const [LARGE, SMALL] = ['L'.repeat(LARGE_BYTES + 1), 's'.repeat(LARGE_BYTES)];
  const sizesIn = (store: MemoryStore, ...sequences: number[]) =>
    sequences.map((sequence) => commitCodec.decode(store.entries.get(placeOf(sequence)).value).changes.length);

  test('is emptied once a checkpoint includes it, and no sooner', () => {
    const { store, first } = owned();
    appendAll(first, [LARGE, SMALL, LARGE]);
    finish(first.checkpoint([LARGE, SMALL], 2));
    finish(first.journal.noteCheckpoint());
    expect(sizesIn(store, 1, 2, 3)).toEqual([0, SMALL.length, LARGE.length]);
    const next = claim(store);
    expect(finish(next.open())).toEqual([LARGE, SMALL, LARGE]);
    compact(next);
    expect([sizesIn(store, 3), readBack(store)]).toEqual([[0], [LARGE, SMALL, LARGE]]);
  });

  test('that is emptied late does not take with it the commit that has its key by then', () => {
    const { store, first } = owned();
    appendAll(first, [LARGE]);
    finish(first.checkpoint([LARGE], 1));
    const emptying = first.journal.noteCheckpoint();
    appendAll(first, marks(SLOTS), { compacts: false });
    finish(emptying);
    expect(readBack(store)).toEqual([LARGE, ...marks(SLOTS)]);
  });

  test.each(FAULTS)('whose emptying was %s leaves its key fit for the next round', (fault) => {
    const { store, first } = owned();
    appendAll(first, [LARGE]);
    store.failOnce(`swap ${placeOf(1)}`, fault);
    expect(() => compact(first)).toThrow(StoreError);
    appendAll(first, marks(SLOTS + 1));
    store.landLate();
    expect(readBack(store)).toEqual([LARGE, ...marks(SLOTS + 1)]);
  });
});

/** Owners that come and die at random, on a store that takes their requests in any order and fails some. */
class Race {
  /** The commits that were confirmed, and what each owner found when it had taken over. */
  readonly confirmed: { epoch: number; mark: string }[] = [];
  readonly readings: { epoch: number; state: string[] }[] = [];
  fencedCount = 0;
  readonly #store = new MemoryStore();
  readonly #jobs = new Jobs();
  readonly #random: Random;
  readonly #compacts: boolean;
  readonly #pending: (() => void)[] = [];
  readonly #late: (() => void)[] = [];
  readonly #owners: RunningJob[] = [];

  constructor(seed: number, compacts: boolean) {
    this.#random = new Random(seed);
    this.#compacts = compacts;
  }

  run(steps: number): void {
    for (let step = 0, claimChance = 0; step < steps; step++) {
      // Calm spells let an owner go round the ring, and stormy ones bring several claimants at once.
      if (step % 100 === 0) claimChance = this.#chance(0.15) ? 0.03 : 0;
      if (this.#pending.length === 0 || this.#chance(claimChance)) this.#owners.push(this.#jobs.start(this.#own()));
      if (this.#chance(0.002)) this.#takeAny(this.#owners)?.cancel();
      this.#takeAny(this.#chance(0.02) ? this.#late : this.#pending)?.();
      this.#jobs.run();
    }
    const last = claim(this.#store);
    this.readings.push({ epoch: last.record.epoch, state: finish(last.open()) });
  }

  readonly #port: StorePort = (request, done) => {
    const mayFail = request.op === 'swap' ? this.#chance(0.1) : 'key' in request && this.#chance(0.002);
    const fault = mayFail ? this.#takeAny([...FAULTS]) : undefined;
    const carryOut = () => this.#store.port(request, fault ? () => undefined : done);
    this.#pending.push(() => {
      if (fault === 'late') this.#late.push(carryOut);
      else if (fault !== 'refused') carryOut();
      if (fault) done(new Error('the store timed out'));
    });
  };

  *#own(): Job {
    const owner = yield* orUndefined(Owner.claim(this.#port));
    const state = owner && (yield* orUndefined(owner.open()));
    if (!state) return;
    const { journal, record } = owner;
    const { epoch } = record;
    this.readings.push({ epoch, state });
    let compaction: RunningJob | undefined;
    for (;;) {
      const mark = `${epoch}.${journal.sequence}`;
      while (journal.isFull && compaction?.isOver === false) yield* wait((done) => this.#pending.push(() => done(0)));
      if (journal.isFull) {
        if (!(yield* checkpointed(owner, [...owner.state, mark], journal.sequence + 1))) break;
        owner.state.push(mark);
      } else if (!(yield* answered(() => owner.append(mark)))) break;
      this.confirmed.push({ epoch, mark });
      if (this.#compacts && journal.wantsCheckpoint && compaction?.isOver !== false)
        compaction = this.#jobs.start(checkpointed(owner, [...owner.state], journal.sequence));
    }
    this.fencedCount++;
  }

  #chance(probability: number): boolean {
    return this.#random.next() < probability;
  }

  #takeAny<Item>(items: Item[]): Item | undefined {
    return items.splice(Math.floor(this.#random.next() * items.length), 1).at(0);
  }
}

/** Undefined if the store fails the job. */
function* orUndefined<Result>(job: Job<Result>): Job<Result | undefined> {
  try {
    return yield* job;
  } catch (error) {
    if (error instanceof StoreError) return undefined;
    throw error;
  }
}

/** Makes the same write until it is answered. */
function* answered(write: () => Job<boolean>): Job<boolean> {
  for (;;) {
    const answer = yield* orUndefined(write());
    if (answer !== undefined) return answer;
  }
}

function* checkpointed(owner: Owner, state: string[], sequence: number): Job<boolean> {
  const isWritten = yield* answered(() => owner.checkpoint(state, sequence));
  if (isWritten) yield* owner.journal.noteCheckpoint();
  return isWritten;
}

test.each([
  ['beside their commits', true],
  ['only when the ring is full', false],
])('of racing owners that write checkpoints %s, each reads every earlier commit exactly once', (_, compacts) => {
  const totals = { commits: 0, takeovers: 0, fenced: 0 };
  for (let seed = 1; seed <= 30; seed++) {
    const race = new Race(seed, compacts);
    race.run(3000);
    const confirmed = new Set(race.confirmed.map(({ mark }) => mark));
    let earlier: string[] = [];
    for (const { epoch, state } of race.readings.toSorted((a, b) => a.epoch - b.epoch)) {
      const where = `seed ${seed}, epoch ${epoch}`;
      const due = race.confirmed.filter((commit) => commit.epoch < epoch).toSorted((a, b) => a.epoch - b.epoch);
      expect(
        state.filter((mark) => confirmed.has(mark)),
        where,
      ).toEqual(due.map(({ mark }) => mark));
      // A commit that was never confirmed may count or not, but once it has been read it stays.
      expect([state.slice(0, earlier.length), new Set(state).size], where).toEqual([earlier, state.length]);
      earlier = state;
    }
    totals.commits += confirmed.size;
    totals.takeovers += race.readings.length;
    totals.fenced += race.fencedCount;
  }
  expect(totals.commits).toBeGreaterThan(30 * 3 * SLOTS);
  expect(Math.min(totals.takeovers, totals.fenced)).toBeGreaterThan(60);
});

const check = (change) => () =>
  checkCheckpoint(
    { region: 1, epoch: 4, contents: { tick: 9 }, nextSerial: 1, nextTicket: 1, ...change },
    { region: 1, epoch: 5 },
  );

test('a checkpoint of the same region and an earlier epoch passes', () => {
  expect(check({})).not.toThrow();
});

test.each([
  [{ region: 0 }, 'is that of region 0'],
  [{ epoch: 5 }, 'is of epoch 5'],
  [{ contents: { tick: 2 ** 36 } }, 'past the end of any timeline'],
  [{ nextSerial: 0 }, 'has 0 as its next serial'],
  [{ nextTicket: 2 ** 43 }, 'has 8796093022208 as its next serial'],
])('one with %j is refused', (change, text) => {
  expect(check(change)).toThrow(text);
});
