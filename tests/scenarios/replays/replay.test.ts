import { readFileSync } from 'node:fs';
import server from '@fraynet/battle';
import { ChunkSort, FILE_START, frameChunk, ReplayError, ticksCodec } from '@fraynet/replay';
import { replayGameServer } from '@fraynet/samples';
import { contextOf, faultsOf, fileOf, seekEach, Tape, verdictsOf } from '@fraynet/testing';
import { kick, Playhead } from '@fraynet/zone';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { RecordedCluster } from '../support/recorded-cluster.ts';

const verdictsIn = (files, twists = {}) => verdictsOf(files, contextOf(replayGameServer(twists)));

async function busyCluster(seed, twists = {}) {
  const cluster = new RecordedCluster(seed, twists);
  for (const account of ['ann', 'bob', 'cy']) cluster.addPicker(account);
  await cluster.play(3000);
  return cluster;
}

const ownerOf = (cluster, region) =>
  cluster.zones.find(({ core, status }) => status !== 'killed' && core.hosts.has(region));

/** Each sort of step and arrival that the files hold. */
function sortsIn(files) {
  const ticks = files.flatMap((file) =>
    file.chunks.flatMap((chunk) => (chunk.sort === ChunkSort.ticks ? file.decode(chunk, ticksCodec).ticks : [])),
  );
  return [...new Set(ticks.flatMap(({ steps, arrivals }) => [...steps, ...arrivals].map(({ body }) => body)))].sort();
}

const COMMON_SORTS = [
  ...['inputRows', 'ghosts', 'parcel', 'handoff', 'reconnect', 'policy'],
  ...['join', 'attach', 'message', 'leave', 'saved', 'counterpart', 'task', 'links', 'effect', 'letter', 'taskDone'],
];
const EVERY_SORT = [...COMMON_SORTS, 'stored', 'conditions', 'whereabouts'].sort();
const EVERY_SORT_OF_VERSION_1 = [...COMMON_SORTS, 'forget', 'verified'].sort();

