import { readFileSync } from 'node:fs';
import type { Game } from '@fraynet/schema';
import { VirtualCluster } from '@fraynet/testing';
import type { ServerDefinition } from '@fraynet/world';
import type { StoredSample } from './make-samples.ts';

/** The values in a sample's JSON file, by bucket and key. */
export function storedIn(file: string): Map<string, Buffer> {
  const entries = Object.entries(JSON.parse(readFileSync(file, 'utf8')) as StoredSample);
  return new Map(
    entries.map(([key, value]) => [
      key,
      'text' in value ? Buffer.from(value.text) : Buffer.from(value.base64, 'base64'),
    ]),
  );
}

/** New processes on a store that holds the sample and nothing else. */
export function clusterOn<G extends Game>(server: ServerDefinition<G>, file: string, zones = 1): VirtualCluster<G> {
  const cluster = new VirtualCluster({ server, seed: 2 });
  for (const process of [...cluster.gateways, ...cluster.zones, ...cluster.aois]) process.status = 'killed';
  cluster.run(100);
  cluster.store.entries.clear();
  for (const [key, value] of storedIn(file)) cluster.store.entries.set(key, { value, revision: 1 });
  cluster.startGateway();
  cluster.startAoi();
  for (let i = 0; i < zones; i++) cluster.startZone();
  cluster.runUntil(() => cluster.isWhole && cluster.gateways[1].core.ready);
  return cluster;
}

/** The components of each entity of a kind, in whichever region owns it. */
export function valuesOf<G extends Game>(cluster: VirtualCluster<G>, kindName: string): unknown[] {
  return cluster.regions.flatMap(({ entities: { byKind, store }, layout }) => {
    const kind = layout.kinds.named(kindName);
    return [...byKind[kind.index]].map(({ id }) => {
      const slot = store.slotOf(id)!;
      return kind.struct.load(store.lanesAt(slot), store.bases[slot]);
    });
  });
}
