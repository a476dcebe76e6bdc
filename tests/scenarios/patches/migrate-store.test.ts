// What `fraynet migrate` does with all that a region holds besides its entities.
import { gunzipSync, gzipSync } from 'node:zlib';
import { VirtualCluster } from '@fraynet/testing';
import { StoreMigration } from '@fraynet/zone';
import { effect, q } from 'fraynet';
import { convert } from 'fraynet/server';
import { expect, it } from 'vitest';
import { count, onServer, version } from './versions.ts';

const bag = { bag: onServer({ gold: count }) };

/** Migrates the store of a cluster whose zones have ended. */
async function migrate({ store: { entries } }, server, isDryRun) {
  let revision = 1e6;
  const answer = ({ op, bucket, key, value, ...request }) => {
    const entry = entries.get(`${bucket}/${key}`) ?? { revision: 0 };
    if (op === 'gzip' || op === 'gunzip') return { value: (op === 'gzip' ? gzipSync : gunzipSync)(value) };
    if (op === 'get') return entry;
    if (op === 'swap' && entry.revision !== request.revision) return { revision: 0 };
    if (op === 'delete') entries.delete(`${bucket}/${key}`);
    else entries.set(`${bucket}/${key}`, { value, revision: ++revision });
    return { revision };
  };
  const store = (request, done) => queueMicrotask(() => done(answer(request)));
  const { signal } = new AbortController();
  const migration = new StoreMigration({ server, store, isDryRun, running: new Set(), signal, onProgress() {} });
  await migration.open();
  await migration.run([...entries.keys()].flatMap((key) => /^players\/(.*)/.exec(key)?.[1] ?? []));
  return migration.report;
}

it('converts a player whose last save a crash has left in its region', async () => {
  const onJoin = (_world, { entity, isNew }) => void (isNew && (entity.bag.gold = 5));
  const having = (migrations) => version({ player: bag, server: { migrations, onJoin } });
  const cluster = new VirtualCluster({ server: having(), syncMs: 4 });
  const ann = cluster.join({ account: 'ann' });
  cluster.run(1500);
  const [zone] = cluster.zones;
  cluster.store.onWrite = (key) => {
    if (key.startsWith('journals/') && zone.core.states[0].sessions.byEntity.size === 0) zone.status = 'killed';
  };
  ann.client.close();
  cluster.run(2000);
  cluster.store.onWrite = undefined;
  const fields = { gold: count };
  const up = ({ gold }) => ({ gold: 100 * gold });
  await migrate(cluster, having({ 1: convert('entities.player.bag', { from: fields, to: fields, up }) }), false);
  cluster.startZone(having({ 1: [] }));
  cluster.runUntil(() => cluster.isWhole);
  cluster.run(2000);
  const { id } = cluster.join({ account: 'ann' }).client.self;
  expect([zone.status, cluster.region.entities.owned(id).bag.gold]).toEqual(['killed', 500]);
});

it('reports a waiting effect that would not fit', async () => {
  const paying = (gold) =>
    version({
      game: { effects: { pay: effect({ gold }) } },
      server: {
        onStart: (world) => world.affect('pay', world.spawn('chest'), { gold: 500 }),
        effects: { pay: () => JSON.parse('{') },
      },
    });
  const cluster = new VirtualCluster({ server: paying(count) });
  cluster.run(1500);
  cluster.zones[0].drain();
  cluster.run(1500);
  const { problems } = await migrate(cluster, paying(q.uint({ max: 9 })), true);
  expect([...problems.keys()]).toEqual(['effects.pay.gold']);
});