describe('a recording', () => {
  it('has all that enters a region, through a stall, a move and a crash', async () => {
    const weigh = (apples) => new Promise<number>((done) => cluster.scheduler.after(400, () => done(apples)));
    const cluster = await busyCluster(2, { weigh });
    for (const { core } of cluster.zones) core.configure({ maxRewindMs: 20 });
    await cluster.play(1000);
    const stalled = ownerOf(cluster, 0);
    stalled.status = 'paused';
    await cluster.play(700);
    stalled.status = 'running';
    cluster.changeAddress(cluster.players[0]);
    await cluster.play(3000);
    // This task's `done` will find that its player has gone.
    cluster.players[2].client.commands.pick({ apples: 2 }).catch(() => undefined);
    await cluster.play(300);
    expect(cluster.zones.map(({ core }) => kick(core.hosts, 'cy', 'enough', 0))).toContain(true);
    ownerOf(cluster, 1).drain();
    await cluster.play(2000);
    cluster.startZone();
    await cluster.play(1000);
    ownerOf(cluster, 0).status = 'killed';
    await cluster.play(6000);
    for (const name of ['ticks_skipped', 'regions_released', 'takeovers', 'resumes'])
      expect(cluster.counters.total(name), name).toBeGreaterThan(0);

    const { files } = cluster.tapes;
    const neverWeigh = vi.fn();
    expect(faultsOf(verdictsIn(files, { weigh: neverWeigh }))).toEqual([]);
    expect(neverWeigh).not.toHaveBeenCalled();
    expect(seekEach(files, contextOf(replayGameServer())).filter(Boolean)).toEqual([]);
    expect(sortsIn(files)).toEqual(EVERY_SORT);
    expect(new Set(files.map(({ isClosed }) => isClosed))).toEqual(new Set([true, false]));
  });

  it('can start from a keyframe at any moment', async () => {
    const cluster = await busyCluster(4);
    // A file that has a problem is followed by one that begins wherever the region then is.
    for (let i = 0; i < 2; i++) {
      for (const tape of cluster.tapes.all) tape.problem = 'the disk is full';
      await cluster.play(5800 + 100 * i);
    }
    const verdicts = verdictsIn(cluster.tapes.files);
    expect(faultsOf(verdicts)).toEqual([]);
    expect(verdicts.filter(({ ticks }) => ticks > 10).length).toBeGreaterThanOrEqual(6);
  });

  it('has a counted gap while the disk fails, and the game goes on', async () => {
    const cluster = await busyCluster(5);
    const [tape] = cluster.tapes.all;
    tape.problem = 'the disk is full';
    await cluster.play(6000);
    const { counters, logLines } = cluster;
    expect([counters.total('replay_gaps'), counters.dropped('replay-tick')]).toEqual([1, 151]);
    expect(logLines.filter(({ level }) => level === 'warn')).toMatchObject([
      { message: 'a replay has a gap, and goes on in 5 s', fields: { reason: 'the disk is full' } },
    ]);
    expect(counters.total('ticks_skipped')).toBe(0);
    const { region } = fileOf(tape.bytes).head;
    const [before, after] = verdictsIn(cluster.tapes.files).filter(({ file }) => file.head.region === region);
    expect(faultsOf([before, after])).toEqual([]);
    expect(after.file.firstTick - before.file.lastTick).toBeGreaterThanOrEqual(150);
    expect([after.ranOn, after.ticks > 0]).toEqual([false, true]);
  });

  it('goes on at a keyframe after a list of ghosts that was applied only in part', async () => {
    const cluster = await busyCluster(5);
    const { region } = ownerOf(cluster, 0).core.hosts.get(0).traffic;
    const list = { from: 1, tick: 1e6, ghosts: new Uint8Array(7), storageHash: '', players: [], despawned: [] };
    expect(() => region.receiveGhosts(list)).toThrow('cut short');
    await cluster.play(6000);
    expect(cluster.counters.total('replay_gaps')).toBe(1);
    const verdicts = verdictsIn(cluster.tapes.files);
    expect([verdicts.length, faultsOf(verdicts)]).toEqual([3, []]);
  });

  it('is verified in one run through its keyframes and its files, in whatever order they are given', async () => {
    const cluster = await busyCluster(6);
    for (const { core } of cluster.zones) core.configure({ rebalance: 0 });
    await cluster.play(8000);
    for (const tape of cluster.tapes.all) tape.isFull = true;
    await cluster.play(11_000);
    // Objects are not in a keyframe, so a region that restarted from one would have another `world`.
    const worlds = new Set();
    const verdicts = verdictsIn(cluster.tapes.files.reverse(), { system: (world) => worlds.add(world) });
    expect(faultsOf(verdicts)).toEqual([]);
    expect(verdicts.map(({ ranOn }) => ranOn)).toEqual([false, true, false, true]);
    expect(verdicts[0].file.chunks.filter(({ sort }) => sort === ChunkSort.keyframe).length).toBeGreaterThan(1);
    expect(worlds.size).toBe(2);
  });
});

