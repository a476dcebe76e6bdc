import { component, defineGame, layoutOf, q, type Vec3 } from '@fraynet/schema';
import { EntityStore } from '../entities/entity-store.ts';

const body = component({ position: q.vec3({ step: 0.5, max: 1e9 }) });
const health = component({ hp: q.uint({ max: 100 }) });

export const layout = layoutOf(
  defineGame({ entities: { player: { body, health }, crate: { body } }, input: {}, step() {} }),
);
export const crate = layout.kinds.named('crate');

export function moveTo(store: EntityStore, slot: number, position: Vec3): void {
  store.kindAt(slot).struct.patch({ body: { position } }, store.lanesAt(slot), store.bases[slot]);
  store.locate(slot);
}

/** A crate at each place. Ids fall as slots rise, so that an order by one is not an order by the other. */
export function cratesAt(places: readonly Vec3[]): EntityStore {
  const store = new EntityStore(layout);
  places.forEach((place, i) => moveTo(store, store.add(places.length - i, crate, 1), place));
  return store;
}
