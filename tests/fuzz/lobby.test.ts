import { writeJson } from '@fraynet/rooms';
import { LobbyCluster } from '@fraynet/scenarios';
import { Random } from '@fraynet/schema';
import { StoredLobby } from '@fraynet/simulation';
import { expect, it } from 'vitest';

const VERBS =
  'look invite accept decline remove queue say leave start end acceptHost rejoin sitOut configure report set hold release';
const deep = (depth) => (depth === 0 ? 0 : [deep(depth - 1)]);

it.each([1, 2])(
  'a lobby holds its invariants, and serves others, under a changed client’s messages (seed %i)',
  async (seed) => {
    const random = new Random(seed);
    const pick = (items) => items[Math.floor(random.next() * items.length)];
    const cluster = new LobbyCluster({}, { seed });
    const stored = new StoredLobby();
    const violations = [];
    cluster.store.onWrite = (key) =>
      key.startsWith('lobby/') && violations.push(...stored.take(cluster.store.entries.get(key).value));
    const [ann, bob, ...rogues] = cluster.enterAll('ann', 'bob', 'cat', 'dan', 'eve');
    await cluster.room('table', rogues[0], ann, bob, rogues[1]);
    await cluster.done(rogues[0].room.start());

    const junk = () =>
      pick([null, -1, 1e308, 0.5, '', '__proto__', 'constructor', '\ud800', 'x'.repeat(3000), [], {}, deep(500), true]);
    const mostly = (items) => (random.next() < 0.85 ? pick(items) : junk());
    for (let sequence = 10; sequence < 900; sequence++) {
      const rogue = pick(rogues);
      const value = random.next() < 0.5 ? junk() : pick([sequence, { x: junk() }, { ticks: 9 }]);
      const action = {
        ...{
          do: mostly(VERBS.split(' ')),
          group: mostly([rogue.room?.id, rogue.party?.id, ann.room?.id]),
          text: mostly([`${sequence}`]),
        },
        ...{
          account: mostly(['ann', 'cat', 'dan', 'eve']),
          mode: mostly(['table', 'hall']),
          name: mostly(['cup', 'score', 'cursor']),
        },
        ...{ sitsOut: mostly([true, false]), round: mostly([1]), value, settings: value, report: value },
      };
      if (typeof action.text === 'string') action.text += ` ${sequence}`;
      const message = writeJson(
        pick([
          { type: 'request', sequence, oldest: sequence, action },
          { count: sequence, ...action },
        ]),
      );
      const noise = new Uint8Array(random.next() * 60).map(() => random.next() * 256);
      const { lobby } = rogue.player.core;
      lobby.send({ channel: 0, bytes: message }, message.length > 900 || random.next() < 0.8);
      lobby.send({ channel: pick([0, 1, 2, 255]), bytes: noise }, random.next() < 0.5);
      cluster.run(10);
    }
    await cluster.done(ann.say('still here'));
    expect(violations).toEqual([]);
    expect(cluster.counters.total('requests')).toBeGreaterThan(200);
    expect([ann, bob].map(({ player }) => player.core.disconnect)).toEqual([undefined, undefined]);
  },
);