describe('a difference', () => {
  const TICK = 70;
  /** A system that does something to ann, once. */
  const toAnn = (act) => ({
    system(world) {
      for (const { account, entity } of world.players) if (account === 'ann' && world.tick === TICK) act(world, entity);
    },
  });
  const nothing = toAnn(() => undefined);
  const buzz = (legs) => toAnn((world, ann) => world.emit('buzz', ann, { legs }));
  const dice = toAnn((_world, ann) => (ann.body.position.z = 1 + 190 * Math.random()));

  async function differenceOf(recorded, replayed) {
    let ann;
    const spy = toAnn((_world, { id }) => (ann = id));
    const cluster = await busyCluster(7, { system: (world) => [spy, recorded].forEach(({ system }) => system(world)) });
    const verdicts = verdictsIn(cluster.tapes.files, replayed).filter(({ difference }) => difference);
    expect(verdicts).toMatchObject([{ ticks: TICK - 1 - verdicts[0].file.firstTick, difference: { tick: TICK } }]);
    return { ann: { id: ann, kind: 'player', account: 'ann' }, ...verdicts[0].difference };
  }

  it('from Math.random in a system is named by its tick, entity and field', async () => {
    vi.spyOn(Math, 'random').mockReturnValueOnce(0.1).mockReturnValueOnce(0.2);
    const { ann, ...difference } = await differenceOf(dice, dice).finally(() => vi.restoreAllMocks());
    expect(difference).toMatchObject({
      entity: ann,
      what: 'body.position.z',
      recorded: '20',
      replayed: '39',
      entities: 1,
    });
  });

  it.each([
    ['a rule', nothing, toAnn((_world, ann) => (ann.basket.stings += 1000)), { what: 'basket.stings' }],
    ["an event's data", buzz(1), buzz(2), { recorded: expect.stringMatching(/^emitted the event buzz/) }],
    [
      'a timer that has yet to fire',
      nothing,
      toAnn((world, ann) => world.after(60, 'veer', ann)),
      { recorded: expect.not.stringContaining('timer'), replayed: expect.stringMatching(/^set the timer veer/) },
    ],
    [
      'a kick',
      toAnn((world, ann) => world.playerOf(ann).kick()),
      nothing,
      { what: 'whether it exists', recorded: 'no', replayed: 'yes' },
    ],
  ])('in %s is named too', async (_what, recorded, replayed, expected) => {
    const { ann, ...difference } = await differenceOf(recorded, replayed);
    expect(difference).toMatchObject({ entity: ann, ...expected });
  });

  it('in what is spawned, or in the random numbers, is found before it shows anywhere else', async () => {
    const spawned = await differenceOf(
      nothing,
      toAnn((world) => world.spawn('wasp')),
    );
    expect(spawned).toMatchObject({ entity: { kind: 'wasp' }, what: 'whether it exists', recorded: 'no' });
    const drawn = await differenceOf(
      nothing,
      toAnn((world) => world.random()),
    );
    expect([drawn.entity, drawn.what]).toEqual([undefined, 'how often world.random() was called']);
  });
});

