import { describe, expect, it } from 'vitest';
import { runSeed } from './run-seed.ts';

describe('the market', () => {
  it.each([1, 2, 3, 4, 5, 6, 14])('keeps every invariant with seed %i', (seed) => {
    const { violations, counts } = runSeed(seed);
    expect(violations).toEqual([]);
    expect(Math.min(counts.handoffs, counts.purchases, counts.gifts)).toBeGreaterThan(10);
  });

  it('gives the same run from the same seed', () => {
    expect(runSeed(8)).toEqual(runSeed(8));
  });
});

describe('a planted bug is caught:', () => {
  const first = (cluster, kind) =>
    cluster.regions.flatMap((region) => [...region.entities.byKind[kind]].map((entity) => ({ region, entity })))[0];
  const soon = (act) => (cluster) => cluster.scheduler.after(1500, () => act(cluster));

  it.each([
    [
      'an entity with two writers',
      /is in regions \d and \d at once/,
      soon((cluster) => {
        const { region, entity } = first(cluster, 1);
        const kind = region.layout.kinds.named('mule');
        cluster.regions
          .find((other) => other !== region)
          .entities.own(entity.id, kind, new Int32Array(kind.struct.laneCount), 0);
      }),
    ],
    [
      'an entity that is lost',
      /there are 23 mules, not 24/,
      soon((cluster) => {
        const { region, entity } = first(cluster, 1);
        region.timers.cancelAllOf(entity);
        region.entities.despawn(entity);
      }),
    ],
    [
      'a receipt that is forgotten too soon',
      /the store holds \d+ gold, not 8000/,
      (cluster) => {
        const forget = () => {
          for (const { sessions } of cluster.regions)
            for (const session of sessions.byEntity.values()) session.ledger = { ...session.ledger, received: [] };
          cluster.scheduler.after(1, forget);
        };
        forget();
      },
    ],
  ])('%s', (_bug, message, tamper) => {
    expect(runSeed(3, tamper).violations[0]).toMatch(message);
  });
});
