// A client of another build is refused before a zone touches its account.
import { mismatchOf } from '@fraynet/replication';
import { layoutOf } from '@fraynet/schema';
import { VirtualCluster } from '@fraynet/testing';
import { CLEAN, CUT, ReliableSender } from '@fraynet/transport/testing';
import { component, defineGame, q } from 'fraynet';
import { defineServer } from 'fraynet/server';
import { afterEach, describe, expect, it, vi } from 'vitest';

/** From now on clients send no greeting, like those of the first release, or a studio's own. */
function stopGreeting(): void {
  vi.spyOn(ReliableSender.prototype, 'firstFrame').mockReturnValue(undefined);
}
afterEach(() => void vi.restoreAllMocks());

const AWFUL = { delayMs: 20, jitterMs: 200, loss: 0.5, duplicates: 0.3 };
/** The most loss at which a session is expected to last. */
const BAD = { ...AWFUL, loss: 0.25 };
const body = component({ position: q.vec3({ step: 1 }) });

function gameWith({ maxLogins = 1000, map = 'flat' } = {}) {
  return defineGame({
    map: { hash: map, raycast: () => undefined },
    entities: { player: { body, visits: component({ logins: q.uint({ max: maxLogins }) }) } },
    input: {},
    step() {},
  });
}

const game = gameWith();
const patched = gameWith({ maxLogins: 1_000_000 });
const remapped = gameWith({ map: 'hills' });

/** `story` gets each write to a player's record, and each call of `onJoin` and `onLeave`. */
function start(seed: number) {
  const story: string[] = [];
  const serverOf = (version) =>
    defineServer(version, {
      onJoin(_world, { account, entity }) {
        entity.visits.logins++;
        story.push(`${account} joins`);
      },
      onLeave: (_world, { account }, reason) => void story.push(`${account} leaves: ${reason}`),
    });
  const cluster = new VirtualCluster({ server: serverOf(game), seed, gateways: 2 });
  cluster.store.onWrite = (key) => key.startsWith('players/') && story.push(`${key} is written`);
  return { cluster, story, serverOf };
}

function refusal(server, client) {
  return { reason: 'schema-mismatch', detail: mismatchOf(layoutOf(server), layoutOf(client)) };
}

/** Tries several logins to one account at once over an awful link, and returns how each ended. */
function tryLogins(cluster, version) {
  const players = Array.from({ length: 8 }, () => cluster.connect({ account: 'ann', game: version, link: AWFUL }));
  cluster.runUntil(() => players.every(({ core }) => core.disconnect), 20_000);
  cluster.run(1000);
  return players.map(({ core }) => core.disconnect);
}

describe.each([1, 2, 3, 4])('with seed %i', (seed) => {
  it.each([
    ['schema', patched],
    ['map', remapped],
  ])('a first login with another %s makes no record', (_, version) => {
    const { cluster, story } = start(seed);
    cluster.bus.loss = 0.1;
    expect(tryLogins(cluster, version)).toEqual(Array(8).fill(refusal(game, version)));
    expect([story, cluster.savedPlayer('ann')]).toEqual([[], undefined]);
  });

  it('a refused login leaves a save as it was', () => {
    const { cluster, story } = start(seed);
    cluster.join({ account: 'ann' }).quit();
    cluster.run(1000);
    expect(story.splice(0)).toContain('ann leaves: left');
    expect(tryLogins(cluster, patched)).toEqual(Array(8).fill(refusal(game, patched)));
    expect(story).toEqual([]);
    expect(cluster.join({ account: 'ann' }).client.self.visits.logins).toBe(2);
  });

  it('a refused login leaves the account playing', () => {
    const { cluster, story } = start(seed);
    const playing = cluster.join({ account: 'ann' });
    cluster.run(1000);
    story.length = 0;
    expect(tryLogins(cluster, patched)).toEqual(Array(8).fill(refusal(game, patched)));
    expect([story, playing.core.isInWorld, playing.core.resumes]).toEqual([[], true, 0]);
  });

  it.each(['resumes', 'keeps its connection'])('a client that %s after a patch is refused', (how) => {
    const { cluster, story, serverOf } = start(seed);
    const player = cluster.join({ account: 'ann', gateway: 0 });
    cluster.run(1000);
    if (how === 'resumes') [player.link, cluster.gateways[0].status] = [CUT, 'killed'];
    const heir = cluster.startZone(serverOf(patched));
    cluster.zones[0].drain();
    cluster.runUntil(() => heir.core.states.length > 0);
    story.length = 0;
    player.link = BAD;
    cluster.runUntil(() => player.core.disconnect);
    expect([player.core.disconnect, player.core.resumes]).toEqual([refusal(patched, game), Number(how === 'resumes')]);
    expect([story, cluster.counters.total('joins_refused')]).toEqual([[], 1]);
  });

  it.each([true, false])('a client of the same game joins and resumes over a bad link (greets: %s)', (greets) => {
    if (!greets) stopGreeting();
    const { cluster, story } = start(seed);
    const player = cluster.join({ account: 'ann', gateway: 0, link: BAD });
    player.link = CLEAN;
    cluster.run(2000);
    player.link = BAD;
    cluster.gateways[0].status = 'killed';
    cluster.runUntil(() => cluster.counters.total('resumes') > 0 && player.core.resumes > 0);
    expect([player.core.isInWorld, story.filter((line) => line.startsWith('ann'))]).toEqual([true, ['ann joins']]);
  });
});

it('a client that names nothing joins as soon as one that greets, and checks the sync itself', () => {
  const [greetingMs, silentMs] = [true, false].map((greets) => {
    if (!greets) stopGreeting();
    const { cluster } = start(1);
    const { core } = cluster.connect();
    return cluster.runUntil(() => core.isInWorld);
  });
  expect(Math.abs(silentMs - greetingMs)).toBeLessThanOrEqual(34);

  const { cluster, story } = start(1);
  const { core } = cluster.connect({ account: 'ann', game: patched });
  cluster.run(500);
  expect(core.disconnect).toEqual(refusal(game, patched));
  expect(story).toContain('ann leaves: schema-mismatch');
});
