// Finds the servers' entities for a studio's test. During a handoff an entity is in no region: it is a message in its
// old region's outbox. A test should not have to know that, so such an entity is shown as it was when it left.
import type { EntityId, Game } from '@fraynet/schema';
import { contentsCodec, regionMessageCodec } from '@fraynet/store';
import { rowsOf, type RegionState } from '@fraynet/zone';
import { alive } from '../virtual-bus.ts';
import type { VirtualCluster } from '../virtual-cluster.ts';

interface Found {
  readonly entity: { readonly id: EntityId; readonly kind: string };
  /** The region that owns it, or is handing it off. */
  readonly state: RegionState;
}

export function findEntity<G extends Game>(cluster: VirtualCluster<G>, id: EntityId): Found | undefined {
  for (const state of cluster.regions) {
    const entity = state.entities.owned(id);
    if (entity) return { entity, state };
  }
  return inHandoffs(cluster).find(({ entity }) => entity.id === id);
}

export function entitiesOfKind<G extends Game>(cluster: VirtualCluster<G>, kind: string): Found['entity'][] {
  const owned = cluster.regions.flatMap(({ entities, layout }) => [...entities.byKind[layout.kinds.named(kind).index]]);
  return [...owned, ...inHandoffs(cluster).flatMap(({ entity }) => (entity.kind === kind ? entity : []))];
}

function inHandoffs<G extends Game>(cluster: VirtualCluster<G>): Found[] {
  const { regions } = cluster;
  const hosts = alive(cluster.zones)
    .flatMap(({ core }) => [...core.hosts.values()])
    .filter((host) => host.isRunning && regions.includes(host.state));
  return hosts.flatMap(({ state, traffic: { neighbours } }) =>
    neighbours.outbox.save().flatMap(({ region, serial, message }) => {
      const { handoff } = regionMessageCodec.decode(message);
      const receiver = hosts.find((host) => host.state.region === region)?.traffic.neighbours;
      return !handoff || receiver?.hasTaken(state.region, serial) ? [] : entitiesIn(handoff.contents, state);
    }),
  );
}

function entitiesIn(contents: Uint8Array, state: RegionState): Found[] {
  const { storageHash, entities } = rowsOf(contentsCodec.decode(contents));
  // As on any entity, a write outside a handler throws.
  const touch = (): void => state.time.checkRunning();
  return entities.map(({ id, type, lanes }) => {
    // After a deploy, a region may still hold a handoff from the version before, whose fields lie in other lanes.
    const kind = storageHash === state.version.storageHash ? state.layout.kinds.named(type.name) : undefined;
    const components = kind?.views({ lanes, base: 0, touch }, kind.components.length) ?? type.field.load(lanes, 0);
    return { state, entity: { id, kind: type.name, alive: true, ...(components as object) } };
  });
}
