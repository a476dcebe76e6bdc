import { describe, expect, it } from 'vitest';
import { BusyCluster } from './support/busy-cluster.ts';
import { bounded, fuzzSeeds } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';
import { tamperWithBus } from './support/taps.ts';

/** One run damages one group, since a cluster that is confused by its beacons sends little else. */
const GROUPS = [
  ['zoneBeacon', 'aoiBeacon', 'gatewayBeacon'],
  ['uplinks', 'downlinks'],
  ['regionState', 'announcement', 'resync', 'reports', 'batches'],
  ['borders', 'search', 'searchAnswer', 'nudge'],
];

describe.each(GROUPS.map((sorts) => ({ sorts })))('damaged $sorts', ({ sorts }) => {
  it.each(fuzzSeeds(1))('stop no service, and the world can be played afterwards, with seed %i', (seed) =>
    bounded(() => {
      const mutator = new Mutator(seed);
      const cluster = new BusyCluster({ seed });
      cluster.joinBusy('ann');
      cluster.joinBusy('bob');
      const rate = mutator.pick([0.05, 0.3, 1]);
      let damaged = 0;
      const stop = tamperWithBus(cluster.bus, (body, encode) => {
        const sort = sorts.find((name) => body[name]);
        const original = encode();
        if (!sort || (damaged > 0 && mutator.next() > rate)) return [original];
        damaged++;
        const isRaw = mutator.next() < 0.2;
        if (!isRaw) mutator.mutateField(body[sort]);
        return [isRaw ? mutator.mutateBytes(original) : encode(), original];
      });
      cluster.run(1500);
      // A crash brings out the messages of a takeover.
      cluster.zones[seed % 2].status = 'killed';
      cluster.startZone();
      cluster.connect({ account: 'bob' });
      cluster.run(3000);
      stop();
      expect(damaged).toBeGreaterThan(0);
      expect(cluster.admitsPlayers()).toBe(true);
    }),
  );
});
