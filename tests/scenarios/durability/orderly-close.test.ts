import { CUT, TERRIBLE } from '@fraynet/transport/testing';
import { kick } from '@fraynet/zone';
import { describe, expect, it } from 'vitest';
import { EAST, FeatureCluster, LARGEST_MESSAGE_BYTES, QUARTERS } from '../support/feature-cluster.ts';
import { LobbyCluster } from '../support/lobby-cluster.ts';

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const LOSSY = { delayMs: 40, jitterMs: 20, loss: 0.2 };

/** `left` has, for each leave, its reason and how many of the player's commands had run by then. */
function annInWorld(options = {}, x = 100) {
  const left = [];
  const onLeave = (_world, { account }, reason) => left.push([reason, cluster.counted.get(account)?.length ?? 0]);
  const cluster = new FeatureCluster({ ...options, handlers: { onLeave } });
  const player = cluster.joinAt(x, 100, { account: 'ann', gateway: 0 });
  cluster.run(1000);
  return { cluster, player, client: player.client, left };
}

/** Fills in each command's result, or the reason of its error. */
function sendCounts(client, count) {
  const outcomes = [];
  for (const number of upTo(count))
    client.commands.count({ number }).then(
      (result) => (outcomes[number] = result),
      ({ reason }) => (outcomes[number] = reason),
    );
  return outcomes;
}

describe('when a client closes', () => {
  it.each([1, 2, 3])(
    'its commands run before its leave and are answered, on a terrible link (seed %i)',
    async (seed) => {
      const { cluster, player, client, left } = annInWorld({ seed });
      player.link = TERRIBLE;
      const echo = client.commands.echo({ bytes: new Uint8Array(10_000) });
      const outcomes = sendCounts(client, 30);
      client.close();
      await cluster.runAsync(16_000);
      expect([outcomes, (await echo).length, left]).toEqual([upTo(30), 10_000, [['left', 30]]]);
      expect(await client.closed).toEqual({ reason: 'left', detail: '' });
    },
  );

  it('a command behind the largest one runs, under loss', async () => {
    const { cluster, player, client, left } = annInWorld();
    player.link = LOSSY;
    client.commands.echo({ bytes: new Uint8Array(LARGEST_MESSAGE_BYTES) }).catch(() => undefined);
    sendCounts(client, 1);
    client.close();
    await cluster.runAsync(16_000);
    expect(left).toEqual([['left', 1]]);
  });

  it('its commands run although its gateway has just died', async () => {
    const { cluster, client, left } = annInWorld({ gateways: 2 });
    cluster.gateways[0].status = 'killed';
    const outcomes = sendCounts(client, 5);
    client.close();
    await cluster.runAsync(3000);
    expect([outcomes, left]).toEqual([upTo(5), [['left', 5]]]);
  });

  it.each([0, 15, 30, 45])('its commands run although it crosses a border %i ms before', async (afterMs) => {
    const { cluster, player, client, left } = annInWorld({ rates: QUARTERS, zones: 2 }, -2);
    const region = () => cluster.regions.findIndex(({ entities }) => entities.owned(client.self.id));
    const first = region();
    player.input = () => EAST;
    cluster.runUntil(() => region() !== first);
    cluster.run(afterMs);
    const outcomes = sendCounts(client, 5);
    client.close();
    await cluster.runAsync(2000);
    expect([outcomes, left]).toEqual([upTo(5), [['left', 5]]]);
  });

  it('with nothing unanswered, it is over at once', () => {
    const { player, client } = annInWorld();
    client.close();
    expect(player.core.disconnect?.reason).toBe('left');
  });

  it('it takes no more commands, stops its player, and calls no listener of the world', async () => {
    const { cluster, player, client } = annInWorld();
    const heard = [];
    client.onEvent('news', () => heard.push('news'));
    client.onSpawn('crate', () => heard.push('crate'));
    player.input = () => EAST;
    player.link = { delayMs: 100 };
    client.commands.echo({ bytes: new Uint8Array(100_000) }).catch(() => undefined);
    client.close();
    await expect(client.commands.count({ number: 1 })).rejects.toMatchObject({ reason: 'not-connected' });
    cluster.inWorld((world) => {
      world.emit('news', null, { number: 1 });
      world.spawn('crate', { body: { position: { x: 101, y: 0, z: 100 } } });
    });
    cluster.run(1000);
    expect([player.core.disconnect, heard, cluster.entityOf(player).body.position.x]).toEqual([undefined, [], 100]);
  });

  it.each(['its zone hangs', 'its link is cut'])('it gives up after 5 s if %s', async (mishap) => {
    const { cluster, player, client } = annInWorld();
    if (mishap === 'its zone hangs') cluster.zones[0].status = 'paused';
    else player.link = CUT;
    const outcomes = sendCounts(client, 1);
    client.close();
    await cluster.runAsync(4800);
    expect(outcomes).toEqual([]);
    await cluster.runAsync(500);
    expect([outcomes, player.core.disconnect?.reason]).toEqual([['outcome-unknown'], 'left']);
  });

  it('it gives up after 15 s on an upload that crawls', async () => {
    const { cluster, player, client } = annInWorld();
    player.link = { delayMs: 200, loss: 0.5 };
    for (let count = 0; count < 3; count++)
      client.commands.echo({ bytes: new Uint8Array(LARGEST_MESSAGE_BYTES) }).catch(() => undefined);
    client.close();
    expect(cluster.runUntil(() => player.core.disconnect !== undefined, 16_000)).toBeGreaterThan(14_900);
  });

  it.each([1, 2, 3])('its party gets its last words and its last value, under loss (seed %i)', async (seed) => {
    const cluster = new LobbyCluster({}, { seed });
    const [ann, bob] = cluster.enterAll('ann', 'bob');
    await cluster.party(ann, bob);
    const heard = [];
    bob.onChat(({ text }) => heard.push(text));
    ann.player.link = TERRIBLE;
    const { score } = ann.party.values;
    const requests = Promise.all([ann.party.say('bye'), score.set(1), score.set(2)]);
    ann.player.client.close();
    cluster.run(8000);
    await requests;
    expect([heard, bob.party.values.score.value, ann.player.core.disconnect?.reason]).toEqual([['bye'], 2, 'left']);
  });
});

