import { decodeRoomChunk, decodeRows, playingSeats, rollbackLayoutOf } from '@fraynet/rooms/rollback';
import { expect, test } from 'vitest';
import { chaseGame } from './testing/chase-game.ts';
import { TestRoom, type Link, type Player } from './testing/test-room.ts';

const LOSSY: Link[] = [20, 80, 150, 300].map((rttMs) => ({ rttMs, loss: 0.1 }));
const NEAR: Link = { rttMs: 40 };
const STILL = { move: 0, jump: false, note: new Uint8Array(0) };

function expectSameFinish(room: TestRoom, players: readonly Player[] = [...room.players.values()]): void {
  room.finish();
  const { lastTick } = room.settings;
  expect(room.match.end).toEqual({ reason: 'finished', tick: lastTick, checksum: players[0].peer.checksum });
  expect([room.hasDiverged, room.errors]).toEqual([false, []]);
  for (const { peer, jumps } of players) {
    expect([peer.status, peer.confirmedTick, peer.state]).toEqual(['finished', lastTick, players[0].peer.state]);
    expect(new Set(jumps).size).toBe(jumps.length);
  }
}

function expectNoStall(room: TestRoom): void {
  for (const { peer } of room.players.values()) expect(peer.stats.stalls).toBe(0);
}

function seatsInState({ peer }: Player): number[] {
  return peer.state.runners.map(({ seat }) => seat);
}

test('4 lossy peers play 10,000 ticks alike, with no stall or doubled event, as one drops and the host leaves', () => {
  const room = new TestRoom(LOSSY, 10_000);
  room.run(100_000);
  room.at(2).cut();
  room.run(100_000);
  expect(playingSeats(room.match)).toEqual([0, 1, 3]);
  const host = room.at(0);
  room.leave(0);
  const stayers = [room.at(1), room.at(3)];
  expectSameFinish(room, stayers);
  expect(host.peer.stats.stalls).toBe(0);
  // The match takes its 333 s: chasing each other has not sped the peers up.
  expect(room.nowMs / 1000).toBeCloseTo(336, -1);
  for (const player of stayers) {
    expect([player.peer.stats.stalls, player.drops, seatsInState(player)]).toEqual([0, 0, [1, 3]]);
    expect(player.peer.stats.rollbacks).toBeGreaterThan(500);
    expect(player.jumps).toEqual(stayers[0].jumps);
    expect(player.jumps.length).toBeGreaterThan(300);
    expect(player.cancels).toBeGreaterThan(0);
    expect(player.grabs - player.cancels).toBe(player.peer.state.grabs);
  }
  for (const { jumps } of [host, room.at(2)]) expect(stayers[0].jumps.slice(0, jumps.length)).toEqual(jumps);
});

test('8 peers with the largest inputs that their rate allows keep to their budget through a drop', () => {
  const game = chaseGame(undefined, 60, 30);
  const links = [...LOSSY, ...LOSSY].map((link) => ({ ...link, game }));
  const room = new TestRoom(links, 360);
  room.noteBytes = 30;
  room.run(2500);
  room.at(5).cut();
  room.run(3000);
  expect(room.sent.datagrams).toBeLessThanOrEqual(8 * 30 * 5.5);
  expect(room.sent.mostBytes).toBeLessThanOrEqual(900);
  expect(playingSeats(room.match)).toEqual([0, 1, 2, 3, 4, 6, 7]);
  room.leave(5);
  expectSameFinish(room);
  expectNoStall(room);
});

test('local input applies at once, and a missing one repeats the last without its press', () => {
  const room = new TestRoom([NEAR, NEAR], 1000);
  const [ann, bob] = [room.at(0), room.at(1)];
  ann.input = bob.input = STILL;
  room.run(1000);
  bob.input = { ...STILL, move: 1, jump: true };
  room.run(40);
  expect(bob.peer.state.runners[1].x).toBeGreaterThan(0);
  expect(ann.peer.state.runners[1].x).toBe(0);
  room.run(100);
  bob.cut();
  room.run(100);
  const { x, jumps } = ann.peer.state.runners[1];
  room.run(490);
  expect(jumps).toBeGreaterThan(0);
  expect(ann.peer.state.runners[1]).toEqual({ seat: 1, x: expect.closeTo(x + 1.5) as number, jumps });
});

test('a press between two ticks counts once, and a game that stops drawing keeps its seat and lets go', () => {
  const room = new TestRoom([NEAR, NEAR], 1000);
  const bob = room.at(1);
  bob.input = STILL;
  room.run(1000);
  bob.peer.update(room.nowMs, { ...STILL, jump: true });
  bob.peer.update(room.nowMs, STILL);
  bob.isDrawing = false;
  room.run(4000);
  expect([bob.peer.status, room.at(0).peer.state.runners[1].jumps]).toEqual(['playing', 1]);
});

