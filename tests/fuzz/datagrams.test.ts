import { watchGaps } from '@fraynet/scenarios';
import { describe, expect, it } from 'vitest';
import { BusyCluster } from './support/busy-cluster.ts';
import { bounded, fuzzSeeds } from './support/campaign.ts';
import { Mutator } from './support/mutator.ts';
import * as taps from './support/taps.ts';

const errorsOf = (cluster) => cluster.logLines.filter(({ level }) => level === 'error');
const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);

it.each(fuzzSeeds(1))('damaged copies of sealed datagrams are counted, and disturb nobody, with seed %i', (seed) =>
  bounded(() => {
    const mutator = new Mutator(seed);
    const cluster = new BusyCluster({ seed });
    const player = cluster.connectBusy('ann');
    const copies = { up: 0, down: 0 };
    taps.sealedUp(cluster, player, (bytes) => (copies.up++, mutator.mutateBytes(bytes)));
    taps.sealedDown(cluster, player, (bytes) => (copies.down++, mutator.mutateBytes(bytes)));
    cluster.run(3000);
    expect([cluster.plays(player, 2000), player.core.resumes, errorsOf(cluster)]).toEqual([true, 0, []]);
    // A copy that came out unchanged makes a replay of the real one. Repeats in a handshake are answered, not dropped.
    const refusals = ['malformed', 'unexpected', 'replayed', 'forged'].map((why) => `packet-${why}`);
    expect(sum(refusals.map((reason) => cluster.counters.dropped(reason)))).toBeGreaterThan(copies.up - 10);
    expect(sum(player.core.connection.drops)).toBeGreaterThan(copies.down - 10);
  }),
);

describe.each(['framesUp', 'inputs', 'reliableUp', 'framesDown', 'batches', 'reliableDown'])('damage to %s', (tap) => {
  it.each(fuzzSeeds(1))('throws at neither end, and another player plays on, with seed %i', (seed) =>
    bounded(() => {
      const mutator = new Mutator(seed);
      const cluster = new BusyCluster({ seed });
      const bystander = cluster.joinBusy('bystander');
      const gaps = watchGaps(cluster, bystander);
      let damaged = 0;
      for (let visit = 0; visit < 4; visit++) {
        const player = cluster.connectBusy('ann');
        const rate = mutator.pick([0.1, 0.3, 0.9]);
        taps[tap](cluster, player, (bytes) =>
          mutator.next() < rate ? (damaged++, mutator.mutateBytes(bytes)) : bytes,
        );
        for (let frames = 0; frames < 30 && !player.core.disconnect; frames++) {
          cluster.run(33);
          // What a game would draw must be numbers still.
          const seen = player.core.isInWorld ? [player.client.self, ...player.client.entities.values()] : [];
          for (const { x, y, z } of seen.map(({ body }) => body.position)) expect(x + y + z).toSatisfy(Number.isFinite);
        }
        player.core.close();
      }
      expect(damaged).toBeGreaterThan(0);
      // Such a drop would take other players' traffic with it.
      expect(cluster.counters.dropped('bus-malformed')).toBe(0);
      expect(gaps.longestMs).toBeLessThan(300);
      expect([cluster.plays(bystander, 2000), errorsOf(cluster)]).toEqual([true, []]);
    }),
  );
});
