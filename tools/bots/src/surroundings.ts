import type { View } from '@fraynet/client';
import type { KindLayout, Vec3 } from '@fraynet/schema';

/** Where a client draws the entities of one kind. */
export function positionsOf(view: View, kind: KindLayout): Vec3[] {
  const positions: Vec3[] = [];
  for (const remote of view.remotes.values()) {
    if (remote.kind !== kind) continue;
    const position = { x: 0, y: 0, z: 0 };
    remote.drawPosition(position);
    positions.push(position);
  }
  return positions;
}

/** The entities of one kind, as a game's client shows them. */
export function entitiesOf(view: View, kind: KindLayout): object[] {
  const entities: object[] = [];
  for (const remote of view.remotes.values()) if (remote.kind === kind) entities.push(remote.entity);
  return entities;
}