describe('a client on a lossy link has the replies and events of its session before it hears that', () => {
  const endings = {
    kicked: (cluster) => kick(cluster.zones[0].core.hosts, 'ann', 'for camping', 0),
    banned: (cluster) => kick(cluster.zones[0].core.hosts, 'ann', 'for cheating', 60),
    replaced: (cluster) => cluster.connect({ account: 'ann' }),
    'server-shutdown': (cluster) => cluster.gateways[0].drain(),
  };

  it.each(Object.keys(endings))('it has ended as %s', async (reason) => {
    const { cluster, player, client } = annInWorld();
    const heard = [];
    client.onEvent('blob', ({ bytes }) => heard.push(bytes.length));
    void client.closed.then((disconnect) => heard.push(disconnect.reason));
    player.link = LOSSY;
    cluster.withEntity(client.self.id, (world, entity) =>
      world.emit('blob', entity, { bytes: new Uint8Array(80_000) }),
    );
    const outcomes = sendCounts(client, 3);
    cluster.runUntil(() => cluster.counted.get('ann')?.length === 3);
    endings[reason](cluster);
    await cluster.runAsync(10_000);
    expect([outcomes, heard]).toEqual([upTo(3), [80_000, reason]]);
  });
});

it("a kicked client has the lobby's messages that it had missed just before", async () => {
  const cluster = new LobbyCluster();
  const [ann, bob] = cluster.enterAll('ann', 'bob');
  await cluster.party(ann, bob);
  const heard = [];
  ann.onChat(({ text }) => heard.push(text));
  ann.player.isDeaf = true;
  await cluster.done(bob.party.say('behave'));
  kick(cluster.zones[0].core.hosts, 'ann', 'for camping', 0);
  cluster.run(200);
  ann.player.isDeaf = false;
  cluster.run(2000);
  expect([heard, ann.player.core.disconnect?.reason]).toEqual([['behave'], 'kicked']);
});
