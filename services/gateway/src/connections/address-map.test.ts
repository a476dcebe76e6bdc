import { addressWords, PacketBatch, parseAddress } from '@fraynet/transport';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AddressMap, type Addressed } from './address-map.ts';

const PEERS = Array.from({ length: 40 }, (_, i) => addressWords(parseAddress(`192.0.2.${i % 5}:${1 + i}`)));
const BATCH = new PacketBatch(PEERS.length);
for (const words of PEERS) BATCH.setAddressWords(BATCH.add(0), words, 0);

test('it agrees with a plain list while addresses come and go', () => {
  fc.assert(
    fc.property(fc.integer(), fc.array(fc.nat(PEERS.length - 1), { minLength: 200, maxLength: 300 }), (seed, turns) => {
      const map = new AddressMap<Addressed>(seed);
      const model = new Array<Addressed | undefined>(PEERS.length).fill(undefined);
      for (const peer of turns) {
        const held = model[peer];
        const other = { addressWords: PEERS[peer] };
        map.delete(other);
        expect(map.get(PEERS[peer])).toBe(held);
        if (held) map.delete(held);
        else map.add(other, peer);
        model[peer] = held ? undefined : other;
        expect(PEERS.every((words, i) => map.get(words) === model[i])).toBe(true);
      }
      const tags: number[] = [];
      map.findTags(BATCH, tags);
      expect(tags).toEqual(model.map((held, peer) => (held ? peer : -1)));
    }),
    { seed: 1, numRuns: 30 },
  );
});