test('a late joiner gets the state, catches the leader, and sees the events from then on', () => {
  const room = new TestRoom(LOSSY.slice(0, 2), 600);
  room.run(5000);
  const joiner = room.join(5, LOSSY[3]);
  expect(joiner.peer.status).toBe('joining');
  room.run(8000);
  expect([joiner.peer.status, seatsInState(room.at(0))]).toEqual(['playing', [0, 1, 5]]);
  expect(Math.abs(joiner.peer.tick - room.at(0).peer.tick)).toBeLessThanOrEqual(2);
  expectSameFinish(room);
  expectNoStall(room);
  expect(room.at(0).jumps.slice(-joiner.jumps.length)).toEqual(joiner.jumps);
});

test('a host that fails to supply a joiner is replaced, and nobody waits meanwhile', () => {
  const room = new TestRoom([NEAR, NEAR, NEAR], 450);
  room.mute.add(0).add(1);
  room.run(1000);
  const joiner = room.join(3, NEAR);
  room.run(5000);
  expect([room.hostSeat, joiner.peer.status]).toEqual([1, 'joining']);
  room.run(2000);
  expect([room.hostSeat, joiner.peer.status]).toEqual([2, 'playing']);
  expectSameFinish(room);
  expectNoStall(room);
});

test('an outage inside the window drops nobody; after a longer one the same peer comes back', () => {
  const room = new TestRoom([NEAR, NEAR, NEAR], 450);
  const player = room.at(1);
  player.rejoins = true;
  for (const [outageMs, drops] of [
    [850, 0],
    [2500, 1],
  ]) {
    room.run(3000);
    player.cut();
    room.run(outageMs);
    player.cut(false);
    room.run(1000);
    expect([player.drops, player.peer.status]).toEqual([drops, 'playing']);
  }
  expectSameFinish(room);
  expectNoStall(room);
});

test('a peer that sends but cannot hear is dropped, and not those whom it misses', () => {
  const room = new TestRoom([NEAR, NEAR, NEAR], 300);
  room.run(3000);
  room.at(0).down.isCut = true;
  room.run(4000);
  expect(playingSeats(room.match)).toEqual([1, 2]);
});

test('a voter that dies during an agreement is dropped too, with no stall', () => {
  const room = new TestRoom(LOSSY, 450);
  room.run(3000);
  room.at(0).cut();
  while (!room.match.isChanging) room.run(1);
  room.at(1).cut();
  room.run(4000);
  expect([room.match.epoch, playingSeats(room.match)]).toEqual([1, [2, 3]]);
  expectSameFinish(room, [room.at(2), room.at(3)]);
  expect(room.at(3).peer.stats.stalls).toBe(0);
});

test('joins in a row leave time for ticks to be confirmed, so nobody stalls', () => {
  const far = { rttMs: 200 };
  const room = new TestRoom([far, far], 1000);
  for (let seat = 2; seat < 8; seat++) {
    const { epoch } = room.match;
    room.join(seat, far);
    while (room.match.epoch === epoch) room.run(1);
  }
  expect(room.at(0).peer.tick - room.match.cutTick).toBeLessThan(30);
});

test("the end of one peer's outage does not make the others look deaf", () => {
  const room = new TestRoom([NEAR, NEAR, { rttMs: 300 }], 1000);
  room.run(3000);
  const accused = new Set<number>();
  room.divertReport = (seat, { late }) => late.forEach((other) => seat === 0 && accused.add(other));
  room.at(1).up.isCut = true;
  room.run(1500);
  room.at(1).up.isCut = false;
  room.run(1000);
  expect([...accused]).toEqual([1]);
});

test('a seat that changes hands before its removal is agreed is empty for a tick', () => {
  const room = new TestRoom([NEAR, NEAR], 200);
  room.at(1).input = { ...STILL, jump: true };
  room.run(2000);
  room.leave(1);
  room.join(1, NEAR).input = STILL;
  expectSameFinish(room);
  expect([room.match.epoch, room.at(0).peer.state.runners[1].jumps]).toEqual([1, 0]);
});

test('peers that cannot agree stall at the end of their history, and go on when they can', () => {
  const room = new TestRoom([NEAR, NEAR, NEAR, NEAR], 400);
  room.run(3000);
  for (const seat of [1, 2, 3]) room.at(seat).cut();
  room.run(7000);
  const { peer } = room.at(0);
  expect([peer.status, peer.stats.stalls, peer.tick - peer.confirmedTick]).toEqual(['stalled', 1, 150]);
  for (const seat of [1, 2, 3]) room.leave(seat);
  expectSameFinish(room);
});