describe('the stored file of version 1', () => {
  const bytes = new Uint8Array(readFileSync(new URL('../../samples/version-1.replay', import.meta.url)));
  const whole = fileOf(bytes);
  /** It begins with a takeover, which jumps from the checkpoint's tick to tick 213. */
  const ticksTo = (chunk) => Math.max(0, (chunk?.tick ?? 0) - 212);
  const endOf = ({ at, bodyBytes }) => at + 28 + bodyBytes;

  /** What `fraynet replay` would say of it. */
  function outcomeOf(contents) {
    try {
      const [{ ticks, difference, problem }] = verdictsIn([fileOf(contents)]);
      return { ticks, difference, problem };
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      return { ticks: 0, difference: undefined, problem: error.message };
    }
  }

  // If this fails, so do the files that users have kept. Make this release read them; never record the fixture again.
  it('still plays, from its start and from each keyframe', () => {
    expect(outcomeOf(bytes)).toEqual({ ticks: 166 });
    expect(sortsIn([whole])).toEqual(EVERY_SORT_OF_VERSION_1);
    expect(seekEach([whole], contextOf(replayGameServer()))).toEqual([undefined, undefined]);
    const playhead = Playhead.before(whole, Infinity, contextOf(replayGameServer()));
    while (playhead.step());
    const baskets = [...playhead.rerun.state.sessions.byAccount].map(([name, { entity }]) => [
      name,
      { ...entity.basket },
    ]);
    expect([whole.isClosed, playhead.tick]).toEqual([true, 378]);
    expect(baskets).toEqual([['eve', { apples: 59, lastSeenX: -8.32, stings: 13 }]]);
  });

  it('lists the chunks that are whole, at whichever byte it is cut', () => {
    for (let length = 1; length < bytes.length; length += length < 2500 ? 1 : 7) {
      const { chunks, damage, isClosed } = fileOf(bytes.subarray(0, length));
      const count = whole.chunks.filter((chunk) => endOf(chunk) <= length).length;
      if (chunks.length !== count || damage || isClosed) expect.unreachable(`it is misread when cut at ${length}`);
    }
  });

  it('plays up to any cut, also where a power cut has left zeros after a chunk', () => {
    const property = fc.property(fc.integer({ min: 1, max: bytes.length }), (length) => {
      const last = whole.chunks.findLast((chunk) => endOf(chunk) <= length);
      const ticks = ticksTo(last);
      expect(outcomeOf(bytes.subarray(0, length))).toEqual({ ticks });
      if (last) expect(outcomeOf(bytes.slice().fill(0, endOf(last)))).toEqual({ ticks });
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it('plays up to any bit that is flipped, and then says where the damage is', () => {
    const place = fc.integer({ min: FILE_START.length, max: endOf(whole.chunks.at(-1)) - 1 });
    const property = fc.property(place, fc.nat(7), (at, bit) => {
      const hit = whole.chunks.find((chunk) => chunk.at <= at && at < endOf(chunk));
      const last = whole.chunks.findLast((chunk) => endOf(chunk) <= at);
      expect(outcomeOf(bytes.with(at, bytes[at] ^ (1 << bit)))).toEqual({
        ticks: ticksTo(last),
        problem: `is damaged at byte ${hit?.at ?? FILE_START.length}`,
      });
    });
    fc.assert(property, { seed: 2, numRuns: 20 });
  });

  /** The fixture's first chunks, with right checksums around whatever `change` makes of them. */
  function reframed(change) {
    const raw = { decode: (inflated) => inflated.slice() };
    const view = new DataView(bytes.buffer, FILE_START.length);
    const head = { sort: ChunkSort.head, tick: whole.firstTick, at: FILE_START.length };
    const sizes = { bodyBytes: view.getUint32(12, true), inflatedBytes: view.getUint32(16, true) };
    const entries = [{ ...head, ...sizes, bodyCrc: view.getUint32(20, true) }, ...whole.chunks.slice(0, 5)];
    const tape = new Tape('changed');
    tape.chunks.push(...entries.map((entry) => ({ ...entry, bytes: whole.decode(entry, raw) })));
    change(tape.chunks);
    return tape.bytes;
  }

  it('gives a verdict on any nonsense inside a chunk, and throws nothing', () => {
    const edits = fc.array(fc.tuple(fc.nat(5), fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const problems = fc.sample(edits, { seed: 3, numRuns: 150 }).map((list) => {
      const edit = (chunks) => list.forEach(([i, at, byte]) => (chunks[i].bytes[at % chunks[i].bytes.length] = byte));
      return outcomeOf(reframed(edit)).problem?.match(/^(is damaged|cannot be played|is of another game)/)[0];
    });
    expect(new Set(problems).size).toBe(4);
  });

  it('passes over a sort of chunk that a later release has added', () => {
    const added = { sort: 99, tick: whole.firstTick, bytes: Uint8Array.of(1, 2, 3) };
    expect(outcomeOf(reframed((chunks) => chunks.splice(2, 0, added)))).toEqual({ ticks: ticksTo(whole.chunks[4]) });
  });

  it('refuses a chunk that claims, or inflates to, more than it may', () => {
    const [keyframe] = whole.chunks;
    const claiming = (length) => {
      const body = bytes.subarray(keyframe.at + 28, endOf(keyframe));
      return Buffer.concat([bytes.subarray(0, keyframe.at), frameChunk({ ...keyframe, bytes: { length } }, body)]);
    };
    expect(outcomeOf(claiming(keyframe.inflatedBytes))).toEqual({ ticks: 0 });
    for (const length of [2 ** 32 - 1, keyframe.inflatedBytes - 1])
      expect(outcomeOf(claiming(length)).problem).toBe(`is damaged at byte ${keyframe.at}`);
  });

  it('says what is wrong with a newer version, another game, an empty file and any other file', () => {
    expect(outcomeOf(bytes.with(14, 3)).problem).toBe(
      'has format version 3, and this Fraynet reads up to 2; use a newer one',
    );
    expect(verdictsOf([whole], contextOf(server))[0].problem).toMatch(
      /^is of another game, which differs in regions, map, input, entities.player and \d+ more; give --game/,
    );
    expect(outcomeOf(new Uint8Array(0)).problem).toBe('is empty');
    expect(outcomeOf(new TextEncoder().encode('{ "a": 1 }')).problem).toBe('is not a Fraynet replay');
  });
});
