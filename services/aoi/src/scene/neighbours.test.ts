import { Random } from '@fraynet/schema';
import { EntityStore } from '@fraynet/world';
import { expect, test } from 'vitest';
import { layout } from '../testing/states.ts';
import { Neighbours } from './neighbours.ts';

test.each([20, 400, 50_000])('a search finds what trying every entity finds, on a field of %i m', (sideM) => {
  const random = new Random(sideM);
  const pick = (items) => items[Math.floor(random.next() * items.length)];
  const anywhere = () => Math.round((random.next() - 0.5) * sideM);
  const store = new EntityStore(layout);
  const moving = new Set();
  const neighbours = new Neighbours(store, { isMoving: (slot) => moving.has(slot) });
  const slots = Array.from({ length: 1500 }, (_, i) => store.add(i + 1, layout.player, 1));
  const place = (slot) => {
    [store.x[slot], store.y[slot], store.z[slot]] = [anywhere(), anywhere() / 10, anywhere()];
    store.weights[slot] = pick([1, 1, 1, 1, 1 / 8, 1.5, 3, 8]);
    neighbours.unsettle(slot);
  };
  slots.forEach(place);

  for (let send = 0; send < 40; send++) {
    moving.clear();
    for (let i = 0; i < 40; i++) moving.add(pick(slots));
    moving.forEach(place);
    const [gone] = slots.splice(send, 1);
    neighbours.unsettle(gone);
    store.remove(gone);
    neighbours.sort();
    for (const radiusM of [0, 3, sideM / 10, sideM]) {
      const from = pick(slots);
      const point = [store.x[from], store.y[from], store.z[from]];
      const within = (reachOf) => slots.filter((slot) => store.squaredDistance(slot, ...point) <= reachOf(slot) ** 2);
      const search = (maxM) => {
        const { slots: found, length } = neighbours.search(...point, radiusM, maxM);
        return [...found.slice(0, length).sort()];
      };
      expect(search(radiusM)).toEqual(within(() => radiusM));
      const weighed = new Set(search(5 * radiusM));
      const wanted = within((slot) => radiusM * Math.min(5, Math.max(1, store.weights[slot])));
      expect(wanted.filter((slot) => !weighed.has(slot))).toEqual([]);
    }
  }
});