test.each([1, 100, 131])('a desync planted at tick %i is named by every peer', (planted) => {
  const faulty = chaseGame((tick) => (tick === planted ? 0.01 : 0));
  const room = new TestRoom(LOSSY.with(2, { ...LOSSY[2], game: faulty }), 1000);
  // The outage makes many ticks confirm at once.
  room.run(4000);
  room.at(0).cut();
  room.run(600);
  room.at(0).cut(false);
  room.finish();
  for (const seat of [0, 1, 3]) expect(room.at(seat).desyncs).toEqual([[planted, 2]]);
  expect([room.at(2).peer.status, room.at(2).desyncs[0][0]]).toEqual(['desynced', planted]);
});

test('a peer that differs only on the last tick does not take the finish of the others for its own', () => {
  const room = new TestRoom([NEAR, NEAR, { rttMs: 300, game: chaseGame((tick) => (tick === 60 ? 0.01 : 0)) }], 60);
  const { peer, desyncs } = room.at(2);
  // Long enough for it to say that it has every input, but not for it to tell of the desync.
  while (peer.confirmedTick < 59) room.run(1);
  room.at(2).cut();
  room.finish();
  room.at(2).cut(false);
  room.run(500);
  expect([room.match.end?.reason, peer.status, desyncs[0][0]]).toEqual(['finished', 'desynced', 60]);
});

test('a step that throws changes nothing, and is reported once by each peer', () => {
  const game = chaseGame((tick) => (tick === 50 ? NaN : 0));
  const room = new TestRoom(
    LOSSY.map((link) => ({ ...link, game })),
    100,
  );
  room.run(3200);
  expect(room.errors.splice(0).map(String)).toEqual(
    Array(4).fill('FieldError: state.coin must be a finite number, not NaN'),
  );
  expectSameFinish(room);
});

test('a host uploads each second up to the finish, with a keyframe first and every 10 s, and so does the next', () => {
  const room = new TestRoom([NEAR, NEAR], 400);
  room.run(11_500);
  room.leave(0);
  room.finish();
  const layout = rollbackLayoutOf(chaseGame());
  const chunks = room.chunks.map(decodeRoomChunk);
  const keyframeTicks = chunks.filter(({ keyframe }) => keyframe.length > 0).map(({ afterTick }) => afterTick);
  expect(keyframeTicks).toEqual([0, 300, expect.closeTo(342, -1)]);
  expect(chunks.slice(0, 11).map(({ afterTick }) => afterTick / 30)).toEqual([...Array(11).keys()]);
  const last = chunks[chunks.length - 1];
  const rows = decodeRows(layout, last.rows);
  expect([last.afterTick + rows.length, rows.at(-1)?.checksum]).toEqual([400, room.at(1).peer.checksum]);
});

test('malformed and stale datagrams and states are counted, and change nothing', () => {
  const earlier = new TestRoom([NEAR, NEAR], 1000, 2);
  earlier.run(3000);
  const room = new TestRoom([NEAR, NEAR], 200);
  room.run(1000);
  const { peer } = room.at(0);
  const real = room.sent.last;
  for (let length = 0; length < real.length; length++) peer.receive(1, real.subarray(0, length), room.nowMs);
  peer.receive(1, Uint8Array.of(...real, 0), room.nowMs);
  peer.receive(1, earlier.sent.last, room.nowMs);
  for (const seat of [0, 7, 99]) peer.receive(seat, real, room.nowMs);
  expect(peer.stats).toMatchObject({ malformed: real.length + 1, stale: 4 });

  room.mute.add(0);
  const joiner = room.join(2, NEAR).peer;
  room.run(500);
  for (let length = 0; length < 1000; length++) {
    joiner.receive(1, room.random.bytes(length), room.nowMs);
    joiner.receiveState(room.random.bytes(length), room.nowMs);
  }
  expect([joiner.status, joiner.stats.malformed + joiner.stats.stale >= 2000]).toEqual(['joining', true]);
  room.mute.clear();
  expectSameFinish(room);
});

test.each(Array.from({ length: 3 }, (_, seed) => seed))('random joins, leaves and outages agree: seed %i', (seed) => {
  const room = new TestRoom(LOSSY, 1100, seed);
  const { random } = room;
  for (const player of room.players.values()) player.rejoins = true;
  while (room.nowMs < 20_000) {
    // Seat 0 is spared, so that somebody is likely to have the state.
    const seat = 1 + random.below(7);
    const player = room.players.get(seat);
    const choice = random.below(6);
    if (player && choice < 2) room.leave(seat);
    if (!player || choice === 0) room.join(seat, LOSSY[random.below(4)]).rejoins = true;
    else if (choice === 2) player.cut();
    else if (choice === 3) (random.below(2) ? player.up : player.down).isCut = true;
    room.run(random.below(1500));
    for (const other of room.players.values()) if (random.below(2)) other.cut(false);
    expect(JSON.stringify(room.match).length).toBeLessThan(2000);
  }
  for (const player of room.players.values()) player.cut(false);
  expectSameFinish(room);
  const spared = room.at(0);
  if (spared.drops === 0) expect(spared.grabs - spared.cancels).toBe(spared.peer.state.grabs);
});
