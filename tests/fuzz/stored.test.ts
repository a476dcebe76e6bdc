import { gunzipSync, gzipSync } from 'node:zlib';
import { STILL } from '@fraynet/scenarios';
import { checkpointCodec, manifestCodec } from '@fraynet/store';
import { VirtualCluster } from '@fraynet/testing';
import { expect, it } from 'vitest';
import { BusyCluster } from './support/busy-cluster.ts';
import { bounded, forSeeds, fuzzSeeds } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';

const errorsOf = (cluster) => cluster.logLines.filter(({ level }) => level === 'error');

/** The checksum is made right again, as by a fault in the writer or a tool that edits checkpoints. */
function damagedManifest(bytes, mutator) {
  const manifest = manifestCodec.decode(bytes.slice());
  const plain = new Uint8Array(gunzipSync(manifest.checkpoint));
  const checkpoint = checkpointCodec.decode(plain);
  const layer = mutator.below(10);
  if (layer === 0) return mutator.mutateBytes(bytes);
  mutator.mutateField(layer === 1 ? manifest : checkpoint);
  if (layer === 1) return manifestCodec.encode(manifest);
  const damaged = layer === 2 ? mutator.mutateBytes(plain) : checkpointCodec.encode(checkpoint);
  return manifestCodec.encode({ ...manifest, checkpoint: gzipSync(damaged) });
}

/** Replaces the zone, and runs each region for so many ticks. Gives the reports of those that it could not take. */
function takeOver(cluster, ticks) {
  cluster.zones.at(-1).status = 'killed';
  const { core } = cluster.startZone();
  const reports = () => errorsOf(cluster).filter(({ message }) => message.startsWith('cannot take a region'));
  cluster.runUntil(() => core.states.length === 2 || cluster.counters.total('damaged_records') > 0);
  const ends = core.states.map(({ time }) => [time, time.tick + ticks]);
  if (reports().length === 0) cluster.runUntil(() => ends.every(([time, tick]) => time.tick > tick));
  return reports().map(({ fields }) => fields);
}

it.each(['crash', 'drain'])(
  'a checkpoint that is damaged after a %s is reported, or runs and is saved again',
  (end) => {
    const cluster = new BusyCluster({ zones: 1 });
    cluster.joinBusy('ann');
    cluster.joinBusy('bob');
    cluster.run(1900);
    const [zone] = cluster.zones;
    if (end === 'crash') zone.status = 'killed';
    else zone.drain();
    cluster.runUntil(() => zone.status === 'killed');
    cluster.run(10);

    const outcomes = forSeeds(10, (seed) => {
      const mutator = new Mutator(seed);
      const region = mutator.below(2);
      const entry = cluster.store.entries.get(`regions/${region}`);
      const alone = new VirtualCluster({ server: cluster.server, gateways: 0, aois: 0 });
      alone.zones[0].status = 'killed';
      alone.run(10);
      for (const [key, stored] of cluster.store.entries) alone.store.entries.set(key, stored);
      alone.store.entries.set(`regions/${region}`, { ...entry, value: damagedManifest(entry.value, mutator) });
      const reports = takeOver(alone, 35);
      if (reports.length > 0) expect(reports[0]).toEqual({ region, reason: expect.stringMatching(/\w+ \w+/) });
      else expect(takeOver(alone, 1)).toEqual([]);
      return reports.length > 0 ? 'reported' : 'run';
    });
    expect(outcomes).toEqual(new Set(['run', 'reported']));
  },
);

it.each(fuzzSeeds(1))('a damaged saved player is loaded, or refused and reported, with seed %i', (seed) =>
  bounded(() => {
    const mutator = new Mutator(seed);
    const cluster = new BusyCluster({ seed, zones: 1 });
    const bystander = cluster.joinBusy('bystander');
    const first = cluster.joinBusy('ann');
    cluster.run(1500);
    first.core.close();
    cluster.runUntil(() => cluster.savedPlayer('ann').ended !== null);
    const entry = cluster.store.entries.get('players/ann');
    for (let i = 0; i < 20; i++) {
      const record = JSON.parse(new TextDecoder().decode(entry.value));
      mutator.mutateField(record);
      const value = i % 5 ? new TextEncoder().encode(JSON.stringify(record)) : mutator.mutateBytes(entry.value);
      cluster.store.entries.set(`players/copy-${i}`, { ...entry, value });
      const reported = errorsOf(cluster).length;
      const { core } = cluster.connect({ account: `copy-${i}`, input: () => STILL, frameMs: 33 });
      cluster.runUntil(() => core.isInWorld || core.disconnect !== undefined);
      const outcome = [core.disconnect?.reason, errorsOf(cluster).length > reported];
      expect(outcome).toBeOneOf([
        [undefined, false],
        ['server-error', true],
        ['banned', false],
      ]);
      // This throws if the record has spoilt the checkpoint that other players are in.
      for (const region of cluster.regions) region.copy();
      core.close();
    }
    expect([cluster.plays(bystander, 2000), cluster.counters.dropped('bus-malformed')]).toEqual([true, 0]);
  }),
);
