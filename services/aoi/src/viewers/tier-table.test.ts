import type { Interest } from '@fraynet/schema';
import type { EntityStore } from '@fraynet/world';
import { expect, test } from 'vitest';
import { BOUND, DESPAWN_DUE, FAR, RETIRING, TierTable, TRACKED } from './tier-table.ts';
import { entryOf } from './tracked-list.ts';

const tier = { radiusM: 50, everySends: 1, count: 4 };

/** A viewer with slot 1 in its near tier and slot 2 in its far tier. */
function setUp() {
  const tiers = new TierTable({ near: tier, mid: tier, far: tier } as Interest);
  const store = { ids: Float64Array.of(1, 2, 3, 4), visibleTo: new Int32Array(4).fill(-1) } as EntityStore;
  tiers.cover(4);
  const viewer = tiers.open(0, 0, 1);
  tiers.track(viewer, 1);
  tiers.near.put(tiers.near.end, entryOf(1, 1), 0);
  tiers.moveToFar(viewer, 2);
  return { tiers, store, viewer };
}

test.each<[string, (parts: ReturnType<typeof setUp>) => unknown]>([
  ['slot 3 is not in exactly the lists', ({ tiers }) => tiers.flags.set(TRACKED, 3)],
  ['slot 1 is in two tiers', ({ tiers }) => tiers.flags.set(FAR, 1)],
  ['slot 2 is in two tiers, or in one while it is retiring', ({ tiers }) => tiers.flags.set(RETIRING, 2)],
  ['slot 2 is free or hidden', ({ store }) => (store.visibleTo[2] = 0)],
  ['slot 1 is bound', ({ tiers }) => tiers.flags.set(BOUND, 1)],
  ['slot 1 has a despawn due', ({ tiers }) => tiers.flags.set(DESPAWN_DUE, 1)],
  ['a far tier of 1 is counted as 2', ({ viewer }) => viewer.farCount++],
])('the check of invariants finds that %s', (message, corrupt) => {
  const parts = setUp();
  const check = () => parts.tiers.checkInvariants(parts.viewer, parts.store);
  check();
  corrupt(parts);
  expect(check).toThrow(message);
});
